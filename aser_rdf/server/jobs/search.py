"""The search of ``asking``, for a text that may still be being typed, and with what only the graph can add."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pyoxigraph import NamedNode

from aser_rdf.asking.searching import FoundDocument, Search
from aser_rdf.concepts.reading import read_concepts
from aser_rdf.english.spelling import ARTICLES, AUXILIARIES, terms
from aser_rdf.graph.lookup import as_iri, find_written
from aser_rdf.graph.nodes import Node, read_node
from aser_rdf.graph.reader import Graph
from aser_rdf.server.jobs.indexing import NotIndexed, has_meanings

#: Concepts take at most one place in so many.
PLACES_PER_CONCEPT = 4


@dataclass(frozen=True, kw_only=True)
class Hit(Node):
    #: How many documents have it; None for a node of a layer.
    documents: int | None
    #: The words of the search that it lacks.
    missing: tuple[str, ...]


@dataclass(frozen=True)
class Found:
    nodes: list[Hit]
    #: False while the index of a new generation is being made, when only an exact label or an IRI is found.
    complete: bool
    #: False where only the words were compared, for want of the encoder or until its vectors are made.
    by_meaning: bool
    stale_layers: list[str]


@dataclass(frozen=True)
class FoundDocuments:
    documents: list[FoundDocument]
    by_meaning: bool


def search(graph: Graph, q: str, where: Sequence[str] = (), limit: int = 10) -> Found:
    """Find eventualities and concepts by meaning and by words, or by an IRI.

    None differs from the search in negation, and each names the words of the search that it lacks.
    """
    written = find_written(graph, q) if q.strip() and not where else None
    try:
        is_complete, by_meaning = True, has_meanings(graph, "events")
    except NotIndexed:
        is_complete = by_meaning = False
    events = []
    if is_complete and q.strip() and not (written and as_iri(q)):
        events = Search(graph, q, where=where, limit=limit, words_only=not by_meaning).events(unfinished=True)
    documents = {event.iri: event.documents for event in events}
    nodes = [node for event in events if (node := read_node(graph, NamedNode(event.iri)))]
    concepts = [] if where else _concepts(graph, nodes, q)[: limit // PLACES_PER_CONCEPT]
    nodes = [*nodes[: limit - len(concepts)], *concepts]
    # A label that only differs in case from a sentence may be a rare misreading of it.
    if written and (written not in nodes or q == written.label):
        nodes = [written, *(node for node in nodes if node.label != written.label)][:limit]
    hits = [Hit(**vars(node), documents=documents.get(node.iri), missing=tuple(_missing(q, node))) for node in nodes]
    return Found(hits, is_complete, by_meaning, graph.manifest.stale_layers)


def search_documents(graph: Graph, q: str, where: Sequence[str] = (), limit: int = 10) -> FoundDocuments:
    """Find documents by meaning and by words, each with the passage that matches best."""
    by_meaning = has_meanings(graph, "stretches")
    documents = Search(graph, q, where=where, limit=limit, words_only=not by_meaning).documents()
    return FoundDocuments(documents, by_meaning)


def any_in_plain_english(graph: Graph, texts: list[str]) -> bool:
    """Whether finding these nodes takes the parser."""
    return not all(as_iri(text) or find_written(graph, text) for text in texts)


def _concepts(graph: Graph, events: Iterable[Node], text: str) -> list[Node]:
    """Those of some events' concepts that have all the words of a search, the heaviest first."""
    if "concepts" not in graph.manifest.layers:
        return []
    iris = dict.fromkeys(concept.iri for event in events for concept in read_concepts(graph, NamedNode(event.iri)))
    nodes = (node for iri in iris if (node := read_node(graph, NamedNode(iri))) and not any(_missing(text, node)))
    return sorted(nodes, key=lambda node: -node.frequency)


def _missing(text: str, node: Node) -> Iterator[str]:
    """Labels leave out articles and most auxiliaries, and the last word may be unfinished."""
    held = {*terms(f"{node.label} {node.surface or ''}"), *ARTICLES, *AUXILIARIES}
    words = [] if as_iri(text) else text.split()
    for place, word in enumerate(words, 1):
        is_begun = place == len(words) and any(each.startswith(word.lower()) for each in held)
        if not is_begun and not held.issuperset(terms(word)):
            yield word.strip('.,;:!?"“”')
