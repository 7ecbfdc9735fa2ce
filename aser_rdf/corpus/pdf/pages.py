"""The lines of one page, from PDFium's characters."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from ctypes import c_double, c_ushort
from dataclasses import replace
from itertools import groupby

from pypdfium2 import PdfPage, PdfTextPage, raw

from aser_rdf.corpus.inputs import valid_unicode
from aser_rdf.corpus.paragraphs import ANSWER, BULLET, TICKED, UNTICKED, answered
from aser_rdf.corpus.pdf.lines import PrintedLine

#: In sizes of the type: a wider gap than any between two words, as between cells or columns.
_GUTTER = 1.5
#: PDFium puts a mark of its own for a hyphen at the end of a line, and no space after it.
_LINE_END_HYPHENS = "\ufffe\x02"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?")
#: Digits that may be the mark of a footnote. Those of m2 or CO2 are not.
_NOTE_MARK = re.compile(r"(?:(?<=[a-z]{3})|(?<=\D[.,;:’”)])|(?<=\d{4}[.,]))\d[\d,–]*$|^\d+(?=[A-Z‘“])")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\ufffe": "-", "\x02": "-"})

#: Left, bottom, right and top.
Box = tuple[float, float, float, float]


def lines_of(page: PdfPage, number: int) -> list[PrintedLine]:
    """In the order of reading, without what is struck out or printed sideways, and with a form's answers."""
    with closing(page.get_textpage()) as characters:
        words = list(_Characters(characters, number).words())
    if not words:
        return []
    ((direction, _),) = Counter(angle for angle, _ in words).most_common(1)
    shapes = [] if direction else [path.get_bounds() for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1)]
    rules = _by_height(box for box in shapes if box[3] - box[1] < 2.5 < box[2] - box[0])
    dots = _by_height(
        box for box in shapes if 0.7 * (box[2] - box[0]) < box[3] - box[1] < min(1.4 * (box[2] - box[0]), 9)
    )
    lines = _in_columns(_stretches([word for angle, word in words if angle == direction and not _struck(word, rules)]))
    for line in lines if dots else ():
        if _has_drawn_bullet(line, dots):
            line.text = BULLET + line.text
    for answer in () if direction else _form_answers(page, number):
        _fill_in(lines, answer)
    return lines


def is_picture(page: PdfPage) -> bool:
    """Whether images cover much of the page."""
    width, height = page.get_size()
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return bool(sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > width * height / 2)


class _Characters:
    def __init__(self, characters: PdfTextPage, page_number: int) -> None:
        self._handle, self._page = characters.raw, page_number
        self._text: str = characters.get_text_range()
        if len(self._text) != (count := characters.count_chars()):
            self._text = "".join(chr(raw.FPDFText_GetUnicode(self._handle, i) or 0xFFFD) for i in range(count))
        self._matrix, self._box, self._x, self._y = raw.FS_MATRIX(), raw.FS_RECTF(), c_double(), c_double()

    def words(self) -> Iterator[tuple[int, PrintedLine]]:
        """Each word as a line of its own, with the angle at which it runs."""
        for word in _WORD.finditer(self._text):
            start, end = word.span()
            if mark := _NOTE_MARK.search(word[0]):
                first, last = self._size(start), self._size(end - 1)
                if mark.start() == 0 and first < 0.85 * last:
                    start += mark.end()
                elif mark.start() > 0 and last < 0.85 * first:
                    end = start + mark.start()
            yield self._word(start, end)

    def _word(self, start: int, end: int) -> tuple[int, PrintedLine]:
        size = self._size(start)
        angle = math.atan2(self._matrix.b, self._matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        raw.FPDFText_GetCharOrigin(self._handle, start, self._x, self._y)
        raw.FPDFText_GetLooseCharBox(self._handle, end - 1, self._box)
        x, y, box = self._x.value, self._y.value, self._box
        right = max(box.left * cos, box.right * cos) + max(box.bottom * sin, box.top * sin)
        text = valid_unicode(self._text[start:end].translate(_LIGATURES))
        is_bold = raw.FPDFText_GetFontWeight(self._handle, start) >= 600
        direction = round(math.degrees(angle) / 10) % 36
        return direction, PrintedLine(text, self._page, x * cos + y * sin, right, y * cos - x * sin, size, is_bold)

    def _size(self, index: int) -> float:
        """Many programs set all type in one point, and scale it."""
        raw.FPDFText_GetMatrix(self._handle, index, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        return float(abs(raw.FPDFText_GetFontSize(self._handle, index)) * scale) or 1.0


def _by_height(shapes: Iterable[Box]) -> dict[int, list[Box]]:
    """By the height of their middles, in whole points."""
    found: dict[int, list[Box]] = {}
    for box in shapes:
        found.setdefault(round((box[1] + box[3]) / 2), []).append(box)
    return found


def _has_drawn_bullet(line: PrintedLine, dots: dict[int, list[Box]]) -> bool:
    """Browsers draw a bullet as a shape, where word processors print a character."""
    size = min(line.size, 50)
    beside = (
        box for height in range(round(line.height), round(line.height + 0.7 * size)) for box in dots.get(height, ())
    )
    return any(
        0.15 * size < right - left < 0.65 * size and 0 < line.left - right < 1.5 * size for left, _, right, _ in beside
    )


def _struck(word: PrintedLine, rules: dict[int, list[Box]]) -> bool:
    heights = range(math.ceil(word.height + 0.18 * word.size), math.ceil(word.height + 0.45 * min(word.size, 50)))
    middle = (word.left + word.right) / 2
    return any(left < middle < right for height in heights for left, _, right, _ in rules.get(height, ()))


def _stretches(words: list[PrintedLine]) -> list[PrintedLine]:
    """Join the words that follow each other closely on one baseline."""
    groups: list[list[PrintedLine]] = []
    for word in words:
        last = groups[-1][-1] if groups else None
        if (
            last
            and word.is_level_with(last)
            and -word.size < word.left - last.right < _GUTTER * max(word.size, last.size)
        ):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [_line(group) for group in groups]


def _line(words: list[PrintedLine]) -> PrintedLine:
    usual = sorted(words, key=lambda word: word.size)[len(words) // 2]
    texts = []
    for word in words:
        is_note_mark = (
            word.size < 0.85 * usual.size and word.height > usual.height and re.fullmatch(r"[\d,–*†‡]+", word.text)
        )
        texts += [] if is_note_mark else [word.text]
    text = re.sub(r" (?=[,.;](?: |$))", "", " ".join(texts))
    is_bold = all(word.is_bold for word in words)
    return replace(usual, text=text, left=words[0].left, right=words[-1].right, is_bold=is_bold)


def _in_columns(stretches: list[PrintedLine]) -> list[PrintedLine]:
    """Nearly all programs draw one column after the other. Where one draws across them, sort its lines."""
    rows: list[list[PrintedLine]] = []
    for stretch in stretches:
        if rows and stretch.is_level_with(rows[-1][-1]) and stretch.left > rows[-1][-1].left:
            rows[-1].append(stretch)
        else:
            rows.append([stretch])
    lines = []
    for is_split, group in groupby(rows, key=lambda row: len(row) > 1 and min(len(part.text) for part in row) > 12):
        run = list(group)
        if is_split and len(run) > 1 and len(set(map(len, run))) == 1 and _runs_on(run):
            lines += [line for column in zip(*run, strict=True) for line in column]
        else:
            lines += [line for row in run for line in _cells(row)]
    return lines


def _runs_on(rows: list[list[PrintedLine]]) -> bool:
    """Whether most lines go on with a sentence, which the cells of a table do not."""
    later = [line for row in rows[1:] for line in row]
    return sum(line.text[:1].islower() for line in later) >= len(later) / 2


def _cells(row: list[PrintedLine]) -> list[PrintedLine]:
    """A row's stretches as one line, but for a cell that starts anew. An answer joins its question."""
    lines = row[:1]
    for cell in row[1:]:
        last = lines[-1]
        if ANSWER.fullmatch(cell.text):
            lines[-1] = replace(last, text=answered(last.text, cell.text))
        elif cell.text[:1].isupper() and len(last.text) > 4 and not last.ends_sentence:
            lines.append(cell)
        else:
            lines[-1] = replace(cell, text=f"{last.text} {cell.text}", left=last.left)
    return lines


def _form_answers(page: PdfPage, number: int) -> Iterator[PrintedLine]:
    """What was typed into the fields of a form, which is no part of the page's own text."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, box = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        try:
            is_field = raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_WIDGET
            if is_field and raw.FPDFAnnot_GetRect(annotation, box):
                if state := _string(annotation, b"AS"):
                    text = UNTICKED if state == "Off" else TICKED
                else:
                    text = " ".join(_string(annotation, b"V").split())
                if text:
                    yield PrintedLine(text, number, box.left, box.right, (box.top + box.bottom) / 2 - 3, 10)
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def _string(annotation: object, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = (c_ushort * (size // 2))()
    raw.FPDFAnnot_GetStringValue(annotation, key, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")


def _fill_in(lines: list[PrintedLine], answer: PrintedLine) -> None:
    """Put an answer where it is read: by the label beside it or, failing that, after the line above it."""
    level = [line for line in lines if line.is_level_with(answer)]
    before, after = (
        [line for line in level if line.left < answer.left],
        [line for line in level if line.left >= answer.left],
    )
    if answer.text in (TICKED, UNTICKED) and after and after[0].left - answer.right < 2 * answer.size:
        after[0].text = f"{answer.text} {after[0].text}"
    elif before and answer.text in (TICKED, UNTICKED):
        before[-1].text = answered(before[-1].text, "Yes" if answer.text == TICKED else "No")
    elif before:
        before[-1].text = answered(before[-1].text, answer.text)
    else:
        above = [i for i, line in enumerate(lines) if line.height > answer.height]
        lines.insert(min(above, key=lambda i: lines[i].height, default=-1) + 1, answer)
