"""The next event among five (the ASER paper's section 10.3), on the chains of books that the store lacks.

    python -m benchmarks.scripts STORE BOOK... --keep FOLDER

A passage is taken from the middle of each book, and its store is kept in FOLDER. Two books in five are for development.
A question is a step of a person's chain, with the three to eight steps before it. Its four wrong choices are steps of
other chains, drawn as often as they occur and given the same protagonist. All five differ in their slots, and none
repeats a given step. Ties are shared, and the intervals come from drawing books again.
"""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

import aser_rdf
from aser_rdf.applications.digests import open_digest
from aser_rdf.applications.scripts.actions import Action, worded_for
from aser_rdf.applications.scripts.chains import find_chains
from aser_rdf.applications.scripts.expectation import recency
from aser_rdf.applications.scripts.knowledge import SCRIPTS, WEIGHTS, Scripts
from aser_rdf.applications.scripts.next_events import REMEMBERED
from aser_rdf.asking.encoder import SCALE, Encoder, shared_encoder
from aser_rdf.cli.output import print_table
from aser_rdf.corpus import open_text
from aser_rdf.graph.reader import open_even_unloaded
from aser_rdf.graph.scans import scan_tables

WORDS_PER_BOOK = 16_000
FEWEST_GIVEN = 3
CHOICES = 5

_PEOPLES_STEPS = """
    SELECT name, chain, wording, slot FROM steps JOIN actions USING (action) JOIN documents USING (document)
    WHERE chain IN (SELECT chain FROM steps WHERE word IN ('he', 'she', 'i')) ORDER BY step
"""

Scores = NDArray[np.float64]


class Question(NamedTuple):
    book: str
    chain: list[Action]
    #: The right one first.
    choices: list[Action]


def held_out_chains(books: Sequence[Path], folder: Path) -> dict[str, list[list[Action]]]:
    """By book, in the order of their names."""
    texts = folder / "held"
    texts.mkdir(parents=True, exist_ok=True)
    for book in books:
        with open_text(book) as file:
            paragraphs = re.split(r"\n\s*\n", file.read())
        rest = paragraphs[len(paragraphs) // 3 :]
        enough = np.searchsorted(np.cumsum([len(each.split()) for each in rest]), WORDS_PER_BOOK) + 1
        (texts / f"{book.name.partition('.')[0]}.txt").write_text("\n\n".join(rest[:enough]), encoding="utf-8")
    aser_rdf.build(texts, store=folder / "heldstore", workers=1, slim=True, load=False, prune=True)
    chains: dict[str, dict[int, list[Action]]] = defaultdict(lambda: defaultdict(list))
    with open_even_unloaded(folder / "heldstore") as graph, scan_tables(graph) as database:
        find_chains(graph, database)
        for book, chain, *action in database.sql(_PEOPLES_STEPS).fetchall():
            chains[book][chain].append(Action(*action))
    return {book: list(chains[book].values()) for book in sorted(chains)}


def questions_of(books: dict[str, list[list[Action]]], same_book: bool) -> Iterator[Question]:
    random = Random(0)
    for book, chains in books.items():
        others = [chain for name in books if (name == book) == same_book for chain in books[name]]
        pool = [(chain, action) for chain in others for action in chain]
        for chain in chains:
            for place in range(FEWEST_GIVEN, len(chain)):
                given, choices = chain[max(place - REMEMBERED, 0) : place], [chain[place]]
                for source, action in random.choices(pool, k=50):
                    if source is not chain and action not in given and all(action.slot != c.slot for c in choices):
                        choices.append(action)
                if chain[place] not in given and len(choices) >= CHOICES:
                    yield Question(book, given, choices[:CHOICES])


def recent_cosines(encoder: Encoder, question: Question) -> Scores:
    """Of the ways to use the encoder's cosines alone, the best on the development books."""
    given, choices = (
        encoder.encode_singly([worded_for(action.wording, "he") for action in part]) / SCALE for part in question[1:]
    )
    return np.asarray(choices @ given.T @ recency(len(given)))


def fitted(signs: Scores) -> Scores:
    """The weights under which the right choices are likeliest."""
    found = minimize(lambda weights: -log_softmax(signs @ weights, axis=1)[:, 0].mean(), np.zeros(signs.shape[-1]))
    return np.asarray(found.x)


def credit(scores: Scores) -> Scores:
    best = scores == scores.max(axis=1, keepdims=True)
    return np.asarray(best[:, 0] / best.sum(axis=1))


def with_interval(values: Scores, books: Sequence[str]) -> str:
    _, numbers = np.unique(books, return_inverse=True)
    sums, sizes = np.bincount(numbers, values), np.bincount(numbers)
    draws = np.random.RandomState(0).randint(len(sums), size=(5_000, len(sums)))
    low, high = np.percentile(sums[draws].sum(axis=1) / sizes[draws].sum(axis=1), [2.5, 97.5])
    return f"{values.mean():.3f} ({low:.3f} to {high:.3f})"


@click.command(help=__doc__)
@click.argument("store", type=click.Path(exists=True, path_type=Path))
@click.argument("books", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--keep", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="FOLDER")
@click.option("--fit", is_flag=True, help="Use the development books, and print the weights that suit them.")
def main(store: Path, books: Sequence[Path], keep: Path, fit: bool) -> None:
    logging.disable(logging.WARNING)
    held_out = enumerate(held_out_chains(books, keep).items())
    chosen = {book: chains for place, (book, chains) in held_out if (place % 5 < 2) == fit}
    encoder = shared_encoder()
    if encoder is None:
        raise click.ClickException("this benchmark needs the encoder")
    with aser_rdf.open_graph(store) as graph, open_digest(SCRIPTS.path(graph)) as database:
        scripts = Scripts(database, encoder)
        scripts.load([action for chains in chosen.values() for chain in chains for action in chain])
        slots = Counter(dict(database.sql("SELECT slot, sum(chains) FROM actions GROUP BY slot").fetchall()))
        for same_book in (True,) if fit else (True, False):
            questions = list(questions_of(chosen, same_book))
            signs = np.array([scripts.signs(each.chain, each.choices) for each in questions])
            results = {
                "frequency": credit(np.array([[slots[one.slot] for one in each.choices] for each in questions])),
                "encoder alone": credit(np.array([recent_cosines(encoder, each) for each in questions])),
                "three cosines, weighted for these very questions": credit(signs[..., 1:] @ fitted(signs[..., 1:])),
                "graph alone": credit(signs[..., 0]),
                "infer next": credit(signs @ WEIGHTS),
            }
            results["its gain over the encoder alone"] = results["infer next"] - results["encoder alone"]
            origin = "the same book" if same_book else "other books"
            print(f"\n{len(questions):,} questions from {len(chosen)} books, with wrong choices from {origin}")
            rows = ((name, with_interval(each, [one.book for one in questions])) for name, each in results.items())
            print_table(rows, ["method", "accuracy (95% interval)"])
            if fit:
                print("weights:", fitted(signs).round(2))


if __name__ == "__main__":
    main()
