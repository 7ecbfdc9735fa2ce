"""Partial information, and the pronoun questions that it answers (the ASER paper's section 3.2)."""
