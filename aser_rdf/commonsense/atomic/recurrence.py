"""What a graph's other edges say of a pair of clauses. In a small graph they say nothing, and the measures are zero."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import product
from statistics import fmean

from aser_rdf.commonsense.atomic.outline import Outline


class Recurrence:
    """How often edges join two gists, such as "miss train" and "be late", and two words."""

    def __init__(self, edges: Collection[tuple[Outline, Outline]]) -> None:
        self._total = len(edges)
        self._gist_pairs = Counter((head.gist, tail.gist) for head, tail in edges)
        self._gists = Counter(end.gist for ends in edges for end in ends)
        self._word_pairs = Counter(pair for head, tail in edges for pair in _word_pairs(head, tail))
        self._words = Counter(word for ends in edges for end in ends for word in end.words)

    def of_gists(self, head: Outline, tail: Outline) -> float:
        """The log ratio of the edges that join them to the number expected by chance."""
        seen = self._gist_pairs[head.gist, tail.gist] + self._gist_pairs[tail.gist, head.gist]
        if seen < 2 or head.gist == tail.gist:
            return 0
        return self._log_ratio(seen, self._gists[head.gist], self._gists[tail.gist])

    def of_words(self, head: Outline, tail: Outline) -> tuple[float, float]:
        """The greatest and the mean such ratio for a word of each."""
        ratios = [
            self._log_ratio(self._word_pairs[pair], self._words[pair[0]], self._words[pair[1]])
            for pair in _word_pairs(head, tail)
        ]
        return (max(ratios), fmean(ratios)) if ratios else (0, 0)

    def order(self, head: Outline, tail: Outline) -> float:
        """The log odds that their gists come in this order."""
        return math.log((self._gist_pairs[head.gist, tail.gist] + 1) / (self._gist_pairs[tail.gist, head.gist] + 1))

    def _log_ratio(self, seen: int, first: int, second: int) -> float:
        # The edge in question is expected too, since it is no evidence for itself.
        return math.log(max(seen, 1) / ((first - 1) * (second - 1) / (2 * self._total) + 1))


def _word_pairs(head: Outline, tail: Outline) -> Iterable[tuple[str, str]]:
    return {(a, b) if a < b else (b, a) for a, b in product(head.words, tail.words) if a != b}
