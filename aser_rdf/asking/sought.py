"""The event that a question names, as words with their places in it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice, product
from typing import Literal, NamedTuple

from aser_rdf.asking import nouns
from aser_rdf.asking.frames import COPULAS, DOING, FAILURES, HAPPENING, PARTICLES, PHASES, SUFFERING, Phrase
from aser_rdf.asking.gists import DIRECTIONS
from aser_rdf.asking.vocabulary import Vocabulary
from aser_rdf.english import wordnet
from aser_rdf.english.inflection import inflect, lemmas
from aser_rdf.english.spelling import NEGATORS, word_set
from aser_rdf.english.wordnet import PartOfSpeech
from aser_rdf.extraction.eventualities.lexicon import DISCOURSE_ADVERBS

#: Further words are ignored. No event has nearly so many.
MAX_WORDS = 20
MAX_READINGS = 24
LONGEST_TERM = 4

_WORD = re.compile(r"[^\W_]+(?:\.\d+)?")
_PREPOSITIONS = {*DIRECTIONS, *PARTICLES, *word_set("across along around at behind by during for inside near while")}
_PREPOSITIONS -= {"back", "open", "shut"}
_BE = word_set("am are be been being get gets getting got gotten is was were")
_EMPTY = word_set("""
    a all always an and any can commonly could did do does each every frequently her his its many may might most must my
    often our s shall should some something sometimes that the their there these things this those typically usually
    will would your
""") | (DISCOURSE_ADVERBS - {"of"})
FUNCTION_WORDS = _EMPTY | _PREPOSITIONS | nouns.ANYONE
#: Verbs that an event may be told with or without: "have a stroke", "clots form".
_LIGHT = COPULAS | SUFFERING | DOING | HAPPENING | PHASES | {"form", "try"}


class SoughtWord(NamedTuple):
    text: str
    #: The lemmas that say it in an event.
    lemmas: frozenset[str]
    #: The preposition that it stands after; empty for the subject, the verb and the object.
    preposition: str
    kind: Literal["content", "anyone", "light"]
    #: Whether it can name a thing, which the text around an event may supply.
    is_noun: bool


class Sought(NamedTuple):
    words: tuple[SoughtWord, ...]
    negated: bool
    #: The place of a verb in the passive.
    passive: int | None
    #: A preposition or particle, by the place of the word before it.
    particles: Mapping[int, str]
    is_clause: bool
    #: The place of the last word before any preposition, which is the head of a noun phrase.
    head: int


#: Gives the other lemmas that say one.
StandIns = Callable[[str, PartOfSpeech], list[str]]


def readings(event: str, is_clause: bool, stand_ins: StandIns, vocabularies: Sequence[Vocabulary]) -> Iterator[Sought]:
    """An event as it was put, and then with other names for what it speaks of, from vocabularies and WordNet."""
    words = _WORD.findall(event)[:MAX_WORDS]
    choices = islice(product(*_names(words, vocabularies)), MAX_READINGS)
    return (_read(tuple(chain.from_iterable(names)), is_clause, stand_ins) for names in choices)


def readings_of_word(word: str) -> list[tuple[str, PartOfSpeech]]:
    """The lemmas that a word may be a form of, without those that are far rarer than the commonest."""
    parts: tuple[PartOfSpeech, ...] = ("n", "v", "a")
    found = {(lemma, part): wordnet.frequency(lemma, part) for part in parts for lemma in lemmas(word, part)}
    best = max(found.values(), default=0)
    # WordNet has "fell" as a verb of its own and "burn" as a rare noun. Only the first would mislead.
    leader = next((lemma for (lemma, _), count in found.items() if count == best), word)
    likely = [entry for entry, count in found.items() if entry[0] == leader or entry[1] != "v" or count > best / 5]
    return likely or [(word, "n"), (word.removesuffix("s"), "n")]


def _names(words: list[str], vocabularies: Sequence[Vocabulary]) -> Iterator[list[Phrase]]:
    """The words in runs, each as it was put and then by its other names. The longest run that has any counts."""
    start = 0
    while start < len(words):
        runs = (words[start:end] for end in range(min(start + LONGEST_TERM, len(words)), start, -1))
        named = ((run, _other_names(run, vocabularies)) for run in runs)
        run, names = next((each for each in named if each[1]), (words[start : start + 1], ()))
        yield list(dict.fromkeys([tuple(run), *(tuple(_WORD.findall(name.lower())) for name in names)]))
        start += len(run)


def _other_names(run: list[str], vocabularies: Sequence[Vocabulary]) -> tuple[str, ...]:
    return (*(name for each in vocabularies for name in each.names(tuple(run))), *_longer_synonyms(run))


def _longer_synonyms(run: list[str]) -> tuple[str, ...]:
    """Such as "hypertension" for "high blood pressure", and the other way round. ``stand_ins`` has word for word."""
    name = " ".join([*run[:-1], next(iter(lemmas(run[-1], "n")), run[-1])])
    senses = wordnet.senses(name)
    if not senses or (len(run) == 1 and len(senses) > 1):
        return ()
    return tuple(each for each in wordnet.synonyms(name, "n", top=1) if " " in each + name)


def _read(wording: Phrase, is_clause: bool, stand_ins: StandIns) -> Sought:
    words: list[SoughtWord] = []
    particles: dict[int, str] = {}
    ends: list[int] = []
    negated, passive, has_be, preposition = False, None, False, ""
    for text, following in zip(wording, (*wording[1:], ""), strict=False):
        entries = readings_of_word(text)
        verbs = {lemma for lemma, part in entries if part == "v"}
        if text in NEGATORS or (following == "to" and not FAILURES.isdisjoint({text, *verbs})):
            negated = not negated
        elif text == "to" and is_plainly_a_verb(following):
            is_clause = True
        elif text in _PREPOSITIONS or text == "of" or (text in PARTICLES and _ends_a_verb(words, text)):
            if words:
                ends.append(len(words) - 1)
            if text != "of" and len(words) - 1 not in particles:
                particles[len(words) - 1], preposition = text, text
        elif text in _BE:
            has_be = is_clause = True
        elif text not in _EMPTY:
            is_participle = any(verb != text and inflect(verb, "VBN") == text for verb in verbs)
            if passive is None and not preposition and (is_participle or inflect(text, "VBN") == text in verbs):
                passive = len(words) if has_be or (is_participle and following == "by") else None
            is_clause |= bool(words) and any(verb != text == inflect(verb, "VBD") for verb in verbs)
            words.append(_word(text, entries, preposition, stand_ins))
    if not any(word.kind == "content" for word in words):
        words = [word._replace(kind="content") if word.kind == "light" else word for word in words]
    return Sought(tuple(words), negated, passive, particles, is_clause, min(ends, default=len(words) - 1))


def _word(text: str, entries: list[tuple[str, PartOfSpeech]], preposition: str, stand_ins: StandIns) -> SoughtWord:
    own = {text, *(lemma for lemma, _ in entries)}
    is_noun = sum(wordnet.frequency(*entry) * {"n": 1, "a": -1}.get(entry[1], 0) for entry in entries) >= 0
    if not nouns.ANYONE.isdisjoint(own):
        return SoughtWord(text, frozenset(own), preposition, "anyone", is_noun)
    if any(part == "v" and lemma in _LIGHT for lemma, part in entries):
        return SoughtWord(text, frozenset(own), preposition, "light", is_noun=False)
    verbs = [(nouns.as_verb(lemma), "v") for lemma, part in entries if part == "n" and nouns.as_verb(lemma) != lemma]
    others = (other for lemma, part in (*entries, *verbs) for other in (lemma, *stand_ins(lemma, part)))  # type: ignore[arg-type]
    return SoughtWord(text, frozenset({*own, *others}), preposition, "content", is_noun)


def _ends_a_verb(words: list[SoughtWord], particle: str) -> bool:
    """As in "kick back", and not in "hurt his back"."""
    return bool(words) and any(wordnet.frequency(f"{verb} {particle}", "v") for verb in lemmas(words[-1].text, "v"))


def is_plainly_a_verb(word: str) -> bool:
    return wordnet.frequency(word, "v") > wordnet.frequency(word, "n") / 2
