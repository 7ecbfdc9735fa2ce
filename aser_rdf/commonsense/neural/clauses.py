"""A head or a tail, in any source's wording, as a clause of ordinary English in the present tense."""

import re
from typing import NamedTuple

from aser_rdf.commonsense.neural.phrases import PLACEHOLDER, tidy
from aser_rdf.english import wordnet
from aser_rdf.english.inflection import inflect, lemmas
from aser_rdf.english.spelling import ARTICLES, SUBJECTS, word_set

NAMES = {"x": "Alex", "y": "Sam", "z": "Chris"}
#: A noun phrase may start with these, and a predicate may not.
DETERMINERS = ARTICLES | word_set(
    "it there this that these those their his her my your no nobody nothing every everyone everything someone "
    "something people"
)

_MODALS = word_set("can could will would shall should may might must")
_FINITE = _MODALS | word_set("be is are was were do does did has")
_PREPOSITIONS = word_set("about at by for from in of off on out to up with")
_SPELT_OUT = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not", "gon na": "going to",
              "wan na": "want to", "___": "something"}  # fmt: skip
_NEGATION = re.compile(r"^(?:(?:do|does|did|to) )?(?:not|never) |(?<=^be )not |(?<=^is )not ")
_AFTER_BE = re.compile(r"\b(be|is|feel) ((?:not |so |very |too |\w+ly )*)(\w+)(?: (\w+))?")


class Frame(NamedTuple):
    """How a person is joined to a phrase."""

    #: The person's attitude to an action, as in "want to". Without one, they do the action.
    attitude: str = ""
    #: The verb before a phrase that is no action.
    link: str = "be"
    #: Whether the phrases are mostly adjectives, many of which could be taken for verbs.
    of_states: bool = False


def named(phrase: str) -> str:
    """
    >>> named("PersonX can't find PersonY 's ___.")
    "Alex can not find Sam's something"
    """
    text = re.sub("|".join(_SPELT_OUT), lambda found: _SPELT_OUT[found[0]], tidy(phrase))
    text = PLACEHOLDER.sub(lambda found: NAMES[found[1] or found[2]] + ("'s" if found[3] else ""), text)
    return _AFTER_BE.sub(_with_participle, " ".join(text.split()))


def clause(phrase: str, person: str, frame: Frame, denied: bool = False) -> str:
    """A ``named`` phrase, said of ``person`` unless it has a subject. ``denied`` says the opposite.

    >>> clause("not to sail", "Sam", Frame("want")), clause("Alex be late", "Sam", Frame(), denied=True)
    ('Sam does not want to sail', 'Alex is not late')
    """
    first, _, rest = phrase.partition(" ")
    has_person = bool(rest) and first in (*NAMES.values(), *SUBJECTS)
    if frame.attitude and first in NAMES.values() and first != person and rest.startswith(("to ", "not to ")):
        return f"{person} {inflect(frame.attitude, 'VBZ')} {phrase}"
    if has_person:
        person, phrase = person if first in SUBJECTS else first, rest
    elif _has_subject(phrase.split(), frame):
        return "it is false that " * denied + _with_finite_be(phrase)
    return f"{person} {_predicate(phrase, frame, has_person, denied)}".strip()


def verb_lemma(word: str) -> str | None:
    """A word's lemma, if it is more often a verb than anything else."""
    verbs = lemmas(word, "v")
    as_noun = max((wordnet.frequency(lemma, "n") for lemma in lemmas(word, "n")), default=0)
    otherwise = max(as_noun, wordnet.frequency(word, "a"), wordnet.frequency(word, "r"))
    return verbs[0] if verbs and wordnet.frequency(verbs[0], "v") >= otherwise else None


def _with_participle(found: re.Match[str]) -> str:
    """ASER's phrases are lemmas: "be tire", "be play game"."""
    link, adverbs, word, following = found.groups("")
    if verb_lemma(word) == word and not wordnet.frequency(word, "a"):
        has_object = following and following not in _PREPOSITIONS
        word = inflect(word, "VBG" if has_object or word in ("go", "come") else "VBN")
    return f"{link} {adverbs}{word} {following}".strip()


def _with_finite_be(phrase: str) -> str:
    subject, be, rest = phrase.partition(" be ")
    is_main_verb = be and {*_FINITE, "to", "have"}.isdisjoint(subject.split())
    return f"{subject} is {rest}" if is_main_verb else phrase


def _has_subject(words: list[str], frame: Frame) -> bool:
    if len(words) < 2 or words[0] in (*_FINITE, "to", "not", "never") or verb_lemma(words[0]):
        return False
    is_bare_event = not (frame.attitude or frame.of_states) and (words[0] in DETERMINERS or words[0].endswith("'s"))
    return is_bare_event or (not _FINITE.isdisjoint(words[1:4]) and "to" not in words[1:3])


def _predicate(phrase: str, frame: Frame, has_person: bool, denied: bool) -> str:
    first, _, rest = phrase.partition(" ")
    if first in _MODALS:
        is_negated = rest.startswith("not ") != denied
        return f"{first}{' not' * is_negated} {rest.removeprefix('not ')}".replace("can not", "cannot")
    phrase, negations = _NEGATION.subn("", phrase)
    phrase, infinitives = re.subn("^(?:(?:want|need|intend)s? )?to " if frame.attitude else "^to ", "", phrase)
    is_negated = bool(negations) != denied
    first, _, rest = phrase.partition(" ")
    is_action = has_person or bool(infinitives)
    verb = _opening_verb(first, rest, frame, is_action)
    if verb is None and is_action:
        return "does not " * is_negated + phrase
    if verb is None:
        verb, rest = frame.link, phrase
    elif frame.attitude:
        verb, rest = frame.attitude, f"to {verb} {rest}"
    elif verb == "be" and " " not in rest:
        verb = frame.link
    if verb == "be":
        return f"is{' not' * is_negated} {rest}"
    return f"does not {verb} {rest}" if is_negated else f"{inflect(verb, 'VBZ')} {rest}"


def _opening_verb(first: str, rest: str, frame: Frame, is_action: bool) -> str | None:
    verbs = lemmas(first, "v")
    if not verbs:
        return None
    if is_action:
        return first if first in verbs else verbs[0]
    if frame.of_states:
        return verbs[0] if rest and verbs[0] in ("be", "feel") else None
    # "Hopes" and "water the plants" are actions, though both words are more often nouns.
    is_likely = (not frame.attitude and first.endswith("s")) or rest.partition(" ")[0] in DETERMINERS
    return verbs[0] if is_likely else verb_lemma(first)
