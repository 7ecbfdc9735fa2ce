"""A graph's links as Boolean matrices over numbered nodes."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pyarrow as pa
import pyoxigraph as ox
from scipy.sparse import csr_array

from aser_rdf import progress
from aser_rdf.graph.iris import ID_LENGTH
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import load_query
from aser_rdf.graph.sparql import bind, python_value, shipped
from aser_rdf.graph.tables import connect
from aser_rdf.graph.vocabulary import ASER, RDFS
from aser_rdf.mining.matrices import from_pairs
from aser_rdf.model import DISCOURSE_TYPES, RelationType

NodeKind = Literal["eventuality", "concept"]
CLASS_OF_KIND = {"eventuality": ASER.Eventuality, "concept": ASER.ConceptualizedEventuality}


class Link(NamedTuple):
    """A step of a meta-path: a relation type, or one of the two ways between a concept and its instances."""

    source: NodeKind
    name: str
    target: NodeKind


CONCEPTUALIZATION = Link("eventuality", "Conceptualization", "concept")
CONCEPT_INSTANTIATION = Link("concept", "ConceptInstantiation", "eventuality")


@dataclass(frozen=True)
class Network:
    graph: Graph
    #: Each node's IRI after the base, sorted.
    names: pa.StringArray
    links: dict[Link, csr_array]

    @property
    def edges(self) -> dict[RelationType, csr_array]:
        """The matrices of a network with one kind of node."""
        return {RelationType(link.name): matrix for link, matrix in self.links.items()}

    def node(self, number: int) -> ox.NamedNode:
        return ox.NamedNode(self.graph.iris.base + self.names[number].as_py())

    def label(self, number: int) -> str:
        triple = next(self.graph.database.quads_for_pattern(self.node(number), RDFS.label, None))
        return str(python_value(triple.object))


def kind_of(concepts: bool) -> NodeKind:
    return "concept" if concepts else "eventuality"


def read_network(graph: Graph, kinds: Collection[NodeKind], *, co_occurrence: bool) -> Network:
    """The weighted edges among nodes of these kinds, and the links between the kinds. Derived edges are left out."""
    if "concept" in kinds:
        graph.require_layer("concepts")
    sources = list(_sources(graph, kinds, RelationType if co_occurrence else DISCOURSE_TYPES))
    with connect() as database, progress.task("Reading edges", len(sources)) as advance:
        database.execute("CREATE TABLE links (number TINYINT, source VARCHAR, target VARCHAR)")
        for number, (link, source, query) in enumerate(sources):
            # Turning a term back into text is Oxigraph's dearest step, and a link's IRI holds the ids of both ends.
            columns = f"""
                '{link.source}/' || left(split_part(link, '/', -1), {ID_LENGTH}) AS source,
                '{link.target}/' || right(link, {ID_LENGTH}) AS target
            """
            load_query(database, source, "part", query, columns)
            database.execute(f"INSERT INTO links SELECT {number}, source, target FROM part; DROP TABLE part")
            advance(1)
        database.execute("""
            CREATE TABLE nodes AS SELECT name, (row_number() OVER (ORDER BY name) - 1)::INTEGER AS place
            FROM (SELECT source AS name FROM links UNION SELECT target FROM links)
        """)
        names = database.sql("SELECT name FROM nodes ORDER BY place").to_arrow_table()["name"].combine_chunks()
        rows = database.sql("""
            SELECT number, sources.place AS source, targets.place AS target
            FROM links JOIN nodes sources ON source = sources.name JOIN nodes targets ON target = targets.name
        """).fetchnumpy()

    links = {}
    for number, (link, _, _) in enumerate(sources):
        chosen = rows["number"] == number
        links[link] = from_pairs(rows["source"][chosen], rows["target"][chosen], len(names))
    if CONCEPT_INSTANTIATION in links:
        links[CONCEPTUALIZATION] = links[CONCEPT_INSTANTIATION].T.tocsr()
    return Network(graph, names, links)


def _sources(
    graph: Graph, kinds: Collection[NodeKind], types: Collection[RelationType]
) -> Iterator[tuple[Link, Graph, str]]:
    """Each link, with where and how to read it."""
    # The observed triples have a database of their own, which spares telling them from millions of derived ones.
    database = ox.Store.read_only(str(graph.generation.observed))
    observed = Graph(graph.folder, graph.generation, graph.manifest, database, pin=None)
    for kind in kinds:
        source, query = (graph, "concept-edges") if kind == "concept" else (observed, "observed-edges")
        for name in types:
            yield Link(kind, str(name), kind), source, bind(shipped(f"mining/{query}"), type=ASER[name])
    if len(kinds) == 2:
        yield CONCEPT_INSTANTIATION, graph, shipped("mining/conceptualizations")
