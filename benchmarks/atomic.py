"""Measures a store's ATOMIC layer: ``python -m benchmarks.atomic STORE --train TRAIN.tsv.gz --dev DEV.csv.gz``.

Its samples are judged as ``blind.py`` describes. Those judged so far are in atomic_judgements.tsv.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from statistics import fmean

from aser_rdf.commonsense.assertions import Assertion, read_assertions
from aser_rdf.commonsense.atomic.association import words_of
from aser_rdf.commonsense.atomic.coverage import atomic_coverage, map_atomic
from aser_rdf.commonsense.datasets import read_atomic
from aser_rdf.commonsense.relations import ATOMIC_RELATIONS
from aser_rdf.english.spelling import terms
from aser_rdf.graph.reader import open_graph
from benchmarks import blind
from training.atomic_labels import key_of, read_labels
from training.seen import was_trained_on

JUDGEMENTS = Path(__file__).with_name("atomic_judgements.tsv")

BEST = 5_000
#: How many triples are drawn from the best, from all, and from each relation.
OF_BEST, OF_ALL, OF_RELATION = 400, 200, 30
#: A few events, such as "is hospitalized", are in hundreds of the best triples.
COMMON = 25
#: DISCOS measures novelty and diversity on the best ten tails of each head.
TOP_K = 10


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
    counts, top = (Counter(each.relation for each in part) for part in (assertions, assertions[:BEST]))
    print(f"{len(assertions):,} triples; dist-n is over heads with {TOP_K} tails or more")
    print("relation\ttriples\tamong the best\tNT\tNU\theads\tdist-1\tdist-2")
    for relation in (relation for relation in ATOMIC_RELATIONS if counts[relation]):
        by_head = defaultdict(list)
        for each in (each for each in assertions if each.relation == relation):
            by_head[each.head].append(each.tail)
        tails = [plain(tail) for group in by_head.values() for tail in group[:TOP_K]]
        novel = [f"{share:.0%}" for share in novelty(tails, seen[relation])] if relation in seen else ["", ""]
        full = [group[:TOP_K] for group in by_head.values() if len(group) >= TOP_K]
        diverse = (f"{diversity(full, n):.0%}" if full else "" for n in (1, 2))
        print(relation, counts[relation], top[relation], *novel, len(full), *diverse, sep="\t")


def events_of(assertion: Assertion) -> frozenset[tuple[str, ...]]:
    """Its head and its tail, whatever their relation, order and form."""
    phrases = assertion.head, assertion.tail
    return frozenset(tuple(term for term in terms(plain(phrase)) if term != "be") for phrase in phrases)


def print_plausibility(assertions: Sequence[Assertion], seed: str) -> None:
    best, trained, labels = assertions[:BEST], read_labels(), blind.read_labels(JUDGEMENTS)
    left_out = {each.triple for each in assertions if key_of(*each.triple) in trained}
    of_best = blind.draw(best, OF_BEST, f"{seed} best", left_out)
    uses = Counter(event for each in best for event in events_of(each))
    samples = {
        f"The best {len(best):,}, which score {best[-1].score:.2f} or more": of_best,
        "  whose two events no ranker saw together": [each for each in of_best if not was_trained_on(each.triple)],
        f"  whose events are in at most {COMMON} of the best": [
            each for each in of_best if all(uses[event] <= COMMON for event in events_of(each))
        ],
        "All": blind.draw(assertions, OF_ALL, seed, left_out),
    }
    for relation in ATOMIC_RELATIONS:
        of_relation = (each for each in assertions if each.relation == relation)
        samples[relation] = blind.draw(of_relation, OF_RELATION, seed, left_out)
    if blind.judge(samples, {each.triple for each in assertions}, labels, seed):
        blind.report_reliability((each for sample in samples.values() for each in sample), labels)
        pairs, fitted = {*map(events_of, best)}, sum(each.triple in left_out for each in best)
        print(f"The best join {len(pairs):,} pairs of events. The ranker was fitted to {fitted:,} of them.")


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("store")
    command.add_argument("--train", help="ATOMIC's training triples, against which to report novelty")
    command.add_argument("--dev", help="ATOMIC triples whose coverage to report")
    command.add_argument("--seed", default="1")
    arguments = command.parse_args()
    seen = defaultdict(set)
    for _, relation, tail in read_atomic(arguments.train) if arguments.train else ():
        seen[relation].add(plain(tail))
    with open_graph(arguments.store) as graph:
        assertions = read_assertions(graph, "atomic")
        print_relations(assertions, dict(seen))
        for each in atomic_coverage(map_atomic(graph, arguments.dev)) if arguments.dev else ():
            print(f"coverage of {each.part}: {each.found:,} of {each.events:,}, {each.coverage:.1%}")
    print_plausibility(assertions, arguments.seed)


if __name__ == "__main__":
    main()
