"""Rules and meta-paths (the ASER paper's sections 8.3 and 8.4), counted exactly on sparse matrices.

``network`` reads a graph into matrices. ``rules`` mines them with the figures of ``counting``, ``predictions`` applies
the rules, and ``paths`` counts meta-paths.
"""
