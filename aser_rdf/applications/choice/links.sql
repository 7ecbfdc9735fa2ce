-- The edges of a graph, each read from its earlier or causing end, and the words that they join.

CREATE TABLE links AS
SELECT row_number() OVER (ORDER BY head, type, tail)::INTEGER AS link, head, type, tail, weight,
    if(type IN ('Reason', 'Condition', 'Succession'), tail, head) AS cause,
    if(type IN ('Reason', 'Condition', 'Succession'), head, tail) AS effect,
    CASE
        WHEN type IN ('Reason', 'Result', 'Condition', 'Purpose', 'Prevention') THEN 'stated'
        WHEN type IN ('Precedence', 'Succession') THEN 'sequence'
        ELSE 'other'
    END AS kind
FROM relations
-- A co-occurrence says nothing more of two events that another edge joins.
QUALIFY type <> 'Co_Occurrence' OR bool_and(type = 'Co_Occurrence') OVER (PARTITION BY least(head, tail), greatest(head, tail));

CREATE TABLE citations AS
SELECT DISTINCT link, relation_id(head, type, tail) AS edge, passage
FROM links JOIN relation_rows USING (head, type, tail)
ORDER BY link, passage;

-- A verb or a state is another word when it is denied, as `content_words` has it.
CREATE MACRO denied(lemma, tag, negated) AS if(negated AND tag[:2] IN ('VB', 'JJ'), 'not ' || lemma, lemma);

CREATE TABLE event_tokens AS
SELECT id, negated, token.lemma, token.tag
FROM (SELECT id, negated, unnest(tokens) AS token FROM eventualities)
WHERE token.tag[:2] IN (SELECT unnest(getvariable('tags'))) AND token.lemma NOT IN (SELECT unnest(getvariable('light')));

CREATE VIEW link_tokens AS
SELECT link, false AS is_effect, denied(lemma, tag, negated) AS word FROM links JOIN event_tokens ON id = cause
UNION ALL
SELECT link, true, denied(lemma, tag, negated <> (type = 'Prevention')) FROM links JOIN event_tokens ON id = effect;

CREATE TABLE words AS SELECT row_number() OVER (ORDER BY word)::INTEGER AS number, word FROM (SELECT DISTINCT word FROM link_tokens);
CREATE TABLE link_words AS SELECT DISTINCT link, is_effect, number FROM link_tokens JOIN words USING (word);

CREATE VIEW joined_words AS
SELECT causes.number AS cause, effects.number AS effect, link, kind, weight::DECIMAL(18, 6) AS weight
FROM (FROM link_words WHERE NOT is_effect) AS causes
JOIN (FROM link_words WHERE is_effect) AS effects USING (link)
JOIN links USING (link)
WHERE causes.number <> effects.number;

-- Two sums: over stated causes, from cause to effect, and over all edges, with the lower number first.
CREATE TABLE word_pairs AS
FROM (
    SELECT true AS is_causal, cause AS one, effect AS other, sum(weight)::FLOAT AS weight, min(link) AS link
    FROM joined_words WHERE kind = 'stated' GROUP BY ALL
    UNION ALL
    SELECT false, least(cause, effect), greatest(cause, effect), sum(weight)::FLOAT, min(link) FROM joined_words GROUP BY ALL
)
ORDER BY one, other;

CREATE TABLE word_totals AS
SELECT word, number,
    sum(if(is_causal AND is_first, weight, 0)) AS as_cause,
    sum(if(is_causal AND NOT is_first, weight, 0)) AS as_effect,
    sum(if(is_causal, 0, weight)) AS as_either
FROM (
    SELECT one AS number, true AS is_first, is_causal, weight FROM word_pairs
    UNION ALL
    SELECT other, false, is_causal, weight FROM word_pairs
)
JOIN words USING (number)
GROUP BY ALL
ORDER BY word;

CREATE TABLE totals AS SELECT coalesce(sum(as_cause), 0) AS causal, coalesce(sum(as_either), 0) AS either FROM word_totals;
