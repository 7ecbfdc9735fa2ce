-- The facts that patterns match, each with its matches, its parses, and the occurrences that vouch for it.

-- Python takes one string much faster than a list of structs.
CREATE MACRO packed(tokens) AS printable(array_to_string(
    [concat_ws(' ', token.head, token.dependency, token.tag, token.entity, token.lemma) FOR token IN tokens], chr(9)
));

-- An edge list gives edges between nodes that have no parse.
CREATE TABLE parses AS
SELECT id, frequency, packed(tokens) AS tokens, surface FROM eventualities
WHERE len(tokens) > 0 AND id IN (SELECT first FROM matches UNION ALL SELECT second FROM matches WHERE edge NOT NULL);

-- Shards of store format 1 have no factuality. There, an eventuality that is only ever an if-clause is supposed.
CREATE TABLE if_clauses AS
SELECT id FROM parses
JOIN (SELECT tail AS id, sum(weight) AS supposed FROM relations WHERE type = 'Condition' GROUP BY tail) USING (id)
WHERE frequency <= supposed + 1e-9;

-- The view `occurrences` has all this, but holds every sentence in memory at once.
CREATE TABLE sentences AS
SELECT DISTINCT passage, hash(coalesce(text, passage)) AS sentence, hash(document) AS document, confidence,
    lower(connective) AS signal, start, length(text) AS length, lower(text[:12]) AS opening
FROM shard_rows WHERE kind = 'passage';

CREATE TABLE said AS
FROM (
    SELECT coalesce(id, relation_id(head, type, tail)) AS fact, kind, type, factuality, passage,
        referents IS NOT NULL AS is_resolved
    FROM shard_rows WHERE kind = 'eventuality' OR (kind = 'relation' AND list_contains(getvariable('crossed'), type))
)
WHERE fact IN (SELECT coalesce(edge, first) FROM matches);

-- An import gives a fact's weight in a row of its own, beside those of its passages.
DELETE FROM said WHERE passage IS NULL AND fact IN (SELECT fact FROM said WHERE passage IS NOT NULL);

CREATE TABLE vouching AS
SELECT fact, factuality, is_resolved, sentences.* EXCLUDE (passage) REPLACE (coalesce(document, hash(fact)) AS document)
FROM said LEFT JOIN sentences USING (passage)
WHERE CASE
    WHEN factuality IS NULL THEN fact NOT IN (FROM if_clauses)
    WHEN kind = 'eventuality' THEN factuality IN ('asserted', 'hedged', 'commanded')
    -- "If you heat water, it boils" asserts its edge, though neither end.
    ELSE factuality <> 'supposed' OR type IN ('Condition', 'Purpose')
END;

-- Lists cannot spill to disk while they are built, so the facts are read in parts, by the start of their ids.
CREATE MACRO matched_facts(part) AS TABLE
WITH matched AS (
    SELECT coalesce(edge, first) AS fact, first, second, any_value(weight) AS weight,
        list_sort(list([query, head, tail])) AS places
    FROM matches WHERE starts_with(coalesce(edge, first), part) GROUP BY ALL
),
witnesses AS (
    -- A sentence that many documents repeat is one witness. So is a fact that cites no text.
    FROM (
        SELECT * REPLACE (min(document) OVER (PARTITION BY fact, sentence) AS document)
        FROM vouching WHERE starts_with(fact, part)
    )
    SELECT fact, list_distinct(list(document)) AS documents, surest(factuality) AS factuality,
        max(confidence) AS confidence, bool_and(is_resolved) AS is_resolved, min(signal) AS signal, min(start) AS start,
        min(length) AS length, min(opening) AS opening
    GROUP BY fact
)
SELECT fact, coalesce(matched.weight, firsts.frequency), places, firsts.tokens, firsts.surface,
    if(matched.weight IS NULL, NULL, seconds.tokens), if(matched.weight IS NULL, NULL, seconds.surface),
    witnesses.* EXCLUDE (fact)
FROM matched
JOIN parses AS firsts ON firsts.id = first
JOIN parses AS seconds ON seconds.id = second
LEFT JOIN witnesses USING (fact)
ORDER BY fact;
