"""Accuracy and coverage on COPA (Roemmele et al. 2011), with and without back-off.

    python -m benchmarks.copa STORE copa-dev.xml

Each alternative is scored by Equation 9: the probability that an edge between it and the premise, in either direction,
says that the cause leads to the effect. A question is covered if its alternatives score differently.
"""

import logging
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import click
from scipy.stats import binomtest

import aser_rdf
from aser_rdf.cli.output import print_table
from aser_rdf.inference.backoff import BackOff, Question
from aser_rdf.inference.equations import Equations
from aser_rdf.inference.pairs import match_pairs

FROM_CAUSE = {"Result", "Precedence"}
FROM_EFFECT = {"Reason", "Succession", "Condition"}


def probability(head: Question, tail: Question, types: set[str]) -> float:
    """What ``infer_relations`` gives for these types. Questions are passed in so that each is matched only once."""
    equation = Equations(head.graph).relations
    with suppress(aser_rdf.NotFoundError):
        return sum(
            ends.weight * joined.probability
            for ends in match_pairs(head, tail, 1, equation)
            for joined in equation(*ends.iris)
            if joined.types[0] in types
        )
    return 0


def choice(premise: Question, alternatives: list[Question], asks_for: str | None) -> str | None:
    """The number of the likelier alternative; None for a tie."""
    pairs = [(premise, each) if asks_for == "effect" else (each, premise) for each in alternatives]
    first, second = (
        round(probability(cause, effect, FROM_CAUSE) + probability(effect, cause, FROM_EFFECT), 9)
        for cause, effect in pairs
    )
    return None if first == second else "1" if first > second else "2"


@click.command(help=__doc__)
@click.argument("store", type=click.Path(exists=True, path_type=Path))
@click.argument("questions", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(store: Path, questions: Path) -> None:
    logging.disable(logging.WARNING)
    items = ElementTree.parse(questions).findall("item")
    outcomes: dict[BackOff, list[bool]] = {"never": [], "unseen": [], "unanswered": []}
    seen = 0
    with aser_rdf.open_graph(store) as graph:
        for item in items:
            premise, *alternatives = asked = [Question(graph, item.findtext(t, ""), "never") for t in ("p", "a1", "a2")]
            seen += sum(bool(question.exact) for question in asked)
            for back_off, right in outcomes.items():
                for question in asked:
                    question.back_off = back_off
                if chosen := choice(premise, alternatives, item.get("asks-for")):
                    right.append(chosen == item.get("most-plausible-alternative"))
    print(f"{len(items)} questions; the graph holds {seen / (3 * len(items)):.1%} of their sentences' eventualities")
    rows = []
    for back_off, right in outcomes.items():
        accuracy = interval = None
        if right:
            low, high = binomtest(sum(right), len(right)).proportion_ci()
            accuracy, interval = f"{sum(right) / len(right):.1%}", f"{low:.0%} to {high:.0%}"
        overall = (sum(right) + (len(items) - len(right)) / 2) / len(items)
        rows.append((back_off, len(right), f"{len(right) / len(items):.1%}", accuracy, interval, f"{overall:.1%}"))
    print_table(rows, ["back-off", "covered", "coverage", "accuracy if covered", "95% interval", "all, ties as half"])


if __name__ == "__main__":
    main()
