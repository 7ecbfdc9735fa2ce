"""A store that changes while it is served."""

import threading
from concurrent.futures import ThreadPoolExecutor

import portalocker

import aser_rdf
from aser_rdf.server.jobs.indexing import SMALL_GRAPH
from tests.server.support import eventually, serving


def test_a_new_generation_is_served_and_indexed_without_a_failed_request(store_of, tmp_path, monkeypatch):
    monkeypatch.setenv("ASER_RDF_ENCODER", "off")
    store = store_of([("it rains", "Result", "streets get wet")], base_iri="http://graph.example/data/")
    more = tmp_path / "more.tsv"
    more.write_text("".join(f"bell {n} rings\tResult\tclass {n} ends\n" for n in range(SMALL_GRAPH // 2)))
    done, seen = threading.Event(), []

    def keep_asking():
        while not done.wait(0.05):
            seen.append(server.sparql("ASK { ?node rdfs:label 'bell 7 rings' }").raise_for_status().json()["boolean"])
            assert server.api("search", q="it rains")["nodes"][0]["label"] == "it rains"

    with serving(store, "--workers", 1, cache=tmp_path / "cache") as server, ThreadPoolExecutor() as client:
        asking = client.submit(keep_asking)
        try:
            assert server.api("search", q="rain")["complete"]
            # While this lock is held, the next index cannot be made.
            lock = portalocker.Lock(next((tmp_path / "cache").glob("search/*/lock")), timeout=60)
            lock.acquire()
            aser_rdf.import_graph(more, store=store)
            assert server.api("stats")["eventualities"] == SMALL_GRAPH + 2
            front = server.page("/")
            assert front.texts(".notice") == front.texts("#indexing") != []
            assert server.get("/api/ask", params={"question": "Why?"}).status_code == 503
            lock.release()
            eventually(lambda: server.api("search", q="bell")["complete"])
            assert server.sparql("ASK { ?node rdfs:label 'bell 7 rings' }").json()["boolean"]
            # The client's last query may be older than the import.
            eventually(lambda: any(seen) or asking.done())
        finally:
            done.set()
        asking.result()
        assert seen == sorted(seen)
        assert seen[-1]
        assert server.api("search", q="the bell 1499 rang")["nodes"][0]["label"] == "bell 1499 rings"

        # A data IRI can be looked up at its own path, and a node without a parse has a page.
        path = server.api("node", node="it rains")["iri"].removeprefix("http://graph.example")
        assert "streets get wet" in server.get(path, headers={"Accept": "text/html"}).text
