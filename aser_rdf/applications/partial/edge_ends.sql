-- `edge_ends`: the occurrences of the edges whose ends may share a participant, with each end's referents there.
-- Nothing here is gathered into a list, as DuckDB cannot spill those to disk.

CREATE TABLE cited_in AS SELECT DISTINCT passage, document AS cited FROM shard_rows WHERE kind = 'passage';

CREATE TABLE resolved AS
SELECT DISTINCT id, cited, verb_start, array_to_string(referents, chr(10)) AS referents
FROM shard_rows JOIN cited_in USING (passage)
WHERE kind = 'eventuality' AND len(referents) > 0;

-- One of 64 bits for each noun or pronoun. Ends that have no bit in common have no such word in common.
CREATE TABLE nouns AS
SELECT id, list_bit_or([1::UBIGINT << hash(token.lemma) % 64 FOR token IN tokens IF token.tag[:2] IN ('NN', 'PR')]) AS bits
FROM eventualities;

CREATE TABLE edge_rows AS
SELECT head, type, tail, weight, passage, cited, head_start, tail_start
FROM relation_rows SEMI JOIN relations USING (head, type, tail) LEFT JOIN cited_in USING (passage);

CREATE TABLE edge_ends AS
SELECT row_number() OVER () AS occurrence, head, type, tail, weight, passage,
    coalesce(heads.referents, '') AS head_referents, coalesce(tails.referents, '') AS tail_referents
FROM edge_rows
JOIN nouns AS head_nouns ON head_nouns.id = head
JOIN nouns AS tail_nouns ON tail_nouns.id = tail
LEFT JOIN resolved AS heads ON heads.id = head AND heads.cited = edge_rows.cited AND heads.verb_start = head_start
LEFT JOIN resolved AS tails ON tails.id = tail AND tails.cited = edge_rows.cited AND tails.verb_start = tail_start
WHERE head_nouns.bits & tail_nouns.bits > 0 OR heads.id IS NOT NULL OR tails.id IS NOT NULL;

CREATE TABLE ends AS
SELECT head AS id, head_referents AS referents FROM edge_ends UNION SELECT tail, tail_referents FROM edge_ends;
