"""Coverage and accuracy of `infer pronoun`, on model-written Winograd pairs and on WinoGrande (Sakaguchi et al. 2020).

    python -m benchmarks.winograd STORE [--winogrande dev.jsonl.gz] [--part development]

A question is covered if it gets an answer. Each pair gives two questions with opposite answers, so a liking for one
choice earns 50%. The intervals are Clopper and Pearson's, and treat the questions as independent.
"""

import csv
import logging
from collections.abc import Iterator
from pathlib import Path

import click
from scipy.stats import binomtest

import aser_rdf
from aser_rdf.applications.questions import PronounQuestion
from aser_rdf.cli.output import print_table
from training.questions import read_answered

PAIRS = Path(__file__).with_name("winograd_pairs.tsv")


def read_pairs(part: str) -> Iterator[tuple[PronounQuestion, int]]:
    lines = (line for line in PAIRS.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    for row in csv.DictReader(lines, dialect="excel-tab"):
        if row["part"] == part:
            for answer, word in enumerate((row["first word"], row["second word"])):
                yield PronounQuestion(row["sentence"].replace("*", word), (row["first"], row["second"])), answer


def share(count: int, total: int) -> str:
    if not total:
        return "none"
    low, high = binomtest(count, total).proportion_ci()
    return f"{count / total:.1%} ({low:.0%} to {high:.0%})"


@click.command(help=__doc__)
@click.argument("store", type=click.Path(exists=True, path_type=Path))
@click.option("--winogrande", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--part", type=click.Choice(["final", "development"]), default="final", show_default=True)
def main(store: Path, winogrande: Path | None, part: str) -> None:
    logging.disable(logging.WARNING)
    sets = {f"{part} pairs": list(read_pairs(part))}
    if winogrande:
        sets["WinoGrande"] = read_answered(winogrande, PronounQuestion)
    rows = []
    with aser_rdf.open_graph(store) as graph:
        for name, questions in sets.items():
            answers = [(aser_rdf.infer_pronoun(graph, *question).answer, right) for question, right in questions]
            given = [answer == right for answer, right in answers if answer is not None]
            rows.append(
                (name, len(answers), len(given), share(len(given), len(answers)), share(sum(given), len(given)))
            )
    print_table(rows, ["set", "questions", "answered", "coverage (95% interval)", "right (95% interval)"])


if __name__ == "__main__":
    main()
