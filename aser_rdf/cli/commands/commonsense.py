"""``convert atomic`` and ``infer commonsense``."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import aser_rdf
from aser_rdf.cli.commands.infer import back_off_option
from aser_rdf.cli.commands.show import quoted
from aser_rdf.cli.groups import convert, infer
from aser_rdf.cli.options import choice_option, listing_options, store_option
from aser_rdf.cli.output import print_rows, print_table, printable

log = logging.getLogger(__name__)

ranker_option = choice_option(
    "--ranker",
    choices=["auto", "light", "neural"],
    help="What scores the triples. auto follows $ASER_RDF_RANKER, and is otherwise light.",
)

min_score_option = click.option(
    "--min-score",
    type=float,
    metavar="X",
    help="Store only triples with this light score or more.  [default: 0.5, or 0 for at most 1,000 triples]",
)


@convert.command()
@ranker_option
@min_score_option
@click.option("--coverage", metavar="FILE", help="Also report how many events of this ATOMIC file the graph has.")
@store_option
def atomic(ranker: str, min_score: float | None, coverage: str | None, store: Path | None) -> None:
    """Add if-then triples, such as "PersonX misses the train" xWant "to take a taxi" (DISCOS).

    `export --format atomic` then writes them, and `infer commonsense` looks them up.
    """
    covered = []
    if coverage:
        # This comes first, so that a bad file is refused before the long work.
        with aser_rdf.open_graph(store) as graph:
            covered = aser_rdf.atomic_coverage(aser_rdf.map_atomic(graph, coverage))
    print_report(aser_rdf.convert_atomic(store=store, ranker=ranker, min_score=min_score), "ATOMIC")
    if covered:
        print("\nATOMIC's own events in the graph:")
        rows = ((each.part, each.events, each.found, f"{each.coverage:.1%}") for each in covered)
        print_table(rows, ["part", "events", "found", "coverage"], indent="  ")


def print_report(report: "aser_rdf.ConversionReport", style: str) -> None:
    """Say what a converter made."""
    total = sum(report.counts.values())
    print(f"Added {total:,} {style} triple{'' if total == 1 else 's'}, ranked by the {report.ranker} ranker.")
    print_table(((relation, f"{count:,}") for relation, count in report.counts.items()), indent="  ")


@infer.command()
@click.argument("eventuality")
@click.option("--relation", metavar="NAME", required=True, help="A relation of ATOMIC or ConceptNet, such as xWant.")
@click.option("--explain", is_flag=True, help="Show each triple's rule or pattern, and its source sentences.")
@back_off_option
@store_option
@listing_options()
def commonsense(eventuality: str, store: Path | None, output_format: str, **options: Any) -> None:
    """Rank the tails of a ConceptNet or ATOMIC relation.

    EVENTUALITY is a label, an IRI or plain English. For a ConceptNet relation it may be a phrase, such as "wolf".
    """
    with aser_rdf.open_graph(store) as graph:
        answers = aser_rdf.infer_commonsense(graph, eventuality, **options)
    if not answers:
        advice = "; `--back-off unanswered` guesses from similar ones" * (options["back_off"] != "unanswered")
        log.warning("%r has no %s tail%s", eventuality, options["relation"], advice)
    rows = [asdict(answer) for answer in answers]
    if output_format != "table":
        if output_format != "json":
            rows = [
                row | {"evidence": " | ".join(map(quoted, a.evidence))} for row, a in zip(rows, answers, strict=True)
            ]
        columns = ["head", "relation", "tail", "score", "match", "rule", *["evidence"] * options["explain"]]
        print_rows(rows, columns, output_format)
    elif options["explain"]:
        for answer in answers:
            guess = "" if answer.match == "exact" else f", guessed by {answer.match}"
            print(printable(f"{answer.head} --{answer.relation}--> {answer.tail}  ({answer.score:.4g}{guess})"))
            print(printable(f"  made by {answer.rule}"))
            for passage in answer.evidence:
                print(f"    {quoted(passage)}")
    elif answers:
        print_rows(rows, ["tail", "score", *(["match", "head"] if answers[0].match != "exact" else [])], output_format)
