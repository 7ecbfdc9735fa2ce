-- Joins the `mentions` and their `parts` into chains.

CREATE TABLE gone_through AS
FROM (
    SELECT *,
        -- A pronoun that was not resolved is taken to mean what it last meant.
        coalesce(
            referent,
            if(word <> 'it', last_value(referent IGNORE NULLS) OVER (PARTITION BY document, word ORDER BY position, id), NULL),
            nullif(word, 'it')
        ) AS protagonist
    FROM mentions JOIN parts USING (id, referents)
)
WHERE protagonist IS NOT NULL
-- "He bought bread and milk" is one step.
QUALIFY row_number() OVER (PARTITION BY document, protagonist, position ORDER BY NOT is_subject, wording, id, passage) = 1;

CREATE TABLE chained AS
SELECT * EXCLUDE (is_first), sum(is_first::INT) OVER (ORDER BY document, protagonist, place, position)::INT AS chain
FROM (
    SELECT *, coalesce(place - lag(place) OVER along > getvariable('max_gap'), true) AS is_first
    FROM gone_through WINDOW along AS (PARTITION BY document, protagonist ORDER BY place, position)
);
DELETE FROM chained WHERE chain IN (SELECT chain FROM chained GROUP BY chain HAVING count(*) = 1);

-- The fields of `Action`, and in how many chains it is. Actions and steps are numbered from 0.
CREATE TABLE actions AS
SELECT (row_number() OVER (ORDER BY wording) - 1)::INT AS action, *
FROM (SELECT wording, min(slot) AS slot, count(DISTINCT chain)::INT AS chains FROM chained GROUP BY wording)
ORDER BY action;

-- Each chain's events in order, with the `word` that the eventuality has for the protagonist.
CREATE TABLE steps AS
SELECT (row_number() OVER (ORDER BY chain, place, position) - 1)::INT AS step, chain, action, word, id, passage, document
FROM chained JOIN actions USING (wording)
ORDER BY step;
