"""Narrative chains: the events that one protagonist goes through, in order (the ASER paper's section 10.3)."""

from collections.abc import Iterator
from pathlib import Path

from duckdb import DuckDBPyConnection

from aser_rdf import progress
from aser_rdf.applications.scripts.actions import parts_of
from aser_rdf.collector import collector_paused
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import read_eventualities
from aser_rdf.graph.tables import create_table, fetch_rows, run_script

#: A chain ends where its protagonist goes unmentioned for more characters than this.
MAX_GAP = 1_000

_PARTS = {"id": str, "referents": str, "word": str, "referent": str, "is_subject": bool, "wording": str, "slot": str}


def find_chains(graph: Graph, database: DuckDBPyConnection) -> None:
    """Add ``actions`` and ``steps`` to a database of ``scan_tables``, as ``chains.sql`` describes them."""
    run_script(database, Path(__file__).with_name("mentions.sql"))
    with collector_paused():
        # A cursor of its own, as the rows are still being read.
        create_table(database.cursor(), "parts", _parts(graph, database), **_PARTS)
    run_script(database, Path(__file__).with_suffix(".sql"), max_gap=MAX_GAP)


def _parts(graph: Graph, database: DuckDBPyConnection) -> Iterator[tuple[object, ...]]:
    mentioned = dict(fetch_rows(database, "SELECT id, list(DISTINCT referents) FROM mentions GROUP BY id"))
    found = read_eventualities(graph, database, "id IN (SELECT id FROM mentions)")
    for iri, _, eventuality in progress.each("Following protagonists", found, len(mentioned)):
        identifier = graph.iris.id_of(iri)
        for referents in mentioned[identifier]:
            for *who, action in parts_of(eventuality, referents.splitlines()):
                yield identifier, referents, *who, *action
