"""What is known of one eventuality or concept, and of the graph as a whole."""

from dataclasses import dataclass
from typing import Any

from pyoxigraph import NamedNode

from aser_rdf.commonsense.assertions import Assertion, supported_assertions
from aser_rdf.concepts.reading import read_concepts, read_instances
from aser_rdf.graph.lookup import find_node, labelled
from aser_rdf.graph.nodes import Node, Passage, read_passages, read_tokens
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.statistics import stats


@dataclass(frozen=True)
class Conceptualization:
    """A concept of an eventuality, or an instance of a concept, with Pr(C|E)."""

    iri: str
    label: str
    probability: float


@dataclass(frozen=True)
class Token:
    """A word of a parse. ``head`` is the index of its governor, or -1."""

    lemma: str
    head: int
    dependency: str
    tag: str
    entity: str


@dataclass(frozen=True, kw_only=True)
class Details(Node):
    tokens: list[Token]
    evidence: list[Passage]
    concepts: list[Conceptualization]
    instances: list[Conceptualization]
    commonsense: list[Assertion]
    #: The IRIs of other nodes with this label.
    namesakes: list[str]


def details(graph: Graph, node: str, limit: int = 20) -> Details:
    """Describe an eventuality or a concept.

    Gives its parse and source sentences, and the best of its concepts, instances and commonsense triples.
    """
    found = find_node(graph, node)
    iri = NamedNode(found.iri)
    return Details(
        **vars(found),
        tokens=[Token(*token) for token in read_tokens(graph, iri)],
        evidence=read_passages(graph, iri),
        concepts=[Conceptualization(*each) for each in read_concepts(graph, iri, limit)],
        instances=[Conceptualization(*each[:3]) for each in read_instances(graph, iri, limit)],
        commonsense=supported_assertions(graph, iri, limit),
        namesakes=[other.value for other in labelled(graph, found.label) if other != iri],
    )


def counts(graph: Graph) -> dict[str, Any]:
    """Count the graph's nodes, edges, patterns and layers."""
    # Sources and settings name files on the server.
    figures = stats(graph)
    return {
        **{name: figure for name, figure in figures.items() if name not in ("sources", "settings")},
        "layers": [
            {name: layer[name] for name in ("name", "stale", "triples", "counts")} for layer in figures["layers"]
        ],
    }
