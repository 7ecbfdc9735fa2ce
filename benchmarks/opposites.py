"""How often the scorer puts a right tail above its opposite: ``python -m benchmarks.opposites [PAIRS.tsv]``."""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

from scipy.stats import binomtest

from aser_rdf import score_triples

HELD_OUT = Path(__file__).with_name("opposites.tsv")
DEVELOPMENT = Path(__file__).with_name("opposites_dev.tsv")


def read_pairs(path: Path) -> list[dict[str, str]]:
    lines = (line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    return list(csv.DictReader(lines, delimiter="\t"))


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("pairs", nargs="?", type=Path, default=HELD_OUT)
    command.add_argument("--weights", type=Path)
    arguments = command.parse_args()
    pairs = read_pairs(arguments.pairs)
    right, opposite = (
        score_triples(((pair["head"], pair["relation"], pair[tail]) for pair in pairs), weights=arguments.weights)
        for tail in ("right", "opposite")
    )
    wins = defaultdict(list)
    for pair, good, bad in zip(pairs, right, opposite, strict=True):
        for group in ("all", f"kind {pair['kind']}", f"tone {pair['tone']}"):
            wins[group].append(good > bad)
    for group, won in sorted(wins.items()):
        low, high = binomtest(sum(won), len(won)).proportion_ci(method="wilson")
        print(f"{group}: {sum(won)} of {len(won)} ({low:.0%} to {high:.0%})")
    print(f"above 0.5: {sum(s > 0.5 for s in right)} right tails and {sum(s > 0.5 for s in opposite)} opposites")


if __name__ == "__main__":
    main()
