"""Runs the trained parts in turn on each candidate connective."""

from collections.abc import Sequence
from typing import NamedTuple

from aser_rdf.extraction.discourse import features
from aser_rdf.extraction.discourse.arguments import main_clause, with_conjuncts
from aser_rdf.extraction.discourse.candidates import Candidate, find_candidates
from aser_rdf.extraction.discourse.lexicon import REJECTING, Kind
from aser_rdf.extraction.discourse.rules import is_direct, is_plain
from aser_rdf.extraction.discourse.trees import Context
from aser_rdf.extraction.discourse.weights import Part, Weights
from aser_rdf.extraction.syntax import Clause, Sentence, Word
from aser_rdf.model import RelationType

#: A candidate is a connective from this probability up.
MIN_CONNECTIVE = 0.5
#: A relation less likely than this is reported without its arguments. The second is for plain connectives.
MIN_CONFIDENCE, MIN_PLAIN_CONFIDENCE = 0.35, 0.2


class DiscourseRelation(NamedTuple):
    """A connective, in two parts if paired, and the words that it joins. Both sides are empty if either is unknown."""

    connective: tuple[list[Word], ...]
    type: RelationType | None
    head: frozenset[Word] = frozenset()
    tail: frozenset[Word] = frozenset()


class DiscourseParser:
    """Finds explicit discourse relations, by default with the shipped weights."""

    def __init__(self, weights: Weights | None = None) -> None:
        self._odds = (weights or Weights.read()).probabilities

    def parse(
        self, sentence: Sentence, clauses: Sequence[Clause], earlier: Sequence[Clause]
    ) -> list[DiscourseRelation]:
        """The relations whose connective stands in a sentence, given its clauses and those of the sentence before."""
        context = Context(sentence, clauses, earlier)
        return [
            relation
            for candidate in find_candidates(context)
            if (relation := self._relation(candidate, context))
        ]

    def _relation(
        self, candidate: Candidate, context: Context
    ) -> DiscourseRelation | None:
        name = candidate.name
        plain, p_connective = is_plain(candidate, context), 1.0
        if not plain:
            p_connective = self._odds(
                Part.CONNECTIVE, name, features.connective_options(candidate, context)
            )[True]
            if p_connective < MIN_CONNECTIVE:
                return None
        arg1, arg2, p_arguments = self._argument_heads(candidate, context)
        sense = self._sense(candidate, arg1, context)
        if (
            arg1 is None
            or arg2 is None
            or not is_direct(candidate, arg1, arg2, context)
        ):
            return DiscourseRelation(candidate.parts, sense)
        if p_connective * p_arguments < (
            MIN_PLAIN_CONFIDENCE if plain else MIN_CONFIDENCE
        ):
            return DiscourseRelation(candidate.parts, sense)
        stated = context.stated.union(context.earlier)
        head = main_clause(
            with_conjuncts(arg1, arg2) if arg1.start > arg2.start else [arg1], stated
        )
        tail = main_clause(
            with_conjuncts(arg2, arg1)
            if candidate.kind is Kind.SUBORDINATOR
            else [arg2],
            stated,
        )
        if name in REJECTING:
            head, tail = tail, head
        return DiscourseRelation(candidate.parts, sense, head, tail)

    def _sense(
        self, candidate: Candidate, arg1: Word | None, context: Context
    ) -> RelationType | None:
        if len(candidate.senses) == 1:
            return candidate.senses[0]
        senses = self._odds(
            Part.SENSE, candidate.name, features.sense_options(candidate, arg1, context)
        )
        return max(senses, key=senses.__getitem__)

    def _argument_heads(
        self, candidate: Candidate, context: Context
    ) -> tuple[Word | None, Word | None, float]:
        """The verbs that head Arg1 and Arg2, and the probability that both are right."""
        name = candidate.name
        arg2, p_arg2 = self._best_verb(
            Part.ARG2, name, features.arg2_options(candidate, context)
        )
        if arg2 is None:
            return None, None, 0.0
        position = self._odds(
            Part.POSITION, name, features.position_options(candidate, arg2, context)
        )
        if position[features.SAME] >= position[features.PREVIOUS]:
            arg1, p_arg1 = self._best_verb(
                Part.SAME_SENTENCE,
                name,
                features.same_sentence_options(candidate, arg2, context),
            )
        else:
            arg1, p_arg1 = self._best_verb(
                Part.PREVIOUS_SENTENCE,
                name,
                features.previous_sentence_options(arg2, context),
            )
        return (
            arg1,
            arg2,
            p_arg2 * max(position[features.SAME], position[features.PREVIOUS]) * p_arg1,
        )

    def _best_verb(
        self, part: Part, connective: str, options: features.Heads
    ) -> tuple[Word | None, float]:
        """The likeliest verb, and the probability that the argument has an eventuality for it to head."""
        if len(options) == 1:
            return None, 0.0
        verbs = self._odds(part, connective, options)
        p_none = verbs.pop(None)
        return max(verbs, key=verbs.__getitem__), 1 - p_none
