"""The triples that every graph carries about itself: the ontology and a VoID description."""

import json
from collections.abc import Collection, Iterator

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from aser_rdf import resources
from aser_rdf.graph.iris import Iris
from aser_rdf.graph.manifest import Manifest
from aser_rdf.graph.vocabulary import ASER, DCTERMS, RDF, VOID

_PARTITIONED_CLASSES = ("Eventuality", "Relation", "Word", "Token", "Passage", "Document")


def ontology() -> set[Quad]:
    """Every module of the ontology. None has blank nodes, so two copies compare equal."""
    return {quad for path in resources.ONTOLOGY.glob("*.ttl") for quad in parse(path=path, format=RdfFormat.TURTLE)}


def describe(manifest: Manifest, data_triples: int, layers: Collection[str]) -> list[Quad]:
    """The description of a graph that holds ``data_triples`` and these layers. It counts itself too."""
    iris = Iris(manifest.settings.base_iri)
    dataset = iris.mint("dataset", "graph")
    quads = [*sorted(ontology(), key=str), *_void(dataset, iris, manifest, layers)]
    return [*quads, Quad(dataset, VOID.triples, Literal(data_triples + len(quads) + 1))]


def _void(dataset: NamedNode, iris: Iris, manifest: Manifest, layers: Collection[str]) -> Iterator[Quad]:
    yield Quad(dataset, RDF.type, VOID.Dataset)
    yield Quad(dataset, DCTERMS.title, Literal("An ASER graph of eventualities and their relations"))
    yield Quad(dataset, VOID.uriSpace, Literal(iris.base))
    yield Quad(dataset, VOID.vocabulary, NamedNode(ASER.iri))

    observed = iris.mint("dataset", "observed")
    yield Quad(dataset, VOID.subset, observed)
    yield Quad(observed, RDF.type, VOID.Dataset)
    for name in _PARTITIONED_CLASSES:
        partition = iris.mint("dataset", f"observed-{name}")
        yield Quad(observed, VOID.classPartition, partition)
        yield Quad(partition, VOID["class"], ASER[name])
        yield Quad(partition, VOID.entities, Literal(manifest.counts.get(name, 0)))

    for name in layers:
        subset = iris.mint("dataset", name)
        yield Quad(dataset, VOID.subset, subset)
        yield Quad(subset, RDF.type, VOID.Dataset)
        yield Quad(subset, ASER.layerName, Literal(name))
        yield Quad(subset, ASER.layerSettings, Literal(json.dumps(manifest.layers[name].settings, sort_keys=True)))
        yield Quad(subset, ASER.stale, Literal(name in manifest.stale_layers))
