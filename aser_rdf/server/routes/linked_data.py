"""Looking up the ontology, the VoID description and any data IRI, as HTML or RDF."""

from collections import defaultdict
from functools import cache, partial
from urllib.parse import unquote, urlsplit

import pyoxigraph as ox
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from aser_rdf.graph.description import ontology as ontology_triples
from aser_rdf.graph.iris import Iris
from aser_rdf.graph.sparql import python_value
from aser_rdf.graph.vocabulary import ASER, OWL, RDF, RDFS, SKOS
from aser_rdf.server.jobs import pages, resources
from aser_rdf.server.routes import protocol
from aser_rdf.server.routes.protocol import GRAPH_TYPES, HTML, RESULTS_TYPES
from aser_rdf.server.routes.rendering import page

_FORMATS = sorted(
    {syntax.iri for each in RESULTS_TYPES if (syntax := ox.QueryResultsFormat.from_media_type(each))}
    | {rdf.iri for each in GRAPH_TYPES if (rdf := ox.RdfFormat.from_media_type(each))}
)

#: The headings of the ontology's page. A term stands under the first class that it has.
_SECTIONS = {
    "Classes": OWL.Class,
    "Relation types": ASER.RelationType,
    "Patterns": ASER.Pattern,
    "Object properties": OWL.ObjectProperty,
    "Datatype properties": OWL.DatatypeProperty,
    "Annotation properties": OWL.AnnotationProperty,
    "Other individuals": OWL.NamedIndividual,
}
_FACTS = {"definition": SKOS.definition, "domain": RDFS.domain, "range": RDFS.range}


def routes(iris: Iris) -> list[Route]:
    """Data IRIs answer under ``/id/``, and at their own paths, so a base IRI that points here resolves as it is."""
    base = urlsplit(iris.base)
    own_paths = [
        Route(f"{unquote(base.path)}{kind}/{{id}}", partial(_look_up, kind=kind))
        for kind in iris.prefixes
        if base.scheme in ("http", "https") and iris.base.endswith(base.path or "?")
    ]
    return [
        Route("/ontology", ontology),
        Route("/.well-known/void", void),
        Route("/id/{kind}/{id}", _look_up),
        *own_paths,
    ]


async def void(request: Request) -> Response:
    service = protocol.service_of(request)
    job = partial(
        resources.service_description,
        endpoint=str(request.url_for("sparql")),
        formats=_FORMATS,
        media_type=protocol.negotiated(request, GRAPH_TYPES),
        limits=service.limits,
    )
    return protocol.as_response(await service.read(job))


async def ontology(request: Request) -> Response:
    service, media_type = protocol.service_of(request), _media_type(request)
    if media_type == HTML:
        return page(request, "ontology", sections=_ontology_sections())
    job = partial(resources.ontology_rdf, media_type=media_type, limits=service.limits)
    return protocol.as_response(await service.read(job))


async def _look_up(request: Request, kind: str | None = None) -> Response:
    service, media_type = protocol.service_of(request), _media_type(request)
    kind = kind or request.path_params["kind"]
    iri = f"{service.iris.base}{kind}/{request.path_params['id']}"
    if media_type != HTML:
        job = partial(resources.resource_rdf, iri=iri, media_type=media_type, limits=service.limits)
        return protocol.as_response(await protocol.while_wanted(request, service.read(job)))
    if kind in ("eventuality", "concept"):
        found = await protocol.while_wanted(request, service.read(partial(pages.node_page, iri=iri)))
        return page(request, "node", **vars(found))
    resource = await service.read(partial(resources.resource_page, iri=iri))
    return page(request, "resource", kind=kind, shown=resources.TRIPLES_SHOWN, **vars(resource))


def _media_type(request: Request) -> str:
    """A link cannot set a header, so ``?format=turtle`` does the same."""
    if request.query_params.get("format") == "turtle":
        return "text/turtle"
    return protocol.negotiated(request, (*GRAPH_TYPES, HTML))


@cache
def _ontology_sections() -> dict[str, list[dict[str, str]]]:
    values = defaultdict(list)
    for quad in ontology_triples():
        values[quad.subject, quad.predicate].append(quad.object)
    terms = {term for term, _ in values if isinstance(term, ox.NamedNode) and term.value.startswith(ASER.iri)}
    sections = {}
    for heading, kind in _SECTIONS.items():
        members = {term for term in terms if kind in values[term, RDF.type]}
        terms -= members
        sections[heading] = [
            {"name": ASER.local_name(term)}
            | {fact: python_value(value) for fact, link in _FACTS.items() for value in values[term, link]}
            for term in sorted(members, key=lambda term: term.value.lower())
        ]
    return {heading: members for heading, members in sections.items() if members}
