"""Causal choice: which of several events is the cause or the effect of another (the ASER paper's section 10.2)."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from aser_rdf.applications.choice.guessing import expectation
from aser_rdf.applications.choice.support import CausalSupport, Finding, features_of
from aser_rdf.applications.decisions import Clue, Decision, decide
from aser_rdf.applications.questions import AsksFor, CausalQuestion
from aser_rdf.asking.encoder import Encoder, cosine, shared_encoder
from aser_rdf.graph.evidence import EXAMPLES
from aser_rdf.graph.lookup import punctuated
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.selection import Where
from aser_rdf.loglinear import LogLinear

SHIPPED = Path(__file__).with_name("data") / "choice_weights.tsv"

#: The features that the encoder gives. All others come from the graph.
GUESSES = ("cosine", "expectation")


class Option(NamedTuple):
    """One choice beside the premise."""

    cause: str
    effect: str
    findings: list[Finding]
    features: dict[str, float]


def infer_choice(
    graph: Graph,
    premise: str,
    asks_for: AsksFor,
    choices: Sequence[str],
    *,
    where: Where = (),
    graph_only: bool = False,
) -> Decision:
    """Which of the ``choices`` is likeliest as the ``"cause"`` or the ``"effect"`` of the ``premise``.

    The graph's edges count most where they join the events themselves or their groups, and less where they join their
    concepts or their words. The sentence encoder adds its guess, unless ``graph_only``. ``answer`` is None for a tie.
    """
    question = CausalQuestion.checked(premise, asks_for, choices)
    support = CausalSupport(graph, where)
    options = list(options_of(question, support, None if graph_only else shared_encoder()))
    log_odds = [_model().log_odds(option.features) for option in options]
    clues = (clue for place, option in enumerate(options) for clue in _clues(place, option, support))
    return decide([math.exp(each - max(log_odds)) for each in log_odds], clues)


def options_of(question: CausalQuestion, support: CausalSupport, encoder: Encoder | None) -> Iterator[Option]:
    texts = [question.premise, *question.choices]
    said = support.read(texts)
    vectors = encoder.encode_singly(list(map(punctuated, texts))) if encoder else None
    for choice in range(1, len(texts)):
        cause, effect = (choice, 0) if question.asks_for == "cause" else (0, choice)
        findings = support.findings(said[cause], said[effect])
        features = features_of(findings)
        if vectors is not None:
            ends = vectors[cause], vectors[effect]
            features |= {"cosine": cosine(*ends), "expectation": expectation(*ends)}
        yield Option(texts[cause], texts[effect], findings, features)


def _clues(choice: int, option: Option, support: CausalSupport) -> Iterator[Clue]:
    """The few findings that count most, and then the encoder's guess."""
    weighed = sorted(option.findings, key=lambda each: (-abs(_model().log_odds({each.feature: each.value})), each.link))
    for each in weighed[:EXAMPLES]:
        yield Clue(choice, each.match, each.head, each.type, each.tail, each.weight, support.passages(each))
    if "expectation" in option.features:
        yield Clue(choice, "meaning", option.cause, None, option.effect, round(option.features["expectation"], 4))


@cache
def _model() -> LogLinear:
    return LogLinear.read(SHIPPED)
