"""A list's items, each read as the end of its lead-in: "Visitors must not:" and "Feed the animals" are one sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from aser_rdf.english.inflection import lemmas
from aser_rdf.extraction.parser import debris
from aser_rdf.extraction.parser.capitals import is_common

if TYPE_CHECKING:
    from aser_rdf.extraction.parser.passages import RewrittenText

LONGEST_LEAD_IN = 300
#: An item's sentence starts at its lead-in. This many characters on, it cites only itself, and keeps only a "not".
REACH = 5000


class _Wants(Enum):
    VERB = auto()
    GERUND = auto()
    CLAUSE = auto()
    PHRASE = auto()


_MODAL = r"(?:must|shall|should|may|might|can|could|will|would|cannot)"
_NEGATION = re.compile(r"(?:\b(?:not|never|cannot)|n't)\b", re.IGNORECASE)
_THE_FOLLOWING = (
    r"(?: (?:do |engage in )?(?:(?:any|all|one|each|either|one or more) of )?(?:the following|these)(?: \w+)?)?"
)
_HOLD = r"(?: apply| applies| occurs?| happens?| (?:is|are) (?:true|met))?"
_TAKES_A_NOUN = "by|to|(?<!some )of|from|in|with|without|against|caused|avoid"
_FORBIDDING = r"(?:prohibit\w+|forbidden|banned|not (?:allowed|permitted)|don'ts|what not to do)"

#: How a lead-in may end: what the items must then be, and the words that take that ending's place, if any do.
_ENDINGS = [
    (re.compile(pattern + r" ?:?$", re.IGNORECASE), wants, words)
    for pattern, wants, words in (
        (r"^(?:\w+ ){0,2}(?:myths|misconceptions|false claims)\b.{0,40}", _Wants.CLAUSE, "Myth:"),
        (r"\bfor (?:the following|these|two|three|several) reasons", _Wants.CLAUSE, "because"),
        (
            r"\b(?P<end>because|if|unless|when|whenever|until|whether|(?<=\w )that)" + _THE_FOLLOWING + _HOLD,
            _Wants.CLAUSE,
            "",
        ),
        (
            rf"(?P<end>(?:\b(?:{_MODAL}|not|never|always|to)|n't)(?: (?:also|ever|then|only))?){_THE_FOLLOWING}",
            _Wants.VERB,
            "",
        ),
        (rf"^.*\b{_FORBIDDING}(?: \w+){{0,4}}", _Wants.VERB, "Do not"),
        (rf"^.*\b{_FORBIDDING}(?: \w+){{0,4}}", _Wants.GERUND, "Avoid"),
        (
            rf"\b(?P<end>(?:{_MODAL}|not|never) (?!do\b)\w+|{_TAKES_A_NOUN}){_THE_FOLLOWING}",
            _Wants.PHRASE,
            "",
        ),
    )
]
_EARLIER_SENTENCES = re.compile(r""".*[.!?]["')]* (?=[A-Z])""")
#: What stands between the paragraph before and an item's first word.
_MARK = re.compile(rf"(?:^|\n|\u2029)(?P<indent>[ \t]*)(?P<mark>{debris.BULLET}|{debris.LIST_NUMBER}|<li\b.*)\s*\Z")
_STYLES = [(re.compile(pattern), style) for pattern, style in ((r"\d+", "1"), ("^\\(?[iv]+", "i"), ("[a-h]", "a"))]
_ITEM_END = re.compile(r"(?:[;,](?: and| or| and/or)?|(?<=[^.!?:\"]))$")
_FINITE = re.compile(rf"^(?:I|we|you|he|she|it|they|there)\b|\b(?:is|are|was|were|has|had|did|{_MODAL})\b", re.I)
#: A sentence, or one with a heading of its own.
_WHOLE_SENTENCE = re.compile(r"(?:The|An?|This|Our|No) .*\.$|[^:]*: ")


@dataclass
class _LeadIn:
    paragraph: "RewrittenText"
    #: The indentation and the style of its mark, if it is an item itself.
    level: tuple[int, str] | None
    #: Whether its last sentence has been given with an item, or else is still to be given.
    is_given: bool = False

    def __post_init__(self) -> None:
        text = self.paragraph.text
        earlier = _EARLIER_SENTENCES.match(text, max(0, len(text) - LONGEST_LEAD_IN))
        self.start = earlier.end() if earlier else 0
        self.sentence = self.paragraph.part(self.start, len(text))

    def opening(self, item: str, *, is_marked: bool) -> "RewrittenText | None":
        """The words that an item goes on from, if it does."""
        if len(self.sentence.text) > LONGEST_LEAD_IN:
            return None
        for ending, wants, words in _ENDINGS:
            if (found := ending.search(self.sentence.text)) and _fits(item, wants, is_marked):
                return self.sentence.replace(ending, words) if words else self.sentence.part(0, found.end("end"))
        return None

    def unless_given(self) -> Iterator["RewrittenText"]:
        if not self.is_given:
            self.is_given = True
            yield self.paragraph


def with_lead_ins(paragraphs: Iterable["RewrittenText"], original: str) -> Iterator["RewrittenText"]:
    """The paragraphs of a text. A lead-in that its items complete is given with each of them, and not alone."""
    lead_ins: list[_LeadIn] = []
    end = 0
    for paragraph in filter(lambda each: each.text, paragraphs):
        level = _level(original[end : paragraph.starts[0]]) if lead_ins or paragraph.text.endswith(":") else None
        end = paragraph.ends[-1]
        while lead_ins and _is_over(lead_ins[-1], level):
            yield from lead_ins.pop().unless_given()
        if lead_ins:
            lead_in = lead_ins[-1]
            if opening := lead_in.opening(paragraph.text, is_marked=level is not None):
                if lead_in.start and not lead_in.is_given:
                    yield lead_in.paragraph.part(0, lead_in.start - 1)
                lead_in.is_given = True
                paragraph = _completed(opening, paragraph)
            else:
                yield from lead_in.unless_given()
                if level is None:
                    lead_ins.clear()
        if is_lead_in(paragraph.text):
            lead_ins.append(_LeadIn(paragraph, level))
        else:
            yield paragraph
    for lead_in in lead_ins:
        yield from lead_in.unless_given()


def is_lead_in(text: str) -> bool:
    """Whether a text may stop short of its list. Without a colon, it is a heading or ends in "not"."""
    if text.endswith(":"):
        return True
    return text[-1:].isalpha() and any(
        ending.search(text[-LONGEST_LEAD_IN:]) for ending, wants, words in _ENDINGS if words or wants is _Wants.VERB
    )


def is_verb(word: str) -> bool:
    """Whether a word can follow "must"."""
    word = word.lower().rstrip(".,;:")
    return word in lemmas(word, "v")


def _level(gap: str) -> tuple[int, str] | None:
    if not (found := _MARK.search(gap[-100:])):
        return None
    mark = found["mark"]
    style = next((style for pattern, style in _STYLES if pattern.search(mark)), mark[0])
    # Numbers may be set flush right.
    return len(found["indent"].expandtabs()) // 2, style


def _is_over(lead_in: _LeadIn, level: tuple[int, str] | None) -> bool:
    """Whether a paragraph stands beside or above an item that leads a list of its own."""
    return lead_in.level is not None and (level is None or level == lead_in.level or level[0] < lead_in.level[0])


def _fits(item: str, wants: _Wants, is_marked: bool) -> bool:
    first, _, rest = item.partition(" ")
    if wants is _Wants.VERB:
        if first.endswith("ly") and rest:
            return _fits(rest, wants, is_marked)
        return is_verb(first) and not (_FINITE.match(rest) or (not is_marked and _FINITE.search(item)))
    if wants is _Wants.GERUND and not (first.endswith("ing") and lemmas(first.lower(), "v")):
        return False
    return is_marked and (wants is _Wants.CLAUSE or not (_FINITE.search(item) or _WHOLE_SENTENCE.match(item)))


def _completed(opening: "RewrittenText", item: "RewrittenText") -> "RewrittenText":
    if item.starts[0] - opening.starts[0] > REACH:
        if not _NEGATION.search(opening.text):
            return item
        opening = item.part(0, 1).replace(re.compile("."), "Do not")
    first = item.text.split(maxsplit=1)[0].rstrip(".,;:")
    if is_common(first) and first != "I":
        item.text = item.text[0].lower() + item.text[1:]
    last = _ITEM_END.search(item.text)
    return opening.followed_by(item.part(0, last.start()).extended(".") if last else item)
