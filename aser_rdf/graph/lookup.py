"""Finding the node that a user means by an IRI, a label or plain English. Nothing here guesses."""

import difflib
import logging
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from pyoxigraph import Literal, NamedNode

from aser_rdf.errors import NotFoundError, UsageError
from aser_rdf.graph.nodes import Node, read_node
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.sparql import Queryable, python_rows, shipped
from aser_rdf.model import Document, Eventuality

log = logging.getLogger(__name__)

MAX_QUESTION_LENGTH = 1_000

#: How many eventualities of each word are compared when looking for near matches.
CANDIDATES_PER_WORD = 1_000


def find_node(graph: Graph, text: str) -> Node:
    """The eventuality or concept with this IRI or label, or the one that this English sentence gives.

    Raises ``NotFoundError``, with near matches, if there is none.
    """
    if node := find_written(graph, text):
        return node
    said = parse_eventuality(text, graph.manifest.settings.model) if as_iri(text) is None else None
    if said and (node := read_node(graph, graph.iris.eventuality(said)) or find_written(graph, said.label)):
        return node
    near = ", ".join(map(repr, near_labels(graph, said.label if said else text)))
    advice = f"near matches: {near}" if near else "`aser-rdf query frequent-events` lists some that it has"
    raise NotFoundError(f"{graph.path} has no eventuality {text!r}; {advice}")


def find_written(graph: Queryable, text: str) -> Node | None:
    """The node with this IRI or label. Where nodes share a label, the most frequent, with a notice of the others."""
    if len(text) > MAX_QUESTION_LENGTH:
        raise UsageError(f"an eventuality may be at most {MAX_QUESTION_LENGTH:,} characters long, not {len(text):,}")
    if (iri := as_iri(text)) and (node := read_node(graph, iri)):
        return node
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    for label in dict.fromkeys((text, tidy, tidy.lower())):
        nodes = [row["node"] for row in graph.select(shipped("graph/labelled"), label=Literal(label))]
        if nodes[1:]:
            others = ", ".join(node.value for node in nodes[1:])
            log.warning("%d nodes are labelled %r; using the most frequent. Others: %s", len(nodes), label, others)
        if nodes:
            return read_node(graph, nodes[0])
    return None


def as_iri(text: str) -> NamedNode | None:
    try:
        return NamedNode(text.strip().removeprefix("<").removesuffix(">"))
    except ValueError:
        return None


def parse_eventuality(text: str, model: str | None) -> Eventuality | None:
    """The first eventuality of an English sentence, which may lack its capital and its full stop."""
    from aser_rdf.extraction.shared import shared_extractor

    text = re.sub(r"\bi\b", "I", text.strip())
    sentence = text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")
    (extraction,) = shared_extractor(model).extract([Document(sentence)])
    return next((found.eventuality for found in extraction.eventualities), None)


def near_labels(graph: Graph, text: str, limit: int = 5) -> list[str]:
    """Labels that resemble a text, among those of eventualities which share a word with it."""
    words = dict.fromkeys(re.findall(r"\w+", text.lower()))
    candidates = {label for word in words for label in islice(_labels_with(graph, word), CANDIDATES_PER_WORD)}
    if not graph.manifest.counts.get("Token"):
        # Nodes without a parse are not indexed by word.
        labels = graph.select("SELECT ?label { ?node aser:frequency [] ; rdfs:label ?label }")
        candidates = {label for (label,) in islice(python_rows(labels), 20 * CANDIDATES_PER_WORD)}
    return difflib.get_close_matches(text.lower(), sorted(candidates), limit, cutoff=0.4)


def _labels_with(graph: Graph, word: str) -> Iterator[str]:
    query = "SELECT ?label { ?word rdfs:label $lemma . ?token aser:word ?word . ?node aser:token ?token ; rdfs:label ?label }"
    return (label for (label,) in python_rows(graph.select(query, lemma=Literal(word))))
