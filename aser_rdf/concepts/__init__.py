"""Conceptualization (the ASER paper's sections 4.3 and 5.6): from eventualities to the kinds of event they are."""
