import pytest

import aser_rdf
from aser_rdf.applications.digests import Digest, open_digest


@pytest.fixture
def fills():
    return []


@pytest.fixture
def digest(fills):
    def fill(graph, database):
        fills.append(graph.path)
        database.execute("CREATE TABLE labels AS SELECT label FROM eventualities ORDER BY label DESC")

    return Digest("test-labels", 1, "Listing labels", fill, ("labels",))


def labels(digest, store, **options):
    with aser_rdf.open_graph(store) as graph, open_digest(digest.path(graph, **options)) as database:
        return [label for (label,) in database.sql("FROM labels").fetchall()]


def test_a_digest_is_made_once_for_each_state_of_a_store(digest, fills, store_of, tmp_path):
    store = store_of([("a", "Result", "b", 1)])
    assert labels(digest, store) == labels(digest, store) == ["b", "a"]
    assert len(fills) == 1
    (tmp_path / "more.tsv").write_text("b\tResult\tc\t1\n", encoding="utf-8")
    aser_rdf.import_graph(tmp_path / "more.tsv", store=store)
    assert labels(digest, store) == ["c", "b", "a"]
    labels(digest._replace(version=2), store)
    assert len(fills) == 3
    with aser_rdf.open_graph(store) as graph:
        path = digest._replace(version=2).path(graph)
    assert list(path.parent.glob("*.duckdb")) == [path]


def test_each_choice_of_documents_has_its_own(digest, incident_store):
    yard, everything = labels(digest, incident_store, where="site=Yard"), labels(digest, incident_store)
    assert "ramp be icy" in yard
    assert set(yard) < set(everything)


def test_a_cache_that_cannot_be_used_is_named(digest, incident_graph, tmp_path, monkeypatch):
    (tmp_path / "damaged.duckdb").write_text("no database", encoding="utf-8")
    with pytest.raises(aser_rdf.StoreError, match=r"cannot read .*damaged.* delete"):
        open_digest(tmp_path / "damaged.duckdb")
    monkeypatch.setenv("ASER_RDF_CACHE", str(tmp_path / "damaged.duckdb"))
    with pytest.raises(aser_rdf.StoreError, match="set ASER_RDF_CACHE"):
        digest.path(incident_graph)
