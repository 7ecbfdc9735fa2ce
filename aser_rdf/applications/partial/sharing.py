"""Partial information: edges summed by the participant that their ends share (the ASER paper's section 3.2).

"The fish ate the worm because it was hungry" and "Ann was hungry, so she ate soup" have little in common as edges, but
both say that the X of "X eat Y" is the one who is hungry.
"""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from duckdb import DuckDBPyConnection

from aser_rdf import progress
from aser_rdf.applications.digests import Digest
from aser_rdf.applications.partial.slots import participants_of
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import read_eventualities, require_parses
from aser_rdf.graph.tables import count_rows, create_table, fetch_rows, run_script


def count_shared(graph: Graph, database: DuckDBPyConnection) -> None:
    """Add the tables of ``sharing.sql`` to a database of ``scan_tables``."""
    require_parses(graph, "counting shared participants")
    run_script(database, Path(__file__).with_name("edge_ends.sql"))
    columns = {"id": str, "referents": str, "pattern": str, "variable": str, "token": int, "word": str, "referent": str}
    # A cursor of its own, as the rows are still being read.
    create_table(database.cursor(), "participants", _participants(graph, database), **columns)
    run_script(database, Path(__file__).with_suffix(".sql"))


def _participants(graph: Graph, database: DuckDBPyConnection) -> Iterator[tuple[object, ...]]:
    ends = groupby(fetch_rows(database.cursor(), "FROM ends ORDER BY id"), key=itemgetter(0))
    total = count_rows(database, "(SELECT DISTINCT id FROM ends)")
    found = progress.each(
        "Reading participants", read_eventualities(graph, database, "id IN (SELECT id FROM ends)"), total
    )
    for (_, rows), (*_, eventuality) in zip(ends, found, strict=True):
        for identifier, referents in rows:
            for slot, *participant in participants_of(eventuality, referents.splitlines()):
                yield identifier, referents, *slot, *participant


SHARING = Digest(
    "participants", 2, "Counting shared participants", count_shared, ("partial_edges", "summed_edges", "slots")
)
