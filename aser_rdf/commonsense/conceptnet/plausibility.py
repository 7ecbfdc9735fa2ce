"""Step 3 of TransOMCS: the light ranker, a small network trained on labelled candidates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from scipy.special import expit

from aser_rdf.commonsense.conceptnet.candidates import PhraseCandidate
from aser_rdf.commonsense.conceptnet.features import Description
from aser_rdf.commonsense.conceptnet.typicality import Array

SHIPPED = Path(__file__).with_name("data") / "plausibility.npz"

_BATCH = 10_000


@dataclass(frozen=True)
class Network:
    """One hidden layer over named features, beside direct weights that calibrate each relation."""

    names: Sequence[str]
    hidden: Array
    hidden_bias: Array
    output: Array
    direct: Array

    @classmethod
    def read(cls, path: Path = SHIPPED) -> Self:
        with np.load(path, allow_pickle=False) as arrays:
            weights = (arrays[name] for name in ("hidden", "hidden_bias", "output", "direct"))
            return cls(arrays["names"].tobytes().decode().split("\n"), *weights)

    def log_odds(self, table: Array) -> Array:
        return np.maximum(table @ self.hidden + self.hidden_bias, 0) @ self.output + table @ self.direct


def light_scores(candidates: Sequence[PhraseCandidate]) -> Iterator[float]:
    """For each of a graph's candidates, the probability that a reader would agree with it."""
    if not candidates:
        return
    network, description = Network.read(), Description(candidates)
    for start in range(0, len(candidates), _BATCH):
        rows = np.arange(start, min(start + _BATCH, len(candidates)))
        yield from expit(network.log_odds(description.table(rows, network.names)[0])).tolist()
