"""The entailments layer: SPARQL rules applied to a fixed point, and the report of conflicting evidence."""
