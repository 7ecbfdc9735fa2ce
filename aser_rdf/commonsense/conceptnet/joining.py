"""Matching patterns by joins in DuckDB, which need no token nodes. ``matching`` has the SPARQL that defines them."""

from collections import defaultdict
from collections.abc import Iterable

from duckdb import DuckDBPyConnection

from aser_rdf import progress
from aser_rdf.commonsense.conceptnet.matching import CONTENT_TAGS, MOSTLY_PRONOUNS, pattern_query
from aser_rdf.commonsense.conceptnet.patterns import Pattern, PatternPath
from aser_rdf.graph.iris import Iris

#: Numbers join faster than ids do, and a join skips most of a table that is in the order of its labels.
_TABLES = """
    CREATE TABLE numbered AS SELECT row_number() OVER () AS number, id FROM eventualities;
    CREATE TABLE tokens AS
    FROM (
        SELECT number, verb, unnest(range(len(tokens))) AS place, unnest(tokens, recursive := true)
        FROM eventualities JOIN numbered USING (id)
    )
    SELECT number, place, head, dependency, lemma, tag, lemma = verb AS is_verb ORDER BY dependency;
    CREATE TABLE edges AS
    SELECT heads.number AS head, type, tails.number AS tail, relation_id(head, type, tail) AS id, weight
    FROM relations JOIN numbered AS heads ON heads.id = head JOIN numbered AS tails ON tails.id = tail
    WHERE list_contains(getvariable('crossed'), type);
    CREATE TABLE found (query INT, first BIGINT, second BIGINT, edge TEXT, weight DOUBLE, head INT, tail INT)
"""
_MATCHES = """
    DROP TABLE tokens;
    CREATE TABLE matches AS SELECT found.* REPLACE (firsts.id AS first, seconds.id AS second)
    FROM found JOIN numbered AS firsts ON firsts.number = first JOIN numbered AS seconds ON seconds.number = second;
    DROP TABLE found
"""


def find_matches(database: DuckDBPyConnection, patterns: Iterable[Pattern], iris: Iris) -> list[list[Pattern]]:
    """Add the table ``matches`` to a database of ``scan_tables``, and return the patterns that share each query.

    A row has the index of its ``query``, the ids of the ``first`` and ``second`` eventuality, and the places of the
    ``head`` and the ``tail`` in them. A null place is the main word's. ``edge`` and its ``weight`` are null where one
    eventuality holds both ends.
    """
    queries: defaultdict[str, list[Pattern]] = defaultdict(list)
    for pattern in patterns:
        queries[pattern_query(pattern.path, iris)].append(pattern)
    crossed = {arc.label for first, *_ in queries.values() for arc in first.path.arcs if arc.is_discourse}
    database.execute("SET VARIABLE crossed = ?::TEXT[]", [sorted(crossed)])
    database.execute(_TABLES)
    for index, sharing in enumerate(progress.each("Matching patterns", queries.values())):
        database.execute(f"INSERT INTO found SELECT {index}, * FROM ({_join(sharing[0].path)})")
    database.execute(_MATCHES)
    return list(queries.values())


def _join(path: PatternPath) -> str:
    """The SQL for a path, whose nodes are the tokens ``t0``, ``t1`` and so on."""
    last = len(path.arcs)
    #: For each node: the number of its eventuality, and its place there.
    located = {index: (f"t{index}.number", f"t{index}.place") for index in range(last + 1)}
    tables = {f"t{index}": "tokens" for index in located}
    conditions = [f"t{index}.lemma IN ({_listed(lemmas)})" for index, lemmas in enumerate(path.words, 1) if lemmas]
    crossed = "NULL, NULL"
    for index, arc in enumerate(path.arcs):
        source, target = (index, index + 1) if arc.forward else (index + 1, index)
        if arc.is_discourse:
            tables["edge"], crossed = "edges", "edge.id, edge.weight"
            conditions.append(f"edge.type = {_listed([arc.label])}")
            for end, node in (("edge.head", source), ("edge.tail", target)):
                if node in (0, last):
                    located[node] = end, "NULL"
                    del tables[f"t{node}"]
                else:
                    conditions.append(f"t{node}.number = {end} AND t{node}.is_verb")
        else:
            conditions.append(f"t{target}.number = t{source}.number AND t{target}.head = t{source}.place")
            conditions.append(f"t{target}.dependency = {_listed([arc.label])}")
            if target in (0, last) and arc.label in MOSTLY_PRONOUNS:
                conditions.append(f"t{target}.tag IN ({_listed(CONTENT_TAGS)})")
    (first, head), (second, tail) = located[0], located[last]
    return f"""
        SELECT {first}, {second}, {crossed}, {head}, {tail}
        FROM {", ".join(f"{table} AS {name}" for name, table in tables.items())} WHERE {" AND ".join(conditions)}
    """


def _listed(texts: Iterable[str]) -> str:
    return ", ".join("'" + text.replace("'", "''") + "'" for text in texts)
