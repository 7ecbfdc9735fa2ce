"""Learns what the encoder expects of causes and effects: ``python -m training.expectation ATOMIC.tsv.gz``.

The triples are from ATOMIC's training split (Sap et al. 2019). Each becomes two plain sentences, and the maps learn to
tell a cause's own effect from the others of its batch. It needs torch. Run ``training.choice`` after it.
"""

import argparse
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy, normalize

from aser_rdf import read_atomic
from aser_rdf.applications.choice.guessing import SHIPPED
from aser_rdf.asking.encoder import DIMENSIONS, SCALE, shared_encoder
from aser_rdf.english.inflection import inflect, lemmas
from aser_rdf.graph.lookup import punctuated

TAILS_PER_HEAD = 14
EPOCHS, BATCH, RATE, WEIGHT_DECAY = 2, 512, 1e-3, 1
#: Cosines are multiplied by this before the softmax.
SHARPNESS = 15

#: Their tails come before the head.
_CAUSES = ("xNeed", "xIntent")
_LEAD_INS = {"xReact": "felt ", "oReact": "felt ", "xIntent": "wanted to "}
#: A subject, an object and a possessive.
_PEOPLE = (
    ("he", "him", "his"), ("she", "her", "her"), ("I", "me", "my"), ("the man", "the man", "his"),
    ("the woman", "the woman", "her"), ("the boy", "the boy", "his"), ("the girl", "the girl", "her"),
)  # fmt: skip
_PERSON = re.compile(r"\b(?:person ?([xyz])|([xy]))\b('s)?")
_OPENING = re.compile(r"^(?:(?:person ?[xy]|[xy]|he|she|they) )?(?:to )?")


def sentence(subject: str, predicate: str) -> str:
    """Its people are drawn by its own words, so they say nothing about what it goes with."""
    cast = dict(zip("xyz", random.Random(subject + predicate).sample(_PEOPLE, 3), strict=True))
    rest = _PERSON.sub(lambda found: cast[found[1] or found[2]][2 if found[3] else 1], predicate)
    return punctuated(f"{cast[subject][0]} {rest}")


def in_the_past(phrase: str) -> str:
    first, space, rest = phrase.partition(" ")
    return next((inflect(verb, "VBD") for verb in lemmas(first, "v")), first) + space + rest


def causes_and_effects(path: Path) -> Iterator[tuple[str, str]]:
    tails = defaultdict(list)
    for statement in read_atomic(path):
        tail = _OPENING.sub("", statement.tail.lower().strip(" ."))
        if tail and statement.relation != "xAttr" and re.fullmatch("PersonX [^_]+", statement.head):
            tails[statement.head.lower().removeprefix("personx ")].append((statement.relation, tail))
    chance = random.Random(0)
    for head, own in tails.items():
        event = sentence("x", in_the_past(head))
        for relation, tail in chance.sample(own, min(len(own), TAILS_PER_HEAD)):
            predicate = _LEAD_INS[relation] + tail if relation in _LEAD_INS else in_the_past(tail)
            other = sentence("y" if relation.startswith("o") else "x", predicate)
            yield (other, event) if relation in _CAUSES else (event, other)


def fit(vectors: torch.Tensor, pairs: torch.Tensor) -> torch.Tensor:
    """``pairs`` holds the rows of a cause and of its effect."""
    torch.manual_seed(0)
    maps = torch.zeros(2, DIMENSIONS + 1, DIMENSIONS, requires_grad=True)
    steps = EPOCHS * len(pairs) // BATCH
    optimizer = torch.optim.AdamW([maps], RATE, weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    own = torch.arange(BATCH)
    for _ in range(steps):
        ends = vectors[pairs[torch.randint(len(pairs), (BATCH,))].T]
        causes, effects = normalize(ends + ends @ maps[:, :-1] + maps[:, -1:], dim=-1)
        logits = SHARPNESS * causes @ effects.T
        optimizer.zero_grad()
        (cross_entropy(logits, own) + cross_entropy(logits.T, own)).backward()
        optimizer.step()
        schedule.step()
    return maps.detach()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("atomic", type=Path)
    pairs = list(causes_and_effects(parser.parse_args().atomic))
    rows = {text: row for row, text in enumerate(sorted({text for pair in pairs for text in pair}))}
    print(f"{len(pairs):,} pairs of {len(rows):,} sentences, such as {pairs[:3]}")
    vectors = torch.tensor(shared_encoder().encode(list(rows)), dtype=torch.float32) / SCALE
    maps = fit(vectors, torch.tensor([[rows[text] for text in pair] for pair in pairs]))
    np.save(SHIPPED, maps.numpy().astype(np.float16))


if __name__ == "__main__":
    main()
