import shutil

import pytest

import aser_rdf

TEXT = """
I drank green tea because I was tired. She picked up the ice cream. The children fed the geese.
Ernest Hemingway lived in Paris. The doctor measured my blood pressure. Wolves howl. I ate a pizza.
I drank coffee because I was sleepy.
"""


@pytest.fixture(scope="session")
def unlinked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("linking")
    (folder / "text.txt").write_text(TEXT)
    aser_rdf.build(folder / "text.txt", store=folder / "store")
    return folder / "store"


@pytest.fixture
def store(unlinked, tmp_path, monkeypatch):
    monkeypatch.setattr("aser_rdf.linking.lookups.cache_directory", lambda: tmp_path / "cache")
    return shutil.copytree(unlinked, tmp_path / "store")


@pytest.fixture
def links(store):
    """The store's links from the nodes with a label, best first."""

    def read(label):
        with aser_rdf.open_graph(store) as graph:
            found = [link for link in aser_rdf.read_links(graph) if link.subject_label == label]
        return sorted(found, key=lambda link: (-link.confidence, link.object))

    return read
