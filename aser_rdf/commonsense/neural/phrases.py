"""One wording for what ATOMIC, CKBP, ConceptNet and the graph each say in their own way.

"PersonX takes a taxi", "to take a taxi" and "I take a taxi" all become "take a taxi". So what is learnt from one source
holds for the others, and the encoder sees fewer and shorter phrases.
"""

import re
import unicodedata
from functools import lru_cache

from aser_rdf.commonsense.conceptnet.dump import english_text
from aser_rdf.commonsense.relations import ATOMIC_RELATIONS, Triple
from aser_rdf.english.inflection import lemmas
from aser_rdf.english.spelling import SUBJECTS

PLACEHOLDER = re.compile(r"\b(?:(?:person ?|people)([xyz])|([xyz]))\b( ?'s\b)?")
_OPENING = re.compile(rf"^(?:(?:{'|'.join(SUBJECTS)}|to) )*")
#: What the relation already says, and so may be left out of its tail.
_IMPLIED = {
    "Want": re.compile(r"^want to "),
    "Intent": re.compile(r"^(?:want|intend|intent) to "),
    "Need": re.compile(r"^need to "),
    "React": re.compile(r"^(?:be|feel) "),
    "Attr": re.compile(r"^be "),
}


def plain_triple(head: str, relation: str, tail: str) -> Triple:
    """
    >>> plain_triple("PersonX misses the train", "xWant", "PersonX wants to call PersonY's mother")
    ('miss the train', 'xWant', "call someone's mother")
    >>> plain_triple("/c/en/wolf/n", "CapableOf", "To howl.")
    ('wolf', 'CapableOf', 'howl')
    """
    if relation not in ATOMIC_RELATIONS:
        return concept(head), relation, concept(tail)
    said = plain_event(tail, "y" if relation.startswith("o") else "x")
    implied = _IMPLIED.get(relation[1:])
    return plain_event(head), relation, implied.sub("", said) if implied else said


@lru_cache(maxsize=2**16)
def plain_event(text: str, actor: str = "x") -> str:
    """An event without its subject and its verb's ending. ``actor`` is the letter of the person that it is about."""

    def pronoun(found: re.Match[str]) -> str:
        if (found[1] or found[2]) != actor:
            return "someone's" if found[3] else "someone"
        return "their" if found[3] else "they"

    verb, space, rest = _OPENING.sub("", PLACEHOLDER.sub(pronoun, tidy(text))).partition(" ")
    return _infinitive(verb) + space + rest.replace("___", "something")


def concept(text: str) -> str:
    return tidy((english_text(text) or text).replace("_", " ")).removeprefix("to ")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().replace("’", "'").rstrip(".! \t").split())


def _infinitive(verb: str) -> str:
    """The weights were trained on phrases in which other past tenses stay as they are."""
    known = lemmas(verb, "v") if verb.endswith("s") or verb in ("am", "are", "were", "had") else ()
    return known[0] if known and verb not in known else verb
