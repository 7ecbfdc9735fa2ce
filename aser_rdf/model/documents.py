"""A document, and what extraction finds in it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aser_rdf.model.eventualities import Eventuality
from aser_rdf.model.relation_types import RelationType


class Span(NamedTuple):
    """Character offsets in a document's text as it was read; the end is exclusive."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Document:
    """A text in which relations may join neighbouring sentences, or one piece of a long one."""

    text: str
    #: Tells a file's documents apart: a row's id or number, a line number, a book's title. Empty if there is one.
    key: str = ""
    #: Where ``text`` starts in the text that was read. Every span of an extraction includes it.
    offset: int = 0

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start - self.offset : span.end - self.offset]


class Occurrence(NamedTuple):
    """One place where an eventuality was found."""

    eventuality: Eventuality
    verb: Span
    sentence: Span


class Connective(NamedTuple):
    """A discourse connective. A paired one has two spans; ``type`` is None where its sense is none of the 14."""

    spans: tuple[Span, ...]
    type: RelationType | None


class Relation(NamedTuple):
    """An edge between two of an extraction's eventualities, by index. A Co_Occurrence has no connective."""

    head: int
    type: RelationType
    tail: int
    weight: float
    connective: tuple[Span, ...] = ()


@dataclass(slots=True)
class Extraction:
    """Everything found in one document, in text order."""

    document: str = ""
    eventualities: list[Occurrence] = field(default_factory=list)
    connectives: list[Connective] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)

    def extend(self, piece: "Extraction") -> None:
        """Append what was found in the document's next piece."""
        shift = len(self.eventualities)
        self.eventualities += piece.eventualities
        self.connectives += piece.connectives
        self.relations += [edge._replace(head=edge.head + shift, tail=edge.tail + shift) for edge in piece.relations]

    def to_json(self) -> dict[str, Any]:
        """The shape that ``aser-rdf extract`` prints."""
        return {
            "document": self.document,
            "eventualities": [
                {"label": found.label, "pattern": found.pattern, "negated": found.negated, "verb": verb}
                for found, verb, _ in self.eventualities
            ],
            "connectives": [connective._asdict() for connective in self.connectives],
            "relations": [relation._asdict() for relation in self.relations],
        }
