import json
from collections import Counter, defaultdict
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import aser_rdf
from aser_rdf.graph.sparql import python_rows
from aser_rdf.mining import matrices
from aser_rdf.mining.paths import count_paths, mine_paths

LINKS = """
SELECT ?from ?link ?to {
  { ?edge a aser:Relation ; aser:head ?from ; aser:tail ?to ; aser:relationType/rdfs:label ?link
    FILTER (?link != "Co_Occurrence") }
  UNION { ?edge aser:instance ?from ; aser:concept ?to BIND ("Conceptualization" AS ?link) }
  UNION { ?edge aser:instance ?to ; aser:concept ?from BIND ("ConceptInstantiation" AS ?link) }
}
"""


def enumerate_paths(edges, hops):
    """Every path that visits no node twice, as its nodes and its links."""
    leaving = defaultdict(list)
    for start, link, end in edges:
        leaving[start].append((link, end))
    paths = [((start,), ()) for start in leaving]
    for _ in range(hops):
        paths = [
            ((*nodes, end), (*links, link))
            for nodes, links in paths
            for link, end in leaving[nodes[-1]]
            if end not in nodes
        ]
    return paths


@given(
    st.sets(st.tuples(st.integers(0, 5), st.sampled_from([0, 1, 31]), st.integers(0, 5)), max_size=50),
    st.integers(1, 3),
    st.sampled_from([3, 1000]),
)
def test_counts_agree_with_enumeration(edges, hops, block):
    ends = [np.array([(a, b) for a, link, b in edges if link == n and a != b], int).reshape(-1, 2) for n in range(32)]
    with patch.object(matrices, "BLOCK", block):
        counts = count_paths([matrices.from_pairs(*pairs.T, 6) for pairs in ends], hops)
    expected = Counter(links for _, links in enumerate_paths(edges, hops))
    assert {tuple(links): counts[tuple(links)] for links in np.argwhere(counts)} == expected


@pytest.mark.parametrize("hops", [1, 2, 3])
def test_meta_paths_over_eventualities_and_concepts_agree_with_enumeration(concept_graph, hops):
    labels = dict(python_rows(concept_graph.select("SELECT ?node ?label { ?node rdfs:label ?label }")))
    expected = defaultdict(list)
    for nodes, links in enumerate_paths(python_rows(concept_graph.select(LINKS)), hops):
        expected[tuple(node.split("/")[-2] for node in nodes), links].append(nodes)

    found = mine_paths(concept_graph, hops=hops, instances=1)
    assert {(path.nodes, path.links): path.count for path in found} == {
        key: len(each) for key, each in expected.items()
    }
    assert [path.count for path in found] == sorted((path.count for path in found), reverse=True)
    for path in found:
        (instance,) = path.instances
        assert instance in {tuple(map(labels.get, nodes)) for nodes in expected[path.nodes, path.links]}
    for path in found[:: len(found) // 8]:
        rows = [row[hops + 1 :] for row in python_rows(concept_graph.select(path.query))]
        assert sorted(rows) == sorted(expected[path.nodes, path.links])


def test_instances_follow_the_seed(concept_graph):
    one, again, other = (mine_paths(concept_graph, seed=seed, limit=3) for seed in (1, 1, 2))
    assert one == again != other
    assert [path.count for path in one] == [path.count for path in other]


@pytest.mark.parametrize(
    ("nodes", "kinds"),
    [("eventualities", {"eventuality"}), ("concepts", {"concept"}), ("mixed", {"eventuality", "concept"})],
)
def test_paths_can_be_kept_to_kinds_of_node(concept_graph, nodes, kinds):
    assert {frozenset(path.nodes) for path in mine_paths(concept_graph, nodes=nodes, instances=0)} == {frozenset(kinds)}


def test_a_chosen_path_is_written_as_a_query_that_ignores_entailments(cli, store_of, tmp_path):
    store = store_of([("a", "Reason", "b"), ("b", "Result", "c"), ("b", "Result", "a"), ("d", "Reason", "b")])
    cli("reason", "--store", store)
    result = cli("mine", "paths", "--store", store, "--via", "reason", "--via", "Result", "-o", tmp_path)
    assert result.stdout.startswith("E1 -Reason-> E2 -Result-> E3  (count 3)\n")
    assert "  - a -> b -> c\n" in result.stdout
    rows = cli("query", tmp_path / "E1-Reason-E2-Result-E3.rq", "--store", store, "--format", "json").stdout
    assert len(json.loads(rows)["results"]["bindings"]) == 3


def test_a_graph_without_paths_says_so(cli, store_of):
    store = store_of([("a", "Co_Occurrence", "b")])
    assert "no such path" in cli("mine", "paths", "--store", store, "--hops", 3).stdout
    (row,) = json.loads(cli("mine", "paths", "--store", store, "--via", "Co_Occurrence", "--format", "json").stdout)
    assert (row["count"], row["instances"]) == (1, [["a", "b"]])


def test_bad_arguments_are_refused(sample_graph):
    with pytest.raises(aser_rdf.UsageError, match=r"Precedence.*Conceptualization"):
        mine_paths(sample_graph, via=["Because"])
    with pytest.raises(aser_rdf.UsageError, match="1 to 3 hops"):
        mine_paths(sample_graph, via=["Reason"] * 4)
    with pytest.raises(aser_rdf.StoreError, match="conceptualize"):
        mine_paths(sample_graph, via=["Conceptualization"])
