-- The triples of the partial layer, from the tables of sharing.sql.

CREATE VIEW kept_edges AS
SELECT *, iri('partial', partial) AS node FROM partial_edges WHERE weight >= getvariable('min_weight');

CREATE VIEW summed AS SELECT node, edge, passage FROM kept_edges JOIN summed_edges USING (partial);

CREATE VIEW partial_triples AS
SELECT concat(
    is_a(node, 'PartialEdge'),
    has(node, 'headPattern', string(head_pattern)),
    has(node, 'partialType', aser(type)),
    has(node, 'tailPattern', string(shown_tail)),
    has(node, 'partialWeight', xsd_double(weight)),
    has(node, 'layer', '"partial"')
)
FROM kept_edges
UNION ALL
SELECT DISTINCT has(node, 'summedEdge', iri('relation', edge)) FROM summed
UNION ALL
SELECT DISTINCT has(node, 'evidence', iri('passage', passage)) FROM summed WHERE passage IS NOT NULL;
