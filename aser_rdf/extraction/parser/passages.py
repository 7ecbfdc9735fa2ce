"""Text as the parser should see it: short, plain passages that remember where each character came from."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from typing import Self

from aser_rdf.corpus.hyphens import soften_breaks
from aser_rdf.extraction.parser import debris, lists
from aser_rdf.extraction.parser.capitals import is_common, restore_case

#: The most characters in a passage, and so in a sentence.
MAX_PASSAGE = 1500
#: The characters kept at each end of a run without a space. spaCy's tokenizer takes quadratic time over a long one.
KEPT_OF_RUN = 50
#: A longer line was not wrapped by an editor.
MAX_WRAPPED_LINE = 132

Replacement = str | Callable[[str], str]


@dataclass(slots=True)
class RewrittenText:
    """Rewritten text. Its character ``i`` stands for ``original[starts[i]:ends[i]]``."""

    text: str
    starts: "array[int]"
    ends: "array[int]"
    opens_paragraph: bool = True

    @classmethod
    def of(cls, original: str, start: int, end: int) -> Self:
        offsets = array("q", range(start, end + 1))
        return cls(original[start:end], offsets[:-1], offsets[1:])

    def part(self, start: int, end: int) -> "RewrittenText":
        return RewrittenText(self.text[start:end], self.starts[start:end], self.ends[start:end], start == 0)

    def extended(self, text: str) -> "RewrittenText":
        """With more characters at its end, which stand for its last one."""
        return RewrittenText(
            self.text + text, self.starts + self.starts[-1:] * len(text), self.ends + self.ends[-1:] * len(text)
        )

    def followed_by(self, other: "RewrittenText") -> "RewrittenText":
        spaced = self.extended(" ")
        return RewrittenText(spaced.text + other.text, spaced.starts + other.starts, spaced.ends + other.ends)

    def split(self, spans: Iterable[tuple[int, int]]) -> list["RewrittenText"]:
        """The paragraphs that are left between the spans."""
        edges = [0, *chain.from_iterable(spans), len(self.text)]
        if len(edges) == 2:
            return [self]
        parts = zip(edges[::2], edges[1::2], strict=True)
        return [RewrittenText(self.text[a:b], self.starts[a:b], self.ends[a:b]) for a, b in parts if a < b]

    def replace(self, pattern: re.Pattern[str], replacement: Replacement) -> "RewrittenText":
        """Like ``re.sub``. Each new character stands for the whole of what it replaces.

        Where the pattern has a group named ``only``, the rest of the match stays.
        """
        if not pattern.search(self.text):
            return self
        pieces: list[str] = []
        starts, ends, done = array("q"), array("q"), 0
        for match in pattern.finditer(self.text):
            start, end = match.span("only" if "only" in pattern.groupindex else 0)
            new = replacement if isinstance(replacement, str) else replacement(match[0])
            pieces += self.text[done:start], new
            first = min(start, end - 1)  # What is only inserted stands for the character before it.
            starts += self.starts[done:start] + self.starts[first : first + 1] * len(new)
            ends += self.ends[done:start] + self.ends[end - 1 : end] * len(new)
            done = end
        return RewrittenText("".join(pieces) + self.text[done:], starts + self.starts[done:], ends + self.ends[done:])


def passages(text: str) -> Iterator[RewrittenText]:
    """Yield each paragraph in plain characters with single spaces, a long one in several parts."""
    text = soften_breaks(text.replace("\xa0", " "))
    for paragraph in lists.with_lead_ins(_plain_paragraphs(text), text):
        yield from _cut(paragraph)


def _plain_paragraphs(text: str) -> Iterator[RewrittenText]:
    for start, end in _paragraphs(text):
        for paragraph in _without_debris(RewrittenText.of(text, start, end)):
            paragraph.text = restore_case(paragraph.text)
            yield _rewrite(paragraph, [*_REWRITES, *debris.SHORTHAND])


def _without_debris(paragraph: RewrittenText) -> Iterator[RewrittenText]:
    """The paragraph's blocks, lines and items, where markup, runs of spaces or list numbers part them."""
    paragraph = paragraph.replace(*debris.ENTITIES)
    if _BOX.search(paragraph.text):
        paragraph = _rewrite(paragraph, debris.BOXES)
    if not paragraph.text.isascii():
        paragraph = _rewrite(paragraph, debris.BEYOND_ASCII)
    paragraph = _rewrite(paragraph, debris.MARKS)
    for line in paragraph.split(_lost_line_breaks(paragraph.text)):
        yield from line.split(debris.list_marks(line.text))


def _rewrite(passage: RewrittenText, rewrites: Iterable[debris.Rewrite]) -> RewrittenText:
    for pattern, replacement in rewrites:
        passage = passage.replace(pattern, replacement)
    return passage


# Paragraphs

_LINE = re.compile(r"([^\n\r\x85\u2028]*)(?:\r{0,2}\n|[\r\x85\u2028]|\Z)")
_BULLET = re.compile(r"[*•◦‣] |[-+][ \t]+[A-Z]|[☐☑☒]|(?:[-+] )?\[[ xX]\] ")
_BOX = re.compile(r"[☐☑☒]|\[[ xX✓]\]")
#: In running text, too, a line may start with a dash. After a colon it starts a list.
_DASH = re.compile(r"[-–+][ \t]+\w")
_CLOSERS = "\"'’”»)]_ "
_GAP = re.compile(rf"[ {debris.BREAK}](?:[ {debris.BREAK}]+|(?<! ))")
_OPENING = re.compile(r"([A-Z][A-Za-z]*)\W{1,2}(\w)")
_NEVER_LAST = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "is", "of", "or", "the", "to", "was", "with"}
)


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    start, opens_sentence, is_list = 0, True, False
    lines = ((match[1].strip(), match.end()) for match in _LINE.finditer(text.replace("\u2029", "\n")))
    for (line, end), (following, _) in pairwise(lines):
        ends_sentence = line.rstrip(_CLOSERS).endswith((".", "!", "?", ":", "…"))
        is_list = line.endswith(":") or (is_list and bool(line))
        if not line:
            start, opens_sentence = end, True
        elif (
            not following
            or text[end - 1] == "\u2029"
            or _BULLET.match(following)
            or (_DASH.match(following) and (is_list or _DASH.match(line)))
            or (is_list and debris.NUMBERED.match(following) and line.endswith((";", "; and", "; or")))
            or (is_list and following[0].isupper() and (ends_sentence or opens_sentence) and _may_be_item(following))
            or (debris.ANSWERED.search(line[-12:]) and not following[0].islower())
            or (debris.NUMBERED.match(following) and (ends_sentence or debris.NUMBERED.match(line)))
            or (ends_sentence and max(len(line), len(following)) > MAX_WRAPPED_LINE and not following[0].islower())
            or (opens_sentence and not ends_sentence and _is_heading(line, following))
        ):
            yield start, end
            start, opens_sentence = end, True
        else:
            opens_sentence = ends_sentence


def _may_be_item(line: str) -> bool:
    """Whether a line without a bullet starts with a verb, as those below "Do not:" do."""
    return lists.is_verb(line.partition(" ")[0])


def _is_heading(line: str, following: str) -> bool:
    """Whether a line without a full stop was ended on purpose, rather than for lack of room."""
    if following[0].islower() or not line[-1].isalnum():
        return False
    if line.istitle() or (line.isupper() and not following.isupper()):
        return True
    is_short = 2 * len(line) <= len(following)
    return is_short and (len(following) > MAX_WRAPPED_LINE or not line.split()[-1].islower())


def _lost_line_breaks(text: str) -> Iterator[tuple[int, int]]:
    """Where markup ended a line, or an export has put spaces for its end: "Update 2  The valve was replaced"."""
    if "  " not in text and debris.BREAK not in text:
        return
    mark = debris.FIRST_MARK.match(text)
    for gap in _GAP.finditer(text, mark.end() if mark and debris.BREAK not in mark[0] else 0):
        last = "".join(text[max(0, gap.start() - 20) : gap.start()].split()[-1:])
        if debris.BREAK in gap[0] or (last and _parts_lines(last, len(gap[0]), text[gap.end() : gap.end() + 40])):
            yield gap.span()


def _parts_lines(last: str, spaces: int, following: str) -> bool:
    """Two spaces are also typed by mistake, and blanked markup leaves more."""
    if last.lower() in _NEVER_LAST or last[-1] in ",;-&/" or not (opening := _OPENING.match(following)):
        return False
    if following.isupper():
        return spaces > 3 or last[-1] == ":" or (last[-1] != "." and not last.isalpha() and opening[1] == "THE")
    return last.rstrip(_CLOSERS)[-1:] not in ".!?" and opening[2].islower() and is_common(opening[1])


# Characters

_PLAIN = {
    **dict.fromkeys("‘’‚‛ʼ´′`＇", "'"),
    **dict.fromkeys(["``", *"“”„‟«»″＂"], '"'),
    **dict.fromkeys("‐‑", "-"),
    "…": "...",
}


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """The everyday form of one character, given with its combining accents."""
    if character in _PLAIN:
        return _PLAIN[character]
    category = unicodedata.category(character[0])
    if category == "Cf":  # Invisible: soft hyphens, joiners, byte-order marks.
        return ""
    if category == "Cs":  # Half a surrogate pair, which UTF-8 cannot hold.
        return "\N{REPLACEMENT CHARACTER}"
    if category in ("Cc", "Zs", "Zl", "Zp"):
        return " "
    # NFKC undoes ligatures and full-width letters, but would turn "x²" into "x2".
    return unicodedata.normalize("NFKC" if category in ("Ll", "Lu") else "NFC", character)


_REWRITES: list[debris.Rewrite] = [
    (re.compile(r"[^\W\d_][\u0300-\u036f]{1,8}|``|[^ -_a-~\r\n]"), _plain),
    # Project Gutenberg's _emphasis_, but neither snake_case nor a ___ blank.
    (re.compile(r"_(?:(?<!\w_)(?=[^\s_])|(?<=[^\s_]_)(?!\w))"), ""),
    # A dash is a token of its own, however it is typed. An en dash between words or numbers is a hyphen.
    (re.compile(r"--+|[—―⸺]+|–(?:(?<!\w–)|(?!\w))"), " -- "),
    # A line that was wrapped at a hyphen.
    (re.compile(r"[\r\n](?<=\w-[\r\n])\s*"), ""),
    (re.compile(r"[\r\n]\s*| \s+"), " "),
    # Spaces at the edges, and those that blanked markup leaves before punctuation.
    (re.compile(r" (?:(?<=^ )|$|(?=[,.;:!?]+(?: |$)|'s\b))"), ""),
    # The middle of a very long run without a space. Its ends stay, so that the punctuation around it still counts.
    (re.compile(rf"(?=\S{{{KEPT_OF_RUN + 1}}})(?<=\S{{{KEPT_OF_RUN}}})\S+(?=\S{{{KEPT_OF_RUN}}})"), ""),
]


# Long paragraphs

#: The last good place to cut, best first: the end of a sentence (not of "Mr." or "J."), of a clause, of a word.
_CUTS = [
    re.compile(pattern)
    for pattern in (
        r""".*(?:(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\b(?:Mrs|Rev|Gen|Col|Sen|e\.g|i\.e))(?<!Prof|Capt)\.|[!?])"""
        r"""["')\]]* (?=["'(\[]*[A-Z])""",
        r""".*[.!?;:]["')\]]* """,
        r".*, ",
        r".* ",
    )
]


def _cut(paragraph: RewrittenText) -> Iterator[RewrittenText]:
    text, start = paragraph.text, 0
    while len(text) - start > MAX_PASSAGE:
        end = next(match.end() for cut in _CUTS if (match := cut.match(text, start, start + MAX_PASSAGE)))
        yield paragraph.part(start, end - 1)
        start = end
    if text:
        yield paragraph.part(start, len(text))
