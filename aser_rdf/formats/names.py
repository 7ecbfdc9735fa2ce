"""The export formats, and the file names that imply them. The command line reads this for ``--help``."""

from typing import NamedTuple


class Format(NamedTuple):
    #: ``module:function`` within this package. The function takes a graph and an ``Export``.
    writer: str
    suffixes: tuple[str, ...] = ()
    #: The arguments of ``export`` that apply.
    options: tuple[str, ...] = ()
    #: Whether the writer applies ``Export.selection`` itself. Any other is given a slice of the graph.
    selects: bool = False


_CHOICE = ("where", "types", "min_weight")
_NETWORK = ("groups", *_CHOICE)
_RDF = ("layers", "slim", *_CHOICE)
_RANKED = ("min_score", "top_k", "split")
_WALKS = ("walks", "walk_length", "seed", "split")

FORMATS = {
    "turtle": Format("rdf:write_rdf", (".ttl",), _RDF),
    "ntriples": Format("rdf:write_rdf", (".nt",), _RDF),
    "trig": Format("rdf:write_rdf", (".trig",), (*_RDF, "graph_iri")),
    "nquads": Format("rdf:write_rdf", (".nq",), (*_RDF, "graph_iri")),
    "jsonld": Format("rdf:write_rdf", (".jsonld",), (*_RDF, "graph_iri")),
    "rdfxml": Format("rdf:write_rdf", (".rdf", ".owl", ".xml"), _RDF),
    "edges": Format("edges:write_edge_list", (".tsv",), _NETWORK, selects=True),
    "occurrences": Format("occurrences:write_occurrences", (".csv", ".parquet"), _NETWORK, selects=True),
    "graphml": Format("graph_xml:write_graphml", (".graphml",), _NETWORK, selects=True),
    "gexf": Format("graph_xml:write_gexf", (".gexf",), _NETWORK, selects=True),
    "neo4j": Format("neo4j:write_neo4j", (), _NETWORK, selects=True),
    "kgtk": Format("kgtk:write_kgtk", (".kgtk", ".kgtk.tsv"), ("layers", "min_score", "top_k", *_CHOICE)),
    "aser-db": Format("aser_db:write_aser_db", (".db", ".sqlite"), _CHOICE),
    "conceptnet": Format("commonsense:write_conceptnet", (".conceptnet.csv",), _RANKED),
    "atomic": Format("commonsense:write_atomic", (".atomic.tsv",), _RANKED),
    "atomic-v4": Format("commonsense:write_atomic_v4", (".atomic.csv",), _RANKED),
    "comet": Format("commonsense:write_comet", (), (*_RANKED, "layers")),
    "walks": Format("walks:write_walks", (".walks.jsonl",), (*_WALKS, *_CHOICE), selects=True),
    "sssom": Format("sssom:write_sssom", (".sssom.tsv",), ("min_score",)),
}
