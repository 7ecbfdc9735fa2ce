"""Causal choice (the ASER paper's section 10.2)."""
