"""From the verb that heads an argument to the argument's words."""

from aser_rdf.extraction.discourse.trees import is_verb, marker_of, subject_of
from aser_rdf.extraction.syntax import Word

#: An argument takes in at most this many verbs conjoined to its head.
MAX_CONJUNCTS = 3


def main_clause(verb: Word, other: Word, *, with_conjuncts: bool) -> frozenset[Word]:
    """The verb with its dependents and complements, less its side clauses and the ``other`` argument."""
    words = [verb, *_conjuncts(verb, other)] if with_conjuncts else [verb]
    for word in words:
        words += [child for child in word.children if child is not other and (not is_verb(child) or _completes(child))]
    return frozenset(words)


def _completes(verb: Word) -> bool:
    # A ccomp ahead of its head is how spaCy joins clauses at a comma or semicolon.
    return verb.dependency in ("xcomp", "ccomp") and verb.head is not None and verb.index > verb.head.index


def _conjuncts(verb: Word, other: Word) -> list[Word]:
    """The verbs after "and" that share this one's subject, and so its connective."""
    found: list[Word] = []
    while len(found) < MAX_CONJUNCTS:
        following = next((child for child in verb.children if child.dependency == "conj"), None)
        if following is None or following is other or subject_of(following) or marker_of(following):
            break
        if any(child.dependency == "cc" and child.lower not in ("and", "or") for child in verb.children):
            break
        found.append(verb := following)
    return found
