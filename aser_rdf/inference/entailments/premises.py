"""Which edges a solution of a rule's body rests on."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import pyoxigraph as ox
from rdflib import URIRef, paths

from aser_rdf.graph.reader import Graph
from aser_rdf.graph.vocabulary import ASER, direct_property, edge_property
from aser_rdf.inference.entailments.rules import Pattern
from aser_rdf.model import RelationType

#: For each term that a property path reaches: the triples along one way there.
Routes = dict[Any, tuple[ox.Quad, ...]]

_FROM_EDGE = {ASER.head, ASER.tail, ASER.relationType, ASER.weight}
_TO_EDGE = set(map(edge_property, RelationType))


def filled(pattern: Pattern, solution: ox.QuerySolution) -> list[Any]:
    return [solution[term] if isinstance(term, ox.Variable) else term for term in pattern]


def as_triple(terms: list[Any]) -> ox.Quad | None:
    """None where SPARQL makes no triple either: a term is unbound, or is a literal where it cannot be."""
    try:
        return ox.Quad(*terms)
    except TypeError:
        return None


class PremiseFinder:
    """Finds the premises of one application of a rule, in a graph that holds the ontology."""

    def __init__(self, graph: Graph, body: list[Pattern]) -> None:
        self._database, self._iris, self._body = graph.database, graph.iris, body
        self._routes = lru_cache(maxsize=64)(self._walk)
        #: The types whose edges give a property's triples: one for ``aser:reason``, three for ``aser:temporal``.
        self._types: dict[ox.NamedNode, list[RelationType]] = defaultdict(list)
        for each in RelationType:
            for (name,) in graph.select("SELECT ?p { $direct rdfs:subPropertyOf* ?p }", direct=direct_property(each)):
                self._types[name].append(each)

    def premises(self, solution: ox.QuerySolution) -> set[ox.NamedNode]:
        return {edge for triple in self._matched(solution) if (edge := self._edge_of(triple))}

    def _matched(self, solution: ox.QuerySolution) -> Iterator[ox.Quad]:
        for pattern in self._body:
            start, path, end = terms = filled(pattern, solution)
            if not isinstance(path, paths.Path):
                # A pattern in an OPTIONAL or a UNION may not have matched.
                if (triple := as_triple(terms)) and triple in self._database:
                    yield triple
            elif start is not None:
                yield from self._routes(path, start, True).get(end, ())

    def _edge_of(self, triple: ox.Quad) -> Any:
        head: Any = triple.subject
        tail: Any = triple.object
        if triple.predicate in _FROM_EDGE:
            return head
        if triple.predicate in _TO_EDGE:
            return tail
        for relation_type in self._types.get(triple.predicate, ()):
            for kind in ("relation", "derived"):
                edge = self._iris.edge(kind, head, relation_type, tail)
                if ox.Quad(edge, ASER.head, head) in self._database:
                    return edge
        return None

    def _walk(self, path: Any, start: Any, forward: bool) -> Routes:
        """SPARQL binds only the ends of a property path, so the way between them is found again."""
        match path:
            case paths.InvPath():
                return self._walk(path.arg, start, not forward)
            case paths.AlternativePath():
                return {end: way for option in path.args for end, way in self._walk(option, start, forward).items()}
            case paths.SequencePath():
                routes: Routes = {start: ()}
                for step in path.args if forward else reversed(path.args):
                    routes = {
                        end: way + further
                        for middle, way in routes.items()
                        for end, further in self._walk(step, middle, forward).items()
                    }
                return routes
            case paths.MulPath():
                return self._repeat(path, start, forward)
            case URIRef() if not forward:
                found = self._database.quads_for_pattern(None, ox.NamedNode(path), start)
                return {triple.subject: (triple,) for triple in found}
            case URIRef() if isinstance(start, ox.NamedNode):
                found = self._database.quads_for_pattern(start, ox.NamedNode(path), None)
                return {triple.object: (triple,) for triple in found}
        return {}

    def _repeat(self, path: paths.MulPath, start: Any, forward: bool) -> Routes:
        routes: Routes = {start: ()} if path.zero else {}
        frontier: deque[tuple[Any, tuple[ox.Quad, ...]]] = deque([(start, ())])
        while frontier:
            middle, way = frontier.popleft()
            for end, further in self._walk(path.path, middle, forward).items():
                if end not in routes:
                    routes[end] = way + further
                    if path.more:
                        frontier.append((end, routes[end]))
        return routes
