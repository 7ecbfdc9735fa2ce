"""From lines to a text whose paragraphs run on across columns and pages."""

import re
from collections import Counter
from itertools import pairwise

from aser_rdf.corpus.hyphens import word_joint
from aser_rdf.corpus.paragraphs import ANSWER, BREAK, BULLET, TICKED, UNTICKED, answered, with_boxes_read
from aser_rdf.corpus.pdf.lines import PrintedLine

Paragraph = list[PrintedLine]

#: Word's bullets are characters of the Symbol and Wingdings fonts.
_BULLET = re.compile(r"[•◦‣▪■●○·\uf0b7\uf0a7\uf0d8\uf076]\s*|[-–*o] (?=[A-Z])")
_NUMBERED = re.compile(rf"\(?(?:\d{{1,2}}|[a-z]|[ivx]{{2,4}})[.)] |[{TICKED}{UNTICKED}]")
_CONTENTS = re.compile(r"(?:\. ?){5,}\s*[\divx]+$")
_ANSWERED = re.compile(rf"[:?] (?:{ANSWER.pattern})$", re.IGNORECASE)
_BARE_ANSWER = re.compile(r"(?<=[a-z]{2}) (Yes|No|N/A)$")
_OPEN_END = re.compile(r"\b(?:an?|the|of|to|in|on|at|by|for|from|with|and|or|that|because|when|not)$")
#: How many footnotes, captions and cells may stand between the halves of a paragraph.
_MOST_BETWEEN = 40


def flowing_text(pages: list[list[PrintedLine]]) -> tuple[str, tuple[int, ...]]:
    """The text, and the offset at which each page starts."""
    lines = [line for page in pages for line in page if _is_text(line)]
    for line, below in pairwise([*lines, None]):
        # The widest cell of a table leaves no more than a space before its answer.
        if line and (below is None or below.text[0].isupper()):
            line.text = _BARE_ANSWER.sub(r": \1", line.text)
    vocabulary = {word for line in lines for word in re.findall(r"\w+(?:-\w+)?", line.text.lower())[1:-1]}
    parts: list[str] = []
    starts: list[int] = []
    length = 0
    margins: list[float] = []
    for paragraph in _rejoined(_paragraphs(lines)):
        margins = _list_margins(margins, paragraph[0])
        indent = "  " * (len(margins) - 1)
        for line, following in zip(paragraph, [*paragraph[1:], None], strict=True):
            text = with_boxes_read(
                _BULLET.sub(indent + BULLET, line.text, 1) if _BULLET.match(line.text) else line.text
            )
            starts += [length] * (line.page - len(starts))
            parts.append(_ended(text, following.text, vocabulary) if following else text + BREAK)
            length += len(parts[-1])
    return "".join(parts).removesuffix(BREAK), tuple(starts)


def _list_margins(margins: list[float], first: PrintedLine) -> list[float]:
    """Where the items start of each list that a paragraph is in, from the outermost."""
    if not _BULLET.match(first.text):
        return []
    return [*(left for left in margins if first.size < first.left - left < 8 * first.size), first.left]


def _is_text(line: PrintedLine) -> bool:
    """Neither the brackets of a formula nor an entry in a table of contents."""
    return any(map(str.isalnum, line.text)) and not _CONTENTS.search(line.text)


def _ended(text: str, following: str, vocabulary: set[str]) -> str:
    """A line with what joins it to the next."""
    if ANSWER.fullmatch(following) and following[0].isupper():
        return answered(text, "")
    if text.endswith("\xad"):
        return text[:-1]
    head, tail = re.search(r"(?<!\w)(\w+)[-‐]$", text), re.match(r"\w+", following)
    if head and tail:
        return text[:-1] + word_joint(head[1], tail[0], vocabulary)
    return text if re.search(r"\S[–—/]$", text) or re.match(r"—\w", following) else text + " "


def _paragraphs(lines: list[PrintedLine]) -> list[Paragraph]:
    """The runs of lines that stand one under the other."""
    leading = _usual_leading(lines)
    paragraphs: list[Paragraph] = []
    for line in lines:
        if paragraphs and _goes_on(paragraphs[-1], line, leading):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _usual_leading(lines: list[PrintedLine]) -> float:
    """The distance between the lines of a sentence, in sizes of the type."""
    steps = Counter(
        round((above.height - below.height) / above.size, 1)
        for above, below in pairwise(lines)
        if below.text[0].islower() and above.page == below.page and above.height > below.height
    )
    return steps.most_common(1)[0][0] if steps else 1.2


def _goes_on(paragraph: Paragraph, line: PrintedLine, leading: float) -> bool:
    last = paragraph[-1]
    if ANSWER.fullmatch(line.text) and line.text[0].isupper():
        return True
    step = (last.height - line.height) / last.size
    is_below = line.page == last.page and step > 0.5 and line.left < last.right and last.left < line.right
    if not is_below or _BULLET.match(line.text) or _is_answered(last, line):
        return False
    if (
        line.text[0].islower()
        and (not last.ends_sentence or last.text.endswith(":"))
        and not _NUMBERED.match(line.text)
    ):
        return step < max(2.6, 1.3 * leading) and abs(line.size - last.size) < 0.2 * last.size
    if step > 1.25 * leading or not line.has_size_of(last) or (last.is_bold and not line.is_bold):
        return False
    if _OPEN_END.search(last.text):
        return True
    is_closed = last.ends_sentence or last.text.endswith((";", "; and", "; or"))
    if _NUMBERED.match(line.text) and (is_closed or _NUMBERED.match(paragraph[0].text)):
        return False
    if last.ends_sentence and line.left > last.left + line.size / 2 and len(paragraph) > 1:
        return False
    return _is_full(last, line, max(line.right, *(each.right for each in paragraph[-4:])))


def _is_answered(line: PrintedLine, following: PrintedLine) -> bool:
    """Whether a line ends with a form's answer, and not with the first word of "no snow fell"."""
    return bool(_ANSWERED.search(line.text)) and not following.text[0].islower()


def _is_full(line: PrintedLine, following: PrintedLine, margin: float) -> bool:
    """Whether a line ended for lack of room for the next word."""
    word = following.text.split()[0]
    needed = (following.right - following.left) * (len(word) + 1) / len(following.text)
    return line.right + needed + 2 * line.size > margin


def _rejoined(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Join each paragraph that breaks off at the foot of a column to its rest, past any footnotes between them."""
    done: list[Paragraph] = []
    waiting = paragraphs[::-1]
    while waiting:
        paragraph = waiting.pop()
        while (count := _distance_to_rest(paragraph, waiting[: -_MOST_BETWEEN - 1 : -1])) is not None:
            between = [waiting.pop() for _ in range(count)]
            # Those of the page on which it starts go before it, so that each page stays one stretch of the text.
            done += [each for each in between if each[0].page == paragraph[0].page]
            paragraph += waiting.pop()
            waiting += [each for each in reversed(between) if each[0].page != paragraph[0].page]
        done.append(paragraph)
    return done


def _distance_to_rest(paragraph: Paragraph, later: list[Paragraph]) -> int | None:
    last = paragraph[-1]
    if (last.ends_sentence and not last.text.endswith(":")) or (len(paragraph) == 1 and len(last.text.split()) < 3):
        return None
    for count, (first, *others) in enumerate(later):
        if first.page > last.page + 1:
            break
        if not first.has_size_of(last):
            if first.size > last.size and first.page == last.page:
                break
            continue
        is_new_column = first.page > last.page or (first.height > last.height - last.size and first.left > last.right)
        if not is_new_column or _BULLET.match(first.text):
            break
        if first.text[0].islower() or last.text.endswith(("-", ",")):
            return count
        if last.ends_sentence or _is_answered(last, first):
            break
        # Before a capital it takes a full line of a longer paragraph, or a last word that can end nothing.
        is_full = len(paragraph) > 1 and _is_full(last, first, max(line.right for line in paragraph[-3:]))
        is_prose = (others or first.ends_sentence) and first.is_bold == last.is_bold and not _NUMBERED.match(first.text)
        is_cell = first.page == last.page and first.height - last.height < 5 * last.size
        return count if is_prose and not is_cell and (is_full or _OPEN_END.search(last.text)) else None
    return None
