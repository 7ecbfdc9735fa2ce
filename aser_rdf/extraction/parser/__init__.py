"""From text to dependency trees. spaCy is imported only when a parser is made."""

from aser_rdf.extraction.parser.models import DEFAULT_MODEL, locate_model
from aser_rdf.extraction.parser.trees import Parser

__all__ = ["DEFAULT_MODEL", "Parser", "locate_model"]
