"""Measures ``convert conceptnet``: its cost, and the number, plausibility, novelty and diversity of its triples.

    python -m benchmarks.conceptnet STORE SEEDS... [--convert]

Sampled triples that conceptnet_labels.tsv has no label for are printed, to be judged blind and added to it.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean

import aser_rdf
from aser_rdf.commonsense.assertions import Assertion, read_assertions
from aser_rdf.commonsense.conceptnet.seeds import read_seeds, spellings
from aser_rdf.commonsense.relations import LAYER_RELATIONS, Triple
from benchmarks import blind, processes
from benchmarks.atomic import TOP_K, diversity, novelty
from training import conceptnet_plausibility

LABELS = Path(__file__).with_name("conceptnet_labels.tsv")
BEST, BEST_SAMPLE, STORED_SAMPLE = 50_000, 400, 200
#: A relation is judged by its best triples, if it has so many.
BEST_OF_RELATION, RELATION_SAMPLE = 500, 60


def seed_triples(files: Sequence[Path]) -> set[Triple]:
    return {
        (head, seed.relation, tail)
        for file in files
        for seed in read_seeds(file)
        for head, tail in product(spellings(seed.head), spellings(seed.tail))
    }


def draw_samples(assertions: Sequence[Assertion], left_out: Container[Triple], seed: str) -> dict[str, list[Assertion]]:
    groups = {f"All {len(assertions):,} stored": (assertions, STORED_SAMPLE)}
    if len(assertions) >= BEST:
        groups[f"Best {BEST:,}"] = assertions[:BEST], BEST_SAMPLE
    for relation in LAYER_RELATIONS["conceptnet"]:
        if len(own := [each for each in assertions if each.relation == relation]) >= BEST_OF_RELATION:
            groups[f"Best {BEST_OF_RELATION} of {relation}"] = own[:BEST_OF_RELATION], RELATION_SAMPLE
    samples = {}
    for name, (group, size) in groups.items():
        samples[f"{name}, down to {group[-1].score:.2f}"] = blind.draw(group, size, seed, left_out)
    return samples


def report_novelty(name: str, assertions: Sequence[Assertion], seeds: set[Triple]) -> None:
    """As section 5.1 of the DISCOS paper has them, over the best ten tails of each head and relation."""
    tails: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for assertion in assertions:
        if len(best := tails[assertion.head, assertion.relation]) < TOP_K:
            best.append(assertion.tail)
    known = {f"{relation} {tail}" for _, relation, tail in seeds}
    given = [f"{relation} {tail}" for (_, relation), best in tails.items() for tail in best]
    figures = {
        "novel triples": fmean(assertion.triple not in seeds for assertion in assertions),
        **dict(zip(("NT", "NU"), novelty(given, known), strict=True)),
        **{f"dist-{n}": diversity(tails.values(), n) for n in (1, 2)},
    }
    print(f"{name}:", ", ".join(f"{figure} {value:.1%}" for figure, value in figures.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("store", type=Path)
    parser.add_argument("seeds", nargs="+", type=Path, help="the triples that count as known")
    parser.add_argument("--convert", action="store_true", help="convert the store first, and measure the cost")
    parser.add_argument("--sample", default="1", help="the seed of the samples")
    arguments = parser.parse_args()
    if arguments.convert:
        print(
            "Conversion:", processes.aser_rdf("convert", "conceptnet", "--store", arguments.store, "--ranker", "light")
        )
    with aser_rdf.open_graph(arguments.store) as graph:
        assertions = read_assertions(graph, "conceptnet")
    seeds = seed_triples(arguments.seeds)
    # The ranker has learnt from the seeds and from its labels.
    samples = draw_samples(assertions, seeds | conceptnet_plausibility.read_labels().keys(), arguments.sample)
    labels = blind.read_labels(LABELS)
    if blind.judge(samples, {each.triple for each in assertions}, labels, arguments.sample):
        blind.report_reliability((each for sample in samples.values() for each in sample), labels)
        for name, top in (("All stored", assertions), (f"Best {BEST:,}", assertions[:BEST])):
            counts = Counter(assertion.relation for assertion in top).most_common()
            print(f"{name}:", ", ".join(f"{relation} {count:,}" for relation, count in counts))
            report_novelty(name, top, seeds)


if __name__ == "__main__":
    main()
