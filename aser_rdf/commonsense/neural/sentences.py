"""A triple as a premise and a hypothesis, which a model of entailment reads together."""

import re

from aser_rdf.commonsense.neural.clauses import DETERMINERS, NAMES, Frame, clause, named, verb_lemma
from aser_rdf.commonsense.neural.phrases import concept
from aser_rdf.commonsense.relations import ATOMIC_RELATIONS
from aser_rdf.english.inflection import inflect, lemmas

#: What a relation says of a thing.
_OF_THINGS = {
    "AtLocation": "be found in", "CapableOf": "can", "Causes": "cause", "CreatedBy": "be created by",
    "DefinedAs": "be the", "HasA": "have", "HasProperty": "be", "InstanceOf": "be a kind of", "LocatedNear": "be near",
    "MadeOf": "be made of", "PartOf": "be part of", "ReceivesAction": "get", "UsedFor": "be used for",
}  # fmt: skip
#: The form that a tail's verb takes after those words.
_VERB_FORMS = {"Causes": "VBG", "CreatedBy": "VBG", "ReceivesAction": "VBN", "UsedFor": "VBG"}
_NOT = re.compile(r"^(?:(?:can|do|does|is) )?(?:not|never) (?:to )?")

_DOES, _WANTS, _INTENDS, _NEEDS = Frame(), Frame("want", "want"), Frame("intend", "want"), Frame("need", "need")
_FEELS, _IS = Frame(link="feel", of_states=True), Frame(of_states=True)
#: How the sentence about a person opens, and how it joins them to the tail.
_OF_PEOPLE = {
    "xWant": ("", _WANTS), "oWant": ("", _WANTS), "Desires": ("", _WANTS), "CausesDesire": ("", _WANTS),
    "xIntent": ("", _INTENDS), "MotivatedByGoal": ("", _INTENDS),
    "xNeed": ("before that, ", _NEEDS), "HasPrerequisite": ("before that, ", _NEEDS),
    "xReact": ("", _FEELS), "oReact": ("", _FEELS), "xAttr": ("", _IS),
    "xEffect": ("as a result, ", _DOES), "oEffect": ("as a result, ", _DOES),
    "isBefore": ("afterwards, ", _DOES), "isAfter": ("before that, ", _DOES),
    "HasSubEvent": ("meanwhile, ", _DOES), "HasSubevent": ("meanwhile, ", _DOES),
    "HasFirstSubevent": ("first, ", _DOES), "HasLastSubevent": ("in the end, ", _DOES),
}  # fmt: skip


def sentences(head: str, relation: str, tail: str) -> tuple[str, str]:
    """
    >>> sentences("PersonX misses PersonY", "oWant", "not to call PersonX")
    ('Alex misses Sam.', 'Sam does not want to call Alex.')
    >>> sentences("/c/en/hatchet", "UsedFor", "split logs")
    ('It is a hatchet.', 'It is used for splitting logs.')
    """
    head, tail = (named(phrase if relation in ATOMIC_RELATIONS else concept(phrase)) for phrase in (head, tail))
    if relation == "Causes" and tail.startswith(tuple(NAMES.values())):
        relation = "xEffect"
    person = NAMES["y" if relation.startswith("o") else "x"]
    if relation == "HinderedBy":
        # From what hinders an event, it follows that the event does not happen.
        premise, hypothesis = _situation(tail), _situation(head, denied=True)
    elif relation in _OF_THINGS:
        premise, hypothesis = _premise(head, relation), _of_thing(relation, tail)
    else:
        opening, frame = _OF_PEOPLE[relation]
        premise, hypothesis = _premise(head, relation), opening + clause(tail, person, frame)
    return _sentence(premise), _sentence(hypothesis)


def _premise(head: str, relation: str) -> str:
    if relation == "Desires":
        return f"{NAMES['x']} is {_with_article(head)}"
    if relation in ("Causes", "CausesDesire"):
        return _situation(head)
    if relation in _OF_THINGS:
        return f"it is {_with_article(head)}"
    # These ConceptNet heads are activities, even where the word is more often a noun.
    is_activity = relation not in ATOMIC_RELATIONS and lemmas(head.partition(" ")[0], "v")
    return clause(f"they {head}" if is_activity else head, NAMES["x"], _DOES)


def _situation(phrase: str, denied: bool = False) -> str:
    """An event, or the presence of a thing."""
    words = phrase.split()
    if len(words) > 1 and any(word in (*NAMES.values(), "can", "not") or verb_lemma(word) for word in words):
        return clause(phrase, NAMES["x"], _DOES, denied)
    return f"there is {'no ' * denied}{phrase}"


def _with_article(phrase: str) -> str:
    first, last = phrase.partition(" ")[0], phrase.rpartition(" ")[2]
    is_plural = lemmas(last, "n")[:1] not in ((), (last,))
    if is_plural or first in DETERMINERS or verb_lemma(first):
        return phrase
    return f"{'an' if phrase.startswith(tuple('aeiou')) else 'a'} {phrase}"


def _of_thing(relation: str, tail: str) -> str:
    affirmed, negations = _NOT.subn("", tail)
    first, space, rest = affirmed.partition(" ")
    if relation in _VERB_FORMS and verb_lemma(first) == first:
        first = inflect(first, _VERB_FORMS[relation])
    # Any pronoun marks the next word as the verb, and gives way to the subject.
    return clause(f"they {_OF_THINGS[relation]} {first}{space}{rest}", "it", _DOES, denied=bool(negations))


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
