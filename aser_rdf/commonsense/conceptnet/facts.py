"""The eventualities and edges that patterns match, each with what the text says for it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from aser_rdf import progress
from aser_rdf.commonsense.conceptnet.clauses import ConceptTree
from aser_rdf.commonsense.conceptnet.joining import find_matches
from aser_rdf.commonsense.conceptnet.patterns import Pattern
from aser_rdf.graph.iris import Iris
from aser_rdf.graph.tables import count_rows, fetch_rows, run_script
from aser_rdf.model import Token

MATCHES_AT_ONCE = 1_000_000


class Testimony(NamedTuple):
    """The occurrences that vouch for a fact."""

    #: A number for each independent document. There are none if the fact is only ever supposed or reported.
    documents: Sequence[int]
    #: The surest. Imports and stores of format 1 have none, and no confidence.
    factuality: str | None = None
    confidence: float | None = None
    #: Whether a noun of it always stands for a pronoun.
    is_resolved: bool = False
    #: The connective of an edge.
    signal: str | None = None
    #: Of its passages: the least offset, the least length, and the first letters of one.
    start: int | None = None
    length: int | None = None
    opening: str | None = None


class PatternMatch(NamedTuple):
    #: Those that share a query.
    patterns: Sequence[Pattern]
    #: Places in the first clause and in the second. None is the whole clause at an end of an edge.
    head: int | None
    tail: int | None


class MatchedFact(NamedTuple):
    iri: str
    #: Its frequency or weight.
    weight: float
    testimony: Testimony
    #: The clauses that hold the heads and the tails. They are one and the same unless the fact is an edge.
    first: ConceptTree
    second: ConceptTree
    matches: list[PatternMatch]


def matched_facts(database: DuckDBPyConnection, patterns: Iterable[Pattern], iris: Iris) -> Iterator[MatchedFact]:
    """Match patterns in a database of ``scan_tables``."""
    queries = find_matches(database, patterns, iris)
    run_script(database, Path(__file__).with_suffix(".sql"))
    shared_token = cache(_token)

    def clause(tokens: str, surface: str | None) -> ConceptTree:
        return ConceptTree(tuple(map(shared_token, tokens.split("\t"))), surface)

    parts = [""]
    while len(parts) * MATCHES_AT_ONCE < count_rows(database, "matches"):
        parts = [part + digit for part in parts for digit in "0123456789abcdef"]
    for part in progress.each("Reading the matches", parts):
        for row in fetch_rows(database, f"FROM matched_facts('{part}')"):
            fact, weight, places, tokens, surface, second_tokens, second_surface, documents, *testimony = row
            first = clause(tokens, surface)
            yield MatchedFact(
                iris.prefixes["relation" if second_tokens else "eventuality"] + fact,
                weight,
                Testimony(documents or (), *testimony),
                first,
                clause(second_tokens, second_surface) if second_tokens else first,
                [PatternMatch(queries[query], head, tail) for query, head, tail in places],
            )


def _token(packed: str) -> Token:
    head, dependency, tag, entity, lemma = packed.split(" ", 4)
    return Token(lemma, int(head), dependency, tag, entity)
