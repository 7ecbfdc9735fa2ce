"""The places that an eventuality gives its participants, as in "X eat Y" (the ASER paper's section 3.2).

A pattern keeps the verb or the state, and its negation. It leaves out tense, voice and who takes part, so that many
eventualities share it. X is the subject, Y the object, and Z a third participant.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from aser_rdf.asking.frames import COPULAS, FAILURES, NEAR_MISSES, PHASES
from aser_rdf.english.inflection import lemmatize
from aser_rdf.english.spelling import NEGATORS, word_set
from aser_rdf.english.trees import Tree
from aser_rdf.extraction.pronouns.mentions import FORMS
from aser_rdf.model import Eventuality, Token

#: Verbs that say little of their subject without their object: to have money is not to have a cold.
_LIGHT_VERBS = word_set("do feel get have make take")
_TURNING = NEGATORS | NEAR_MISSES | {"less"}
_PRONOUNS = FORMS | {"i": "i", "we": "we", "you": "you"}


class Slot(NamedTuple):
    """Such as the Y of ``X eat Y``."""

    pattern: str
    variable: str


class Participant(NamedTuple):
    slot: Slot
    #: The place of its head word among the eventuality's tokens.
    token: int
    #: Its head word's lemma, or a pronoun's subject form.
    word: str
    #: The same of what a pronoun stands for, where that is known. A noun is its own.
    referent: str | None


def participants_of(eventuality: Eventuality, referents: Sequence[str] = ()) -> list[Participant]:
    """Who or what fills each slot. ``referents`` are those of one occurrence."""
    tokens = eventuality.tokens
    if not tokens or eventuality.pattern == "noun":
        return []
    # Referents come in the order of their pronouns, so they can be paired only if every pronoun has one.
    # Where a noun has taken its pronoun's place, there is nothing left to pair.
    pronouns = list(dict.fromkeys(FORMS[token.lemma] for token in tokens if token.lemma in FORMS))
    named = {head_word(token.lemma) for token in tokens} if referents else set()
    unnamed = [word for word in map(head_word, referents) if word not in named]
    meant = dict(zip(pronouns, unnamed, strict=True)) if len(pronouns) == len(unnamed) else {}
    found = []
    for slot, place in _Reader(tokens).slots():
        lemma, _, _, tag, _ = tokens[place]
        if pronoun := _PRONOUNS.get(lemma):
            found.append(Participant(slot, place, pronoun, meant.get(pronoun)))
        elif tag.startswith("NN"):
            found.append(Participant(slot, place, head_word(lemma), head_word(lemma)))
    return found


@lru_cache(maxsize=100_000)
def head_word(phrase: str) -> str:
    return lemmatize(phrase.lower().rpartition(" ")[2], "NNS")


class _Reader:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens, self._tree = tokens, Tree(tokens)

    def slots(self) -> Iterator[tuple[Slot, int]]:
        return self._of_verb(self._tree.root, None, "", is_negated=False)

    def _of_verb(self, verb: int, subject: int | None, lead: str, is_negated: bool) -> Iterator[tuple[Slot, int]]:
        """``lead`` holds the words between the subject and this verb, such as ``want to``."""
        child, lemma = self._tree.child, self._tokens[verb].lemma
        subject = _first(child(verb, "nsubj", "nsubjpass"), subject)
        object_, state = child(verb, "dobj"), child(verb, "acomp", "attr", "oprd") if lemma in COPULAS else None
        is_passive = child(verb, "auxpass") is not None
        if is_passive:
            subject, object_ = self._object_of(child(verb, "agent")), subject
        is_negated ^= any(self._is_turned(word) for word in (verb, subject, object_, state) if word is not None)
        words = " ".join(self._tokens[word].lemma for word in (verb, *self._tree.children(verb, "prt")))
        if state is not None:
            words = f"be {lemmatize(self._tokens[state].lemma, self._tokens[state].tag)}"

        later = _first(child(verb, "xcomp"), child(verb, "ccomp"), None if state is None else child(state, "xcomp"))
        if later is not None and not self._tokens[later].tag.startswith("VB"):
            later = None
        if later is not None and object_ is None and child(later, "nsubj", "nsubjpass") is None:
            governor = words.removeprefix("be ")
            if governor in FAILURES or governor in PHASES:
                yield from self._of_verb(later, subject, lead, is_negated ^ (governor in FAILURES))
            else:
                yield from self._of_verb(later, subject, f"{lead}{words} to ", is_negated)
            return

        # In "I asked her to go", the parser may give "her" to either verb.
        object_ = _first(object_, None if later is None else child(later, "nsubj", "nsubjpass"))
        stem = f"X {'not ' * is_negated}{lead}{words}"
        if object_ is not None and lemma in _LIGHT_VERBS and self._tokens[object_].tag in ("NN", "NNS"):
            subjects_pattern = f"{stem} {self._tokens[object_].lemma}"
        else:
            subjects_pattern = stem + " Y" * (object_ is not None)
        if subject is not None and child(verb, "expl") is None:
            yield Slot(subjects_pattern, "X"), subject
        if object_ is not None:
            yield Slot(f"{stem} Y", "Y"), object_
        for preposition, noun in self._obliques(verb, state):
            variable = "Y" if object_ is None else "Z"
            yield Slot(f"{stem}{' Y' * (object_ is not None)} {preposition} {variable}", variable), noun

    def _obliques(self, verb: int, state: int | None) -> Iterator[tuple[str, int]]:
        for governor in (verb,) if state is None else (verb, state):
            for word in self._tree.children(governor, "prep", "dative"):
                if (noun := self._object_of(word)) is not None:
                    yield self._tokens[word].lemma, noun
                elif self._tokens[word].dependency == "dative":
                    yield "to", word

    def _object_of(self, preposition: int | None) -> int | None:
        return None if preposition is None else self._tree.child(preposition, "pobj")

    def _is_turned(self, word: int) -> bool:
        """Whether it is, or has, a word such as "not", "no", "nobody" or "hardly"."""
        own = (word, *self._tree.children(word, "neg", "det", "advmod", "amod"))
        return any(self._tokens[each].lemma in _TURNING for each in own)


def _first(*words: int | None) -> int | None:
    return next((word for word in words if word is not None), None)
