"""How good and how quick ``ask`` and ``group`` are.

    python -m benchmarks.asking answers --injuries STORE --pipelines STORE --health STORE
    python -m benchmarks.asking codes PIPELINE_STORE
    python -m benchmarks.asking groups STORE...
    python -m benchmarks.asking speed STORE injuries
    python -m benchmarks.asking index NEW_STORE -- FILE [the options of build]

The stores of reports are built with ``--text-field narrative --id-field id --keep-fields all``. The questions are in
``questions.tsv``, and the model-labelled verdicts in ``asking_verdicts.tsv``. Whatever lacks a verdict is printed.
"""

import csv
import random
import statistics
from collections import Counter, defaultdict
from pathlib import Path

import click

import aser_rdf
from aser_rdf.asking.index import open_index
from aser_rdf.graph.iris import content_id
from benchmarks import processes
from benchmarks.server import milliseconds, summary

STORE = click.Path(exists=True, file_okay=False, path_type=Path)
FIRST_ANSWERS = ENOUGH_DOCUMENTS = 3
PAIRS, REPORTS = 200, 60
#: Other samples of pairs were read while the grouping was worked on.
SEED = 3
#: What a pipeline report calls its incident.
INCIDENTS = ("the incident", "a release of gas", "a leak", "a rupture", "a failure", "a fire", "an explosion")

_GROUPS = "SELECT events.number, id, wording, key FROM events JOIN frames ON frames.number = events.frame"
_CAUSAL = """
    SELECT head, tail, document FROM links WHERE type = 'Result'
    UNION ALL SELECT tail, head, document FROM links WHERE type = 'Reason'
"""


def _rows(name: str) -> list[dict[str, str]]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"))


class Verdicts:
    """Counts the verdicts on one kind of thing."""

    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._known = {row["item"]: row["verdict"] for row in _rows("asking_verdicts.tsv") if row["kind"] == kind}
        self.counts: Counter[str] = Counter()

    def of(self, item: str, wording: str) -> str:
        verdict = self._known.get(item, "unjudged")
        if verdict == "unjudged":
            print(self._kind, item, " ".join(wording.split()), sep="\t")
        self.counts[verdict] += 1
        return verdict

    def __str__(self) -> str:
        total = self.counts.total()
        return ", ".join(f"{verdict} {count} ({count / total:.0%})" for verdict, count in self.counts.most_common())


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--injuries", type=STORE, required=True)
@click.option("--pipelines", type=STORE, required=True)
@click.option("--health", type=STORE, required=True)
def answers(**stores: Path) -> None:
    """Judge the first three answers to each question, and their passages."""
    rightness, support, outcomes = Verdicts("answer"), Verdicts("passage"), Counter[tuple[str, str, bool]]()
    for row in _rows("questions.tsv"):
        question = row["question"]
        with aser_rdf.open_graph(stores[row["corpus"]]) as graph:
            given = aser_rdf.ask(graph, question).answers[:FIRST_ANSWERS]
        is_met = row["subject"] == "off" and not given
        for answer in given if row["subject"] == "on" else ():
            item = content_id(question, answer.role, answer.label)[:8]
            verdict = rightness.of(item, f"{question} {answer.role} ({answer.documents}): {answer.label}")
            is_met |= verdict == "right" and answer.documents >= ENOUGH_DOCUMENTS
            for passage in answer.passages:
                support.of(f"{item} {passage.key}:{passage.start}", passage.text or "")
        outcomes[row["subject"], row["corpus"], is_met] += 1
    for (subject, corpus, is_met), count in sorted(outcomes.items()):
        print(f"{corpus}, {subject} the subject: {count} {'met' if is_met else 'missed'}")
    print(f"answers: {rightness}\npassages: {support}")


@main.command()
@click.argument("store", type=STORE)
def codes(store: Path) -> None:
    """Judge whether the first stated cause of a report's incident agrees with the report's own code."""
    first_causes: dict[str, str] = {}
    with aser_rdf.open_graph(store) as graph:
        for incident in INCIDENTS:
            for answer in aser_rdf.ask(graph, f"What causes {incident}?", limit=None, passages=None).answers:
                for passage in answer.passages if answer.role == "cause" else ():
                    first_causes.setdefault(str(passage.key), answer.label)
        query = "SELECT ?key ?code { [] aser:documentKey ?key ; field:cause ?code }"
        code_of = {key.value: code.value for key, code in graph.select(query)}
    agreement = Verdicts("code")
    for key in sorted(first_causes, key=content_id)[:REPORTS]:
        agreement.of(f"{key} {content_id(first_causes[key])[:8]}", f"{code_of[key]}: {first_causes[key]}")
    print(f"{len(first_causes):,} of {len(code_of):,} reports get a cause. Of {REPORTS} of those: {agreement}")


@main.command()
@click.argument("stores", type=STORE, nargs=-1, required=True)
def groups(stores: tuple[Path, ...]) -> None:
    """Judge pairs from groups, and count the causal occurrences whose edge is in two documents or more."""
    sameness = Verdicts("pair")
    for place, store in enumerate(stores):
        with aser_rdf.open_graph(store) as graph:
            index = open_index(graph)
        group_of, members = {}, defaultdict(list)
        for number, identifier, wording, key in index.rows(_GROUPS):
            group_of[number] = key
            members[group_of[number]].append((identifier, wording))
        # An eventuality is drawn, and then another of its group, so a group counts as much as it has members.
        events = [(event, key) for key, each in members.items() for event in each if len(each) > 1]
        events.sort(key=lambda drawn: content_id(SEED, drawn[0][0]))
        for event, key in events[: len(range(place, PAIRS, len(stores)))]:
            other = random.Random(event[0]).choice(sorted(set(members[key]) - {event}))
            sameness.of(f"{event[0][:8]} {other[0][:8]}", f"{event[1]} | {other[1]}")
        links = index.rows(_CAUSAL)
        grouped = [(group_of[cause], group_of[effect], document) for cause, effect, document in links]
        print(f"{store.name}: of {len(links):,} causal occurrences, {_recurring(links):.1%} recur", end="")
        print(f", and {_recurring(grouped):.1%} between groups")
    print("pairs:", sameness)


def _recurring(occurrences: list[tuple[object, object, int]]) -> float:
    documents = Counter((cause, effect) for cause, effect, _ in set(occurrences))
    return statistics.mean(documents[cause, effect] > 1 for cause, effect, _ in occurrences)


@main.command()
@click.argument("store", type=STORE)
@click.argument("corpus")
def speed(store: Path, corpus: str) -> None:
    """Time the questions of one corpus in one process, and as commands. ``benchmarks.server`` times a server."""
    questions = [row["question"] for row in _rows("questions.tsv") if (row["corpus"], row["subject"]) == (corpus, "on")]
    with aser_rdf.open_graph(store) as graph:
        aser_rdf.ask(graph, "Why does it rain?")
        print("in one process:", summary([milliseconds(aser_rdf.ask, graph, question) for question in questions]))
    costs = [processes.aser_rdf("ask", question, "--store", store) for question in questions]
    print("as commands:", summary([1000 * cost.wall for cost in costs]))


@main.command()
@click.argument("store", type=click.Path(path_type=Path))
@click.argument("arguments", nargs=-1, required=True)
def index(store: Path, arguments: tuple[str, ...]) -> None:
    """Build a new store, and compare each part of its index with that."""
    built = processes.aser_rdf("build", *arguments, "--store", store)
    print("build:", built)
    parts = {"tables": ("ask",), "events' vectors": ("search",), "documents' vectors": ("search", "--documents")}
    costs = {part: processes.aser_rdf(*command, "fall", "--store", store) for part, command in parts.items()}
    for part, cost in costs.items():
        print(f"{part}: {cost}")
    print(f"the index takes {sum(cost.cpu for cost in costs.values()) / built.cpu:.2f} of the build's CPU time")


if __name__ == "__main__":
    main()
