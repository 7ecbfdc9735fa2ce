"""The log-linear models behind the discourse parser, and the file that holds them."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Self, TypeVar

from aser_rdf.extraction.discourse.lexicon import LEXICON
from aser_rdf.loglinear import LogLinear, Scope

SHIPPED = Path(__file__).with_name("weights.tsv")

_Answer = TypeVar("_Answer")


class Classifier(StrEnum):
    """The trained decisions. The paper's two argument extractors share the one for Arg2."""

    CONNECTIVE = "connective"
    POSITION = "position"
    ARG2 = "arg2"
    SAME_SENTENCE = "ss"
    PREVIOUS_SENTENCE = "ps"
    SENSE = "sense"


def scopes(connective: str) -> tuple[str, str, str]:
    """A feature has three weights: for all connectives, for a kind and for one. Rare ones thus learn from the rest."""
    return "*", f"*{LEXICON[connective].kind}", connective


class Weights(LogLinear):
    """Made from rows of part, scope, feature and weight."""

    @classmethod
    def read(cls, path: Path = SHIPPED) -> Self:
        return super().read(path)

    def probabilities(
        self, part: Classifier, connective: str, options: Mapping[_Answer, list[str]]
    ) -> dict[_Answer, float]:
        return self.choice(options, *_scopes_within(part, connective))


@cache
def _scopes_within(part: Classifier, connective: str) -> tuple[Scope, ...]:
    return tuple((part, scope) for scope in scopes(connective))
