"""ASER's own files, and plain SQLite for reading and changing them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import aser_rdf
from aser_rdf.graph.sparql import python_rows

FILES = Path(__file__).with_name("aser_db")


def rows_of(path, table):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        return sorted(database.execute(f"SELECT * FROM {table}"))


def tables_of(path):
    definitions = [row[4] for row in rows_of(path, "sqlite_master") if row[0] == "table"]
    return definitions, rows_of(path, "Eventualities"), rows_of(path, "Relations")


def altered(name, folder, statement, *values):
    copy = Path(shutil.copy(FILES / name, folder))
    with closing(sqlite3.connect(copy)) as database, database:
        database.execute(statement, values)
    return copy


def select(store, query):
    with aser_rdf.open_graph(store) as graph:
        return list(python_rows(graph.query(query)))


def frequencies(store, kind="Eventuality"):
    return dict(select(store, f"SELECT ?label ?n {{ ?node a aser:{kind} ; rdfs:label ?label ; aser:frequency ?n }}"))


def weights(store):
    query = """SELECT ?head ?type ?tail ?weight {
        ?edge aser:head/rdfs:label ?head ; aser:relationType ?type ; aser:tail/rdfs:label ?tail ; aser:weight ?weight
    }"""
    return {(head, kind.partition("#")[2], tail): weight for head, kind, tail, weight in select(store, query)}


def exported(store, path, **options):
    with aser_rdf.open_graph(store) as graph:
        aser_rdf.export(graph, path, **options)
    return path


def violations(store):
    with aser_rdf.open_graph(store) as graph:
        return list(aser_rdf.validate(graph))
