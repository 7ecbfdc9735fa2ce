"""Winograd-style questions, answered from partial information (the ASER paper's section 3.2)."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from aser_rdf.applications.decisions import Clue, Decision, cite, decide
from aser_rdf.applications.digests import open_digest
from aser_rdf.applications.partial.sharing import SHARING
from aser_rdf.applications.partial.slots import Slot, head_word, participants_of
from aser_rdf.applications.questions import BLANK, PronounQuestion
from aser_rdf.english.spelling import words_of
from aser_rdf.extraction.files import extract_text
from aser_rdf.graph.evidence import EXAMPLES
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.selection import Where
from aser_rdf.model import Extraction
from aser_rdf.model import RelationType as Type

#: A choice must be this many times as likely as the next.
LEAST_RATIO = 2
#: Added to each count and to what chance would give, so that one edge is a hint and several are a reason.
SMOOTHING = 0.25
#: The weight of edges that a corpus might have had besides. Without it, nothing in a tiny one would be beyond chance.
UNSEEN = 1_000
#: What an edge counts for, if it joins the two events in another way than the question does.
OTHER_TYPE = 0.5

_INVERSES = {
    Type.REASON: Type.RESULT, Type.RESULT: Type.REASON, Type.PRECEDENCE: Type.SUCCESSION,
    Type.SUCCESSION: Type.PRECEDENCE, Type.SYNCHRONOUS: Type.SYNCHRONOUS,
}  # fmt: skip
#: These join what does not usually go together.
_ADVERSE = frozenset({Type.CONCESSION, Type.CONTRAST})

#: What the parser is given for the blank: a word that it reads well, and that the pronoun resolver leaves alone.
_NAMES, _NOUNS = ("Morgan", "Taylor", "Jordan", "Casey"), ("gadget", "basket", "ticket", "bucket")
_DETERMINERS = frozenset({"a", "an", "the", "my", "your", "his", "its", "our", "their"})

_EDGES = """
    SELECT type, shown_tail, weight, partial FROM partial_edges
    WHERE head_pattern = ? AND head_variable = ? AND tail_pattern = ? AND tail_variable = ?
"""
_EXAMPLES = f"SELECT edge, passage FROM summed_edges WHERE partial = ? ORDER BY passage, edge LIMIT {EXAMPLES}"
_SLOT = "SELECT coalesce(sum(weight), 0) FROM slots WHERE pattern = ? AND variable = ?"


class _Pairing(NamedTuple):
    """A slot that a choice fills, and one that the blank fills."""

    own: Slot
    blank: Slot
    #: The types of the question's edges from the first's event to the second's.
    types: frozenset[Type]


class _Edge(NamedTuple):
    head: str
    type: Type
    tail: str
    weight: float
    #: The share of its weight that counts for the question.
    share: float
    identifier: str


def infer_pronoun(graph: Graph, sentence: str, choices: Sequence[str], *, where: Where = ()) -> Decision:
    """Which of the ``choices`` belongs in the place of the ``_`` in a sentence.

    For "The fish ate the worm because _ was hungry", it compares how often "X eat Y" is joined to "X be hungry" and to
    "Y be hungry", each against chance. ``answer`` is None where those counts do not decide.
    """
    question = PronounQuestion.checked(sentence, choices)
    counts = open_digest(SHARING.path(graph, where))
    text, stand_in = _filled(question.sentence)
    extraction = extract_text(text, model=graph.manifest.settings.model)
    odds, clues = [], []
    for place, words in enumerate(_telling_words(question.choices)):
        pairings = list(dict.fromkeys(_pairings(extraction, words, stand_in)))
        edges = [edge for pairing in pairings for edge in _edges(counts, pairing)]
        seen = sum(edge.weight * edge.share for edge in edges)
        by_chance = sum(_by_chance(counts, pairing) for pairing in pairings)
        # Rarity alone must not decide, as there would be nothing to show for it.
        odds.append(max(1, (seen + SMOOTHING) / (by_chance + SMOOTHING)))
        edges.sort(key=lambda edge: (-edge.weight * edge.share, edge[:3]))
        clues += [_clue(graph, counts, place, edge) for edge in edges[:EXAMPLES]]
    return decide(odds, clues, LEAST_RATIO)


def _filled(sentence: str) -> tuple[str, str]:
    """The sentence with a word in the place of its blank, and that word."""
    before, after = BLANK.split(sentence)
    is_noun = not _DETERMINERS.isdisjoint(before.lower().split()[-1:])
    words = _NOUNS if is_noun else _NAMES
    word = min(words, key=lambda each: each.lower() in sentence.lower())
    return before + word + after, head_word(word)


def _telling_words(choices: Sequence[str]) -> list[set[str]]:
    """The words of each choice that no other has."""
    words = [set(map(head_word, words_of(choice))) for choice in choices]
    return [own.difference(*words[:place], *words[place + 1 :]) for place, own in enumerate(words)]


def _pairings(extraction: Extraction, words: set[str], stand_in: str) -> Iterator[_Pairing]:
    filled = [
        (event, participant)
        for event, found in enumerate(extraction.eventualities)
        for participant in participants_of(found.eventuality, found.referents)
    ]
    owns = [(event, each.slot) for event, each in filled if each.word in words or each.referent in words]
    blanks = [(event, each.slot) for event, each in filled if each.word == stand_in]
    for (event, own), (other, blank) in product(owns, blanks):
        if event != other:
            forward = {edge.type for edge in extraction.relations if (edge.head, edge.tail) == (event, other)}
            backward = {edge.type for edge in extraction.relations if (edge.head, edge.tail) == (other, event)}
            yield _Pairing(own, blank, frozenset(forward | set(map(_inverse, backward))) - {Type.CO_OCCURRENCE})


def _edges(counts: DuckDBPyConnection, pairing: _Pairing) -> Iterator[_Edge]:
    """Those between the two slots, in either direction."""
    for head, tail in dict.fromkeys([(pairing.own, pairing.blank), (pairing.blank, pairing.own)]):
        for name, shown_tail, weight, identifier in counts.execute(_EDGES, [*head, *tail]).fetchall():
            kind = Type(name)
            if share := _share(kind if head == pairing.own else _inverse(kind), pairing.types):
                yield _Edge(head.pattern, kind, shown_tail, weight, share, identifier)


def _inverse(kind: Type) -> Type:
    return kind if kind in _ADVERSE else _INVERSES.get(kind, Type.CO_OCCURRENCE)


def _share(kind: Type, asked: frozenset[Type]) -> float:
    if kind in asked:
        return 1
    if kind in _ADVERSE:
        return OTHER_TYPE * bool(asked & _ADVERSE)
    # After "although", what usually goes with an event is no guide.
    return OTHER_TYPE * (Type.CONCESSION not in asked)


def _by_chance(counts: DuckDBPyConnection, pairing: _Pairing) -> float:
    """The weight that would join the two slots, if slots were paired at random."""
    own, blank = (counts.execute(_SLOT, slot).fetchall()[0][0] for slot in (pairing.own, pairing.blank))
    total = counts.execute("SELECT coalesce(sum(weight), 0) FROM slots").fetchall()[0][0]
    return float(OTHER_TYPE * own * blank / (total + UNSEEN))


def _clue(graph: Graph, counts: DuckDBPyConnection, choice: int, edge: _Edge) -> Clue:
    passages = cite(graph, counts.execute(_EXAMPLES, [edge.identifier]).fetchall())
    return Clue(choice, "participants", edge.head, edge.type.value, edge.tail, edge.weight, passages)
