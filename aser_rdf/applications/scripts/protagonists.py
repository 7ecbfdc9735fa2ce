"""Reading the events that a user gives as the actions of one protagonist."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from pyoxigraph import NamedNode

from aser_rdf.applications.scripts.actions import PRONOUNS, UNNAMED, Action, Involvement, parts_of
from aser_rdf.errors import NotFoundError, UsageError
from aser_rdf.graph.lookup import as_iri, check_question, find_written, loses_negation, punctuated
from aser_rdf.graph.nodes import read_tokens
from aser_rdf.graph.reader import Graph
from aser_rdf.model import Document, Eventuality, Factuality, Occurrence


class Told(NamedTuple):
    eventuality: Eventuality
    parts: list[Involvement]


class Protagonist(NamedTuple):
    #: The noun, where one is known.
    referent: str
    #: The words that the events have for them, the latest last.
    words: tuple[str, ...]

    @classmethod
    def of(cls, events: Sequence[Told]) -> "Protagonist":
        """Whoever takes part in most of the events; of equals, the latest subject."""
        parts = [part for event in reversed(events) for part in sorted(event.parts, key=lambda p: not p.is_subject)]
        counts = Counter(part.referent or part.word for part in parts if part.referent or part.word != "it")
        best = max(counts, key=counts.__getitem__, default=UNNAMED)
        words = tuple(part.word for part in reversed(parts) if (part.referent or part.word) == best)
        return cls(best, words or (best,))

    def action_in(self, event: Told) -> Action:
        """An event in which they have no part is only its words."""
        own = [part for part in event.parts if (part.referent or part.word) in (self.referent, *self.words)]
        unnamed = [part for part in event.parts if part.word in (*PRONOUNS, UNNAMED) and not part.referent]
        return next((part.action for part in own + unnamed), Action(event.eventuality.label, ""))


def read_events(graph: Graph, texts: Sequence[str]) -> list[list[Told]]:
    """The events of each sentence, label or IRI. They are parsed as one text, so that its pronouns are resolved."""
    from aser_rdf.extraction.shared import shared_extractor

    for text in texts:
        check_question(text, "event", 'a label, an IRI or a sentence such as "She ordered a pizza"')
    sentences = ["" if as_iri(text) else punctuated(text) + " " for text in texts]
    ends = list(accumulate(map(len, sentences)))
    found: list[list[Occurrence]] = [[] for _ in texts]
    (extraction,) = shared_extractor(graph.manifest.settings.model).extract([Document("".join(sentences))])
    for each in extraction.eventualities:
        if each.eventuality.verb:
            found[bisect_right(ends, each.verb.start)].append(each)
    return [_told(graph, text, occurrences) for text, occurrences in zip(texts, found, strict=True)]


def _told(graph: Graph, text: str, found: Sequence[Occurrence]) -> list[Told]:
    if all(each.eventuality.label != text for each in found) and (node := find_written(graph, text)):
        tokens = read_tokens(graph, NamedNode(node.iri))
        stored = Eventuality(node.label, node.pattern, tokens)
        return [Told(stored, parts_of(stored))]
    if as_iri(text):
        raise NotFoundError(f"{graph.name} has no eventuality {text!r}")
    if not found or loses_negation(text, (each.eventuality for each in found)):
        raise UsageError(f'{text!r} states no event; give a whole clause, such as "She ordered a pizza"')
    happened = [each for each in found if each.factuality is not Factuality.SUPPOSED] or found
    return [Told(each.eventuality, parts_of(each.eventuality, each.referents)) for each in happened]
