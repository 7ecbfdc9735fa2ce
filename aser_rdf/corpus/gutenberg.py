"""Project Gutenberg's books, without the header, credits and licence around them."""

import re
from collections import Counter
from collections.abc import Iterator

from aser_rdf.model import Document

_FLAGS = re.IGNORECASE | re.MULTILINE
#: The line that ends a header. Before 2003 it was the end of the "small print".
_START = re.compile(
    r"^[ \t]*\*{3} ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG E-?(?:BOOK|TEXT),?"
    r"(?:(?P<title>[^*]{0,300})\*+|.*)|^\*END\W?THE SMALL PRINT.*",
    _FLAGS,
)
_END = re.compile(
    r"^[ \t]*(?:\*{3} ?)?END OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG(?:['’]s| E-?BOOK| E-?TEXT)\b", _FLAGS
)
_HEADER = re.compile(r"(?:^|\ufeff)[* ]{0,9}(?:The )?Project Gutenberg(?:['’]s| E-?book| E-?text)\b", _FLAGS)
_TITLE = re.compile(r"^Title: *(.+)", re.MULTILINE)
_LICENCE_WORD = re.compile(r"gutenberg|\be-?(?:book|text)s?\b|small print!|full license", _FLAGS)
#: The licence never runs this many characters without one of its words.
_LICENCE_GAP = 3000
_PARAGRAPH = re.compile(r"\s*+((?:.*\S.*\n?)++)")
_CREDIT = re.compile(
    r"(?:This (?:e-?text|e-?book|file) was |E-?text )?(?:produced|prepared|transcribed|scanned) (?:by|from)\b"
    r"|(?s:.*)(?:Project\s+Gutenberg|Distributed\s+Proofread|Internet\s+Archive|https?://)",
    re.IGNORECASE,
)
_LONGEST_CREDIT = 1000


def split_books(text: str) -> Iterator[Document]:
    """Each book of a text, keyed by its title, and any other text between them. A text with no book stays whole."""
    if "gutenberg" not in text.lower() or not (_START.search(text) or _END.search(text)):
        yield Document(text)
        return
    seen: Counter[str] = Counter()
    for title, start, end in _parts(text):
        if text[start:end].strip("\ufeff \t\n"):
            seen[title] += 1
            key = title if seen[title] == 1 else f"{title} ({seen[title]})".lstrip()
            yield Document(text[start:end], key, start)


def _parts(text: str) -> Iterator[tuple[str, int, int]]:
    """The title, start and end of each stretch that is neither header nor licence."""
    title, position = "", 0
    for marker in _START.finditer(text):
        footer = _END.search(text, position, marker.start())
        header = _HEADER.search(text, footer.end() if footer else position, marker.start())
        if footer and not header and "SMALL PRINT" in marker[0].upper():
            continue  # Some books have the small print at their end.
        end = header.start() if header else marker.start() if position else 0
        yield from _around_licence(text, title, position, end)
        named = _TITLE.search(text, end, marker.start())
        title = " ".join((named[1] if named else marker["title"] or "").split())
        position = _after_credits(text, marker.end())
    yield from _around_licence(text, title, position, len(text))


def _around_licence(text: str, title: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    """A book up to its footer, and what follows the licence: files joined with cat may hold other texts."""
    footer = _END.search(text, start, end)
    yield title, start, footer.start() if footer else end
    if footer:
        position = footer.end()
        while word := _LICENCE_WORD.search(text, position, min(position + _LICENCE_GAP, end)):
            position = word.end()
        yield "", text.find("\n", position, end) + 1 or end, end


def _after_credits(text: str, position: int) -> int:
    while (paragraph := _PARAGRAPH.match(text, position)) and len(paragraph[1]) <= _LONGEST_CREDIT:
        if _END.match(paragraph[1]) or not _CREDIT.match(paragraph[1]):
            break
        position = paragraph.end()
    return position
