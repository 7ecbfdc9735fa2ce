"""``conceptualize``."""

from pathlib import Path

import click

from aser_rdf.cli.groups import main
from aser_rdf.cli.options import encoding_option, store_option


@main.command()
@click.option(
    "--taxonomy",
    metavar="FILE",
    help="Rows of concept, instance and count, as in Probase, or a SKOS or RDFS hierarchy.  [default: WordNet]",
)
@click.option(
    "--top-k", type=click.IntRange(min=1), metavar="N", default=5, show_default=True, help="The concepts of each noun."
)
@click.option(
    "--min-frequency",
    type=click.IntRange(min=1),
    metavar="N",
    help="Take only eventualities seen this often.  [default: 1, or 5 above 100,000 eventualities]",
)
@encoding_option
@store_option
def conceptualize(
    taxonomy: str | None, top_k: int, min_frequency: int | None, encoding: str, store: Path | None
) -> None:
    """Add concepts, such as "PersonX drink Beverage", and the edges between them."""
    from aser_rdf.concepts import layer

    made = layer.conceptualize(
        store=store, taxonomy=taxonomy, top_k=top_k, min_frequency=min_frequency, encoding=encoding
    )
    print(f"Made {made.concepts:,} concepts of {made.eventualities:,} eventualities, with {made.relations:,} edges.")
