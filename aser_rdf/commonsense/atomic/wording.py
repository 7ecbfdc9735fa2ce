"""Saying a clause as ATOMIC does: "PersonX misses the train", "to take a taxi", "angry"."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from aser_rdf.commonsense.atomic.clauses import ClauseParts, Kind
from aser_rdf.english.inflection import inflect
from aser_rdf.english.trees import Tree

#: What stands for each person of a clause, by the index of their head word.
Cast = Mapping[int, str]

_POSSESSIVES = frozenset({"my", "mine", "your", "yours", "thy", "thine", "his", "her", "hers", "our", "ours", "their",
                          "theirs"})  # fmt: skip


class PhraseForm(Enum):
    SENTENCE = auto()  # PersonX takes a taxi
    PREDICATE = auto()  # takes a taxi
    INFINITIVE = auto()  # to take a taxi
    BARE = auto()  # take a taxi
    COMPLEMENT = auto()  # angry


class Phrase(NamedTuple):
    text: str
    #: The same without articles and endings, so that "misses a train" and "misses the train" are one phrase.
    lemmas: str


def say(clause: ClauseParts, cast: Cast, form: PhraseForm) -> Phrase:
    words = _Words(clause, cast)
    match form:
        case PhraseForm.SENTENCE if clause.kind is Kind.THING:
            said = words.at(clause.subject_phrase)
        case PhraseForm.SENTENCE:
            said = [*words.at(clause.subject_phrase), *words.predicate()]
        case PhraseForm.PREDICATE:
            said = words.predicate()
        case PhraseForm.INFINITIVE:
            said = [_plain("to"), *words.aim()]
        case PhraseForm.BARE:
            said = words.aim()
        case PhraseForm.COMPLEMENT:
            said = [*words.denial, *words.at(clause.adverbs), *words.at(clause.rest)]
    return Phrase(*(" ".join(column).replace(" 's", "'s").replace("s's", "s'") for column in zip(*said, strict=True)))


def _plain(word: str) -> Phrase:
    return Phrase(word, word)


class _Words:
    """The words of a clause once its people are cast."""

    def __init__(self, clause: ClauseParts, cast: Cast) -> None:
        self._clause, self._cast, self._tree = clause, cast, Tree(clause.tokens)
        self._verb = clause.tokens[clause.verb].lemma
        self.denial = [_plain("not")] if clause.denied else []

    def at(self, indexes: Iterable[int]) -> list[Phrase]:
        # "His or her" is one placeholder.
        return [word for word, _ in groupby(filter(None, map(self._word, indexes)))]

    def predicate(self) -> list[Phrase]:
        clause, verb = self._clause, self._verb
        adverbs, rest = self.at(clause.adverbs), self.at(clause.rest)
        if clause.modal:
            opening = (
                [_plain("cannot")] if clause.modal == "can" and clause.denied else [_plain(clause.modal), *self.denial]
            )
            return [*opening, *adverbs, _plain(verb), *rest]
        if verb == "be":
            return [self._finite(verb), *self.denial, *adverbs, *rest]
        if clause.denied:
            return [self._finite("do"), *self.denial, *adverbs, _plain(verb), *rest]
        return [*adverbs, self._finite(verb), *rest]

    def aim(self) -> list[Phrase]:
        """The bare infinitive; of a wish, that of what is wished for."""
        clause = self._clause
        rest = self.at(clause.rest)
        if clause.kind is Kind.WISH and not clause.modal:
            return [*self.denial, *(rest[1:] if rest[0].lemmas == "to" else [_plain("have"), *rest])]
        able = [_plain("be able to")] if clause.modal == "can" else []
        return [*self.denial, *able, *self.at(clause.adverbs), _plain(self._verb), *rest]

    def _finite(self, verb: str) -> Phrase:
        clause = self._clause
        if clause.agent is None and clause.tokens[clause.subject].tag == "NNS":
            return Phrase("are" if verb == "be" else verb, verb)
        return Phrase(inflect(verb, "VBZ"), verb)

    def _word(self, index: int) -> Phrase | None:
        lemma, lineage = self._clause.tokens[index].lemma, self._tree.lineage(index)
        if placeholder := self._cast.get(index):
            if index == self._clause.subject:
                return _plain(placeholder)
            if lemma.endswith(("self", "selves")):
                return _plain("themselves")
            if self._cast.keys().isdisjoint(lineage[1:]):
                return _plain(f"{placeholder} 's" if lemma in _POSSESSIVES else placeholder)
        # A placeholder stands for a whole phrase, all but the 's after it.
        governors = lineage[2 if lemma == "'s" else 1 :]
        return Phrase(self._clause.written[index], lemma) if self._cast.keys().isdisjoint(governors) else None
