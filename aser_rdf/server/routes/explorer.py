"""The explorer's pages, other than those of single IRIs, which are linked data."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from aser_rdf.graph.questions import example_queries, question_of
from aser_rdf.server.jobs import language, nodes, pages, queries, search, tables
from aser_rdf.server.limits import Refusal
from aser_rdf.server.routes import api, protocol
from aser_rdf.server.routes.rendering import page

RESULTS_LISTED = 50

#: The editor's downloads, by file extension.
RESULTS_FILES = {"csv": "text/csv", "json": "application/sparql-results+json", "xml": "application/sparql-results+xml"}
GRAPH_FILES = {"ttl": "text/turtle", "nt": "application/n-triples", "jsonld": "application/ld+json"}


async def overview(request: Request) -> Response:
    service = protocol.service_of(request)
    counts, starts = await service.read(nodes.counts), await service.read(search.starting_points)
    return page(request, "overview", counts=counts, starts=starts)


async def results(request: Request) -> Response:
    text = request.query_params.get("q", "").strip()
    found = await protocol.service_of(request).read(partial(search.search, q=text, limit=RESULTS_LISTED))
    return page(request, "search", q=text, found=found, is_full=len(found.nodes) == RESULTS_LISTED)


async def ask(request: Request) -> Response:
    text = request.query_params.get("q", "").strip()
    job = partial(pages.guesses, text=text)
    return page(
        request, "ask", q=text, answers=await protocol.while_wanted(request, protocol.service_of(request).parse(job))
    )


async def extract(request: Request) -> Response:
    service = protocol.service_of(request)
    text = (await protocol.parameters(request)).get("text", "").replace("\r\n", "\n")
    try:
        job = partial(language.extract, text=protocol.within_size(request, "text", text, service.limits.max_text_size))
        found = await protocol.while_wanted(request, service.parse(job)) if text.strip() else None
    except Refusal as refusal:
        return page(request, "extract", refusal.status, text=text, found=None, error=refusal)
    return page(request, "extract", text=text, found=found, error=None)


async def editor(request: Request) -> Response:
    service, given, examples = protocol.service_of(request), await protocol.parameters(request), example_queries()
    text = given.get("query", examples.get(given.get("example", ""), "")).replace("\r\n", "\n")
    questions = {name: "".join(question_of(example).partition("?")[:2]) for name, example in examples.items()}
    show = partial(page, request, "editor", examples=questions, text=text or examples["what-dogs-do"])
    if not text.strip():
        return show(table=None, error=None)
    try:
        query = queries.Query(protocol.within_size(request, "query", text, service.limits.max_query_size))
        if "download" in given:
            return await _download(request, query, given["download"])
        table = await protocol.while_wanted(
            request, service.query(partial(tables.table, query=query, limits=service.limits))
        )
    except Refusal as refusal:
        return show(refusal.status, table=None, error=refusal)
    return show(table=table, error=None, files=GRAPH_FILES if table.is_graph else RESULTS_FILES)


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


async def reference(request: Request) -> Response:
    return page(request, "api", paths=api.openapi()["paths"])


ROUTES = [
    Route("/", overview),
    Route("/search", results),
    Route("/ask", ask),
    Route("/extract", extract, methods=["GET", "POST"]),
    Route("/query", editor, methods=["GET", "POST"]),
    Route("/query/highlight", highlight, methods=["POST"]),
    Route("/api", reference),
]
