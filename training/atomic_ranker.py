"""Fits the light ATOMIC ranker to labelled candidates: ``python -m training.atomic_ranker STORE...``."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from aser_rdf.collector import collector_paused
from aser_rdf.commonsense.atomic.candidates import EventCandidate, find_candidates
from aser_rdf.commonsense.atomic.light import SHIPPED, Features, features_of
from aser_rdf.commonsense.atomic.outline import outline
from aser_rdf.commonsense.ranking import LIKELY
from aser_rdf.commonsense.relations import ATOMIC_RELATIONS
from aser_rdf.graph.reader import open_graph
from aser_rdf.loglinear import LogLinear
from training.atomic_labels import Key, key_of, read_labels
from training.weights import write

FOLDS = 5
#: The inverse strength of the L2 penalty, and how often a feature must be seen.
C, MIN_COUNT = 0.1, 3
#: Scaling a feature up weakens its penalty. So each relation's scores average what its labels do, however few they are.
RELATION_SCALE = 10
HEADER = """\
# Feature and weight. Made by `python -m training.atomic_ranker` from model-labelled triples; see docs/architecture.md.
# association.npz is made by `python -m training.atomic_words` from ATOMIC (Sap et al. 2019, CC BY 4.0), starting from
# the word vectors of spaCy's en_core_web_md (MIT).
"""


class Example(NamedTuple):
    relation: str
    #: Two events give triples of several relations, in both directions. All are in one fold.
    fold: int
    features: Features
    plausible: bool


def examples_of(candidates: Sequence[EventCandidate], labels: dict[Key, bool]) -> Iterator[Example]:
    """The labelled candidates. Each label is taken out of ``labels``, so that it serves once."""
    labelled = {key: each for each in candidates if (key := key_of(*each.triple)) in labels}
    for (key, each), features in zip(labelled.items(), features_of([*labelled.values()], candidates), strict=True):
        gists = sorted(outline(clause).gist for clause in (each.event, each.inference))
        yield Example(each.relation, crc32(str(gists).encode()) % FOLDS, features, labels.pop(key))


def fit(examples: Sequence[Example]) -> dict[str, float]:
    seen = Counter(name for example in examples for name in example.features)
    scales = {name: RELATION_SCALE if name in ATOMIC_RELATIONS else 1 for name in seen if seen[name] >= MIN_COUNT}
    vectors = DictVectorizer()
    matrix = vectors.fit_transform(
        {name: value * scales[name] for name, value in each.features.items() if name in scales} for each in examples
    )
    model = LogisticRegression(C=C, max_iter=1000).fit(matrix, [example.plausible for example in examples])
    weights = {name: weight * scales[name] for name, weight in zip(vectors.feature_names_, model.coef_[0], strict=True)}
    weights["bias"] += model.intercept_[0]
    return weights


def cross_validate(examples: Sequence[Example]) -> list[float]:
    """Each example's score by a model that saw no triple about its two events."""
    models = [LogLinear(fit([each for each in examples if each.fold != fold]).items()) for fold in range(FOLDS)]
    return [models[example.fold].probability(example.features) for example in examples]


def report(examples: Sequence[Example], scores: Sequence[float]) -> None:
    truth = [example.plausible for example in examples]
    auc = roc_auc_score(truth, scores)
    print(f"{len(truth):,} examples, {fmean(truth):.0%} plausible; cross-validated AUC {auc:.3f}")
    print(f"Of those that score {LIKELY} or more:\nrelation\texamples\tmean score\tplausible")
    likely = [(each, score) for each, score in zip(examples, scores, strict=True) if score >= LIKELY]
    for relation in ATOMIC_RELATIONS:
        if rows := [(score, each.plausible) for each, score in likely if each.relation == relation]:
            print(relation, len(rows), *(f"{fmean(column):.2f}" for column in zip(*rows, strict=True)), sep="\t")


def train(examples: Sequence[Example], output: Path) -> None:
    report(examples, cross_validate(examples))
    write(HEADER, ((name, f"{weight:.3f}") for name, weight in sorted(fit(examples).items())), output)


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("stores", nargs="+")
    command.add_argument("--output", type=Path, default=SHIPPED)
    arguments = command.parse_args()
    labels = read_labels()
    examples: list[Example] = []
    for store in arguments.stores:
        with collector_paused(), open_graph(store) as graph:
            examples += examples_of(find_candidates(graph), labels)
    train(examples, arguments.output)


if __name__ == "__main__":
    main()
