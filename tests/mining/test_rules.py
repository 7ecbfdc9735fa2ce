import json
from itertools import combinations, product
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import aser_rdf
from aser_rdf.mining import matrices
from aser_rdf.mining.counting import Facts
from aser_rdf.mining.rules import Thresholds, find_rules, mine_rules
from aser_rdf.model import RelationType
from benchmarks.mining import amie_rules, our_rules

AMIE = Path(__file__).parent / "amie"
TYPES = [RelationType.PRECEDENCE, RelationType.REASON, RelationType.CO_OCCURRENCE]
NODES = 6

graphs = st.sets(st.tuples(st.integers(0, NODES - 1), st.sampled_from(TYPES), st.integers(0, NODES - 1)), max_size=30)


def facts_of(edges, nodes=NODES):
    ends = {name: np.array([(h, t) for h, kind, t in edges if kind == name], int).reshape(-1, 2) for name in TYPES}
    return Facts({name: matrices.from_pairs(*pairs.T, nodes) for name, pairs in ends.items()})


def brute_force(edges, thresholds):
    """AMIE's definitions, on every binding of every closed and connected rule."""

    def atoms(one, other):
        return [atom for name in TYPES for atom in ((one, name, other), (other, name, one))]

    def figures(body, head):
        facts = {(h, t) for h, name, t in edges if name == head}
        bindings = (dict(zip(("?a", "?b", "?c"), nodes, strict=True)) for nodes in product(range(NODES), repeat=3))
        pairs = {(of["?a"], of["?b"]) for of in bindings if all((of[h], name, of[t]) in edges for h, name, t in body)}
        subjects, objects = {h for h, _ in facts}, {t for _, t in facts}
        known = [(a, b) for a, b in pairs if (a in subjects if len(subjects) >= len(objects) else b in objects)]
        return len(pairs & facts), len(facts), len(pairs), len(known)

    direct = atoms("?a", "?b")
    bodies = [*combinations(direct, 1), *combinations(direct, 2), *product(atoms("?a", "?c"), atoms("?c", "?b"))]
    rules = {}
    for body, head in product(bodies, TYPES):
        support, head_size, body_size, pca_body_size = counts = figures(body, head)
        if ("?a", head, "?b") in body or not support or head_size < thresholds.min_head_size:
            continue
        parents = [figures([atom], head) for atom in body if atom in direct and len(body) == 2]
        if (
            support / head_size >= thresholds.min_head_coverage
            and support / body_size >= thresholds.min_confidence
            and support / pca_body_size >= thresholds.min_pca_confidence
            and all(support / pca_body_size > parent[0] / parent[3] for parent in parents)
        ):
            rules[frozenset(body), head] = counts
    return rules


shares = st.sampled_from([0, 0.1, 1 / 3, 0.5])


@given(graphs, st.builds(Thresholds, shares, shares, shares, st.integers(0, 4)), st.sampled_from([3, 1000]))
def test_rules_agree_with_brute_force(edges, thresholds, block):
    with patch.object(matrices, "BLOCK", block):
        found = [rule for _, rule in find_rules(facts_of(edges), thresholds)]
    assert {
        (frozenset(rule.body), rule.head.type): (rule.support, rule.head_size, rule.body_size, rule.pca_body_size)
        for rule in found
    } == brute_force(edges, thresholds)
    assert len(found) == len(set(map(str, found)))


def test_rules_and_figures_are_amies(cli, tmp_path):
    cli("import", AMIE / "small.tsv.gz", "--store", tmp_path)
    rows = json.loads(cli("mine", "rules", "--store", tmp_path, "--min-confidence", 0.1, "--format", "json").stdout)
    assert our_rules(rows) == amie_rules(AMIE / "small.rules.tsv")


def test_a_hub_is_counted_without_listing_its_pairs():
    spokes = 100_000
    edges = [(0, TYPES[0], node) for node in range(1, spokes + 1)] + [(1, TYPES[1], 2)]
    found = find_rules(facts_of(edges, spokes + 1), Thresholds(0, 0, 0.01, 1))
    assert [(str(rule), rule.body_size) for _, rule in found] == [
        ("?c Precedence ?a & ?c Precedence ?b => ?a Reason ?b", spokes**2)
    ]


@pytest.mark.parametrize("concepts", [False, True])
def test_instances_and_queries_bear_out_the_figures(concept_graph, concepts):
    rules = mine_rules(concept_graph, concepts=concepts, min_head_size=10, limit=15)
    assert len(rules) == 15
    for rule in rules:
        concluded = set(concept_graph.query(rule.query))
        assert len(concluded) == rule.body_size
        assert sum(bool(concept_graph.query(f"ASK {{ {triple} }}")) for triple in concluded) == rule.support
        assert len(rule.instances) == min(3, rule.support)
        for labels in rule.instances:
            edges = (f"{atom.head} aser:{atom.type.property_name} {atom.tail} ." for atom in (*rule.body, rule.head))
            names = (f"{variable} rdfs:label {json.dumps(label)} ." for variable, label in labels.items())
            assert concept_graph.query(f"ASK {{ {' '.join([*names, *edges])} }}")


def test_co_occurrence_is_left_out_unless_asked_for(sample_graph):
    assert not any("Co_Occurrence" in str(rule) for rule in mine_rules(sample_graph, min_head_size=1, instances=0))
    assert any("Co_Occurrence" in str(rule) for rule in mine_rules(sample_graph, co_occurrence=True, instances=0))


def test_derived_edges_are_no_facts(cli, store_of, planted):
    store = store_of(planted)
    command = ("mine", "rules", "--store", store, "--min-head-size", 5)
    before = cli(*command).stdout
    assert "?a Reason ?c & ?c Restatement ?b => ?a Reason ?b" in before
    assert "-Restatement-> restated" in before
    cli("reason", "--store", store)
    cli("reason", "--store", store, "--predict", "--min-head-size", 5)
    assert cli(*command).stdout == before


def test_a_small_graph_is_told_which_threshold_to_lower(cli, store_of):
    store = store_of([("a", "Co_Occurrence", "b")])
    result = cli("mine", "rules", "--store", store, "--format", "json")
    assert json.loads(result.stdout) == []
    assert "--min-head-size" in result.stderr
    assert "No rule" in cli("mine", "rules", "--store", store, "--min-head-size", 0).stdout


def test_bad_arguments_are_refused(cli, sample_store, sample_graph):
    assert "conceptualize" in cli("mine", "rules", "--store", sample_store, "--concepts", status=1).stderr
    cli("mine", "rules", "--store", sample_store, "--min-confidence", "nan", status=2)
    with pytest.raises(aser_rdf.UsageError, match="min-pca-confidence"):
        mine_rules(sample_graph, min_pca_confidence=10)
