import pytest

import aser_rdf


@pytest.fixture
def concept_graph(concept_store):
    with aser_rdf.open_graph(concept_store) as graph:
        yield graph


@pytest.fixture
def planted():
    """Ten cases in which a reason is restated. In all but the last two, the restatement is given as a reason too."""
    edges = []
    for case in range(10):
        edges += [(f"effect {case}", "Reason", f"cause {case}"), (f"cause {case}", "Restatement", f"restated {case}")]
        edges += [(f"effect {case}", "Reason", f"restated {case}")] * (case < 8)
    return edges
