"""Delimited files as people save them: any usual separator, a title above the header, empty rows, stray quotes."""

import csv
import logging
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from aser_rdf.corpus.inputs import Input, InputLike, open_text
from aser_rdf.errors import InputError

log = logging.getLogger(__name__)

Row = tuple[int, list[str]]
HeaderTest = Callable[[list[str]], bool]

#: In order of preference. The tab comes first because running text rarely holds one.
_SEPARATORS = "\t,;|"
_SAMPLE_LINES = 50
_LONGEST_CELL = 2**31 - 1
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def spreadsheet_safe(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def read_rows(source: InputLike, encoding: str = "utf-8", is_header: HeaderTest | None = None) -> Iterator[Row]:
    """The line number and cells of each row of a delimited file that is not empty, from its header on if it has one.

    A row near the top that passes ``is_header`` settles the separator, and what stands above it is a title.
    Without one, the separator is the one that splits the first lines most evenly, and a title has one cell.
    """
    source = Input.of(source)
    with open_text(source, encoding) as file:
        yield from parse_rows(file, source, is_header)


def parse_rows(lines: Iterable[str], source: Input, is_header: HeaderTest | None = None) -> Iterator[Row]:
    """``read_rows`` for an input that is already open."""
    csv.field_size_limit(_LONGEST_CELL)
    lines = iter(lines)
    sample = list(islice(lines, _SAMPLE_LINES))
    start, separator = (is_header and _find_header(sample, is_header)) or _find_body(sample)
    if any(_filled(line, separator) for line in sample[:start]):
        log.info("%s: the table starts at line %d; what stands above is taken for a title", source, start + 1)
    body = sample[start:]
    widths = {line.count("\t") + 1 for line in body[:1] + [line for line in body if '"' not in line]} - {1}
    rows = _split(enumerate(chain(body, lines), start + 1), separator, widths, source)
    return (row for row in rows if "".join(row[1]).strip())


def _find_header(sample: list[str], is_header: HeaderTest) -> tuple[int, str] | None:
    for start, line in enumerate(sample):
        if separators := [separator for separator in _SEPARATORS if is_header(_cells(line, separator))]:
            separator = max(separators, key=lambda separator: len(_cells(line, separator)))
            # Below a row as full as itself it is data that happens to look like the header.
            if not start or _filled(sample[start - 1], separator) < max(_filled(line, separator), 2):
                return start, separator
    return None


def _find_body(sample: list[str]) -> tuple[int, str]:
    def evenness(separator: str) -> int:
        widths = Counter(len(_cells(line, separator)) for line in sample if _filled(line, separator) > 1)
        # Rows may differ in width, as where a last column is optional, and a tab is seldom there by chance.
        return widths.total() if separator == "\t" else max(widths.values(), default=0)

    separator = max(_SEPARATORS, key=evenness)
    return next((i for i, line in enumerate(sample) if _filled(line, separator) > 1), 0), separator


def _cells(line: str, separator: str) -> list[str]:
    if separator == "\t":
        return _literal_cells(line)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _filled(line: str, separator: str) -> int:
    return sum(bool(cell.strip()) for cell in _cells(line, separator))


def _literal_cells(line: str) -> list[str]:
    """Split at every tab. Quote marks are text unless they enclose a whole cell."""
    cells = line.removesuffix("\n").split("\t")
    return [quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell)) else cell for cell in cells]


def _split(lines: Iterator[tuple[int, str]], separator: str, widths: set[int], source: Input) -> Iterator[Row]:
    """Split lines into rows. ``widths`` are the numbers of cells that a whole line of TSV is known to have."""
    put_back: deque[tuple[int, str]] = deque()

    def take() -> tuple[int, str] | None:
        return put_back.popleft() if put_back else next(lines, None)

    def record(taken: list[tuple[int, str]]) -> Iterator[str]:
        yield taken[0][1]
        for following in iter(take, None):
            taken.append(following)
            yield following[1]

    for number, line in iter(take, None):
        if '"' not in line:
            yield number, line.removesuffix("\n").split(separator)
            continue
        taken = [(number, line)]
        try:
            cells = next(
                csv.reader(record(taken), delimiter=separator, strict=True, skipinitialspace=separator != "\t")
            )
        except csv.Error as error:
            if separator != "\t":
                raise InputError(
                    f"{source}, line {number}: malformed row ({error}); "
                    'close each quoted cell, and write a quote mark inside one as ""'
                ) from None
            cells = []
        # Much TSV is written without quoting. There a quote mark is text, and must not swallow tabs and lines.
        if separator == "\t" and (
            not cells or all(text.count("\t") + 1 in widths for _, text in taken if text.strip())
        ):
            cells = _literal_cells(line)
            put_back.extendleft(reversed(taken[1:]))
        yield number, cells
