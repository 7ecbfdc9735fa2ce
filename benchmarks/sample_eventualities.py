"""Prints a seeded sample of eventualities to judge, how many a thousand words give, and the rules' speed.

``python -m benchmarks.sample_eventualities --books BOOKS --modern CHATS.jsonl.gz --lines SENTENCES.txt.gz --seed 1``
"""

import argparse
import random
import time

from aser_rdf.extraction.eventualities import find_clauses
from aser_rdf.extraction.parser import Parser
from aser_rdf.model import Document
from benchmarks.sample_edges import draw, passages_of


def report(name: str, passages: list[Document], size: int, parser: Parser, chance: random.Random) -> None:
    """Print each sampled label beside its sentence, with the verb in brackets."""
    texts = [passage.text for passage in passages]
    parsed = [(text, sentence) for text, one in zip(texts, parser.parse(texts), strict=True) for sentence in one]
    start = time.process_time()
    found = [(text, sentence, clause) for text, sentence in parsed for clause in find_clauses(sentence)]
    microseconds = (time.process_time() - start) * 1e6 / sum(len(sentence.words) for _, sentence in parsed)
    rate = 1000 * len(found) / sum(len(text.split()) for text in texts)
    print(f"# {name}: {rate:.0f} eventualities per thousand words, {microseconds:.1f} microseconds a token")
    for number, (text, sentence, clause) in enumerate(chance.sample(found, min(size, len(found))), 1):
        verb, (opens, closes) = clause.verb, sentence.span
        marked = f"{text[opens : verb.start]}[{verb.text}]{text[verb.end : closes]}"
        print(number, clause.eventuality.label, " ".join(marked.split()), sep="\t")


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("--books", nargs="+", required=True)
    command.add_argument("--modern", nargs="+", required=True)
    command.add_argument("--lines", nargs="*", default=[], help="modern text with one document a line")
    command.add_argument("--seed", type=int, default=1)
    command.add_argument("--size", type=int, default=200, help="eventualities to print, half from each kind of text")
    command.add_argument("--words", type=int, default=20_000, help="words to read of each kind of text")
    options = command.parse_args()
    chance, parser = random.Random(options.seed), Parser()
    modern = draw(passages_of(options.modern), options.words * 3 // 4, chance)
    modern += draw(passages_of(options.lines, lines=True), options.words // 4, chance)
    report("books", draw(passages_of(options.books), options.words, chance), options.size // 2, parser, chance)
    report("modern", modern, options.size // 2, parser, chance)


if __name__ == "__main__":
    main()
