"""Filling the index from a store's shards. ``index.sql`` describes its tables."""

import json
import math
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from aser_rdf import progress
from aser_rdf.asking.abbreviations import find_abbreviations
from aser_rdf.asking.encoder import Encoder
from aser_rdf.asking.frames import Frame, frame_of
from aser_rdf.asking.gists import Gist, Thesaurus, entries
from aser_rdf.asking.readings import ASKED_TYPES
from aser_rdf.asking.synonyms import parents, preferred_words
from aser_rdf.asking.vocabulary import Vocabulary
from aser_rdf.asking.wordings import wording_of
from aser_rdf.english.spelling import terms
from aser_rdf.graph.loading import chunked
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import read_eventualities, scan_tables
from aser_rdf.graph.tables import count_rows, fetch_rows, run_script
from aser_rdf.model import Eventuality

#: About as much as the encoder reads.
STRETCH_CHARACTERS = 560
ROWS_AT_ONCE = 10_000
#: What a wording costs, in words, for being no whole clause, and for each thing that it says beyond its gist.
FRAGMENT_COST, SURPLUS_COST = 6, 100

_SENTENCE = re.compile(
    rf"(?s).{{1,{STRETCH_CHARACTERS}}}?(?:[.!?][\"'”’)]*\s+|\n\s*\n|\Z)|.{{1,{STRETCH_CHARACTERS}}}\s|\S+"
)
_STRETCH_AT = "(SELECT number FROM stretches WHERE document = ?{} AND start <= ?{} ORDER BY start DESC LIMIT 1)"

# Beside min(), SQLite gives the other columns of the row that has it.
_SPEAKERS = """
    INSERT INTO groups SELECT key, event FROM (
        SELECT key, events.number AS event, min(awkwardness)
        FROM events JOIN frames ON frames.number = events.frame GROUP BY key
    )
"""
_LOOKUPS = """
    CREATE INDEX frames_by_verb ON frames (verb);
    CREATE INDEX events_by_frame ON events (frame);
    CREATE INDEX events_by_id ON events (id);
    CREATE INDEX documents_by_id ON documents (id);
    CREATE INDEX words_by_spelling ON words (part, word);
    CREATE INDEX words_by_parent ON words (parent);
    CREATE INDEX mentions_by_event ON mentions (event, document, stretch, factuality);
    CREATE INDEX mentions_by_document ON mentions (document, event);
    CREATE INDEX links_by_head ON links (head, type);
    CREATE INDEX links_by_tail ON links (tail, type);
    INSERT INTO event_words (event_words) VALUES ('optimize');
    INSERT INTO stretch_words (stretch_words) VALUES ('optimize');
"""


def fill(index: sqlite3.Connection, graph: Graph, encoder: Encoder | None, vocabulary: Vocabulary) -> None:
    """Fill an empty database."""
    index.executescript(Path(__file__).with_name("index.sql").read_text(encoding="utf-8"))
    with scan_tables(graph) as shards:
        run_script(shards, Path(__file__).with_name("rows.sql"), types=[each.value for each in ASKED_TYPES])
        with progress.task("Indexing words", 2 * count_rows(shards, "eventualities")) as advance:
            _add_documents(index, shards)
            frames = _add_events(index, graph, shards, advance)
            _add_groups(index, frames, encoder, vocabulary, advance)
            _add_occurrences(index, shards)
            index.executescript(_LOOKUPS)
    index.commit()


def _add_documents(index: sqlite3.Connection, shards: DuckDBPyConnection) -> None:
    documents = fetch_rows(shards, "SELECT number, document, name, key, fields FROM numbered_documents")
    index.executemany(
        "INSERT INTO documents VALUES (?, ?, ?, ?, ?)", ((*row[:4], _fields(row[4])) for row in documents)
    )
    pieces = groupby(fetch_rows(shards, "FROM texts ORDER BY number, start"), key=itemgetter(0))
    stretches = ((document, *stretch) for document, rows in pieces for stretch in _stretches(row[1:] for row in rows))
    for chunk in chunked(enumerate(stretches), ROWS_AT_ONCE):
        index.executemany("INSERT INTO stretches VALUES (?, ?, ?, ?)", ((number, *row) for number, row in chunk))
        _add_words(index, "stretch_words", ((number, row[-1]) for number, row in chunk))
    texts = map(itemgetter(0), index.execute("SELECT text FROM stretches"))
    index.executemany("INSERT INTO abbreviations VALUES (?, ?)", find_abbreviations(texts))
    owners = index.execute("SELECT document FROM stretches ORDER BY number")
    _add_array(index, "stretch_documents", np.fromiter(map(itemgetter(0), owners), np.int32))


def _fields(values: list[dict[str, str]] | None) -> str:
    fields: dict[str, list[str]] = {}
    for each in values or ():
        fields.setdefault(each["name"], []).append(each["value"])
    return json.dumps(fields)


def _stretches(pieces: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A document's text in runs of sentences, each with its offset."""
    first, stretch = 0, ""
    for offset, text in pieces:
        for sentence in _SENTENCE.finditer(text):
            if stretch.strip() and len(stretch) + len(sentence[0]) > STRETCH_CHARACTERS:
                yield first, stretch
                first, stretch = offset + sentence.start(), ""
            stretch += sentence[0]
    if stretch.strip():
        yield first, stretch


def _add_events(
    index: sqlite3.Connection, graph: Graph, shards: DuckDBPyConnection, advance: progress.Advance
) -> dict[Frame, int]:
    """Returns the number of each frame."""
    frames: dict[Frame, int] = {}
    frequencies, negations = [], []
    samples = fetch_rows(shards.cursor(), "FROM samples ORDER BY event")
    for chunk in chunked(zip(samples, read_eventualities(graph, shards), strict=True), ROWS_AT_ONCE):
        rows = []
        for (number, passage, head), (iri, frequency, said) in chunk:
            frame = frame_of(said)
            wording, stands_alone = wording_of(said, passage, head)
            awkwardness = _awkwardness(said, frequency, stands_alone)
            frame_number = frames.setdefault(frame, len(frames))
            rows.append((number, graph.iris.id_of(iri), said.label, wording, frequency, frame_number, awkwardness))
            frequencies.append(frequency)
            negations.append(said.negated or frame.negated)
        index.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        _add_words(index, "event_words", map(itemgetter(0, 2), rows))
        advance(len(chunk))
    _add_array(index, "frequencies", np.array(frequencies, np.float32))
    _add_array(index, "negations", np.array(negations, np.bool_))
    return frames


def _awkwardness(said: Eventuality, frequency: float, stands_alone: bool) -> float:
    """A gist has no numbers, so "amputated two fingers" would claim too much for its group."""
    has_number = any(token.tag == "CD" for token in said.tokens)
    cost = FRAGMENT_COST * (not stands_alone) + SURPLUS_COST * has_number
    return said.label.count(" ") - 2 * math.log2(1 + frequency) + cost


def _add_groups(
    index: sqlite3.Connection,
    frames: dict[Frame, int],
    encoder: Encoder | None,
    vocabulary: Vocabulary,
    advance: progress.Advance,
) -> None:
    counts = Counter(entry for frame in frames for entry in entries(frame))
    words = ((word, part, parent) for word, part in counts for parent in parents(word, part) or [""])
    index.executemany("INSERT INTO words VALUES (?, ?, ?)", words)
    thesaurus = Thesaurus(preferred_words(counts, encoder), vocabulary)
    surpluses: list[int] = []
    for chunk in chunked(frames, ROWS_AT_ONCE):
        gists = [thesaurus.gists(frame) for frame in chunk]
        rows = (
            (number, frame.predicate[0], json.dumps(frame), own.key, "\n".join(gist.key for gist in broader))
            for number, (frame, (own, *broader)) in enumerate(zip(chunk, gists, strict=True), len(surpluses))
        )
        index.executemany("INSERT INTO frames VALUES (?, ?, ?, ?, ?)", rows)
        surpluses += (_surplus(frame, chain[0]) for frame, chain in zip(chunk, gists, strict=True))
        advance(len(chunk))
    # A group's wording must be true of all its members.
    index.create_function("surplus", 1, surpluses.__getitem__)
    index.execute(f"UPDATE events SET awkwardness = awkwardness + {SURPLUS_COST} * surplus(frame)")
    index.execute(_SPEAKERS)


def _surplus(frame: Frame, gist: Gist) -> int:
    """How many more things an event says than its gist."""
    said = (frame.agent[:-1], frame.theme[:-1], frame.qualities, *frame.places)
    return sum(map(len, said)) - sum(map(len, (gist.agent[:-1], gist.theme[:-1], gist.qualities, gist.place)))


def _add_occurrences(index: sqlite3.Connection, shards: DuckDBPyConnection) -> None:
    mentions = fetch_rows(shards, "SELECT event, document, start, factuality FROM mentions")
    index.executemany(f"INSERT INTO mentions VALUES (?1, ?2, {_STRETCH_AT.format(2, 3)}, ?4)", mentions)
    index.executemany(
        f"INSERT INTO links VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, {_STRETCH_AT.format(7, 8)}, ?8, ?9, ?10, ?11)",
        fetch_rows(shards, "FROM links"),
    )


def _add_words(index: sqlite3.Connection, table: str, texts: Iterable[tuple[int, str]]) -> None:
    rows = ((number, " ".join(terms(text))) for number, text in texts)
    index.executemany(f"INSERT INTO {table} (rowid, terms) VALUES (?, ?)", rows)


def _add_array(index: sqlite3.Connection, name: str, values: NDArray[np.generic]) -> None:
    index.execute("INSERT INTO arrays VALUES (?, ?)", (name, values.tobytes()))
