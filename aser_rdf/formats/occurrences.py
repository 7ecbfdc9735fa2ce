"""The table of occurrences: a row for each time that the text gives an edge, as CSV or Parquet."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from aser_rdf.formats.output import Export, binary_output, text_output, write_csv
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import scan_tables
from aser_rdf.graph.tables import fetch_rows, set_variables

ROWS_PER_GROUP = 100_000

#: Each column, with the SQL that gives it.
COLUMNS = {
    "head": "head_label",
    "type": "type",
    "tail": "tail_label",
    "weight": "weight",
    "confidence": "confidence",
    "factuality": "factuality",
    "head_factuality": "head_factuality",
    "tail_factuality": "tail_factuality",
    "connective": "connective",
    "sentence": "text",
    "document": "document_name",
    "document_key": "document_key",
    "page": "page",
    "start": "start",
    "end": '"end"',
    "head_iri": "iri(getvariable('node_kind'), head)[2:-2]",
    "tail_iri": "iri(getvariable('node_kind'), tail)[2:-2]",
    "document_iri": "iri('document', document)[2:-2]",
}
# One query with all these joins would hold their hash tables at once, and outgrow DuckDB's memory on a large graph.
# So the two views that `occurrences` reads are computed first.
_STAGES = """
    CREATE TABLE edge_rows AS FROM occurrence_rows WHERE kind = 'relation';
    CREATE OR REPLACE VIEW occurrence_rows AS FROM edge_rows;
    CREATE TABLE passages AS FROM passage_rows;
    CREATE OR REPLACE VIEW passage_rows AS FROM passages;
    CREATE TABLE edge_occurrences AS SELECT * EXCLUDE (id, referents) FROM occurrences WHERE kind = 'relation';
    CREATE TABLE edges AS FROM labelled_relations;
    CREATE TABLE labelled_occurrences AS
    SELECT edge_occurrences.*, head_label, tail_label FROM edge_occurrences JOIN edges USING (head, type, tail);
    DROP TABLE edge_occurrences
"""
_ROWS = """
    FROM labelled_occurrences
    ORDER BY document_name, len(document_key), document_key, document, start, fact, passage
"""

#: Each field, with its datatypes and whether a document has several values of it.
_FIELDS = """
    FROM (
        SELECT document, name, list(datatype) AS datatypes,
            bool_or(datatype = 'dateTime' AND value SIMILAR TO '.*T.*[Z+-].*') AS has_zone
        FROM (SELECT document, unnest(fields, recursive := true) FROM documents) GROUP BY ALL
    )
    SELECT name, flatten(list(DISTINCT datatypes)), bool_or(has_zone), max(len(datatypes)) > 1
    GROUP BY name ORDER BY name
"""
#: A field gets the first type that holds all its values, or else is text.
_SQL_TYPES = {
    "BIGINT": {"integer"},
    "DOUBLE": {"integer", "decimal", "double"},
    "BOOLEAN": {"boolean"},
    "DATE": {"date"},
    "TIMESTAMP": {"date", "dateTime"},
}


def write_occurrences(graph: Graph, export: Export) -> None:
    """Parquet if the file's name ends in ``.parquet``, and otherwise CSV."""
    with scan_tables(graph, selection=export.selection) as database:
        set_variables(database, node_kind=export.selection.node_kind)
        database.execute(_STAGES)
        columns = COLUMNS | dict(_field_columns(database))
        query = "SELECT " + ", ".join(f'{sql} AS "column {name}"' for name, sql in columns.items()) + _ROWS
        if export.path is None or ".parquet" not in map(str.lower, export.path.suffixes[-2:]):
            with text_output(export.path) as output:
                write_csv(output, columns, fetch_rows(database, query))
            return
        batches = pa.RecordBatchReader.from_stream(database.sql(query))
        schema = batches.schema.empty_table().rename_columns(list(columns)).schema
        with binary_output(export.path) as file, pq.ParquetWriter(file, schema, compression="zstd") as writer:
            for batch in batches:
                writer.write_batch(batch.rename_columns(schema.names), ROWS_PER_GROUP)


def _field_columns(database: DuckDBPyConnection) -> Iterator[tuple[str, str]]:
    """A column for each kept field. One whose name is taken, in any letter case, gets ``field_`` before it."""
    taken = set(COLUMNS)
    for number, (field, datatypes, has_zone, is_list) in enumerate(database.sql(_FIELDS).fetchall()):
        name = field
        while name.lower() in taken:
            name = f"field_{name}"
        taken.add(name.lower())
        # A timestamp would lose the time zone.
        fitting = (each for each, holds in _SQL_TYPES.items() if holds.issuperset(datatypes) and not has_zone)
        database.execute(f"SET VARIABLE field_{number} = ?", [field])
        values = f"[kept.value FOR kept IN fields IF kept.name = getvariable('field_{number}')]"
        yield name, f"{values}::{next(fitting, 'TEXT')}[]" if is_list else f"{values}[1]::{next(fitting, 'TEXT')}"
