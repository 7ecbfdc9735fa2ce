"""A node's edges. A hub has tens of thousands, so only their weights are read until the few to show are chosen."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from pyoxigraph import NamedNode

from aser_rdf.graph.iris import Iris
from aser_rdf.graph.lookup import find_node
from aser_rdf.graph.nodes import Edge
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.sparql import python_value
from aser_rdf.graph.vocabulary import ASER, RDFS
from aser_rdf.model import RelationType

Direction = Literal["out", "in"]

#: For each direction, the node's own end of an edge and the neighbour's.
_ENDS: dict[Direction, tuple[NamedNode, NamedNode]] = {"out": (ASER.head, ASER.tail), "in": (ASER.tail, ASER.head)}
_WEIGHTS = "SELECT ?edge ?weight { ?edge $end $node ; aser:weight ?weight }"


class Link(NamedTuple):
    """What an edge's IRI and weight tell of it."""

    weight: float
    iri: str
    direction: Direction
    type: RelationType

    @property
    def neighbour_id(self) -> str:
        head, _, tail = self.iri.rpartition("/")[2].split("-")
        return tail if self.direction == "out" else head


@dataclass(frozen=True)
class Neighbours:
    #: How many edges match, of which ``edges`` is one page.
    total: int
    #: How many edges of each type the node has in the chosen direction, whichever types were asked for.
    counts: dict[RelationType, int]
    edges: list[Edge]


def neighbours(
    graph: Graph,
    node: str,
    types: Collection[RelationType] = (),
    direction: Direction | None = None,
    limit: int = 20,
    offset: int = 0,
) -> Neighbours:
    """List the weighted edges of an eventuality or a concept, the heaviest first."""
    links = [link for link in links_of(graph, find_node(graph, node).iri) if direction in (None, link.direction)]
    counts = Counter(link.type for link in links)
    chosen = [link for link in links if not types or link.type in types]
    ordered = {each: counts[each] for each in RelationType if counts[each]}
    return Neighbours(len(chosen), ordered, [as_edge(graph, link) for link in chosen[offset : offset + limit]])


def edges_between(graph: Graph, head: str, tail: str) -> list[Edge]:
    """List the stored edges from one eventuality or concept to another, the heaviest first."""
    start, end = (NamedNode(find_node(graph, text).iri) for text in (head, tail))
    links = (
        Link(python_value(quad.object), edge.value, "out", each)
        for each in RelationType
        for edge in [graph.iris.edge("relation", start, each, end)]
        for quad in graph.database.quads_for_pattern(edge, ASER.weight, None)
    )
    return [as_edge(graph, link) for link in sorted(links, reverse=True)]


@lru_cache(maxsize=4)
def links_of(graph: Graph, node: str) -> list[Link]:
    """Every ``aser:Relation`` at a node, the heaviest first. One page asks for them several times."""
    prefix, types = graph.iris.prefixes["relation"], {str(each): each for each in RelationType}
    links = [
        Link(float(weight.value), edge.value, direction, types[Iris.id_of(edge).split("-")[1]])
        for direction, (end, _) in _ENDS.items()
        for edge, weight in graph.select(_WEIGHTS, end=end, node=NamedNode(node))
        if edge.value.startswith(prefix)
    ]
    return sorted(links, key=lambda link: (-link.weight, link.iri))


def as_edge(graph: Graph, link: Link) -> Edge:
    _, far_end = _ENDS[link.direction]
    iri = python_value(next(graph.database.quads_for_pattern(NamedNode(link.iri), far_end, None)).object)
    return Edge(link.iri, link.direction, link.type, iri, label_of(graph, iri) or iri, link.weight)


def label_of(graph: Graph, iri: str) -> str | None:
    labels = graph.database.quads_for_pattern(NamedNode(iri), RDFS.label, None)
    return next((str(python_value(quad.object)) for quad in labels), None)
