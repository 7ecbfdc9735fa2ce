"""Reading the clauses at the ends of edges. Parses are the dear part, so as few as possible are read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from pyoxigraph import NamedNode

from aser_rdf import progress
from aser_rdf.commonsense.atomic.clauses import Clause, analyse, is_promising
from aser_rdf.commonsense.atomic.parsing import parse_sentences
from aser_rdf.graph.iris import Iris
from aser_rdf.graph.loading import chunked
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import ScannedEdge
from aser_rdf.graph.sparql import shipped
from aser_rdf.graph.vocabulary import ASER, RDFS
from aser_rdf.model import Token
from aser_rdf.model.eventualities import DEPENDENCIES

_NODES_PER_QUERY = 1_000
_DEPENDENCY_LABELS = {ASER[label]: label for label in DEPENDENCIES}


def read_ends(graph: Graph, edges: Sequence[ScannedEdge]) -> dict[str, Clause]:
    """By IRI, the clauses of those edges whose head has a person as its subject."""
    labels = _promising_labels(graph, {edge.head for edge in edges})
    labels |= _promising_labels(graph, {edge.tail for edge in edges if edge.head in labels} - labels.keys())
    edges = [edge for edge in edges if edge.head in labels and edge.tail in labels]
    heads = {edge.head for edge in edges}
    clauses = _clauses(graph, {iri: labels[iri] for iri in sorted(heads)})
    tails = {edge.tail for edge in edges if edge.head in clauses and clauses[edge.head].agent}
    return clauses | _clauses(graph, {iri: labels[iri] for iri in sorted(tails - heads)})


def read_clause(graph: Graph, iri: str) -> Clause | None:
    return _clauses(graph, _promising_labels(graph, [iri])).get(iri)


def _promising_labels(graph: Graph, iris: Iterable[str]) -> dict[str, str]:
    labels = ((iri, _text(graph, iri, RDFS.label)) for iri in iris)
    return {iri: label for iri, label in labels if label and is_promising(label)}


def _clauses(graph: Graph, labels: Mapping[str, str]) -> dict[str, Clause]:
    clauses: dict[str, Clause | None] = {}
    with progress.task("Reading parses", len(labels)) as advance:
        for batch in chunked(labels, _NODES_PER_QUERY):
            for iri, tokens in _parses(graph, {iri: labels[iri] for iri in batch}).items():
                clauses[iri] = analyse(tokens, _text(graph, iri, ASER.surfaceForm))
            advance(len(batch))
    # The nodes of an edge list have only a label.
    unparsed = {iri: label for iri, label in labels.items() if iri not in clauses}
    parsed = parse_sentences(unparsed.values(), graph.manifest.settings.model)
    clauses |= {iri: analyse(said.tokens, said.surface) for iri in unparsed if (said := parsed.get(unparsed[iri]))}
    return {iri: clause for iri, clause in clauses.items() if clause}


def _parses(graph: Graph, labels: Mapping[str, str]) -> dict[str, tuple[Token, ...]]:
    """Like ``graph.nodes.read_tokens`` at half the lookups: a label holds the lemmas, and a token's IRI its place."""
    tags: dict[str, str] = defaultdict(str)
    entities: dict[str, str] = defaultdict(str)
    arcs: dict[str, tuple[int, str]] = {}
    for token, predicate, value in graph.select(shipped("commonsense/parses"), nodes=[*map(NamedNode, labels)]):
        if predicate == ASER.tag:
            tags[Iris.id_of(token)] = value.value
        elif predicate == ASER.entityType:
            entities[Iris.id_of(token)] = value.value
        elif predicate in _DEPENDENCY_LABELS:
            arcs[Iris.id_of(value)] = int(token.value.rpartition("-")[2]), _DEPENDENCY_LABELS[predicate]
    parses = {}
    for iri, label in labels.items():
        lemmas = label.split(" ")
        *names, beyond = (f"{Iris.id_of(NamedNode(iri))}-{place}" for place in range(len(lemmas) + 1))
        if sum(name not in arcs for name in names) == 1 and lemmas[1:] and beyond not in arcs:
            parses[iri] = tuple(
                Token(lemma, *arcs.get(name, (-1, "ROOT")), tags[name], entities[name])
                for lemma, name in zip(lemmas, names, strict=True)
            )
    return parses


def _text(graph: Graph, iri: str, predicate: NamedNode) -> str | None:
    quads = graph.database.quads_for_pattern(NamedNode(iri), predicate, None)
    return next((quad.object.value for quad in quads), None)  # type: ignore[union-attr]
