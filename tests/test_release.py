"""The two promises: released names keep working, and a released store opens whole."""

import pytest

import aser_rdf
from aser_rdf.graph.manifest import FORMAT_VERSION
from tests.support import triples_of
from tests.surface import PINS, RELEASED, surface, unpack

FIRST_LAYERS = {"concepts", "entailments", "predictions", "conceptnet", "atomic", "links"}
#: The layers of the released store of each format.
LAYERS = {1: FIRST_LAYERS, 2: FIRST_LAYERS | {"attached-hazards", "groups", "partial"}}


@pytest.fixture(params=range(1, FORMAT_VERSION + 1), ids="format {}".format)
def released(request, tmp_path):
    """A store as a release wrote it, and the triples that it held then. ``tests/released_store.py`` makes a new one."""
    store = unpack(RELEASED / f"store-{request.param}.tar.xz", tmp_path)
    return store, set((tmp_path / "triples.nt").read_text(encoding="utf-8").splitlines())


def test_every_public_name_is_pinned_and_every_pin_holds(sample_store):
    pinned, present = set(PINS.read_text().splitlines()), surface(sample_store)
    assert not pinned - present, "a released name is gone"
    assert not present - pinned, "pin the new names with `python -m tests.surface`"


def test_a_released_store_opens_whole(released):
    store, triples = released
    assert triples_of(store) == triples
    with aser_rdf.open_graph(store) as graph:
        layers = aser_rdf.stats(graph)["layers"]
        current = {layer["name"] for layer in layers if layer["triples"] and not layer["stale"]}
        assert current == LAYERS[graph.manifest.format]
        assert list(aser_rdf.validate(graph)) == []
        assert aser_rdf.infer_tails(graph, "i be hungry", "Result")[0].label == "i eat pizza"


def test_a_released_store_can_be_built_upon(released, tmp_path):
    store, triples = released
    (tmp_path / "more.txt").write_text("I was hungry, so I ate a pizza.")
    aser_rdf.build(tmp_path / "more.txt", store=store)
    with aser_rdf.open_graph(store) as graph:
        assert aser_rdf.find_node(graph, "i be hungry").frequency == 3
    aser_rdf.remove("more.txt", store=store)
    # A writer brings the ontology and the description up to date.
    data = {
        triple
        for triple in triples
        if triple.startswith("<https://w3id.org/aser-rdf/id/") and "/dataset/" not in triple
    }
    assert data <= triples_of(store)


def test_the_second_format_keeps_its_fields_its_new_edges_and_its_parses(tmp_path):
    with aser_rdf.open_graph(unpack(RELEASED / "store-2.tar.xz", tmp_path)) as graph:
        [cause] = aser_rdf.ask(graph, "What causes leaks?", where="floor<=0", by="date:year").answers
        assert (cause.label.lower(), cause.by) == ("corrosion", {"2024": 2})
        assert {passage.key for passage in cause.passages} == {"A3", "A4"}
        assert aser_rdf.infer_tails(graph, "coating", "Prevention")[0].label == "corrosion"
        assert aser_rdf.infer_tails(graph, "tom open window", "Purpose")[0].label == "tom cool room"
        # The store is slim, so this comes from its shards.
        assert [token.dependency for token in aser_rdf.describe(graph, "dog bark").tokens] == ["nsubj", "ROOT"]
