"""Supporting triples: the commonsense that joins a question to its answer (the ASER paper's section 10.1)."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from duckdb import DuckDBPyConnection
from pyoxigraph import NamedNode

from aser_rdf.applications.digests import Digest, open_digest
from aser_rdf.applications.support.wordspotting import Keywords, Spot, Text
from aser_rdf.commonsense.assertions import check_score
from aser_rdf.commonsense.relations import LAYER_RELATIONS
from aser_rdf.corpus.inputs import valid_unicode
from aser_rdf.errors import StoreError, UsageError
from aser_rdf.graph.edges import values_of
from aser_rdf.graph.evidence import Passage, read_passages
from aser_rdf.graph.lookup import check_limit, punctuated
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.tables import create_table, fetch_rows
from aser_rdf.graph.vocabulary import ASER

MAX_CHARACTERS = 20_000

#: The tail is what a thing does or has done to it, so "a fly" is not what birds are capable of.
_OF_A_VERB = frozenset({"CapableOf", "ReceivesAction"})

_TRIPLES = """
    SELECT trim(subject_of(line), '<>') AS iri,
        any_value(object_of(line)) FILTER (predicate_of(line) = aser('headPhrase')) AS head,
        any_value(object_of(line)) FILTER (predicate_of(line) = aser('commonsenseRelation')) AS relation,
        any_value(object_of(line)) FILTER (predicate_of(line) = aser('tailPhrase')) AS tail,
        any_value(object_of(line)) FILTER (predicate_of(line) = aser('score')) AS score
    FROM layer_lines GROUP BY ALL HAVING head IS NOT NULL AND tail IS NOT NULL
"""
_WITH_WORDS = """
    WITH met AS (
        SELECT phrase FROM phrase_words WHERE word IN (SELECT unnest(?)) GROUP BY phrase HAVING count(*) = min(size)
    )
    SELECT iri, head, relation, tail, score FROM triples
    WHERE head IN (FROM met) AND tail IN (FROM met) AND score >= ?
    ORDER BY score DESC, head, relation, tail
"""


@dataclass(frozen=True)
class SupportingTriple:
    """A stored commonsense triple, of which the text speaks of both ends."""

    iri: str
    head: str
    relation: str
    tail: str
    #: Its plausibility, from 0 to 1.
    score: float
    #: The words of the text that say its head and its tail.
    head_text: str
    tail_text: str
    #: The store's sentences that gave the triple, if an explanation was asked for.
    evidence: tuple[Passage, ...] = ()


def infer_support(
    graph: Graph,
    text: str,
    answer: str | None = None,
    *,
    limit: int | None = None,
    min_score: float | None = None,
    explain: bool = False,
) -> list[SupportingTriple]:
    """The triples of the layers ``conceptnet`` and ``atomic`` that join two parts of a text, the most plausible first.

    With an ``answer``, one end must be in the text and the other in the answer. Raises ``StoreError`` if the store has
    neither layer.
    """
    check_limit(limit)
    check_score(min_score)
    given = [_checked(text, "text")] if answer is None else [_checked(text, "question"), _checked(answer, "answer")]
    layers = [name for name in LAYER_RELATIONS if name in graph.manifest.layers]
    if not layers:
        commands = " or ".join(f"`aser-rdf convert {name}`" for name in LAYER_RELATIONS)
        raise StoreError(f"{graph.name} has no commonsense triples; run {commands} first")
    for layer in layers:
        graph.require_layer(layer)
    texts = _parsed(graph, given)
    spellings = sorted(texts[0].spellings | texts[-1].spellings)
    with open_digest(PHRASES.path(graph)) as database:
        rows = database.execute(_WITH_WORDS, [spellings, min_score or 0]).fetchall()
    joiner = _Joiner(texts)
    found = [
        SupportingTriple(iri, head, relation, tail, score, *quotes)
        for iri, head, relation, tail, score in rows
        if (quotes := joiner.join(head, relation, tail))
    ][:limit]
    return [replace(each, evidence=_evidence(graph, each.iri)) for each in found] if explain else found


def _checked(text: str, name: str) -> str:
    if not text.strip():
        raise UsageError(f"the {name} is empty; give a passage, or a question and an answer")
    if len(text) > MAX_CHARACTERS:
        raise UsageError(f"the {name} may be at most {MAX_CHARACTERS:,} characters long, not {len(text):,}")
    return valid_unicode(text)


def _parsed(graph: Graph, texts: list[str]) -> list[Text]:
    from aser_rdf.extraction.eventualities import prepare
    from aser_rdf.extraction.shared import shared_extractor

    whole = [text if "\n" in text.strip() else punctuated(text) for text in texts]
    parses = list(shared_extractor(graph.manifest.settings.model).parser.parse(whole))
    for sentences in parses:
        prepare(sentences)
    return list(map(Text, whole, parses))


class _Joiner:
    def __init__(self, texts: list[Text]) -> None:
        self._sides = [(texts[0], texts[-1]), *([(texts[1], texts[0])] if texts[1:] else [])]
        self._spots = cache(lambda text, phrase: list(text.spots(phrase)))

    def join(self, head: str, relation: str, tail: str) -> tuple[str, str] | None:
        """The words that say a triple's head, and other words that say its tail: the two that stand closest."""
        for first, second in self._sides:
            # What is hindered may well be said not to happen.
            heads = self._said(first, Keywords.of(head), either_way=relation == "HinderedBy")
            tails = self._said(second, Keywords.of(tail))
            if relation in _OF_A_VERB:
                heads, tails = [*filter(_is_nominal, heads)], [each for each in tails if not _is_nominal(each)]
            if pairs := [(one, other) for one, other in product(heads, tails) if not {*one.words} & {*other.words}]:
                one, other = min(pairs, key=lambda pair: abs(pair[0].words[0].start - pair[1].words[0].start))
                return first.quote(one), second.quote(other)
        return None

    def _said(self, text: Text, phrase: Keywords, either_way: bool = False) -> list[Spot]:
        return [spot for spot in self._spots(text, phrase) if either_way or spot.negated == phrase.negated]


def _is_nominal(spot: Spot) -> bool:
    return not any(word.pos == "VERB" for word in spot.words)


def _evidence(graph: Graph, triple: str) -> tuple[Passage, ...]:
    facts = sorted(values_of(graph, NamedNode(triple))[ASER.supportingFact])
    return tuple(dict.fromkeys(passage for fact in facts for passage in read_passages(graph, NamedNode(fact))))


def _index_phrases(_: Graph, database: DuckDBPyConnection) -> None:
    # A cursor of its own, as the rows are still being read.
    columns = {"iri": str, "head": str, "relation": str, "tail": str, "score": float}
    create_table(database.cursor(), "triples", _triples(database), **columns)
    phrases = fetch_rows(database, "SELECT head FROM triples UNION SELECT tail FROM triples")
    keywords = ((phrase, Keywords.of(phrase).words) for (phrase,) in phrases)
    words = ((word, phrase, len(some)) for phrase, some in keywords for word in some)
    create_table(database.cursor(), "phrase_words", words, word=str, phrase=str, size=int)


def _triples(database: DuckDBPyConnection) -> Iterator[tuple[object, ...]]:
    for iri, head, relation, tail, score in fetch_rows(database, _TRIPLES):
        name = relation.strip("<>").removeprefix(ASER.iri)
        yield iri, json.loads(head, strict=False), name, json.loads(tail, strict=False), float(score.split('"')[1])


PHRASES = Digest(
    "phrases",
    1,
    "Listing the words of the triples",
    _index_phrases,
    ("triples", "phrase_words"),
    tuple(LAYER_RELATIONS),
)
