"""Relation retrieval (the ASER paper's section 8.2): the types of the edges that lead from one node to another."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice, product
from typing import get_args

from aser_rdf.errors import UsageError
from aser_rdf.graph.sparql import Queryable
from aser_rdf.inference.answers import Path, RelationAnswer, Step, check_limit, likeliest, rank, total, with_evidence
from aser_rdf.inference.backoff import BackOff, How, Match, Question, match_nodes, normalised
from aser_rdf.inference.equations import Equations, Joined, Reached
from aser_rdf.model import RelationType

log = logging.getLogger(__name__)

#: Every stand-in for the head is tried with every one for the tail, so each way of matching offers few.
STAND_INS_PER_WAY = 6


@dataclass(frozen=True)
class _Ends:
    """The matched head and, if one was asked about, tail."""

    nodes: tuple[Match, ...]
    weight: float = 1.0

    @property
    def iris(self) -> list[str]:
        return [node.iri for node in self.nodes]


def infer_relations(
    graph: Queryable,
    head: str,
    tail: str | None = None,
    *,
    hops: int = 1,
    co_occurrence: bool = False,
    limit: int | None = None,
    explain: bool = False,
    back_off: BackOff = "unseen",
) -> list[RelationAnswer]:
    """The types of the paths of exactly ``hops`` edges from a head to a tail, the likeliest first.

    One hop is Equation 9. Two hops are Equation 10, whose results are scores that need not sum to 1. Without a tail,
    the types of all edges that leave the head are ranked (Equation 11). Co_Occurrence is left out, of the normalisers
    too, unless ``co_occurrence`` is set. The other arguments are those of ``infer_tails``.
    """
    check_limit(limit)
    if hops not in (1, 2) or (hops == 2 and tail is None):
        raise UsageError(f"cannot find relations over {hops} hops; give 1, or 2 and a tail")
    equations = Equations(graph, co_occurrence)
    equation: Callable[..., list[Joined]]
    if tail is None:
        equation = equations.relation_types
        heads = match_nodes(graph, head, back_off=back_off, has_answer=lambda match: equation(match.iri))
        matched = [_Ends((match,), match.weight) for match in heads]
    else:
        equation = equations.relations if hops == 1 else equations.two_hop_relations
        matched = _match_pairs(Question(graph, head, back_off), Question(graph, tail, back_off), equation)

    parts: defaultdict[tuple[RelationType, ...], list[tuple[_Ends, Joined]]] = defaultdict(list)
    for ends in matched:
        for joined in equation(*ends.iris):
            parts[joined.types].append((ends, joined))
    answers = sorted(map(_mixed, parts.values()), key=lambda answer: (rank(answer.probability), answer.types))[:limit]

    def explained(answer: RelationAnswer) -> RelationAnswer:
        paths = (path for ends, joined in parts[answer.types] for path in _paths(equations, ends, joined))
        return replace(answer, paths=with_evidence(graph, likeliest(paths)))

    return list(map(explained, answers)) if explain else answers


def _match_pairs(head: Question, tail: Question, equation: Callable[[str, str], list[Joined]]) -> list[_Ends]:
    """The exact pair, or else the best pairs of stand-ins that have an answer."""
    if head.exact and tail.exact:
        exact = _Ends((*head.exact, *tail.exact))
        if head.is_concept != tail.is_concept:
            log.warning("only one of %r and %r is a concept, and edges join concepts to concepts", head.text, tail.text)
        if head.back_off != "unanswered" or equation(*exact.iris):
            return [exact]
    choices = product(enumerate(_groups(head)), enumerate(_groups(tail)))
    for (_, heads), (_, tails) in sorted(choices, key=lambda choice: choice[0][0] + choice[1][0]):
        if pairs := [(h, t) for h, t in product(heads, tails) if equation(h.iri, t.iri)]:
            for question, side in zip((head, tail), zip(*pairs, strict=True), strict=True):
                if side[0].how != "exact":
                    question.announce(list(dict.fromkeys(side)))
            weight = sum(h.weight * t.weight for h, t in pairs)
            return [_Ends((h, t), h.weight * t.weight / weight) for h, t in pairs]
    for question in (head, tail):
        if not question.exact:
            raise question.unknown()
    return []


def _groups(question: Question) -> Iterator[list[Match]]:
    """One end's choices. Concepts meet only concepts, so an end that was seen offers its concepts in any case."""
    if question.exact:
        yield question.exact
    groups = [question.concepts()] if question.exact and question.back_off == "unseen" else question.stand_ins()
    for _, matches in groupby(chain.from_iterable(groups), key=lambda match: match.how):
        yield normalised(islice(matches, STAND_INS_PER_WAY))


def _mixed(parts: list[tuple[_Ends, Joined]]) -> RelationAnswer:
    matches = [match for ends, _ in parts for match in ends.nodes]
    return RelationAnswer(
        parts[0][1].types,
        sum(ends.weight * joined.probability for ends, joined in parts),
        max((match.how for match in matches), key=get_args(How).index),
        tuple(dict.fromkeys(match.label for match in matches)),
        total(joined.weight for _, joined in parts),
        total(joined.same_subject_weight for _, joined in parts),
    )


def _paths(equations: Equations, ends: _Ends, joined: Joined) -> Iterator[Path]:
    """The terms of an equation's sum, one for each path."""
    head, tail, first = ends.nodes[0], ends.nodes[-1], joined.types[0]
    if joined.edge:
        yield Path(ends.weight * joined.probability, (_step(head.label, first, tail.label, joined),))
        return
    (type_probability,) = (each.probability for each in equations.relation_types(head.iri) if each.types == (first,))
    reached = equations.one_hop("tails", head.iri, first)
    if len(joined.types) == 1:
        for end in reached:
            yield Path(ends.weight * type_probability * end.probability, (_step(head.label, first, end.label, end),))
        return
    second = joined.types[1]
    reaching = {each.iri for each in equations.one_hop("heads", tail.iri, second)}
    for middle in (each for each in reached if each.iri in reaching):
        (last,) = (each for each in equations.relations(middle.iri, tail.iri) if each.types == (second,))
        steps = _step(head.label, first, middle.label, middle), _step(middle.label, second, tail.label, last)
        yield Path(ends.weight * type_probability * middle.probability * last.probability, steps)


def _step(head: str, via: RelationType, tail: str, edge: Joined | Reached) -> Step:
    return Step(edge.edge or "", head, via, tail, edge.weight or 0, edge.same_subject_weight)
