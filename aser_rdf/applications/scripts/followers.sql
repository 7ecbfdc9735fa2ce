-- The fields of `Follower`, for the actions that came within three steps after those that are `alike`.

WITH earlier AS (
    SELECT step, chain, likeness, recency, unnest([1, 2, 3]) AS distance FROM steps JOIN alike USING (action)
),
places AS (
    -- The power lets a few close matches outweigh many loose ones.
    SELECT later.action, later.document, earlier.step AS earlier, later.step AS later, likeness,
        recency * likeness ** 4 * 0.6 ** (distance - 1) AS weight
    FROM earlier JOIN steps AS later ON later.step = earlier.step + distance AND later.chain = earlier.chain
),
sums AS (
    SELECT action, sum(weight) AS weight, count(DISTINCT document) AS documents,
        max({likeness: round(likeness, 4), weight: round(weight, 9), earlier: earlier, later: later}) AS closest
    FROM places GROUP BY action
)
-- What only one chain has is mostly that story's own business: "he sat the usual time".
SELECT action, wording, slot, round(ln(weight) + 2 * ln(chains / (chains + 2)), 6) AS support, documents,
    closest.earlier, closest.later
FROM sums JOIN actions USING (action)
ORDER BY support DESC, action
LIMIT $limit
