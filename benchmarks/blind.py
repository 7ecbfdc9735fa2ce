"""Judging samples of commonsense triples blind, for the benchmarks of both converters.

The samples are pooled with corrupted triples and shuffled, and those that a file of labels lacks are printed without
their scores or their origin. Once each ``?`` is replaced by 1 or 0 and the lines are added to that file, the same
command prints the figures.
"""

import random
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from scipy.stats import binomtest

from aser_rdf.commonsense.assertions import Assertion
from aser_rdf.commonsense.relations import Triple

CORRUPTED = 50
#: The bounds of the rows of a reliability table.
BANDS = (0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 1.001)

Labels = Mapping[Triple, bool]


def read_labels(path: Path) -> dict[Triple, bool]:
    """From rows of a head, a relation, a tail, and 1 if that is plausible."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    return {(head, relation, tail): label == "1" for head, relation, tail, label in rows}


def draw(assertions: Iterable[Assertion], size: int, seed: str, left_out: Container[Triple] = ()) -> list[Assertion]:
    """Each triple has a random key of its own, so a small change in the ranking changes the sample only a little."""
    fresh = (each for each in assertions if each.triple not in left_out)
    return sorted(fresh, key=lambda each: _key(seed, each.triple))[:size]


def corrupt(sampled: Iterable[Assertion], known: Container[Triple], seed: str) -> list[Triple]:
    """Sampled triples with the tail of another of their relation. They look alike, and a few are true by chance."""
    triples = sorted({each.triple for each in sampled}, key=lambda triple: _key(f"{seed} corrupted", triple))
    last_tails: dict[str, str] = {}
    corrupted = []
    for head, relation, tail in triples:
        if relation in last_tails and (swapped := (head, relation, last_tails[relation])) not in known:
            corrupted.append(swapped)
        last_tails[relation] = tail
    return list(dict.fromkeys(corrupted))[:CORRUPTED]


def judge(samples: Mapping[str, Sequence[Assertion]], known: Container[Triple], labels: Labels, seed: str) -> bool:
    """Print what is still to be judged, or else each sample's figures, and return whether all is judged.

    ``known`` holds every triple of the layer, so that none of them passes for a corrupted one.
    """
    sampled = [each for sample in samples.values() for each in sample]
    corrupted = corrupt(sampled, known, seed)
    if unjudged := {*(each.triple for each in sampled), *corrupted} - labels.keys():
        for triple in sorted(unjudged, key=lambda triple: _key(f"{seed} sheet", triple)):
            print(*triple, "?", sep="\t")
        return False
    print(f"Rejected {sum(not labels[triple] for triple in corrupted)} of {len(corrupted)} corrupted triples")
    for name, sample in samples.items():
        print(f"{name}: {share_plausible(sample, labels)}")
    return True


def share_plausible(sample: Sequence[Assertion], labels: Labels) -> str:
    """With Wilson's 95% interval, and the share that the scores foretell."""
    if not sample:
        return "no triples"
    right = sum(labels[each.triple] for each in sample)
    low, high = binomtest(right, len(sample)).proportion_ci(method="wilson")
    return (
        f"{right} of {len(sample)} plausible, {right / len(sample):.0%} ({low:.0%} to {high:.0%}); "
        f"mean score {fmean(each.score for each in sample):.2f}"
    )


def report_reliability(judged: Iterable[Assertion], labels: Labels) -> None:
    """How often the triples of each band of scores, and of each relation, are plausible."""
    distinct = {each.triple: each for each in judged}.values()
    for low, high in pairwise(BANDS):
        band = [each for each in distinct if low <= each.score < high]
        print(f"Scores from {low:.1f} to {high:.1f}: {share_plausible(band, labels)}")
    by_relation = defaultdict(list)
    for each in distinct:
        by_relation[each.relation].append(each)
    for relation, sample in sorted(by_relation.items()):
        print(f"All judged of {relation}: {share_plausible(sample, labels)}")


def _key(seed: str, triple: Triple) -> float:
    return random.Random(f"{seed} {triple}").random()
