"""Shards: immutable Parquet files of what one batch of a source yields.

A shard has three kinds of row, told apart by ``kind``. An ``eventuality`` row and a ``relation`` row each add their
``weight`` to a fact, and may cite a ``passage`` row as evidence. Nothing is ever filtered out of a shard.
"""

import hashlib
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from aser_rdf.graph.folder import write_durably
from aser_rdf.graph.iris import content_id, eventuality_id
from aser_rdf.model import Document, Eventuality, Extraction, RelationType, Span

log = logging.getLogger(__name__)

_TEXT = pa.string()
_TOKEN = pa.struct(
    [("lemma", _TEXT), ("head", pa.int32()), ("dependency", _TEXT), ("tag", _TEXT), ("entity", _TEXT)],
)

SCHEMA = pa.schema(
    {
        "kind": _TEXT,
        "weight": pa.float64(),
        "passage": _TEXT,
        # Eventualities
        "id": _TEXT,
        "label": _TEXT,
        "pattern": _TEXT,
        "negated": pa.bool_(),
        "skeleton": _TEXT,
        "subject": _TEXT,
        "verb": _TEXT,
        "object": _TEXT,
        "surface": _TEXT,
        "tokens": pa.list_(_TOKEN),
        # Relations
        "head": _TEXT,
        "type": _TEXT,
        "tail": _TEXT,
        # Imported eventualities and relations: their identifier and their record in the file that they came from
        "original_id": _TEXT,
        "original_record": _TEXT,
        # Passages. A document's name is its source's, unless an import brings its own.
        "document": _TEXT,
        "document_key": _TEXT,
        "document_name": _TEXT,
        "start": pa.int64(),
        "end": pa.int64(),
        "text": _TEXT,
        "connective": _TEXT,
        "connective_start": pa.int64(),
        "connective_end": pa.int64(),
    }
)


class ShardWriter:
    """Collects the rows of one shard. Extra keyword arguments are columns of ``SCHEMA``."""

    def __init__(self) -> None:
        self._rows: dict[str, list[dict[str, Any]]] = {"eventuality": [], "relation": [], "passage": []}

    def add_eventuality(self, eventuality: Eventuality, weight: float = 1.0, **columns: Any) -> str:
        """Add a row, and return the eventuality's id."""
        identifier = eventuality_id(eventuality)
        fields = {name: getattr(eventuality, name) for name in Eventuality.__slots__}
        self._add("eventuality", id=identifier, weight=weight, **fields | columns)
        return identifier

    def add_relation(self, head: str, relation_type: RelationType, tail: str, weight: float, **columns: Any) -> None:
        self._add("relation", head=head, type=relation_type.value, tail=tail, weight=weight, **columns)

    def add_passage(self, passage: str, **columns: Any) -> None:
        self._add("passage", passage=passage, **columns)

    def add_extraction(self, source: str, document: Document, extraction: Extraction, *, source_text: bool) -> None:
        """Add what was found in one document, each fact citing the sentences that it came from."""
        document_id = content_id(source, document.key)
        passages: dict[tuple[Span, tuple[Span, ...]], str] = {}

        def cite(span: Span, connective: tuple[Span, ...] = ()) -> str:
            if (span, connective) not in passages:
                text = document[span]
                # Rows of a file may share a key, so the text is part of the identity.
                passage = passages[span, connective] = content_id(document_id, span, connective, text)
                self.add_passage(
                    passage,
                    document=document_id,
                    document_key=document.key or None,
                    start=span.start,
                    end=span.end,
                    text=text if source_text else None,
                    **_connective_columns(document, connective),
                )
            return passages[span, connective]

        hidden: dict[str, Any] = {} if source_text else {"surface": None}
        found = extraction.eventualities
        ids = [self.add_eventuality(each.eventuality, passage=cite(each.sentence), **hidden) for each in found]
        for head, relation_type, tail, weight, connective in extraction.relations:
            spans = (found[head].sentence, found[tail].sentence, *connective)
            both = Span(min(span.start for span in spans), max(span.end for span in spans))
            self.add_relation(ids[head], relation_type, ids[tail], weight, passage=cite(both, connective))

    def _add(self, kind: str, **columns: Any) -> None:
        columns["kind"] = kind
        self._rows[kind].append(columns)

    def to_bytes(self) -> bytes:
        return to_parquet(pa.Table.from_pylist(rows, SCHEMA) for rows in self._rows.values() if rows)


def _connective_columns(document: Document, connective: tuple[Span, ...]) -> dict[str, Any]:
    if not connective:
        return {}
    words = " ... ".join(" ".join(document[span].lower().split()) for span in connective)
    return {"connective": words, "connective_start": connective[0].start, "connective_end": connective[0].end}


def to_parquet(tables: Iterable[pa.Table]) -> bytes:
    """One row group for each table, so that a scan for one kind of row skips the others."""
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(sink, SCHEMA, compression="zstd", write_statistics=["kind"], store_schema=False) as writer:
        for table in tables:
            writer.write_table(table)
    return bytes(sink.getvalue())


class ShardFolder:
    """A store's shards. A file is named ``<key>.<checksum>.parquet``: the work that it holds, and proof of it."""

    def __init__(self, path: Path) -> None:
        path.mkdir(exist_ok=True)
        self.path = path
        self._by_key = {file.name.partition(".")[0]: file.name for file in path.glob("*.parquet")}

    def finished(self, key: str) -> str | None:
        """The name of the intact shard that an earlier run left for this work, if any."""
        name = self._by_key.get(key)
        if name and not self.is_intact(name):
            log.warning("the shard %s is damaged; making it again", self.path / name)
            (self.path / self._by_key.pop(key)).unlink()
            return None
        return name

    def write(self, key: str, content: bytes) -> str:
        name = self._by_key[key] = f"{key}.{_checksum(content)}.parquet"
        write_durably(self.path / name, content)
        return name

    def is_intact(self, name: str) -> bool:
        file = self.path / name
        return file.is_file() and name.split(".")[1] == _checksum(file.read_bytes())

    def size(self, names: Iterable[str]) -> int:
        return sum((self.path / name).stat().st_size for name in names)

    def keep_only(self, names: Iterable[str]) -> None:
        for name in {file.name for file in self.path.iterdir()}.difference(names):
            (self.path / name).unlink()


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
