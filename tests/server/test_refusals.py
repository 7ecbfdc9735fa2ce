"""What the server will not do."""

import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal

from aser_rdf.errors import QueryError
from aser_rdf.server.limits import Limits


@pytest.fixture(scope="module")
def mock():
    """A server on loopback that records its requests."""

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            listener.requests.append(self.path)
            self.send_error(404)

        do_POST = do_GET

    with HTTPServer(("127.0.0.1", 0), Recorder) as listener:
        listener.requests, listener.url = [], f"http://127.0.0.1:{listener.server_port}/"
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        yield listener
        listener.shutdown()


@pytest.fixture(autouse=True)
def _forget_requests(mock):
    mock.requests.clear()


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("ASK { SERVICE <URL> { ?s ?p ?o } }", 403),
        ("ASK{sErViCe SILENT<URL>{}}", 403),
        ("ASK { FILTER EXISTS { # '\n SERVICE <URL> {} } }", 403),
        ("PREFIX x: <URL> ASK { SERVICEx:a{} }", 400),
        ("ASK { {}.SERVICE<URL>{} }", 400),
    ],
)
def test_service_is_refused_however_it_is_written(server, sample_graph, mock, query, status):
    query = query.replace("URL", mock.url)
    for route, parameters in (("/sparql", {}), ("/query", {}), ("/query", {"download": "csv"})):
        assert server.get(route, params={"query": query, **parameters}).status_code == status
    assert mock.requests == []
    # Oxigraph alone does call it.
    with suppress(QueryError):
        sample_graph.query(query)
    assert mock.requests


@pytest.mark.parametrize(
    "query",
    [
        'ASK { BIND ("the service is great, so delete nothing" AS ?service) }',
        "PREFIX service: <urn:x:service> ASK { BIND (service:LOAD AS ?SERVICE) } # SERVICE <urn:x:a> {}",
        "ASK { BIND ('''it's a\nSERVICE''' AS ?insert) BIND ('x'@add AS $drop) }",
    ],
)
def test_keywords_in_names_and_literals_are_fine(server, query):
    assert server.sparql(query).json()["boolean"] is True


@given(st.lists(st.sampled_from(["SERVICE", "load", '"', "'", "\\", "#", "<", ">", "{" * 70, " ", "\n", "é"])))
def test_any_literal_comes_back_as_it_was(server, pieces):
    text = "".join(pieces)
    results = server.sparql(f"SELECT ({Literal(text)} AS ?text) {{}}").json()
    assert results["results"]["bindings"][0]["text"]["value"] == text


@pytest.mark.parametrize("update", ["LOAD <URL>", "DROP ALL", "PREFIX x: <urn:x:> insert data { x:a x:b x:c }"])
def test_updates_are_refused(server, mock, update):
    update = update.replace("URL", mock.url)
    responses = [
        server.post("/sparql", data={"update": update}),
        server.post("/sparql", content=update, headers={"Content-Type": "application/sparql-update"}),
        server.get("/sparql", params={"update": update}),
        server.sparql(update),
    ]
    assert [(each.status_code, "read-only" in each.text) for each in responses] == [(403, True)] * 4
    assert server.put("/sparql", content=update).status_code == 405
    assert mock.requests == []


def test_from_fetches_nothing(server, mock):
    assert server.sparql(f"ASK FROM <{mock.url}> {{ ?s ?p ?o }}").json()["boolean"] is False
    assert mock.requests == []


def test_size_and_nesting_are_limited(server):
    limits = Limits()
    longest = "ASK {}".ljust(limits.max_query_size)
    assert server.sparql(longest).status_code == 200
    assert server.sparql(longest + " ").status_code == 413
    assert server.sparql(longest * 10).status_code == 413
    assert server.sparql("ASK " + "{" * limits.max_nesting + "}" * limits.max_nesting).status_code == 200
    too_deep = server.sparql("ASK { FILTER " + "(" * 5_000 + "1" + ")" * 5_000 + " }")
    assert (too_deep.status_code, "limit of 64" in too_deep.text) == (400, True)


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("[::1]:80", 200), ("other.example", 400), ("127.0.0.1.other.example", 400), ("[", 400)],
)
def test_a_foreign_host_header_is_refused(server, host, status):
    assert server.get("/sparql", params={"query": "ASK {}"}, headers={"Host": host}).status_code == status


def test_it_listens_on_loopback_and_cors_is_off(server):
    assert {each.laddr.ip for each in server.process.net_connections() if each.status == "LISTEN"} == {"127.0.0.1"}
    assert "access-control-allow-origin" not in server.get("/", headers={"Origin": "https://a.example"}).headers


def test_a_port_in_use_is_one_line(cli, sample_store):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        (line,) = cli("serve", "--store", sample_store, "--port", port, status=1).output.splitlines()
    assert f"port {port}" in line
    assert "in use" in line


def test_a_missing_store_and_a_senseless_limit_are_explained(cli, tmp_path):
    assert "does not exist" in cli("serve", "--store", tmp_path / "none", "--port", 0, status=1).output
    assert "positive" in cli("serve", "--timeout", "nan", status=2).output
