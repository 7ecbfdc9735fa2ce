"""The export formats, and the file names that imply them. The command line reads this for ``--help``."""

from typing import NamedTuple


class Format(NamedTuple):
    #: ``module:function`` within this package. The function takes a graph and an ``Export``.
    writer: str
    suffixes: tuple[str, ...] = ()
    #: The fields of ``Export`` that apply.
    options: tuple[str, ...] = ()


_RANKED = ("min_score", "top_k", "split")

FORMATS = {
    "turtle": Format("rdf:write_rdf", (".ttl",), ("layers",)),
    "ntriples": Format("rdf:write_rdf", (".nt",), ("layers",)),
    "trig": Format("rdf:write_rdf", (".trig",), ("layers", "graph_iri")),
    "nquads": Format("rdf:write_rdf", (".nq",), ("layers", "graph_iri")),
    "jsonld": Format("rdf:write_rdf", (".jsonld",), ("layers", "graph_iri")),
    "rdfxml": Format("rdf:write_rdf", (".rdf", ".owl", ".xml"), ("layers",)),
    "edges": Format("edges:write_edge_list", (".tsv",)),
    "kgtk": Format("kgtk:write_kgtk", (".kgtk", ".kgtk.tsv"), ("layers", "min_score", "top_k")),
    "aser-db": Format("aser_db:write_aser_db", (".db", ".sqlite")),
    "conceptnet": Format("commonsense:write_conceptnet", (".conceptnet.csv",), _RANKED),
    "atomic": Format("commonsense:write_atomic", (".atomic.tsv",), _RANKED),
    "atomic-v4": Format("commonsense:write_atomic_v4", (".atomic.csv",), _RANKED),
    "comet": Format("commonsense:write_comet", (), (*_RANKED, "layers")),
    "sssom": Format("sssom:write_sssom", (".sssom.tsv",), ("min_score",)),
}
