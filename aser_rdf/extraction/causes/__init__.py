"""Causes, purposes and sequences as people write them: with verbs, prepositions, nouns and participles."""

from aser_rdf.extraction.causes.ends import Ends
from aser_rdf.extraction.causes.finder import CauseFinder
from aser_rdf.extraction.causes.incidents import note_incidents
from aser_rdf.extraction.causes.statements import CausalStatement

__all__ = ["CausalStatement", "CauseFinder", "Ends", "note_incidents"]
