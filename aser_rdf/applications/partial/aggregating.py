"""``aggregate``: partial information, written as the ``partial`` layer."""

import math
from pathlib import Path

from aser_rdf.applications.partial.sharing import count_shared
from aser_rdf.errors import UsageError
from aser_rdf.graph.folder import StorePath
from aser_rdf.graph.layers import write_layer
from aser_rdf.graph.scans import scan_tables
from aser_rdf.graph.tables import count_rows, run_script

LAYER = "partial"


def aggregate(*, store: StorePath = None, min_weight: float = 0) -> int:
    """Add the layer of partial information in place of any earlier one, and return how many edges it has.

    An ``aser:PartialEdge`` sums the observed edges whose ends have the same two patterns and share a participant in the
    same way, such as "X eat Y" and "X be hungry". Those that weigh less than ``min_weight`` are left out.
    """
    if not 0 <= min_weight < math.inf:
        raise UsageError(f"the least weight must be a number from 0 up, not {min_weight}")
    with (
        write_layer(store, LAYER, {"min_weight": min_weight}) as writer,
        scan_tables(writer.graph, writer.scratch) as database,
    ):
        count_shared(writer.graph, database)
        run_script(database, Path(__file__).with_suffix(".sql"), min_weight=min_weight)
        writer.add_rows(database, "FROM partial_triples")
        writer.layer.counts["edges"] = edges = count_rows(database, "kept_edges")
    return edges
