"""The rows that a graph's nodes and edges were imported from, read back out of the graph."""

from duckdb import DuckDBPyConnection

from aser_rdf.graph.iris import ID_LENGTH
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import load_query


def load_originals(work: DuckDBPyConnection, graph: Graph) -> None:
    """Make the tables ``original_nodes (id, eid, frequency, record)`` and ``original_edges``.

    The latter has our ``head``, ``type`` and ``tail``, and their ``rid``, ``hid``, ``tid`` and ``weight``.
    """
    load_query(work, graph, "records", "SELECT ?node ?record { ?node aser:originalRecord ?record }")
    work.execute("DELETE FROM records WHERE NOT json_valid(record)")
    work.execute(
        f"""
        CREATE TABLE original_nodes AS
        FROM (
            SELECT node[-{ID_LENGTH}:] AS id, record ->> '_id' AS eid,
                try_cast(record ->> 'frequency' AS DOUBLE) AS frequency, record
            FROM records WHERE starts_with(node, ?)
        )
        WHERE eid IS NOT NULL AND frequency > 0
        """,
        [graph.iris.prefixes["eventuality"]],
    )
    work.execute(
        """
        CREATE TABLE original_edges AS
        FROM (
            SELECT key[1] AS head, key[2] AS type, key[3] AS tail, record ->> '_id' AS rid,
                coalesce(record ->> 'hid', record ->> 'event1_id') AS hid,
                coalesce(record ->> 'tid', record ->> 'event2_id') AS tid,
                try_cast(record ->> key[2] AS DOUBLE) AS weight
            FROM (SELECT split(node[len($edge) + 1:], '-') AS key, record FROM records WHERE starts_with(node, $edge))
        )
        WHERE COLUMNS(*) IS NOT NULL
        """,
        {"edge": graph.iris.prefixes["relation"]},
    )
    work.execute("DROP TABLE records")
