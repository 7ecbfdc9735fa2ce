import json
from collections import Counter, defaultdict
from itertools import pairwise

import pytest

import aser_rdf
from aser_rdf.graph.scans import scan_edges


@pytest.fixture(scope="module")
def walks(sample_store):
    with aser_rdf.open_graph(sample_store) as graph:
        return list(aser_rdf.sample_walks(graph, 2_000, length=4))


def test_a_walk_is_a_path_of_stored_edges_that_does_not_come_back(walks, sample_graph):
    stored = {edge.iri: edge for edge in scan_edges(sample_graph)}
    assert len(walks) == 2_000
    assert 2 <= max(len(walk.edges) for walk in walks) <= 4
    for walk in walks:
        edges = [stored[edge.iri] for edge in walk.edges]
        assert [(each.type, each.weight) for each in edges] == [(each.type, each.weight) for each in walk.edges]
        assert all(one.tail == other.head for one, other in pairwise(edges))
        assert len({edges[0].head, *(edge.tail for edge in edges)}) == len(edges) + 1
        assert all(edge.type != "Co_Occurrence" for edge in edges)


def test_two_events_are_joined_in_one_split_only(walks):
    splits = defaultdict(set)
    for walk in walks:
        for edge in walk.edges:
            splits[frozenset((edge.head, edge.tail))].add(walk.split)
    assert {len(each) for each in splits.values()} == {1}
    counts = Counter(walk.split for walk in walks)
    assert counts["train"] > 3 * max(counts["dev"], counts["test"])
    assert min(counts["dev"], counts["test"]) > 0


def test_one_fact_in_other_words_stays_in_its_split(store_of):
    pairs = [("ate", "was hungry"), ("slept", "was tired"), ("cried", "fell"), ("ran", "was late"), ("won", "trained")]
    text = (
        " ".join(f"She {effect} because she {cause}. He {cause}, so he {effect}.\n\n" for effect, cause in pairs)
        + "They said that the pipe burst because it froze."
    )
    with aser_rdf.open_graph(store_of(text)) as graph:
        splits = defaultdict(set)
        for walk in aser_rdf.sample_walks(graph, 40, length=1):
            (edge,) = walk.edges
            splits[frozenset(label.partition(" ")[2] for label in (edge.head, edge.tail))].add(walk.split)
            assert "pipe" not in walk.text
    assert [len(each) for each in splits.values()] == [1] * len(pairs)


def test_edges_are_drawn_by_weight_and_imported_labels_are_inflected(store_of):
    seen = {"cat": 1, "fox": 2, "hen": 3, "cow": 4, "pig": 5, "owl": 10}
    rows = [
        ("i open door", "Result", "i see dog", 25),
        *(("i see dog", "Result", f"she see {x}", seen[x]) for x in seen),
    ]
    with aser_rdf.open_graph(store_of(rows)) as graph:
        walks = list(aser_rdf.sample_walks(graph, 5_000))
    assert Counter(walk.edges[0].weight for walk in walks) == {weight: 100 * weight for *_, weight in rows}
    splits = {walk.edges[0].weight: walk.split for walk in walks}
    open_to_it = [weight for weight in seen.values() if splits[weight] == splits[25]]
    onward = Counter(walk.edges[1].weight for walk in walks if walk.edges[1:])
    assert len(open_to_it) > 1
    assert onward == {weight: pytest.approx(2_500 * weight / sum(open_to_it), abs=75) for weight in open_to_it}
    assert "I see dog, so she sees hen." in {walk.text for walk in walks}


def test_the_seed_decides_the_file_and_a_split_is_a_part_of_it(cli, sample_store, tmp_path):
    def lines(*options):
        return cli("export", "--store", sample_store, "--format", "walks", "--walks", 60, *options).stdout.splitlines()

    cli("export", "--store", sample_store, "-o", tmp_path / "a.walks.jsonl", "--walks", 60, "--seed", 7)
    whole = (tmp_path / "a.walks.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines("--seed", 7, "--split", "train") == [line for line in whole if json.loads(line)["split"] == "train"]
    assert lines("--seed", -7) != whole
    assert list(json.loads(whole[0])) == ["text", "edges", "split"]


def test_where_and_types_choose_the_edges(incident_graph):
    walks = list(aser_rdf.sample_walks(incident_graph, where="site=Yard", types="Reason,Result"))
    assert "A worker slipped because the ramp was icy." in " ".join(walk.text for walk in walks)
    assert {edge.type for walk in walks for edge in walk.edges} == {"Reason", "Result"}
    assert not any("wet floor" in walk.text for walk in walks)


def test_a_store_without_such_edges_says_so(incident_graph, caplog):
    assert not list(aser_rdf.sample_walks(incident_graph, types="Exception"))
    assert "there is no walk" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"walks": 0}, "number of walks"),
        ({"walk_length": 101}, "length must be from 1 to 100"),
        ({"split": "all"}, "unknown split"),
        ({"types": "Co_Occurrence"}, "no connective says them"),
        ({"groups": True}, "does not apply to walks"),
        ({"format": "turtle", "seed": 0}, "--seed does not apply to turtle"),
    ],
)
def test_bad_options_are_refused_before_a_file_is_made(sample_graph, tmp_path, options, message):
    with pytest.raises(aser_rdf.UsageError, match=message):
        aser_rdf.export(sample_graph, tmp_path / "a.walks.jsonl", **options)
    assert not list(tmp_path.iterdir())
