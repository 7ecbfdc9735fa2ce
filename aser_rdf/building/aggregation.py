"""Summing shards into triples with DuckDB, out of core. The SQL files beside this one do the work."""

import glob
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pyarrow as pa

from aser_rdf.building.shards import SCHEMA, to_parquet
from aser_rdf.graph.iris import Iris
from aser_rdf.graph.manifest import Settings
from aser_rdf.graph.tables import connect, ntriples
from aser_rdf.graph.vocabulary import direct_property, edge_property
from aser_rdf.model import RelationType

#: How many source passages are kept for each eventuality and each edge.
EXAMPLES_PER_FACT = 3

#: Shard files, each with the name of its source.
Shards = Mapping[Path, str]

_SHARD_COLUMNS = pa.schema(
    dict.fromkeys(("filename", "file_glob", "source_name"), pa.string())
    | dict.fromkeys(("was_in", "is_in"), pa.bool_())
    | {"bytes": pa.int64()}
)


class Aggregation:
    """The observed graph of a set of shards, or its difference from that of an earlier set."""

    def __init__(self, database: duckdb.DuckDBPyConnection) -> None:
        self._database = database

    def whole(self) -> tuple[int, Iterator[bytes]]:
        """About how many triples the graph has, and those triples as N-Triples."""
        self._aggregate("FROM all_rows WHERE is_in")
        self._run("triples.sql")
        (estimate,) = self._database.sql(
            "SELECT (SELECT sum(3 + 7 * (len(tokens) > 0)::INT + 6 * len(tokens)) FROM eventualities)"
            " + (SELECT 7 * count(*) FROM relations) + (SELECT count(*) + 6 * count(DISTINCT passage) FROM evidence)"
        ).fetchall()[0]
        return int(estimate or 0), ntriples(self._database, "FROM fact_triples UNION ALL FROM shared_triples")

    def difference(self) -> tuple[Iterator[bytes], Iterator[bytes]]:
        """The N-Triples to remove, and then those to add, which may repeat shared nodes that the graph has."""
        self._run("scope.sql")
        lines = "SELECT unnest(string_split(rtrim(triples, e'\\n'), e'\\n')) || e'\\n' FROM"
        self._aggregate("FROM scoped_rows WHERE was_in")
        self._run("triples.sql")
        self._database.execute(
            f"CREATE TABLE old_lines AS {lines} fact_triples; CREATE TABLE old_evidence AS FROM evidence"
        )
        self._aggregate("FROM scoped_rows WHERE is_in")
        self._database.execute(f"CREATE TABLE new_lines AS {lines} fact_triples")
        # The graph lacks only the passages that are newly cited, so only their sources need reading again.
        self._database.execute(
            """
            SET VARIABLE files = (
                SELECT largest_first(file_glob, bytes) FROM shards WHERE source_name IS NULL OR source_name IN (
                    SELECT source_name FROM touched_rows
                    SEMI JOIN evidence USING (passage) ANTI JOIN old_evidence USING (passage)
                )
            )
            """
        )
        return (
            ntriples(self._database, "FROM old_lines EXCEPT FROM new_lines"),
            ntriples(self._database, "(FROM new_lines EXCEPT FROM old_lines) UNION ALL FROM shared_triples"),
        )

    def eventualities(self, rows: str = "FROM all_rows WHERE is_in") -> duckdb.DuckDBPyConnection:
        """The database, with a table of the ``eventualities``."""
        self._database.execute(f"CREATE OR REPLACE VIEW shard_rows AS {rows}")
        self._run("eventualities.sql")
        return self._database

    def _aggregate(self, rows: str) -> None:
        self.eventualities(rows)
        self._run("relations.sql")

    def _run(self, script: str) -> None:
        self._database.execute(Path(__file__).with_name(script).read_text(encoding="utf-8"))


@contextmanager
def aggregate(
    old: Shards, new: Shards, settings: Settings, scratch: Path, threads: int | None = None
) -> Iterator[Aggregation]:
    # DuckDB reads no schema from an empty list of files.
    nothing = scratch / "nothing.parquet"
    nothing.write_bytes(to_parquet([SCHEMA.empty_table()]))
    names = {nothing: None, **old, **new}
    shards = pa.Table.from_pylist(
        [
            {
                "filename": str(path),
                "file_glob": glob.escape(str(path)),
                "source_name": name,
                "was_in": path in old,
                "is_in": path in new,
                "bytes": path.stat().st_size,
            }
            for path, name in names.items()
        ],
        _SHARD_COLUMNS,
    )
    relation_types = pa.Table.from_pylist(
        [
            {
                "type": each.value,
                "direct_property": str(direct_property(each)),
                "edge_property": str(edge_property(each)),
            }
            for each in RelationType
        ]
    )
    variables = {
        "min_frequency": max(settings.min_frequency, 2 if settings.core else 1),
        "core": settings.core,
        "examples": EXAMPLES_PER_FACT,
    }
    with connect(scratch, threads) as database:
        database.from_arrow(shards).create("shards")
        database.from_arrow(relation_types).create("relation_types")
        for name, value in variables.items():
            database.execute(f"SET VARIABLE {name} = ?", [value])
        # DuckDB judges all the files by the first. Were that a small one, joins would hold every shard in memory.
        database.execute("CREATE MACRO largest_first(file, bytes) AS list(file ORDER BY bytes DESC)")
        database.execute("SET VARIABLE files = (SELECT largest_first(file_glob, bytes) FROM shards)")
        database.execute(Iris(settings.base_iri).sql_macros)
        database.execute(
            "CREATE VIEW all_rows AS"
            " FROM read_parquet(getvariable('files'), filename = true, hive_partitioning = false)"
            " JOIN shards USING (filename)"
        )
        yield Aggregation(database)
