"""KGTK's edge file: the commonsense triples best first, then the observed edges heaviest first."""

import logging
import re
from collections.abc import Iterator
from itertools import chain

from aser_rdf.commonsense.assertions import Assertion
from aser_rdf.commonsense.conceptnet.uris import concept_uri
from aser_rdf.commonsense.relations import layer_of
from aser_rdf.formats.commonsense import HOW_TO_CONVERT, commonsense_layers, select_assertions
from aser_rdf.formats.output import Export, text_output
from aser_rdf.graph.iris import Iris, content_id
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import scan_tables
from aser_rdf.graph.tables import fetch_rows

log = logging.getLogger(__name__)

COLUMNS = ("id", "node1", "label", "node2", "node1;label", "node2;label", "weight", "source")

_ESCAPES = {"\\": r"\\", '"': r"\"", "|": r"\|", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
_OBSERVED = """
    SELECT relation_id(head, type, tail), head, type, tail, head_label, tail_label, weight
    FROM labelled_relations
    ORDER BY weight DESC, head, type, tail
"""


def write_kgtk(graph: Graph, export: Export) -> None:
    """``min_score`` and ``top_k`` apply to the commonsense triples. Observed edges have no score, and are all kept."""
    layers = commonsense_layers(graph, export)
    if not layers and export.layers is None:
        log.warning("writing only the observed edges; for commonsense triples too, %s first", HOW_TO_CONVERT)
    assertions = select_assertions(graph, export, layers)
    rows = chain([COLUMNS], (_assertion_row(each, graph.iris) for each in assertions), _observed_rows(graph))
    with text_output(export.path) as output:
        output.writelines("\t".join(row) + "\n" for row in rows)


def _assertion_row(assertion: Assertion, iris: Iris) -> tuple[str, ...]:
    """ConceptNet's nodes and relations go by their own names, and ATOMIC's relations by ``at:``, as in CSKG."""
    head, relation, tail = assertion.triple
    layer = layer_of(relation, head)
    if layer == "conceptnet":
        edge = concept_uri(head), f"/r/{relation}", concept_uri(tail)
    else:
        edge = f"phrase:{content_id(head)}", f"at:{relation}", f"phrase:{content_id(tail)}"
    return (
        f"assertion:{iris.id_of(assertion.iri(iris))}",
        *edge,
        _string(head),
        _string(tail),
        str(assertion.score),
        layer,
    )


def _observed_rows(graph: Graph) -> Iterator[tuple[str, ...]]:
    with scan_tables(graph) as database:
        for identifier, head, name, tail, *labels, weight in fetch_rows(database, _OBSERVED):
            edge = f"eventuality:{head}", f"aser:{name}", f"eventuality:{tail}"
            yield f"relation:{identifier}", *edge, *map(_string, labels), str(weight), "observed"


def _string(text: str) -> str:
    """A value's first character tells KGTK its type, so all text is quoted."""
    escaped = re.sub(r'[\\"|\x00-\x1f\x85\u2028\u2029]', lambda found: _ESCAPES.get(found[0], " "), text)
    return f'"{escaped}"'
