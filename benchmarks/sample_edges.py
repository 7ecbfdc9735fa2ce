"""Prints a seeded sample of discourse edges to judge, and how many a thousand words give.

``python -m benchmarks.sample_edges --books BOOKS --modern CHATS.jsonl.gz --lines SENTENCES.txt.gz --seed 1``
"""

import argparse
import random
from collections.abc import Sequence

from aser_rdf.corpus import ReadOptions, find_inputs, pieces, read_documents
from aser_rdf.extraction import Extractor
from aser_rdf.model import Document, Extraction, Relation

#: Text is drawn in passages of at most this many characters.
PASSAGE = 1500


def passages_of(paths: Sequence[str], *, lines: bool = False) -> list[Document]:
    documents = (one for source in find_inputs(paths) for one in read_documents(source, ReadOptions(lines=lines)))
    return [piece for document in documents for piece in pieces(document, PASSAGE)]


def draw(passages: list[Document], words: int, chance: random.Random) -> list[Document]:
    """Random passages that hold about so many words."""
    chance.shuffle(passages)
    drawn = []
    while passages and words > 0:
        drawn.append(passages.pop())
        words -= len(drawn[-1].text.split())
    return drawn


def describe(document: Document, extraction: Extraction, edge: Relation) -> str:
    """The edge, then its sentences with the connective in brackets."""
    head, tail = extraction.eventualities[edge.head], extraction.eventualities[edge.tail]
    start, end = min(head.sentence.start, tail.sentence.start), max(head.sentence.end, tail.sentence.end)
    opens, closes = edge.connective[0]
    before, connective, after = (
        document.text[left - document.offset : right - document.offset]
        for left, right in ((start, opens), (opens, closes), (closes, end))
    )
    text = " ".join(f"{before}[{connective}]{after}".split())
    return f"{head.eventuality.label}\t{edge.type}\t{tail.eventuality.label}\t{text}"


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("--books", nargs="+", required=True)
    command.add_argument("--modern", nargs="+", required=True)
    command.add_argument("--lines", nargs="*", default=[], help="more modern text, with one document on each line")
    command.add_argument("--seed", type=int, default=1)
    command.add_argument("--size", type=int, default=100, help="edges from each half")
    command.add_argument("--words", type=int, default=30_000, help="words to read from each half")
    arguments = command.parse_args()
    chance, extractor = random.Random(arguments.seed), Extractor()
    halves = {
        "books": passages_of(arguments.books),
        "modern": passages_of(arguments.modern) + passages_of(arguments.lines, lines=True),
    }
    for name, passages in halves.items():
        documents = draw(passages, arguments.words, chance)
        pairs = list(zip(documents, extractor.extract(documents), strict=True))
        edges = [(*pair, edge) for pair in pairs for edge in pair[1].relations]
        discourse = [found for found in edges if found[2].connective]
        thousands = sum(len(document.text.split()) for document in documents) / 1000
        print(
            f"# {name}, per thousand words: {sum(len(one.eventualities) for _, one in pairs) / thousands:.1f}"
            f" eventualities, {len(discourse) / thousands:.1f} discourse edges,"
            f" {(len(edges) - len(discourse)) / thousands:.1f} co-occurrences"
        )
        for number, found in enumerate(chance.sample(discourse, min(arguments.size, len(discourse))), 1):
            print(number, describe(*found), sep="\t")


if __name__ == "__main__":
    main()
