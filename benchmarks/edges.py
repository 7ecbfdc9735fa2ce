"""Scores a random sample of edges by model-labelled verdicts: ``python -m benchmarks.edges DATA``.

It prints any edge of the sample that has no verdict, with its text, as a row to be completed and added to the file.
docs/measurements.md says what the verdicts mean.
"""

import argparse
import hashlib
import random
import sys
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from aser_rdf.extraction import Extractor
from aser_rdf.model import Document, Extraction, Relation, RelationType
from training import causal_sets, verdicts
from training.verdicts import RIGHT, TRAINING_VERDICTS, VAGUE, Place

VERDICTS = Path(__file__).with_name("edge_verdicts.tsv")
#: How many edges each corpus gives. The first two are the incidents.
COUNTS = {"injuries": 25, "pipelines": 25, "health": 50, "wikipedia": 50, "books": 50}
CAUSES_IN_REPORTS = {"injuries": 50, "pipelines": 50}
TYPES = frozenset(RelationType) - {RelationType.CONJUNCTION, RelationType.CO_OCCURRENCE}
#: Edges are drawn from this many words of each corpus.
WORDS = 25_000
SEED = 3
#: The bounds of the bands in which confidence is compared with the share of right edges.
BANDS = (0, 0.7, 0.8, 0.9, 1.01)


class Drawn(NamedTuple):
    place: Place
    confidence: float
    #: Its sentences, and then its labels and type.
    shown: str


def random_passages(data: Path, corpus: str, seed: int, *, fresh: bool) -> Iterator[Document]:
    passages = verdicts.passages_of(data, corpus, fresh=fresh)
    random.Random(seed).shuffle(passages)
    words = 0
    while passages and words < WORDS:
        words += len(passages[-1].text.split())
        yield passages.pop()


def draw(
    extractor: Extractor, corpus: str, passages: Sequence[Document], types: Container[RelationType], seed: int
) -> list[Drawn]:
    """All edges, in an order that a hash decides, so that a change to some edges leaves the others in the sample."""
    edges = [
        Drawn(place, edge.confidence or 0.0, _show(passage, extraction, edge))
        for passage, extraction in zip(passages, extractor.extract(passages), strict=True)
        for place, edge in verdicts.edges_by_place(corpus, extraction).items()
        if edge.type in types
    ]
    return sorted(edges, key=lambda edge: hashlib.sha256(" ".join(map(str, (seed, *edge.place))).encode()).digest())


def _show(passage: Document, extraction: Extraction, edge: Relation) -> str:
    head, tail = extraction.eventualities[edge.head], extraction.eventualities[edge.tail]
    start, end = min(head.sentence.start, tail.sentence.start), max(head.sentence.end, tail.sentence.end)
    text = " ".join(passage.text[start - passage.offset : end - passage.offset].split())
    return f"{text}\n    {head.eventuality.label} | {edge.type} | {tail.eventuality.label}"


def _report(name: str, sample: Sequence[Drawn], judged: dict[Place, str]) -> None:
    if sample:
        right = mean(judged[edge.place] in (RIGHT, VAGUE) for edge in sample)
        clear = mean(judged[edge.place] == RIGHT for edge in sample)
        confidence = mean(edge.confidence for edge in sample)
        print(f"{name:28}{len(sample):6}{right:8.3f}{clear:16.3f}{confidence:12.3f}")


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("data", type=Path, help="the folder of data sets")
    command.add_argument("--reports", action="store_true", help="draw only Reason and Result edges, from the reports")
    command.add_argument("--training", action="store_true", help="draw from the halves whose verdicts train")
    command.add_argument("--seed", type=int, default=SEED)
    arguments = command.parse_args()
    trained = verdicts.read(TRAINING_VERDICTS)
    judged = trained if arguments.training else verdicts.read(VERDICTS)
    # The health answers repeat whole sentences, so the same edge may stand in both halves.
    seen = set() if arguments.training else {place.labels for place in trained}
    counts, types = (CAUSES_IN_REPORTS, frozenset(causal_sets.CAUSAL)) if arguments.reports else (COUNTS, TYPES)
    extractor = Extractor()
    sample: list[Drawn] = []
    for corpus, count in counts.items():
        passages = list(random_passages(arguments.data, corpus, arguments.seed, fresh=not arguments.training))
        edges = draw(extractor, corpus, passages, types, arguments.seed)
        sample += [edge for edge in edges if edge.place.labels not in seen][:count]
    if unjudged := [edge for edge in sample if edge.place not in judged]:
        for edge in unjudged:
            print(edge.shown, "\t".join(map(str, edge.place)), sep="\n", end="\n\n")
        sys.exit(f"{len(unjudged)} of the {len(sample)} edges have no verdict.")
    print(f"{'':28}{'edges':>6}{'right':>8}{'understandable':>16}{'confidence':>12}")
    _report("all", sample, judged)
    # The sort is stable and the sample's order random within a corpus, so no verdict decides a tie.
    _report("the more confident half", sorted(sample, key=lambda edge: -edge.confidence)[: len(sample) // 2], judged)
    for corpus in counts:
        _report(corpus, [edge for edge in sample if edge.place.corpus == corpus], judged)
    for low, high in pairwise(BANDS):
        _report(f"confidence from {low}", [edge for edge in sample if low <= edge.confidence < high], judged)


if __name__ == "__main__":
    main()
