"""Prints seeded samples of eventualities and discourse edges to judge, and how many a thousand words give.

``python -m benchmarks.samples --books BOOKS --modern CHATS.jsonl.gz --lines SENTENCES.txt.gz --seed 1``
"""

import argparse
import random
from collections.abc import Sequence

from aser_rdf.corpus import ReadOptions, find_inputs, pieces, read_documents
from aser_rdf.extraction import Extractor
from aser_rdf.model import Document, Extraction, Occurrence, Relation, Span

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


def quote(document: Document, whole: Span, marked: Span) -> str:
    """A stretch of a document on one line, with a part in brackets."""
    before, inside, after = (
        document.text[start - document.offset : end - document.offset]
        for start, end in ((whole.start, marked.start), marked, (marked.end, whole.end))
    )
    return " ".join(f"{before}[{inside}]{after}".split())


def describe_eventuality(document: Document, occurrence: Occurrence) -> str:
    return f"{occurrence.eventuality.label}\t{quote(document, occurrence.sentence, occurrence.verb)}"


def describe_edge(document: Document, extraction: Extraction, edge: Relation) -> str:
    head, tail = extraction.eventualities[edge.head], extraction.eventualities[edge.tail]
    whole = Span(min(head.sentence.start, tail.sentence.start), max(head.sentence.end, tail.sentence.end))
    return "\t".join(
        [head.eventuality.label, edge.type, tail.eventuality.label, quote(document, whole, edge.connective[0])]
    )


def report(name: str, documents: list[Document], size: int, extractor: Extractor, chance: random.Random) -> None:
    pairs = list(zip(documents, extractor.extract(documents), strict=True))
    edges = [(*pair, edge) for pair in pairs for edge in pair[1].relations]
    found = {
        "eventualities": [describe_eventuality(text, one) for text, each in pairs for one in each.eventualities],
        "discourse edges": [describe_edge(*edge) for edge in edges if edge[2].connective],
    }
    thousands = sum(len(document.text.split()) for document in documents) / 1000
    print(f"# {name}: {(len(edges) - len(found['discourse edges'])) / thousands:.0f} co-occurrences per thousand words")
    for kind, lines in found.items():
        print(f"# {name}: {len(lines) / thousands:.0f} {kind} per thousand words")
        for number, line in enumerate(chance.sample(lines, min(size, len(lines))), 1):
            print(number, line, sep="\t")


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("--books", nargs="+", required=True)
    command.add_argument("--modern", nargs="+", required=True)
    command.add_argument("--lines", nargs="+", required=True, help="more modern text, with one document on each line")
    command.add_argument("--seed", type=int, default=1)
    command.add_argument("--size", type=int, default=100, help="how many of each to print, from each kind of text")
    command.add_argument("--words", type=int, default=40_000, help="words to read of each kind of text")
    options = command.parse_args()
    chance, extractor = random.Random(options.seed), Extractor()
    modern = draw(passages_of(options.modern), options.words * 3 // 4, chance)
    modern += draw(passages_of(options.lines, lines=True), options.words // 4, chance)
    report("books", draw(passages_of(options.books), options.words, chance), options.size, extractor, chance)
    report("modern", modern, options.size, extractor, chance)


if __name__ == "__main__":
    main()
