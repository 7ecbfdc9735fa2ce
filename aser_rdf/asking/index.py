"""The index behind search and ask: made from the shards when first needed, and kept in the user's cache.

When the store changes, its tables are filled again. Its vectors, which take most of the time, are made only for a
search, and are kept and added to.
"""

import json
import logging
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from aser_rdf import progress
from aser_rdf.asking.encoder import Encoder, shared_encoder
from aser_rdf.asking.vectors import Meanings, VectorFile
from aser_rdf.asking.vocabulary import Vocabulary
from aser_rdf.english.inflection import lemmas
from aser_rdf.errors import StoreError
from aser_rdf.graph.caches import cached_path, explaining_failures, locked, make_once
from aser_rdf.graph.reader import Graph

log = logging.getLogger(__name__)

#: Raise it when the tables, the terms, the frames or the gists change.
VERSION = 11

Table = Literal["events", "stretches"]
_TEXTS: dict[Table, str] = {"events": "wording", "stretches": "text"}


class Index:
    """``index.sql`` describes the tables."""

    def __init__(self, path: Path, encoder: Encoder | None, vocabulary: Vocabulary) -> None:
        self.encoder, self.vocabulary = encoder, vocabulary
        self._database = sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False)
        self._path = path
        self._arrays: dict[str, NDArray[Any]] = {}
        self._meanings: dict[Table, Meanings] = {}

    def rows(self, query: str, *arguments: object) -> list[Any]:
        """A query's rows. An argument that is a collection is passed as JSON, for ``json_each``."""
        values = [json.dumps(list(each)) if _is_collection(each) else each for each in arguments]  # type: ignore[call-overload]
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise StoreError(f"cannot read the search index ({error}); delete {self._path.parent}") from error

    def column(self, query: str, *arguments: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *arguments)]

    def array(self, name: str, dtype: DTypeLike) -> NDArray[Any]:
        if name not in self._arrays:
            self._arrays[name] = np.frombuffer(self.column("SELECT content FROM arrays WHERE name = ?", name)[0], dtype)
        return self._arrays[name]

    @cached_property
    def abbreviations(self) -> Vocabulary:
        """Those that the corpus defines. One that is also a verb, as "AIDS" is, would pool too much."""
        defined = self.rows("SELECT long, short FROM abbreviations")
        return Vocabulary(tuple(names for names in defined if not lemmas(names[1], "v")))

    def meanings(self, table: Table) -> Meanings | None:
        """The vectors of a table's rows, which are made first if need be. None without an encoder."""
        if self.encoder and table not in self._meanings:
            file = VectorFile(self._path.parent, table, self.encoder)
            with explaining_failures(self._path, "a search index"):
                if not _rows_path(self._path, table).exists():
                    self._encode(table, file)
                self._meanings[table] = Meanings(file.read(), np.load(_rows_path(self._path, table)))
        return self._meanings.get(table)

    def _encode(self, table: Table, file: VectorFile) -> None:
        (total,) = self.column(f"SELECT total(length({_TEXTS[table]})) FROM {table}")
        texts = (text for (text,) in self._database.execute(f"SELECT {_TEXTS[table]} FROM {table} ORDER BY number"))
        with locked(self._path), progress.task("Indexing meanings", total) as advance:
            partial = self._path.with_name("partial.npy")
            np.save(partial, file.add(texts, advance))
            partial.replace(_rows_path(self._path, table))


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def open_index(graph: Graph, vocabulary: Vocabulary | None = None) -> Index:
    """The index of a graph, which is made first if need be. The vocabulary is that of its groups, unless given."""
    encoder = shared_encoder()
    vocabulary = vocabulary_of(graph) if vocabulary is None else vocabulary
    path = _path(graph, encoder, vocabulary)
    with explaining_failures(path, "a search index"):
        make_once(graph, path, lambda file: _write(graph, file, encoder, vocabulary))
        return _opened(path, encoder, vocabulary)


def is_indexed(graph: Graph, *meanings: Table) -> bool:
    """Whether ``open_index`` would return at once, and then ``Index.meanings`` for these tables."""
    encoder = shared_encoder()
    path = _path(graph, encoder, vocabulary_of(graph))
    return path.exists() and all(_rows_path(path, table).exists() for table in meanings if encoder)


@lru_cache(maxsize=2)
def _opened(path: Path, encoder: Encoder | None, vocabulary: Vocabulary) -> Index:
    return Index(path, encoder, vocabulary)


def vocabulary_of(graph: Graph) -> Vocabulary:
    groups = graph.manifest.layers.get("groups")
    return Vocabulary.from_settings(groups.settings if groups else {})


def _rows_path(path: Path, table: Table) -> Path:
    return path.with_suffix(f".{table}.npy")


def _path(graph: Graph, encoder: Encoder | None, vocabulary: Vocabulary) -> Path:
    name = f"{encoder.identity if encoder else 'words'}.sqlite"
    return cached_path(graph, "search", (VERSION, vocabulary.concepts), name)


def _write(graph: Graph, file: Path, encoder: Encoder | None, vocabulary: Vocabulary) -> None:
    # Imported here, since a question to a finished index should not wait for DuckDB to load.
    from aser_rdf.asking.indexing import fill

    log.info("Indexing %s for search and questions", graph.path)
    with closing(sqlite3.connect(file)) as database:
        fill(database, graph, encoder, vocabulary)
