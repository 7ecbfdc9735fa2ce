"""Accuracy of `infer choice` on COPA (Roemmele et al. 2011), its mirrored half (Kavumba et al. 2019) and e-CARE.

    python -m benchmarks.copa STORE copa-dev.xml dev_mirrored.jsonl.gz ecare-dev.jsonl.gz

Each row leaves out some of the model's features. A question is covered if its choices score differently, and a tie
counts as half right. The gain is over the row "encoder", with the 95% interval of the paired differences.
"""

import logging
from collections.abc import Callable
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from aser_rdf.applications.choice.choosing import GUESSES, SHIPPED
from aser_rdf.applications.questions import CausalQuestion
from aser_rdf.cli.output import print_table
from aser_rdf.loglinear import LogLinear
from training.choice import Example, examples_of
from training.questions import read_answered, read_copa

#: The features that each row keeps.
ROWS: dict[str, Callable[[str], bool]] = {
    "encoder": lambda feature: feature == "cosine",
    "encoder and its learnt maps": lambda feature: feature in GUESSES,
    "graph alone": lambda feature: feature not in GUESSES,
    "graph without words": lambda feature: feature in ("stated", "suggested"),
    "all": lambda feature: True,
}

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def marks(examples: list[Example], keeps: Callable[[str], bool]) -> NDArray[np.float64]:
    model, found = LogLinear.read(SHIPPED), []
    for options, answer in examples:
        scores = [model.log_odds({name: value for name, value in each.items() if keeps(name)}) for each in options]
        found.append((1 + np.sign(round(scores[answer] - scores[1 - answer], 9))) / 2)
    return np.array(found)


def with_interval(values: NDArray[np.float64], form: str) -> str:
    return f"{values.mean():{form}} ± {1.96 * values.std() / np.sqrt(len(values)):.3f}"


@click.command(help=__doc__)
@click.argument("store", type=click.Path(exists=True, path_type=Path))
@click.argument("copa", type=_FILE)
@click.argument("mirrored", type=_FILE)
@click.argument("ecare", type=_FILE)
def main(store: Path, copa: Path, mirrored: Path, ecare: Path) -> None:
    logging.disable(logging.WARNING)
    sets = {
        "COPA": read_copa(copa) + read_answered(mirrored, CausalQuestion),
        "e-CARE": read_answered(ecare, CausalQuestion),
    }
    rows = []
    for name, questions in sets.items():
        examples = examples_of(store, questions)
        found = {row: marks(examples, keeps) for row, keeps in ROWS.items()}
        for row, own in found.items():
            covered = own[own != 0.5]
            accuracies = with_interval(own, ".3f"), with_interval(own - found["encoder"], "+.3f")
            rows.append((name, row, *accuracies, f"{len(covered) / len(own):.1%}", with_interval(covered, ".3f")))
    print_table(rows, ["set", "features", "accuracy", "gain", "covered", "accuracy if covered"])


if __name__ == "__main__":
    main()
