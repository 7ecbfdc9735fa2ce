"""Keeping two triples that contradict each other from both scoring high."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from aser_rdf.commonsense.assertions import Assertion
from aser_rdf.english import wordnet
from aser_rdf.english.people import is_role
from aser_rdf.english.spelling import AUXILIARIES, NEGATORS, terms

#: These say what can be done, and a door can be both opened and closed.
_POSSIBILITIES = ("CapableOf", "ReceivesAction", "UsedFor")
#: What causes a thing does not hinder it.
_REVERSED = {"Causes": "HinderedBy", "HinderedBy": "Causes"}
#: Rarer senses have surprising antonyms.
_SENSES = 2


class _Content(NamedTuple):
    """The lemmas of a phrase, without its auxiliaries and its negation."""

    words: tuple[str, ...]
    is_negated: bool


class _Claim(NamedTuple):
    head: _Content
    relation: str
    tail: _Content


def settle_opposites(assertions: Sequence[Assertion]) -> list[Assertion]:
    """Lower each triple that a better one contradicts to its chance given that not both hold, which is below a half.

    >>> sour, sweet = (Assertion("lemon", "HasProperty", *tail, "") for tail in [("sour", 0.9), ("sweet", 0.8)])
    >>> [round(each.score, 2) for each in settle_opposites([sour, sweet])]
    [0.9, 0.29]
    """
    best: dict[_Claim, float] = {}
    settled = list(assertions)
    for index, each in sorted(enumerate(assertions), key=lambda pair: (-pair[1].score, pair[1].triple)):
        if each.relation in _POSSIBILITIES:
            continue
        claim = _Claim(_content(each.head), each.relation, _content(each.tail))
        if rival := max(best.get(other, 0.0) for other in _contradictions(claim)):
            not_both = 1 - each.score * rival
            settled[index] = replace(each, score=each.score * (1 - rival) / not_both if not_both else 0.0)
        else:
            best.setdefault(claim, each.score)
    return settled


def _contradictions(claim: _Claim) -> Iterator[_Claim]:
    words, is_negated = claim.tail
    yield claim._replace(tail=_Content(words, not is_negated))
    for place, word in enumerate(words):
        for antonym in _antonyms(word):
            yield claim._replace(tail=_Content((*words[:place], antonym, *words[place + 1 :]), is_negated))
    if claim.relation in _REVERSED:
        yield _Claim(claim.tail, _REVERSED[claim.relation], claim.head)


@cache
def _content(phrase: str) -> _Content:
    words = terms(phrase)
    return _Content(tuple(word for word in words if word not in NEGATORS | AUXILIARIES), not NEGATORS.isdisjoint(words))


@cache
def _antonyms(word: str) -> set[str]:
    # WordNet opposes "son" to "daughter", which do not exclude each other.
    nouns = [] if is_role(word) else wordnet.antonyms(word, "n", _SENSES)
    found = [*nouns, *wordnet.antonyms(word, "a", _SENSES), *wordnet.antonyms(word, "v", _SENSES)]
    return {term for antonym in found if " " not in antonym for term in terms(antonym)}
