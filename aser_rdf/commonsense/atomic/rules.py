"""DISCOS's rules: the edges that each selects, and the relations that it makes of them."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, cast

from pyoxigraph import Quad, QuerySolutions, Store

from aser_rdf import resources
from aser_rdf.commonsense.atomic.clauses import Kind
from aser_rdf.commonsense.atomic.wording import PhraseForm
from aser_rdf.concepts.persons import Sameness
from aser_rdf.graph.vocabulary import ASER
from aser_rdf.model import RelationType


class Rule(NamedTuple):
    name: str
    #: The file in ``exporters/atomic`` that selects its edges.
    query: str
    #: How the two subjects may compare. None stands for a tail whose subject is a thing.
    subjects: tuple[Sameness | None, ...]
    relations: tuple[str, ...]
    #: Whether the query's directions are read the other way round.
    reverse: bool = False


class Tail(NamedTuple):
    """The clauses that a relation takes as its tail, and how it says them."""

    form: PhraseForm
    kinds: tuple[Kind, ...] = tuple(Kind)


#: The types that Figure 6 reads in both directions for effects and causes alike.
UNORDERED = (RelationType.CONJUNCTION, RelationType.SYNCHRONOUS)

_SAME, _OTHER = (Sameness.SAME,), (Sameness.DIFFERENT,)

RULES = (
    Rule("effect_agent", "effect", _SAME, ("xEffect", "xWant", "xReact")),
    Rule("effect_theme", "effect", _OTHER, ("oEffect", "oWant", "oReact")),
    Rule("cause_agent", "cause", _SAME, ("xIntent", "xNeed")),
    Rule("stative", "stative", _SAME, ("xAttr",)),
    Rule("before", "before", _SAME + _OTHER, ("isBefore",)),
    Rule("after", "before", _SAME + _OTHER, ("isAfter",), reverse=True),
    Rule("hindrance", "hindrance", (*_SAME, *_OTHER, None), ("HinderedBy",)),
    Rule("purpose", "purpose", _SAME, ("xIntent",)),
    Rule("means", "purpose", _SAME, ("xNeed",), reverse=True),
    Rule("subevent", "subevent", _SAME, ("HasSubEvent",)),
)

_EFFECT = Tail(PhraseForm.PREDICATE, (Kind.ACTION, Kind.CHANGE, Kind.STATE))
_WANT = Tail(PhraseForm.INFINITIVE, (Kind.ACTION, Kind.WISH))
_REACT = Tail(PhraseForm.COMPLEMENT, (Kind.QUALITY, Kind.CHANGE))

TAILS: Mapping[str, Tail] = {
    "xEffect": _EFFECT,
    "oEffect": _EFFECT,
    "xWant": _WANT,
    "oWant": _WANT,
    "xReact": _REACT,
    "oReact": _REACT,
    "xIntent": _WANT,
    "xNeed": Tail(PhraseForm.INFINITIVE, (Kind.ACTION, Kind.QUALITY, Kind.CHANGE, Kind.ROLE, Kind.STATE)),
    "xAttr": Tail(PhraseForm.COMPLEMENT, (Kind.QUALITY, Kind.ROLE)),
    "isBefore": Tail(PhraseForm.SENTENCE),
    "isAfter": Tail(PhraseForm.SENTENCE),
    "HinderedBy": Tail(PhraseForm.SENTENCE),
    "HasSubEvent": Tail(PhraseForm.BARE, (Kind.ACTION,)),
}


@cache
def rules_for(relation_type: RelationType, *, forward: bool) -> list[Rule]:
    """The rules under which an edge's head, or else its tail, is the event."""
    ways = directions().get(relation_type, {})
    return [
        rule
        for rule in RULES
        if ways.get(rule.query) in ("either", "forward" if forward != rule.reverse else "backward")
    ]


@cache
def directions() -> dict[RelationType, dict[str, str]]:
    """The direction that each query gives each type of edge that it selects.

    The queries go by an edge's type alone, so they are asked of a graph with one edge of each.
    """
    types = {ASER[each]: each for each in RelationType}
    samples = Store()
    samples.extend(Quad(name, ASER.relationType, name) for name in types)
    found: dict[RelationType, dict[str, str]] = defaultdict(dict)
    for name in dict.fromkeys(rule.query for rule in RULES):
        query = (resources.EXPORTERS / "atomic" / f"{name}.rq").read_text(encoding="utf-8")
        for edge, direction in cast(QuerySolutions, samples.query(query)):
            found[types[edge]][name] = direction.value
    return dict(found)
