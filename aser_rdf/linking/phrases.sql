-- The phrases and names of a graph, each with the eventualities that hold it.
-- A token's IRI ends in its eventuality's id and its place, and a label has one word for each token.

CREATE MACRO id_of(node) AS regexp_extract(node, '([0-9a-f]+)(-\d+)?$', 1);
CREATE MACRO place_of(token) AS regexp_extract(token, '\d+$')::INTEGER + 1;

CREATE TABLE words AS SELECT id_of(node) AS id, string_split(label, ' ') AS words FROM labels;
CREATE TABLE joins AS SELECT id_of(head) AS id, place_of(head) AS head, place_of(token) AS place, label FROM arcs;

-- Neighbouring tokens of one entity type make a name. Dates and numbers name nothing in another graph.
CREATE TABLE name_spans AS
SELECT id, min(place) AS first, max(place) AS last, type
FROM (
    SELECT id_of(token) AS id, place_of(token) AS place, type,
        place - row_number() OVER (PARTITION BY id, type ORDER BY place) AS run
    FROM entities
    WHERE type NOT IN ('CARDINAL', 'DATE', 'MONEY', 'ORDINAL', 'PERCENT', 'QUANTITY', 'TIME')
)
GROUP BY id, type, run;

-- A noun from each of its modifiers on, and from theirs: "tea leaf", "green tea", "green tea leaf"; "cup of tea".
CREATE TABLE noun_spans AS
WITH modifiers AS (SELECT id, place AS first, head AS last FROM joins WHERE label <> 'prt' AND place < head)
FROM modifiers
UNION
SELECT near.id, far.first, near.last FROM modifiers AS near JOIN modifiers AS far ON far.id = near.id AND far.last = near.first
UNION
SELECT id_of(head), place_of(head), place_of(token) FROM of_phrases WHERE place_of(head) + 1 = place_of("of");

SELECT text, part_of_speech, type, list(DISTINCT id ORDER BY id)
FROM (
    SELECT id, array_to_string(words[first:last], ' ') AS text, 'n' AS part_of_speech, type
    FROM (
        FROM name_spans
        UNION ALL
        SELECT *, '' FROM noun_spans ANTI JOIN name_spans USING (id, first, last) WHERE last - first < 5
    )
    JOIN words USING (id)
    UNION ALL
    SELECT id, words[head] || ' ' || words[place], 'v', '' FROM joins JOIN words USING (id) WHERE label = 'prt'
)
WHERE text <> ''
GROUP BY ALL
HAVING count(DISTINCT id) >= ?;
