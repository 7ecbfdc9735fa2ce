"""The namespaces of the ontology and of the vocabularies that it builds on."""

from pyoxigraph import NamedNode

from aser_rdf.model import RelationType


class Namespace:
    """Makes terms: ``ASER.head``, or ``ASER["s-v-o"]`` for a name that is no Python identifier."""

    def __init__(self, iri: str) -> None:
        self.iri = iri

    def __getitem__(self, name: str) -> NamedNode:
        return NamedNode(self.iri + name)

    def __getattr__(self, name: str) -> NamedNode:
        if name.startswith("_"):
            raise AttributeError(name)
        # Stored on the instance, so that a term used in a hot loop is made once.
        term = self.__dict__[name] = self[name]
        return term

    def local_name(self, term: NamedNode) -> str:
        return term.value.removeprefix(self.iri)


ASER = Namespace("https://w3id.org/aser-rdf/ontology#")
DCTERMS = Namespace("http://purl.org/dc/terms/")
ONTOLEX = Namespace("http://www.w3.org/ns/lemon/ontolex#")
OWL = Namespace("http://www.w3.org/2002/07/owl#")
PROV = Namespace("http://www.w3.org/ns/prov#")
RDF = Namespace("http://www.w3.org/1999/02/22-rdf-syntax-ns#")
RDFS = Namespace("http://www.w3.org/2000/01/rdf-schema#")
SKOS = Namespace("http://www.w3.org/2004/02/skos/core#")
VOID = Namespace("http://rdfs.org/ns/void#")
XSD = Namespace("http://www.w3.org/2001/XMLSchema#")

PREFIXES = {
    "aser": ASER.iri,
    "dcterms": DCTERMS.iri,
    "ontolex": ONTOLEX.iri,
    "owl": OWL.iri,
    "prov": PROV.iri,
    "rdf": RDF.iri,
    "rdfs": RDFS.iri,
    "skos": SKOS.iri,
    "void": VOID.iri,
    "xsd": XSD.iri,
}


def direct_property(relation_type: RelationType) -> NamedNode:
    """The property from an edge's head to its tail, such as ``aser:reason``."""
    return ASER[relation_type.property_name]


def edge_property(relation_type: RelationType) -> NamedNode:
    """The property from a head to its weighted ``aser:Relation`` nodes of one type, such as ``aser:reasonEdge``.

    It spares a query the head's edges of every other type, which is what makes hubs fast.
    """
    return ASER[relation_type.property_name + "Edge"]
