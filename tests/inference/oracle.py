"""Equations 7 to 11 as the paper prints them, by brute force over a dictionary of weights."""

import random
from itertools import product

import pytest

from aser_rdf.inference.eventualities import infer_heads, infer_tails
from aser_rdf.inference.relations import infer_relations

TYPES = ["Reason", "Result", "ChosenAlternative", "Co_Occurrence"]


def random_weights(seed, nodes=7, edges=60):
    """A graph with parallel edges, cycles and dead ends, whose weights span many magnitudes."""
    draw = random.Random(seed)
    labels = [f"event {seed}x{number}" for number in range(nodes)]
    triples = [(head, via, tail) for head, via, tail in product(labels[1:], TYPES, labels) if head != tail]
    return {
        triple: draw.choice([1.0, 2.0, 1 / 3, draw.random() * 10 ** draw.randint(-2, 4)])
        for triple in draw.sample(triples, edges)
    }


def edge_rows(weights):
    return [(*triple, weight) for triple, weight in weights.items()]


class Oracle:
    def __init__(self, weights):
        self.weights = weights
        self.nodes = sorted({node for head, _, tail in weights for node in (head, tail)})

    def reversed(self):
        return Oracle({(tail, via, head): weight for (head, via, tail), weight in self.weights.items()})

    def without_co_occurrence(self):
        return Oracle({triple: weight for triple, weight in self.weights.items() if triple[1] != "Co_Occurrence"})

    def w(self, head, via, tail):
        return self.weights.get((head, via, tail), 0)

    def eq7(self, head, via, tail):
        return self.w(head, via, tail) and self.w(head, via, tail) / sum(self.w(head, via, t) for t in self.nodes)

    def eq8(self, head, path, tail):
        if len(path) == 1:
            return self.eq7(head, path[0], tail)
        return sum(self.eq7(head, path[0], middle) * self.eq8(middle, path[1:], tail) for middle in self.nodes)

    def eq9(self, head, via, tail):
        return self.w(head, via, tail) and self.w(head, via, tail) / sum(self.w(head, t, tail) for t in TYPES)

    def eq10(self, head, first, second, tail):
        return sum(
            self.eq11(head, first) * self.eq7(head, first, middle) * self.eq9(middle, second, tail)
            for middle in self.nodes
        )

    def eq11(self, head, via):
        typed = sum(self.w(head, via, tail) for tail in self.nodes)
        return typed and typed / sum(self.w(head, t, tail) for t, tail in product(TYPES, self.nodes))


def assert_agrees(answers, expected):
    found = {getattr(answer, "label", None) or answer.types: answer.probability for answer in answers}
    assert len(found) == len(answers)
    assert found == pytest.approx({key: value for key, value in expected.items() if value}, rel=1e-9, abs=0)
    assert list(found) == sorted(found, key=lambda key: (-float(f"{expected[key]:.9e}"), key))


def check_paths(graph, oracle, node, path):
    backwards = oracle.reversed()
    assert_agrees(infer_tails(graph, node, path), {end: oracle.eq8(node, path, end) for end in oracle.nodes})
    assert_agrees(infer_heads(graph, node, path), {end: backwards.eq8(node, path[::-1], end) for end in oracle.nodes})


def check_relations(graph, oracle, head, tail, co_occurrence):
    counted = oracle if co_occurrence else oracle.without_co_occurrence()
    assert_agrees(
        infer_relations(graph, head, tail, co_occurrence=co_occurrence),
        {(via,): counted.eq9(head, via, tail) for via in TYPES},
    )
    assert_agrees(
        infer_relations(graph, head, tail, hops=2, co_occurrence=co_occurrence),
        {pair: counted.eq10(head, *pair, tail) for pair in product(TYPES, repeat=2)},
    )
    assert_agrees(
        infer_relations(graph, head, co_occurrence=co_occurrence), {(via,): counted.eq11(head, via) for via in TYPES}
    )
