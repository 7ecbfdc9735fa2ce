"""Runs the trained parts in turn on each candidate connective."""

from collections.abc import Sequence
from typing import NamedTuple

from aser_rdf.extraction.discourse import features, rules
from aser_rdf.extraction.discourse.arguments import main_clause, with_conjuncts
from aser_rdf.extraction.discourse.candidates import ConnectiveMatch, find_candidates
from aser_rdf.extraction.discourse.lexicon import REJECTING, ConnectiveKind
from aser_rdf.extraction.discourse.trees import Context
from aser_rdf.extraction.discourse.weights import Classifier, Weights
from aser_rdf.extraction.syntax import Clause, Sentence, Word
from aser_rdf.model import RelationType

#: A candidate is a connective from this probability up.
MIN_CONNECTIVE = 0.55
#: A relation less likely than this is reported without its arguments. The second is for plain connectives.
MIN_CONFIDENCE, MIN_PLAIN_CONFIDENCE = 0.25, 0.1


class DiscourseRelation(NamedTuple):
    """A connective, in two parts if paired, and the words that it joins. Both sides are empty if either is unknown."""

    connective: tuple[list[Word], ...]
    type: RelationType | None
    head: frozenset[Word] = frozenset()
    tail: frozenset[Word] = frozenset()
    #: The product of the probabilities of the parser's decisions.
    likelihood: float = 0.0


class DiscourseParser:
    """Finds explicit discourse relations, by default with the shipped weights."""

    def __init__(self, weights: Weights | None = None) -> None:
        self._ask = (weights or Weights.read()).probabilities

    def parse(
        self, sentence: Sentence, clauses: Sequence[Clause], earlier: Sequence[Clause]
    ) -> list[DiscourseRelation]:
        """The relations whose connective stands in a sentence, given its clauses and those of the sentence before."""
        context = Context(sentence, clauses, earlier)
        relations = []
        for candidate in find_candidates(context):
            if rules.is_plain(candidate, context):
                relations.append(self._relation(candidate, context, 1.0, MIN_PLAIN_CONFIDENCE))
                continue
            options = features.connective_options(candidate, context)
            p_connective = self._ask(Classifier.CONNECTIVE, candidate.name, options)[True]
            if p_connective >= MIN_CONNECTIVE:
                relations.append(self._relation(candidate, context, p_connective, MIN_CONFIDENCE))
        return relations

    def _relation(
        self, candidate: ConnectiveMatch, context: Context, p_connective: float, min_confidence: float
    ) -> DiscourseRelation:
        arg2, p_arg2 = self._best_verb(Classifier.ARG2, candidate, features.arg2_options(candidate, context))
        arg1, p_arg1 = self._arg1(candidate, arg2, context) if arg2 else (None, 0.0)
        sense, p_sense = self._sense(candidate, arg1)
        p_joined = p_connective * p_arg1 * p_arg2
        if not (arg1 and arg2 and p_joined >= min_confidence and rules.may_join(candidate, arg1, arg2, context)):
            return DiscourseRelation(candidate.parts, sense)
        stated = context.stated.union(context.earlier)
        head = main_clause(with_conjuncts(arg1, arg2) if arg1.start > arg2.start else [arg1], stated)
        tail = main_clause(
            with_conjuncts(arg2, arg1) if candidate.kind is ConnectiveKind.SUBORDINATOR else [arg2], stated
        )
        if candidate.name in REJECTING:
            head, tail = tail, head
        return DiscourseRelation(candidate.parts, sense, head, tail, p_joined * p_sense)

    def _arg1(self, candidate: ConnectiveMatch, arg2: Word, context: Context) -> tuple[Word | None, float]:
        position = self._ask(Classifier.POSITION, candidate.name, features.position_options(candidate, arg2, context))
        p_previous = position[features.PREVIOUS]
        if position[features.SAME] >= p_previous:
            options = features.same_sentence_options(candidate, arg2, context)
            verb, probability = self._best_verb(Classifier.SAME_SENTENCE, candidate, options)
            return verb, probability * (1 - p_previous)
        options = features.previous_sentence_options(arg2, context)
        verb, probability = self._best_verb(Classifier.PREVIOUS_SENTENCE, candidate, options)
        return verb, probability * p_previous

    def _best_verb(
        self, part: Classifier, candidate: ConnectiveMatch, options: features.Heads
    ) -> tuple[Word | None, float]:
        """The likeliest verb, and the probability that the argument is headed by any on offer."""
        if len(options) == 1:
            return None, 0.0
        verbs = self._ask(part, candidate.name, options)
        p_none = verbs.pop(None)
        return max(verbs, key=verbs.__getitem__), 1 - p_none

    def _sense(self, candidate: ConnectiveMatch, arg1: Word | None) -> tuple[RelationType | None, float]:
        if len(candidate.senses) == 1:
            return candidate.senses[0], 1.0
        senses = self._ask(Classifier.SENSE, candidate.name, features.sense_options(candidate, arg1))
        return max(senses.items(), key=lambda sense: sense[1])
