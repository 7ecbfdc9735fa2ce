"""The triples that the scorer is given, in a file or as arguments."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from aser_rdf.commonsense.conceptnet.seeds import read_seeds
from aser_rdf.commonsense.datasets import TRIPLE_COLUMNS, Judgement, Statement, read_atomic, read_ckbp
from aser_rdf.commonsense.relations import RELATIONS, Triple, find_relation, parse_relation
from aser_rdf.corpus import Header, Input, read_rows
from aser_rdf.corpus.inputs import InputLike, valid_unicode
from aser_rdf.errors import InputError, UsageError

log = logging.getLogger(__name__)

Row = TypeVar("Row", Statement, Judgement)

#: What ConceptNet, ATOMIC-2020 and CKBP call by another name, or apply to events that are not of a person.
SYNONYMS = {
    "IsA": "InstanceOf", "ObjectUse": "UsedFor", "MadeUpOf": "MadeOf", "xReason": "isAfter",
    "gEffect": "xEffect", "gReact": "xReact", "gWant": "xWant",
    "generalEffect": "xEffect", "generalReact": "xReact", "generalWant": "xWant",
}  # fmt: skip


def read_triples(source: InputLike, encoding: str = "utf-8") -> Iterator[tuple[Triple, list[str]]]:
    """Each row's triple, and all its cells. The triple comes first in a row, unless a header says otherwise."""
    source = Input.of(source)
    header = Header(TRIPLE_COLUMNS.names, range(3))
    for ordinal, (number, cells) in enumerate(read_rows(source, encoding, TRIPLE_COLUMNS.is_header)):
        if ordinal == 0 and (found := TRIPLE_COLUMNS.header(cells)):
            header = found
            continue
        try:
            yield _checked(header.pick(cells)), cells
        except UsageError as error:
            raise InputError(f"{source}, line {number}: {error}") from None


def read_known(atomic: Iterable[InputLike], conceptnet: Iterable[InputLike], encoding: str = "utf-8") -> list[Triple]:
    """The triples of files of either family."""
    statements = _scorable([statement for source in atomic for statement in read_atomic(source, encoding)])
    return [*statements, *(seed for source in conceptnet for seed in read_seeds(source, encoding))]


def read_judged(sources: Iterable[InputLike], encoding: str = "utf-8") -> list[Judgement]:
    return _scorable([judgement for source in sources for judgement in read_ckbp(source, encoding)])


def checked_triples(triples: Iterable[Sequence[str]]) -> list[Triple]:
    """In their own words, but with each relation under the name by which it is scored."""
    checked = []
    for number, triple in enumerate(triples, 1):
        try:
            checked.append(_checked(triple))
        except UsageError as error:
            raise UsageError(f"triple {number}: {error}") from None
    return checked


@lru_cache
def _relation(name: str) -> str:
    synonym = find_relation(name, tuple(SYNONYMS))
    return SYNONYMS[synonym] if synonym else parse_relation(name, RELATIONS)


def _scorable(rows: list[Row]) -> list[Row]:
    names = {row.relation for row in rows}
    if others := sorted(name for name in names if not find_relation(name, (*RELATIONS, *SYNONYMS))):
        log.info("Left out the rows of %s, which are not scored", ", ".join(others))
    return [row for row in rows if row.relation not in others]


def _checked(cells: Sequence[str]) -> Triple:
    if isinstance(cells, str) or len(cells) != 3 or not all(cell.strip() for cell in cells):
        raise UsageError("expected a head, a relation and a tail, none of them empty; in a file, put tabs between them")
    head, relation, tail = map(valid_unicode, cells)
    return head, _relation(relation), tail
