"""``convert atomic``: select edges, say them as triples, rank them and store them."""

import logging
from collections.abc import Iterator, Sequence

from aser_rdf.collector import collector_paused
from aser_rdf.commonsense.assertions import MAX_FACTS, Assertion, ConversionReport, check_score, write_assertions
from aser_rdf.commonsense.atomic.candidates import EventCandidate, find_candidates
from aser_rdf.commonsense.atomic.light import light_scores
from aser_rdf.commonsense.atomic.rules import UNORDERED, directions
from aser_rdf.commonsense.ranking import LIKELY, choose_ranker, rerank, worth_storing
from aser_rdf.graph.folder import StorePath
from aser_rdf.graph.layers import write_layer
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import scan_edges

log = logging.getLogger(__name__)


def convert_atomic(
    *, store: StorePath = None, ranker: str = "auto", min_score: float | None = None
) -> ConversionReport:
    """Add ATOMIC-style triples to a store as its ``atomic`` layer, in place of any earlier ones.

    ``ranker`` is ``light``, ``neural``, or ``auto`` for ``$ASER_RDF_RANKER`` or else light. A graph that
    yields nothing gets an empty layer, and a warning that says why.

    Triples whose light score is below ``min_score`` are not stored. By default that is 0.5, with a notice, or 0
    where there are at most 1,000.
    """
    check_score(min_score)
    with collector_paused(), write_layer(store, "atomic", {}) as writer:
        ranker = writer.layer.settings["ranker"] = choose_ranker(ranker)
        assertions = list(best_readings(find_candidates(writer.graph, writer.scratch)))
        if not assertions:
            log.warning("%s gives no ATOMIC triples: %s", writer.graph.path, _why_none(writer.graph))
        assertions = worth_storing(assertions, writer.layer, min_score)
        return ConversionReport(write_assertions(writer, rerank(assertions, ranker)), ranker)


def best_readings(candidates: Sequence[EventCandidate]) -> Iterator[Assertion]:
    """The candidates that may be stored, with their light scores, best first.

    "And" and "while" fit nearly every rule in both directions, and most of those readings are false. So such an edge
    gives its best reading, and others only if they are likely. Any other edge gives all of its readings.
    """
    read: set[str] = set()
    for score, candidate in sorted(zip(light_scores(candidates), candidates, strict=True), key=lambda pair: -pair[0]):
        edges = sorted((support.edge for support in candidate.supports), key=lambda edge: -edge.weight)
        if score >= LIKELY or any(edge.type not in UNORDERED or edge.iri not in read for edge in edges):
            read.update(edge.iri for edge in edges)
            yield Assertion(
                head=candidate.head.text,
                relation=candidate.relation,
                tail=candidate.tail.text,
                score=score,
                rule=candidate.rule,
                facts=tuple(edge.iri for edge in edges[:MAX_FACTS]),
                occurrences=candidate.weight,
                head_lemmas=candidate.head.lemmas,
            )


def _why_none(graph: Graph) -> str:
    selected = sum(1 for _ in scan_edges(graph, directions()))
    if not selected:
        return (
            "it has no edge that a rule selects; build it from text that joins events "
            'with words such as "because", "so", "then" and "when"'
        )
    return (
        f"none of the {selected:,} edges that the rules select joins two short, self-contained events of people, "
        'as in "I missed the train, so I took a taxi"'
    )
