-- Each selected edge with what the text says of it each time. `scans.py` describes the tables that this reads.

CREATE TABLE selected AS
SELECT * FROM relations WHERE list_contains(getvariable('types'), type)
    AND head IN (SELECT id FROM eventualities WHERE coalesce(len(tokens), 0) <= getvariable('longest'))
    AND tail IN (SELECT id FROM eventualities WHERE coalesce(len(tokens), 0) <= getvariable('longest'));

CREATE TABLE ends AS SELECT head AS id FROM selected UNION SELECT tail FROM selected;

CREATE TABLE places AS
SELECT DISTINCT passage, document, start, "end", connective, confidence FROM shard_rows WHERE kind = 'passage';

CREATE TABLE meant AS
SELECT id, document, start, "end", referents
FROM (SELECT id, passage, referents FROM shard_rows SEMI JOIN ends USING (id) WHERE len(referents) > 0)
JOIN places USING (passage);

CREATE TABLE told AS
SELECT head, type, tail, passage, head_factuality, tail_factuality, places.* EXCLUDE (passage)
FROM (SELECT head, type, tail, passage, head_factuality, tail_factuality FROM relation_rows)
SEMI JOIN selected USING (head, type, tail) JOIN places USING (passage);

-- An end's sentence lies within the edge's passage.
CREATE MACRO referents_of(event, told) AS (
    SELECT min(referents) FROM meant
    WHERE id = event AND document = told.document AND start >= told.start AND "end" <= told.end
);

CREATE VIEW selected_edges AS
SELECT relation_id(head, type, tail) AS id, head, type, tail, weight,
    -- Co_Occurrence runs from the earlier eventuality of a sentence to the later.
    (tail, head) IN (SELECT (head, tail) FROM relations WHERE type = 'Co_Occurrence') AS tail_first,
    coalesce(tellings, []) AS tellings
FROM selected LEFT JOIN (
    SELECT head, type, tail, list_sort(list((
        document, "end" - start, connective, confidence, head_factuality, tail_factuality,
        coalesce(referents_of(head, told), []), coalesce(referents_of(tail, told), [])
    ))) AS tellings
    FROM told GROUP BY ALL
) USING (head, type, tail)
ORDER BY id;
