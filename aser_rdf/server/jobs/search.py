"""Finding nodes by a few words, the last of which may be unfinished."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from pyoxigraph import NamedNode

from aser_rdf.graph.lookup import find_written
from aser_rdf.graph.nodes import Node, read_node
from aser_rdf.graph.reader import Graph
from aser_rdf.server.jobs.index import STARTS, Index, open_index
from aser_rdf.server.jobs.words import essential, terms

#: The most frequent matches of each kind are compared, and at least this many.
CANDIDATES = 100
#: Further words are ignored. No label is nearly so long.
MAX_TERMS = 12
#: A search of more terms than this is not tried again with each of them left out.
MAX_TERMS_RELAXED = 6

#: A node's name in the index, with its terms.
_Row = tuple[str, str]


@dataclass(frozen=True)
class Found:
    nodes: list[Node]
    #: False while the index of a new generation is being made, when some matches may be missing.
    complete: bool


def search(graph: Graph, q: str, limit: int = 10) -> Found:
    """Find eventualities and concepts by plain English, some of their words, or an IRI.

    Those with just these words come first, then those that have them all, then those that lack one.
    """
    index = open_index(graph)
    written = find_written(graph, q) if q.strip() else None
    matches = _nodes(graph, _matches(index, terms(q)[:MAX_TERMS], max(limit, CANDIDATES)))
    others = (node for node in matches if node != written)
    return Found(list(islice(chain([written] if written else [], others), limit)), index.is_complete)


def starting_points(graph: Graph) -> Found:
    """Eventualities that have many causes and consequences for their frequency, and differ from each other."""
    index = open_index(graph)

    def varied() -> Iterator[str]:
        endings = set()
        for name, words in index.database.execute("SELECT node, terms FROM starts ORDER BY rowid").fetchall():
            if (ending := words.rpartition(" ")[2]) not in endings:
                endings.add(ending)
                yield name

    return Found(list(islice(_nodes(graph, varied()), STARTS)), index.is_complete)


def _nodes(graph: Graph, names: Iterable[str]) -> Iterator[Node]:
    """An earlier generation's index may name nodes that are gone."""
    return filter(None, (read_node(graph, NamedNode(graph.iris.base + name)) for name in names))


def _matches(index: Index, words: list[str], count: int) -> Iterator[str]:
    seen = set()
    for rows in _tiers(index, words, count) if words else ():
        for name, _ in rows:
            if name not in seen:
                seen.add(name)
                yield name


def _tiers(index: Index, words: list[str], count: int) -> Iterator[list[_Row]]:
    needed = essential(words)

    def closest_first(rows: Iterable[_Row]) -> list[_Row]:
        return sorted(rows, key=lambda row: -_jaccard(set(words), set(row[1].split())))

    def having(*wanted: str) -> list[_Row]:
        matches = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid LIMIT ?"
        query = f"SELECT node, terms FROM nodes WHERE rowid IN ({matches}) ORDER BY rowid"
        return index.database.execute(query, (" ".join(wanted), count)).fetchall()

    same = "SELECT node, terms FROM nodes WHERE essence = ? ORDER BY rowid LIMIT ?"
    yield closest_first(index.database.execute(same, (" ".join(needed), count)))

    # Terms hold only letters and digits, so quoting makes them literal.
    quoted = [f'"{word}"' for word in needed]
    typed = [f'"{word}"' for word in words]
    yield having(*typed)
    yield having(*typed[:-1], typed[-1] + "*")
    if typed != quoted:
        yield having(*quoted[:-1], quoted[-1] + "*")
    if 1 < len(quoted) <= MAX_TERMS_RELAXED:
        fewer = (quoted[:place] + quoted[place + 1 :] for place in range(len(quoted)))
        yield closest_first(row for some in fewer for row in having(*some))


def _jaccard(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other)
