"""Ranking the tails of a head and a commonsense relation, which is DISCOS's main task."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from pyoxigraph import NamedNode

from aser_rdf.commonsense.assertions import assertions_about, is_head
from aser_rdf.commonsense.atomic.casting import head_lemmas
from aser_rdf.commonsense.atomic.clauses import analyse
from aser_rdf.commonsense.atomic.coverage import as_sentence
from aser_rdf.commonsense.atomic.reading import read_clause
from aser_rdf.commonsense.relations import LAYER_RELATIONS, layer_of, parse_relation
from aser_rdf.concepts.reading import read_instances
from aser_rdf.english import wordnet
from aser_rdf.english.spelling import is_negated, slips
from aser_rdf.errors import NotFoundError
from aser_rdf.graph.evidence import Passage, read_passages
from aser_rdf.graph.lookup import check_limit, find_written, parse_eventuality, parse_question
from aser_rdf.graph.reader import Graph
from aser_rdf.inference.backoff import MAX_STAND_INS, BackOff, How, Match, match_nodes

log = logging.getLogger(__name__)

#: Heads to look up, with how they were matched.
Heads = tuple[list[str], How]

_SUBJECT = re.compile(r"^(i|you|he|she|we|they|someone|people|personx) ")
_FUNCTION_WORDS = re.compile(r"^to |\b(a|an|the) ")


@dataclass(frozen=True)
class CommonsenseAnswer:
    """A tail, with the stored triple that gives it."""

    iri: str
    head: str
    relation: str
    tail: str
    score: float
    #: How the question was matched to ``head``. Anything but ``exact`` makes this answer a guess.
    match: How
    #: The pattern or rule that made the triple, and the IRIs of some facts that support it.
    rule: str
    facts: tuple[str, ...]
    #: The source sentences of those facts, if an explanation was asked for.
    evidence: tuple[Passage, ...] = ()


def infer_commonsense(
    graph: Graph,
    head: str,
    relation: str,
    *,
    limit: int | None = None,
    explain: bool = False,
    back_off: BackOff = "unseen",
) -> list[CommonsenseAnswer]:
    """The tails of a ConceptNet or ATOMIC relation, the most plausible first.

    For ATOMIC, ``head`` is an event: plain English, a label, an IRI or "PersonX misses the train". For ConceptNet it
    may also be a phrase, such as "wolf". ``back_off`` is as in ``infer_tails``.
    """
    relation = parse_relation(relation)
    check_limit(limit)
    layer = _layer_asked(graph, head, relation)
    graph.require_layer(layer)
    question = (_EventQuestion if layer == "atomic" else _PhraseQuestion)(graph, head, relation, back_off)
    heads, how = question.match()
    best: dict[str, CommonsenseAnswer] = {}
    found = (assertion for each in heads for assertion in question.assertions(each))
    for each in sorted(found, key=lambda assertion: -assertion.score):
        answer = CommonsenseAnswer(each.iri(graph.iris).value, *each.triple, each.score, how, each.rule, each.facts)
        best.setdefault(each.tail, answer)
    answers = list(best.values())[:limit]
    return [replace(answer, evidence=_evidence(graph, answer)) for answer in answers] if explain else answers


def _layer_asked(graph: Graph, head: str, relation: str) -> str:
    """A relation of both layers is ATOMIC's, unless that layer is absent or the other has a subjectless phrase."""
    if relation not in LAYER_RELATIONS["conceptnet"] or "conceptnet" not in graph.manifest.layers:
        return layer_of(relation)
    if layer_of(relation) == "conceptnet" or "atomic" not in graph.manifest.layers:
        return "conceptnet"
    question = _PhraseQuestion(graph, head, relation, "never")
    is_phrase = not question.node or not _SUBJECT.match(question.node.label)
    is_phrase &= not _SUBJECT.match(question.text.lower())
    return "conceptnet" if is_phrase and any(map(question.assertions, question.readings())) else "atomic"


def _evidence(graph: Graph, answer: CommonsenseAnswer) -> tuple[Passage, ...]:
    return tuple(dict.fromkeys(passage for fact in answer.facts for passage in read_passages(graph, NamedNode(fact))))


class _Question:
    def __init__(self, graph: Graph, text: str, relation: str, back_off: BackOff) -> None:
        self.graph, self.text, self.back_off = graph, " ".join(text.split()), back_off
        self.node = find_written(graph, text)
        self.assertions = cache(lambda head: assertions_about(graph, head, relation))

    def match(self) -> Heads:
        """The question's own head if that was seen, and otherwise its stand-ins."""
        own = next((head for head in self.readings() if is_head(self.graph, head)), None)
        if own and (self.assertions(own) or self.back_off != "unanswered"):
            return [own], "exact"
        try:
            return self.stand_ins()
        except NotFoundError:
            if own:
                return [own], "exact"
            raise

    def stand_ins(self) -> Heads:
        """The heads of the nodes that other inference would use."""

        def heads(match: Match) -> list[str]:
            is_concept = self.graph.iris.is_a("concept", match.iri)
            nodes = read_instances(self.graph, NamedNode(match.iri), MAX_STAND_INS) if is_concept else [match]
            found = (self.head_of(node.iri, node.label) for node in nodes)
            return [head for head in found if head and self.assertions(head)]

        matches = match_nodes(self.graph, self.plain_text(), back_off=self.back_off, has_answer=heads)
        return list(dict.fromkeys(head for match in matches for head in heads(match))), matches[0].how

    def plain_text(self) -> str:
        return self.text

    def readings(self) -> Iterator[str]:
        """The heads that the question may be, first those that need no parser."""
        raise NotImplementedError

    def head_of(self, iri: str, label: str) -> str | None:
        raise NotImplementedError


class _EventQuestion(_Question):
    """ATOMIC's heads name nobody, so "Tom missed a train" is an exact match for "PersonX misses the train"."""

    def plain_text(self) -> str:
        has_placeholder = re.search(r"\bperson ?[xyz]\b", self.text, re.IGNORECASE)
        return as_sentence(self.text) if has_placeholder and not self.node else self.text

    def readings(self) -> Iterator[str]:
        yield self.text
        if self.node:
            yield self.head_of(self.node.iri, self.node.label) or ""
        elif (said := parse_question(self.graph, self.plain_text())) and (clause := analyse(said.tokens, said.surface)):
            yield head_lemmas(clause) or ""

    def head_of(self, iri: str, label: str) -> str | None:
        clause = read_clause(self.graph, iri)
        return head_lemmas(clause) if clause else None


class _PhraseQuestion(_Question):
    """ConceptNet's heads are lemmas without a subject: "wolf", "miss train"."""

    def readings(self) -> Iterator[str]:
        yield self.text
        yield from self._phrases()

    def head_of(self, iri: str, label: str) -> str:
        return _SUBJECT.sub("", label)

    def stand_ins(self) -> Heads:
        if self.node or _SUBJECT.match(self.text.lower()):
            return super().stand_ins()
        *_, phrase = self._phrases()
        for how, heads in () if self.back_off == "never" or is_negated(self.text) else _phrases_like(phrase):
            if answering := [head for head in heads if head != phrase and self.assertions(head)][:MAX_STAND_INS]:
                cause = "gives no answer" if is_head(self.graph, phrase) else "was never seen"
                log.warning("%r %s; this is a guess from %s", self.text, cause, ", ".join(map(repr, answering)))
                return answering, how
        raise NotFoundError(
            f"{self.graph.path} has no ConceptNet triple about {self.text!r}; "
            "`aser-rdf export --format conceptnet` lists those that it has"
        )

    def _phrases(self) -> Iterator[str]:
        """The question without its subject and articles, and then in lemmas."""
        bare = _SUBJECT.sub("", self.node.label if self.node else self.text.lower().rstrip("."))
        yield _FUNCTION_WORDS.sub("", bare)
        # The parser needs a sentence, so the phrase is put where a noun stands, or a verb.
        is_event = _SUBJECT.match(self.text.lower()) or re.match(r"to |\w+ (a|an|the) ", bare)
        frame, phrase = (
            ("i ", bare.removeprefix("to ")) if is_event else ("i see ", f"the {_FUNCTION_WORDS.sub('', bare)}")
        )
        said = None if self.node else parse_eventuality(frame + phrase, self.graph.manifest.settings.model)
        if said and said.label.startswith(frame) and (is_event or len(said.tokens) == len(phrase.split()) + 1):
            yield said.label.removeprefix(frame)


def _phrases_like(phrase: str) -> Iterator[tuple[How, Iterable[str]]]:
    """The three steps of backing off, for a phrase: its main noun, its synonyms and kinds, its near spellings."""
    if not wordnet.senses(phrase):
        yield "skeleton", phrase.split()[-1:]
    for sense in wordnet.senses(phrase)[:1]:
        for synset in (sense.synset, *map(wordnet.synset, sense.synset.hypernyms)):
            yield "concept", [lemma.lower() for lemma in synset.lemmas]
    if not wordnet.senses(phrase):
        yield "nearest", sorted(slips(phrase))
