"""Commonsense triples as nodes of the graph, each with its score and the facts behind it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pyoxigraph import Literal, NamedNode, Triple

from aser_rdf import progress
from aser_rdf.commonsense.relations import LAYER_RELATIONS, layer_of, parse_relation
from aser_rdf.errors import UsageError
from aser_rdf.graph.edges import values_of
from aser_rdf.graph.iris import Iris, content_id
from aser_rdf.graph.layers import LayerWriter
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.sparql import shipped
from aser_rdf.graph.vocabulary import ASER, RDF

#: How many supporting facts an assertion keeps.
MAX_FACTS = 3

SCORE_DECIMALS = 4


@dataclass(frozen=True, slots=True)
class Assertion:
    """A commonsense triple, such as wolf CapableOf howl."""

    head: str
    relation: str
    tail: str
    #: Its plausibility, from 0 to 1.
    score: float
    #: The name of the pattern or rule that made it.
    rule: str
    #: The IRIs of eventualities or edges that support it. The first ``MAX_FACTS`` are stored.
    facts: tuple[str, ...] = ()
    #: The summed frequency or weight of all its supporting facts.
    occurrences: float = 1.0
    #: For an inflected head, the form that it is looked up by: "PersonX miss train".
    head_lemmas: str | None = None

    @property
    def triple(self) -> tuple[str, str, str]:
        return self.head, self.relation, self.tail

    def iri(self, iris: Iris) -> NamedNode:
        return iris.mint("assertion", content_id(*self.triple))


@dataclass(frozen=True, slots=True)
class ConversionReport:
    #: How many triples each relation has.
    counts: dict[str, int]
    ranker: str


def check_score(min_score: float | None) -> None:
    if min_score is not None and not 0 <= min_score <= 1:
        raise UsageError(f"scores lie between 0 and 1, so the least score cannot be {min_score}")


def best_first(assertions: Iterable[Assertion]) -> list[Assertion]:
    """In order of score, and each triple once."""
    best: dict[tuple[str, str, str], Assertion] = {}
    for assertion in sorted(assertions, key=lambda each: (-each.score, -each.occurrences, each.triple)):
        best.setdefault(assertion.triple, assertion)
    return list(best.values())


def write_assertions(writer: LayerWriter, assertions: Iterable[Assertion]) -> dict[str, int]:
    """Add assertions to their layer, and count those of each relation."""
    distinct = best_first(assertions)
    stored = progress.each("Storing triples", distinct)
    writer.add(triple for assertion in stored for triple in _triples(assertion, writer.graph.iris))
    counts = dict(sorted(Counter(assertion.relation for assertion in distinct).items()))
    writer.layer.counts.update({"Assertion": len(distinct), **counts})
    return counts


def read_assertions(
    graph: Graph, layer: str, *, min_score: float | None = None, top_k: int | None = None
) -> list[Assertion]:
    """The triples of the ``conceptnet`` or ``atomic`` layer, best first.

    ``top_k`` keeps that many tails of each head and relation. Raises ``StoreError`` if the layer is absent.
    """
    if layer not in LAYER_RELATIONS:
        raise UsageError(f"{layer!r} is no layer of commonsense triples; those are {' and '.join(LAYER_RELATIONS)}")
    check_score(min_score)
    if top_k is not None and top_k < 1:
        raise UsageError(f"at least one tail must be kept, not {top_k}")
    graph.require_layer(layer)
    taken: Counter[tuple[str, str]] = Counter()
    kept = []
    for assertion in _select(graph, "commonsense/layer", layer=Literal(layer), least=Literal(float(min_score or 0))):
        taken[assertion.head, assertion.relation] += 1
        if top_k is None or taken[assertion.head, assertion.relation] <= top_k:
            kept.append(assertion)
    return kept


def assertions_about(graph: Graph, head: str, relation: str) -> list[Assertion]:
    """The stored triples with exactly this head, or these lemmas of it, and this relation, best first."""
    return _select(graph, "commonsense/tails", head=Literal(head), relation=ASER[parse_relation(relation)])


def is_head(graph: Graph, head: str) -> bool:
    """Whether a triple of any relation has this head, or these lemmas of it."""
    find = graph.database.quads_for_pattern
    return any(any(find(None, predicate, Literal(head))) for predicate in (ASER.headPhrase, ASER.headLemmas))


def supported_assertions(graph: Graph, node: NamedNode, limit: int | None = None) -> list[Assertion]:
    """The triples that an eventuality supports, by itself or through its edges, best first. Also those of an edge."""
    if not LAYER_RELATIONS.keys() & graph.manifest.layers.keys():
        return []
    return _select(graph, "commonsense/supported", node=node)[:limit]


def _triples(assertion: Assertion, iris: Iris) -> Iterator[Triple]:
    node = assertion.iri(iris)
    yield Triple(node, RDF.type, ASER.Assertion)
    yield Triple(node, ASER.layer, Literal(layer_of(assertion.relation, assertion.head)))
    yield Triple(node, ASER.headPhrase, Literal(assertion.head))
    yield Triple(node, ASER.commonsenseRelation, ASER[assertion.relation])
    yield Triple(node, ASER.tailPhrase, Literal(assertion.tail))
    yield Triple(node, ASER.score, Literal(round(float(assertion.score), SCORE_DECIMALS)))
    yield Triple(node, ASER.extractedBy, Literal(assertion.rule))
    yield Triple(node, ASER.occurrences, Literal(float(assertion.occurrences)))
    if assertion.head_lemmas:
        yield Triple(node, ASER.headLemmas, Literal(assertion.head_lemmas))
    for fact in list(dict.fromkeys(assertion.facts))[:MAX_FACTS]:
        yield Triple(node, ASER.supportingFact, NamedNode(fact))


def _select(graph: Graph, query: str, **arguments: NamedNode | Literal) -> list[Assertion]:
    return best_first(_read(graph, row["assertion"]) for row in graph.select(shipped(query), **arguments))


def _read(graph: Graph, node: NamedNode) -> Assertion:
    values = values_of(graph, node)
    return Assertion(
        head=values[ASER.headPhrase][0],
        relation=values[ASER.commonsenseRelation][0].removeprefix(ASER.iri),
        tail=values[ASER.tailPhrase][0],
        score=values[ASER.score][0],
        rule=values[ASER.extractedBy][0],
        facts=tuple(sorted(values[ASER.supportingFact])),
        occurrences=values[ASER.occurrences][0],
        head_lemmas=next(iter(values[ASER.headLemmas]), None),
    )
