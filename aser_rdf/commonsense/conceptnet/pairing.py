"""Bringing together the two ends of each edge, in one pass over the eventualities."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Generic, TypeVar

from aser_rdf.commonsense.conceptnet.clauses import ConceptTree

Item = TypeVar("Item")


class Pairing(Generic[Item]):
    """Items that each wait for two clauses, which may be one and the same. A clause is held only while awaited."""

    def __init__(self) -> None:
        self._waiting: defaultdict[str, list[tuple[Item, str, str]]] = defaultdict(list)
        self._uses: Counter[str] = Counter()
        self._held: dict[str, ConceptTree] = {}

    def add(self, item: Item, first: str, second: str) -> None:
        """Let an item wait for the eventualities with these IRIs."""
        self._waiting[max(first, second)].append((item, first, second))
        if first != second:
            self._uses[min(first, second)] += 1

    def arrive(self, iri: str, clause: ConceptTree) -> Iterator[tuple[Item, ConceptTree, ConceptTree]]:
        """The items that a clause completes, each with its two clauses. They must come in the order of their IRIs."""
        if iri in self._uses:
            self._held[iri] = clause
        for item, first, second in self._waiting.pop(iri, ()):
            yield item, clause if first == iri else self._take(first), clause if second == iri else self._take(second)

    def _take(self, iri: str) -> ConceptTree:
        self._uses[iri] -= 1
        return self._held[iri] if self._uses[iri] else self._held.pop(iri)
