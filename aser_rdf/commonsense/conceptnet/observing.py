"""Finding seeds in eventualities and edges, and reading off the path from each head to its tail."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from aser_rdf.commonsense.conceptnet.clauses import ConceptTree
from aser_rdf.commonsense.conceptnet.pairing import Pairing
from aser_rdf.commonsense.conceptnet.patterns import MAX_ARCS, PatternArc, PatternPath, PatternSlot
from aser_rdf.commonsense.conceptnet.seeds import Seed, spellings
from aser_rdf.graph.scans import ScannedEdge, ScannedEventuality
from aser_rdf.model import RelationType

#: A seed counts in at most this many facts, as in the authors' code.
FACTS_PER_SEED = 50

#: Besides its plain concept, a word may head one with a dependent more: "good grade", "sleep in bed".
_DEPENDENTS: dict[str, list[tuple[str, ...]]] = {"NN": [(), ("amod",)], "VB": [(), ("prep",)], "JJ": [()]}

#: These are in many seeds and most clauses, but head no concept.
_AUXILIARIES = {"be", "do", "have"}


class Observation(NamedTuple):
    seed: Seed
    path: PatternPath


class _End(NamedTuple):
    """A word, with the places in its clause through which the path leaves it."""

    clause: ConceptTree
    place: int
    route: list[int]

    def readings(self) -> Iterator[tuple[str, PatternSlot]]:
        """Each text by which a seed may name this end."""
        for dependents in _DEPENDENTS[self.clause.tokens[self.place].tag[:2]]:
            if concept := self.clause.concept(self.place, self.route, dependents):
                slot = PatternSlot((concept.part_of_speech,), dependents)
                for text in dict.fromkeys([concept.text] if dependents else [concept.text, concept.word]):
                    yield text, slot


def observe(
    seeds: Iterable[Seed], eventualities: Iterable[ScannedEventuality], edges: Iterable[ScannedEdge]
) -> Iterator[Observation]:
    """Every path that joins a seed's head and tail, within an eventuality or across a discourse edge."""
    index = _SeedIndex(seeds)
    pairing: Pairing[str] = Pairing()
    for edge in edges:
        if edge.type is not RelationType.CO_OCCURRENCE and edge.head != edge.tail:
            pairing.add(edge.type.value, edge.head, edge.tail)
    for iri, _, eventuality in eventualities:
        clause = ConceptTree(eventuality.tokens, eventuality.surface)
        yield from index.within(clause)
        for label, first, second in pairing.arrive(iri, clause):
            yield from index.across(first, PatternArc(label, forward=True), second)
            yield from index.across(second, PatternArc(label, forward=False), first)


class _SeedIndex:
    def __init__(self, seeds: Iterable[Seed]) -> None:
        self._seeds: defaultdict[tuple[str, str], list[Seed]] = defaultdict(list)
        #: For each word of a head, the words of its tails. This rules out most pairs before their concepts are made.
        self._partners: defaultdict[str, set[str]] = defaultdict(set)
        self._found: Counter[Seed] = Counter()
        for seed in seeds:
            for head, tail in product(spellings(seed.head), spellings(seed.tail)):
                self._seeds[head, tail].append(seed)
                for word in set(head.split()) - _AUXILIARIES:
                    self._partners[word] |= set(tail.split()) - _AUXILIARIES

    def within(self, clause: ConceptTree) -> Iterator[Observation]:
        for head, tail in self._pairs(clause, clause):
            route = clause.route(head, tail)
            yield from self._observed(
                _End(clause, head, route), _arcs(clause, route), _lemmas(clause, route), _End(clause, tail, route)
            )

    def across(self, first: ConceptTree, arc: PatternArc, second: ConceptTree) -> Iterator[Observation]:
        for head, tail in self._pairs(first, second):
            up, down = first.route(head, first.root), second.route(second.root, tail)
            arcs = [*_arcs(first, up), arc, *_arcs(second, down)]
            lemmas = _lemmas(first, up) + _lemmas(second, down)
            yield from self._observed(_End(first, head, up), arcs, lemmas, _End(second, tail, down))

    def _pairs(self, first: ConceptTree, second: ConceptTree) -> Iterator[tuple[int, int]]:
        for head, token in enumerate(first.tokens):
            if token.tag[:2] in _DEPENDENTS and (partners := self._partners.get(token.lemma)):
                for tail, other in enumerate(second.tokens):
                    fits = other.lemma in partners and other.lemma != token.lemma and other.tag[:2] in _DEPENDENTS
                    if fits and first.is_asserted and second.is_asserted:
                        yield head, tail

    def _observed(self, head: _End, arcs: list[PatternArc], lemmas: list[str], tail: _End) -> Iterator[Observation]:
        between = lemmas[1:-1]
        if len(arcs) > MAX_ARCS or not all(map(str.isalpha, between)):
            return
        for (head_text, head_slot), (tail_text, tail_slot) in product(head.readings(), tail.readings()):
            for seed in self._seeds.get((head_text, tail_text), ()):
                self._found[seed] += 1
                if self._found[seed] <= FACTS_PER_SEED:
                    path = PatternPath(head_slot, tuple(arcs), tuple((lemma,) for lemma in between), tail_slot)
                    yield Observation(seed, path)


def _arcs(clause: ConceptTree, route: list[int]) -> list[PatternArc]:
    tokens = clause.tokens
    return [
        PatternArc(tokens[end].dependency, forward=True)
        if tokens[end].head == start
        else PatternArc(tokens[start].dependency, False)
        for start, end in pairwise(route)
    ]


def _lemmas(clause: ConceptTree, route: list[int]) -> list[str]:
    return [clause.tokens[place].lemma for place in route]
