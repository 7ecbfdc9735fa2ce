"""Files with a document in each row: CSV, TSV, JSON Lines and JSON arrays."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from aser_rdf.corpus.headers import position_of
from aser_rdf.corpus.inputs import Input, valid_unicode
from aser_rdf.corpus.notices import log
from aser_rdf.corpus.options import ReadOptions
from aser_rdf.corpus.records import Record, documents_of, flattened, key_of, no_such_field
from aser_rdf.corpus.tables import parse_rows
from aser_rdf.errors import InputError
from aser_rdf.model import Document

#: A row's place, for messages, and its values by name.
NamedRow = tuple[str, Mapping[str, Any]]

_TOTAL = re.compile(r"(?:grand |sub-?)?(?:totals?|sum):?", re.IGNORECASE)
_UNIT = re.compile(r"[-$€£¥%]|\(\D{1,12}\)|\[\D{1,12}\]")


def read_table(lines: Iterable[str], source: Input, options: ReadOptions) -> Iterator[Document]:
    return row_documents(_table_rows(lines, source, options), source, options)


def read_json_lines(lines: Iterable[str], source: Input, options: ReadOptions) -> Iterator[Document]:
    return row_documents(json_lines(lines, source), source, options, verbatim=True)


def read_json(lines: Iterable[str], source: Input, options: ReadOptions) -> Iterator[Document]:
    """An array, an object that wraps one, a single object, or JSON Lines under this name."""
    opening, lines = _peek(lines, 2)
    if len(opening) == 2 and opening[0].startswith("{") and opening[0].endswith("}"):
        return read_json_lines(lines, source, options)
    return row_documents(_json_items("".join(lines), source, options), source, options) if opening else iter(())


def read_any_rows(lines: Iterable[str], source: Input, options: ReadOptions) -> Iterator[Document]:
    opening, lines = _peek(lines, 1)
    return (read_json if "".join(opening).startswith(("{", "[")) else read_table)(lines, source, options)


def row_documents(
    rows: Iterable[NamedRow], source: Input, options: ReadOptions, *, verbatim: bool = False
) -> Iterator[Document]:
    """Unless ``verbatim``, each line ending in a text is read as one newline, as it is in a CSV file."""

    def records() -> Iterator[Record]:
        ordinal = 0
        for place, values in rows:
            names = list(values)
            text = values[names[text_position(names, options, place)]]
            if not isinstance(text, str | None):
                raise InputError(f"{place}: the text is not a string; name the field that holds it with --text-field")
            if not text and _is_no_record([cell for cell in map(key_of, values.values()) if cell], ordinal):
                log.warning("%s: left out a row of totals or units", place)
                continue
            ordinal += 1
            if text and not verbatim:
                text = text.replace("\r\n", "\n").replace("\r", "\n")
            yield Record(Document(valid_unicode(text or ""), str(ordinal)), values, place)

    return documents_of(records(), source, options, tabular=True)


def _is_no_record(cells: list[str], rows_before: int) -> bool:
    """Whether the filled cells of a row without text are those that a spreadsheet has above or below its records."""
    return bool(cells) and bool(_TOTAL.fullmatch(cells[0]) or (not rows_before and all(map(_UNIT.fullmatch, cells))))


def has_text(names: Sequence[str], options: ReadOptions) -> bool:
    return position_of(names, options.text_field or "text") is not None


def text_position(names: Sequence[str], options: ReadOptions, place: str) -> int:
    wanted = options.text_field or "text"
    position = position_of(names, wanted)
    if position is None:
        raise no_such_field(place, wanted, names, "--text-field")
    return position


def check_header(names: Sequence[str], options: ReadOptions, place: str) -> None:
    """Refuse a header that lacks a column that is needed, or has it twice."""
    needed = {options.text_field or "text": "--text-field"} | dict.fromkeys(options.kept, "--keep-fields")
    needed |= {options.id_field: "--id-field"} if options.id_field else {}
    if needed.pop("all", None):
        needed |= {name: "--keep-fields" for name in names if name.strip()}
    for wanted, option in needed.items():
        if (position := position_of(names, wanted)) is None:
            raise no_such_field(place, wanted, names, option)
        if names.count(names[position]) > 1:
            raise InputError(f"{place}: several columns are named {wanted!r}; rename all but one")


def named(header: Sequence[str], cells: Sequence[Any]) -> dict[str, Any]:
    """A row by the names of its columns. Of two with one name, the first counts."""
    values: dict[str, Any] = {}
    for i, name in enumerate(header):
        values.setdefault(name, cells[i] if i < len(cells) else None)
    return values


def _table_rows(lines: Iterable[str], source: Input, options: ReadOptions) -> Iterator[NamedRow]:
    rows = parse_rows(lines, source, lambda cells: has_text(cells, options))
    number, header = next(rows, (0, []))
    if not header:
        return
    name = str(source)
    check_header(header, options, f"{name}, line {number}")
    text = text_position(header, options, name)
    for number, cells in rows:
        if len(cells) <= text or any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{name}, line {number}: the header has {len(header)} cells but this row has {len(cells)}; "
                "give it a cell for each column, and put quotes around text that holds the separator"
            )
        yield f"{name}, line {number}", named(header, cells)


def json_lines(lines: Iterable[str], source: Input) -> Iterator[NamedRow]:
    remedy, name = "JSON Lines has one object on each line", str(source)
    for number, line in enumerate(lines, 1):
        if line.strip():
            # Files joined with cat keep a byte-order mark each.
            record = _parsed(line.removeprefix("\ufeff").rstrip(), source, number, remedy)
            if not isinstance(record, dict):
                raise InputError(f"{name}, line {number}: not a JSON object; {remedy}")
            yield f"{name}, line {number}", flattened(record)


def _json_items(text: str, source: Input, options: ReadOptions) -> Iterator[NamedRow]:
    remedy, name = "write an array of objects, or one object on each line", str(source)
    items = _parsed(text, source, 1, remedy)
    if isinstance(items, dict) and not has_text(list(flattened(items)), options):
        arrays = [each for each in flattened(items).values() if isinstance(each, list) and each]
        tables = [each for each in arrays if isinstance(each[0], dict) and has_text(list(flattened(each[0])), options)]
        items = list(chain(*tables)) or items
    for number, item in enumerate(items if isinstance(items, list) else [items], 1):
        if not isinstance(item, dict):
            raise InputError(f"{name}, item {number}: not a JSON object; {remedy}")
        yield f"{name}, item {number}", flattened(item)


def _parsed(text: str, source: Input, first_line: int, remedy: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        place = f"{source}, line {first_line + error.lineno - 1}"
        raise InputError(f"{place}: malformed JSON ({error.msg}: character {error.colno}); {remedy}") from None
    except (RecursionError, ValueError):
        raise InputError(
            f"{source}, line {first_line}: the JSON is nested too deeply or has too long a number; simplify it"
        ) from None


def _peek(lines: Iterable[str], count: int) -> tuple[list[str], Iterator[str]]:
    """The first lines that are not blank, stripped, and all the lines again."""
    lines = iter(lines)
    taken, filled = [], []
    for line in lines:
        taken.append(line)
        if line.strip():
            filled.append(line.strip())
        if len(filled) == count:
            break
    return filled, chain(taken, lines)
