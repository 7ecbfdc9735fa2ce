"""Fits the weights of causal choice: ``python -m training.choice STORE TRAIN.jsonl.gz``.

The questions are e-CARE's training split (Du et al. 2022), and the store is a large one of general text.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import aser_rdf
from aser_rdf.applications.choice.choosing import SHIPPED, options_of
from aser_rdf.applications.choice.support import CausalSupport
from aser_rdf.applications.questions import CausalQuestion
from aser_rdf.asking.encoder import shared_encoder
from training.questions import read_answered
from training.weights import write

#: One question in a hundred meets an edge of a general store, which is too few to fit these. They are set so that a
#: stated cause outweighs any guess, and a suggested one tips a close guess.
SET_WEIGHTS = {"stated": 12, "suggested": 2}
#: Four weights need no more.
QUESTIONS = 5_000
HEADER = (
    "# Feature and weight. Made by `python -m training.choice` from e-CARE (Du et al. 2022); see docs/credits.md.\n"
)

#: The features of each of two choices, and the right one.
Example = tuple[list[dict[str, float]], int]


def examples_of(store: Path, questions: Sequence[tuple[CausalQuestion, int]]) -> list[Example]:
    with aser_rdf.open_graph(store) as graph:
        support, encoder = CausalSupport(graph), shared_encoder()
        return [
            ([option.features for option in options_of(question, support, encoder)], answer)
            for question, answer in questions
        ]


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """A conditional logit model of two choices is a logistic regression on their difference."""
    vectorizer = DictVectorizer()
    both = vectorizer.fit_transform(each for options, _ in examples for each in options)
    model = LogisticRegression(C=10, fit_intercept=False).fit(both[1::2] - both[::2], [each for _, each in examples])
    return dict(zip(vectorizer.feature_names_, model.coef_[0], strict=True)) | SET_WEIGHTS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("questions", type=Path)
    arguments = parser.parse_args()
    questions = random.Random(0).sample(read_answered(arguments.questions, CausalQuestion), QUESTIONS)
    weights = fit(examples_of(arguments.store, questions))
    write(HEADER, ((feature, f"{weight:.3f}") for feature, weight in weights.items()), SHIPPED)


if __name__ == "__main__":
    main()
