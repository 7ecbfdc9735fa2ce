"""What a graph's other edges say of a pair of clauses. In a small graph they say nothing, and the measures are zero."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import product
from statistics import fmean

from aser_rdf.commonsense.atomic.candidates import EventCandidate
from aser_rdf.commonsense.atomic.clauses import ClauseParts
from aser_rdf.commonsense.atomic.outline import ClauseGist, Outline
from aser_rdf.model import RelationType

#: The types of edge whose tail happens before its head.
_TAIL_FIRST = (RelationType.SUCCESSION, RelationType.REASON, RelationType.CONDITION)
#: The relations whose tail comes before their head.
_LOOKING_BACK = ("xNeed", "isAfter")

#: The ends of an edge, the earlier first.
Ends = tuple[Outline, Outline]


class Recurrence:
    """In how many documents edges join two gists, such as "miss train" and "be late", and two words."""

    def __init__(self, candidates: Iterable[EventCandidate], outline_of: Callable[[ClauseParts], Outline]) -> None:
        self._gist_pairs: Counter[tuple[ClauseGist, ClauseGist]] = Counter()
        self._word_pairs: Counter[tuple[str, str]] = Counter()
        self._gists: Counter[ClauseGist] = Counter()
        self._words: Counter[str] = Counter()
        for edges in _by_document(candidates, outline_of):
            self._gist_pairs.update({(first.gist, second.gist) for first, second in edges})
            self._word_pairs.update({pair for ends in edges for pair in _word_pairs(*ends)})
            self._gists.update(end.gist for ends in edges for end in ends)
            self._words.update(word for ends in edges for end in ends for word in end.words)
        self._ends = self._gists.total()

    def features(self, head: Outline, relation: str, tail: Outline) -> dict[str, float]:
        first, second = (tail, head) if relation in _LOOKING_BACK else (head, tail)
        along, against = self._gist_pairs[first.gist, second.gist], self._gist_pairs[second.gist, first.gist]
        seen = along + against if head.gist != tail.gist else 1
        ratios, orders = zip(*map(self._of_words, _word_pairs(first, second)), (0.0, 0.0), strict=True)
        return {
            "gists recur": self._log_ratio(seen, self._gists[head.gist], self._gists[tail.gist]) if seen > 1 else 0,
            "documents with both gists": math.log(max(seen, 1)),
            "usual order of gists": math.log((along + 1) / (against + 1)),
            "best pair of words recurs": max(ratios),
            "pairs of words recur": fmean(ratios),
            "usual order of words": fmean(orders),
            "head's gist is common": math.log(self._gists[head.gist]) / 3,
            "tail's gist is common": math.log(self._gists[tail.gist]) / 3,
        }

    def _of_words(self, pair: tuple[str, str]) -> tuple[float, float]:
        """How much oftener than by chance they are joined, and the odds of this order, as logarithms."""
        along, against = self._word_pairs[pair], self._word_pairs[pair[1], pair[0]]
        ratio = self._log_ratio(along + against, self._words[pair[0]], self._words[pair[1]])
        return ratio, math.log((along + 2) / (against + 2))

    def _log_ratio(self, seen: int, first: int, second: int) -> float:
        # The edge in question is expected too, since it is no evidence for itself.
        return math.log(max(seen, 1) / ((first - 1) * (second - 1) / self._ends + 1))


def _by_document(
    candidates: Iterable[EventCandidate], outline_of: Callable[[ClauseParts], Outline]
) -> Iterable[set[Ends]]:
    """The edges behind the candidates. One that cites no text counts as a document."""
    edges = defaultdict(set)
    for candidate in candidates:
        event, inference = outline_of(candidate.event), outline_of(candidate.inference)
        for edge, forward, tellings, _ in candidate.supports:
            ends = (event, inference) if forward != (edge.type in _TAIL_FIRST) else (inference, event)
            for document in [telling.document for telling in tellings] or [edge.iri]:
                edges[document].add(ends)
    return edges.values()


def _word_pairs(first: Outline, second: Outline) -> list[tuple[str, str]]:
    return [(a, b) for a, b in product(first.words, second.words) if a != b]
