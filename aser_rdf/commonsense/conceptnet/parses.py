"""The parses of a store's eventualities, from its shards.

``graph.scans`` gives the same, but takes six times as long, since Oxigraph must turn each token's IRI back into text.
"""

import glob
from collections.abc import Container, Iterator
from pathlib import Path

from aser_rdf.errors import StoreError
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import ScannedEventuality
from aser_rdf.graph.tables import connect
from aser_rdf.model import Eventuality, Token

_ROWS_PER_FETCH = 10_000

#: As in building/aggregate.sql, the commonest variant speaks for an eventuality.
_PARSES = f"""
    FROM (
        SELECT id, surface, tokens, sum(weight) AS weight
        FROM read_parquet($files, hive_partitioning = false) WHERE kind = 'eventuality' GROUP BY ALL
    )
    SELECT id, sum(weight) OVER (PARTITION BY id) AS frequency, surface,
        {", ".join(f"[token.{field} FOR token IN tokens]" for field in Token._fields)}
    QUALIFY frequency >= $least AND rank() OVER (PARTITION BY id ORDER BY weight DESC, surface, tokens) = 1
    ORDER BY id
"""


def read_parses(
    graph: Graph, wanted: Container[str] | None = None, scratch: Path | None = None
) -> Iterator[ScannedEventuality]:
    """The tokens and surface form of each eventuality, or of those with ``wanted`` IRIs, in the order of their IRIs."""
    files = []
    for source in graph.manifest.sources.values():
        for shard in (graph.folder.shards / name for name in source.shards):
            if not shard.is_file():
                raise StoreError(f"the shard {shard} is missing; build or import {source.name} again, or remove it")
            files.append(glob.escape(str(shard)))
    if not files:
        return
    settings, prefix = graph.manifest.settings, graph.iris.prefixes["eventuality"]
    with connect(scratch) as database:
        parameters = {"files": sorted(set(files)), "least": max(settings.min_frequency, 2 if settings.core else 1)}
        result = database.execute(_PARSES, parameters)
        while rows := result.fetchmany(_ROWS_PER_FETCH):
            for identifier, frequency, surface, *columns in rows:
                iri = prefix + identifier
                if wanted is None or iri in wanted:
                    tokens = tuple(map(Token, *columns)) if columns[0] else ()
                    yield ScannedEventuality(iri, frequency, Eventuality("", tokens=tokens, surface=surface))
