"""The SQLite files of ASER's authors: ``KG.db`` of releases 1.0 and 2.x, and ``concept.db``."""

from aser_rdf.formats.aser_db.exporting import write_aser_db
from aser_rdf.formats.aser_db.importing import import_database

__all__ = ["import_database", "write_aser_db"]
