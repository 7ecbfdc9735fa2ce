"""Runs the trained parts in turn on each candidate connective."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aser_rdf.extraction.discourse import features
from aser_rdf.extraction.discourse.arguments import main_clause
from aser_rdf.extraction.discourse.candidates import Candidate, find_candidates
from aser_rdf.extraction.discourse.lexicon import REJECTING, Kind
from aser_rdf.extraction.discourse.trees import verbs_of
from aser_rdf.extraction.discourse.weights import Part, Weights
from aser_rdf.extraction.syntax import Sentence, Word
from aser_rdf.model import RelationType

#: A connective whose arguments are less likely than this is reported without them.
MIN_CONFIDENCE = 0.4


class DiscourseRelation(NamedTuple):
    """A connective, in two parts if paired, and the words that it joins. Both sides are empty if either is unknown."""

    connective: tuple[list[Word], ...]
    type: RelationType | None
    head: frozenset[Word] = frozenset()
    tail: frozenset[Word] = frozenset()


class DiscourseParser:
    """Finds explicit discourse relations, by default with the shipped weights."""

    def __init__(self, weights: Weights | None = None) -> None:
        self._choose = (weights or Weights.read()).choose

    def parse(self, sentences: Sequence[Sentence]) -> Iterator[list[DiscourseRelation]]:
        """For each sentence of a document, the relations whose connective stands in it."""
        earlier: list[Word] = []
        for sentence in sentences:
            verbs = verbs_of(sentence)
            yield [
                self._relation(candidate, sentence, verbs, earlier)
                for candidate in find_candidates(sentence)
                if self._is_connective(candidate, sentence)
            ]
            earlier = verbs

    def _is_connective(self, candidate: Candidate, sentence: Sentence) -> bool:
        return self._choose(Part.CONNECTIVE, candidate.name, features.connective_options(candidate, sentence))[0]

    def _relation(
        self, candidate: Candidate, sentence: Sentence, verbs: list[Word], earlier: list[Word]
    ) -> DiscourseRelation:
        arg1, arg2, confidence = self._argument_heads(candidate, sentence, verbs, earlier)
        sense = candidate.senses[0]
        if len(candidate.senses) > 1:
            sense, _ = self._choose(Part.SENSE, candidate.name, features.sense_options(candidate, arg1, arg2, sentence))
        if arg1 is None or arg2 is None or confidence < MIN_CONFIDENCE:
            return DiscourseRelation(candidate.parts, sense)
        head = main_clause(arg1, arg2, with_conjuncts=arg1.start > arg2.start)
        tail = main_clause(arg2, arg1, with_conjuncts=candidate.kind is Kind.SUBORDINATOR)
        if candidate.name in REJECTING:
            head, tail = tail, head
        return DiscourseRelation(candidate.parts, sense, head, tail)

    def _argument_heads(
        self, candidate: Candidate, sentence: Sentence, verbs: list[Word], earlier: list[Word]
    ) -> tuple[Word | None, Word | None, float]:
        """The verbs that head Arg1 and Arg2, and the probability that both are right."""
        name = candidate.name
        arg2, p_arg2 = self._choose(Part.ARG2, name, features.arg2_options(candidate, verbs))
        if arg2 is None:
            return None, None, 0.0
        position, p_position = self._choose(
            Part.POSITION, name, features.position_options(candidate, arg2, sentence, verbs)
        )
        if position == features.SAME:
            arg1, p_arg1 = self._choose(
                Part.SAME_SENTENCE, name, features.same_sentence_options(candidate, arg2, verbs)
            )
        elif position == features.PREVIOUS:
            arg1, p_arg1 = self._choose(Part.PREVIOUS_SENTENCE, name, features.previous_sentence_options(arg2, earlier))
        else:
            return None, arg2, 0.0
        return arg1, arg2, p_arg2 * p_position * p_arg1
