"""Mines the shipped ConceptNet patterns: ``python -m training.conceptnet_patterns STORE SEEDS...``."""

import argparse
from collections.abc import Iterable
from pathlib import Path

import aser_rdf
from aser_rdf.commonsense.conceptnet.mining import mine_patterns
from aser_rdf.commonsense.conceptnet.patterns import COLUMNS, MINED, Pattern

#: Fewer distinct seeds than this join the ends of a path by chance.
MIN_SEEDS = 20
#: Half the paper's bound. Chance paths, most of them across edges, take much of each relation's total.
MIN_SCORE = 0.025

HEADER = """\
# Mined from 20 million words of books and modern text by `python -m training.conceptnet_patterns`.
# The seeds are Open Mind Common Sense triples of ConceptNet (CC BY-SA 4.0). docs/commonsense.md explains the columns.
"""


def write(patterns: Iterable[Pattern], path: Path) -> None:
    rows = [COLUMNS.names, *(pattern.to_row().values() for pattern in patterns)]
    path.write_text(HEADER + "".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("seeds", nargs="+", type=Path)
    parser.add_argument("--output", type=Path, default=MINED)
    arguments = parser.parse_args()
    with aser_rdf.open_graph(arguments.store) as graph:
        write(mine_patterns(graph, arguments.seeds, min_score=MIN_SCORE, min_seeds=MIN_SEEDS), arguments.output)


if __name__ == "__main__":
    main()
