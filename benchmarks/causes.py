"""Scores causal edges from raw text against public sets: ``python -m benchmarks.causes DATA``.

docs/architecture.md lists the files that DATA holds, and docs/measurements.md says what each figure counts.
"""

import argparse
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from aser_rdf.extraction import Extractor
from aser_rdf.extraction.causes import CauseFinder
from aser_rdf.extraction.confidence import Calibrator
from aser_rdf.extraction.discourse import DiscourseParser
from aser_rdf.extraction.extractor import Models, extract_parsed
from aser_rdf.loglinear import LogLinear
from aser_rdf.model import Document, Extraction
from training import causal_sets, causes, verdicts
from training.causal_sets import Labelled

FOLDS = 5
CAUSAL_WORDS = re.compile(r"\b(because|due\s+to|caus\w*|result\w*\s+in)\b", re.IGNORECASE)

Scored = list[tuple[Labelled, Extraction]]


def held_out(extractor: Extractor, path: Path) -> Scored:
    rows = causal_sets.read(path)
    return list(zip(rows, extractor.extract([row.document for row in rows]), strict=True))


def cross_validated(extractor: Extractor, data: Path, name: str) -> Scored:
    """A training set, each fold of it extracted with weights that were learnt from the rest and the other sets."""
    rows = causal_sets.read(data / name / "train.jsonl.gz")
    examples = causes.read_examples(data, extractor.parser)
    own = list(zip(rows, examples.pop(name), strict=True))
    others = [example for documents in examples.values() for document in documents for example in document]
    scored = []
    for fold in range(FOLDS):
        training = others + [example for row, found in own if _fold(row.document) != fold for example in found]
        models = Models(DiscourseParser(), CauseFinder(LogLinear(causes.fit(training))), Calibrator())
        tested = [row for row in rows if _fold(row.document) == fold]
        parses = extractor.parser.parse([row.document.text for row in tested])
        scored += [(row, extract_parsed(row.document, one, models)) for row, one in zip(tested, parses, strict=True)]
    return scored


def _fold(document: Document) -> int:
    return zlib.crc32(document.key.encode()) % FOLDS


def coverage(extractor: Extractor, reports: Sequence[Document]) -> dict[str, float]:
    """Of the reports that hold a causal word, the share that get a Reason or Result edge."""
    worded = [report for report in reports if CAUSAL_WORDS.search(report.text)]
    found = [any(edge.type in causal_sets.CAUSAL for edge in one.relations) for one in extractor.extract(worded)]
    return {"reports": len(worded), "with an edge": sum(found) / len(worded)}


def measure(data: Path) -> Iterator[tuple[str, dict[str, float]]]:
    extractor = Extractor()
    yield "SemEval, dev", causal_sets.score_nouns(held_out(extractor, data / "semeval2010" / "dev.jsonl.gz"))
    yield "BECAUSE, dev", causal_sets.score_spans(held_out(extractor, data / "because" / "dev.jsonl.gz"))
    yield f"Causal News, {FOLDS} folds", causal_sets.score_spans(cross_validated(extractor, data, "cnc"))
    for corpus in ("injuries", "pipelines"):
        yield corpus.capitalize(), coverage(extractor, verdicts.documents_of(data, corpus))


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("data", type=Path, help="the folder of data sets")
    for name, figures in measure(command.parse_args().data):
        print(f"{name:24}" + "  ".join(f"{figure} {round(value, 3)}" for figure, value in figures.items()))


if __name__ == "__main__":
    main()
