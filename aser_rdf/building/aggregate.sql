-- Sums `shard_rows` into facts (Definitions 2 and 3), and applies the store's filters.
-- Every choice is made by content alone, so the order of rows and shards cannot change the graph.
-- That includes the order in which floating-point weights are added.
-- Ranks stand where row_number() would do, because DuckDB turns that into an aggregate which cannot spill to disk.

CREATE OR REPLACE VIEW eventuality_rows AS FROM shard_rows WHERE kind = 'eventuality';
CREATE OR REPLACE VIEW relation_rows AS FROM shard_rows WHERE kind = 'relation';

-- Occurrences differ in tense, entity types and wording. The commonest variant speaks for the node.
CREATE OR REPLACE TABLE eventualities AS
FROM (
    SELECT id, label, pattern, negated, skeleton, subject, verb, object, surface, tokens, sum(weight) AS weight
    FROM eventuality_rows
    GROUP BY ALL
)
SELECT * EXCLUDE (weight), sum(weight) OVER (PARTITION BY id) AS frequency
QUALIFY frequency >= getvariable('min_frequency')
    AND dense_rank() OVER (
        PARTITION BY id ORDER BY weight DESC, surface, tokens, pattern, label, negated, skeleton, subject, verb, object
    ) = 1;

CREATE OR REPLACE TABLE relations AS
WITH sums AS MATERIALIZED (
    SELECT head, type, tail, sum(weight) AS weight, count(*) AS terms
    FROM relation_rows
    WHERE head IN (SELECT id FROM eventualities) AND tail IN (SELECT id FROM eventualities)
    GROUP BY ALL
)
FROM (
    SELECT head, type, tail, weight FROM sums WHERE terms <= 2
    UNION ALL
    -- An ordered sum cannot spill to disk, so it is kept for the few edges where order matters.
    SELECT head, type, tail, sum(weight ORDER BY weight)
    FROM relation_rows SEMI JOIN (FROM sums WHERE terms > 2) USING (head, type, tail)
    GROUP BY ALL
)
-- The core graph (section 6) has no pair whose weights sum to 1 or less. The margin absorbs rounding.
QUALIFY NOT getvariable('core') OR sum(weight) OVER (PARTITION BY head, tail) > 1 + 1e-9;

CREATE OR REPLACE VIEW fact_rows AS
SELECT kind, coalesce(id, relation_id(head, type, tail)) AS fact, passage, original_id, original_record
FROM shard_rows
WHERE kind <> 'passage'
    AND fact IN (SELECT id FROM eventualities UNION ALL SELECT relation_id(head, type, tail) FROM relations);

CREATE OR REPLACE TABLE citations AS SELECT kind, fact, passage FROM fact_rows WHERE passage IS NOT NULL;

-- A passage's id is a hash, so the smallest ids are a fair sample, and the same one on every run.
CREATE OR REPLACE TABLE evidence AS
SELECT DISTINCT * FROM citations QUALIFY dense_rank() OVER (PARTITION BY fact ORDER BY passage) <= getvariable('examples');

DROP TABLE citations;

CREATE OR REPLACE VIEW passages AS
FROM shard_rows SEMI JOIN evidence USING (passage) WHERE kind = 'passage';
