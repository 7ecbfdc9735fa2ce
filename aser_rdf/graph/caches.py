"""Files that are made from a store when first needed, and kept in the user's cache.

They lie outside the store, which may be read-only. A file's name starts with the state of the store that it was made
from, so it is never stale.
"""

import math
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import portalocker

from aser_rdf.cache import cache_directory
from aser_rdf.errors import StoreError
from aser_rdf.graph.folder import StoreFolder
from aser_rdf.graph.iris import content_id
from aser_rdf.graph.reader import Graph


def cached_path(graph: Graph, kind: str, version: object, name: str) -> Path:
    """Where a file belongs. One of another ``version``, which is any JSON value, is deleted when this is made."""
    manifest = graph.manifest
    sources = sorted((source.name, source.shards) for source in manifest.sources.values())
    state = content_id(version, manifest.fingerprint("observed"), sources)
    return cache_directory() / kind / content_id(str(graph.path.resolve())) / f"{state}.{name}"


def make_once(graph: Graph, path: Path, write: Callable[[Path], None]) -> None:
    """Have a ``cached_path`` written, unless it exists, and clear away the files that it outdates."""
    if path.exists():
        return
    folder = path.parent
    folder.mkdir(parents=True, exist_ok=True)
    with locked(path):
        if path.exists():
            return
        (folder / "store").write_bytes(bytes(graph.path.resolve()))
        partial = folder / "partial"
        for each in folder.glob("partial*"):
            each.unlink()
        write(partial)
        partial.replace(path)
        state = path.name.partition(".")[0]
        for each in folder.iterdir():
            if each.suffix in (".sqlite", ".duckdb", ".npy", ".npz") and not each.name.startswith(state):
                each.unlink()
    _remove_orphans(folder.parent)


def locked(path: Path) -> portalocker.Lock:
    """Several processes may want a file. One makes it, and the others wait for it."""
    return portalocker.Lock(path.with_name("lock"), timeout=math.inf)


@contextmanager
def explaining_failures(path: Path, what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        advice = "set ASER_RDF_CACHE to a writable folder"
        raise StoreError(f"cannot keep {what} in {path.parent} ({error}); {advice}") from error


def _remove_orphans(folders: Path) -> None:
    for marker in folders.glob("*/store"):
        if not StoreFolder(Path(os.fsdecode(marker.read_bytes()))).pointer.exists():
            shutil.rmtree(marker.parent, ignore_errors=True)
