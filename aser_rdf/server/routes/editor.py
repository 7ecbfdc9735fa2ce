"""The SPARQL editor, its results and its downloads."""

from dataclasses import replace
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from aser_rdf.graph.questions import example_queries, question_of
from aser_rdf.server.jobs import queries, tables
from aser_rdf.server.limits import Refusal
from aser_rdf.server.routes import protocol
from aser_rdf.server.routes.rendering import page

FIRST_EXAMPLE = "strongest-causes"

#: The downloads, by file extension.
RESULTS_FILES = {"csv": "text/csv", "json": "application/sparql-results+json", "xml": "application/sparql-results+xml"}
GRAPH_FILES = {"ttl": "text/turtle", "nt": "application/n-triples", "jsonld": "application/ld+json"}


async def editor(request: Request) -> Response:
    examples, limit = example_queries(), protocol.service_of(request).limits.max_query_size
    try:
        given = await protocol.typed_form(request, "query", limit)
    except Refusal as refusal:
        return _page(request, queries.Query(""), error=refusal)
    if "query" not in given and "example" not in given:
        return _page(request, queries.Query(examples[FIRST_EXAMPLE]))
    if "query" not in given and given["example"] not in examples:
        unknown = Refusal(404, f"there is no example {given['example']!r}; choose one from the list")
        return _page(request, queries.Query(""), error=unknown)
    text = given["query"] if "query" in given else examples[given["example"]]
    query = queries.Query(text, given.getlist("default-graph-uri"), given.getlist("named-graph-uri"))
    return await results_page(request, query, given.get("download"))


async def results_page(request: Request, query: queries.Query, download: str | None = None) -> Response:
    """The editor with a query's first rows or its failure, or else all the results as a file with that extension."""
    service, query = protocol.service_of(request), replace(query, text=query.text.replace("\r\n", "\n"))
    try:
        protocol.within_size(request, "query", query.text, service.limits.max_query_size)
        if download is not None:
            return await _download(request, query, download)
        job = partial(tables.table, query=query, limits=service.limits)
        return _page(request, query, table=await protocol.while_wanted(request, service.query(job)))
    except Refusal as refusal:
        return _page(request, query, error=refusal)


def _page(
    request: Request, query: queries.Query, table: tables.ResultTable | None = None, error: Refusal | None = None
) -> Response:
    examples = {name: "".join(question_of(text).partition("?")[:2]) for name, text in example_queries().items()}
    files = GRAPH_FILES if table and table.is_graph else RESULTS_FILES
    status = error.status if error else 200
    return page(request, "editor", status, examples=examples, query=query, table=table, files=files, error=error)


async def _download(request: Request, query: queries.Query, extension: str) -> Response:
    service = protocol.service_of(request)
    types: dict[str, Any] = {"results_type": RESULTS_FILES.get(extension), "graph_type": GRAPH_FILES.get(extension)}
    if not any(types.values()):
        raise Refusal(400, f"cannot download {extension!r}; choose one of {', '.join(RESULTS_FILES | GRAPH_FILES)}")
    write = tables.spreadsheet if extension == "csv" else partial(queries.answer, **types)
    job = partial(write, query=query, limits=service.limits)
    response = protocol.as_response(await protocol.while_wanted(request, service.query(job)))
    response.headers["Content-Disposition"] = f'attachment; filename="results.{extension}"'
    return response


async def highlight(request: Request) -> Response:
    service = protocol.service_of(request)
    text = (await protocol.parameters(request)).get("query", "")
    job = partial(tables.highlighted, text=protocol.within_size(request, "query", text, service.limits.max_query_size))
    return HTMLResponse(await protocol.while_wanted(request, service.query(job)))


async def queue(request: Request) -> Response:
    return JSONResponse({"waiting": protocol.service_of(request).queued})


ROUTES = [
    Route("/query", editor, methods=["GET", "POST"]),
    Route("/query/highlight", highlight, methods=["POST"]),
    Route("/query/queue", queue, include_in_schema=False),
]
