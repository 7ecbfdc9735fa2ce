"""Verbalised walks, for training language models (the ASER paper's section 10.2)."""
