"""Trains the light ATOMIC ranker's word model: ``python -m training.atomic_words TRAIN.tsv.gz --dev DEV.csv.gz``."""

import argparse
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import spacy
from scipy.sparse import csr_array
from scipy.special import expit

from aser_rdf.commonsense.atomic.association import PARTS, SHIPPED, Array, Association, hidden_layer, pooling, words_of
from aser_rdf.commonsense.datasets import Statement, read_atomic
from aser_rdf.commonsense.relations import ATOMIC_V4_RELATIONS

DIMENSIONS, HIDDEN, OUTPUT = 96, 256, 64
MIN_COUNT = 2
BATCH, EPOCHS, RATE, DROPOUT = 256, 10, 2e-3, 0.2
#: Word vectors move slowly, so that rare words keep their pretrained neighbours.
WORD_RATE = 0.15


def count_words(statements: Sequence[Statement]) -> tuple[list[str], Array]:
    counts: dict[str, Counter[str]] = {part: Counter() for part in PARTS}
    for statement in statements:
        counts[statement.relation].update(words_of(statement.tail))
    for head in {statement.head for statement in statements}:
        counts["head"].update(words_of(head))
    total = sum(counts.values(), Counter())
    words = sorted(word for word in total if total[word] >= MIN_COUNT)
    return words, np.array([[counts[part][word] for part in PARTS] for word in words], dtype=np.float32)


def pretrained_vectors(words: Sequence[str], chance: np.random.Generator) -> Array:
    """The principal components of spaCy's vectors, at unit length."""
    vocabulary = spacy.load("en_core_web_md", enable=["tok2vec"]).vocab
    vectors = np.array([vocabulary.get_vector(word) for word in words])
    unknown = ~vectors.any(axis=1)
    vectors[unknown] = chance.normal(size=vectors[unknown].shape)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    reduced = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    return (reduced / np.linalg.norm(reduced, axis=1, keepdims=True)).astype(np.float32)


class Towers:
    """The weights, and one step of Adam on a batch whose other tails are each head's negatives."""

    def __init__(self, vectors: Array, chance: np.random.Generator) -> None:
        def normal(deviation: float, *shape: int) -> Array:
            return chance.normal(0, deviation, shape).astype(np.float32)

        self.arrays = {
            "vectors": vectors,
            "head": normal(0.3, DIMENSIONS + 1, HIDDEN),
            "tail": normal(0.3, DIMENSIONS + 1, HIDDEN),
            "relations": np.tile(normal(0.03, HIDDEN, OUTPUT), (len(ATOMIC_V4_RELATIONS), 1, 1)),
            "output": normal(0.03, HIDDEN, OUTPUT),
        }
        self._moments = {name: np.zeros((2, *array.shape), np.float32) for name, array in self.arrays.items()}
        self._chance = chance

    def step(self, heads: csr_array, relation: int, tails: csr_array, rate: float) -> None:
        arrays, size = self.arrays, heads.shape[0]
        pooled = [self._dropped(phrases @ arrays["vectors"]) for phrases in (heads, tails)]
        hidden = [hidden_layer(each, arrays[name]) for each, name in zip(pooled, ("head", "tail"), strict=True)]
        outer = arrays["relations"][relation], arrays["output"]
        head, tail = hidden[0] @ outer[0], hidden[1] @ outer[1]

        # Positives and negatives weigh the same, which makes the best logit the pointwise mutual information.
        predicted = expit(head @ tail.T)
        error = predicted / (size - 1)
        np.fill_diagonal(error, predicted.diagonal() - 1)
        slopes = error @ tail / size, error.T @ head / size
        inner = [(slopes[side] @ outer[side].T) * (hidden[side] > 0) for side in (0, 1)]
        words = np.union1d(heads.indices, tails.indices)
        word_slope = sum(
            phrases[:, words].T @ (inner[side] @ arrays[name][:-1].T * (pooled[side] != 0))
            for side, (phrases, name) in enumerate(((heads, "head"), (tails, "tail")))
        )

        self._update("vectors", words, word_slope, rate * WORD_RATE)
        self._update("relations", relation, hidden[0].T @ slopes[0], rate)
        self._update("output", slice(None), hidden[1].T @ slopes[1], rate)
        for side, name in enumerate(("head", "tail")):
            self._update(name, slice(None), np.vstack([pooled[side].T @ inner[side], inner[side].sum(axis=0)]), rate)

    def _dropped(self, values: Array) -> Array:
        return values * (self._chance.random(values.shape, np.float32) >= DROPOUT) / (1 - DROPOUT)

    def _update(self, name: str, rows: object, slope: Array, rate: float) -> None:
        mean, square = self._moments[name]
        mean[rows] = 0.9 * mean[rows] + 0.1 * slope
        square[rows] = 0.99 * square[rows] + 0.01 * slope**2
        self.arrays[name][rows] -= rate * mean[rows] / (np.sqrt(square[rows]) + 1e-8)


def train(statements: Sequence[Statement], words: Sequence[str], chance: np.random.Generator) -> dict[str, Array]:
    vocabulary = {word: index for index, word in enumerate(words)}
    heads = pooling([statement.head for statement in statements], vocabulary)
    tails = pooling([statement.tail for statement in statements], vocabulary)
    relations = np.array([PARTS.index(statement.relation) for statement in statements])
    towers = Towers(pretrained_vectors(words, chance), chance)
    for epoch in range(EPOCHS):
        groups = [chance.permutation(np.flatnonzero(relations == each)) for each in np.unique(relations)]
        batches = [rows for group in groups for rows in np.array_split(group, max(len(group) // BATCH, 1))]
        for number in chance.permutation(len(batches)):
            rows = batches[number]
            towers.step(heads[rows], relations[rows[0]], tails[rows], RATE * (1 - epoch / EPOCHS))
    return towers.arrays


def save(path: Path, words: Sequence[str], counts: Array, arrays: Mapping[str, Array]) -> None:
    scale = np.abs(arrays["vectors"]).max() / 127
    small = {name: array.astype(np.float16) for name, array in arrays.items()}
    small["vectors"] = np.round(arrays["vectors"] / scale).astype(np.int8)
    text = np.frombuffer(" ".join(words).encode(), np.uint8)
    np.savez_compressed(path, words=text, counts=counts.astype(np.uint32), scale=scale, **small)


def report(model: Association, statements: Sequence[Statement], chance: np.random.Generator) -> None:
    """How often a true tail outscores another head's."""
    for relation in ATOMIC_V4_RELATIONS:
        heads, _, tails = zip(*(each for each in statements if each.relation == relation), strict=True)
        head, tail = model.vectors(heads), model.vectors(tails)
        true, false = (model.information(head, relation, each) for each in (tail, chance.permutation(tail)))
        print(f"{relation}\t{(true > false).mean():.3f}")


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("train")
    command.add_argument("--dev", help="held-out triples to report on")
    command.add_argument("--output", type=Path, default=SHIPPED)
    arguments = command.parse_args()
    chance = np.random.default_rng(0)
    statements = sorted({each for each in read_atomic(arguments.train) if each.relation in ATOMIC_V4_RELATIONS})
    words, counts = count_words(statements)
    save(arguments.output, words, counts, train(statements, words, chance))
    if arguments.dev:
        report(Association.read(arguments.output), sorted(set(read_atomic(arguments.dev))), chance)


if __name__ == "__main__":
    main()
