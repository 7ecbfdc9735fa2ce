"""Running heads and feet: the rows at a page's edge that other pages repeat, and page numbers."""

import re
from collections import Counter

from aser_rdf.corpus.pdf.lines import PrintedLine

#: How many rows a head or a foot may have.
_MOST_ROWS = 4
_PAGE_NUMBER = re.compile(r"(?:page )?[-–(\[ ]*(?:\d{1,5}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?[-–)\] ]*", re.IGNORECASE)
#: What a browser or a report prints there, even on a single page.
_IMPRINT = re.compile(
    r"^[\d./-]{6,10}, \d\d?:\d\d\b(?!.*[.!]$)|^(?:https?|file)://\S+ \d+/\d+$|\bPage \d+ of \d+$|^Page \d+ of \d+\b"
)

Row = list[PrintedLine]


def without_margins(pages: list[list[PrintedLine]]) -> list[list[PrintedLine]]:
    rows = [_rows(page) for page in pages if page]
    margins = _margins(rows) + _margins([page[::-1] for page in rows])
    dropped = {id(line) for row in margins for line in row}
    return [[line for line in page if id(line) not in dropped] for page in pages]


def _rows(page: list[PrintedLine]) -> list[Row]:
    rows: list[Row] = []
    for line in sorted(page, key=lambda line: -line.height):
        if rows and line.is_level_with(rows[-1][0]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def _margins(pages: list[list[Row]]) -> list[Row]:
    """The running rows at one edge. Each page's rows come from that edge inwards."""
    edges = [_set_apart(rows) for rows in pages]
    wordings = Counter(wording for edge in edges for wording in {_wording(row) for row in edge})

    def recurs(row: Row) -> bool:
        # Reports that fill a page each may well open with the same sentence.
        is_sentence = row[-1].text.endswith(".") and len(row[-1].text.split()) > 3
        needed = max(3, len(pages) * 0.8) if is_sentence else 2 if len(pages) < 6 else 3
        text = " ".join(line.text for line in sorted(row, key=lambda line: line.left))
        return wordings[_wording(row)] >= needed or bool(_PAGE_NUMBER.fullmatch(text) or _IMPRINT.search(text))

    # A short chapter's head recurs nowhere, but it stands where the other pages have theirs.
    heights = Counter(round(row[0].height) for edge in edges for row in edge if recurs(row))
    margins = []
    for edge in edges:
        for row in edge:
            if not (recurs(row) or heights[round(row[0].height)] > max(2, len(pages) / 2)):
                break
            margins.append(row)
    return margins


def _set_apart(rows: list[Row]) -> list[Row]:
    """The outer rows, as far as a gap parts them from the others. A page's only rows are its text."""
    gaps = (
        count
        for count in range(min(_MOST_ROWS, len(rows) - 1), 0, -1)
        if abs(rows[count - 1][0].height - rows[count][0].height) > 1.6 * rows[count - 1][0].size
    )
    return rows[: next(gaps, 0)]


def _wording(row: Row) -> tuple[int, str]:
    """A row's place and words, without the numbers that change from page to page."""
    words = sorted(re.findall(r"[^\W\d]+", " ".join(line.text for line in row)))
    return round(row[0].height / 4), " ".join(words)
