"""The jobs of a partitioned export. They touch no store, and can run twice.

A node needs only rows that share one key. So rows are sent to the partition of that key, where they are summed and
mapped by the SQL of a build:

    shards          each row goes on by its kind; a relation to its tail, which the filters may leave out
    eventualities   by id. The relations whose tails are kept go on to their heads
    relations       by head, which the core filter needs too
    texts           words, documents, and the passages that the earlier rounds cited
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pyoxigraph as ox
from duckdb import DuckDBPyConnection

from aser_rdf.building.aggregation import TRIPLES_SCRIPT, sum_facts
from aser_rdf.formats.partitions import parcels
from aser_rdf.formats.partitions.destination import Drafts
from aser_rdf.formats.partitions.parcels import Consignment, Place, Post
from aser_rdf.formats.partitions.parts import PART_FORMATS, PartFile, write_part
from aser_rdf.graph.loading import as_stored
from aser_rdf.graph.manifest import Settings
from aser_rdf.graph.ntriples import ntriples
from aser_rdf.graph.shards import KINDS, SCHEMA
from aser_rdf.graph.sums import open_shards
from aser_rdf.graph.tables import count_rows, run_script

#: Each gives a part of its name for each partition. Its jobs need all that the earlier rounds sent.
ROUNDS = EVENTUALITIES, RELATIONS, TEXTS = "eventualities", "relations", "texts"

#: The columns that decide some triple.
_COLUMNS = [name for name in SCHEMA.names if not name.startswith(("verb_", "head_", "tail_", "obstacle"))]
#: The second round learns which heads and tails are kept from rows that just pass its filter.
_KEPT = "'eventuality' AS kind, getvariable('min_frequency')::DOUBLE AS weight"
_IDS = "(SELECT id FROM eventualities)"
_HAS_ORIGIN = "coalesce(original_id, original_record) IS NOT NULL"


@dataclass(frozen=True)
class Plan:
    """What all the jobs of an export share."""

    settings: Settings
    drafts: Drafts
    format: str
    partitions: int


class Outcome(NamedTuple):
    part: PartFile
    #: How many nodes of each class the part describes.
    counts: dict[str, int]
    posts: list[Post]


class _Work(NamedTuple):
    """What a round makes of its sums."""

    #: Queries for N-Triples.
    triples: list[str]
    #: For each class, the rows that stand for its nodes.
    nodes: dict[str, str]
    onward: list[Consignment]


def split_shards(plan: Plan, shards: Sequence[tuple[bytes, Mapping[str, str]]]) -> list[Post]:
    """Send on the rows of some shards, each of which is given by its content and the names of its sources."""
    rows = pa.concat_tables(_named_rows(*shard) for shard in shards)
    of_kind = {kind: rows.filter(pc.equal(rows["kind"], kind)) for kind in (*KINDS, "word")}
    passages = of_kind["passage"]
    # Where a shard has no rows for its documents, its passages tell of them.
    documents = pa.concat_tables([of_kind["document"], passages.filter(passages["source"].is_null())])
    documents = documents.select(["document", "document_name", "document_key", "fields"])
    consignments = [
        Consignment(EVENTUALITIES, "id", of_kind["eventuality"]),
        Consignment(EVENTUALITIES, "tail", of_kind["relation"]),
        Consignment(TEXTS, "label", of_kind["word"]),
        Consignment(TEXTS, "passage", passages),
        Consignment(TEXTS, "document", documents.append_column("kind", pa.repeat("document", len(documents)))),
    ]
    return parcels.send(plan.drafts, consignments, plan.partitions)


def _named_rows(shard: bytes, sources: Mapping[str, str]) -> pa.Table:
    """A shard's rows with every column, and with the documents' names that ``graph/documents.sql`` gives."""
    held = pq.ParquetFile(pa.BufferReader(shard)).read(_COLUMNS, use_threads=False)
    columns = {name: held[name] if name in held.column_names else pa.nulls(len(held)) for name in _COLUMNS}
    rows = pa.table(columns).cast(pa.schema(map(SCHEMA.field, _COLUMNS)))
    holders = pa.array(sources.values()).take(pc.index_in(rows["source"], pa.array(list(sources))))
    names = pc.coalesce(rows["document_name"], holders, min(sources.values()))
    return rows.set_column(_COLUMNS.index("document_name"), "document_name", names)


def run_round(plan: Plan, round: str, places: Sequence[Place]) -> Outcome:
    """Write a round's part for one partition, whose parcels lie at these ``places``."""
    rows = parcels.receive(plan.drafts, places)
    with open_shards({}, {}, plan.settings, threads=1) as database:
        database.register("received", rows)
        database.execute(
            """
            CREATE TABLE no_rows AS FROM all_rows;
            CREATE OR REPLACE VIEW all_rows AS FROM no_rows UNION ALL BY NAME SELECT *, true AS is_in FROM received
            """
        )
        work = {EVENTUALITIES: _eventualities, RELATIONS: _relations, TEXTS: _texts}[round](database, plan, rows)
        part = write_part(plan.drafts, plan.format, _triples(database, work, PART_FORMATS[plan.format].chunk_bytes))
        counts = {name: count_rows(database, nodes) for name, nodes in work.nodes.items()}
    return Outcome(part, counts, parcels.send(plan.drafts, work.onward, plan.partitions))


def _eventualities(database: DuckDBPyConnection, plan: Plan, rows: pa.Table) -> _Work:
    _map(database, "kind = 'eventuality'")
    work = _facts(database, "eventuality_triples", {"Eventuality": "eventualities"})
    if not plan.settings.slim:
        work.triples.append("FROM token_triples")
        work.nodes["Token"] = "token_rows"
    words = _fetch(database, "SELECT 'word' AS kind, lemma AS label FROM lemmas")
    heads = _fetch(database, f"SELECT {_KEPT}, id FROM eventualities")
    work.onward.extend([Consignment(TEXTS, "label", words), Consignment(RELATIONS, "id", heads)])
    if "tail" in rows.column_names:
        relations = rows.filter(pc.is_in(rows["tail"], heads["id"].combine_chunks()))
        tails = _fetch(database, f"SELECT DISTINCT {_KEPT}, tail AS id, head FROM received WHERE tail IN {_IDS}")
        work.onward.extend([Consignment(RELATIONS, "head", relations), Consignment(RELATIONS, "head", tails)])
    return work


def _relations(database: DuckDBPyConnection, _plan: Plan, _rows: pa.Table) -> _Work:
    _map(database, "true")
    return _facts(database, "relation_triples", {"Relation": "relations"})


def _texts(database: DuckDBPyConnection, _plan: Plan, _rows: pa.Table) -> _Work:
    _map(database, "kind IN ('word', 'document')")
    database.execute("INSERT INTO cited SELECT DISTINCT passage FROM all_rows WHERE kind = 'citation'")
    passages = "SELECT passage FROM all_rows SEMI JOIN cited USING (passage) WHERE kind = 'passage'"
    nodes = {"Word": "lemmas", "Passage": f"(SELECT DISTINCT * FROM ({passages}))", "Document": "documents"}
    return _Work(["FROM word_triples", _once_each(database, "passage_triples", passages)], nodes, [])


def _map(database: DuckDBPyConnection, condition: str) -> None:
    sum_facts(database, f"FROM all_rows WHERE {condition}")
    run_script(database, TRIPLES_SCRIPT)


def _facts(database: DuckDBPyConnection, view: str, nodes: dict[str, str]) -> _Work:
    """The work for the eventualities or the relations, with their evidence."""
    triples = [
        f"FROM {view}",
        _once_each(database, "evidence_triples", "SELECT fact, passage FROM fact_sources WHERE passage IS NOT NULL"),
        _once_each(database, "origin_triples", f"SELECT fact FROM fact_sources WHERE {_HAS_ORIGIN}"),
    ]
    citations = _fetch(database, "SELECT 'citation' AS kind, passage FROM cited")
    return _Work(triples, nodes, [Consignment(TEXTS, "passage", citations)])


def _once_each(database: DuckDBPyConnection, view: str, keys: str) -> str:
    """A query for a view's triples. Its rows can share some only if their ``keys`` repeat, as where sources overlap."""
    if not count_rows(database, f"(SELECT *, count(*) FROM ({keys}) GROUP BY ALL HAVING count(*) > 1)"):
        return f"FROM {view}"
    lines = f"SELECT DISTINCT unnest(split(triples, chr(10))) AS line FROM {view}"
    return f"SELECT line || chr(10) FROM ({lines}) WHERE line <> ''"


def _triples(database: DuckDBPyConnection, work: _Work, chunk_bytes: int) -> Iterator[bytes]:
    for query in work.triples:
        yield from ntriples(database, query, chunk_bytes)
    if "Document" in work.nodes:
        # Fields have values of many datatypes, whose forms only Oxigraph knows.
        for chunk in ntriples(database, "FROM document_triples", chunk_bytes):
            yield as_stored(ox.parse(chunk, ox.RdfFormat.N_TRIPLES, lenient=True))


def _fetch(database: DuckDBPyConnection, query: str) -> pa.Table:
    return database.sql(query).to_arrow_table()
