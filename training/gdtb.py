"""Reads the explicit relations of the GUM Discourse Treebank, and scores extractions against them."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from aser_rdf.model import Document, Extraction, RelationType, Span

#: PDTB 3 senses, by their second or third level. Purpose, Manner and Similarity have no type.
TYPES = {
    "Precedence": RelationType.PRECEDENCE,
    "Succession": RelationType.SUCCESSION,
    "Synchronous": RelationType.SYNCHRONOUS,
    "Reason": RelationType.REASON,
    "Reason+belief": RelationType.REASON,
    "Result": RelationType.RESULT,
    "Condition": RelationType.CONDITION,
    "Contrast": RelationType.CONTRAST,
    "Concession": RelationType.CONCESSION,
    "Conjunction": RelationType.CONJUNCTION,
    "Instantiation": RelationType.INSTANTIATION,
    "Equivalence": RelationType.RESTATEMENT,
    "Level-of-detail": RelationType.RESTATEMENT,
    "Disjunction": RelationType.ALTERNATIVE,
    "Negative-condition": RelationType.ALTERNATIVE,
    "Substitution": RelationType.CHOSEN_ALTERNATIVE,
    "Exception": RelationType.EXCEPTION,
}


class Gold(NamedTuple):
    """An annotated connective."""

    types: set[RelationType | None]
    arg1: list[Span]
    arg2: list[Span]


class Annotated(NamedTuple):
    document: Document
    #: By the connective's first span.
    connectives: dict[Span, Gold]


def read(path: Path) -> list[Annotated]:
    """Read gzipped JSON lines, in the layout that docs/architecture.md gives."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    documents = []
    for row in rows:
        connectives: dict[Span, Gold] = {}
        for relation in row["relations"]:
            spans, arg1, arg2 = ([Span(*span) for span in relation[key]] for key in ("connective", "arg1", "arg2"))
            sense = next((TYPES[level] for level in relation["pdtb3_sense"].split(".") if level in TYPES), None)
            connectives.setdefault(spans[0], Gold(set(), arg1, arg2)).types.add(sense)
        documents.append(Annotated(Document(row["text"], row["id"]), connectives))
    return documents


def read_goals(path: Path) -> list[tuple[Document, list[Span]]]:
    """Each document of the implicit relations, with the arguments that state a goal."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    return [
        (
            Document(row["text"], row["id"]),
            [Span(*span) for one in row["relations"] if "Arg2-as-goal" in one["pdtb3_sense"] for span in one["arg2"]],
        )
        for row in rows
    ]


def covers(argument: list[Span], offset: int) -> bool:
    return any(start <= offset < end for start, end in argument)


def score(pairs: Iterable[tuple[Annotated, Extraction]]) -> dict[str, float]:
    """Only the discourse parser's edges count. Connectives with none of its 14 types are left out on both sides."""
    expected = predicted = found = right_sense = with_edge = reachable = 0
    weight = gold_weight = right_weight = 0.0
    for annotated, extraction in pairs:
        gold = {span: one for span, one in annotated.connectives.items() if one.types != {None}}
        types = {spans[0]: sense for spans, sense in extraction.connectives if sense}
        listed = set(extraction.connectives)
        explicit = [edge for edge in extraction.relations if (edge.connective, edge.type) in listed]
        edges = [edge for edge in explicit if edge.connective[0] in gold]
        expected += len(gold)
        predicted += len(types)
        found += len(types.keys() & gold.keys())
        right_sense += sum(types[span] in gold[span].types for span in types.keys() & gold.keys())
        with_edge += len({edge.connective[0] for edge in edges})
        weight += sum(edge.weight for edge in explicit)
        gold_weight += sum(edge.weight for edge in edges)
        verbs = [occurrence.verb.start for occurrence in extraction.eventualities]
        reachable += sum(
            all(any(covers(argument, verb) for verb in verbs) for argument in (one.arg1, one.arg2))
            for one in gold.values()
        )
        for edge in edges:
            _, arg1, arg2 = gold[edge.connective[0]]
            right_weight += edge.weight * (covers(arg1, verbs[edge.head]) and covers(arg2, verbs[edge.tail]))
    return {
        "connective precision": found / predicted,
        "connective recall": found / expected,
        "connective F1": 2 * found / (predicted + expected),
        "sense accuracy": right_sense / found,
        "edge weight in the gold arguments": right_weight / gold_weight,
        "  counting edges of false connectives as wrong": right_weight / weight,
        "gold connectives that yield an edge": with_edge / expected,
        "  that have an eventuality in both arguments": reachable / expected,
    }
