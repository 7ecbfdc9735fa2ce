"""``validate``."""

from dataclasses import asdict
from itertools import islice
from pathlib import Path

import click

import aser_rdf
from aser_rdf.cli.groups import main
from aser_rdf.cli.options import listing_options, store_option
from aser_rdf.cli.output import print_rows


@main.command()
@store_option
@listing_options(limit=100)
def validate(store: Path | None, output_format: str, limit: int | None) -> None:
    """Check the graph against the SHACL shapes. The exit status is 1 if it does not conform."""
    from aser_rdf.graph.reader import warn_of_stale_layers

    with aser_rdf.open_graph(store) as graph:
        warn_of_stale_layers(graph.manifest)
        violations = list(islice(aser_rdf.validate(graph), limit))
    if violations or output_format != "table":
        print_rows(map(asdict, violations), ["node", "path", "constraint", "value"], output_format)
    else:
        print(f"The graph conforms to the shapes ({len(graph):,} triples).")
    if violations:
        count = f"{len(violations):,}{' or more' if len(violations) == limit else ''}"
        raise click.ClickException(f"{graph.path} does not conform to the shapes; violations: {count}")
