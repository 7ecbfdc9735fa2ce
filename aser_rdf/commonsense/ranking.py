"""Choosing between the light and the neural ranker, and combining their scores."""

import logging
import math
import os
from collections.abc import Sequence
from dataclasses import replace

from aser_rdf.commonsense.assertions import Assertion
from aser_rdf.commonsense.neural import score_triples
from aser_rdf.commonsense.opposites import settle_opposites
from aser_rdf.errors import ModelError, UsageError
from aser_rdf.graph.manifest import Layer
from aser_rdf.loglinear import sigmoid

log = logging.getLogger(__name__)

RANKERS = ("auto", "light", "neural")

#: A score is the chance of being plausible, in every relation. So from here up a triple is more likely right than not.
LIKELY = 0.5
#: A text that gives no more triples than this is too short for anything to recur in it, and all can be read through.
#: They are kept whatever their scores.
FEW_TRIPLES = 1_000

#: The neural model's part in a combined score. It judges the words; the light model also knows the evidence.
NEURAL_SHARE = 0.3


def choose_ranker(ranker: str = "auto") -> str:
    """Settle on ``light`` or ``neural``, and announce it. Record the result as the layer's ``ranker`` setting.

    ``auto`` follows ``$ASER_RDF_RANKER``. Without that it is the light one, whose precision is measured, unless
    ``$ASER_RDF_WEIGHTS`` names weights for the neural one.
    """
    wanted = ranker.strip().lower()
    if wanted == "auto":
        wanted = os.environ.get("ASER_RDF_RANKER", "").strip().lower() or "auto"
    if wanted not in RANKERS:
        raise UsageError(f"unknown ranker {wanted!r}; --ranker and $ASER_RDF_RANKER take {', '.join(RANKERS)}")
    if wanted == "light" or (wanted == "auto" and not os.environ.get("ASER_RDF_WEIGHTS")):
        log.info("Ranking with the light ranker")
        return "light"
    try:
        # A trial fetches the encoder, and fails before the conversion rather than after it.
        score_triples([("trial", "UsedFor", "fetch encoder")])
    except ModelError as error:
        if wanted == "neural":
            raise
        log.info("Ranking with the light ranker, since %s", error)
        return "light"
    log.info("Ranking with the neural ranker (BERTSAGE); --ranker light is much faster")
    return "neural"


def worth_storing(assertions: Sequence[Assertion], layer: Layer, min_score: float | None) -> list[Assertion]:
    """Those that score well enough, once opposites are settled, with a notice if others are left out.

    The layer records the bound.
    """
    if min_score is None:
        min_score = LIKELY if len(assertions) > FEW_TRIPLES else 0.0
    layer.settings["min_score"] = min_score
    # Settling only lowers scores, and only by better triples, so the rest need no part in it.
    settled = settle_opposites([assertion for assertion in assertions if assertion.score >= min_score])
    kept = [assertion for assertion in settled if assertion.score >= min_score]
    if left_out := len(assertions) - len(kept):
        log.warning("left out %s triples that score below %g; --min-score 0 keeps them", f"{left_out:,}", min_score)
    return kept


def rerank(assertions: Sequence[Assertion], ranker: str) -> list[Assertion]:
    """Give assertions that carry light scores the scores of the chosen ranker."""
    if ranker == "light":
        return list(assertions)
    scores = score_triples([assertion.triple for assertion in assertions])
    blended = [
        replace(assertion, score=sigmoid((1 - NEURAL_SHARE) * _logit(assertion.score) + NEURAL_SHARE * _logit(score)))
        for assertion, score in zip(assertions, scores, strict=True)
    ]
    return settle_opposites(blended)


def _logit(probability: float) -> float:
    bounded = min(max(probability, 1e-6), 1 - 1e-6)
    return math.log(bounded / (1 - bounded))
