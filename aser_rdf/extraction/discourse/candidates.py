"""Finds the words of a sentence that might be a connective."""

from collections.abc import Iterator
from dataclasses import dataclass

from aser_rdf.extraction.discourse.lexicon import LEXICON, PAIRS, ConnectiveKind
from aser_rdf.extraction.discourse.trees import Context, heads_clause
from aser_rdf.extraction.eventualities.grammar import child
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

#: The halves of a pair are at most this many words apart.
_PAIR_REACH = 40
_NOUN_ROLES = frozenset({"attr", "dobj", "npadvmod", "pobj"})
_INTRODUCED = frozenset({"acl", "advcl", "ccomp", "pcomp", "pobj"})

#: Each connective as a list of words, longest first, under its first word.
_BY_FIRST_WORD: dict[str, list[list[str]]] = {}
for _phrase in sorted(map(str.split, LEXICON), key=len, reverse=True):
    _BY_FIRST_WORD.setdefault(_phrase[0], []).append(_phrase)


@dataclass(slots=True)
class ConnectiveMatch:
    """A match of the lexicon. In a pair, all but ``parts`` and ``senses`` are of the half that opens Arg2."""

    name: str
    kind: ConnectiveKind
    senses: tuple[RelationType | None, ...]
    #: The words matched: one run, or two in a pair.
    parts: tuple[list[Word], ...]
    before: Word
    after: Word
    #: The word of the match that joins it to the rest of the tree.
    top: Word
    #: What the tree says that it introduces: the next conjunct, its object, or its head.
    introduced: Word


def find_candidates(context: Context) -> list[ConnectiveMatch]:
    """The longest matches of the lexicon, in order, with the halves of pairs joined."""
    found: list[ConnectiveMatch] = []
    unpaired: dict[str, ConnectiveMatch] = {}
    for candidate in _matches(context):
        openers = [unpaired[name] for name in PAIRS.get(candidate.name, ()) if name in unpaired]
        if openers and _are_paired(first := openers[0], candidate):
            del unpaired[first.name]
            first.parts = candidate.parts = first.parts + candidate.parts
            candidate.senses = first.senses
            if first.kind is not ConnectiveKind.OPENER:
                continue
        unpaired[candidate.name] = candidate
        if candidate.kind is not ConnectiveKind.OPENER:
            found.append(candidate)
    return found


def _matches(context: Context) -> Iterator[ConnectiveMatch]:
    words, end = context.words, 0
    for start in [word.index for word in words if word.lower in _BY_FIRST_WORD]:
        if start < end:
            continue
        following = context.word(start + 1).lower
        for phrase in _BY_FIRST_WORD[words[start].lower]:
            stop = start + len(phrase)
            if len(phrase) == 1 or (phrase[1] == following and [word.lower for word in words[start:stop]] == phrase):
                end = stop
                if candidate := _candidate(" ".join(phrase), words[start:end], context):
                    yield candidate
                break


def _candidate(name: str, words: list[Word], context: Context) -> ConnectiveMatch | None:
    """None for a noun, as in "a little while", and for a preposition without a clause."""
    kind, senses = LEXICON[name]
    top, after = words[-1], context.word(words[-1].index + 1)
    while top.head in words:
        top = top.head
    # The parser takes many a gerund for a noun: "instead of cooking dinner".
    before_gerund = after in context.stated and kind is not ConnectiveKind.ADVERBIAL and after.lower.endswith("ing")
    introduced = after if before_gerund else _introduced(top, words[-1])
    if top.pos == "NOUN" and top.dependency in _NOUN_ROLES and name != "meantime":
        return None
    if name == "cause" and (top.pos == "VERB" or child(top, "amod", "compound", "det", "poss", "prep")):
        # Only a bare "cause" can be short for "because".
        return None
    opens_clause = before_gerund or (heads_clause(introduced) and introduced.index > top.index)
    if kind is ConnectiveKind.PREPOSITION and not (opens_clause or top.dependency in ("mark", "cc") or top.index == 0):
        return None
    return ConnectiveMatch(name, kind, senses, (words,), context.word(words[0].index - 1), after, top, introduced)


def _introduced(top: Word, last: Word) -> Word:
    for dependent in last.children:
        if dependent.index > last.index and dependent.dependency in _INTRODUCED:
            return dependent
    if top.head and top.dependency == "cc":
        for sibling in top.head.children:
            if sibling.index > last.index and sibling.dependency == "conj":
                return sibling
    return top.head or top


def _are_paired(first: ConnectiveMatch, second: ConnectiveMatch) -> bool:
    if second.top.index - first.top.index > _PAIR_REACH:
        return False
    if first.kind is ConnectiveKind.OPENER:
        return True
    # "If it rains, then we stay", but not "If it rains, we stay and then we eat".
    main = first.introduced.head
    precedes_main = main is None or main.index > second.top.index or main is second.introduced.head
    return precedes_main and second.before.dependency != "cc"
