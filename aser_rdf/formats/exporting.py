"""Choosing an export's format, and checking its options."""

import logging
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from aser_rdf.building.slices import sliced
from aser_rdf.errors import UsageError
from aser_rdf.formats.names import FORMATS
from aser_rdf.formats.output import COMPRESSORS, Export
from aser_rdf.graph.declarations import check_layer_name
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.selection import EVERYTHING, Selection, Where

log = logging.getLogger(__name__)


def export(
    graph: Graph,
    path: str | os.PathLike[str] | None = None,
    *,
    format: str | None = None,
    layers: Iterable[str] | None = None,
    graph_iri: str | None = None,
    min_score: float | None = None,
    top_k: int | None = None,
    split: str | None = None,
    where: Where = (),
    types: str | Iterable[str] | None = None,
    min_weight: float | None = None,
    groups: bool = False,
    slim: bool = False,
    walks: int | None = None,
    walk_length: int | None = None,
    seed: int | None = None,
) -> None:
    """Write a graph to a file, or to standard output. The file's name implies the format and the compression.

    ``layers`` are the derived layers to include: by default all of them, in the RDF formats. ``where`` holds
    conditions on the documents' fields, as in ``slice_graph``, and ``types`` and ``min_weight`` choose the edges. With
    any of those three, the layers are left out. ``groups`` writes the groups and their edges in place of the observed
    ones, in the formats that are not RDF. ``slim`` leaves token nodes out of RDF, as a slim store always does.
    ``walks``, ``walk_length`` and ``seed`` are the ``count``, ``length`` and ``seed`` of ``sample_walks``.
    """
    target = None if path in (None, "-") else Path(path)
    format = format or _implied_format(target)
    if format not in FORMATS:
        raise UsageError(f"unknown format {format!r}; the formats are {', '.join(FORMATS)}")
    chosen = None if layers is None else tuple(dict.fromkeys(map(check_layer_name, layers)))
    selection = replace(Selection.of(where, types, min_weight), groups=groups)
    _check_options(format, layers=chosen, graph_iri=graph_iri, min_score=min_score, top_k=top_k, split=split)
    _check_options(format, where=selection.conditions or None, types=types, min_weight=min_weight)
    _check_options(format, groups=groups or None, slim=slim or None, walks=walks, walk_length=walk_length, seed=seed)
    if selection != EVERYTHING and "layers" in FORMATS[format].options:
        if chosen:
            raise UsageError("layers are of the whole graph, and cannot go with --where, --types or --min-weight")
        if chosen is None and graph.manifest.layers:
            log.warning("left out the layers, which were derived from the whole graph")
        chosen = ()
    request = Export(
        target, format, chosen, graph_iri, min_score, top_k, split, selection, slim, walks, walk_length, seed
    )
    write = resolve_name(f"{__package__}.{FORMATS[format].writer}")
    with sliced(graph, EVERYTHING if FORMATS[format].selects else selection) as part:
        write(part, request)


def _check_options(format: str, **options: object) -> None:
    for option, value in options.items():
        if value is not None and option not in FORMATS[format].options:
            takers = ", ".join(name for name, each in FORMATS.items() if option in each.options)
            flag = "--" + option.removesuffix("_iri").replace("_", "-")
            raise UsageError(f"{flag} does not apply to {format}; it applies to {takers}")


def _implied_format(path: Path | None) -> str:
    if path is None:
        return "turtle"
    name = (path.stem if path.suffix.lower() in COMPRESSORS else path.name).lower()
    matches = {suffix: key for key, each in FORMATS.items() for suffix in each.suffixes if name.endswith(suffix)}
    if not matches:
        raise UsageError(f"the name {path} implies no format; end it in .ttl, or give --format")
    return matches[max(matches, key=len)]
