"""The type of a kept field, which all of its values in one file decide together."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import lru_cache, partial

from aser_rdf.corpus.dates import read_date
from aser_rdf.corpus.inputs import Input
from aser_rdf.corpus.notices import log
from aser_rdf.corpus.numbers import plain_number, read_number, unit_of
from aser_rdf.errors import InputError
from aser_rdf.model import FieldValue

#: A value as a file holds it. A format's own dates come as ISO 8601 text, which can be read in only one way.
Cell = str | int | float | bool
Reading = Callable[[Cell], FieldValue | None]

#: What stands for "no value" among numbers and dates. In a column of text it stays: NA may be Namibia.
_MISSING = {"-", "--", "–", "—", "?", ".", "na", "n/a", "n.a.", "#n/a", "nan", "nat", "null", "none", "unknown"}
_MISSING |= {"#div/0!", "#name?", "#null!", "#num!", "#ref!", "#value!"}
#: Day 0 of Excel's dates, for those after February 1900.
_EXCEL_EPOCH = datetime(1899, 12, 30)
#: The numbers that may be dates of 1954 to 2064, by the type that reads them so.
_NUMBERED_DAYS = {"excel-date": (20_000, 60_000), "ymd": (1954_00_00, 2064_00_00)}
_WIDE = re.compile("[０-９]")
_NAMES_A_DATE = re.compile(r"(?<![a-z])[Dd]ate(?![a-z])|Date(?![a-z])|(?<![A-Z])DATE")


def as_text(cell: Cell) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    return str(plain_number(cell) if isinstance(cell, float) else cell).strip()


def _boolean(cell: Cell) -> bool | None:
    return {"true": True, "false": False}.get(as_text(cell).lower())


def _number(cell: Cell, decimal_mark: str) -> int | float | None:
    if isinstance(cell, str):
        return read_number(unicodedata.normalize("NFKC", cell) if _WIDE.search(cell) else cell, decimal_mark)
    return plain_number(cell) if isinstance(cell, float) else read_number(str(cell), ".")


def _date(cell: Cell, order: str) -> date | None:
    return read_date(as_text(cell), order)


def _excel_date(cell: Cell) -> date | None:
    days = _number(cell, ".")
    return _EXCEL_EPOCH + timedelta(seconds=round(days * 86_400)) if days and 60 < days < 2_000_000 else None


#: What may follow a name in ``--keep-fields``.
TYPES: dict[str, Reading] = {
    "text": as_text,
    "boolean": _boolean,
    "decimal-point": partial(_number, decimal_mark="."),
    "decimal-comma": partial(_number, decimal_mark=","),
    "dmy": partial(_date, order="dmy"),
    "mdy": partial(_date, order="mdy"),
    "ymd": partial(_date, order="ymd"),
    "excel-date": _excel_date,
}
#: The types that are tried unasked. Those of one group may read the same text in different ways.
_RIVALS = (("boolean",), ("decimal-point", "decimal-comma"), ("dmy", "mdy"))


class FieldReader:
    """One field of one file. It is shown every value, then settles on a type, and then reads them."""

    def __init__(self, name: str, source: Input, given_type: str | None) -> None:
        self._name, self._source, self._given_type = name, source, given_type
        self._groups = ((given_type,),) if given_type else _RIVALS
        self._type = "text"
        #: The place and text of the first value that a type cannot read, that no rival can, or on which rivals differ.
        self._misfits: dict[str, tuple[str, str]] = {}
        self._strays: dict[tuple[str, ...], tuple[str, str]] = {}
        self._disputes: dict[tuple[str, ...], tuple[str, str]] = {}
        self._fitting = dict.fromkeys(self._groups, 0)
        self._count = 0
        self._units: set[str] = set()
        self._has_times = False
        #: The types that would read all its numbers as dates, if its name speaks of one.
        self._date_types = set(_NUMBERED_DAYS) if _NAMES_A_DATE.search(name) else set()

    def see(self, cell: Cell, place: str) -> None:
        text = as_text(cell)
        if text.lower() in _MISSING:
            return
        self._count += 1
        for group in self._groups:
            values = _readings(group, cell)
            for kind, value in zip(group, values, strict=True):
                if value is None:
                    self._misfits.setdefault(kind, (place, text))
                elif isinstance(value, datetime):
                    self._has_times |= value.time() != time()
                elif kind.startswith("decimal"):
                    self._units.add(unit_of(text))
                    self._date_types = {each for each in self._date_types if _is_numbered_day(value, each)}
            if not (distinct := set(values) - {None}):
                self._strays.setdefault(group, (place, text))
                continue
            self._fitting[group] += 1
            if len(distinct) > 1:
                self._disputes.setdefault(group, (place, text))

    def settle(self) -> None:
        """Choose the type that reads every value. Raises ``InputError`` if two do, and differ."""
        group = max(self._groups, key=self._fitting.__getitem__)
        possible = [kind for kind in group if kind not in self._misfits]
        if self._given_type:
            if not possible:
                raise self._refusal(self._misfits[self._given_type], f"cannot be read as {self._given_type}", ())
            self._type = self._given_type
        elif group in self._strays:
            place, text = self._strays[group]
            if self._fitting[group] > self._count / 2 and not text.isdigit():
                log.warning("%s: the field %r is kept as text, as it holds %r", place, self._name, text[:40])
        elif not possible:
            (_, other), misfit = (self._misfits[kind] for kind in group)
            raise self._refusal(misfit, f"is not written in the same way as {other[:40]!r}", ())
        elif len(possible) > 1 and group in self._disputes:
            raise self._refusal(self._disputes[group], "can be read in two ways", group)
        elif len(self._units - {""}) > 1:
            log.warning("%s: the field %r is kept as text, as its numbers differ in unit", self._source, self._name)
        elif self._count:
            self._type = possible[0]
            for kind in self._date_types if self._type.startswith("decimal") else ():
                log.warning(
                    "%s: the field %r holds numbers; if they are dates, use --keep-fields %s",
                    self._source,
                    self._name,
                    f"{self._name}:{kind}",
                )

    def read(self, cell: Cell) -> FieldValue | None:
        (value,) = _readings((self._type,), cell)
        if isinstance(value, datetime):
            # A spreadsheet holds a day as its midnight.
            return value if self._has_times or value.tzinfo else value.date()
        return datetime.combine(value, time()) if isinstance(value, date) and self._has_times else value

    def _refusal(self, example: tuple[str, str], fault: str, types: tuple[str, ...]) -> InputError:
        place, text = example
        choices = " or ".join(f"{self._name}:{kind}" for kind in (*types, "text"))
        remedy = "say which with" if types else "correct it, or use"
        return InputError(f"{place}: {text[:40]!r} in {self._name!r} {fault}; {remedy} --keep-fields {choices}")


def _is_numbered_day(value: FieldValue, kind: str) -> bool:
    first, last = _NUMBERED_DAYS[kind]
    return isinstance(value, int | float) and first < value < last


@lru_cache(maxsize=4096, typed=True)
def _readings(types: tuple[str, ...], cell: Cell) -> tuple[FieldValue | None, ...]:
    return tuple(TYPES[kind](cell) for kind in types)
