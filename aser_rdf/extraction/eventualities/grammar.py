"""Questions about one word of a parse."""

from aser_rdf.extraction.eventualities import lexicon
from aser_rdf.extraction.syntax import Word

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
FINITE_TAGS = frozenset({"VBD", "VBP", "VBZ", "MD"})
#: The most eventualities that one verb gives when its conjoined arguments are multiplied out.
MAX_READINGS = 8


def child(word: Word, *dependencies: str) -> Word | None:
    for dependent in word.children:
        if dependent.dependency in dependencies:
            return dependent
    return None


def is_verb(word: Word) -> bool:
    return word.tag.startswith("VB")


def is_finite(verb: Word) -> bool:
    """Whether a verb or its auxiliary has a tense."""
    return verb.tag in FINITE_TAGS or any(
        c.tag in FINITE_TAGS and c.dependency in ("aux", "auxpass") for c in verb.children
    )


def is_negated(verb: Word) -> bool:
    return any(c.dependency == "neg" or c.lower in lexicon.NEGATORS for c in verb.children)


def conjuncts(word: Word) -> list[Word]:
    """A word and those conjoined to it that can take its place."""
    group = [word]
    for member in group:
        for c in member.children:
            if c.dependency == "conj" and len(group) < MAX_READINGS and _is_parallel(word, c):
                group.append(c)
    return group


def _is_parallel(first: Word, other: Word) -> bool:
    if child(other, *SUBJECTS):
        return False
    if first.dependency in ("acomp", "oprd"):
        return other.tag[0] == "J" or (other.tag == "VBN" and not child(other, "aux", "auxpass", "dobj"))
    if is_verb(first):
        return other.tag == first.tag and not is_finite(other)
    return other.tag[0] in "NPC" or other.tag == first.tag


def coordinator(word: Word) -> Word | None:
    """The "and", "or" or "nor" of the coordination that a word opens."""
    group = conjuncts(word)
    return child(group[-2], "cc") if len(group) > 1 else None


def is_adverbial_gerund(verb: Word) -> bool:
    """Whether a preposition's gerund is an event of its own, as in "after eating", and not as in "good at eating"."""
    preposition = verb.head
    return preposition is not None and (preposition.lower in lexicon.ADVERBIAL_PREPOSITIONS or is_forgone(verb))


def is_forgone(verb: Word) -> bool:
    """Whether a clause follows "without", "instead of" or "rather than", and so did not happen."""
    markers = {c.lower for c in verb.children if c.index < verb.index}
    if head := verb.head:
        if verb.dependency == "pcomp":
            markers = {head.lower, *(c.lower for c in head.children)}
            if head.head and head.head.lower in ("instead", "rather"):
                markers.add(head.head.lower)
        elif verb.dependency == "conj" and (link := child(head, "cc")):
            markers = {link.lower, *(c.lower for c in link.children)}
    return "without" in markers or markers >= {"instead", "of"} or markers >= {"rather", "than"}


def is_reported(clause: Word) -> bool:
    """Whether a complement clause is vouched for: "I know he left", but not "I hope he left" or "I know who left"."""
    governor = clause.head
    if governor is None:
        return False
    first = clause.children[0] if clause.children else clause
    if first.tag[0] == "W" or first.lower in ("if", "whether") or any(c.tag[0] == "W" for c in first.children):
        return False
    verb = governor if is_verb(governor) else governor.head or governor
    predicate = child(governor, "acomp") or governor
    subject = child(verb, *SUBJECTS)
    return predicate.lemma in lexicon.REPORTING and not is_negated(verb) and not (subject and is_negative(subject))


def is_negative(noun: Word) -> bool:
    return noun.lower in lexicon.NEGATORS or any(c.lower in lexicon.NEGATORS for c in noun.children)
