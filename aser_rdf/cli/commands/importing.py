"""``import``."""

from typing import Any

import click

import aser_rdf
from aser_rdf.cli.commands.building import print_report
from aser_rdf.cli.groups import main
from aser_rdf.cli.options import base_iri_option, encoding_option, store_option


@main.command("import")
@click.argument("file")
@store_option
@base_iri_option
@encoding_option
def import_(file: str, **options: Any) -> None:
    """Add an edge list to the store."""
    print_report(aser_rdf.import_graph(file, **options))
