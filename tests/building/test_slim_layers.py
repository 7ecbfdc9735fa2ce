"""A slim store gives the layers that a whole one gives."""

import gzip
import shutil
from functools import partial

import pytest

import aser_rdf
from aser_rdf.graph.tokens import names_token
from tests.support import triples_of

RULE = """CONSTRUCT { ?event <urn:about> ?noun . ?token a <urn:Dependent> } WHERE {
    ?event aser:token ?token . ?head aser:dependency ?token . ?token aser:tag "NN" ; aser:word ?noun }"""


def layer_lines(store):
    files = store.glob("generations/*/layers/*.nt.gz")
    return {file.name: sorted(gzip.decompress(file.read_bytes()).splitlines()) for file in files}


def data_of(store, *, tokens):
    with aser_rdf.open_graph(store) as graph:
        quads = (quad for quad in graph.database if not graph.iris.is_a("dataset", quad.subject.value))
        return {quad for quad in quads if tokens or not names_token(quad, graph.iris)}


@pytest.fixture
def stores(store_of, tmp_path):
    whole = store_of("Wolves howl. I drank tea because I was thirsty. Tom missed the train, so he took a taxi.")
    slim = shutil.copytree(whole, tmp_path / "slim")
    aser_rdf.build(store=slim, slim=True)
    return whole, slim


def test_every_layer_is_the_same_and_comes_back_with_the_tokens(layered_store, slim_layered_store, tmp_path):
    whole, slim = layered_store, shutil.copytree(slim_layered_store, tmp_path / "store")
    assert layer_lines(slim) == layer_lines(whole)
    assert all(layer_lines(slim)[f"{name}.nt.gz"] for name in ("concepts", "conceptnet", "atomic", "links"))
    assert data_of(slim, tokens=True) == data_of(whole, tokens=False)
    aser_rdf.build(store=slim, slim=False)
    assert triples_of(slim) == triples_of(whole)


def test_the_count_of_triples_follows_each_change(stores):
    _, slim = stores
    for step in (
        aser_rdf.conceptualize,
        aser_rdf.convert_conceptnet,
        aser_rdf.convert_atomic,
        partial(aser_rdf.link, "wordnet"),
        partial(aser_rdf.link, "conceptnet"),
        partial(aser_rdf.link, "wordnet", top_k=2),
        partial(aser_rdf.drop_layer, "atomic"),
    ):
        step(store=slim)
        with aser_rdf.open_graph(slim) as graph:
            assert len(graph) == len(graph.database)


def test_a_users_rule_sees_the_tokens(stores, tmp_path, caplog):
    whole, slim = stores
    (tmp_path / "about.rq").write_text(RULE)
    reports = [aser_rdf.reason(store=store, rules=tmp_path / "about.rq") for store in stores]
    assert reports[0] == reports[1] and reports[0].rules[-1].triples
    assert data_of(slim, tokens=True) == data_of(whole, tokens=False)
    assert "no token nodes" not in caplog.text
