"""Conceptualization (the ASER paper's sections 4.3 and 5.6): from eventualities to the kinds of event they are.

``layer.conceptualize`` writes the layer and ``reading`` reads it. Both take an eventuality to its ``templates``, whose
people come from ``persons`` and whose nouns a ``taxonomy`` fills.
"""
