"""The latency of inference through the Python API, from a label to ranked answers.

    python -m benchmarks.inference STORE [--questions 500]

Ordinary questions come from a sample of the discourse edges, so frequent events are asked about more often, and every
question has an answer. Each is asked once, and times are CPU time.
"""

import logging
import random
import statistics
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path

import click

import aser_rdf
from aser_rdf.cli.output import print_table
from aser_rdf.graph.sparql import python_rows
from aser_rdf.graph.vocabulary import ASER
from aser_rdf.inference.eventualities import infer_heads, infer_tails
from aser_rdf.inference.relations import infer_relations
from aser_rdf.model.relation_types import DISCOURSE_TYPES

Row = tuple[str, int, float, float, float]

#: Oxigraph keeps nodes in the order of their hashes, so the first edges are a fair sample.
EDGES = """SELECT ?head ?tail WHERE {{
    ?edge aser:relationType $type ; a aser:Relation ; aser:head [ rdfs:label ?head ] ; aser:tail [ rdfs:label ?tail ]
    FILTER NOT EXISTS {{ ?edge aser:layer [] }}
}} LIMIT {}"""
DEGREES = "SELECT ?node (COUNT(*) AS ?edges) WHERE { ?edge $end ?node } GROUP BY ?node HAVING (COUNT(*) > 10)"
UNSEEN_QUESTIONS = 50
HUB_TYPES = 3


def milliseconds(ask: Callable[[], object]) -> float:
    start = time.process_time()
    with suppress(aser_rdf.NotFoundError):
        ask()
    return 1000 * (time.process_time() - start)


def timed(name: str, questions: Iterable[Callable[[], object]]) -> Row:
    times = sorted(map(milliseconds, questions))
    return name, len(times), statistics.median(times), times[int(0.95 * len(times))], times[-1]


def ordinary(graph: aser_rdf.Graph, questions: int) -> Iterable[Row]:
    counts = {via: graph.manifest.counts.get(via, 0) for via in DISCOURSE_TYPES}
    edges = [
        (head, via, tail)
        for via, count in counts.items()
        for head, tail in python_rows(
            graph.select(EDGES.format(round(questions * count / sum(counts.values()))), type=ASER[via])
        )
    ]
    random.Random(0).shuffle(edges)
    yield timed("Eq. 7, tails", (partial(infer_tails, graph, h, via) for h, via, _ in edges))
    yield timed("Eq. 7, heads", (partial(infer_heads, graph, t, via) for _, via, t in edges))
    yield timed("Eq. 8, tails", (partial(infer_tails, graph, h, [via, "Conjunction"]) for h, via, _ in edges))
    yield timed("Eq. 9", (partial(infer_relations, graph, h, t) for h, _, t in edges))
    yield timed("Eq. 10", (partial(infer_relations, graph, h, t, hops=2) for h, _, t in edges))
    few = edges[:UNSEEN_QUESTIONS]
    milliseconds(partial(infer_tails, graph, "The parser loads its model.", "Reason"))
    yield timed("back-off", (partial(infer_tails, graph, f"{h} in zanzibar", via) for h, via, _ in few))
    yield timed("near matches", (partial(infer_tails, graph, f"{h} zq", via, back_off="never") for h, via, _ in few))


def hubs(graph: aser_rdf.Graph) -> Iterable[Row]:
    """Questions about the nodes with the most edges out and in, over their commonest types."""
    out, into = (dict(python_rows(graph.select(DEGREES, end=end))) for end in (ASER.head, ASER.tail))
    for kind in ("eventuality", "concept"):
        prefix = graph.prefixes[kind]
        head, tail = (max((n for n in d if n.startswith(prefix)), key=d.get, default=None) for d in (out, into))
        if not (head and tail):
            continue
        ranked = infer_relations(graph, head)
        print(f"The biggest {kind} hub is {ranked[0].matched[0]!r}, with {out[head]:,} edges out.")
        types = [answer.types[0] for answer in ranked[:HUB_TYPES]]
        pairs, both = list(product(types, repeat=2)), ["Co_Occurrence"] * 2
        yield timed(f"{kind} hub, Eq. 7", (partial(infer_tails, graph, head, via) for via in types))
        yield timed(f"{kind} hub, Eq. 8", (partial(infer_tails, graph, head, pair) for pair in pairs))
        yield timed(f"{kind} hub, Eq. 8, Co_Occurrence twice", [partial(infer_tails, graph, head, both)])
        yield timed(f"{kind} hub, Eq. 8, heads", (partial(infer_heads, graph, tail, pair) for pair in pairs))
        yield timed(f"{kind} hub, Eq. 9", [partial(infer_relations, graph, head, tail)])
        yield timed(f"{kind} hub, Eq. 10", [partial(infer_relations, graph, head, tail, hops=2)])


@click.command(help=__doc__)
@click.argument("store", type=click.Path(exists=True, path_type=Path))
@click.option("--questions", type=click.IntRange(min=20), default=500, show_default=True)
def main(store: Path, questions: int) -> None:
    logging.disable(logging.WARNING)
    with aser_rdf.open_graph(store) as graph:
        print(f"{graph.manifest.counts['Eventuality']:,} eventualities, {graph.manifest.counts['Relation']:,} edges")
        rows = [*ordinary(graph, questions), *hubs(graph)]
    print_table(rows, ["question", "asked", "median ms", "95% ms", "slowest ms"])


if __name__ == "__main__":
    main()
