"""Every command gives the same answers from a slim store."""

import json
import shlex
import shutil

import pytest

import aser_rdf
from aser_rdf.cli import main
from aser_rdf.graph.questions import example_queries
from aser_rdf.graph.tokens import token_notice
from aser_rdf.inference.preference import RELATIONS, PreferenceSlot
from tests.support import triples_of

SEEDS = "CapableOf\tdog\tbark\nUsedFor\tknife\tcut bread\nHasProperty\ttea\thot\n"

ASKED = [
    "show 'i be hungry'",
    "show 'I was hungry.' --format json",
    "show 'hungyr kettel'",
    "show 'PersonX be hungry'",
    "infer tails 'I was hungry at noon' --via Result --explain",
    "infer tails 'Zelda is hungry' --via Result",
    "infer tails hungyr --via Result",
    "infer heads 'i be hungry' --via Reason",
    "infer relations 'i be hungry' 'i eat sandwich'",
    "infer preference dobj eat",
    "infer preference dobj eat cake",
    "infer commonsense 'i be hungry' --relation xWant --explain",
    "infer commonsense 'Zelda is hungry' --relation xWant",
    "infer support 'I was hungry, so I ate a sandwich.'",
    "mine rules --min-head-size 1",
    "mine paths",
    "mine patterns --seeds seeds.tsv",
    "search hungry",
    "search 'hot drinks' --documents",
    "ask 'Why was I hungry?'",
    "stats --sources",
    "group",
    "export --slim --format ntriples",
    *(
        f"export --format {name}"
        for name in ("edges", "occurrences", "graphml", "walks", "kgtk", "conceptnet", "atomic", "sssom")
    ),
]
#: These make the stores that are compared, are compared in other tests, or read no store.
OTHERS = {
    *("build", "conceptualize", "aggregate", "convert", "link", "reason", "validate", "drop", "query"),
    *("remove", "import", "attach", "repair", "migrate", "serve", "mcp"),
    *("demo", "extract", "score", "train"),
}


@pytest.fixture(scope="module")
def stores(layered_store, slim_layered_store, tmp_path_factory):
    """The same store whole and slim, each with the layers that were derived from it."""
    folder = tmp_path_factory.mktemp("answers")
    for name, store in (("whole", layered_store), ("slim", slim_layered_store)):
        (folder / name).mkdir()
        (folder / name / "seeds.tsv").write_text(SEEDS)
        shutil.copytree(store, folder / name / "aser-store")
    return folder / "whole", folder / "slim"


@pytest.fixture
def both(stores, cli, monkeypatch):
    monkeypatch.delenv("ASER_RDF_STORE", raising=False)

    def run(*arguments, status=0):
        for folder in stores:
            monkeypatch.chdir(folder)
            result = cli(*arguments, status=status)
            assert "token nodes" not in result.stderr
            yield result.stdout + (result.stderr if status else "")

    return run


def test_no_command_is_forgotten():
    assert set(main.list_commands(None)) <= {line.split()[0] for line in ASKED} | OTHERS


@pytest.mark.parametrize("line", ASKED)
def test_a_command_prints_the_same(both, line):
    whole, slim = both(*shlex.split(line), status=int("kettel" in line))
    if line.startswith("export"):
        whole, slim = sorted(whole.splitlines()), sorted(slim.splitlines())
    assert whole == slim
    assert whole


def test_the_layers_are_the_same(stores, both):
    assert all("conforms" in printed for printed in both("validate"))
    whole, slim = (triples_of(folder / "aser-store") for folder in stores)
    sizes = ("void#triples", "void#entities")
    assert {line for line in whole ^ slim if not any(each in line for each in sizes)} == {
        line for line in whole if "/id/token/" in line
    }


def test_the_counts_are_the_same(both):
    whole, slim = map(json.loads, both("stats", "--format=json"))
    assert {name for name in whole if whole[name] != slim[name]} == {"triples", "settings"}


def test_the_shipped_queries_that_need_no_tokens(stores, both):
    with aser_rdf.open_graph(stores[1] / "aser-store") as graph:
        notices = {
            name: token_notice(query, graph.folder, graph.manifest, graph.prefixes)
            for name, query in example_queries().items()
        }
    assert [name for name in notices if notices[name]] == ["adjectives-of-tea"]
    for name in (name for name in notices if not notices[name]):
        whole, slim = both("query", name, "--format=tsv")
        assert sorted(whole.splitlines()) == sorted(slim.splitlines()), name


@pytest.mark.parametrize("relation", RELATIONS)
def test_preferences_from_the_shards_are_those_of_the_queries(sample_graph, slim_store, relation):
    with aser_rdf.open_graph(slim_store) as slim:
        found = [
            [
                list(PreferenceSlot(graph, relation, word).counts.items())
                for word in ("be", "eat", "dog", "bark", "have")
            ]
            for graph in (sample_graph, slim)
        ]
    assert found[0] == found[1]
    assert any(found[0])
