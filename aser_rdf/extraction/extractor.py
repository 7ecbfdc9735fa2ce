"""The whole extraction: parse, find eventualities, and join them (the ASER paper's Algorithm 2)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aser_rdf.extraction.causes import CausalStatement, CauseFinder, note_incidents
from aser_rdf.extraction.confidence import Calibrator, credible
from aser_rdf.extraction.discourse import DiscourseParser, DiscourseRelation
from aser_rdf.extraction.discourse.trees import is_interjection
from aser_rdf.extraction.eventualities import find_clauses, prepare
from aser_rdf.extraction.links import ClauseLink, discourse_links, read_statements, without_repeats, without_restated
from aser_rdf.extraction.parser import Parser
from aser_rdf.extraction.pronouns import referents_of, resolve_pronouns
from aser_rdf.extraction.syntax import Clause, Sentence, Word
from aser_rdf.model import Connective, Document, Extraction, Occurrence, Pronoun, Relation, RelationType, Span

#: An eventuality co-occurs with at most this many later ones, so that a run-on sentence costs linear time.
CO_OCCURRENCE_WINDOW = 20


class Models(NamedTuple):
    """The trained parts that follow the syntactic parser. Without ``causes``, it is the paper's method alone."""

    discourse: DiscourseParser
    causes: CauseFinder | None
    calibrator: Calibrator


class Findings(NamedTuple):
    """All that was found in one sentence. The next one may refer back to it."""

    sentence: Sentence | None = None
    statements: Sequence[CausalStatement] = ()
    clauses: Sequence[Clause] = ()
    #: The clauses, and the eventualities that are only ends of edges.
    eventualities: Sequence[Clause] = ()
    relations: Sequence[DiscourseRelation] = ()
    links: Sequence[ClauseLink] = ()


class Extractor:
    """Finds the eventualities of English text and the relations between them.

    ``model`` is the name or folder of a spaCy pipeline, and ``gpu`` runs it on a graphics card. ``explicit_only`` keeps
    to the ASER paper's method: clauses of its 18 patterns, joined by connectives.
    """

    def __init__(self, model: str | None = None, *, gpu: bool = False, explicit_only: bool = False) -> None:
        self.parser = Parser(model, gpu=gpu)
        self._models = Models(DiscourseParser(), None if explicit_only else CauseFinder(), Calibrator())

    def extract(self, documents: Sequence[Document]) -> list[Extraction]:
        """One extraction for each document. Many documents in one call are faster than one in each."""
        parses = self.parser.parse([document.text for document in documents])
        return [
            extract_parsed(document, sentences, self._models)
            for document, sentences in zip(documents, parses, strict=True)
        ]


def extract_parsed(document: Document, sentences: Sequence[Sentence], models: Models) -> Extraction:
    """Everything that follows syntactic parsing, for one document."""

    def span(words: Sequence[Word]) -> Span:
        return Span(words[0].start + document.offset, words[-1].end + document.offset)

    prepare(sentences)
    antecedents = resolve_pronouns(sentences, is_continued=document.offset > 0) if models.causes else {}
    pronouns = [Pronoun(span([pronoun]), span([meant.head])) for pronoun, meant in antecedents.items()]
    extraction = Extraction(document.key, pronouns=pronouns)
    numbers: dict[Clause, int] = {}
    placed: dict[tuple[int, str], int] = {}
    for sentence, reading in zip(sentences, read_sentences(sentences, models), strict=True):
        for clause in reading.eventualities:
            # A list's lead-in is parsed again with each item, but says its event once.
            numbers[clause] = placed.setdefault((clause.verb.start, clause.eventuality.label), len(placed))
            if numbers[clause] < len(extraction.eventualities):
                continue
            place = clause.eventuality, span([clause.verb]), span(sentence.words)
            referents = referents_of(clause, antecedents)
            extraction.eventualities.append(Occurrence(*place, factuality=clause.factuality, referents=referents))
        extraction.connectives += [Connective(tuple(map(span, one.connective)), one.type) for one in reading.relations]
        for link in reading.links:
            edge = numbers[link.head], link.type, numbers[link.tail], link.weight, tuple(map(span, link.signal))
            extraction.relations.append(Relation(*edge, confidence=link.confidence))
        extraction.relations += _co_occurrences(reading.clauses, numbers)
    return extraction


def read_sentences(sentences: Sequence[Sentence], models: Models) -> Iterator[Findings]:
    """The eventualities and links of each sentence of a document, whose trees have been prepared."""
    note_incidents(sentences)
    previous = Findings()
    for sentence in sentences:
        statements, clauses, stated_links = _read(sentence, previous, models.causes)
        relations = models.discourse.parse(sentence, clauses, previous.clauses)
        in_reach = [*previous.clauses, *clauses]
        links = without_repeats([link for one in relations for link in discourse_links(one, in_reach)], stated_links)
        words = [*previous.sentence.words, *sentence.words] if links and previous.sentence else sentence.words
        links = models.calibrator.rate(links, sentence, words)
        if models.causes:
            links = credible(links)
        ends = [end for link in links for end in (link.head, link.tail) if end not in previous.eventualities]
        clauses = without_restated(clauses, links)
        eventualities = sorted(dict.fromkeys(clauses + ends), key=_place)
        reading = Findings(sentence, statements, clauses, eventualities, relations, links)
        yield reading
        if eventualities or not is_interjection(sentence):
            previous = reading


def _read(
    sentence: Sentence, previous: Findings, causes: CauseFinder | None
) -> tuple[list[CausalStatement], list[Clause], list[ClauseLink]]:
    """A sentence's statements of cause, its clauses in order, and the links that those statements make."""
    if causes is None:
        return [], sorted(find_clauses(sentence, explicit_only=True), key=_place), []
    statements = causes.find(sentence, previous.sentence, previous.statements)
    clauses, links = read_statements(sentence, statements, previous.eventualities)
    return statements, sorted(clauses, key=_place), links


def _place(clause: Clause) -> int:
    return clause.verb.index


def _co_occurrences(clauses: Sequence[Clause], numbers: dict[Clause, int]) -> Iterator[Relation]:
    for place, head in enumerate(clauses, 1):
        for tail in clauses[place : place + CO_OCCURRENCE_WINDOW]:
            if head.eventuality.label != tail.eventuality.label:
                yield Relation(numbers[head], RelationType.CO_OCCURRENCE, numbers[tail], 1.0)
