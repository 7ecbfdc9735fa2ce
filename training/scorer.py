"""Trains the shipped BERTSAGE weights: ``python -m training.scorer ATOMIC CONCEPTNET CKBP --store STORE``."""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from aser_rdf import open_graph
from aser_rdf.commonsense.conceptnet.seeds import read_seeds
from aser_rdf.commonsense.datasets import read_atomic, read_ckbp
from aser_rdf.commonsense.neural import train_scorer
from aser_rdf.commonsense.neural.nodes import ends
from aser_rdf.commonsense.neural.phrases import plain_triple
from aser_rdf.commonsense.neural.weights import SHIPPED
from aser_rdf.commonsense.relations import ATOMIC_RELATIONS, Triple
from benchmarks.opposites import DEVELOPMENT, HELD_OUT, read_pairs

#: Embedding is the dear step, so only so many triples are kept of those with a phrase that occurs once.
RARE_ATOMIC, RARE_CONCEPTNET = 8_000, 12_000

#: The relations that the files lack, or nearly so: each borrows from others, with a wording for their tails.
BORROWED = {
    "isBefore": (("xEffect", "xWant"), "{}"),
    "isAfter": (("xNeed",), "{}"),
    "HinderedBy": (("xNeed",), "do not {}"),
    "HasSubEvent": (("HasSubevent",), "{}"),
    "LocatedNear": (("AtLocation",), "{}"),
}
TRIPLES_BORROWED = 3_000


def subsample(triples: Sequence[Triple], rare: int) -> list[Triple]:
    plain = sorted({plain_triple(*triple): triple for triple in sorted(triples)}.items())
    counts = Counter(ends(key for key, _ in plain))
    is_common = [counts[head] > 1 and counts[tail] > 1 for (head, _, tail), _ in plain]
    common = [triple for (_, triple), kept in zip(plain, is_common, strict=True) if kept]
    others = [triple for (_, triple), kept in zip(plain, is_common, strict=True) if not kept]
    return common + Random(0).sample(others, min(rare, len(others)))


def borrowed(triples: Sequence[Triple]) -> Iterator[Triple]:
    for relation, (lenders, wording) in BORROWED.items():
        lent = [plain_triple(*triple) for triple in triples if triple[1] in lenders]
        for head, _, tail in Random(0).sample(lent, min(TRIPLES_BORROWED, len(lent))):
            yield head, relation, wording.format(tail)


def measured_heads() -> set[str]:
    """Those of the pairs of opposites, which must stay unseen."""
    pairs = [*read_pairs(HELD_OUT), *read_pairs(DEVELOPMENT)]
    return {plain_triple(pair["head"], pair["relation"], pair["right"])[0] for pair in pairs}


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("atomic", help="ATOMIC's training triples")
    command.add_argument("conceptnet", help="ConceptNet triples, such as the training set of Li et al. 2016")
    command.add_argument("ckbp", help="the dev rows of CKBP's evaluation set")
    command.add_argument("--store", type=Path, help="where neighbours come from; without it there is no graph layer")
    command.add_argument("--cache", type=Path, help="a file that keeps embeddings between runs")
    command.add_argument("--output", type=Path, default=SHIPPED)
    arguments = command.parse_args()
    atomic = [triple for triple in read_atomic(arguments.atomic) if "___" not in triple.head]
    known = subsample(atomic, RARE_ATOMIC) + subsample(read_seeds(arguments.conceptnet), RARE_CONCEPTNET)
    # CKBP's Causes joins events, unlike ConceptNet's.
    judged = [row for row in read_ckbp(arguments.ckbp) if row.relation in ATOMIC_RELATIONS]
    unseen = measured_heads()
    known = [triple for triple in known if plain_triple(*triple)[0] not in unseen]
    judged = [row for row in judged if plain_triple(*row[:3])[0] not in unseen]
    graph = arguments.store and open_graph(arguments.store)
    known += list(borrowed(known))
    print(train_scorer(known, arguments.output, judged=judged, graph=graph, cache=arguments.cache, entailment=True))


if __name__ == "__main__":
    main()
