"""Equations 7 to 11 of the ASER paper. Each is a query in ``sparql/inference``; this module only runs them."""

from typing import Any, Literal, NamedTuple

import pyoxigraph as ox

from aser_rdf.graph.sparql import Argument, Queryable, python_rows, shipped
from aser_rdf.graph.vocabulary import ASER, edge_property
from aser_rdf.model import RelationType

Direction = Literal["tails", "heads"]


class Reached(NamedTuple):
    """A node at the far end of a path. The edge is known only for one hop."""

    iri: str
    label: str
    probability: float
    edge: str | None = None
    weight: float | None = None
    same_subject_weight: float | None = None


class Joined(NamedTuple):
    """The types along a path. The edge is known only for one hop."""

    types: tuple[RelationType, ...]
    probability: float
    edge: str | None = None
    weight: float | None = None
    same_subject_weight: float | None = None


class Equations:
    """The equations over one graph. Results are kept, so make one for each question."""

    def __init__(self, graph: Queryable, co_occurrence: bool = False) -> None:
        self.graph = graph
        self._co_occurrence = ox.Literal(co_occurrence)
        self._results: dict[tuple[object, ...], list[tuple[Any, ...]]] = {}

    def one_hop(self, direction: Direction, node: str, via: RelationType) -> list[Reached]:
        """Equation 7."""
        return [Reached(*row) for row in self._rows(direction, **_walk(direction, node, type=via))]

    def two_hops(self, direction: Direction, node: str, first: RelationType, second: RelationType) -> list[Reached]:
        """Equation 8. The types run from head to tail."""
        rows = self._rows(f"two-hop-{direction}", **_walk(direction, node, first=first, second=second))
        return [Reached(*row) for row in rows]

    def relations(self, head: str, tail: str) -> list[Joined]:
        """Equation 9."""
        return [Joined(_types(name), *rest) for name, *rest in self._between("relations", head=head, tail=tail)]

    def two_hop_relations(self, head: str, tail: str) -> list[Joined]:
        """Equation 10."""
        rows = self._between("two-hop-relations", head=head, tail=tail)
        return [Joined(_types(first, second), probability) for first, second, probability in rows]

    def relation_types(self, head: str) -> list[Joined]:
        """Equation 11."""
        rows = self._between("relation-types", head=head)
        return [Joined(_types(name), probability, weight=weight) for name, probability, weight in rows]

    def _between(self, query: str, **nodes: str) -> list[tuple[Any, ...]]:
        terms = {name: ox.NamedNode(iri) for name, iri in nodes.items()}
        return self._rows(query, **terms, coOccurrence=self._co_occurrence)

    def _rows(self, query: str, **arguments: Argument) -> list[tuple[Any, ...]]:
        key = (query, *arguments.values())
        if key not in self._results:
            self._results[key] = list(python_rows(self.graph.select(shipped(f"inference/{query}"), **arguments)))
        return self._results[key]


def _walk(direction: Direction, node: str, **types: RelationType) -> dict[str, ox.NamedNode]:
    """The arguments of Equations 7 and 8. Only a head has links to its edges of each type."""
    if direction == "tails":
        return {"head": ox.NamedNode(node)} | {f"{name}Link": edge_property(each) for name, each in types.items()}
    return {"tail": ox.NamedNode(node)} | {name: ASER[each] for name, each in types.items()}


def _types(*iris: str) -> tuple[RelationType, ...]:
    return tuple(RelationType(iri.removeprefix(ASER.iri)) for iri in iris)
