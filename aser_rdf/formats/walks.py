"""Verbalised walks as JSON Lines."""

import json

from aser_rdf.applications.walks.sampling import DEFAULT_LENGTH, sample_walks
from aser_rdf.formats.output import Export, text_output
from aser_rdf.graph.reader import Graph


def write_walks(graph: Graph, export: Export) -> None:
    """One ``Walk`` on each line."""
    chosen = export.selection
    walks = sample_walks(
        graph,
        export.walks,
        length=DEFAULT_LENGTH if export.walk_length is None else export.walk_length,
        seed=export.seed or 0,
        split=export.split,
        where=list(map(str, chosen.conditions)),
        types=chosen.types,
        min_weight=chosen.min_weight,
    )
    with text_output(export.path) as output:
        for walk in walks:
            print(json.dumps(walk, default=vars, ensure_ascii=False), file=output)
