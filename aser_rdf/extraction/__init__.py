"""From text to eventualities and their relations (the ASER paper's sections 5.3 to 5.5)."""

from aser_rdf.extraction.extractor import Extractor

__all__ = ["Extractor"]
