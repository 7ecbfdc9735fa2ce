"""Everything about one node, as ``show`` prints it."""

from dataclasses import asdict, dataclass
from typing import Any

from pyoxigraph import NamedNode

from aser_rdf.graph.lookup import find_node
from aser_rdf.graph.nodes import Edge, Node, Passage, read_edges, read_passages, read_tokens
from aser_rdf.graph.reader import Graph
from aser_rdf.model import Token


@dataclass(frozen=True)
class Description:
    node: Node
    tokens: tuple[Token, ...]
    edges: list[Edge]
    #: The source passages of the node and of each edge, by IRI.
    evidence: dict[str, list[Passage]]

    def to_json(self) -> dict[str, Any]:
        def with_evidence(fact: Node | Edge) -> dict[str, Any]:
            return {**asdict(fact), "evidence": [asdict(passage) for passage in self.evidence[fact.iri]]}

        return {
            **with_evidence(self.node),
            "tokens": [token._asdict() for token in self.tokens],
            "edges": [with_evidence(edge) for edge in self.edges],
        }


def describe(graph: Graph, eventuality: str, *, limit: int | None = None) -> Description:
    """A node, given by label, IRI or plain English, with its heaviest ``limit`` edges of each type and direction."""
    node = find_node(graph, eventuality)
    iri = NamedNode(node.iri)
    edges = read_edges(graph, iri, limit)
    facts = [node.iri, *(edge.iri for edge in edges)]
    evidence = {fact: read_passages(graph, NamedNode(fact)) for fact in facts}
    return Description(node, read_tokens(graph, iri), edges, evidence)
