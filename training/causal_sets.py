"""Reads the public sets of causal relations, and scores extractions against them.

Each is gzipped JSON Lines with ``id``, ``text`` and ``relations``; docs/architecture.md gives the layout.
"""

import gzip
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from aser_rdf.english.inflection import lemmas
from aser_rdf.model import Document, Extraction, Occurrence, RelationType, Span
from training.gdtb import covers

CAUSAL = (RelationType.REASON, RelationType.RESULT)
#: The sets count a goal and a condition as the cause of the action, and a hindrance as the cause of what it hinders.
CAUSE_IS_HEAD = {
    RelationType.RESULT: True,
    RelationType.PREVENTION: True,
    RelationType.REASON: False,
    RelationType.PURPOSE: False,
    RelationType.CONDITION: False,
}


class GoldCause(NamedTuple):
    cause: list[Span]
    effect: list[Span]


class Labelled(NamedTuple):
    document: Document
    causes: list[GoldCause]
    #: In SemEval, the two nouns that were judged.
    marked: tuple[Span, ...] = ()


def read(path: Path) -> list[Labelled]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    return [
        Labelled(
            Document(row["text"], str(row["id"])),
            [
                GoldCause(*([Span(*span) for span in relation[side]] for side in GoldCause._fields))
                for relation in row["relations"]
                if relation["cause"] and relation["effect"]
            ],
            tuple(Span(*row[name]) for name in ("e1", "e2") if name in row),
        )
        for row in rows
    ]


def holds(label: str, noun: str) -> bool:
    """Whether a label has a marked noun's last word, as written or as a lemma."""
    word = re.findall(r"\w+", noun.lower())[-1]
    return not {word, *lemmas(word, "n"), *lemmas(word, "v")}.isdisjoint(re.findall(r"\w+", label))


def marked_causes(one: Labelled, cause: str, effect: str) -> set[Span]:
    """Which of the two marked nouns an edge with these labels makes the cause of the other."""
    orders = (one.marked, one.marked[::-1])
    return {a for a, b in orders if holds(cause, one.document[a]) and holds(effect, one.document[b])}


def matching(one: Labelled, cause: int, effect: int) -> list[GoldCause]:
    """The gold relations whose two sides cover these offsets."""
    return [gold for gold in one.causes if covers(gold.cause, cause) and covers(gold.effect, effect)]


def causal_pairs(extraction: Extraction, types: Iterable[RelationType]) -> Iterator[tuple[Occurrence, Occurrence]]:
    """The cause and the effect of each edge of some types."""
    for edge in extraction.relations:
        if edge.type in types:
            head, tail = extraction.eventualities[edge.head], extraction.eventualities[edge.tail]
            yield (head, tail) if CAUSE_IS_HEAD[edge.type] else (tail, head)


def score_nouns(pairs: Iterable[tuple[Labelled, Extraction]]) -> dict[str, float]:
    """SemEval's measure. Only edges between the marked nouns count, as nothing else was judged."""
    right = predicted = expected = 0
    for one, extraction in pairs:
        found: set[Span] = set()
        for cause, effect in causal_pairs(extraction, CAUSAL):
            found |= marked_causes(one, cause.eventuality.label, effect.eventuality.label)
        right += sum(gold.cause[0] in found for gold in one.causes)
        predicted += len(found)
        expected += len(one.causes)
    return _measures(right / predicted, right / expected)


def score_spans(pairs: Iterable[tuple[Labelled, Extraction]]) -> dict[str, float]:
    """An edge is right, and finds a gold relation, if its head words lie in that cause and its effect."""
    right = predicted = found = expected = 0
    for one, extraction in pairs:
        edges = causal_pairs(extraction, CAUSE_IS_HEAD)
        matches = [matching(one, cause.verb.start, effect.verb.start) for cause, effect in edges]
        right += sum(map(bool, matches))
        predicted += len(matches)
        found += sum(any(gold in each for each in matches) for gold in one.causes)
        expected += len(one.causes)
    return _measures(right / predicted, found / expected)


def _measures(precision: float, recall: float) -> dict[str, float]:
    return {"precision": precision, "recall": recall, "F1": 2 * precision * recall / (precision + recall)}
