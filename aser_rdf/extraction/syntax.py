"""A parsed sentence as plain Python objects, which are many times faster to walk than spaCy's."""

from dataclasses import dataclass, field

from aser_rdf.model import Eventuality, Span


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

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}/{self.dependency}"


@dataclass(slots=True, eq=False)
class Sentence:
    """One dependency tree."""

    words: list[Word]
    opens_paragraph: bool = False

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
