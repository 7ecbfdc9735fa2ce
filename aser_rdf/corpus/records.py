"""From texts with named values, be they columns, front matter or mail headers, to documents with keys and fields."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from tempfile import SpooledTemporaryFile
from typing import Any, NamedTuple

from aser_rdf.corpus.fields import Cell, FieldReader, as_text
from aser_rdf.corpus.headers import position_of
from aser_rdf.corpus.inputs import Input, valid_unicode
from aser_rdf.corpus.options import ReadOptions
from aser_rdf.errors import InputError
from aser_rdf.model import Document, Fields

#: Objects within objects give fields such as ``author.name``, down to this depth.
MAX_FIELD_DEPTH = 5
_SPOOLED_IN_MEMORY = 1 << 22


class Record(NamedTuple):
    #: With the key that it has unless ``id_field`` gives another.
    document: Document
    #: Everything but the text, by name.
    values: Mapping[str, Any]
    #: For messages, such as ``a.csv, line 3``.
    place: str


def documents_of(
    records: Iterable[Record], source: Input, options: ReadOptions, *, tabular: bool = False
) -> Iterator[Document]:
    """The documents of one file. If it is ``tabular``, a field that was asked for must be somewhere in it."""
    records = (_keyed(record, options.id_field, tabular) for record in _checked(records, source, options, tabular))
    if not options.kept:
        yield from (record.document for record in records)
        return
    fields: dict[str, FieldReader] = {}
    # The last row may decide how the first is read, and an input can be read only once.
    with SpooledTemporaryFile(_SPOOLED_IN_MEMORY) as spool:
        chosen: dict[str, str] = {}
        names = None
        for document, values, place in records:
            if names != (names := list(values)):
                chosen = _choose(names, options)
            cells = {name: _cells(values[column]) for name, column in chosen.items()}
            for name, value in cells.items():
                if name not in fields:
                    fields[name] = FieldReader(name, source, options.kept.get(name, options.kept.get("all")))
                for cell in _each(value):
                    fields[name].see(cell, place)
            spool.write(json.dumps([document.text, document.key, cells]).encode() + b"\n")
        for field in fields.values():
            field.settle()
        spool.seek(0)
        for text, key, cells in map(json.loads, spool):
            yield Document(text, key, fields=_typed(cells, fields))


def flattened(values: Mapping[Any, Any], depth: int = MAX_FIELD_DEPTH) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(value, dict) and depth > 1:
            flat |= {f"{name}.{inner}": each for inner, each in flattened(value, depth - 1).items()}
        else:
            flat[str(name)] = value
    return flat


def key_of(value: object) -> str:
    cell = _cell(value)
    return "" if cell is None else as_text(cell)


def no_such_field(place: object, wanted: str, names: Sequence[str], option: str) -> InputError:
    known = ", ".join(repr(name[:40]) for name in names[:20]) or "none"
    return InputError(f"{place}: no column or field {wanted!r} (it has {known}); choose one with {option}")


def _checked(records: Iterable[Record], source: Input, options: ReadOptions, tabular: bool) -> Iterator[Record]:
    wanted = {name: "--keep-fields" for name in options.kept if name != "all"}
    wanted |= {options.id_field: "--id-field"} if options.id_field else {}
    seen: dict[str, None] = {}
    for record in records:
        if wanted:
            seen |= dict.fromkeys(record.values)
        yield record
    for name, option in wanted.items():
        if tabular and seen and position_of(list(seen), name) is None:
            raise no_such_field(source, name, list(seen), option)


def _keyed(record: Record, id_field: str | None, tabular: bool) -> Record:
    names = list(record.values)
    position = position_of(names, id_field or "id") if id_field or tabular else None
    key = "" if position is None else key_of(record.values[names[position]])
    return record._replace(document=replace(record.document, key=key)) if key else record


def _choose(columns: list[str], options: ReadOptions) -> dict[str, str]:
    """The column of each field. One that was asked for by name keeps that spelling, whatever each file's is."""
    positions = {name: position_of(columns, name) for name in options.kept if name != "all"}
    named = {name: columns[position] for name, position in positions.items() if position is not None}
    if "all" not in options.kept:
        return named
    text = position_of(columns, options.text_field or "text")
    others = (column for i, column in enumerate(columns) if i != text and column not in named.values())
    return {valid_unicode(column.strip()): column for column in others if column.strip()} | named


def _cells(value: object) -> Cell | list[Cell] | None:
    if isinstance(value, list | tuple):
        return [cell for cell in map(_cell, value) if cell is not None]
    return _cell(value)


def _cell(value: object) -> Cell | None:
    """None for what is empty, and for what is no single value, such as an object in a list."""
    if isinstance(value, str):
        return valid_unicode(value.replace("\xa0", " ").strip().strip("\0")) or None
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, int):
        return value
    if isinstance(value, date):
        return value.isoformat()
    return None if isinstance(value, dict | list | tuple | bytes | None) else str(value)


def _each(value: Cell | list[Cell] | None) -> list[Cell]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _typed(cells: Mapping[str, Cell | list[Cell] | None], fields: Mapping[str, FieldReader]) -> Fields:
    typed = {}
    for name, value in cells.items():
        if values := tuple(each for each in map(fields[name].read, _each(value)) if each is not None):
            typed[name] = values if isinstance(value, list) else values[0]
    return typed
