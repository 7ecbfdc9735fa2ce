"""Questions with several choices: checking them, and reading them from JSON Lines."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self, TypeVar, cast

from aser_rdf.corpus.headers import position_of
from aser_rdf.corpus.inputs import Input, InputLike, open_text, valid_unicode
from aser_rdf.corpus.rows import json_lines
from aser_rdf.errors import InputError, UsageError

MAX_CHOICES = 20
MAX_CHARACTERS = 2_000

#: One or more underscores that are no part of a word.
BLANK = re.compile(r"(?<!\w)_+(?!\w)")

AsksFor = Literal["cause", "effect"]


class CausalQuestion(NamedTuple):
    premise: str
    asks_for: AsksFor
    choices: tuple[str, ...]

    @classmethod
    def checked(cls, premise: object, asks_for: object, choices: object) -> Self:
        wanted = _text(asks_for, "asks_for").lower()
        if wanted not in ("cause", "effect"):
            raise UsageError(f'asks_for must be "cause" or "effect", not {wanted[:40]!r}')
        return cls(_text(premise, "the premise"), cast(AsksFor, wanted), _choices(choices))


class PronounQuestion(NamedTuple):
    sentence: str
    choices: tuple[str, ...]

    @classmethod
    def checked(cls, sentence: object, choices: object) -> Self:
        text = _text(sentence, "the sentence")
        if (blanks := len(BLANK.findall(text))) != 1:
            raise UsageError(f"the sentence must have one _ in the place of the pronoun, but it has {blanks}")
        return cls(text, _choices(choices))


_Question = TypeVar("_Question", CausalQuestion, PronounQuestion)


def read_questions(file: InputLike, kind: type[_Question], encoding: str = "utf-8") -> list[_Question]:
    """All of a file's questions, so that a bad line is found before any work is done. Other keys are passed over."""
    source = Input.of(file)
    with open_text(source, encoding) as lines:
        questions = [_question(kind.checked, kind._fields, place, row) for place, row in json_lines(lines, source)]
    if not questions:
        raise InputError(f"{source}: has no question; write one JSON object on each line")
    return questions


def _question(make: Callable[..., _Question], keys: Sequence[str], place: str, row: Mapping[str, Any]) -> _Question:
    names, values = list(row), []
    for key in keys:
        if (position := position_of(names, key)) is None:
            raise InputError(f"{place}: has no {key!r}; each question needs {', '.join(keys)}")
        values.append(row[names[position]])
    try:
        return make(*values)
    except UsageError as error:
        raise InputError(f"{place}: {error}") from None


def _choices(choices: object) -> tuple[str, ...]:
    if isinstance(choices, str) or not isinstance(choices, Sequence) or not 2 <= len(choices) <= MAX_CHOICES:
        raise UsageError(f"the choices must be a list of 2 to {MAX_CHOICES} texts")
    return tuple(_text(choice, "each choice") for choice in choices)


def _text(value: object, what: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise UsageError(f"{what} must be a text that is not empty")
    if len(value) > MAX_CHARACTERS:
        raise UsageError(f"{what} may have at most {MAX_CHARACTERS:,} characters, not {len(value):,}")
    return valid_unicode(" ".join(value.split()))
