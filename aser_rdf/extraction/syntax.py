"""A parsed sentence as plain Python objects, which are many times faster to walk than spaCy's."""

from dataclasses import dataclass, field
from enum import Enum, auto

from aser_rdf.model import Eventuality, Factuality, Span


class Verdict(Enum):
    """What the words around a statement say of it."""

    #: A form's answer: "Driver wore a seat belt: No".
    NO = auto()
    #: "Myth: garlic cures flu", "Garlic cures flu. That is false."
    FALSE = auto()
    #: "Driver wore a seat belt: Unknown".
    UNKNOWN = auto()


@dataclass(slots=True, eq=False, repr=False)
class Word:
    """A token of a parsed sentence. White space is never one."""

    index: int
    #: As the parser saw it: composed accents, straight quotes.
    text: str
    lower: str
    #: The parser's lemma, in lower case.
    lemma: str
    #: The Penn Treebank tag.
    tag: str
    #: The Universal Dependencies part of speech.
    pos: str
    dependency: str
    #: Offsets in the text that was given to the parser.
    start: int
    end: int
    entity: str = ""
    #: None for the sentence's root.
    head: "Word | None" = None
    children: "list[Word]" = field(default_factory=list)
    #: For a pronoun that surely stands for a thing: the noun that a label names in its place.
    stands_for: "Word | None" = None
    #: On the verb of the statement that it is about.
    verdict: Verdict | None = None

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}/{self.dependency}"


@dataclass(slots=True, eq=False)
class Sentence:
    """One dependency tree."""

    words: list[Word]
    opens_paragraph: bool = False
    #: For a sentence that speaks of "the cause": the noun for the mishap that the text has been about.
    incident: Word | None = None

    @property
    def span(self) -> Span:
        return Span(self.words[0].start, self.words[-1].end)


@dataclass(slots=True, eq=False)
class Clause:
    """An eventuality, with the words of the sentence that it was made from."""

    eventuality: Eventuality
    verb: Word
    #: The clause's own words, without those it borrows, such as a shared subject or an antecedent.
    words: list[Word]
    factuality: Factuality = Factuality.ASSERTED
