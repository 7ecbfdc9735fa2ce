-- What readers see besides the sums of `sums.py`.

-- Of several factualities, the surest. `certainty` lists them in that order.
CREATE MACRO surest(factuality) AS arg_min(factuality, list_position(getvariable('certainty'), factuality));

CREATE VIEW labelled_relations AS
SELECT relations.*, printable(heads.label) AS head_label, printable(tails.label) AS tail_label
FROM relations JOIN eventualities AS heads ON heads.id = head JOIN eventualities AS tails ON tails.id = tail;

-- One row each time that the text gives an eventuality or an edge. An import that cites no text has one for each fact.
CREATE VIEW occurrence_rows AS
WITH cited AS (SELECT DISTINCT filename, fact FROM fact_rows WHERE passage IS NOT NULL AND weight = 0)
SELECT kind, fact, id, head, type, tail, weight, factuality, head_factuality, tail_factuality, referents, confidence, passage
FROM (
    FROM fact_rows WHERE passage IS NOT NULL
    UNION ALL
    FROM fact_rows ANTI JOIN cited USING (filename, fact) WHERE passage IS NULL AND weight > 0
);

CREATE VIEW passage_rows AS
SELECT DISTINCT passage, text, start, "end", page, connective, confidence, document FROM shard_rows WHERE kind = 'passage';

CREATE VIEW occurrences AS
SELECT facts.kind, facts.fact, facts.id, facts.head, facts.type, facts.tail,
    -- Imported RDF does not say what each passage weighs.
    nullif(facts.weight, 0) AS weight,
    facts.factuality, facts.head_factuality, facts.tail_factuality, facts.referents,
    coalesce(facts.confidence, passages.confidence) AS confidence,
    facts.passage, passages.text, passages.start, passages.end, passages.page, passages.connective,
    passages.document, documents.name AS document_name, documents.key AS document_key, documents.fields
FROM occurrence_rows AS facts
LEFT JOIN passage_rows AS passages ON passages.passage = facts.passage
LEFT JOIN documents ON documents.document = passages.document;
