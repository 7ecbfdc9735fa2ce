"""DISCOS: from discourse edges to ATOMIC-style if-then triples."""
