"""Selectional preference against SP-10K's ratings: ``python -m benchmarks.sp10k STORE SP10K_DIR``.

STORE should have its token nodes, since a slim one reads its shards again for each word.
"""

import argparse
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from scipy.stats import spearmanr

from aser_rdf import Graph, open_graph
from aser_rdf.corpus import read_rows
from aser_rdf.inference.preference import RELATIONS, Preference, PreferenceSlot


def scored_pairs(graph: Graph, relation: str, path: Path) -> Iterator[tuple[float, float, Preference]]:
    """Each pair's rating, its unsmoothed probability and its preference."""
    rows = sorted(cells for _, cells in read_rows(path))
    for word, own in groupby(rows, key=lambda cells: cells[0]):
        slot = PreferenceSlot(graph, relation, word)
        total = sum(slot.counts.values()) or 1
        for _, filler, rating in own:
            preference = slot.score(filler)
            yield float(rating), preference.count / total, preference


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("store", type=Path)
    command.add_argument("data", type=Path, help="the folder of SP-10K's files, such as dobj_annotation.txt")
    arguments = command.parse_args()
    print("relation    pairs   seen  scored  Spearman  counts alone  unseen pairs alone")
    with open_graph(arguments.store) as graph:
        for relation in RELATIONS:
            pairs = list(scored_pairs(graph, relation, arguments.data / f"{relation}_annotation.txt"))
            ratings, unsmoothed, preferences = zip(*pairs, strict=True)
            unseen = [(rating, each.probability) for rating, _, each in pairs if not each.count]
            scored = sum(each.basis != "none" for each in preferences)
            print(
                f"{relation:10}{len(pairs):7}{1 - len(unseen) / len(pairs):7.1%}{scored / len(pairs):8.1%}"
                f"{spearmanr(ratings, [each.probability for each in preferences]).statistic:10.3f}"
                f"{spearmanr(ratings, unsmoothed).statistic:14.3f}{spearmanr(unseen).statistic:20.3f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
