"""Finds the words of a sentence that might be a connective."""

from collections.abc import Iterator
from dataclasses import dataclass

from aser_rdf.extraction.discourse.lexicon import LEXICON, PAIRS, Kind
from aser_rdf.extraction.discourse.trees import is_verb
from aser_rdf.extraction.syntax import Sentence, Word
from aser_rdf.model import RelationType

#: The halves of a pair are at most this many words apart.
_PAIR_REACH = 40

#: Each connective as a list of words, longest first, under its first word.
_BY_FIRST_WORD: dict[str, list[list[str]]] = {}
for _phrase in sorted(map(str.split, LEXICON), key=len, reverse=True):
    _BY_FIRST_WORD.setdefault(_phrase[0], []).append(_phrase)


@dataclass(slots=True)
class Candidate:
    """A match of the lexicon. In a pair, ``name``, ``kind`` and ``words`` are of the half that opens Arg2."""

    name: str
    kind: Kind
    senses: tuple[RelationType | None, ...]
    words: list[Word]
    #: The one of ``words`` that joins them to the rest of the tree.
    top: Word
    #: The word that the parse tree says is introduced: the next conjunct, a gerund, or the head.
    introduced: Word
    #: ``words``, with the other half of a pair.
    parts: tuple[list[Word], ...]


def find_candidates(sentence: Sentence) -> list[Candidate]:
    """The longest matches of the lexicon, in order, with the halves of pairs joined."""
    found: list[Candidate] = []
    unpaired: dict[str, Candidate] = {}
    for candidate in _matches(sentence.words):
        first = next((unpaired[name] for name in PAIRS.get(candidate.name, ()) if name in unpaired), None)
        if first and _are_paired(first, candidate, sentence):
            del unpaired[first.name]
            first.parts = candidate.parts = (first.words, candidate.words)
            candidate.senses = first.senses
            if first.kind is not Kind.OPENER:
                continue
        unpaired[candidate.name] = candidate
        if candidate.kind is not Kind.OPENER:
            found.append(candidate)
    return found


def _matches(words: list[Word]) -> Iterator[Candidate]:
    end = 0
    for start in [word.index for word in words if word.lower in _BY_FIRST_WORD]:
        if start < end:
            continue
        for phrase in _BY_FIRST_WORD[words[start].lower]:
            matched = words[start : start + len(phrase)]
            if len(phrase) == 1 or [word.lower for word in matched] == phrase:
                end = start + len(phrase)
                name = " ".join(phrase)
                kind, senses = LEXICON[name]
                top, introduced = _attachment(matched)
                if kind is not Kind.PREPOSITION or _opens_clause(top, introduced):
                    yield Candidate(name, kind, senses, matched, top, introduced, (matched,))
                break


def _attachment(words: list[Word]) -> tuple[Word, Word]:
    """A candidate's ``top`` and ``introduced``."""
    last = top = words[-1]
    while top.head in words:
        top = top.head
    for child in last.children:
        if child.index > last.index and child.dependency in ("pcomp", "pobj", "acl", "advcl", "ccomp"):
            return top, child
    if top.head and top.dependency == "cc":
        for sibling in top.head.children:
            if sibling.index > last.index and sibling.dependency == "conj":
                return top, sibling
    return top, top.head or top


def _opens_clause(top: Word, introduced: Word) -> bool:
    return top.dependency in ("mark", "cc") or top.index == 0 or (is_verb(introduced) and introduced.index > top.index)


def _are_paired(first: Candidate, second: Candidate, sentence: Sentence) -> bool:
    if second.top.index - first.top.index > _PAIR_REACH:
        return False
    if first.kind is Kind.OPENER:
        return True
    # "If it rains, then we stay", but not "If it rains, we stay and then we eat".
    before = sentence.words[second.top.index - 1]
    main = first.introduced.head
    return before.dependency != "cc" and (
        main is None or main.index > second.top.index or main is second.introduced.head
    )
