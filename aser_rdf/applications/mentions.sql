-- `mentions`: each occurrence of a clause that is more than supposed, with its `place` in its document's order of events.

CREATE TABLE places AS SELECT DISTINCT passage, document, start FROM shard_rows WHERE kind = 'passage';

-- The text's order is taken for that of time, unless an edge says otherwise: "she ate because she was hungry".
CREATE TABLE told_late AS
SELECT document, earlier AS verb_start, min(later) - 0.5 AS place
FROM (
    SELECT passage, type IN ('Precedence', 'Result') AS is_forward,
        if(is_forward, head_start, tail_start) AS earlier, if(is_forward, tail_start, head_start) AS later
    FROM relation_rows WHERE type IN ('Precedence', 'Result', 'Succession', 'Reason')
)
JOIN places USING (passage)
WHERE earlier > later
GROUP BY ALL;

CREATE TABLE mentions AS
SELECT id, passage, places.document, coalesce(array_to_string(referents, chr(10)), '') AS referents,
    -- Imported RDF knows only the sentence.
    coalesce(found.verb_start, places.start) AS position, coalesce(told_late.place, position) AS place
FROM (FROM shard_rows SEMI JOIN eventualities USING (id) WHERE kind = 'eventuality') AS found
JOIN places USING (passage)
LEFT JOIN told_late ON told_late.document = places.document AND told_late.verb_start = found.verb_start
WHERE pattern <> 'noun' AND factuality IS DISTINCT FROM 'supposed'
QUALIFY count(*) OVER (PARTITION BY places.document) > 1;
