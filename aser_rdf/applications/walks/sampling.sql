-- `paths`: the edges that a walk may take, numbered from 0 so that those of one head and split lie together.

-- Each edge's surest occurrence. One that is only reported, supposed or commanded would read as a fact, so it is left
-- out; but to say "if" or "or" is to suppose.
CREATE TABLE stated AS
FROM (
    SELECT head, type, tail, factuality, confidence, signals.connective
    FROM relation_rows
    LEFT JOIN (SELECT DISTINCT passage, connective FROM shard_rows WHERE connective IS NOT NULL) AS signals USING (passage)
    WHERE type <> 'Co_Occurrence'
    QUALIFY dense_rank() OVER (
        PARTITION BY head, type, tail
        ORDER BY list_position(getvariable('certainty'), factuality), confidence DESC, signals.connective
    ) = 1
)
WHERE coalesce(factuality, 'asserted') IN ('asserted', 'hedged')
    OR type IN ('Condition', 'Alternative') AND factuality <> 'reported';

-- Events that differ only in who takes part have one main word, and so have those that one phrase of a text gives.
CREATE TABLE nodes AS
SELECT id, (row_number() OVER (ORDER BY id) - 1)::INT AS node,
    coalesce(if(verb IN ('be', 'have'), concat_ws(' ', verb, object), verb), skeleton, label) AS main_word
FROM eventualities WHERE id IN (SELECT head FROM stated UNION ALL SELECT tail FROM stated);

CREATE TABLE paths AS
SELECT (row_number() OVER (ORDER BY source, split, type, target) - 1)::INT AS edge, *
FROM (
    SELECT DISTINCT head, type, tail, weight, factuality, confidence, connective,
        heads.node AS source, tails.node AS target,
        list_sort([heads.main_word, tails.main_word]) AS pair,
        -- Eight pairs in ten are for training (0), one for dev (1) and one for testing (2).
        greatest(('0x' || left(sha256(array_to_string(pair, chr(10))), 8))::BIGINT % 10 - 7, 0) AS split
    FROM relations JOIN stated USING (head, type, tail)
    JOIN nodes AS heads ON heads.id = head JOIN nodes AS tails ON tails.id = tail
    WHERE weight > 0 AND head <> tail
);
