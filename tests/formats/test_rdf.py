"""RDF and edge list exports, read back by other parsers."""

import gzip
import re
import subprocess

import pytest
import rdflib
from rdflib.namespace import RDFS, VOID

import aser_rdf
from aser_rdf.formats import rdf
from aser_rdf.graph.vocabulary import ASER
from tests.support import triples_of

# Each has broken an IRI, a prefixed name or a weight in some other tool.
LABELS = ['Ann_"Bo"_Lee', "a label with spaces", "etc.", "back\\slash <b>&amp;", "=SUM(A1)", "naïve 😀", "bell\x07"]
WEIGHTS = [12345.678912345, 5e-16, 1 / 3, 1e21, 1.0, 0.1, 2.5]
SYNTAXES = {"ttl": "turtle", "nt": "nt", "trig": "trig", "nq": "nquads", "jsonld": "json-ld", "rdf": "xml"}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    rows = (f"{label}\tReason\tthe end\t{weight!r}\n" for label, weight in zip(LABELS, WEIGHTS, strict=True))
    (folder / "edges.tsv").write_text("".join(rows), encoding="utf-8")
    (folder / 'a "b".txt').write_text(
        'He said "\\n\x1b[0m". I ate a pizza\x0c because I was hungry \uffff.', encoding="utf-8"
    )
    aser_rdf.import_graph(folder / "edges.tsv", store=folder / "store")
    aser_rdf.build(folder / 'a "b".txt', store=folder / "store")
    with aser_rdf.open_graph(folder / "store") as graph:
        yield graph


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("suffix", SYNTAXES)
def test_rdflib_reads_every_syntax_exactly(awkward, tmp_path, suffix):
    aser_rdf.export(awkward, tmp_path / f"graph.{suffix}")
    read = rdflib.Dataset(default_union=True)
    read.parse(tmp_path / f"graph.{suffix}", format=SYNTAXES[suffix])
    assert [len(read)] == [len(awkward)] == [count.toPython() for count in read.objects(None, VOID.triples)]
    assert {weight.toPython() for weight in read.objects(None, rdflib.URIRef(ASER.weight.value))} == set(WEIGHTS)
    assert set(LABELS[:-1]) < {str(label) for label in read.objects(None, RDFS.label)}


@pytest.mark.integration
@pytest.mark.parametrize("suffix", ["ttl", "nt", "trig", "nq", "rdf"])
def test_rapper_counts_the_same(awkward, sample_graph, tmp_path, suffix):
    syntax = {"nt": "ntriples", "rdf": "rdfxml"}.get(suffix, SYNTAXES[suffix])
    for graph in (awkward, sample_graph):
        aser_rdf.export(graph, tmp_path / f"graph.{suffix}")
        command = ["rapper", "-c", "-i", syntax, tmp_path / f"graph.{suffix}"]
        said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        assert int(re.search(r"returned (\d+) triples", said)[1]) == len(graph)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_named_graph_holds_everything(awkward, tmp_path):
    aser_rdf.export(awkward, tmp_path / "graph.trig.gz", graph_iri="https://example.org/g")
    read = rdflib.Dataset()
    read.parse(data=gzip.decompress((tmp_path / "graph.trig.gz").read_bytes()), format="trig")
    assert len(read.graph(rdflib.URIRef("https://example.org/g"))) == len(awkward)


def test_leaving_layers_out_gives_the_graph_without_them(store_of, cli):
    store = store_of("I drank tea because I was thirsty.")
    plain = triples_of(store)
    aser_rdf.conceptualize(store=store)
    lines = cli("export", "--store", store, "--format", "ntriples", "--layers", "none").stdout.splitlines()
    assert sorted(line.removesuffix(" .") for line in lines) == sorted(plain)
    assert "PersonX" in cli("export", "--store", store).stdout


def test_an_edge_list_comes_back_the_same(awkward, tmp_path):
    aser_rdf.export(awkward, tmp_path / "first.tsv")
    aser_rdf.import_graph(tmp_path / "first.tsv", store=tmp_path / "store")
    with aser_rdf.open_graph(tmp_path / "store") as graph:
        aser_rdf.export(graph, tmp_path / "second.tsv")
    first, second = (sorted((tmp_path / name).read_bytes().splitlines()) for name in ("first.tsv", "second.tsv"))
    assert first == second
    assert len(first) == 1 + aser_rdf.stats(awkward)["relations"]


def test_a_failed_export_keeps_the_old_file(awkward, tmp_path, monkeypatch):
    def run_out_of_room(_quads, output, *_, **__):
        output.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(rdf, "serialize", run_out_of_room)
    (tmp_path / "graph.nq").write_text("old")
    with pytest.raises(aser_rdf.AserError, match=r"graph\.nq.*No space"):
        aser_rdf.export(awkward, tmp_path / "graph.nq", graph_iri="urn:g")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("graph.nq", "old")]
