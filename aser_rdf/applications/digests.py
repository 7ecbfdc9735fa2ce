"""Digests: tables that one pass over the shards gives, kept so that the next question is quick."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from aser_rdf.errors import StoreError
from aser_rdf.graph.caches import cached_path, explaining_failures, make_once
from aser_rdf.graph.iris import content_id
from aser_rdf.graph.ntriples import define_macros
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import scan_tables, view_layers
from aser_rdf.graph.selection import Selection, Where
from aser_rdf.graph.tables import connect, memory_limit

log = logging.getLogger(__name__)


class Digest(NamedTuple):
    #: Its folder in the cache.
    name: str
    #: Raise it when the tables change.
    version: int
    #: What making it is called in a notice, such as "Counting shared participants".
    activity: str
    #: Makes the tables in a database of ``scan_tables``.
    fill: Callable[[Graph, DuckDBPyConnection], None]
    #: The tables to keep, in the order of their rows.
    tables: Sequence[str]
    #: Layers that it is made from in place of the shards. ``fill`` then gets a database of ``view_layers``.
    layers: Sequence[str] = ()

    def path(self, graph: Graph, where: Where = (), variant: str = "") -> Path:
        """Its file for the documents that meet ``where``, which is made first if need be.

        ``variant`` names whatever else its tables depend on.
        """
        selection = Selection.of(where)
        choice = content_id(sorted(map(str, selection.conditions)), variant)
        # A layer that is made again with other scores keeps its fingerprint, so its file must tell.
        files = [file.stat() for file in map(graph.generation.layer, self.layers) if file.exists()]
        version = [self.version, *((file.st_size, file.st_mtime_ns) for file in files)]
        path = cached_path(graph, self.name, version, f"{choice}.duckdb")
        with explaining_failures(path, "a digest of the store"):
            make_once(graph, path, lambda file: self._write(graph, selection, file))
        return path

    def _write(self, graph: Graph, selection: Selection, file: Path) -> None:
        log.info("%s in %s, once", self.activity, graph.path)
        with _layer_lines(graph, self.layers) if self.layers else scan_tables(graph, selection=selection) as database:
            self.fill(graph, database)
            name = str(file).replace("'", "''")
            # Small blocks keep the digest of a small store small.
            database.execute(f"ATTACH '{name}' AS kept (BLOCK_SIZE 16384); SET preserve_insertion_order = true")
            for table in self.tables:
                database.execute(f"CREATE TABLE kept.{table} AS FROM {table}")
            database.execute("DETACH kept")


@contextmanager
def _layer_lines(graph: Graph, layers: Sequence[str]) -> Iterator[DuckDBPyConnection]:
    with connect() as database:
        define_macros(database, graph.iris)
        view_layers(database, graph, layers)
        yield database


def open_digest(path: Path) -> DuckDBPyConnection:
    """A read-only connection of the caller's own, so that threads do not share one."""
    return _opened(path).cursor()


@lru_cache(maxsize=4)
def _opened(path: Path) -> DuckDBPyConnection:
    try:
        return duckdb.connect(path, read_only=True, config={"memory_limit": memory_limit()})
    except duckdb.Error as error:
        raise StoreError(f"cannot read {path} ({str(error).splitlines()[0]}); delete {path.parent}") from error
