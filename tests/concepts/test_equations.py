"""Equations 2 to 6 against their formulas, written out as loops."""

import random
from collections import Counter, defaultdict
from itertools import product
from math import prod

import pytest
from pyoxigraph import NamedNode

from aser_rdf import open_graph
from aser_rdf.concepts import algebra, layer
from aser_rdf.concepts.layer import conceptualize
from aser_rdf.concepts.reading import concepts_of, read_concepts, read_instances
from aser_rdf.graph.sparql import python_rows, shipped
from aser_rdf.graph.vocabulary import ASER
from tests.concepts.parses import clause, make_store

NOUNS = ["dax", "wug", "fep", "zup"]
PEOPLE = ["i", "you"]
TOP_K = 3
EDGES = """
    SELECT ?head ?type ?tail ?weight ?same WHERE {
        ?edge aser:layer "concepts" ; aser:head/rdfs:label ?head ; aser:tail/rdfs:label ?tail ;
            aser:relationType ?type ; aser:weight ?weight ; aser:sameSubjectWeight ?same
    }
"""


class RandomGraph:
    def __init__(self, seed, folder):
        rng = random.Random(seed)
        self.counts = {
            noun: {concept: rng.uniform(1, 50) for concept in rng.sample("ABCDEFG", rng.randint(1, 6))}
            for noun in NOUNS[:-1]
        }
        clauses = list(product(PEOPLE + NOUNS, ["eat", "see"], NOUNS))
        self.frequencies = {words: rng.randint(1, 9) for words in rng.sample(clauses, 20)}
        triples = list(product(self.frequencies, ["Reason", "Result", "Co_Occurrence"], self.frequencies))
        self.edges = {triple: rng.uniform(0.01, 5) for triple in rng.sample(triples, 60)}
        self.taxonomy = folder / "isa.tsv"
        self.taxonomy.write_text(
            "".join(f"{concept}\t{noun}\t{n!r}\n" for noun, own in self.counts.items() for concept, n in own.items())
        )
        self.store = make_store(
            folder / "store",
            {clause(*words): frequency for words, frequency in self.frequencies.items()},
            [(clause(*head), kind, clause(*tail), weight) for (head, kind, tail), weight in self.edges.items()],
        )

    def conceptualize(self):
        return conceptualize(store=self.store, taxonomy=self.taxonomy, top_k=TOP_K)

    def word(self, word):
        if word not in self.counts:
            return [("PersonX" if word in PEOPLE else word, 1.0)]
        total = sum(self.counts[word].values())
        return [(concept, count / total) for concept, count in Counter(self.counts[word]).most_common(TOP_K)]

    def eq2(self, words):
        labels = (
            (" ".join(w for w, _ in choice), prod(p for _, p in choice)) for choice in product(*map(self.word, words))
        )
        return Counter({label[0].upper() + label[1:]: probability for label, probability in labels})

    def eq6(self, wanted=lambda head, tail: True):
        sums = defaultdict(float)
        for (head, kind, tail), weight in self.edges.items():
            for (one, p), (other, q) in product(self.eq2(head).items(), self.eq2(tail).items()):
                sums[one, kind, other] += p * weight * q * wanted(head, tail)
        return sums


def close(expected):
    return pytest.approx(dict(expected), rel=1e-9, abs=1e-12)


def stored_edges(graph):
    rows = python_rows(graph.select(EDGES))
    return {(head, kind.removeprefix(ASER.iri), tail): (weight, same) for head, kind, tail, weight, same in rows}


def weights(graph, query, **arguments):
    rows = python_rows(graph.select(shipped(f"concepts/{query}"), **arguments))
    return {(kind.removeprefix(ASER.iri), label): weight for kind, _, label, weight in rows}


def concept_nodes(graph):
    query = (
        "SELECT ?c ?label ?weight { ?c a aser:ConceptualizedEventuality ; rdfs:label ?label ; aser:frequency ?weight }"
    )
    return [(NamedNode(iri), label, weight) for iri, label, weight in python_rows(graph.select(query))]


@pytest.fixture(scope="module", params=range(3))
def case(request, tmp_path_factory):
    made = RandomGraph(request.param, tmp_path_factory.mktemp("random"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(algebra, "HEADS_PER_BLOCK", 7)
        patch.setattr(layer, "EVENTUALITIES_PER_BATCH", 8)
        made.conceptualize()
    with open_graph(made.store) as graph:
        yield made, graph


def test_equation_2(case):
    made, graph = case
    for words in made.frequencies:
        linked = read_concepts(graph, graph.iris.eventuality(clause(*words)))
        assert {label: p for _, label, p in linked} == close(made.eq2(words))
    unseen = ("dax", "bite", "wug")
    assert {label: p for _, label, p in concepts_of(graph, clause(*unseen))} == close(made.eq2(unseen))


def test_equation_3(case):
    made, graph = case
    expected = defaultdict(float)
    for words, frequency in made.frequencies.items():
        for label, probability in made.eq2(words).items():
            expected[label] += probability * frequency
    assert {label: weight for _, label, weight in concept_nodes(graph)} == close(expected)
    from_instances = {
        label: sum(each.probability * each.frequency for each in read_instances(graph, node))
        for node, label, _ in concept_nodes(graph)
    }
    assert from_instances == close(expected)


def test_equation_4(case):
    made, graph = case
    for node, label, _ in concept_nodes(graph):
        expected = defaultdict(float)
        for (head, kind, tail), weight in made.edges.items():
            if probability := made.eq2(head)[label]:
                expected[kind, " ".join(tail)] += probability * weight
        assert weights(graph, "eq4-concept-to-eventuality", concept=node) == close(expected)


def test_equation_5(case):
    made, graph = case
    expected = {words: defaultdict(float) for words in made.frequencies}
    for (head, kind, tail), weight in made.edges.items():
        for label, probability in made.eq2(tail).items():
            expected[head][kind, label] += weight * probability
    for words, sums in expected.items():
        node = graph.iris.eventuality(clause(*words))
        assert weights(graph, "eq5-eventuality-to-concept", eventuality=node) == close(sums)


def test_equation_6_at_query_time(case):
    made, graph = case
    found = {
        (label, *rest): weight
        for node, label, _ in concept_nodes(graph)
        for rest, weight in weights(graph, "eq6-concept-to-concept", concept=node).items()
    }
    assert found == close(made.eq6())


def test_stored_edges_join_leading_concepts_and_have_the_whole_sum_of_equation_6(case):
    made, graph = case

    def leading(words):
        return [label for label, _ in sorted(made.eq2(words).items(), key=lambda each: (-each[1], each[0]))[:TOP_K]]

    keys = {key for head, kind, tail in made.edges for key in product(leading(head), [kind], leading(tail))}
    whole, same = made.eq6(), made.eq6(lambda head, tail: head[0] == tail[0] and head[0] in PEOPLE)
    stored = stored_edges(graph)
    assert len(stored) <= TOP_K**2 * len(made.edges)
    assert {key: both[0] for key, both in stored.items()} == close({key: whole[key] for key in keys})
    assert {key: both[1] for key, both in stored.items()} == close({key: same[key] for key in keys})


def test_past_the_limit_the_heaviest_edges_are_kept(tmp_path, monkeypatch, caplog):
    made = RandomGraph(0, tmp_path)
    made.conceptualize()
    with open_graph(made.store) as graph:
        heaviest = sorted((weight for weight, _ in stored_edges(graph).values()), reverse=True)[:60]
    monkeypatch.setattr(layer, "EDGES_ALWAYS_ALLOWED", 0)
    monkeypatch.setattr(layer, "EDGES_PER_OBSERVED_EDGE", 1)
    made.conceptualize()
    with open_graph(made.store) as graph:
        assert sorted((weight for weight, _ in stored_edges(graph).values()), reverse=True) == heaviest
    assert "kept the heaviest 60 of" in caplog.text


def test_the_same_subject_weight_follows_the_order_of_the_text(tmp_path):
    he_eat, he_go, tom_starve, tom_shout = (
        clause(*each.split()) for each in ("he eat", "he go", "Tom starve", "Tom shout")
    )
    edges = [
        # "Because Tom starved, he ate."
        (he_eat, "Reason", tom_starve, 1), (tom_starve, "Co_Occurrence", he_eat, 1),
        # "He went because Tom shouted."
        (he_go, "Reason", tom_shout, 1), (he_go, "Co_Occurrence", tom_shout, 1),
    ]  # fmt: skip
    conceptualize(store=make_store(tmp_path, dict.fromkeys([he_eat, he_go, tom_starve, tom_shout], 1), edges))
    with open_graph(tmp_path) as graph:
        stored = stored_edges(graph)
    assert stored["PersonX eat", "Reason", "PersonX starve"] == (1, 1)
    assert stored["PersonX go", "Reason", "PersonX shout"] == (1, 0)
