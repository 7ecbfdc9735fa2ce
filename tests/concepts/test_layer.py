import pytest

import aser_rdf
from aser_rdf.concepts import layer
from aser_rdf.concepts.layer import conceptualize
from aser_rdf.concepts.reading import concepts_of
from tests.concepts.parses import clause, make_store
from tests.support import triples_of

DRINK, THIRST, SLEEP = clause("i", "drink", "tea"), clause("i", "thirst"), clause("dog", "sleep")


@pytest.fixture
def store(tmp_path):
    return make_store(tmp_path / "store", {DRINK: 5, THIRST: 6, SLEEP: 1}, [(DRINK, "Reason", THIRST, 2)])


def labels(store, eventuality):
    with aser_rdf.open_graph(store) as graph:
        return [concept.label for concept in concepts_of(graph, eventuality)]


def test_twice_equals_once_and_drop_restores_the_graph(store):
    before = triples_of(store)
    conceptualize(store=store)
    once = triples_of(store)
    conceptualize(store=store, top_k=1)
    conceptualize(store=store)
    assert triples_of(store) == once != before
    aser_rdf.drop_layer("concepts", store=store)
    assert triples_of(store) == before


def test_the_command_on_the_sample(cli, sample_copy):
    assert "concepts of" in cli("conceptualize", "--store", sample_copy).stdout
    assert "PersonX eat Food" in cli("show", "PersonX be hungry", "--store", sample_copy).stdout
    cli("validate", "--store", sample_copy)


def test_a_large_graph_takes_frequent_eventualities_and_says_so(store, monkeypatch, caplog):
    monkeypatch.setattr(layer, "LARGE_GRAPH", 2)
    assert conceptualize(store=store).eventualities == 2
    assert "seen 5 times or more" in caplog.text
    assert conceptualize(store=store, min_frequency=1).eventualities == 3
    assert conceptualize(store=store, min_frequency=6).relations == 0
    assert conceptualize(store=store, min_frequency=7).concepts == 0
    assert "lower --min-frequency" in caplog.text


def test_the_store_keeps_its_taxonomy_for_unseen_events(store, tmp_path):
    taxonomy = tmp_path / "isa.tsv"
    taxonomy.write_text('brew "x" <y>\ttea\t1\nbrew "x" <y>\tkombucha\t1\n')
    conceptualize(store=store, taxonomy=taxonomy)
    taxonomy.unlink()
    assert labels(store, clause("Tom", "drink", "kombucha")) == labels(store, DRINK) == ['PersonX drink Brew-"x"-<y>']
    assert labels(store, SLEEP) == ["Dog sleep"]
    for _ in range(2):
        conceptualize(store=store)
    assert labels(store, SLEEP) == ["Animal sleep"]
    assert not list((store / "taxonomies").iterdir())


def test_a_bad_taxonomy_leaves_the_layer_as_it_was(cli, store, tmp_path):
    conceptualize(store=store)
    before = triples_of(store)
    (tmp_path / "isa.tsv").write_text("drink\ttea\t1\ndrink\tmilk\n")
    assert "line 2" in cli("conceptualize", "--store", store, "--taxonomy", tmp_path / "isa.tsv", status=1).stderr
    assert "no such file" in cli("conceptualize", "--store", store, "--taxonomy", tmp_path / "x", status=1).stderr
    cli("conceptualize", "--store", store, "--top-k", 1000, status=2)
    assert triples_of(store) == before


def test_an_edge_list_has_no_concepts(cli, store_of, caplog):
    store = store_of([("i drink", "Reason", "i be thirsty", 1)])
    assert "no parsed eventualities" in cli("conceptualize", "--store", store, status=1).stderr
    assert conceptualize(store=make_store(store, {DRINK: 1})).eventualities == 1
    assert "2 eventualities have no parse" in caplog.text
