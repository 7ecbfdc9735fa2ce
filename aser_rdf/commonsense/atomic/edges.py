"""The edges that the rules select, each with the places where the text tells of it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from aser_rdf.commonsense.atomic.clauses import MAX_WORDS
from aser_rdf.commonsense.atomic.rules import directions
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import ScannedEdge
from aser_rdf.graph.tables import fetch_rows, run_script
from aser_rdf.model import RelationType

#: A clause this long may still fit, once it has lost words such as "last night".
LONGEST = MAX_WORDS + 3


class Telling(NamedTuple):
    """One occurrence of an edge. An import, or a store of format 1, lacks some of this."""

    document: str
    #: The characters of its sentence, or of its two.
    length: int
    connective: str | None
    confidence: float | None
    head_factuality: str | None
    tail_factuality: str | None
    #: What the resolved pronouns of each end mean.
    head_referents: list[str]
    tail_referents: list[str]


class SelectedEdge(NamedTuple):
    edge: ScannedEdge
    #: Whether the text has the tail before the head, as in "Because Tom was ill, he left".
    tail_first: bool
    tellings: list[Telling]


def select_edges(database: DuckDBPyConnection) -> None:
    """Add ``selected``, the edges between short eventualities, and their ``ends`` to a database of ``scan_tables``."""
    run_script(database, Path(__file__).with_suffix(".sql"), types=list(map(str, directions())), longest=LONGEST)


def read_selected(graph: Graph, database: DuckDBPyConnection) -> Iterator[SelectedEdge]:
    """In the order of their IRIs."""
    node, prefix = graph.iris.prefixes["eventuality"], graph.iris.prefixes["relation"]
    for identifier, head, name, tail, weight, tail_first, tellings in fetch_rows(database, "FROM selected_edges"):
        edge = ScannedEdge(prefix + identifier, node + head, RelationType(name), node + tail, weight)
        yield SelectedEdge(edge, tail_first, list(map(Telling._make, tellings)))
