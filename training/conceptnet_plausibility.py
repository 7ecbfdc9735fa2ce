"""Trains the light ConceptNet ranker.

    python -m training.conceptnet_plausibility --large STORE --small STORE --reports STORE

Each row of conceptnet_labels.tsv names the store that it was drawn from, and is learnt with its features there. So the
ranker learns what a count is worth in graphs of several sizes.
"""

import argparse
import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import aser_rdf
from aser_rdf.commonsense.conceptnet.candidates import PhraseCandidate, find_candidates
from aser_rdf.commonsense.conceptnet.features import Description
from aser_rdf.commonsense.conceptnet.patterns import shipped_patterns
from aser_rdf.commonsense.conceptnet.plausibility import SHIPPED, Network
from aser_rdf.commonsense.conceptnet.typicality import Array
from aser_rdf.commonsense.relations import LAYER_RELATIONS, Triple

LABELS = Path(__file__).with_name("conceptnet_labels.tsv")
STORES = ("large", "small", "reports")
#: No ranker helped to draw this store's labels, so they serve in the others too, and for graphs of a few sentences.
UNRANKED = "small"
TINY_SIZES = (2, 5, 10, 30, 100, 300)

#: Several small networks are averaged, as one wide one.
MEMBERS, HIDDEN = 6, 64
EPOCHS, BATCH, RATE, DECAY, DROPOUT = 12, 128, 0.002, 2.0, 0.3
#: A feature that fewer examples show is left out.
LEAST_EXAMPLES = 15
#: Word vectors are many and weak, so they are scaled down beside the other features.
VECTOR_SCALE = 0.5
FOLDS = 5


class Label(NamedTuple):
    plausible: bool
    store: str


class Examples(NamedTuple):
    candidates: Sequence[PhraseCandidate]
    table: Array
    names: Sequence[str]


def read_labels() -> dict[Triple, Label]:
    rows = (line.split("\t") for line in LABELS.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    return {(head, relation, tail): Label(label == "1", store) for head, relation, tail, label, store in rows}


def examples_of(store: str, candidates: Sequence[PhraseCandidate], labels: dict[Triple, Label]) -> Iterator[Examples]:
    usable = {triple for triple, label in labels.items() if label.store in (store, UNRANKED)}
    rows = [row for row, each in enumerate(candidates) if each.triple in usable]
    labelled = [candidates[row] for row in rows]
    yield Examples(labelled, *Description(candidates).table(np.array(rows)))
    if store == UNRANKED:
        yield from _tiny_graphs(labelled)


def _tiny_graphs(candidates: Sequence[PhraseCandidate]) -> Iterator[Examples]:
    """The same candidates, each with one sentence, in graphs of a few."""
    chance = random.Random(0)
    supports = (chance.choice(each.supports) for each in candidates)
    once = [
        replace(each, supports=[support._replace(documents=[0])])
        for each, support in zip(candidates, supports, strict=True)
    ]
    chance.shuffle(once)
    while once:
        size = chance.choices(TINY_SIZES, [1 / each for each in TINY_SIZES])[0]
        graph, once = once[:size], once[size:]
        if chance.random() < 0.5:
            # Each line may be a document.
            graph = [replace(each, supports=[each.supports[0]._replace(documents=[n])]) for n, each in enumerate(graph)]
        yield Examples(graph, *Description(graph).table(np.arange(len(graph))))


def pooled(parts: Sequence[Examples]) -> Examples:
    names = sorted({name for part in parts for name in part.names})
    columns = {name: column for column, name in enumerate(names)}
    table = np.zeros((sum(len(part.table) for part in parts), len(names)), np.float32)
    for part, end in zip(parts, np.cumsum([len(part.table) for part in parts]), strict=True):
        table[end - len(part.table) : end, [columns[name] for name in part.names]] = part.table
    kept = np.flatnonzero((np.count_nonzero(table, axis=0) >= LEAST_EXAMPLES) | _is_relation(names))
    return Examples([each for part in parts for each in part.candidates], table[:, kept], [names[n] for n in kept])


def train(examples: Examples, truth: Array) -> tuple[Network, Array]:
    """The network, and the log odds that each example gets from one that never saw its head."""
    table, names = examples.table, examples.names
    folds = np.array([zlib.crc32(each.head.word.encode()) % FOLDS for each in examples.candidates])
    held_out = np.zeros(len(truth), np.float32)
    for fold in range(FOLDS):
        network = _fit(table[folds != fold], truth[folds != fold], names, members=2)
        held_out[folds == fold] = network.log_odds(table[folds == fold])

    # Platt's scaling, with an offset for each relation, makes a score mean the same in all of them.
    relations = _is_relation(names)
    inputs = np.column_stack([held_out, table[:, relations]])
    scaling = LogisticRegression(C=0.1).fit(inputs, truth)
    slope, *offsets = scaling.coef_[0]
    network = _fit(table, truth, names, MEMBERS)
    direct = network.direct * slope
    direct[relations] += np.array(offsets) + scaling.intercept_
    return replace(network, output=network.output * slope, direct=direct), scaling.decision_function(inputs)


def _is_relation(names: Sequence[str]) -> np.ndarray:
    return np.isin(names, LAYER_RELATIONS["conceptnet"])


def _fit(table: Array, truth: Array, names: Sequence[str], members: int) -> Network:
    is_dense = np.mean(table != 0, axis=0) > 0.5
    centre = table.mean(axis=0) * is_dense
    # A rare feature would be blown up by its own small spread.
    spread = np.where(is_dense, table.std(axis=0) + 1e-6, np.maximum(table.std(axis=0), 0.4))
    spread /= np.array([VECTOR_SCALE if " vector " in name else 1 for name in names], np.float32)
    fitted = (_descend((table - centre) / spread, truth, seed) for seed in range(members))
    hidden, hidden_bias, output, bias = (np.concatenate(each, axis=-1) for each in zip(*fitted, strict=True))
    hidden /= spread[:, None]
    # Each example has exactly one relation, which can so carry the bias.
    return Network(names, hidden, hidden_bias - centre @ hidden, output / members, _is_relation(names) * bias.mean())


def _descend(inputs: Array, truth: Array, seed: int) -> list[Array]:
    """AdamW on the log loss, with dropout on the inputs and the hidden layer, which scikit-learn's network lacks."""
    chance = np.random.default_rng(seed)
    shapes = [(inputs.shape[1], HIDDEN), (HIDDEN,), (HIDDEN,), (1,)]
    hidden, hidden_bias, output, bias = weights = [0.03 * chance.standard_normal(each, np.float32) for each in shapes]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    order = np.concatenate([chance.permutation(len(truth)) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH)

    def kept(*shape: int) -> Array:
        return np.asarray(chance.random(shape, np.float32) > DROPOUT, np.float32) / np.float32(1 - DROPOUT)

    for step, rows in enumerate(batches, 1):
        batch, mask = inputs[rows] * kept(len(rows), inputs.shape[1]), kept(len(rows), HIDDEN)
        active = np.maximum(batch @ hidden + hidden_bias, 0) * mask
        error = (expit(active @ output + bias) - truth[rows]) / len(rows)
        back = np.outer(error, output) * mask * (active > 0)
        gradients = batch.T @ back, back.sum(axis=0), active.T @ error, error.sum()
        for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            change = mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-7) + DECAY * weight
            weight -= RATE * (1 - step / len(batches)) * change
    return weights


def write(network: Network, path: Path) -> None:
    weights = {name: getattr(network, name).astype(np.float32) for name in vars(network) if name != "names"}
    np.savez_compressed(path, names=np.frombuffer("\n".join(network.names).encode(), np.uint8), **weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for store in STORES:
        parser.add_argument(f"--{store}", type=Path, required=True, metavar="STORE")
    parser.add_argument("--output", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    labels = read_labels()
    parts: list[Examples] = []
    for store in STORES:
        with aser_rdf.open_graph(getattr(arguments, store)) as graph:
            parts += examples_of(store, find_candidates(graph, shipped_patterns()).candidates, labels)
    examples = pooled(parts)
    truth = np.array([labels[each.triple].plausible for each in examples.candidates], np.float32)
    network, held_out = train(examples, truth)
    print(f"{len(truth):,} examples, {truth.mean():.0%} plausible; held-out AUC {roc_auc_score(truth, held_out):.3f}")
    write(network, arguments.output)


if __name__ == "__main__":
    main()
