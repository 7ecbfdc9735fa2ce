import json

import pytest

import aser_rdf


@pytest.fixture(scope="session")
def notes_store(shared_store, tmp_path_factory):
    """Gives the slim store of some notes, each a site and a text. Do not change it."""

    def get(name, notes):
        file = tmp_path_factory.mktemp("notes") / "notes.jsonl"
        file.write_text("".join(json.dumps({"site": site, "text": text}) + "\n" for site, text in notes))
        return shared_store(
            name, lambda store: aser_rdf.build(file, store=store, workers=1, keep_fields="site", slim=True)
        )

    return get
