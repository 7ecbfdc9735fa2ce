"""``mine patterns`` and ``convert conceptnet``."""

from pathlib import Path
from typing import Any

import click

import aser_rdf
from aser_rdf.cli.commands.commonsense import min_score_option, print_report, ranker_option
from aser_rdf.cli.groups import convert, mine
from aser_rdf.cli.options import count_option, encoding_option, listing_options, store_option
from aser_rdf.cli.output import print_rows


@mine.command()
@click.option("--seeds", metavar="FILE", multiple=True, required=True, help="Known triples. May be repeated.")
@store_option
@click.option(
    "--min-score",
    type=click.FloatRange(0, 1, max_open=True),
    default=0.05,
    show_default=True,
    metavar="X",
    help="Keep patterns with more than this share of their relation's scores.",
)
@count_option("--min-seeds", "Keep patterns that join this many distinct seeds.", default=1)
@encoding_option
@listing_options()
def patterns(seeds: tuple[str, ...], store: Path | None, output_format: str, **options: Any) -> None:
    """Find the paths that express ConceptNet's relations in the graph.

    A seed file is ConceptNet's dump, a file of Li et al. 2016 (relation, head, tail, weight), or TSV with head,
    relation and tail. Save the result with --format tsv, and `convert conceptnet --patterns` will apply it.
    """
    from aser_rdf.commonsense.conceptnet.matching import pattern_query
    from aser_rdf.commonsense.conceptnet.patterns import COLUMNS

    with aser_rdf.open_graph(store) as graph:
        found = aser_rdf.mine_patterns(graph, seeds, **options)
    rows = ({**pattern.to_row(), "sparql": pattern_query(pattern.path, graph.iris)} for pattern in found)
    print_rows(rows, COLUMNS.names, output_format)


@convert.command()
@store_option
@click.option("--patterns", metavar="FILE", help="Apply these patterns.  [default: the shipped ones]")
@ranker_option
@min_score_option
@encoding_option
def conceptnet(**options: Any) -> None:
    """Add ranked ConceptNet-style triples, such as wolf CapableOf howl.

    `export --format conceptnet` then writes them, and `infer commonsense` looks them up.
    """
    print_report(aser_rdf.convert_conceptnet(**options), "ConceptNet")
