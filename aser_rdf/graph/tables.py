"""DuckDB, for the algebra over a whole graph that SPARQL is too slow for."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from aser_rdf.errors import StoreError, UsageError
from aser_rdf.graph.loading import chunked

DEFAULT_MEMORY = "2GB"
ROWS_PER_INSERT = 50_000

_ARROW_TYPES = {str: pa.large_string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


def memory_limit() -> str:
    """DuckDB spills to disk beyond this. It cannot spill everything, so a very large store may need more."""
    limit = os.environ.get("ASER_RDF_MEMORY", "").strip().upper() or DEFAULT_MEMORY
    if not re.fullmatch(r"[1-9][0-9]{0,5} ?[MG]B", limit):
        raise UsageError(f"$ASER_RDF_MEMORY takes a whole number of MB or GB, such as 8GB, not {limit!r}")
    return limit


@contextmanager
def connect(scratch: Path | None = None, threads: int | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
    """A temporary database of bounded memory, which spills under ``scratch``."""
    limit = memory_limit()
    with tempfile.TemporaryDirectory(dir=scratch) as spill:
        config = {"memory_limit": limit, "temp_directory": spill, "preserve_insertion_order": "false"}
        try:
            with duckdb.connect(config={**config, **({"threads": threads} if threads else {})}) as database:
                database.execute("SET enable_progress_bar = false")
                yield database
        except duckdb.InterruptException:
            raise KeyboardInterrupt from None
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            cause = str(error).splitlines()[0]
            # DuckDB calls it a lack of memory too when there is no room left to spill to.
            if isinstance(error, duckdb.OutOfMemoryException) and "offload" not in cause:
                raise StoreError(
                    f"this step needs more than {limit} of memory; allow more with $ASER_RDF_MEMORY"
                ) from error
            raise StoreError(f"cannot work in {spill} ({cause}); its disk may be full") from error
        except RuntimeError as error:
            # DuckDB reports a Ctrl-C during a query as its own failure.
            raise error.__cause__ if isinstance(error.__cause__, KeyboardInterrupt) else error from None


def run_script(database: duckdb.DuckDBPyConnection, script: Path, **variables: object) -> None:
    """Run a file of SQL, which reads ``variables`` with ``getvariable``."""
    set_variables(database, **variables)
    database.execute(script.read_text(encoding="utf-8"))


def set_variables(database: duckdb.DuckDBPyConnection, **variables: object) -> None:
    for name, value in variables.items():
        database.execute(f"SET VARIABLE {name} = ?", [value])


def create_table(
    database: duckdb.DuckDBPyConnection, name: str, rows: Iterable[Sequence[Any]], /, **columns: type
) -> None:
    """Make a table of any number of rows, whose ``columns`` hold ``str``, ``int``, ``float`` or ``bool``."""
    schema = pa.schema({column: _ARROW_TYPES[kind] for column, kind in columns.items()})
    database.from_arrow(schema.empty_table()).create(name)
    for batch in chunked(rows, ROWS_PER_INSERT):
        database.from_arrow(pa.table(list(zip(*batch, strict=True)), schema=schema)).insert_into(name)


def count_rows(database: duckdb.DuckDBPyConnection, rows: str) -> int:
    """How many rows there are in ``rows``, which is whatever may follow ``FROM``."""
    return int(database.sql(f"SELECT count(*) FROM {rows}").fetchall()[0][0])


def fetch_rows(database: duckdb.DuckDBPyConnection, query: str) -> Iterator[tuple[Any, ...]]:
    """A query's rows, without holding them all."""
    result = database.execute(query)
    while rows := result.fetchmany(10_000):
        yield from rows
