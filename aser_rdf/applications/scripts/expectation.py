"""What one action leads a reader to expect: a log-bilinear model of a store's chains.

Each feature has one vector for when it comes earlier and one for when it comes later. They are trained to tell a
chain's next action from others of nearby chains, so they learn what follows what, and not what is common.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from aser_rdf import progress

DIMENSIONS = 64
#: An action counts this much less for each step that it lies further back,
DECAY = 0.6
#: and not at all beyond this many.
REACH = 6

_BATCH = 256
_BATCHES_AT_ONCE = 200
#: A batch is drawn from about this many neighbouring steps, which share their documents' style and topics.
_NEIGHBOURHOOD = 20_000
_EPOCHS = 2
#: A small store is gone through more often.
_FEWEST_UPDATES = 20
_LEARNING_RATE = 0.1

Matrix = NDArray[np.float32]


class FeatureVectors(NamedTuple):
    earlier: Matrix
    later: Matrix


def recency(length: int) -> NDArray[np.float64]:
    """The weight of each action of a chain, which sum to 1."""
    weights = DECAY ** np.arange(length)[::-1]
    return np.asarray(weights / weights.sum())


def train(features: csr_array, chains: NDArray[np.integer]) -> FeatureVectors:
    """``features`` has a row of ones for each step, and ``chains`` the number of each step's chain."""
    # NumPy keeps the sequences of this generator the same in every version.
    random = np.random.RandomState(0)
    start = random.normal(0, 0.03, (features.shape[1], DIMENSIONS)).astype(np.float32)
    earlier, later = _Adagrad(start), _Adagrad(start.copy())
    steps = csr_array(diags_array(np.maximum(features.sum(axis=1), 1) ** -0.5) @ features, dtype=np.float32)
    history = _history(chains)
    for some in progress.each(
        "Learning what follows what", list(_schedule(np.flatnonzero(history.sum(axis=1)), random))
    ):
        contexts, outcomes = history[some.ravel()] @ steps, steps[some.ravel()]
        for first in range(0, some.size, some.shape[1]):
            rows = slice(first, first + some.shape[1])
            expected, found = earlier.read(contexts[rows]), later.read(outcomes[rows])
            scores = expected @ found.T
            errors = np.exp(scores - scores.max(axis=1, keepdims=True))
            errors /= errors.sum(axis=1, keepdims=True)
            errors[np.diag_indices_from(errors)] -= 1
            earlier.update(errors @ found)
            later.update(errors.T @ expected)
    return FeatureVectors(earlier.vectors, later.vectors)


def _history(chains: NDArray[np.integer]) -> csr_array:
    """For each step, the weights of the earlier steps of its chain."""
    size = len(chains)
    history = csr_array((size, size), dtype=np.float32)
    for back in range(1, min(REACH + 1, size)):
        history += diags_array((chains[back:] == chains[:-back]) * DECAY ** (back - 1), offsets=-back)
    return csr_array(diags_array(1 / np.maximum(history.sum(axis=1), 1)) @ history, dtype=np.float32)


def _schedule(steps: NDArray[np.intp], random: np.random.RandomState) -> Iterator[NDArray[np.intp]]:
    """Tables of steps, with a batch in each row."""
    if not len(steps):
        return
    size = min(_BATCH, len(steps))
    count = len(steps) // size
    for _ in range(max(_EPOCHS, _FEWEST_UPDATES // count)):
        shuffled = steps[np.argsort(steps + random.random_sample(len(steps)) * _NEIGHBOURHOOD)]
        batches = random.permutation(shuffled[: count * size].reshape(count, size))
        yield from np.array_split(batches, -(-count // _BATCHES_AT_ONCE))


class _Adagrad:
    """Vectors of which a batch reads and updates only a few."""

    def __init__(self, vectors: Matrix) -> None:
        self.vectors, self._squares = vectors, np.full(len(vectors), 0.01, np.float32)

    def read(self, batch: csr_array) -> Matrix:
        self._used, columns = np.unique(batch.indices, return_inverse=True)
        self._batch = csr_array((batch.data, columns, batch.indptr), shape=(batch.shape[0], len(self._used)))
        return np.asarray(self._batch @ self.vectors[self._used])

    def update(self, gradients: Matrix) -> None:
        """By the gradient of each row that was last read."""
        change = self._batch.T @ gradients
        self._squares[self._used] += (change**2).mean(axis=1)
        self.vectors[self._used] -= _LEARNING_RATE * change / np.sqrt(self._squares[self._used])[:, np.newaxis]
