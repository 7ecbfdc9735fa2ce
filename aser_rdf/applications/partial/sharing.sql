-- Sums `edge_ends` by the slots that one of the `participants` fills at both ends.

CREATE TABLE shared AS
SELECT head, type, tail, weight, passage,
    heads.pattern AS head_pattern, heads.variable AS head_variable,
    tails.pattern AS tail_pattern, tails.variable AS tail_variable,
    -- The tail in the head's letters, as the paper writes it. Those who are not shared get new ones.
    translate(tail_pattern, tail_variable || 'XYZ', head_variable || 'UVW') AS shown_tail,
    partial_id(head_pattern, type, shown_tail) AS partial
FROM edge_ends
JOIN participants AS heads ON heads.id = head AND heads.referents = head_referents
JOIN participants AS tails ON tails.id = tail AND tails.referents = tail_referents
WHERE coalesce(heads.referent = tails.referent, heads.word = tails.word)
WINDOW with_head AS (PARTITION BY occurrence, heads.token), with_tail AS (PARTITION BY occurrence, tails.token)
-- After "he hit him", nobody can tell which of them "he fell".
QUALIFY min(heads.token) OVER with_tail = max(heads.token) OVER with_tail
    AND min(tails.token) OVER with_head = max(tails.token) OVER with_head;

CREATE TABLE partial_edges AS
SELECT partial, head_pattern, head_variable, type, tail_pattern, tail_variable, shown_tail,
    -- Decimals add up alike in any order.
    sum(weight::DECIMAL(24, 9))::DOUBLE AS weight
FROM shared
GROUP BY ALL HAVING sum(weight) > 0
ORDER BY head_pattern, tail_pattern;

CREATE TABLE summed_edges AS SELECT DISTINCT partial, relation_id(head, type, tail) AS edge, passage FROM shared ORDER BY ALL;

-- How much each slot is shared with any other.
CREATE TABLE slots AS
SELECT pattern, variable, sum(weight) AS weight
FROM (
    SELECT head_pattern, head_variable, weight FROM partial_edges
    UNION ALL
    SELECT tail_pattern, tail_variable, weight FROM partial_edges
) AS _(pattern, variable, weight)
GROUP BY ALL
ORDER BY pattern;
