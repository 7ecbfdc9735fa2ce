import gc
import math
import os
import shutil
import tempfile
from pathlib import Path

import portalocker
import pytest
from click.testing import CliRunner
from hypothesis import settings

import aser_rdf
from aser_rdf import resources
from aser_rdf.cli import main
from tests.support import add_every_layer

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")

# The tests must not depend on a developer's own choice of ranker.
os.environ["ASER_RDF_RANKER"] = "light"
# The test workers fill the cores already, and idle BLAS threads spin.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
# Otherwise each process that a test starts would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Every full collection walks the parser and all the collected tests.
gc.set_threshold(50_000)

MEMORY_DISK = Path("/dev/shm")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    """Keep the many small stores in memory if there is ample room, since a disk adds a fifth to the time."""
    # Integration tests run programs from their folders, which a memory disk may forbid.
    is_free_to = config.option.markexpr == "not integration" and "TMPDIR" not in os.environ
    if is_free_to and os.access(MEMORY_DISK, os.W_OK) and shutil.disk_usage(MEMORY_DISK).free > 4e9:
        os.environ["TMPDIR"] = tempfile.tempdir = str(MEMORY_DISK)


@pytest.fixture(scope="session")
def shared_store(tmp_path_factory, worker_id):
    """Gives the store of a name, which the first worker to need it makes with ``make(store)``. Do not change it."""
    root = tmp_path_factory.getbasetemp()
    root = root if worker_id == "master" else root.parent

    def get(name, make, *, copy_of=None):
        folder = root / f"shared-{name}"
        with portalocker.Lock(folder.with_suffix(".lock"), timeout=math.inf, check_interval=0.05):
            if not (folder / "finished").exists():
                shutil.rmtree(folder, ignore_errors=True)
                if copy_of:
                    shutil.copytree(copy_of, folder / "store")
                make(folder / "store")
                (folder / "finished").touch()
        return folder / "store"

    return get


@pytest.fixture(scope="session")
def sample_store(shared_store):
    """The bundled stories, built once. Do not change it: take `sample_copy`."""
    return shared_store("sample", lambda store: aser_rdf.build(resources.EXAMPLES / "stories", store=store, workers=1))


@pytest.fixture(scope="session")
def slim_store(shared_store, sample_store):
    """The sample without token nodes. Do not change it."""
    return shared_store("slim", lambda store: aser_rdf.build(store=store, slim=True), copy_of=sample_store)


@pytest.fixture(scope="session")
def concept_store(shared_store, sample_store):
    """The sample with its concepts. Do not change it."""
    return shared_store("concepts", lambda store: aser_rdf.conceptualize(store=store), copy_of=sample_store)


@pytest.fixture
def sample_graph(sample_store):
    with aser_rdf.open_graph(sample_store) as graph:
        yield graph


@pytest.fixture
def sample_copy(sample_store, tmp_path):
    return shutil.copytree(sample_store, tmp_path / "sample-copy")


@pytest.fixture
def store_of(tmp_path_factory):
    """Makes a store from a text, or from rows of head, type, tail and weight."""

    def make(content, **options):
        folder = tmp_path_factory.mktemp("made")
        if isinstance(content, str):
            (folder / "text.txt").write_text(content, encoding="utf-8")
            aser_rdf.build(folder / "text.txt", store=folder / "store", workers=1, **options)
        else:
            lines = ("\t".join(map(str, row)) + "\n" for row in content)
            (folder / "edges.tsv").write_text("".join(lines), encoding="utf-8")
            aser_rdf.import_graph(folder / "edges.tsv", store=folder / "store", **options)
        return folder / "store"

    return make


@pytest.fixture
def cli():
    """Runs a command in this process, and checks its exit status."""

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(main, [str(each) for each in arguments], input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(scope="session")
def layered_store(shared_store):
    """One story, with every derived layer. Do not change it."""

    def make(store):
        aser_rdf.build(resources.EXAMPLES / "stories" / "kitchen.txt", store=store, workers=1)
        add_every_layer(store)

    return shared_store("layered", make)


@pytest.fixture(scope="session")
def slim_layered_store(shared_store, layered_store):
    """That story without token nodes, and every layer derived again from that. Do not change it."""

    def make(store):
        aser_rdf.build(store=store, slim=True)
        add_every_layer(store)

    return shared_store("slim-layered", make, copy_of=layered_store)


@pytest.fixture(scope="session")
def incident_store(shared_store):
    """The bundled table of incident reports, with its fields. Do not change it."""
    table = resources.EXAMPLES / "incidents.csv"
    options = {"text_field": "narrative", "id_field": "id", "keep_fields": "all"}
    return shared_store("incidents", lambda store: aser_rdf.build(table, store=store, workers=1, **options))


@pytest.fixture
def incident_graph(incident_store):
    with aser_rdf.open_graph(incident_store) as graph:
        yield graph
