"""``infer next`` and ``infer support``."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import aser_rdf
from aser_rdf.cli.commands.show import quoted
from aser_rdf.cli.groups import infer
from aser_rdf.cli.options import encoding_option, listing_options, store_option, where_option
from aser_rdf.cli.output import print_rows, printable

log = logging.getLogger(__name__)


@infer.command("next")
@click.argument("events", metavar="EVENT...", nargs=-1, required=True)
@click.option("--choice", "choices", metavar="EVENT", multiple=True, help="Rank only these. Repeat it for each.")
@click.option("--explain", is_flag=True, help="Show the sentences in which each answer followed.")
@where_option
@store_option
@listing_options(10)
def next_event(
    events: tuple[str, ...], choices: tuple[str, ...], store: Path | None, output_format: str, **options: Any
) -> None:
    """Rank what comes next in a chain of events with one protagonist.

    Each EVENT is plain English, a label or an IRI, as in: "Ann felt tired" "She went to bed". The first run learns
    the store's chains, and keeps them in the cache.
    """
    with aser_rdf.open_graph(store) as graph:
        answers = aser_rdf.infer_next(graph, events, choices=choices or None, **options)
    if not answers:
        log.warning("nothing new follows these events in any chain")
    if output_format != "table":
        columns = ["iri", "label", "score", "event", "match", "after", "documents"]
        _print_with_evidence(answers, columns, output_format, options["explain"])
    elif options["explain"]:
        for each in answers:
            print(printable(f"{each.event}  ({each.score:.4g}{'' if each.match == 'exact' else ', guessed'})"))
            if each.after:
                print(printable(f"  after {each.after}"))
            for passage in each.evidence:
                print(f"    {quoted(passage)}")
    elif answers:
        print_rows(map(asdict, answers), ["event", "score", "documents", "match", "after"], output_format)


@infer.command()
@click.argument("text")
@click.argument("answer", required=False)
@click.option("--min-score", type=float, metavar="X", help="Leave out triples that score less.")
@click.option("--explain", is_flag=True, help="Show the store's sentences behind each triple.")
@encoding_option
@store_option
@listing_options()
def support(text: str, encoding: str, store: Path | None, output_format: str, **options: Any) -> None:
    """List the commonsense triples that join the parts of a text.

    TEXT is a passage, or - for standard input. With ANSWER it is a question, and each triple has one end in either.
    The triples are those that `convert conceptnet` and `convert atomic` add.
    """
    if text == "-":
        from aser_rdf.corpus import open_text

        with open_text("-", encoding) as file:
            text = file.read()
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
        columns = ["head", "relation", "tail", "score", "head_text", "tail_text"]
        _print_with_evidence(triples, columns, output_format, options["explain"])


def _print_with_evidence(answers: Sequence[Any], columns: list[str], output_format: str, explain: bool) -> None:
    rows = [asdict(answer) for answer in answers]
    for row, answer in zip(rows, answers, strict=True) if output_format != "json" else ():
        row["evidence"] = " | ".join(map(quoted, answer.evidence))
    print_rows(rows, columns + ["evidence"] * explain, output_format)
