"""What the explorer's pages show of a node."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from pyoxigraph import NamedNode

from aser_rdf.errors import NotFoundError
from aser_rdf.graph.nodes import Edge, Passage, read_passages
from aser_rdf.graph.reader import Graph
from aser_rdf.inference.answers import NodeAnswer
from aser_rdf.inference.eventualities import infer_heads, infer_tails
from aser_rdf.model import RelationType
from aser_rdf.server.jobs.neighbours import Direction, Link, as_edges, links_of
from aser_rdf.server.jobs.nodes import Details, details

#: The edges that answer each question. A cause may be stated as the tail of a Reason or as the head of a Result.
QUESTIONS: dict[str, tuple[tuple[RelationType, Direction], ...]] = {
    "Why?": ((RelationType.REASON, "out"), (RelationType.RESULT, "in")),
    "What next?": (
        (RelationType.RESULT, "out"),
        (RelationType.REASON, "in"),
        (RelationType.PRECEDENCE, "out"),
        (RelationType.SUCCESSION, "in"),
    ),
}

ANSWERS = 5
SENTENCES = 6
#: Sentences are looked for on this many edges. A concept's edges have none.
EDGES_QUOTED = 50
ROWS = 10


@dataclass(frozen=True)
class NodePage:
    node: Details
    #: The heaviest edges that answer each question.
    answers: dict[str, list[Edge]]
    #: Heavy edges of various types, each with one of its sentences.
    quoted: list[tuple[Edge, Passage]]


def node_page(graph: Graph, iri: str) -> NodePage:
    node = details(graph, iri, ROWS)
    links = links_of(graph, iri)
    answers = {
        question: as_edges(graph, islice((link for link in links if (link.type, link.direction) in ways), ANSWERS))
        for question, ways in QUESTIONS.items()
    }
    return NodePage(node, answers, list(islice(_quoted(graph, links), SENTENCES)))


def guesses(graph: Graph, text: str) -> dict[str, list[tuple[RelationType, NodeAnswer]]]:
    """Answers to each question about any eventuality: its own if it has any, or else those of stand-ins."""

    def inferred(via: RelationType, direction: Direction) -> list[tuple[RelationType, NodeAnswer]]:
        infer = infer_tails if direction == "out" else infer_heads
        try:
            answers = infer(graph, text, via, limit=ANSWERS, explain=True, back_off="unanswered")
        except NotFoundError:
            return []
        return [(via, answer) for answer in answers]

    return {
        question: sorted(
            chain.from_iterable(inferred(*way) for way in ways),
            key=lambda pair: (pair[1].match != "exact", -pair[1].probability),
        )[:ANSWERS]
        for question, ways in QUESTIONS.items()
    }


def _quoted(graph: Graph, links: list[Link]) -> Iterator[tuple[Edge, Passage]]:
    by_type = defaultdict(list)
    for link in links:
        if link.type is not RelationType.CO_OCCURRENCE:
            by_type[link.type].append(link)
    in_turns = filter(None, chain.from_iterable(zip_longest(*by_type.values())))
    shown = set()
    for link in islice(in_turns, EDGES_QUOTED):
        for passage in read_passages(graph, NamedNode(link.iri))[:1]:
            if passage.location not in shown:
                shown.add(passage.location)
                yield as_edges(graph, [link])[0], passage
