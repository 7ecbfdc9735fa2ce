"""Conducting a partitioned export."""

import logging
import math
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from aser_rdf import progress
from aser_rdf.building.pools import JobPool, available_cores, open_pool
from aser_rdf.errors import UsageError
from aser_rdf.formats.derived import derived_ntriples
from aser_rdf.formats.partitions import parcels
from aser_rdf.formats.partitions.destination import drafting, publish
from aser_rdf.formats.partitions.parts import PART_FORMATS, PartFile, write_part
from aser_rdf.formats.partitions.rounds import ROUNDS, Plan, run_round, split_shards
from aser_rdf.graph.declarations import check_layer_name
from aser_rdf.graph.description import describe
from aser_rdf.graph.folder import StoreFolder, StorePath
from aser_rdf.graph.loading import as_stored
from aser_rdf.graph.manifest import FORMAT_VERSION
from aser_rdf.graph.reader import open_current
from aser_rdf.graph.shards import ShardFolder, Shards

log = logging.getLogger(__name__)

#: The shards of about 800,000 words, which a job sums in under a gigabyte. Each job costs 0.2 s to set up.
BYTES_PER_PARTITION = 16_000_000
#: Each job sends a parcel to every job of the next round, so past this number partitions grow instead.
USUAL_MOST_PARTITIONS = 512
MOST_PARTITIONS = 4_096

RESTARTS = 2


@dataclass(frozen=True)
class PartitionReport:
    """What a partitioned export wrote."""

    #: The names of the parts, within the folder.
    files: list[str]
    triples: int
    bytes: int


def export_partitions(
    url: str | os.PathLike[str],
    *,
    store: StorePath = None,
    format: str = "ntriples",
    layers: Iterable[str] | None = None,
    slim: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    partitions: int | None = None,
) -> PartitionReport:
    """Write the triples of ``export`` to a folder or an fsspec URL, in many files of ``ntriples`` or ``parquet``.

    The graph is summed from the shards, by local ``workers`` or on the Dask cluster at ``scheduler``, so the store
    need not be loaded. Every worker must reach ``url``. The folder holds a whole export if, and only if, it has a
    ``_manifest.json``. An earlier export there is replaced, once the new one is ready.
    """
    if format not in PART_FORMATS:
        raise UsageError(f"a partitioned export is written as {' or '.join(PART_FORMATS)}, not as {format}")
    if os.fspath(url).strip() in ("", "-"):
        raise UsageError("a partitioned export needs a folder or a URL; name it with -o")
    if workers is not None and workers < 1:
        raise UsageError(f"the number of workers must be 1 or more, not {workers}")
    if partitions is not None and not 1 <= partitions <= MOST_PARTITIONS:
        raise UsageError(f"the number of partitions must be from 1 to {MOST_PARTITIONS:,}, not {partitions}")
    with open_current(StoreFolder.at(store)) as graph:
        manifest = graph.manifest
        chosen = list(manifest.layers if layers is None else dict.fromkeys(map(check_layer_name, layers)))
        if manifest.format < FORMAT_VERSION:
            log.warning("%s has an earlier format, so this is the graph that `aser-rdf migrate` would give", graph.path)
        for name in chosen:
            graph.require_layer(name)
        folder = ShardFolder(graph.folder.shards)
        shards = folder.of(manifest)
        folder.require_intact(shards)
        size = folder.size(path.name for path in shards)
        needed = min(1 + size // BYTES_PER_PARTITION, USUAL_MOST_PARTITIONS)
        workers = min(workers or min(available_cores(), needed), partitions or max(needed, len(shards)))
        settings = replace(manifest.settings, slim=slim or manifest.settings.slim)
        with drafting(url) as drafts:
            with open_pool(workers, scheduler, restarts=RESTARTS) as pool:
                plan = Plan(settings, drafts, format, partitions or max(needed, min(pool.size, len(shards))))
                parts, counts = _write_observed(plan, pool, _bundles(shards, size / plan.partitions))
            if chosen:
                parts["layers"] = [write_part(drafts, format, derived_ntriples(graph, chosen, slim=settings.slim))]
            triples = sum(part.triples for kind in parts.values() for part in kind)
            description = describe(replace(manifest, counts=counts), triples, chosen)
            parts["description"] = [write_part(drafts, format, [as_stored(description)])]
            return _publish(plan, parts)


def _bundles(shards: Shards, size: float) -> list[Shards]:
    """The shards, in bundles of about this many bytes."""
    bundles: dict[int, dict[Path, Mapping[str, str]]] = {}
    filled = 0
    for path, sources in shards.items():
        bundles.setdefault(math.floor(filled / size), {})[path] = sources
        filled += path.stat().st_size
    return list(bundles.values())


def _write_observed(
    plan: Plan, pool: JobPool, bundles: list[Shards]
) -> tuple[dict[str, list[PartFile]], dict[str, int]]:
    """The parts of each round, and how many nodes each class has."""
    posts, parts, counts = [], {}, Counter[str]()
    with progress.task("Exporting", len(bundles) + len(ROUNDS) * plan.partitions) as advance:
        contents = ([(path.read_bytes(), sources) for path, sources in bundle.items()] for bundle in bundles)
        for _, sent in pool.run(partial(split_shards, plan), enumerate(contents)):
            posts += sent
            advance(1)
        for round in ROUNDS:
            written = {}
            for number, outcome in pool.run(partial(run_round, plan, round), enumerate(parcels.inboxes(posts, round))):
                written[number] = outcome.part
                counts.update(outcome.counts)
                posts += outcome.posts
                advance(1)
            parts[round] = [written[number] for number in sorted(written)]
    return parts, dict(counts)


def _publish(plan: Plan, parts: Mapping[str, list[PartFile]]) -> PartitionReport:
    named = {}
    for kind, written in parts.items():
        filled = [part for part in written if part.triples]
        for number, part in enumerate(filled, 1):
            named[f"{kind}-{number:05}-of-{len(filled):05}{PART_FORMATS[plan.format].suffix}"] = part
    report = PartitionReport(
        list(named), sum(part.triples for part in named.values()), sum(part.bytes for part in named.values())
    )
    files = [{"name": name, "triples": part.triples, "bytes": part.bytes} for name, part in named.items()]
    manifest = {"format": plan.format, "slim": plan.settings.slim, "triples": report.triples, "files": files}
    publish(plan.drafts, {part.draft: name for name, part in named.items()}, manifest)
    return report
