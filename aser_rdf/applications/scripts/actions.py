"""An eventuality as one of its participants goes through it: "she paid her bill" is ``X pay X's bill``."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aser_rdf.applications.partial.slots import Participant, head_word, participants_of
from aser_rdf.english.people import is_role
from aser_rdf.english.spelling import LIGHT_WORDS, NEGATORS
from aser_rdf.english.trees import Tree
from aser_rdf.extraction.pronouns.mentions import FORMS
from aser_rdf.model import Eventuality, Token

#: The personal pronouns by their subject forms, each with its possessive and its reflexive.
PRONOUNS = {
    "i": ("my", "myself"),
    "you": ("your", "yourself"),
    "he": ("his", "himself"),
    "she": ("her", "herself"),
    "we": ("our", "ourselves"),
    "they": ("their", "themselves"),
}
#: Who does what a terse report gives no subject, as in "Replaced the belt".
UNNAMED = "someone"

_EMPTY = LIGHT_WORDS | NEGATORS | {"X", "X's", "X-self", "'s", "[]", "have", UNNAMED}
_OWNERS = {possessive: pronoun for pronoun, (possessive, _) in PRONOUNS.items()}


class Action(NamedTuple):
    #: The label, with X for the participant.
    wording: str
    #: The participant's slot in small letters, with the participant as X: ``X pay y``, ``x arrest X``.
    slot: str

    @property
    def features(self) -> list[str]:
        """Its slot and its words. Those of a negated action are marked, so that it shares none with its opposite."""
        words = self.wording.split()
        mark = "" if NEGATORS.isdisjoint([*words, *self.slot.split()]) else "-"
        return [f"{mark}[{self.slot}]", *dict.fromkeys(mark + word for word in words if word != "X")]


def has_content(feature: str) -> bool:
    return feature.removeprefix("-") not in _EMPTY


class Involvement(NamedTuple):
    """The part that somebody or something has in an eventuality."""

    #: A noun's lemma, or a pronoun's subject form.
    word: str
    #: The noun that it is or stands for, where that is known.
    referent: str | None
    is_subject: bool
    action: Action


def parts_of(eventuality: Eventuality, referents: Sequence[str] = ()) -> list[Involvement]:
    """That of the subject, and that of any person who is an object or owns the subject, as in "his hand slipped"."""
    if eventuality.pattern == "subjectless":
        eventuality = _with_subject(eventuality)
    tokens = eventuality.tokens
    tree, parts = Tree(tokens), {}
    for participant in participants_of(eventuality, referents):
        if participant.word in parts:
            continue
        is_subject = tokens[participant.token].dependency in ("nsubj", "nsubjpass")
        pattern, variable = participant.slot
        slot = " ".join("X" if word == variable else word.lower() for word in pattern.split())
        if is_subject or _is_person(tokens[participant.token], participant.word):
            action = _action(tree, participant.token, participant.word, slot)
            parts[participant.word] = Involvement(participant.word, participant.referent, is_subject, action)
        for place, word, referent in _owner(tree, participant, referents) if is_subject else ():
            action = _action(tree, place, word, slot.replace("X", "X's"))
            parts.setdefault(word, Involvement(word, referent, False, action))
    return list(parts.values())


def worded_for(wording: str, protagonist: str) -> str:
    """
    >>> worded_for("X cut X's finger", "she"), worded_for("X hurt X-self", "tom")
    ('she cut her finger', 'tom hurt themselves')
    """
    possessive, reflexive = PRONOUNS.get(protagonist, (f"{protagonist} 's", "themselves"))
    forms = {"X": protagonist, "X's": possessive, "X-self": reflexive}
    return " ".join(forms.get(word, word) for word in wording.split())


def _with_subject(eventuality: Eventuality) -> Eventuality:
    tree = Tree(eventuality.tokens)
    role = "nsubj" if tree.child(tree.root, "auxpass") is None else "nsubjpass"
    moved = [token._replace(head=token.head + (token.head >= 0)) for token in eventuality.tokens]
    return Eventuality(eventuality.label, None, (Token(UNNAMED, tree.root + 1, role, "NN"), *moved))


def _is_person(token: Token, word: str) -> bool:
    return word in PRONOUNS or token.entity == "PERSON" or is_role(word)


def _owner(tree: Tree, owned: Participant, referents: Sequence[str]) -> Iterator[tuple[int, str, str | None]]:
    for place in tree.children(owned.token, "poss"):
        token = tree.tokens[place]
        word = _OWNERS.get(token.lemma, token.lemma)
        if word in PRONOUNS:
            # It is the clause's first pronoun, so the first referent is its own if none went unresolved.
            pronouns = {FORMS[each.lemma] for each in tree.tokens if each.lemma in FORMS}
            is_resolved = word in pronouns and len(pronouns) == len(referents)
            yield place, word, head_word(referents[0]) if is_resolved else None
        elif _is_person(token, word):
            yield place, word, word


def _action(tree: Tree, place: int, word: str, slot: str) -> Action:
    tokens = tree.tokens
    own, forms = [place], dict(zip(PRONOUNS.get(word, ()), ("X's", "X-self"), strict=False))
    if word in ("i", "we", "you"):
        forms[word] = "X"
    elif word not in PRONOUNS:
        own = [each for each in tree.phrase(place) if tokens[each].lemma not in NEGATORS]
        # Whatever "Tom lost his hat" leaves open, the hat is most likely Tom's.
        if _is_person(tokens[place], word):
            forms = {"his": "X's", "her": "X's", "himself": "X-self", "herself": "X-self"}
    wording = [forms.get(token.lemma, token.lemma) for token in tokens]
    wording[place] = "X's" if tokens[place].dependency == "poss" else "X"
    return Action(" ".join(lemma for each, lemma in enumerate(wording) if each == place or each not in own), slot)
