"""Aggregation and patching, on random edge lists, against sums in plain Python."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aser_rdf
from aser_rdf.building import observed
from aser_rdf.graph.sparql import python_rows
from tests.support import triples_of

nodes = st.sampled_from("abcde")
edges = st.tuples(nodes, st.sampled_from(["Reason", "Result"]), nodes, st.sampled_from([0.1, 1 / 3, 0.7, 1.0, 2.5]))
files = st.lists(st.lists(edges, min_size=1, max_size=6).map(tuple), min_size=3, max_size=3, unique=True)


def expected_weights(rows, core):
    frequency = Counter(label for head, _, tail, _ in rows for label in (head, tail))
    weights, pairs = Counter(), Counter()
    for head, kind, tail, weight in rows:
        weights[head, kind, tail] += weight
        pairs[head, tail] += weight
    return {
        (head, kind, tail): weight
        for (head, kind, tail), weight in weights.items()
        if not core or (min(frequency[head], frequency[tail]) > 1 and round(pairs[head, tail], 6) > 1)
    }


def import_all(folder, store, order, core):
    for step, number in enumerate(order):
        aser_rdf.import_graph(folder / f"{number}.tsv", store=store)
        if step == 0 and core:
            aser_rdf.build(store=store, core=True)


@settings(max_examples=4)
@given(files, st.booleans())
def test_patches_give_the_graph_of_a_whole_build(tmp_path_factory, contents, core):
    folder = tmp_path_factory.mktemp("lists")
    for number, rows in enumerate(contents):
        (folder / f"{number}.tsv").write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(observed, "LARGEST_PATCH", 100)
        import_all(folder, folder / "patched", (2, 1, 0), core)
        aser_rdf.remove(folder / "2.tsv", store=folder / "patched")
    import_all(folder, folder / "whole", (0, 1), core)

    assert triples_of(folder / "patched") == triples_of(folder / "whole")
    with aser_rdf.open_graph(folder / "patched") as graph:
        assert len(graph) == len(graph.database)
        found = graph.select(
            """SELECT ?head ?type ?tail ?weight { [] aser:weight ?weight ; aser:head/rdfs:label ?head ;
               aser:relationType/rdfs:label ?type ; aser:tail/rdfs:label ?tail }"""
        )
        weights = {tuple(edge): weight for *edge, weight in python_rows(found)}
    assert weights == pytest.approx(expected_weights(contents[0] + contents[1], core))
