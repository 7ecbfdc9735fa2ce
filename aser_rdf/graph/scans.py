"""Reading a whole graph, for the work that visits every eventuality or every edge.

Oxigraph reads one property from end to end far faster than it visits node after node, and its dearest step is turning
an IRI back into text. So each property is read once, DuckDB joins the columns, and whatever the IRI of a token or an
edge already says (see ``graph.iris``) is not read again.
"""

import glob
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple, cast

from duckdb import DuckDBPyConnection
from pyoxigraph import Literal, QueryResultsFormat, QuerySolutions

from aser_rdf.errors import StoreError
from aser_rdf.graph.iris import ID_LENGTH
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.tables import connect, fetch_rows
from aser_rdf.graph.vocabulary import ASER
from aser_rdf.model import Eventuality, RelationType, Token
from aser_rdf.model.eventualities import DEPENDENCIES

_OBSERVED = "MINUS { ?node aser:layer ?layer }"

#: For each field of an ``Eventuality``: its property, and the SQL that reads its ``value``.
_FIELDS = {
    "label": ("rdfs:label", "value"),
    "pattern": ("aser:pattern", "split_part(value, '#', 2)"),
    "negated": ("aser:negated", "value::BOOLEAN"),
    "skeleton": ("aser:skeleton", "value"),
    "subject": ("aser:subject/rdfs:label", "value"),
    "verb": ("aser:verb/rdfs:label", "value"),
    "object": ("aser:object/rdfs:label", "value"),
    "surface": ("aser:surfaceForm", "value"),
}
USUAL_FIELDS = ("label", "pattern", "negated")


class ScannedEventuality(NamedTuple):
    iri: str
    frequency: float
    eventuality: Eventuality


class ScannedEdge(NamedTuple):
    iri: str
    head: str
    type: RelationType
    tail: str
    weight: float


def require_parses(graph: Graph, purpose: str) -> None:
    """Fail, naming what they were needed for, if no eventuality has a parse."""
    if not graph.manifest.counts.get("Token"):
        raise StoreError(
            f"{graph.path} has no parsed eventualities: an edge list or an ASER 1.0 database has only labels, and "
            f"{purpose} needs words and their dependencies; add text with `aser-rdf build`, or import an ASER 2 "
            "database"
        )


def scan_eventualities(
    graph: Graph, *, min_frequency: float = 0, fields: Collection[str] = USUAL_FIELDS, scratch: Path | None = None
) -> Iterator[ScannedEventuality]:
    """Every eventuality with its parse, in the order of their IRIs. One from an edge list has no tokens.

    Only the named ``fields`` of ``Eventuality`` are filled besides ``tokens``, as each costs a pass over the graph.
    """
    prefix = graph.iris.prefixes["eventuality"]
    with connect(scratch) as database:
        load_eventualities(database, graph, min_frequency=min_frequency, fields=fields)
        load_tokens(database, graph, min_frequency=min_frequency)
        tokens = fetch_rows(
            database.cursor(), "SELECT id, lemma, head, dependency, tag, entity FROM tokens ORDER BY id, place"
        )
        token = next(tokens, None)
        for identifier, frequency, *values in fetch_rows(database, "FROM eventualities ORDER BY id"):
            parse = []
            while token and token[0] == identifier:
                parse.append(Token._make(token[1:]))
                token = next(tokens, None)
            known: dict[str, Any] = {"label": "", **dict(zip(fields, values, strict=True))}
            yield ScannedEventuality(prefix + identifier, frequency, Eventuality(tokens=tuple(parse), **known))


def scan_edges(graph: Graph, *, scratch: Path | None = None) -> Iterator[ScannedEdge]:
    """Every observed edge, in the order of their IRIs."""
    node, edge = graph.iris.prefixes["eventuality"], graph.iris.prefixes["relation"]
    with connect(scratch) as database:
        load_edges(database, graph)
        for head, name, tail, weight in fetch_rows(database, "FROM edges ORDER BY ALL"):
            yield ScannedEdge(f"{edge}{head}-{name}-{tail}", node + head, RelationType(name), node + tail, weight)


def load_eventualities(
    database: DuckDBPyConnection, graph: Graph, *, min_frequency: float = 0, fields: Collection[str] = USUAL_FIELDS
) -> None:
    """Make the table ``eventualities (id, frequency, *fields)``. An id is the last part of an IRI."""
    scope = _frequent(min_frequency)
    identifier = f"node[-{ID_LENGTH}:] AS id"
    frequencies = f"SELECT ?node ?frequency {{ {scope or '?node aser:frequency ?frequency'} {_OBSERVED} }}"
    load_query(database, graph, "frequencies", frequencies, f"{identifier}, frequency::DOUBLE AS frequency")
    for field in fields:
        path, value = _FIELDS[field]
        query = f"SELECT ?node ?value {{ {scope} ?node {path} ?value }}"
        load_query(database, graph, f"field_{field}", query, f'{identifier}, {value} AS "{field}"')
    _join(database, "eventualities", "id", ["frequencies", *(f"field_{field}" for field in fields)])


def load_tokens(database: DuckDBPyConnection, graph: Graph, *, min_frequency: float = 0) -> None:
    """Make the table ``tokens (id, place, lemma, head, dependency, tag, entity)``; ``id`` is the eventuality's."""
    scope = _frequent(min_frequency) and _frequent(min_frequency) + " ?node aser:token ?token ."
    start = len(graph.iris.prefixes["token"]) + 1
    key = f"token[{start}:{start + ID_LENGTH - 1}] AS id, token[{start + ID_LENGTH + 1}:]::INTEGER AS place"

    def load(table: str, variables: str, pattern: str, columns: str) -> None:
        load_query(database, graph, table, f"SELECT ?token {variables} {{ {scope} {pattern} }}", f"{key}, {columns}")

    if scope:
        lemmas = "?token aser:word ?word . ?word rdfs:label ?lemma"
        arcs = f"?governor ?arc ?token FILTER (?arc IN ({', '.join(str(ASER[label]) for label in DEPENDENCIES)}))"
        arcs += ' BIND (STRAFTER(STR(?arc), "#") AS ?label)'
    else:
        lemmas = "?word a aser:Word ; rdfs:label ?lemma . ?token aser:word ?word"
        arcs = " UNION ".join(
            f'{{ ?governor aser:{label} ?token BIND ("{label}" AS ?label) }}' for label in DEPENDENCIES
        )
    load("lemmas", "?lemma", lemmas, "lemma")
    load("arcs", "?governor ?label", arcs, f"governor[{start + ID_LENGTH + 1}:]::INTEGER AS head, label AS dependency")
    load("tags", "?tag", "?token aser:tag ?tag", "tag")
    load("entities", "?entity", "?token aser:entityType ?entity", "entity")
    columns = """
        id, place, lemma, coalesce(head, -1) AS head, coalesce(dependency, 'ROOT') AS dependency,
        coalesce(tag, '') AS tag, coalesce(entity, '') AS entity
    """
    _join(database, "tokens", "id, place", ["lemmas", "arcs", "tags", "entities"], columns)


def load_edges(database: DuckDBPyConnection, graph: Graph) -> None:
    """Make the table ``edges (head, type, tail, weight)`` of the observed edges; the ends are eventualities' ids."""
    start = len(graph.iris.prefixes["relation"]) + 1
    columns = f"""
        node[{start}:{start + ID_LENGTH - 1}] AS head, node[{start + ID_LENGTH + 1}:-{ID_LENGTH + 2}] AS type,
        node[-{ID_LENGTH}:] AS tail, weight::DOUBLE AS weight
    """
    load_query(database, graph, "edges", f"SELECT ?node ?weight {{ ?node aser:weight ?weight {_OBSERVED} }}", columns)


def load_query(database: DuckDBPyConnection, graph: Graph, table: str, query: str, columns: str = "*") -> None:
    """Make a table from a SELECT query. ``columns`` is SQL over its variables, whose values are all text."""
    solutions = cast(QuerySolutions, graph.query(query))
    types = {variable.value: "VARCHAR" for variable in solutions.variables}
    ((spill,),) = database.sql("SELECT current_setting('temp_directory')").fetchall()
    with tempfile.TemporaryDirectory(dir=spill) as folder:
        rows = Path(folder, "rows.csv")
        solutions.serialize(rows, QueryResultsFormat.CSV)
        database.execute(
            f"""
            CREATE TABLE {table} AS SELECT {columns}
            FROM read_csv(?, columns = ?, header = true, auto_detect = false, new_line = '\\r\\n', escape = '"')
            """,
            [glob.escape(str(rows)), types],
        )


def _frequent(min_frequency: float) -> str:
    """The graph pattern that keeps ``?node`` to frequent eventualities; empty if all are wanted."""
    if min_frequency <= 0:
        return ""
    return f"?node aser:frequency ?frequency FILTER (?frequency >= {Literal(float(min_frequency))})"


def _join(database: DuckDBPyConnection, table: str, key: str, parts: list[str], columns: str = "*") -> None:
    """Replace some tables by their join, which has the rows of the first."""
    joins = "".join(f" LEFT JOIN {part} USING ({key})" for part in parts[1:])
    database.execute(f"CREATE TABLE {table} AS SELECT {columns} FROM {parts[0]}{joins}")
    for part in parts:
        database.execute(f"DROP TABLE {part}")
