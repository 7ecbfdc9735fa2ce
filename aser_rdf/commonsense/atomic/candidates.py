"""From the selected edges to candidate triples, each with all the edges that support it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from aser_rdf import progress
from aser_rdf.commonsense.atomic.casting import CastClause, cast, identify, sameness
from aser_rdf.commonsense.atomic.clauses import ClauseParts, Kind
from aser_rdf.commonsense.atomic.edges import SelectedEdge, Telling, read_selected, select_edges
from aser_rdf.commonsense.atomic.reading import ClauseReader
from aser_rdf.commonsense.atomic.rules import TAILS, UNORDERED, rules_for
from aser_rdf.commonsense.atomic.wording import Phrase, PhraseForm, say
from aser_rdf.concepts.persons import Sameness, compare
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import ScannedEdge, read_eventualities, scan_tables
from aser_rdf.graph.tables import count_rows
from aser_rdf.model import RelationType


class EdgeSupport(NamedTuple):
    edge: ScannedEdge
    #: Whether the edge's head is the triple's.
    forward: bool
    #: Those of its occurrences whose people are as the triple has them, and their part of its weight.
    tellings: Sequence[Telling]
    weight: float


@dataclass(slots=True)
class EventCandidate:
    head: Phrase
    relation: str
    tail: Phrase
    rule: str
    event: ClauseParts
    inference: ClauseParts
    supports: list[EdgeSupport] = field(default_factory=list)

    @property
    def triple(self) -> tuple[str, str, str]:
        return self.head.text, self.relation, self.tail.text

    @property
    def weight(self) -> float:
        return sum(support.weight for support in self.supports)

    @property
    def documents(self) -> set[str]:
        return {telling.document for support in self.supports for telling in support.tellings}


def find_candidates(graph: Graph, scratch: Path | None = None) -> list[EventCandidate]:
    with progress.task("Reading edges"), scan_tables(graph, scratch) as database:
        select_edges(database)
        ends = read_eventualities(graph, database, "id IN (FROM ends)")
        clauses = ClauseReader(graph, ((each.iri, each.eventuality) for each in ends))
        count = count_rows(database, "selected")
        selections = progress.each("Applying rules", read_selected(graph, database), count)
        return merge(reading for selection in selections for reading in _all_readings(selection, clauses))


def merge(readings: Iterable[EventCandidate]) -> list[EventCandidate]:
    """Join the candidates that differ only in articles and endings, and give each phrase its commonest wording."""
    merged: dict[tuple[str, str, str], EventCandidate] = {}
    wordings: dict[tuple[PhraseForm, str], Counter[Phrase]] = defaultdict(Counter)
    for reading in readings:
        head, relation, tail = reading.head, reading.relation, reading.tail
        wordings[PhraseForm.SENTENCE, head.lemmas][head] += 1
        wordings[TAILS[relation].form, tail.lemmas][tail] += 1
        first = merged.setdefault((head.lemmas, relation, tail.lemmas), reading)
        if first is not reading and reading.supports[0].tellings is not first.supports[-1].tellings:
            first.supports += reading.supports
    commonest = {key: counts.most_common(1)[0][0] for key, counts in wordings.items()}
    for candidate in merged.values():
        candidate.head = commonest[PhraseForm.SENTENCE, candidate.head.lemmas]
        candidate.tail = commonest[TAILS[candidate.relation].form, candidate.tail.lemmas]
    return list(merged.values())


def _all_readings(selection: SelectedEdge, clauses: ClauseReader) -> Iterator[EventCandidate]:
    """An edge is read once for each way in which its pronouns were resolved."""
    edge, tail_first, tellings = selection
    ends = clauses.ends(edge)
    if ends is None or not any(end.agent for end in ends):
        return
    head, tail = ends
    # A pronoun looks back, so "Because Tom was ill, he left" is not "He left because Tom was ill". But in "Because he
    # was ill, Tom left" it looks ahead, and the edge's own order reads it rightly. A supplied subject comes
    # after the one that it copies.
    tail_first = bool(tail_first or head.implied) and compare(head.agent, tail.agent) is not Sameness.SAME
    step = -1 if tail_first else 1
    by_referents: dict[tuple[tuple[str, ...], ...], list[Telling]] = defaultdict(list)
    for telling in tellings:
        by_referents[tuple(telling.head_referents), tuple(telling.tail_referents)].append(telling)
    for referents, group in (by_referents or {((), ()): []}).items():
        if parts := identify(ends[::step], referents[::step]):
            subjects = sameness(*parts) if head.agent and tail.agent else None
            weight = edge.weight * len(group) / len(tellings) if tellings else edge.weight
            first, second = parts[::step]
            yield from _readings(first, second, subjects, EdgeSupport(edge, True, group, weight))
            yield from _readings(second, first, subjects, EdgeSupport(edge, False, group, weight))


def _readings(
    event: CastClause, inference: CastClause, subjects: Sameness | None, support: EdgeSupport
) -> Iterator[EventCandidate]:
    """The triples that an edge gives in one direction, under every rule."""
    rules = [rule for rule in rules_for(support.edge.type, forward=support.forward) if subjects in rule.subjects]
    if not (rules and _stands_alone(event, inference) and (casts := cast(event, inference))):
        return
    said = say(event.clause, casts[0], PhraseForm.SENTENCE)
    tails = {PhraseForm.SENTENCE: say(inference.clause, casts[1], PhraseForm.SENTENCE)}
    if said.lemmas == tails[PhraseForm.SENTENCE].lemmas:
        return
    for rule in rules:
        for relation in rule.relations:
            if _fits(relation, event.clause, inference.clause, support.edge):
                if (form := TAILS[relation].form) not in tails:
                    tails[form] = say(inference.clause, casts[1], form)
                yield EventCandidate(said, relation, tails[form], rule.name, event.clause, inference.clause, [support])


def _fits(relation: str, head: ClauseParts, tail: ClauseParts, edge: ScannedEdge) -> bool:
    if relation in ("xWant", "oWant", "xIntent", "HasSubEvent") and tail.implied == "ailment":
        return False
    if relation == "xIntent" and edge.type is RelationType.PURPOSE:
        return True
    # What was done before an event is not its aim: "I am angry because I lost it" tells of no wish to lose it.
    if relation == "xIntent" and tail.kind is Kind.ACTION:
        return edge.type in UNORDERED and head.kind is Kind.ACTION
    return tail.kind in TAILS[relation].kinds


def _stands_alone(event: CastClause, inference: CastClause) -> bool:
    """Whether a triple makes sense without its text. A tail's "it" can mean a thing that the head names."""
    head, tail = event.clause, inference.clause
    if head.agent is None or (event.is_they and tail.agent is None) or head.points:
        return False
    return not tail.points or any(head.tokens[i].tag == "NN" and i not in head.people for i in head.rest)
