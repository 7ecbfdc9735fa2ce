"""The bound on DuckDB's memory."""

import pytest

from aser_rdf.graph.tables import connect
from tests.support import triples_of


def test_a_step_that_needs_more_memory_says_how_to_allow_it(store_of, tmp_path, cli, monkeypatch):
    store = store_of([("it rains", "Result", "streets get wet")])
    before = triples_of(store)
    (tmp_path / "more.tsv").write_text("it snows\tResult\tstreets get white\n")
    command = "import", tmp_path / "more.tsv", "--store", store

    monkeypatch.setenv("ASER_RDF_MEMORY", "1MB")
    assert "more than 1MB of memory; allow more with $ASER_RDF_MEMORY" in cli(*command, status=1).stderr
    assert triples_of(store) == before

    monkeypatch.setenv("ASER_RDF_MEMORY", "3 gb")
    cli(*command)
    assert any("it snows" in triple for triple in triples_of(store))


@pytest.mark.parametrize(("value", "expected"), [("", "1.8 GiB"), ("8GB", "7.4 GiB")])
def test_the_bound_reaches_the_database(monkeypatch, value, expected):
    monkeypatch.setenv("ASER_RDF_MEMORY", value)
    with connect() as database:
        assert database.sql("SELECT current_setting('memory_limit')").fetchall() == [(expected,)]


@pytest.mark.parametrize("value", ["8", "lots", "0GB", "-1"])
def test_a_faulty_bound_is_named(sample_store, cli, monkeypatch, value):
    monkeypatch.setenv("ASER_RDF_MEMORY", value)
    assert "such as 8GB" in cli("export", "--format", "edges", "--store", sample_store, status=2).stderr
