"""Step 2 of TransOMCS: applying patterns to a graph, and gathering the evidence for each triple that they give."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from aser_rdf.commonsense.assertions import MAX_FACTS
from aser_rdf.commonsense.conceptnet.clauses import ConceptPhrase, ConceptTree
from aser_rdf.commonsense.conceptnet.cues import cues_of
from aser_rdf.commonsense.conceptnet.examples import SUCH_AS, example_facts
from aser_rdf.commonsense.conceptnet.facts import MatchedFact, PatternMatch, matched_facts
from aser_rdf.commonsense.conceptnet.kinds import CLAUSE, is_of_kind
from aser_rdf.commonsense.conceptnet.patterns import Pattern, PatternSlot
from aser_rdf.commonsense.relations import Triple
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import scan_tables

#: A place in a clause, with the concept that it heads.
End = tuple[int, ConceptPhrase]


class FactSupport(NamedTuple):
    #: The IRI of an eventuality or an edge.
    fact: str
    #: Its frequency or weight.
    weight: float
    pattern: Pattern
    #: Such as ``generic`` or ``head:plural``.
    cues: frozenset[str]
    documents: Sequence[int]
    #: Of an edge.
    confidence: float | None


@dataclass(slots=True)
class PhraseCandidate:
    """A triple, with all that speaks for it."""

    head: ConceptPhrase
    relation: str
    tail: ConceptPhrase
    supports: list[FactSupport]

    @property
    def triple(self) -> Triple:
        return self.head.text, self.relation, self.tail.text

    @property
    def documents(self) -> set[int]:
        """The independent documents that state it."""
        return {document for support in self.supports for document in support.documents}

    def best_supports(self) -> list[FactSupport]:
        """General statements first, and then the weightiest."""
        return sorted(self.supports, key=lambda each: ("generic" not in each.cues, -each.weight, each.fact))[:MAX_FACTS]


class Harvest(NamedTuple):
    candidates: list[PhraseCandidate]
    #: How many matches gave no triple, for each cause.
    refusals: Counter[str]


def find_candidates(graph: Graph, patterns: Sequence[Pattern], scratch: Path | None = None) -> Harvest:
    with scan_tables(graph, scratch) as database:
        facts: Iterable[MatchedFact] = matched_facts(database, patterns, graph.iris)
        if any(pattern.name == SUCH_AS.name for pattern in patterns):
            facts = chain(facts, example_facts(graph, database))
        return _gather(facts)


def _gather(facts: Iterable[MatchedFact]) -> Harvest:
    candidates: dict[Triple, PhraseCandidate] = {}
    refusals: Counter[str] = Counter()
    # Most phrases and sets of cues recur, and a conversion keeps millions.
    shared = cache(lambda value: value)
    for fact in facts:
        testimony = fact.testimony
        if not (testimony.documents and fact.first.is_asserted and fact.second.is_asserted):
            refusals["denied or doubted"] += 1
            continue
        # Several patterns may read one triple in one fact, which counts once.
        counted: set[Triple] = set()
        for head, pattern, tail in (reading for match in fact.matches for reading in _readings(fact, match)):
            if (triple := (head[1].text, pattern.relation, tail[1].text)) not in counted:
                counted.add(triple)
                if triple not in candidates:
                    candidate = PhraseCandidate(shared(head[1]), pattern.relation, shared(tail[1]), [])
                    candidates[candidate.triple] = candidate
                cues = shared(frozenset(cues_of(fact, pattern, head, tail)))
                support = FactSupport(fact.iri, fact.weight, pattern, cues, testimony.documents, testimony.confidence)
                candidates[triple].supports.append(support)
        if not counted:
            refusals["about pronouns, names or vague words"] += 1
    return Harvest([candidates[triple] for triple in sorted(candidates)], refusals)


def _readings(fact: MatchedFact, match: PatternMatch) -> Iterator[tuple[End, Pattern, End]]:
    """The concepts at both ends of a match, for each of its patterns whose slots they fit."""
    first, second = fact.first, fact.second
    if first is second and match.head is not None and match.tail is not None:
        head_route = tail_route = first.route(match.head, match.tail)
    else:
        head_route = [] if match.head is None else first.route(match.head, first.root)
        tail_route = [] if match.tail is None else second.route(match.tail, second.root)
    for pattern in match.patterns:
        head = _filler(pattern.path.head, first, match.head, head_route)
        tail = head and _filler(pattern.path.tail, second, match.tail, tail_route)
        if head and tail and _says_something(head[1], tail[1]):
            yield head, pattern, tail


def _says_something(head: ConceptPhrase, tail: ConceptPhrase) -> bool:
    """Some triples only repeat a word: "lung cancer InstanceOf cancer", "dog CapableOf chase dog"."""
    heads, tails = head.text.split(), tail.text.split()
    return head.word.split()[-1] not in tails and tail.word.split()[-1] not in heads


def _filler(slot: PatternSlot, clause: ConceptTree, place: int | None, route: list[int]) -> End | None:
    if place is not None:
        concept = clause.concept(place, route, slot.dependents, whole=_is_narrowed(clause, place, route))
    elif CLAUSE in slot.kinds and not slot.dependents:
        concept = clause.event()
    else:
        concept = clause.concept(clause.root, (), slot.dependents, whole=True)
    if concept and (concept.subject or is_of_kind(concept.word, concept.part_of_speech, slot.kinds)):
        return clause.root if place is None else place, concept
    return None


def _is_narrowed(clause: ConceptTree, place: int, route: list[int]) -> bool:
    """Whether a statement holds only of the whole phrase.

    In a general one it does: "White blood cells fight infection". In a story, "the old man" is any man. And whatever is
    a wild animal is an animal, as whoever eats raw fish eats fish.
    """
    dependency = clause.tokens[place].dependency
    if dependency == "pobj" and clause.tokens[clause.tokens[place].head].lemma == "as":
        return True
    is_neighbour = len(route) == 2 and not any(clause.tokens[each].dependency == "nsubj" for each in route)
    return clause.tense in ("present", "can") and dependency not in ("attr", "poss") and not is_neighbour
