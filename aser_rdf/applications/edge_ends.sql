-- `edge_ends`: the occurrences of the edges whose ends may share a participant, with each end's referents there.

CREATE TABLE cited_in AS SELECT DISTINCT passage, document AS cited FROM shard_rows WHERE kind = 'passage';

CREATE TABLE resolved AS
SELECT id, cited, verb_start, min(array_to_string(referents, chr(10))) AS referents
FROM shard_rows JOIN cited_in USING (passage)
WHERE kind = 'eventuality' AND len(referents) > 0
GROUP BY ALL;

CREATE TABLE nouns AS
SELECT id, [token.lemma FOR token IN tokens IF token.tag[:2] = 'NN' OR token.tag = 'PRP'] AS lemmas FROM eventualities;

CREATE TABLE edge_ends AS
SELECT row_number() OVER () AS occurrence, head, type, tail, weight, passage,
    coalesce(heads.referents, '') AS head_referents, coalesce(tails.referents, '') AS tail_referents
FROM (
    SELECT head, type, tail, weight, passage, cited, head_start, tail_start
    FROM relation_rows SEMI JOIN relations USING (head, type, tail) LEFT JOIN cited_in USING (passage)
) AS edges
JOIN nouns AS head_nouns ON head_nouns.id = head
JOIN nouns AS tail_nouns ON tail_nouns.id = tail
LEFT JOIN resolved AS heads ON heads.id = head AND heads.cited = edges.cited AND heads.verb_start = head_start
LEFT JOIN resolved AS tails ON tails.id = tail AND tails.cited = edges.cited AND tails.verb_start = tail_start
WHERE list_has_any(head_nouns.lemmas, tail_nouns.lemmas) OR heads.id IS NOT NULL OR tails.id IS NOT NULL;

CREATE TABLE ends AS
SELECT id, list(referents) AS referents
FROM (SELECT head, head_referents FROM edge_ends UNION SELECT tail, tail_referents FROM edge_ends) AS _(id, referents)
GROUP BY id;
