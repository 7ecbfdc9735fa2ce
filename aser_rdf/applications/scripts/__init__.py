"""Scripts: what comes next in a chain of events (the ASER paper's section 10.3)."""
