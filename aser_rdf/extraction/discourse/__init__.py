"""A parser of explicit discourse relations (the ASER paper's section 5.5)."""

from aser_rdf.extraction.discourse.parser import DiscourseParser, DiscourseRelation

__all__ = ["DiscourseParser", "DiscourseRelation"]
