"""Step 2 of TransOMCS: applying patterns to a graph, and gathering the evidence for each triple that they give."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from aser_rdf import progress
from aser_rdf.commonsense.assertions import MAX_FACTS
from aser_rdf.commonsense.conceptnet.clauses import Clause, Concept
from aser_rdf.commonsense.conceptnet.cues import cues_of
from aser_rdf.commonsense.conceptnet.kinds import is_of_kind
from aser_rdf.commonsense.conceptnet.matching import Match, find_matches
from aser_rdf.commonsense.conceptnet.pairing import Pairing
from aser_rdf.commonsense.conceptnet.patterns import Pattern, Slot
from aser_rdf.commonsense.parses import read_parses
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import ScannedEventuality

_SUPPOSED = """
    SELECT ?clause (SUM(?weight) AS ?times)
    WHERE { ?consequence aser:conditionEdge ?edge . ?edge aser:tail ?clause ; aser:weight ?weight }
    GROUP BY ?clause
"""


class Support(NamedTuple):
    #: The IRI of an eventuality or an edge.
    fact: str
    #: Its frequency or weight.
    weight: float
    pattern: Pattern
    is_generic: bool


@dataclass(slots=True)
class Candidate:
    """A triple, with all that speaks for it."""

    head: Concept
    relation: str
    tail: Concept
    #: The summed frequency or weight of its facts.
    occurrences: float = 0.0
    fact_count: int = 0
    #: Its best facts: general statements first, and then the weightiest.
    supports: list[Support] = field(default_factory=list)
    #: How many of its facts show each cue, such as ``present`` or ``head:plural``.
    cues: Counter[str] = field(default_factory=Counter)

    @property
    def triple(self) -> tuple[str, str, str]:
        return self.head.text, self.relation, self.tail.text

    def add(self, support: Support, cues: Iterable[str]) -> None:
        self.occurrences += support.weight
        self.fact_count += 1
        self.cues.update(cues)
        self.supports.append(support)
        self.supports.sort(key=lambda each: (not each.is_generic, -each.weight, each.fact))
        del self.supports[MAX_FACTS:]


class Harvest(NamedTuple):
    candidates: list[Candidate]
    #: How many matches gave no triple, for each cause.
    refusals: Counter[str]


def find_candidates(graph: Graph, patterns: Iterable[Pattern], scratch: Path | None = None) -> Harvest:
    """Run the patterns' queries, and then read the eventualities that they matched."""
    pairing: Pairing[Match] = Pairing()
    for match, first, second in find_matches(graph, patterns):
        pairing.add(match, first, second)
    supposed = {node.value: float(weight.value) for node, weight in graph.select(_SUPPOSED)}
    with progress.task("Reading the matches"):
        return gather(pairing, read_parses(graph, pairing, scratch), supposed)


def gather(
    pairing: Pairing[Match], eventualities: Iterable[ScannedEventuality], supposed: Mapping[str, float]
) -> Harvest:
    """``supposed`` says how often an eventuality is an if-clause. One that is never anything else states nothing."""
    candidates: dict[tuple[str, str, str], Candidate] = {}
    refusals: Counter[str] = Counter()
    for iri, frequency, eventuality in eventualities:
        counted, is_stated = set(), frequency > supposed.get(iri, 0) + 1e-9
        for match, first, second in pairing.arrive(iri, Clause(eventuality)):
            if not (first.is_asserted and second.is_asserted and (is_stated or match.edge)):
                refusals["denied or doubted"] += 1
                continue
            head_place = first.root if match.head is None else match.head
            tail_place = second.root if match.tail is None else match.tail
            found = list(_readings(match, first, head_place, second, tail_place))
            refusals["about pronouns, names or vague words"] += not found
            for head, pattern, tail in found:
                triple, fact = (head.text, pattern.relation, tail.text), match.edge or iri
                if (triple, fact) not in counted:
                    counted.add((triple, fact))
                    if triple not in candidates:
                        candidates[triple] = Candidate(head, pattern.relation, tail)
                    cues = cues_of(pattern, first, head_place, second, tail_place)
                    candidates[triple].add(Support(fact, match.weight or frequency, pattern, "generic" in cues), cues)
    return Harvest([candidates[triple] for triple in sorted(candidates)], +refusals)


def _readings(
    match: Match, first: Clause, head_place: int, second: Clause, tail_place: int
) -> Iterator[tuple[Concept, Pattern, Concept]]:
    if match.edge:
        head_route, tail_route = first.route(head_place, first.root), second.route(tail_place, second.root)
    else:
        head_route = tail_route = first.route(head_place, tail_place)
    for pattern in match.patterns:
        head = _filler(pattern.path.head, first, head_place, head_route)
        tail = head and _filler(pattern.path.tail, second, tail_place, tail_route)
        if head and tail and head.word != tail.word and head.word != tail.object:
            yield head, pattern, tail


def _filler(slot: Slot, clause: Clause, place: int, route: list[int]) -> Concept | None:
    concept = clause.concept(place, route, slot.dependents)
    return concept if concept and is_of_kind(concept.word, concept.part_of_speech, slot.kinds) else None
