"""From a parsed sentence to its eventualities (the ASER paper's section 5.4)."""

from aser_rdf.extraction.eventualities.clauses import find_clauses
from aser_rdf.extraction.eventualities.lemmas import normal_lemma
from aser_rdf.extraction.eventualities.trees import make_eventuality

__all__ = ["find_clauses", "make_eventuality", "normal_lemma"]
