"""Our SHACL validation, against pySHACL."""

from collections import Counter

import pyshacl
import pytest
import rdflib
from pyoxigraph import Literal, NamedNode, Quad, RdfFormat
from rdflib.namespace import SH

import aser_rdf
from aser_rdf import resources
from aser_rdf.graph.transaction import transaction
from aser_rdf.graph.vocabulary import ASER, RDF, RDFS


def test_a_graph_with_every_layer_conforms(layered_store, cli):
    assert "conforms" in cli("validate", "--store", layered_store).stdout


@pytest.fixture
def broken_store(store_of):
    store = store_of("I ordered a pizza because I was hungry.")
    with transaction(store) as change:

        def first(predicate):
            return next(change.observed.quads_for_pattern(None, predicate, None))

        edge, token, passage = (first(each).subject for each in (ASER.weight, ASER.index, ASER.start))
        removed = [first(ASER.weight), first(ASER.token), first(ASER.start)]
        added = [
            Quad(edge, ASER.weight, Literal(-1)),
            Quad(edge, ASER.head, NamedNode("urn:nowhere")),
            Quad(edge, RDF.type, ASER.DerivedRelation),
            Quad(token, ASER.tag, NamedNode("urn:tag")),
            Quad(passage, ASER.start, Literal(999)),
            Quad(first(ASER.word).object, RDFS.label, Literal("mot", language="fr")),
        ]
        change.patch_observed(removed=removed, added=added)
        change.commit()
    return store


def test_violations_agree_with_pyshacl(broken_store, cli):
    with aser_rdf.open_graph(broken_store) as graph:
        ours = Counter((each.node, each.constraint.split()[0].lower()) for each in aser_rdf.validate(graph))
        data = rdflib.Graph().parse(data=graph.database.dump(format=RdfFormat.N_QUADS), format="nt")
    shapes = rdflib.Graph()
    for path in (resources.ONTOLOGY / "shapes").glob("*.ttl"):
        shapes.parse(path)
    _, report, _ = pyshacl.validate(data, shacl_graph=shapes)
    theirs = Counter(
        (
            str(report.value(result, SH.focusNode)),
            "sh:" + component.fragment.removesuffix("ConstraintComponent").lower(),
        )
        for result, component in report.subject_objects(SH.sourceConstraintComponent)
    )
    assert ours == theirs
    assert len({constraint for _, constraint in ours}) >= 7
    assert "sh:minCount 1" in cli("validate", "--store", broken_store, status=1).stdout
