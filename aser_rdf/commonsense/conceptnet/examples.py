"""InstanceOf from "Y such as X". No eventuality keeps such examples, so their sentences are parsed again."""

import re
from collections.abc import Iterator
from itertools import pairwise

from duckdb import DuckDBPyConnection

from aser_rdf.commonsense.conceptnet.clauses import ConceptTree
from aser_rdf.commonsense.conceptnet.facts import MatchedFact, PatternMatch, Testimony
from aser_rdf.commonsense.conceptnet.patterns import Pattern, PatternPath
from aser_rdf.extraction.shared import shared_extractor
from aser_rdf.extraction.syntax import Word
from aser_rdf.graph.loading import chunked
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.tables import fetch_rows
from aser_rdf.model import Token

#: Wherever this is among the patterns, it is also matched against the text.
SUCH_AS = Pattern("InstanceOf", PatternPath.parse("(noun)<-pobj<-as<-prep<-(noun)"))

#: ``exporters/conceptnet/examples.rq`` defines which sentences these are.
SENTENCES = r"""
    SELECT printable(text), hash(min(document)), list_sort(list_distinct(list([id, label])))
    FROM (
        SELECT passage, text, document FROM shard_rows
        WHERE kind = 'passage' AND regexp_matches(text, '\bsuch\s+as\b', 'i')
    )
    JOIN (SELECT passage, id, label FROM shard_rows WHERE kind = 'eventuality') USING (passage)
    SEMI JOIN eventualities USING (id)
    GROUP BY text ORDER BY text
"""
_SENTENCES_AT_ONCE = 1_000
_MODIFIERS = ("compound", "amod", "poss", "nmod")


def example_facts(graph: Graph, database: DuckDBPyConnection) -> Iterator[MatchedFact]:
    """Each example with its class. The fact that cites the sentence is an eventuality of it that names the class."""
    for rows in chunked(fetch_rows(database, SENTENCES), _SENTENCES_AT_ONCE):
        parses = shared_extractor(graph.manifest.settings.model).parser.parse([text for text, _, _ in rows])
        for (text, document, events), sentences in zip(rows, parses, strict=True):
            for kind, example in (pair for sentence in sentences for pair in _examples(sentence.words)):
                identifier = next((each for each, label in events if kind.lemma in label.split()), events[0][0])
                clause, head, tail = _clause(kind, example, text)
                iri = graph.iris.prefixes["eventuality"] + identifier
                yield MatchedFact(iri, 1, Testimony([document]), clause, clause, [PatternMatch([SUCH_AS], head, tail)])


def _examples(words: list[Word]) -> Iterator[tuple[Word, Word]]:
    for such, marker in pairwise(words):
        if (such.lower, marker.lower) == ("such", "as") and marker.head and marker.head.tag[:2] == "NN":
            listed = [child for child in marker.children if child.dependency == "pobj"]
            while listed:
                yield _kind(marker.head), (example := listed.pop())
                listed += [child for child in example.children if child.dependency == "conj"]


def _kind(noun: Word) -> Word:
    """The parser takes the nearest noun, but in "signs of anaemia such as fatigue" the plural one is meant."""
    above = noun.head.head if noun.dependency == "pobj" and noun.head else None
    return above if noun.tag == "NN" and above and above.tag == "NNS" else noun


def _clause(kind: Word, example: Word, text: str) -> tuple[ConceptTree, int, int]:
    """The tree of "KIND as EXAMPLE", with the places of the example and of the kind."""
    marker = Word(-1, "as", "as", "as", "IN", "ADP", "prep", 0, 0)
    words = [*_phrase(kind), marker, *_phrase(example)]
    links = {kind: (None, "ROOT"), marker: (kind, "prep"), example: (marker, "pobj")}
    tokens = []
    for word in words:
        head, dependency = links.get(word, (word.head, word.dependency))
        tokens.append(Token(word.lemma, words.index(head) if head else -1, dependency, word.tag, word.entity))
    return ConceptTree(tuple(tokens), re.sub(r"\s+", " ", text)), words.index(example), words.index(kind)


def _phrase(word: Word) -> Iterator[Word]:
    """A noun with its modifiers, and its phrase with "of"."""
    for child in word.children:
        if child.index < word.index and child.dependency in _MODIFIERS:
            yield from _phrase(child)
    yield word
    for child in word.children:
        if child.index > word.index and (child.lower == "of" or (word.lower == "of" and child.dependency == "pobj")):
            yield from _phrase(child)
