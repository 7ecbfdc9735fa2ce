"""Where an export goes. A file appears whole or not at all."""

import bz2
import csv
import glob
import gzip
import io
import lzma
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import IO, Any, TextIO

import portalocker

from aser_rdf.corpus import spreadsheet_safe
from aser_rdf.errors import AserError
from aser_rdf.graph.selection import EVERYTHING, Selection

COMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0),
    ".bz2": partial(bz2.BZ2File, mode="wb"),
    ".xz": partial(lzma.LZMAFile, mode="wb"),
}
_LOCK = portalocker.LockFlags.EXCLUSIVE | portalocker.LockFlags.NON_BLOCKING


@dataclass(frozen=True)
class Export:
    """A request to export, after checking."""

    #: None for standard output.
    path: Path | None
    format: str
    #: The derived layers to include; None for the format's default.
    layers: tuple[str, ...] | None = None
    graph_iri: str | None = None
    min_score: float | None = None
    top_k: int | None = None
    #: ``train``, ``dev`` or ``test``.
    split: str | None = None
    selection: Selection = EVERYTHING
    #: Whether to leave out token nodes.
    slim: bool = False
    #: How many walks, of how many edges at most, and drawn from which seed.
    walks: int | None = None
    walk_length: int | None = None
    seed: int | None = None


@contextmanager
def _staged(path: Path) -> Iterator[IO[bytes]]:
    """A file to write to, which takes the place of ``path`` if the block ends without an error."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as file:  # A pipe or a device, which cannot be replaced.
                yield file
            return
        _clear_abandoned_drafts(target)
        with draft.open("wb") as file:
            with suppress(portalocker.LockException):  # A file system without locks.
                portalocker.lock(file, _LOCK)
            yield file
        draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise AserError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        if draft.exists():
            draft.unlink()


def _clear_abandoned_drafts(target: Path) -> None:
    """A killed export leaves its draft. One that is still running holds a lock on it."""
    for draft in target.parent.glob(f".{glob.escape(target.name)}.{'[0-9a-f]' * 8}.partial"):
        with suppress(OSError, portalocker.LockException):
            with draft.open("r+b") as file:
                portalocker.lock(file, _LOCK)
            draft.unlink()


@contextmanager
def binary_output(path: Path | None) -> Iterator[IO[bytes]]:
    """Standard output, or a staged file that is compressed as its name implies."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    compress = COMPRESSORS.get(path.suffix.lower(), nullcontext)
    with _staged(path) as file, compress(file) as output:
        yield output


@contextmanager
def text_output(path: Path | None) -> Iterator[TextIO]:
    with binary_output(path) as binary:
        text = io.TextIOWrapper(binary, encoding="utf-8", newline="")
        try:
            yield text
        finally:
            text.detach()


def write_csv(output: TextIO, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    writer = csv.writer(output)
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    match value:
        case str():
            return spreadsheet_safe(value)
        case bool():
            return str(value).lower()
        case date():
            return value.isoformat()
        case list():
            return spreadsheet_safe("; ".join(str(each if isinstance(each, str) else _cell(each)) for each in value))
    return value
