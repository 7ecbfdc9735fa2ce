"""Links through endpoints on loopback: a mock that fails as public services do, and Virtuoso."""

import pytest
from pyoxigraph import RdfFormat

import aser_rdf
from aser_rdf import resources
from aser_rdf.linking import lookups
from tests.inference.test_remote import Handler, server  # noqa: F401
from tests.linking.test_offline import VOCABULARY
from tests.support import free_port, triples_of
from tests.virtuoso import virtuoso

PREFIXES = """
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix wikibase: <http://wikiba.se/ontology#> .
@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix dbr: <http://dbpedia.org/resource/> . @prefix dbo: <http://dbpedia.org/ontology/> .
"""
# Invented items. WordNet's mappings do not reach this doctor.
WIKIDATA = """
wd:Q1 rdfs:label "Martha Quill"@en ; wdt:P31 wd:Q5 ; wikibase:sitelinks 2 .
wd:Q2 rdfs:label "Martha Quill"@en ; wdt:P31 wd:Q11446 ; wikibase:sitelinks 90 .
wd:Q3 rdfs:label "Martha Quill"@en ; wdt:P31 wd:Q4 . wd:Q4 wdt:P279 wd:Q95074 .
"""
DBPEDIA = """
dbr:Paris rdfs:label "Paris"@en ; a dbo:PopulatedPlace ; dbo:wikiPageLength 9000 .
dbr:Paris_band rdfs:label "Paris"@en ; a dbo:Organisation .
dbr:Icecream rdfs:label "Ice cream"@en . dbr:Geese rdfs:label "Goose"@en ; dbo:wikiPageRedirects dbr:Anser .
"""


@pytest.fixture
def endpoint(server):  # noqa: F811
    server.database.load(PREFIXES + WIKIDATA + DBPEDIA + VOCABULARY, RdfFormat.TURTLE)
    return server


def objects(found):
    return [link.object.rpartition("/")[2] for link in found]


def test_entity_type_chooses_among_namesakes(store, links, endpoint, tmp_path, caplog):
    (tmp_path / "more.txt").write_text("Martha Quill wrote a letter.")
    aser_rdf.build(tmp_path / "more.txt", store=store)
    aser_rdf.link("wikidata", store=store, endpoint=endpoint.url)
    assert [(link.object[-2:], link.ambiguous) for link in links("martha quill")] == [("Q1", True), ("Q3", True)]
    assert not any('"pizza"' in query for query in endpoint.queries)
    assert "will be sent to 127.0.0.1" in caplog.text


def test_dbpedia_follows_types_and_redirects(store, links, endpoint):
    aser_rdf.link("dbpedia", store=store, endpoint=endpoint.url)
    assert (objects(links("paris")), links("paris")[0].ambiguous) == (["Paris"], False)
    assert objects(links("goose")) == ["Anser"]


def test_a_cut_answer_fails_and_the_next_run_resumes(store, links, endpoint, monkeypatch):
    def cut_the_third(handler, query):
        handler.reply(handler.results(query)[: -5 if len(endpoint.queries) == 3 else None])

    monkeypatch.setattr(lookups, "WORDS_PER_REQUEST", 20)
    endpoint.behaviour = cut_the_third
    before = triples_of(store)
    with pytest.raises(aser_rdf.QueryError, match=f"{endpoint.url}.*resumes"):
        aser_rdf.link(endpoint.url, store=store)
    assert triples_of(store) == before

    aser_rdf.link(endpoint.url, store=store)
    assert [endpoint.queries.count(query) for query in endpoint.queries[:3]] == [1, 1, 2]
    assert objects(links("blood pressure")) == ["terms#bp"]
    asked = len(endpoint.queries)
    aser_rdf.link(endpoint.url, store=store)
    assert len(endpoint.queries) == asked
    aser_rdf.link(endpoint.url, store=store, refresh=True)
    assert len(endpoint.queries) == 2 * asked - 1


def test_an_unreachable_endpoint_is_named(store, cli):
    url = f"http://127.0.0.1:{free_port()}/sparql"
    assert url in cli("link", url, "--store", store, status=1).stderr


def test_the_federated_example_joins_two_graphs(store, cli, endpoint, monkeypatch):
    example = resources.EXAMPLES / "federation"
    endpoint.database.load(path=example / "drinks.ttl")
    cli("link", endpoint.url, "--store", store)

    def answer_a_direct_post(handler):
        results = handler.results(handler.rfile.read(int(handler.headers["Content-Length"])).decode())
        handler.reply(results, headers={"Content-Length": str(len(results))})

    monkeypatch.setattr(Handler, "do_POST", answer_a_direct_post)
    query = (example / "caffeine.rq").read_text().replace("http://127.0.0.1:7878/query", endpoint.url)
    assert cli("query", query, "--store", store, "--format", "csv").stdout.splitlines()[1:] == [
        "i drink coffee,i be sleepy,95",
        "i drink green tea,i be tired,45",
    ]


@pytest.mark.integration
def test_virtuoso_with_a_row_cap_gives_the_links_of_the_file(store, links, tmp_path):
    (tmp_path / "terms.ttl").write_text(PREFIXES + VOCABULARY + DBPEDIA)
    with virtuoso(tmp_path / "terms.ttl", max_rows=3) as (url,):
        found = []
        for target in (tmp_path / "terms.ttl", url):
            aser_rdf.link(target, store=store)
            with aser_rdf.open_graph(store) as graph:
                found.append({(link.subject, link.object, link.confidence) for link in aser_rdf.read_links(graph)})
            aser_rdf.drop_layer("links", store=store)
        assert found[0] == found[1] != set()
        aser_rdf.link("dbpedia", store=store, endpoint=url)
    assert objects(links("paris")) == ["Paris"]
