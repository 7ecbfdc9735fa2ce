"""``infer choice`` and ``infer pronoun``, and ``aggregate``, which stores the counts that the second reads."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

import aser_rdf
from aser_rdf.cli.groups import infer, main
from aser_rdf.cli.options import encoding_option, store_option, together, where_option
from aser_rdf.cli.output import counted

if TYPE_CHECKING:
    from aser_rdf.applications.decisions import Decision

_file_of_questions = together(click.argument("file"), encoding_option, where_option, store_option)


@infer.command()
@click.option("--graph-only", is_flag=True, help="Leave out the encoder's guess, so that only the store's text counts.")
@_file_of_questions
def choice(file: str, graph_only: bool, encoding: str, where: tuple[str, ...], store: Path | None) -> None:
    """Choose the likelier cause or effect of an event.

    FILE, or - for standard input, has a question on each line:

    \b
    {"premise": "The pump failed.", "asks_for": "cause", "choices": ["The seal cracked.", "It rained."]}

    Each gets a line of JSON with its answer, scores and evidence. The answer counts from 0, and is null for a tie.
    """
    from aser_rdf.applications.questions import CausalQuestion, read_questions

    questions = read_questions(file, CausalQuestion, encoding)
    with aser_rdf.open_graph(store) as graph:
        _print(aser_rdf.infer_choice(graph, *question, where=where, graph_only=graph_only) for question in questions)


@infer.command()
@_file_of_questions
def pronoun(file: str, encoding: str, where: tuple[str, ...], store: Path | None) -> None:
    """Say whom a pronoun stands for, by what the graph's participants do.

    FILE, or - for standard input, has a question on each line:

    \b
    {"sentence": "The fish ate the worm because _ was hungry.", "choices": ["the fish", "the worm"]}

    Each gets a line of JSON with its answer, scores and evidence. The answer counts from 0, and is null where the
    counts do not decide.
    """
    from aser_rdf.applications.questions import PronounQuestion, read_questions

    questions = read_questions(file, PronounQuestion, encoding)
    with aser_rdf.open_graph(store) as graph:
        _print(aser_rdf.infer_pronoun(graph, *question, where=where) for question in questions)


@main.command()
@click.option("--min-weight", type=click.FloatRange(min=0), default=0, metavar="W", help="Keep sums this heavy.")
@store_option
def aggregate(min_weight: float, store: Path | None) -> None:
    """Add partial information: edges summed by the participant that their ends share.

    It tells how often "X eat Y" goes with "X be hungry", and how often with "Y be hungry". The query
    `shared-participants` reads it.
    """
    print(f"Made {counted(aser_rdf.aggregate(store=store, min_weight=min_weight), 'partial edge')}.")


def _print(decisions: Iterable["Decision"]) -> None:
    for decision in decisions:
        print(json.dumps(asdict(decision), ensure_ascii=False), flush=True)
