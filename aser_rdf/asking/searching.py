"""Finding events and documents by meaning and by words together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from aser_rdf.asking.encoder import quantised
from aser_rdf.asking.index import Index, Table, open_index
from aser_rdf.asking.slices import Slice
from aser_rdf.asking.vectors import Meanings
from aser_rdf.english.inflection import lemmas
from aser_rdf.english.spelling import ARTICLES, AUXILIARIES, LIGHT_WORDS, NEGATORS, is_negated, slips, terms
from aser_rdf.graph.lookup import check_limit, check_question
from aser_rdf.graph.reader import Graph

#: What shares no word with a search must have this cosine with it.
MIN_COSINE = 0.4
MAX_TERMS = 32

#: For an event: the share of its words' score, and what each doubling of its frequency adds.
WORDS_SHARE = 0.3
FREQUENCY_BONUS = 0.015
LABELS_COMPARED = 50

#: For a document, the weights of three z-scores: its cosine, its BM25, and its likeness to the first results (Rocchio's
#: feedback), which finds those that tell the same in other words.
MEANING_WEIGHT, WORDS_WEIGHT, FEEDBACK_WEIGHT = 1.0, 0.5, 2.0
FEEDBACK_RESULTS = 10
#: Feedback needs a corpus of which its results are a small part.
FEEDBACK_CORPUS = 50 * FEEDBACK_RESULTS
VECTORS_SAMPLED = 5_000

Scores = NDArray[np.float64]


@dataclass(frozen=True)
class FoundEvent:
    iri: str
    label: str
    #: Higher is better. It is about 1 for the very words of the search.
    score: float
    documents: int
    #: As the text most often has it.
    wording: str
    #: Documents by the values of the field that was asked for.
    by: dict[str, int] | None


@dataclass(frozen=True)
class FoundDocument:
    #: Its name, and its key within its file.
    document: str
    key: str | None
    #: Higher is better. Scores of different searches cannot be compared.
    score: float
    #: The sentences that match best.
    passage: str
    iri: str
    by: dict[str, int] | None


def search(
    graph: Graph, text: str, *, where: str | Sequence[str] = (), by: str | None = None, limit: int | None = 10
) -> list[FoundEvent]:
    """The events that are most like a text in meaning and in words. None differs from it in negation.

    ``where`` and ``by`` are those of ``ask``. The first search of a store makes its index.
    """
    return Search(graph, text, where=where, by=by, limit=limit).events()


def search_documents(
    graph: Graph, text: str, *, where: str | Sequence[str] = (), by: str | None = None, limit: int | None = 10
) -> list[FoundDocument]:
    """The documents that are most like a text in meaning and in words, each with its best passage."""
    return Search(graph, text, where=where, by=by, limit=limit).documents()


class Search:
    """A text to look for in a slice of a graph. With ``words_only`` it does not wait for the index's vectors."""

    def __init__(
        self,
        graph: Graph,
        text: str,
        *,
        where: str | Sequence[str] = (),
        by: str | None = None,
        limit: int | None,
        words_only: bool = False,
    ) -> None:
        check_question(text, "search", "some words")
        check_limit(limit)
        self._iris, self._text, self._limit, self._words_only = graph.iris, text, limit, words_only
        self._index = open_index(graph)
        self._within = Slice(graph, self._index, where, by)

    def events(self, *, unfinished: bool = False) -> list[FoundEvent]:
        """The last word of a text that is still being typed may be ``unfinished``."""
        index, text = self._index, self._text
        frequencies = index.array("frequencies", np.float32)
        words = _word_scores(index, "event_words", text, len(frequencies), unfinished)
        scores, is_match = words / max(words.max(initial=0), 1e-9), words > 0
        if compared := self._compare("events"):
            _, cosines = compared
            scores = WORDS_SHARE * scores + (1 - WORDS_SHARE) * cosines
            is_match |= cosines >= MIN_COSINE
        scores[_with_just_these_words(index, words, text)] = 1
        scores += FREQUENCY_BONUS * np.log2(np.maximum(frequencies, 1))
        is_match &= index.array("negations", np.bool_) == is_negated(text)
        if self._within.documents is not None:
            query = "SELECT DISTINCT event FROM mentions WHERE document IN (SELECT value FROM json_each(?))"
            is_match &= np.isin(np.arange(len(scores)), index.column(query, self._within.documents))
        return list(islice(self._found_events(scores, is_match), self._limit))

    def documents(self) -> list[FoundDocument]:
        owners = self._index.array("stretch_documents", np.int32)
        scores = _word_scores(self._index, "stretch_words", self._text, len(owners))
        is_match = scores > 0
        if len(owners) and (compared := self._compare("stretches")):
            meanings, cosines = compared
            scores = MEANING_WEIGHT * _z_scores(cosines) + WORDS_WEIGHT * _z_scores(scores)
            is_match |= cosines >= MIN_COSINE
            if len(owners) >= FEEDBACK_CORPUS:
                scores += FEEDBACK_WEIGHT * _z_scores(_likeness_to_the_best(meanings, scores))
        if self._within.documents is not None:
            is_match &= np.isin(owners, list(self._within.documents))
        return list(islice(self._found_documents(scores, is_match), self._limit))

    def _compare(self, table: Table) -> tuple[Meanings, Scores] | None:
        """A table's vectors and their cosines with the text, or None where only words are compared."""
        encoder = self._index.encoder
        if encoder and not self._words_only and (meanings := self._index.meanings(table)):
            return meanings, meanings.cosines(encoder.encode([self._text])[0])
        return None

    def _found_events(self, scores: Scores, is_match: NDArray[np.bool_]) -> Iterator[FoundEvent]:
        seen = set()
        query = "SELECT id, label, wording FROM events WHERE number = ?"
        for event in _best_first(scores, is_match):
            ((identifier, label, wording),) = self._index.rows(query, event)
            # Parses that differ may have one label. The best speaks for them, as it does in `show`.
            if label not in seen:
                seen.add(label)
                cited = self._index.column("SELECT DISTINCT document FROM mentions WHERE event = ?", event)
                documents = [each for each in cited if each in self._within]
                iri, score = self._iris.mint("eventuality", identifier).value, round(float(scores[event]), 4)
                yield FoundEvent(iri, label, score, len(documents), wording, self._within.counts(documents))

    def _found_documents(self, scores: Scores, is_match: NDArray[np.bool_]) -> Iterator[FoundDocument]:
        seen = set()
        owners = self._index.array("stretch_documents", np.int32)
        query = "SELECT name, key, id, text FROM stretches JOIN documents ON documents.number = document"
        for stretch in _best_first(scores, is_match):
            if (document := int(owners[stretch])) not in seen:
                seen.add(document)
                ((name, key, identifier, passage),) = self._index.rows(f"{query} WHERE stretches.number = ?", stretch)
                iri, score = self._iris.mint("document", identifier).value, round(float(scores[stretch]), 4)
                yield FoundDocument(name, key, score, passage.strip(), iri, self._within.counts([document]))


def _with_just_these_words(index: Index, word_scores: Scores, text: str) -> list[int]:
    """The events that differ from a text only in tense and articles. They are equally good, so frequency ranks them."""

    def essence(text: str) -> list[str]:
        return [term for term in terms(text) if term not in ARTICLES | AUXILIARIES]

    best = np.argsort(-word_scores, kind="stable")[:LABELS_COMPARED].tolist()
    rows = index.rows("SELECT number, label FROM events WHERE number IN (SELECT value FROM json_each(?))", best)
    return [number for number, label in rows if essence(label) == essence(text) != []]


def _word_scores(index: Index, table: str, text: str, count: int, unfinished: bool = False) -> Scores:
    """BM25, for each row of a full-text table."""
    scores = np.zeros(count)
    words = [word for word in dict.fromkeys(terms(text)) if word not in ARTICLES | NEGATORS][:MAX_TERMS]
    # Who does it tells events apart, but hardly documents.
    words = words if table == "event_words" else [word for word in words if word not in LIGHT_WORDS] or words
    if not words:
        return scores
    match = f"FROM {table} WHERE {table} MATCH ?"
    content = " OR ".join(_spellings(index, match, word) for word in words if word not in LIGHT_WORDS)
    if unfinished and content and words[-1] not in LIGHT_WORDS:
        content += f' OR "{words[-1]}"*'
    light = " OR ".join(f'"{word}"' for word in words if word in LIGHT_WORDS)
    # Light words add to a match, but make none. FTS5 has no optional terms, so the content words stand twice.
    expression = f"({content}) AND ({content} OR {light})" if content and light else content or light
    if rows := index.rows(f"SELECT rowid, -bm25({table}) {match}", expression):
        numbers, values = zip(*rows, strict=True)
        scores[list(numbers)] = values
    return scores


def _spellings(index: Index, match: str, word: str) -> str:
    """A word as FTS5 should look for it. One that the corpus lacks may be misspelt or unfinished."""
    # Terms hold only letters and digits, so quoting makes them literal.
    if index.rows(f"SELECT 1 {match} LIMIT 1", f'"{word}"') or lemmas(word, "n") or lemmas(word, "v"):
        return f'"{word}"'
    return " OR ".join([f'"{word}"*', *(f'"{slip}"' for slip in sorted(slips(word)))])


def _likeness_to_the_best(meanings: Meanings, scores: Scores) -> Scores:
    """Each stretch's cosine with what sets the best ones apart from the corpus as a whole."""
    best = meanings.of(np.argsort(-scores)[:FEEDBACK_RESULTS]).mean(axis=0)
    usual = meanings.of(np.arange(0, len(scores), 1 + len(scores) // VECTORS_SAMPLED)).mean(axis=0)
    return meanings.cosines(quantised((best - usual + 1e-9)[np.newaxis])[0])


def _z_scores(scores: Scores) -> Scores:
    return np.asarray((scores - scores.mean()) / (scores.std() or 1))


def _best_first(scores: Scores, is_match: NDArray[np.bool_]) -> list[int]:
    (numbers,) = is_match.nonzero()
    return list(map(int, numbers[np.argsort(-scores[numbers], kind="stable")]))
