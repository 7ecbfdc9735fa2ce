"""The parser against stock spaCy: CPU time with start-up, and how often the two agree.

    python -m benchmarks.parser BOOKS [--words 200000] [--model NAME]

BOOKS is a folder of .txt.gz files. Each side runs in a fresh process, on the same paragraphs.
"""

import gzip
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import click

from aser_rdf.extraction.parser import Parser, locate_model
from aser_rdf.extraction.parser.passages import passages

FIELDS = ("head", "label", "tag", "part of speech", "lemma", "entity type")
FRONT_MATTER, EXCERPT = 20_000, 100_000

Row = tuple[int, str, str, str, str, str]


def ours(model: str, excerpts: list[str]) -> tuple[float, list[Row]]:
    parser = Parser(model)
    rows = [
        ((w.head or w).index - w.index, w.dependency, w.tag, w.pos, w.lemma, w.entity)
        for excerpt in excerpts
        for sentence in parser.parse([excerpt])[0]
        for w in sentence.words
    ]
    return time.process_time(), rows


def stock(model: str, paragraphs: list[str]) -> tuple[float, list[Row]]:
    import spacy

    docs = list(spacy.load(model).pipe(paragraphs))
    seconds = time.process_time()
    return seconds, [(t.head.i - t.i, t.dep_, t.tag_, t.pos_, t.lemma_.lower(), t.ent_type_) for d in docs for t in d]


def read_excerpts(books: Path, words: int) -> list[str]:
    excerpts = []
    for book in sorted(books.glob("*.txt.gz")):
        excerpts.append(gzip.decompress(book.read_bytes()).decode()[FRONT_MATTER : FRONT_MATTER + EXCERPT])
        words -= len(excerpts[-1].split())
        if words <= 0:
            break
    return excerpts


@click.command(help=__doc__)
@click.argument("books", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--words", default=200_000)
@click.option("--model")
def main(books: Path, words: int, model: str | None) -> None:
    model, excerpts = locate_model(model), read_excerpts(books, words)
    paragraphs = [passage.text for excerpt in excerpts for passage in passages(excerpt)]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        our_seconds, our_rows = pool.submit(ours, model, excerpts).result()
        stock_seconds, stock_rows = pool.submit(stock, model, paragraphs).result()

    print(f"{sum(len(excerpt.split()) for excerpt in excerpts):,} words, {len(our_rows):,} tokens")
    print(f"CPU seconds: ours {our_seconds:.1f}, stock {stock_seconds:.1f}, ratio {our_seconds / stock_seconds:.2f}")
    pairs = list(zip(our_rows, stock_rows, strict=True))
    for number, field in enumerate(FIELDS):
        print(f"tokens with another {field}: {sum(a[number] != b[number] for a, b in pairs):,}")
    names = [a[5] == b[5] for a, b in pairs if b[2] in ("NNP", "NNPS", "CD")]
    print(f"proper nouns and numbers with the same entity type: {sum(names) / len(names):.1%}")


if __name__ == "__main__":
    main()
