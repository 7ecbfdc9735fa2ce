"""Documents in batches of about one size, so that work spreads evenly and no text is too long to parse."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from aser_rdf.errors import UsageError
from aser_rdf.model import Document

_PARAGRAPH_BREAK = re.compile(r"(?:\n[^\S\n]*\n|\u2029)\s*")
_SENTENCE_END = re.compile(r"""(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St))(?<!\bMrs)[.!?]["'’”)]*\s+(?=["'‘“(]?[A-Z])""")
#: Where to cut, best first.
_CUTS = (_PARAGRAPH_BREAK, _SENTENCE_END, re.compile(r"\n"), re.compile(r"\s+"))
#: No relation crosses a cut, so it is best made before a sentence that does not open with a connective.
_FRESH_START = re.compile(r"""["'‘“(]?(?:The|An?|I|He|She|It|We|They|You|There|My|His|Her|Our|Chapter|CHAPTER)\b""")


def batches(documents: Iterable[Document], size: int = 100_000) -> Iterator[list[Document]]:
    """Group documents, in order, into batches of at most ``size`` characters. A longer one is cut into pieces."""
    batch: list[Document] = []
    length = 0
    for document in documents:
        for piece in pieces(document, size):
            # An empty document counts as one character, or a batch of them could grow without end.
            cost = len(piece.text) or 1
            if length + cost > size:
                yield batch
                batch, length = [], 0
            batch.append(piece)
            length += cost
    if batch:
        yield batch


def pieces(document: Document, size: int = 100_000) -> Iterator[Document]:
    """Cut a document into pieces of at most ``size`` characters, with its key, that join to give its text."""
    if size < 1:
        raise UsageError(f"the size of a batch must be at least 1, not {size}")
    text, start = document.text, 0
    while len(text) - start > size:
        end = _cut(text, start + size // 2, start + size)
        yield replace(document, text=text[start:end], offset=document.offset + start)
        start = end
    yield replace(document, text=text[start:], offset=document.offset + start) if start else document


def _cut(text: str, earliest: int, latest: int) -> int:
    """The last of the best places to cut between two offsets."""
    for pattern in _CUTS:
        if ends := [found.end() for found in pattern.finditer(text, earliest, latest)]:
            return next((end for end in reversed(ends) if _FRESH_START.match(text, end)), ends[-1])
    return latest
