"""From the graph to ranked ConceptNet-style and ATOMIC-style triples."""
