"""Supporting triples, which join the parts of a text (the ASER paper's section 10.1)."""
