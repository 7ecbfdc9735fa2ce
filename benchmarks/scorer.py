"""The neural scorer on CKBP's nine ATOMIC relations: ``python -m benchmarks.scorer CKBP.csv.gz --store STORE``.

The weights' correction was fitted to these rows, so it is fitted again for each fold without that fold's heads.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch

from aser_rdf import open_graph
from aser_rdf.commonsense.datasets import read_ckbp
from aser_rdf.commonsense.neural import score_triples
from aser_rdf.commonsense.neural.fitting import fit_correction, judged_rows
from aser_rdf.commonsense.neural.phrases import plain_triple
from aser_rdf.commonsense.neural.weights import SHIPPED, read_weights
from aser_rdf.commonsense.relations import ATOMIC_RELATIONS, ATOMIC_V4_RELATIONS, CONCEPTNET_RELATIONS
from aser_rdf.corpus import read_rows

FOLDS = 5
RESAMPLES = 200


def auc(labels: np.ndarray, scores: np.ndarray) -> float:
    """How often a plausible row outscores an implausible one; a tie counts half."""
    true, false = scores[labels], np.sort(scores[~labels])
    return float((false.searchsorted(true, "left") + false.searchsorted(true, "right")).mean() / (2 * len(false)))


def grouped_auc(relations: np.ndarray, labels: np.ndarray, scores: np.ndarray) -> float:
    """Each relation's AUC, averaged by row share. As in CKBP's own script, one with a single label counts 0."""
    groups = [relations == relation for relation in np.unique(relations)]
    return sum(rows.mean() * auc(labels[rows], scores[rows]) for rows in groups if labels[rows].std())


def folds_of(heads: Sequence[str]) -> torch.Tensor:
    distinct = sorted(set(heads))
    Random(0).shuffle(distinct)
    fold = {head: place % FOLDS for place, head in enumerate(distinct)}
    return torch.tensor([fold[head] for head in heads])


def held_out(features: torch.Tensor, relations: torch.Tensor, labels: torch.Tensor, folds: torch.Tensor) -> np.ndarray:
    """Each row's log-odds under a correction that never saw its fold."""
    log_odds = torch.zeros(len(labels))
    for rows in (folds == fold for fold in range(FOLDS)):
        correction = fit_correction(features[~rows], relations[~rows], labels[~rows], int(relations.max()) + 1)
        log_odds[rows] = torch.linalg.vecdot(features[rows], correction[relations[rows]])
    return log_odds.numpy()


def report(name: str, relations: np.ndarray, labels: np.ndarray, scores: np.ndarray) -> None:
    nine = np.flatnonzero(np.isin(relations, ATOMIC_V4_RELATIONS))
    resamples = np.random.default_rng(0).choice(nine, (RESAMPLES, len(nine)))
    error = np.std([grouped_auc(relations[rows], labels[rows], scores[rows]) for rows in resamples])
    grouped, pooled = (
        grouped_auc(relations[nine], labels[nine], scores[nine]),
        auc(labels[nine], scores[nine]),
    )
    each = [f"{r} {auc(labels[relations == r], scores[relations == r]):.3f}" for r in np.unique(relations)]
    print(f"{name}: grouped {grouped:.3f} ± {error:.3f}, pooled {pooled:.3f}\n  {', '.join(each)}", flush=True)


def report_ckbp(arguments: argparse.Namespace) -> None:
    rows = [row for row in read_ckbp(arguments.ckbp) if row.relation in ATOMIC_RELATIONS]
    judged = [(row[:3], row.plausible) for row in rows]
    folds = folds_of([plain_triple(*triple)[0] for triple, _ in judged])
    names, labels = np.array([row.relation for row in rows]), np.array([row.plausible for row in rows])
    model = read_weights(arguments.weights)
    for store in (None, *arguments.store):
        name = f"with neighbours from {store}" if store else "without neighbours"
        features, relations, plausible = judged_rows(model, judged, store and open_graph(store), arguments.cache)
        report(f"{name}, uncorrected", names, labels, features[:, 0].numpy())
        report(f"{name}, corrected", names, labels, held_out(features, relations, plausible, folds))


def report_conceptnet(arguments: argparse.Namespace) -> None:
    """Its negatives are random corruptions, which are easy to reject."""
    rows = [cells for _, cells in read_rows(arguments.conceptnet) if cells[0] in (*CONCEPTNET_RELATIONS, "IsA")]
    relations, heads, tails, labels = map(np.array, zip(*rows, strict=True))
    scores = np.array(score_triples(zip(heads, relations, tails, strict=True), weights=arguments.weights))
    true = labels == "1"
    print(
        f"ConceptNet, {len(rows):,} rows: grouped {grouped_auc(relations, true, scores):.3f}, "
        f"pooled {auc(true, scores):.3f}, accuracy at 0.5 {((scores > 0.5) == true).mean():.3f}"
    )
    random = Random(0)
    others = [
        random.choice([r for r in CONCEPTNET_RELATIONS if r != own.replace("IsA", "InstanceOf")])
        for own in relations[true]
    ]
    spoilt = score_triples(zip(heads[true], others, tails[true], strict=True), weights=arguments.weights)
    wins = scores[true] > spoilt
    print(f"  {wins.mean():.1%} of {len(wins)} true triples outscore their phrases under another relation")


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("ckbp", help="the dev rows of CKBP's evaluation set")
    command.add_argument("--store", type=Path, nargs="*", default=[], help="also score with each store's neighbours")
    command.add_argument("--weights", type=Path, default=SHIPPED)
    command.add_argument("--cache", type=Path, help="a file that keeps embeddings between runs")
    command.add_argument("--conceptnet", help="a dev file of Li et al. 2016, to report on as well")
    arguments = command.parse_args()
    report_ckbp(arguments)
    if arguments.conceptnet:
        report_conceptnet(arguments)


if __name__ == "__main__":
    main()
