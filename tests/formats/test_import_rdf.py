import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import rdflib
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import aser_rdf
from aser_rdf import resources
from aser_rdf.commonsense.atomic.conversion import convert_atomic
from aser_rdf.commonsense.conceptnet.conversion import convert_conceptnet
from aser_rdf.inference.entailments.fixed_point import reason
from aser_rdf.linking.layer import link
from aser_rdf.mining.predictions import predict
from tests.formats.databases import exported, frequencies, select, violations, weights
from tests.support import triples_of

STORY = """I ordered a pizza because I was hungry. Dogs bark when they are afraid. I was tired, so I drank coffee.
She said "café" twice. I drank coffee before I left. Wolves eat meat. If it rains, Tom does not walk."""

PREFIXES = """@prefix aser: <https://w3id.org/aser-rdf/ontology#> . @prefix : <http://example.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
BY_HAND = """
:eat rdfs:label "ich esse"@de, "i eat"@en ; aser:frequency 3 ; :author "me" .
:hungry a aser:Eventuality ; rdfs:label "i be hungry" .
[] aser:head :eat ; aser:relationType aser:Reason ; aser:tail :hungry ; aser:weight 2.5 .
[] aser:head :hungry ; aser:relationType aser:Result ; aser:tail [ rdfs:label "i cook" ] .
"""
RULE = """PREFIX aser: <https://w3id.org/aser-rdf/ontology#>
CONSTRUCT { ?a aser:precedence ?b . ?a <urn:mine:explains> ?b } WHERE { ?b aser:reason ?a }"""


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    (folder / "story.txt").write_text(STORY, encoding="utf-8")
    aser_rdf.build(folder / "story.txt", store=folder / "store", workers=1, base_iri="http://example.org/events#")
    return folder / "store"


@pytest.fixture(scope="module")
def layered(plain, tmp_path_factory):
    store = shutil.copytree(plain, tmp_path_factory.mktemp("layered") / "store")
    (store.parent / "rule.rq").write_text(RULE)
    aser_rdf.conceptualize(store=store, top_k=2)
    convert_conceptnet(store=store)
    convert_atomic(store=store)
    link("wordnet", store=store, top_k=1)
    reason(store=store, rules=store.parent / "rule.rq")
    predict(store=store, min_head_size=1, co_occurrence=True)
    return store


@pytest.fixture(scope="module")
def turtle(layered):
    return exported(layered, layered.parent / "graph.ttl")


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store"


def written(folder, turtle):
    (folder / "hand.ttl").write_text(PREFIXES + turtle, encoding="utf-8")
    return folder / "hand.ttl"


def layers_of(store):
    with aser_rdf.open_graph(store) as graph:
        return {name: set(map(str, graph.layer_triples(name))) for name in graph.manifest.layers}


def stale_layers(store):
    with aser_rdf.open_graph(store) as graph:
        return set(graph.manifest.stale_layers)


def test_turtle_gives_the_same_graph_and_the_same_layers(plain, layered, turtle, store, caplog):
    aser_rdf.import_graph(turtle, store=store)
    assert not caplog.text
    assert triples_of(store) == triples_of(layered)
    expected, found = layers_of(layered), layers_of(store)
    assert all(expected.values())
    # A number may be spelt otherwise, which changes no count.
    assert {name: len(triples) for name, triples in found.items()} == {k: len(v) for k, v in expected.items()}
    assert found["entailments"] == expected["entailments"]

    aser_rdf.drop_layer("concepts", store=store)
    assert stale_layers(store) == {"entailments", "links"}
    for name in expected.keys() - {"concepts"}:
        aser_rdf.drop_layer(name, store=store)
    assert triples_of(store) == triples_of(plain)


def test_every_syntax_is_the_same_source(layered, turtle, store, tmp_path, cli):
    aser_rdf.import_graph(exported(layered, tmp_path / "g.trig.gz", graph_iri="urn:graph"), store=store)
    assert triples_of(store) == triples_of(layered)
    files = [exported(layered, tmp_path / name, layers=[]) for name in ("g.jsonld", "g.rdf.xz")]
    files.append(exported(layered, tmp_path / "unnamed", format="nquads", graph_iri="urn:graph"))
    for file in files:
        assert aser_rdf.import_graph(file, store=store).skipped
    assert "already held" in cli("import", "-", "--store", store, input=turtle.read_bytes()).stdout
    assert triples_of(store) == triples_of(layered)


def test_a_file_that_another_library_rewrote(plain, store, tmp_path):
    rdflib.Graph().parse(exported(plain, tmp_path / "ours.nt")).serialize(tmp_path / "theirs.rdf", "pretty-xml")
    aser_rdf.import_graph(tmp_path / "theirs.rdf", store=store)
    assert triples_of(store) == triples_of(plain)


def test_an_import_can_be_built_upon_and_removed(plain, turtle, store, tmp_path):
    more = resources.EXAMPLES / "stories" / "kitchen.txt"
    both = shutil.copytree(plain, tmp_path / "both")
    aser_rdf.build(more, store=both, workers=1)
    aser_rdf.import_graph(exported(plain, tmp_path / "plain.ttl"), store=store)
    aser_rdf.build(more, store=store, workers=1)
    assert triples_of(store) == triples_of(both)
    aser_rdf.remove(more, store=store)
    assert triples_of(store) == triples_of(plain)


def test_a_store_with_other_content_rebases_and_gets_stale_layers(layered, turtle, store_of, tmp_path):
    store = store_of([("a", "Reason", "b")])
    aser_rdf.import_graph(turtle, store=store)
    assert frequencies(store) == frequencies(layered) | {"a": 1, "b": 1}
    assert not any("example.org" in triple for triple in triples_of(store))
    assert stale_layers(store) == layers_of(layered).keys()
    assert not violations(store)

    aser_rdf.import_graph(exported(store, tmp_path / "stale.nt"), store=tmp_path / "again")
    assert triples_of(tmp_path / "again") == triples_of(store)


def test_rdf_written_by_hand(store, tmp_path, caplog):
    file = written(tmp_path, BY_HAND)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    aser_rdf.import_graph(file, store=store)
    assert frequencies(store) == {"i eat": 3, "i be hungry": 1, "i cook": 1}
    assert weights(store) == {("i eat", "Reason", "i be hungry"): 2.5, ("i be hungry", "Result", "i cook"): 1}
    assert select(store, 'SELECT ?id { ?e rdfs:label "i eat" ; aser:originalId ?id }') == [("http://example.org/eat",)]
    assert "left out 1 triples" in caplog.text
    assert not violations(store)
    assert aser_rdf.import_graph(file, store=store).skipped


def test_direct_triples_alone_are_edges(store, tmp_path):
    aser_rdf.import_graph(written(tmp_path, ':a rdfs:label "a" ; aser:reason :b . :b rdfs:label "b" .'), store=store)
    assert weights(store) == {("a", "Reason", "b"): 1}


@settings(max_examples=2, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(labels=st.lists(st.text(st.characters(min_codepoint=32, max_codepoint=0xD7FF)), min_size=20, unique=True))
def test_any_label_stays_text(labels, tmp_path_factory):
    folder = tmp_path_factory.mktemp("labels")
    labels = [f'x{label} "\\ . <a> "^^@en\n' for label in labels]
    turtle = "".join(f"[] a aser:Eventuality ; rdfs:label {json.dumps(label)} .\n" for label in labels)
    aser_rdf.import_graph(written(folder, turtle), store=folder / "store")
    assert frequencies(folder / "store").keys() == set(labels)


@pytest.mark.parametrize(
    ("turtle", "message"),
    [
        (":a rdfs:label 'a'\n:b", r"hand.ttl, line 4: not valid Turtle"),
        (":a a :Person ; rdfs:label 'Ann' .", "holds no aser:Eventuality"),
        (":a a aser:Eventuality .", "org/a> is an eventuality with no rdfs:label"),
        (BY_HAND + ":eat aser:frequency 4 .", "org/eat> has several values of aser:frequency"),
        (BY_HAND.replace("2.5", "'NaN'"), "the edge from .*eat> to .* no positive number"),
        (BY_HAND.replace("aser:Reason", "aser:Cause"), "none of the 15 types"),
        (BY_HAND + ":eat aser:token [ aser:index 1 ; aser:word [ rdfs:label 'i' ] ] .", "not one tree"),
        (BY_HAND + ":c aser:layer '../x' .", "org/c> is in no layer"),
        (BY_HAND + ":d aser:layerName 'concepts' ; aser:layerSettings '{\"top_k\": []}' .", "top_k"),
    ],
)
def test_faulty_rdf_is_named_and_leaves_no_store(turtle, message, store, tmp_path):
    with pytest.raises(aser_rdf.InputError, match=message):
        aser_rdf.import_graph(written(tmp_path, turtle), store=store)
    assert not store.exists()


def test_two_exports_in_one_file_are_refused(plain, store, tmp_path):
    parts = [exported(plain, tmp_path / f"{name}.nq", graph_iri=f"urn:{name}").read_bytes() for name in "ab"]
    (tmp_path / "both.nq").write_bytes(b"".join(parts))
    with pytest.raises(aser_rdf.InputError, match="several exports"):
        aser_rdf.import_graph(tmp_path / "both.nq", store=store)


def test_no_remote_context_is_fetched(store, tmp_path):
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/context"
        for context in (url, [{}, url], {"@version": 1.1, "@import": url}):
            (tmp_path / "g.jsonld").write_text(json.dumps({"@context": context, "@id": "urn:a"}))
            with pytest.raises(aser_rdf.InputError, match="remote JSON-LD context"):
                aser_rdf.import_graph(tmp_path / "g.jsonld", store=store)
        server.shutdown()
    assert not requests


def test_json_ld_may_not_be_nested_without_end(store, tmp_path):
    node = {"@type": "https://w3id.org/aser-rdf/ontology#Eventuality", str(rdflib.RDFS.label): '\\"' + "[" * 300}
    (tmp_path / "flat.jsonld").write_text(json.dumps(node))
    assert aser_rdf.import_graph(tmp_path / "flat.jsonld", store=store).eventualities == 1
    (tmp_path / "deep.jsonld").write_text('{"urn:p":' * 300 + "1" + "}" * 300)
    with pytest.raises(aser_rdf.InputError, match="nested more than"):
        aser_rdf.import_graph(tmp_path / "deep.jsonld", store=store)


def test_an_edge_list_of_iris_is_not_taken_for_rdf(store, cli):
    cli("import", "-", "--store", store, input="<urn:a>\tReason\t<urn:b>\n")
    assert weights(store) == {("<urn:a>", "Reason", "<urn:b>"): 1}
    assert "applies to ASER databases" in cli("import", "-", "--store", store, "--min-frequency", 2, status=2).stderr
