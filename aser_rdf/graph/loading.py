"""Putting triples into an Oxigraph database, and taking them out."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar, cast

from pyoxigraph import NamedNode, Quad, QuerySolutions, RdfFormat, Store

from aser_rdf.graph.vocabulary import ASER, RDF

T = TypeVar("T")

#: Each loader holds about 1 GB, and more than this many wait for the disk.
MAX_LOADERS = 4

_COUNTED_PROPERTIES = (RDF.type, ASER.pattern, ASER.relationType)


def chunked(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def bulk_load(database: Store, chunks: Iterable[bytes], threads: int = 1) -> None:
    """Load N-Triples that we wrote, and so need no validation. Oxigraph releases the GIL while it loads."""
    threads = min(threads, MAX_LOADERS)
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[None]] = deque()
        for chunk in chunks:
            if len(running) == threads:
                running.popleft().result()
            running.append(pool.submit(database.bulk_load, chunk, RdfFormat.N_TRIPLES, lenient=True))
        for load in running:
            load.result()


def insert(database: Store, quads: Iterable[Quad]) -> list[Quad]:
    """Add triples, and return those that were new."""
    new = [quad for quad in dict.fromkeys(quads) if quad not in database]
    database.extend(new)
    return new


def delete(database: Store, quads: Iterable[Quad]) -> list[Quad]:
    """Remove triples, and return those that were there."""
    present = [quad for quad in dict.fromkeys(quads) if quad in database]
    for quad in present:
        database.remove(quad)
    return present


def census(database: Store) -> Counter[str]:
    """How many nodes have each class, pattern and relation type."""
    counts: Counter[str] = Counter()
    for predicate in _COUNTED_PROPERTIES:
        rows = database.query(f"SELECT ?value (COUNT(*) AS ?n) {{ ?node {predicate} ?value }} GROUP BY ?value")
        counts.update({ASER.local_name(value): int(n.value) for value, n in cast(QuerySolutions, rows)})
    return counts


def census_of(quads: Iterable[Quad]) -> Counter[str]:
    """What these triples contribute to ``census``."""
    return Counter(
        ASER.local_name(cast(NamedNode, quad.object)) for quad in quads if quad.predicate in _COUNTED_PROPERTIES
    )
