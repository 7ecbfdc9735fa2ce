-- Sums `shard_rows` into relations (Definition 3) among the `eventualities`.
-- As in eventualities.sql, content alone decides. That includes the order in which floating-point weights are added.

CREATE OR REPLACE VIEW relation_rows AS FROM shard_rows WHERE kind = 'relation';

-- The sums are a table of their own. DuckDB takes the shards' rows for few, and would hold them all for each join.
CREATE OR REPLACE TABLE relation_sums AS
SELECT head, type, tail, sum(weight) AS weight, count(*) AS terms FROM relation_rows GROUP BY ALL;

CREATE OR REPLACE TABLE relations AS
FROM (
    SELECT head, type, tail, weight FROM relation_sums WHERE terms <= 2
    UNION ALL
    -- An ordered sum cannot spill to disk, so it is kept for the few edges where order matters.
    SELECT head, type, tail, sum(weight ORDER BY weight)
    FROM relation_rows SEMI JOIN (FROM relation_sums WHERE terms > 2) USING (head, type, tail)
    GROUP BY ALL
)
WHERE head IN (SELECT id FROM eventualities) AND tail IN (SELECT id FROM eventualities)
-- The core graph (section 6) has no pair whose weights sum to 1 or less. The margin absorbs rounding.
QUALIFY NOT getvariable('core') OR sum(weight) OVER (PARTITION BY head, tail) > 1 + 1e-9;

DROP TABLE relation_sums;

-- The rows of the eventualities and relations that the filters kept.
CREATE OR REPLACE VIEW fact_rows AS
SELECT *, coalesce(id, relation_id(head, type, tail)) AS fact
FROM shard_rows
WHERE kind IN ('eventuality', 'relation')
    AND fact IN (SELECT id FROM eventualities UNION ALL SELECT relation_id(head, type, tail) FROM relations);
