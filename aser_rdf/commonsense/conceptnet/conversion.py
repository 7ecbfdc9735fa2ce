"""Adding the ``conceptnet`` layer to a store."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence

from aser_rdf import progress
from aser_rdf.collector import collector_paused
from aser_rdf.commonsense.assertions import Assertion, ConversionReport, check_score, write_assertions
from aser_rdf.commonsense.conceptnet.candidates import Harvest, PhraseCandidate, find_candidates
from aser_rdf.commonsense.conceptnet.patterns import Pattern, read_patterns, shipped_patterns
from aser_rdf.commonsense.conceptnet.plausibility import light_scores
from aser_rdf.commonsense.ranking import choose_ranker, rerank, worth_storing
from aser_rdf.corpus import Input
from aser_rdf.corpus.inputs import InputLike
from aser_rdf.graph.folder import StorePath
from aser_rdf.graph.iris import content_id
from aser_rdf.graph.layers import write_layer
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import has_parses

log = logging.getLogger(__name__)


def convert_conceptnet(
    *,
    store: StorePath = None,
    patterns: InputLike | Iterable[Pattern] | None = None,
    ranker: str = "auto",
    min_score: float | None = None,
    encoding: str = "utf-8",
) -> ConversionReport:
    """Add ranked ConceptNet-style triples to a store, in place of any earlier ones.

    ``patterns`` is a pattern file or what ``mine_patterns`` returns; by default the shipped ones. ``ranker`` is
    ``light``, ``neural`` or ``auto``. A graph that yields nothing gets an empty layer, and a warning that says why.

    Triples whose light score is below ``min_score`` are not stored. By default that is 0.5, with a notice, or 0
    where there are at most 1,000.
    """
    check_score(min_score)
    if isinstance(patterns, Input | str | os.PathLike):
        patterns = read_patterns(patterns, encoding)
    chosen = shipped_patterns() if patterns is None else list(patterns)
    settings = {"patterns": content_id(*(pattern.name for pattern in chosen))}
    with collector_paused(), write_layer(store, "conceptnet", settings) as writer:
        ranker = writer.layer.settings["ranker"] = choose_ranker(ranker)
        harvest = find_candidates(writer.graph, chosen, writer.scratch)
        if not harvest.candidates:
            log.warning("%s gives no ConceptNet triples: %s", writer.graph.path, _why_none(writer.graph, harvest))
        assertions = list(_ranked(harvest.candidates))
        # Loading needs the memory.
        del harvest
        assertions = worth_storing(assertions, writer.layer, min_score)
        return ConversionReport(write_assertions(writer, rerank(assertions, ranker)), ranker)


def _ranked(candidates: Sequence[PhraseCandidate]) -> Iterator[Assertion]:
    for candidate, score in zip(progress.each("Ranking", candidates), light_scores(candidates), strict=True):
        best = candidate.best_supports()
        occurrences = sum(support.weight for support in candidate.supports)
        yield Assertion(*candidate.triple, score, best[0].pattern.rule, tuple(each.fact for each in best), occurrences)


def _why_none(graph: Graph, harvest: Harvest) -> str:
    if not graph.manifest.counts.get("Eventuality"):
        return "it has no eventualities; build it from English sentences"
    if not has_parses(graph):
        return "its eventualities have no parses, as when they come from an edge list; build it from text"
    advice = 'add general statements such as "Wolves howl", or other --patterns'
    if not harvest.refusals:
        return f"no pattern matches two content words in it; {advice}"
    return f"all that the patterns match is {', or '.join(sorted(harvest.refusals))}; {advice}"
