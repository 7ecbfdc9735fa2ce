import shutil

import pytest

import aser_rdf
from aser_rdf.concepts.layer import conceptualize


@pytest.fixture(scope="session")
def mined_store(sample_store, tmp_path_factory):
    """The bundled stories with their concepts. Do not change it."""
    store = shutil.copytree(sample_store, tmp_path_factory.mktemp("mined") / "store")
    conceptualize(store=store)
    return store


@pytest.fixture
def concept_graph(mined_store):
    with aser_rdf.open_graph(mined_store) as graph:
        yield graph


@pytest.fixture
def planted():
    """Ten cases in which a reason is restated. In all but the last two, the restatement is given as a reason too."""
    edges = []
    for case in range(10):
        edges += [(f"effect {case}", "Reason", f"cause {case}"), (f"cause {case}", "Restatement", f"restated {case}")]
        edges += [(f"effect {case}", "Reason", f"restated {case}")] * (case < 8)
    return edges
