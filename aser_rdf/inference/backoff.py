"""Which nodes answer for an eventuality: its own, or else stand-ins, which are always marked as such."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice
from typing import Literal, get_args

import pyoxigraph as ox

from aser_rdf.errors import NotFoundError, UsageError
from aser_rdf.graph.lookup import as_iri, find_said, find_written, labelled, not_found, parse_question
from aser_rdf.graph.nodes import Node
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.similarity import Similar, is_negated, ranked, similar_nodes, slips, words_of
from aser_rdf.graph.sparql import Queryable, python_rows, shipped
from aser_rdf.model import Eventuality

log = logging.getLogger(__name__)

#: How a node was matched, from the surest way to the least sure.
How = Literal["exact", "skeleton", "concept", "nearest"]

#: When stand-ins are used: for an eventuality never seen, also for one that was seen but has no answer, or never.
BackOff = Literal["unseen", "unanswered", "never"]

#: Each way of matching tries at most so many nodes, and uses at most so many.
NODES_TRIED = 200
MAX_STAND_INS = 10

#: A label stands in only if it is more alike than this. Half is what "dog bark" shares with "dog sleep".
MIN_SIMILARITY = 0.5

_WAYS = {"skeleton": "the same skeleton", "concept": "its concepts", "nearest": "the nearest labels"}


@dataclass(frozen=True)
class Match:
    """A node that answers a question. The weights of one question's matches sum to 1."""

    iri: str
    label: str
    weight: float
    how: How


def match_nodes(
    graph: Queryable,
    eventuality: str,
    *,
    back_off: BackOff = "unseen",
    has_answer: Callable[[Match], object] = lambda match: True,
) -> list[Match]:
    """The nodes that answer for a label, an IRI or plain English. All were matched in the same way.

    That is the eventuality's own node or else, with a notice, the first of these of which some satisfy ``has_answer``:
    those with its skeleton, its concepts, those with the nearest label. None differs from it in negation.

    Raises ``NotFoundError``, with near matches, if it was never seen and nothing stands in for it.
    """
    question = Question(graph, eventuality, back_off)
    if question.exact and (back_off != "unanswered" or has_answer(question.exact[0])):
        return question.exact
    for tier in question.stand_ins():
        if matches := normalised(islice(filter(has_answer, tier), MAX_STAND_INS)):
            question.announce(matches)
            return matches
    if question.exact:
        return question.exact
    raise question.unknown()


def normalised(matches: Iterable[Match]) -> list[Match]:
    matches = list(matches)
    total = sum(match.weight for match in matches)
    return [replace(match, weight=match.weight / total) for match in matches]


class Question:
    """An eventuality as a user gave it. It is parsed only if it is no label or IRI, or to find stand-ins."""

    def __init__(self, graph: Queryable, text: str, back_off: BackOff) -> None:
        if back_off not in get_args(BackOff):
            raise UsageError(f"unknown back-off {back_off!r}; choose one of {', '.join(get_args(BackOff))}")
        self.graph, self.text, self.back_off = graph, text, back_off
        self._written = find_written(graph, text)
        self.node: Node | None = self._written or (find_said(graph, self.said) if self.said else None)
        self.exact = [Match(self.node.iri, self.node.label, 1.0, "exact")] if self.node else []
        self.is_concept = bool(self.node and self.node.layer)
        if self.node and not self._written:
            log.info("Reading %r as %r", text, self.node.label)

    @cached_property
    def said(self) -> Eventuality | None:
        if self._written and self._written.layer:
            return None
        return parse_question(self.graph, (self._written and self._written.surface) or self._wording)

    @property
    def _wording(self) -> str:
        return self._written.label if self._written else self.text

    def stand_ins(self) -> Iterator[list[Match]]:
        """Groups of other nodes that could answer, the best group and the heaviest node first."""
        if self.back_off == "never" or (not self.node and as_iri(self.text)):
            return
        negated = is_negated(self.said.label if self.said else self._wording)
        taken = {match.iri for match in self.exact}
        for tier in self._tiers():
            if fresh := [match for match in tier if match.iri not in taken and is_negated(match.label) == negated]:
                yield fresh

    def announce(self, matches: list[Match]) -> None:
        """Say that these stand-ins answer, and why."""
        cause = "gives no answer" if self.node else "was never seen"
        labels = ", ".join(repr(match.label) for match in matches)
        log.warning("%r %s; this is a guess from %s: %s", self.text, cause, _WAYS[matches[0].how], labels)

    def unknown(self) -> NotFoundError:
        tried = self.back_off != "never" and not as_iri(self.text)
        return not_found(self.graph, self.text, self.said, ", and nothing like it gives an answer" if tried else "")

    def _tiers(self) -> Iterator[list[Match]]:
        if self.said and self.said.skeleton:
            rows = self.graph.select(shipped("inference/same-skeleton"), skeleton=ox.Literal(self.said.skeleton))
            yield from _equally_alike(ranked(python_rows(rows), [words_of(self.said.label)]), "skeleton")
        yield self.concepts()
        yield from _equally_alike(self._nearest(), "nearest")

    def concepts(self) -> list[Match]:
        """Those of its concepts that the graph has, weighted by Pr(C|E)."""
        # Imported here, since an exact match should not wait for DuckDB to load.
        from aser_rdf.concepts.reading import read_concepts
        from aser_rdf.concepts.taxonomy import LAYER, Taxonomy
        from aser_rdf.concepts.templates import template_of

        if self.node and (linked := read_concepts(self.graph, ox.NamedNode(self.node.iri))):
            return [Match(*concept, "concept") for concept in linked]
        if not self.said or (isinstance(self.graph, Graph) and LAYER not in self.graph.manifest.layers):
            return []
        # An endpoint's taxonomy and base IRI are unknown, so it is asked for the labels that WordNet gives.
        taxonomy = Taxonomy.of(self.graph) if isinstance(self.graph, Graph) else Taxonomy()
        (ranking,) = taxonomy.conceptualize([template_of(self.said.tokens)])
        return [
            Match(node.value, label, probability, "concept")
            for label, probability in ranking
            for node in labelled(self.graph, label)[:1]
        ]

    def _nearest(self) -> Iterator[Similar]:
        """A near label must have the verb, however it is spelt: "i hate dog" is no guide to "i love dog"."""
        verbs = {self.said.verb, *slips(self.said.verb)} if self.said and self.said.verb else set()
        for each in similar_nodes(self.graph, self._wording, self.said):
            if each.similarity > MIN_SIMILARITY and (not verbs or verbs.intersection(words_of(each.label))):
                yield each


def _equally_alike(nodes: Iterable[Similar], how: How) -> Iterator[list[Match]]:
    for _, group in groupby(islice(nodes, NODES_TRIED), key=lambda each: each.similarity):
        yield [Match(each.iri, each.label, each.frequency, how) for each in group]
