"""``infer next`` and ``infer support``."""

import logging
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import aser_rdf
from aser_rdf.cli.commands.show import quoted
from aser_rdf.cli.groups import infer
from aser_rdf.cli.options import listing_options, store_option
from aser_rdf.cli.output import print_rows, printable

log = logging.getLogger(__name__)


@infer.command()
@click.argument("text")
@click.argument("answer", required=False)
@click.option("--min-score", type=float, metavar="X", help="Leave out triples that score less.")
@click.option("--explain", is_flag=True, help="Show the store's sentences behind each triple.")
@store_option
@listing_options()
def support(text: str, store: Path | None, output_format: str, **options: Any) -> None:
    """List the commonsense triples that join the parts of a text.

    TEXT is a passage, or - for standard input. With ANSWER it is a question, and each triple has one end in either.
    The triples are those that `convert conceptnet` and `convert atomic` add.
    """
    if text == "-":
        text = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    with aser_rdf.open_graph(store) as graph:
        triples = aser_rdf.infer_support(graph, text, **options)
    if not triples:
        ends = "both ends in the text" if options["answer"] is None else "one end in the question and one in the answer"
        log.warning("no stored triple has %s", ends)
    if output_format == "table" and options["explain"]:
        for each in triples:
            print(printable(f"{each.head} --{each.relation}--> {each.tail}  ({each.score:.4g})"))
            print(printable(f'  joins "{each.head_text}" and "{each.tail_text}"'))
            for passage in each.evidence:
                print(f"    {quoted(passage)}")
    elif triples or output_format != "table":
        rows = [asdict(each) for each in triples]
        for row, each in zip(rows, triples, strict=True) if output_format != "json" else ():
            row["evidence"] = " | ".join(map(quoted, each.evidence))
        columns = ["head", "relation", "tail", "score", "head_text", "tail_text", *["evidence"] * options["explain"]]
        print_rows(rows, columns, output_format)
