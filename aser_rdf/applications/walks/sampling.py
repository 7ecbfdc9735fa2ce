"""Weighted random walks over the discourse edges, said in English (the ASER paper's section 10.2)."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from aser_rdf import progress
from aser_rdf.applications.walks.phrasing import Phrasing
from aser_rdf.applications.walks.verbalising import SaidEdge, verbalise
from aser_rdf.errors import UsageError
from aser_rdf.graph.loading import chunked
from aser_rdf.graph.lookup import punctuated
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import read_eventualities, scan_tables
from aser_rdf.graph.selection import Selection, Where
from aser_rdf.graph.tables import create_table, fetch_rows, run_script
from aser_rdf.model import Document, Eventuality, Factuality, RelationType

log = logging.getLogger(__name__)

SPLITS = ("train", "dev", "test")
DEFAULT_LENGTH = 3
MAX_LENGTH = 100
MAX_WALKS = 100_000_000
#: Only the events of this many walks are held as text.
WALKS_AT_ONCE = 50_000

_EDGES = """
    SELECT edge, split, connective, relation_id(head, type, tail), head, type, tail, weight, factuality, confidence
    FROM taken
"""


@dataclass(frozen=True)
class WalkEdge:
    """An observed edge. ``head`` and ``tail`` are labels."""

    iri: str
    head: str
    type: RelationType
    tail: str
    weight: float
    #: Those of its surest occurrence; None where they were not recorded.
    factuality: Factuality | None
    confidence: float | None


@dataclass(frozen=True)
class Walk:
    text: str
    #: Each one's tail is the head of the next.
    edges: tuple[WalkEdge, ...]
    #: ``train``, ``dev`` or ``test``.
    split: str


def sample_walks(
    graph: Graph,
    count: int | None = None,
    *,
    length: int = DEFAULT_LENGTH,
    seed: int = 0,
    split: str | None = None,
    where: Where = (),
    types: str | Iterable[str] | None = None,
    min_weight: float | None = None,
) -> Iterator[Walk]:
    """Walks of at most ``length`` edges, each edge drawn by its weight. By default there are as many walks as edges.

    The same graph, arguments and ``seed`` give the same walks. No two events are joined in more than one split, and
    ``split`` keeps the walks of one. ``where``, ``types`` and ``min_weight`` choose the edges, as in ``export``.
    """
    if count is not None and not 1 <= count <= MAX_WALKS:
        raise UsageError(f"the number of walks must be from 1 to {MAX_WALKS:,}, not {count:,}")
    if not 1 <= length <= MAX_LENGTH:
        raise UsageError(f"a walk's length must be from 1 to {MAX_LENGTH} edges, not {length:,}")
    if split not in (None, *SPLITS):
        raise UsageError(f"unknown split {split!r}; the splits are {', '.join(SPLITS)}")
    selection = Selection.of(where, types, min_weight)
    if RelationType.CO_OCCURRENCE in (selection.types or ()):
        raise UsageError("a walk cannot take Co_Occurrence edges, as no connective says them; leave it out of --types")
    # As text, since Random takes -1 for 1.
    return _walks(graph, selection, count, length, Random(str(seed)), split)


def _walks(
    graph: Graph, selection: Selection, count: int | None, length: int, random: Random, split: str | None
) -> Iterator[Walk]:
    with scan_tables(graph, selection=selection) as database:
        run_script(database, Path(__file__).with_suffix(".sql"))
        network = _Network(database)
        if not network.size:
            log.warning(
                "there is no walk, as no chosen edge of %s has a connective and is stated as a fact", graph.name
            )
            return
        starts = network.starts(count or network.size, random)
        paths = (network.walk(start, length, random) for start in progress.each("Walking", starts))
        wanted = (path for path in paths if split in (None, SPLITS[network.splits[path[0]]]))
        for some in chunked(wanted, WALKS_AT_ONCE):
            yield from _said(graph, database, some)


class _Network:
    """The ``paths`` of ``sampling.sql``, as numbers alone."""

    def __init__(self, database: DuckDBPyConnection) -> None:
        columns = database.sql("SELECT source, target, split, weight FROM paths ORDER BY edge").fetchnumpy()
        self._sources, self._targets, self.splits, weights = map(np.asarray, columns.values())
        self.size = len(weights)
        self._ends = np.concatenate([[0], np.cumsum(weights)])
        keys = self._sources.astype(np.int64) * len(SPLITS) + self.splits
        onward = self._targets.astype(np.int64) * len(SPLITS) + self.splits
        self._first, self._last = np.searchsorted(keys, onward), np.searchsorted(keys, onward, "right")

    def starts(self, count: int, random: Random) -> NDArray[np.int64]:
        """Edges at even steps along the summed weights, so that each has its share and none repeats by chance."""
        # NumPy keeps the sequences of this generator the same in every version.
        generator = np.random.RandomState(random.getrandbits(32))
        order = generator.permutation(self.size)
        ends = np.cumsum(np.diff(self._ends)[order])
        points = (generator.permutation(count) + random.random()) * (ends[-1] / count)
        return np.asarray(order[np.searchsorted(ends, points, "right").clip(max=self.size - 1)])

    def walk(self, edge: int, length: int, random: Random) -> list[int]:
        """It ends early where no edge of its split goes on, or where the one drawn would lead it back."""
        path, seen = [int(edge)], {self._sources[edge], self._targets[edge]}
        while len(path) < length and self._first[edge] < self._last[edge]:
            first, last = self._first[edge], self._last[edge]
            point = random.uniform(self._ends[first], self._ends[last])
            edge = min(int(self._ends.searchsorted(point, "right")), last) - 1
            if self._targets[edge] in seen:
                break
            path.append(int(edge))
            seen.add(self._targets[edge])
        return path


def _said(graph: Graph, database: DuckDBPyConnection, paths: Sequence[Sequence[int]]) -> Iterator[Walk]:
    database.execute("DROP TABLE IF EXISTS drawn")
    create_table(database, "drawn", ((edge,) for path in paths for edge in path), edge=int)
    database.execute("CREATE OR REPLACE TABLE taken AS FROM paths SEMI JOIN drawn USING (edge)")
    found = read_eventualities(graph, database, "id IN (SELECT head FROM taken UNION ALL SELECT tail FROM taken)")
    events = {graph.iris.id_of(each.iri): each.eventuality for each in found}
    phrases = {identifier: Phrasing.of(each) for identifier, each in _with_parses(graph, events).items()}
    prefix, steps = graph.iris.prefixes["relation"], {}
    for edge, split, connective, *row in fetch_rows(database, _EDGES):
        identifier, head, name, tail, weight, factuality, confidence = row
        kind, sureness = RelationType(name), factuality and Factuality(factuality)
        is_hedged = sureness is Factuality.HEDGED and kind not in (RelationType.CONDITION, RelationType.ALTERNATIVE)
        steps[edge] = (
            SaidEdge(phrases[head], kind, phrases[tail], connective, is_hedged),
            WalkEdge(prefix + identifier, events[head].label, kind, events[tail].label, weight, sureness, confidence),
            SPLITS[split],
        )
    for path in paths:
        links, edges, splits = zip(*(steps[edge] for edge in path), strict=True)
        yield Walk(verbalise(links), edges, splits[0])


def _with_parses(graph: Graph, events: dict[str, Eventuality]) -> dict[str, Eventuality]:
    """An imported label is parsed, so that it can be inflected. It stays as it is unless that gives the same label."""
    labels = {identifier: each.label for identifier, each in events.items() if not each.tokens}
    if not labels:
        return events
    from aser_rdf.extraction.shared import shared_extractor

    documents = [Document(punctuated(label)) for label in labels.values()]
    extractions = shared_extractor(graph.manifest.settings.model).extract(documents)
    return events | {
        identifier: found.eventuality
        for (identifier, label), extraction in zip(labels.items(), extractions, strict=True)
        for found in extraction.eventualities
        if found.eventuality.label == label
    }
