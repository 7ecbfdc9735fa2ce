"""``export``."""

from pathlib import Path
from typing import Any

import click

import aser_rdf
from aser_rdf.cli.groups import main
from aser_rdf.cli.options import count_option, store_option, where_option
from aser_rdf.formats.names import FORMATS


@main.command()
@store_option
@click.option("-o", "--output", metavar="FILE", help="The file to write.  [default: standard output]")
@click.option(
    "--format",
    type=click.Choice([*FORMATS, "parquet"], case_sensitive=False),
    help="The format.  [default: as the file's name implies, else turtle]",
)
@click.option("--layers", metavar="NAMES", help="The derived layers to include, with commas; or `none`, or `all`.")
@click.option("--slim", is_flag=True, help="Leave token nodes out of RDF.")
@where_option
@click.option("--types", metavar="A,B", multiple=True, help="Keep only edges of these relation types.")
@click.option("--min-weight", type=float, metavar="X", help="Keep only edges that weigh at least this much.")
@click.option("--groups", is_flag=True, help="Write the groups and their edges in place of the observed ones.")
@click.option("--graph", "graph_iri", metavar="IRI", help="Put the triples in this named graph.")
@click.option("--min-score", type=float, metavar="X", help="Leave out triples and links that score less.")
@count_option("--top-k", "Keep the best N tails of a head and relation.")
@click.option("--split", type=click.Choice(["train", "dev", "test"]), help="Write one split of the triples or walks.")
@count_option("--walks", "How many walks.  [default: as many as there are edges]")
@count_option("--walk-length", "The most edges in a walk.  [default: 3]")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same walks.  [default: 0]")
@click.option("--partitioned", is_flag=True, help="Write many files of ntriples or parquet, straight from the shards.")
@count_option("--partitions", "How many.  [default: by the store's size]")
@count_option("--workers", "Processes that write them.")
@click.option("--scheduler", metavar="ADDRESS", help="Write them on this Dask cluster.")
def export(
    store: Path | None,
    output: str | None,
    layers: str | None,
    types: tuple[str, ...],
    partitioned: bool,
    **options: Any,
) -> None:
    """Write the graph as RDF, or in another format.

    A FILE that ends in .gz, .bz2 or .xz is compressed. One that ends in .csv or .parquet gets the table of
    occurrences. For neo4j, FILE is a folder. With --partitioned, it is a folder or an fsspec URL. The format walks
    is JSON Lines of random walks said in English, for training language models.
    """
    chosen = None
    if layers not in (None, "all"):
        chosen = [name for name in str(layers).replace(",", " ").split() if name not in ("none", "observed")]
    options["types"] = ",".join(types) if types else None
    division = {name: options.pop(name) for name in ("partitions", "workers", "scheduler")}
    if not partitioned:
        _refuse(division | {"format parquet": options["format"] == "parquet"}, "needs --partitioned")
        with aser_rdf.open_graph(store) as graph:
            aser_rdf.export(graph, output, layers=chosen, **options)
        return
    content = {"format": options.pop("format") or "ntriples", "slim": options.pop("slim"), "layers": chosen}
    _refuse(options, "does not apply to --partitioned")
    report = aser_rdf.export_partitions(output or "", store=store, **content, **division)
    print(f"Wrote {report.triples:,} triples in {len(report.files):,} files of {report.bytes / 1e6:,.1f} MB in all.")


def _refuse(options: dict[str, Any], reason: str) -> None:
    for name, value in options.items():
        if value is not None and value is not False and value != ():
            raise click.UsageError(f"--{name.removesuffix('_iri').replace('_', '-')} {reason}")
