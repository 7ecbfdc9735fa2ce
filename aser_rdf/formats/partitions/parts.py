"""Writing one part of an export, as compressed N-Triples or as Parquet."""

from collections.abc import Callable, Iterable, Iterator
from typing import IO, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from isal import igzip

from aser_rdf.formats.partitions.destination import Drafts
from aser_rdf.graph.ntriples import PIECE_BYTES

_COLUMNS = pa.schema(dict.fromkeys(("subject", "predicate", "object"), pa.string()))


class PartFile(NamedTuple):
    draft: str
    triples: int
    bytes: int


def _write_ntriples(chunks: Iterable[bytes], file: IO[bytes]) -> None:
    # Python's own gzip would take longer than everything else together.
    with igzip.IGzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as compressed:
        compressed.writelines(chunks)


def _write_parquet(chunks: Iterable[bytes], file: IO[bytes]) -> None:
    with pq.ParquetWriter(file, _COLUMNS, compression="zstd") as writer:
        for chunk in chunks:
            # A line break within a literal is escaped, so this ending is found nowhere else.
            lines = pc.split_pattern(pa.array([chunk.removesuffix(b" .\n")], pa.string()), " .\n").flatten()
            terms = pc.split_pattern(lines, " ", max_splits=2)
            writer.write_table(pa.table([pc.list_element(terms, place) for place in range(3)], schema=_COLUMNS))


class PartFormat(NamedTuple):
    suffix: str
    write: Callable[[Iterable[bytes], IO[bytes]], None]
    #: How much text to write at a time. In Parquet that makes one row group.
    chunk_bytes: int


PART_FORMATS = {
    "ntriples": PartFormat(".nt.gz", _write_ntriples, PIECE_BYTES),
    "parquet": PartFormat(".parquet", _write_parquet, 16_000_000),
}


def write_part(drafts: Drafts, format: str, chunks: Iterable[bytes]) -> PartFile:
    """Write chunks of N-Triples, in which no triple is repeated, to a new draft."""
    triples = 0

    def counted() -> Iterator[bytes]:
        nonlocal triples
        for chunk in filter(None, chunks):
            triples += chunk.count(b"\n")
            yield chunk

    with drafts.create() as (draft, file):
        PART_FORMATS[format].write(counted(), file)
        return PartFile(draft, triples, file.tell())
