"""Importing a graph from a file."""

import os

from aser_rdf.building.imports import add_edge_list
from aser_rdf.building.sources import BuildReport, update_sources
from aser_rdf.corpus import find_inputs
from aser_rdf.graph.folder import StorePath


def import_graph(
    path: str | os.PathLike[str], *, store: StorePath = None, base_iri: str | None = None, encoding: str = "utf-8"
) -> BuildReport:
    """Add an edge list to a store."""
    with update_sources(store, base_iri=base_iri) as update:
        for origin in find_inputs([path]):
            add_edge_list(update, origin, encoding)
        update.stage()
        return update.commit()
