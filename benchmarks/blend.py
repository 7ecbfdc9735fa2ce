"""What the neural scorer adds to a light ranker: ``python -m benchmarks.blend LABELS.tsv``.

Each row holds a head, a relation, a tail, 1 if the triple is plausible, and the converter's light score.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.special import logit

from aser_rdf import score_triples
from aser_rdf.commonsense.ranking import NEURAL_SHARE
from benchmarks.scorer import RESAMPLES, auc


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("labels", type=Path, help="such as benchmarks/blend_atomic.tsv")
    command.add_argument("--weights", type=Path)
    arguments = command.parse_args()
    lines = arguments.labels.read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    labels = np.array([row[3] == "1" for row in rows])
    scores = [float(row[4]) for row in rows], score_triples((row[:3] for row in rows), weights=arguments.weights)
    light, neural = logit(np.clip(scores, 1e-6, 1 - 1e-6))
    resamples = np.random.default_rng(0).choice(len(rows), (5 * RESAMPLES, len(rows)))
    print(f"{len(rows):,} rows, {labels.mean():.0%} plausible")
    for share in sorted({0, NEURAL_SHARE, 0.5, 1}):
        blend = (1 - share) * light + share * neural
        gains = [auc(labels[each], blend[each]) - auc(labels[each], light[each]) for each in resamples]
        low, high = np.percentile(gains, [2.5, 97.5])
        print(f"neural share {share:g}: AUC {auc(labels, blend):.3f}, gain {low:+.3f} to {high:+.3f}")


if __name__ == "__main__":
    main()
