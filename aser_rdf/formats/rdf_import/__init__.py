"""Importing RDF in our ontology: the observed graph becomes shards, and each derived layer becomes a layer again."""

from aser_rdf.formats.rdf_import.importing import import_rdf
from aser_rdf.formats.rdf_import.reading import rdf_syntax

__all__ = ["import_rdf", "rdf_syntax"]
