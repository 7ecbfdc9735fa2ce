"""``aser-rdf mcp``, called by the SDK's own client."""

import asyncio
import json
import os

import pytest

import aser_rdf
from aser_rdf.cli.commands import serve
from tests.server.support import ENDLESS
from tests.support import COMMAND

QUESTION = "Why do pumps fail?"
CALLS = {
    "ask": {"question": QUESTION, "by": "shift"},
    "search": {"q": "the forklift tipped", "limit": 3},
    "search_documents": {"q": "a leak from corrosion", "where": ["date>=2024"]},
    "node": {"node": "pump fail"},
    "schema": {},
    "sparql": {"query": "SELECT ?key ?date { [] aser:documentKey ?key ; field:date ?date } ORDER BY ?key", "limit": 2},
}
REFUSED = {
    "read-only": ("sparql", {"query": "DROP ALL"}),
    "SERVICE is refused": ("sparql", {"query": "ASK { SERVICE <urn:x:nowhere> {} }"}),
    "syntax error at 1:7": ("sparql", {"query": "ASK { oops }"}),
    "limit of 1,000": ("sparql", {"query": "ASK {}".ljust(1001)}),
    "time limit of 15 s": ("sparql", {"query": ENDLESS}),
    "has no eventuality": ("node", {"node": "https://example.org/nothing"}),
    "question: Field required": ("ask", {}),
    "there is no tool": ("write", {}),
}


@pytest.mark.integration
def test_the_sdks_client_calls_every_tool(incident_store, incident_graph):
    from mcp import Client, StdioServerParameters

    expected = json.loads(json.dumps(aser_rdf.ask(incident_graph, QUESTION, by="shift").to_json()))
    options = ["--store", str(incident_store), "--workers", "1", "--timeout", "15", "--max-query-size", "1000"]
    server = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp", *options], env=dict(os.environ))

    async def session():
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            refusals = {message: await client.call_tool(*call) for message, call in REFUSED.items()}
            return tools, refusals, {name: await client.call_tool(name, arguments) for name, arguments in CALLS.items()}

    tools, refusals, results = asyncio.run(session())
    assert {tool.name for tool in tools} == set(CALLS)
    assert all(tool.description and tool.annotations.read_only_hint for tool in tools)
    assert [text for text, each in refusals.items() if not (each.is_error and text in each.content[0].text)] == []

    found = {name: result.structured_content for name, result in results.items()}
    assert found == {name: json.loads(result.content[0].text) for name, result in results.items()}
    assert found["ask"] == expected
    assert found["search"]["nodes"][0]["label"] == "forklift tip over"
    assert found["search_documents"]["documents"][0]["key"] == "R21"
    assert "The pump failed due to a worn bearing." in [
        passage["text"] for edge in found["node"]["edges"] for passage in edge["evidence"]
    ]
    assert "site" in found["schema"]["graph"]["fields"]
    assert "aser:Prevention" in found["schema"]["relation_types"]
    assert found["sparql"]["rows"] == [['"R01"', '"2023-01-12"^^xsd:date'], ['"R02"', '"2023-02-03"^^xsd:date']]
    assert found["sparql"]["has_more"]


def test_without_the_extra_it_gives_the_install_command(cli, monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    assert "pip install 'mcp>=2.4'\n" in cli("mcp", status=1).output
