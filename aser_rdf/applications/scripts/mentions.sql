-- `mentions`: each occurrence of a clause that is more than supposed, with its `place` in its document's order of events.

CREATE TABLE places AS SELECT DISTINCT passage, document, start FROM shard_rows WHERE kind = 'passage';

-- Imported RDF and format 1 know only an event's sentence, but each earlier event in it has a Co_Occurrence to it.
CREATE TABLE unplaced AS
SELECT document, start, tail AS id, start + count(DISTINCT head) AS position
FROM (SELECT head, tail, passage FROM relation_rows WHERE type = 'Co_Occurrence' AND tail_start IS NULL)
JOIN places USING (passage)
GROUP BY document, start, tail;

-- The text's order is taken for that of time, unless an edge says otherwise: "she ate because she was hungry".
CREATE TABLE told_late AS
SELECT document, earlier AS position, min(later) - 0.5 AS place
FROM (
    SELECT places.document, type IN ('Precedence', 'Result') AS is_forward,
        coalesce(head_start, heads.position, places.start) AS of_head,
        coalesce(tail_start, tails.position, places.start) AS of_tail,
        if(is_forward, of_head, of_tail) AS earlier, if(is_forward, of_tail, of_head) AS later
    FROM relation_rows JOIN places USING (passage)
    LEFT JOIN unplaced AS heads ON heads.document = places.document AND heads.start = places.start AND heads.id = head
    LEFT JOIN unplaced AS tails ON tails.document = places.document AND tails.start = places.start AND tails.id = tail
    WHERE type IN ('Precedence', 'Result', 'Succession', 'Reason')
)
WHERE earlier > later
GROUP BY ALL;

CREATE TABLE mentions AS
SELECT id, passage, document, referents, position, coalesce(place, position) AS place
FROM (
    SELECT id, passage, document, coalesce(array_to_string(referents, chr(10)), '') AS referents,
        coalesce(verb_start, position, start) AS position
    FROM (
        SELECT id, passage, referents, verb_start FROM shard_rows SEMI JOIN eventualities USING (id)
        WHERE kind = 'eventuality' AND pattern IS DISTINCT FROM 'noun' AND factuality IS DISTINCT FROM 'supposed'
    )
    JOIN places USING (passage) LEFT JOIN unplaced USING (document, start, id)
)
LEFT JOIN told_late USING (document, position)
QUALIFY count(*) OVER (PARTITION BY document) > 1;
