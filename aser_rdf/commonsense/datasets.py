"""Reading ATOMIC's own files, in both layouts, and CKBP's judged triples."""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from aser_rdf.commonsense.relations import ATOMIC_V4_RELATIONS, RELATIONS, find_relation, parse_relation
from aser_rdf.corpus import Input, read_rows
from aser_rdf.corpus.inputs import InputLike
from aser_rdf.corpus.tables import Row
from aser_rdf.errors import InputError

Parsed = TypeVar("Parsed")

#: What ATOMIC-2020 and CKBP hold besides the relations that the converters write.
_OTHER_RELATIONS = (
    "isFilledBy", "MadeUpOf", "NotDesires", "ObjectUse", "xReason", "general Effect", "general React", "general Want",
    "gEffect", "gReact", "gWant",
)  # fmt: skip
_KNOWN = (*RELATIONS, *_OTHER_RELATIONS)
_TRIPLE = ("head", "relation", "tail")


class Statement(NamedTuple):
    head: str
    relation: str
    tail: str


class Judgement(NamedTuple):
    """A row of CKBP."""

    head: str
    relation: str
    tail: str
    plausible: bool
    #: ``test_set``, ``cs_head`` or ``all_head``; empty if the file does not say.
    origin: str = ""


def read_atomic(source: InputLike, encoding: str = "utf-8") -> Iterator[Statement]:
    """The triples of an ATOMIC v4 CSV or an ATOMIC-2020 TSV file, whichever it is.

    Empty and ``none`` tails, by which a worker gave no answer, are left out. Repeated triples are not.
    """
    source = Input.of(source)
    rows = read_rows(source, encoding, lambda cells: _is_v4_header(cells) or _has_columns(cells, _TRIPLE))
    first = next(rows, None)
    if first is None:
        return
    if _is_v4_header(first[1]):
        header = first[1]
        statements = chain.from_iterable(_parsed(source, rows, lambda cells: _v4_statements(header, cells)))
    elif _has_columns(first[1], _TRIPLE):
        names = _names(first[1])
        statements = chain(_parsed(source, rows, lambda cells: _statement(_pick(names, cells, _TRIPLE))))
    else:
        statements = chain(_parsed(source, chain([first], rows), _statement))
    yield from (statement for statement in statements if statement.tail.lower() not in ("", "none"))


def read_ckbp(source: InputLike, encoding: str = "utf-8") -> Iterator[Judgement]:
    """The rows of a file with the columns head, relation, tail and label (0 or 1), as CKBP's evaluation set has."""
    source = Input.of(source)
    required = (*_TRIPLE, "label")
    rows = read_rows(source, encoding, lambda cells: _has_columns(cells, required))
    number, header = next(rows, (1, []))
    if not _has_columns(header, required):
        raise InputError(f"{source}, line {number}: expected a header with the columns {', '.join(required)}")
    names = _names(header)

    def judgement(cells: list[str]) -> Judgement:
        *triple, label, origin = _pick(names, cells, (*required, "class"))
        label = label.removesuffix(".0")
        if label not in ("0", "1"):
            raise ValueError(f"the label {label[:40]!r} is neither 0 nor 1")
        return Judgement(*_statement(triple), label == "1", origin)

    yield from _parsed(source, rows, judgement)


def _parsed(source: Input, rows: Iterator[Row], parse: Callable[[list[str]], Parsed]) -> Iterator[Parsed]:
    for number, cells in rows:
        try:
            yield parse(cells)
        except ValueError as error:
            raise InputError(f"{source}, line {number}: {error}") from None


def _statement(cells: list[str]) -> Statement:
    head, relation, tail = (cell.strip() for cell in [*cells, "", ""][:3])
    if len(cells) < len(_TRIPLE) or "".join(cells[3:]).strip() or not head:
        raise ValueError("a row must be a head, a relation and a tail, between tabs")
    return Statement(head, parse_relation(relation, _KNOWN), tail)


def _v4_statements(header: list[str], cells: list[str]) -> list[Statement]:
    (event,) = _pick(_names(header), cells, ["event"])
    if not event or any(map(_v4_relation, header[len(cells) :])):
        raise ValueError("a cell is missing; a row has an event, and a JSON list for each relation")
    return [
        Statement(event, relation, tail.strip())
        for relation, cell in zip(map(_v4_relation, header), cells, strict=False)
        if relation and cell.strip()
        for tail in _json_strings(cell, relation)
    ]


def _json_strings(cell: str, relation: str) -> list[str]:
    try:
        tails = json.loads(cell)
    except (ValueError, RecursionError):
        tails = None
    if not (isinstance(tails, list) and all(isinstance(tail, str) for tail in tails)):
        raise ValueError(f'the {relation} cell must be a JSON list of strings, such as ["to rest"]')
    return tails


def _v4_relation(name: str) -> str | None:
    return find_relation(name, ATOMIC_V4_RELATIONS)


def _is_v4_header(cells: list[str]) -> bool:
    return "event" in _names(cells) and any(map(_v4_relation, cells))


def _has_columns(cells: list[str], columns: Sequence[str]) -> bool:
    return set(columns) <= set(_names(cells))


def _names(header: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in header]


def _pick(names: list[str], cells: list[str], columns: Sequence[str]) -> list[str]:
    named = dict(zip(names, cells, strict=False))
    return [named.get(column, "").strip() for column in columns]
