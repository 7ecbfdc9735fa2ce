"""ConceptNet-style triples by TransOMCS: mine patterns from seeds, apply them, rank what they find."""
