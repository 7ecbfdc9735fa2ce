"""Finding the node that a user means by an IRI, a label or plain English. Nothing here guesses."""

import logging
import re
import unicodedata
from collections.abc import Iterable

from pyoxigraph import Literal, NamedNode

from aser_rdf.english.inflection import lemmas
from aser_rdf.english.spelling import ARTICLES, is_negated
from aser_rdf.errors import NotFoundError, UsageError
from aser_rdf.graph.iris import Iris, eventuality_id
from aser_rdf.graph.nodes import Node, read_node
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.search.likeness import Similar
from aser_rdf.graph.search.probing import concept_spellings, similar_nodes
from aser_rdf.graph.sparql import Queryable, shipped
from aser_rdf.model import Document, Eventuality

log = logging.getLogger(__name__)

MAX_QUESTION_LENGTH = 1_000
NEAR_MATCHES_NAMED = 5


def find_node(graph: Queryable, text: str) -> Node:
    """The eventuality or concept with this IRI or label, or the one that this English sentence gives.

    Raises ``NotFoundError``, with near matches, if there is none.
    """
    if node := find_written(graph, text):
        return node
    said = parse_question(graph, text)
    if said and (node := find_said(graph, said)):
        return node
    raise not_found(graph, text, [] if as_iri(text) else similar_nodes(graph, text, said))


def find_written(graph: Queryable, text: str) -> Node | None:
    """The node with this IRI or label. Where nodes share a label, the most frequent, with a notice of the others."""
    found = locate(graph, text)
    return read_node(graph, found[0]) if found else None


def locate(graph: Queryable, text: str) -> tuple[NamedNode, str] | None:
    """The IRI and label of the node that ``find_written`` gives. For a label, that takes a single query."""
    labels = spellings(text)
    if (iri := as_iri(text)) and (node := read_node(graph, iri)):
        return iri, node.label
    for label in labels:
        if nodes := labelled(graph, label):
            return _most_frequent(nodes, label), label
    return None


def spellings(text: str) -> list[str]:
    """The labels that a text may be written for, the likeliest first. Raises ``UsageError`` if it can be none."""
    check_question(text, "eventuality", 'a label, an IRI or a sentence such as "I am hungry"')
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    words = tidy.lower().split()
    return list(dict.fromkeys((text, tidy, tidy.lower(), *concept_spellings(words), *_noun_phrase_labels(words))))


def _noun_phrase_labels(words: list[str]) -> list[str]:
    """A noun phrase's label has no article, and is in the singular: "memory leak" for "the memory leaks"."""
    *modifiers, noun = words[1:] if words[0] in ARTICLES and words[1:] else words
    return [" ".join([*modifiers, form]) for form in (noun, *(lemmas(noun, "n") if words[0] in ARTICLES else ()))]


def check_question(text: str, name: str, example: str) -> None:
    """Refuse what is empty, too long or not text. ``name`` says what it is, and ``example`` what to give."""
    if len(text) > MAX_QUESTION_LENGTH:
        raise UsageError(f"the {name} may be at most {MAX_QUESTION_LENGTH:,} characters long, not {len(text):,}")
    if not text.strip():
        raise UsageError(f"the {name} is empty; give {example}")
    if any(unicodedata.category(character) == "Cs" for character in text):
        raise UsageError(f"the {name} {text!r} is not valid UTF-8; set the terminal to that encoding")


def check_limit(limit: int | None) -> None:
    if limit is not None and limit < 0:
        raise UsageError(f"the limit must not be negative, but is {limit}; None gives all")


def find_said(graph: Queryable, said: Eventuality) -> Node | None:
    """The node of a parsed eventuality. It goes by label, since a remote graph may have any base IRI."""
    nodes = labelled(graph, said.label)
    same_parse = [node for node in nodes if Iris.id_of(node) == eventuality_id(said)]
    return read_node(graph, _most_frequent(same_parse or nodes, said.label)) if nodes else None


def labelled(graph: Queryable, label: str) -> list[NamedNode]:
    """The eventualities and concepts with exactly this label, the most frequent first."""
    return [row["node"] for row in graph.select(shipped("graph/labelled"), label=Literal(label))]


def as_iri(text: str) -> NamedNode | None:
    try:
        return NamedNode(text.strip().removeprefix("<").removesuffix(">"))
    except ValueError:
        return None


def parse_question(graph: Queryable, text: str) -> Eventuality | None:
    """What a text says, by the parser that built the graph. None for an IRI, or where it says no eventuality."""
    if as_iri(text) or len(text.split()) < 2:
        return None
    return parse_eventuality(text, graph.manifest.settings.model if isinstance(graph, Graph) else None)


def punctuated(text: str) -> str:
    """A typed sentence with the capitals and the full stop that the parser expects."""
    tidy = re.sub(r"\bi\b", "I", " ".join(text.split()))
    return tidy[:1].upper() + tidy[1:] + ("" if tidy.endswith((".", "!", "?")) else ".")


def loses_negation(text: str, found: Iterable[Eventuality]) -> bool:
    """A negation that none of a text's eventualities holds, as in "Not that I eat", may well turn them round."""
    return is_negated(text) and not any(is_negated(each.label) for each in found)


def parse_eventuality(text: str, model: str | None) -> Eventuality | None:
    """The first eventuality of an English sentence, which may lack its capital and its full stop."""
    from aser_rdf.extraction.shared import shared_extractor

    (extraction,) = shared_extractor(model).extract([Document(punctuated(text))])
    found = [each.eventuality for each in extraction.eventualities if each.eventuality.verb]
    if not found or loses_negation(text, found):
        return None
    if found[1:]:
        log.warning("%r holds %d eventualities; using the first, %r", text, len(found), found[0].label)
    return found[0]


def not_found(graph: Queryable, text: str, similar: list[Similar], consequence: str = "") -> NotFoundError:
    """The error for an eventuality that a graph lacks, with near matches."""
    labels = list(dict.fromkeys(each.label for each in similar))[:NEAR_MATCHES_NAMED]
    advice = (
        f"near matches: {', '.join(map(repr, labels))}"
        if labels
        else "it has no near matches, and `aser-rdf query frequent-events` lists some that it has"
    )
    return NotFoundError(f"{graph_name(graph)} has no eventuality {text!r}{consequence}; {advice}")


def graph_name(graph: Queryable) -> str:
    """A store's folder or an endpoint's URL."""
    return graph.name if isinstance(graph, Graph) else str(graph)


def _most_frequent(nodes: list[NamedNode], label: str) -> NamedNode:
    if nodes[1:]:
        others = ", ".join(node.value for node in nodes[1:])
        log.warning("%d nodes are labelled %r; using the most frequent. Others: %s", len(nodes), label, others)
    return nodes[0]
