"""Measures ``convert atomic``: ``python -m benchmarks.atomic STORE --train TRAIN.tsv.gz --dev DEV.csv.gz --convert``.

``--sample N`` prints triples of the best tenth to be judged. Those judged so far are in atomic_judgements.tsv.
"""

import argparse
import random
import resource
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from statistics import fmean

from aser_rdf.commonsense.assertions import Assertion, read_assertions
from aser_rdf.commonsense.atomic.association import words_of
from aser_rdf.commonsense.atomic.conversion import convert_atomic
from aser_rdf.commonsense.atomic.coverage import atomic_coverage, map_atomic
from aser_rdf.commonsense.datasets import read_atomic
from aser_rdf.commonsense.relations import ATOMIC_RELATIONS
from aser_rdf.graph.reader import open_graph
from training.atomic_labels import key_of, read_labels

JUDGEMENTS = Path(__file__).with_name("atomic_judgements.tsv")

#: DISCOS measures novelty and diversity on the best ten tails of each head.
TOP_K = 10


def convert(store: str) -> None:
    wall, processor = time.monotonic(), time.process_time()
    convert_atomic(store=store, ranker="light")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"conversion: {time.monotonic() - wall:.0f} s, {time.process_time() - processor:.0f} s of CPU, {peak:.1f} GB")


def plain(phrase: str) -> str:
    """Workers vary in capitals, articles and a leading "to", none of which makes a tail novel."""
    return " ".join(words_of(phrase))


def novelty(tails: Sequence[str], seen: Collection[str]) -> tuple[float, float]:
    """NT and NU: the share of novel tails among all tails, and among the distinct ones."""
    return fmean(tail not in seen for tail in tails), fmean(tail not in seen for tail in set(tails))


def diversity(groups: Iterable[Sequence[str]], n: int) -> float:
    """dist-n: the share of distinct n-grams in the tails of one head, averaged over heads."""
    shares = []
    for tails in groups:
        grams = [tuple(words[i : i + n]) for words in map(str.split, tails) for i in range(len(words) - n + 1)]
        shares += [len(set(grams)) / len(grams)] if grams else []
    return fmean(shares or [0])


def print_relations(assertions: Sequence[Assertion], seen: dict[str, set[str]]) -> None:
    counts, top = (Counter(each.relation for each in part) for part in (assertions, best_tenth(assertions)))
    print(f"{len(assertions):,} triples; dist-n is over heads with {TOP_K} tails or more")
    print("relation\ttriples\tin best tenth\tNT\tNU\theads\tdist-1\tdist-2")
    for relation in (relation for relation in ATOMIC_RELATIONS if counts[relation]):
        by_head = defaultdict(list)
        for each in (each for each in assertions if each.relation == relation):
            by_head[each.head].append(each.tail)
        tails = [plain(tail) for group in by_head.values() for tail in group[:TOP_K]]
        novel = [f"{share:.0%}" for share in novelty(tails, seen[relation])] if relation in seen else ["", ""]
        full = [group[:TOP_K] for group in by_head.values() if len(group) >= TOP_K]
        diverse = (f"{diversity(full, n):.0%}" if full else "" for n in (1, 2))
        print(relation, counts[relation], top[relation], *novel, len(full), *diverse, sep="\t")


def best_tenth(assertions: Sequence[Assertion]) -> Sequence[Assertion]:
    return assertions[: len(assertions) // 10]


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("store")
    command.add_argument("--train", required=True, help="ATOMIC's training triples, which the ranker has seen")
    command.add_argument("--dev", help="ATOMIC triples whose coverage to report")
    command.add_argument("--convert", action="store_true", help="convert first, which writes to the store")
    command.add_argument("--sample", type=int, default=200, metavar="N")
    command.add_argument("--seed", type=int, default=1)
    arguments = command.parse_args()
    if arguments.convert:
        convert(arguments.store)

    seeds = {(plain(head), relation, plain(tail)) for head, relation, tail in read_atomic(arguments.train)}
    seen = defaultdict(set)
    for _, relation, tail in seeds:
        seen[relation].add(tail)
    with open_graph(arguments.store) as graph:
        assertions = read_assertions(graph, "atomic")
        print_relations(assertions, dict(seen))
        for each in atomic_coverage(map_atomic(graph, arguments.dev)) if arguments.dev else ():
            print(f"coverage of {each.part}: {each.found:,} of {each.events:,}, {each.coverage:.1%}")

    # Whatever the ranker was trained on is left out.
    trained, judged = read_labels(), read_labels(JUDGEMENTS)
    fresh = [
        each.triple
        for each in best_tenth(assertions)
        if (plain(each.head), each.relation, plain(each.tail)) not in seeds and key_of(*each.triple) not in trained
    ]
    sample = random.Random(arguments.seed).sample(fresh, min(arguments.sample, len(fresh)))
    verdicts = [judged[key_of(*triple)] for triple in sample if key_of(*triple) in judged]
    print(f"best tenth: {sum(verdicts)} plausible of {len(verdicts)} judged, in a sample of {len(sample)}")
    for triple in sample:
        if key_of(*triple) not in judged:
            print(*triple, sep="\t")


if __name__ == "__main__":
    main()
