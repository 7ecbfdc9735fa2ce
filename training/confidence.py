"""Learns each edge's confidence from model-labelled verdicts: ``python -m training.confidence DATA``.

Run it after ``training.causes``, whose probabilities are among its features.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from aser_rdf.extraction.causes import CauseFinder
from aser_rdf.extraction.confidence import SHIPPED, Calibrator, confidence_features
from aser_rdf.extraction.discourse import DiscourseParser
from aser_rdf.extraction.eventualities import prepare
from aser_rdf.extraction.extractor import Models, read_sentences
from aser_rdf.extraction.links import ClauseLink
from aser_rdf.extraction.parser import Parser
from aser_rdf.extraction.pronouns import resolve_pronouns
from aser_rdf.extraction.syntax import Sentence, Word
from aser_rdf.model import Document
from training import verdicts
from training.verdicts import TRAINING_VERDICTS, Place
from training.weights import write

#: The inverse strength of the L2 penalty.
STRENGTH = 0.1
#: Features seen less often are dropped.
MIN_COUNT = 5
HEADER = "# Feature and weight. Made by `python -m training.confidence` from verdicts; see docs/architecture.md.\n"


class Example(NamedTuple):
    place: Place
    features: dict[str, float]
    is_right: bool


class _Recorder(Calibrator):
    """Keeps every link's features, and lets none fall below the extractor's floor."""

    def __init__(self) -> None:
        self.seen: list[tuple[ClauseLink, dict[str, float]]] = []

    def rate(self, links: Sequence[ClauseLink], sentence: Sentence, words: Sequence[Word]) -> list[ClauseLink]:
        self.seen += [(link, confidence_features(link, sentence, words)) for link in links]
        return list(links)


def candidates(
    corpus: str, passage: Document, sentences: Sequence[Sentence], models: Models
) -> dict[Place, dict[str, float]]:
    """The features of every edge that a passage might give."""
    prepare(sentences)
    resolve_pronouns(sentences, is_continued=passage.offset > 0)
    recorder = _Recorder()
    list(read_sentences(sentences, models._replace(calibrator=recorder)))
    found = {}
    for link, features in recorder.seen:
        head, tail = link.head.verb.start + passage.offset, link.tail.verb.start + passage.offset
        labels = verdicts.checksum(link.head.eventuality.label, link.tail.eventuality.label)
        found[Place(corpus, passage.key, head, link.type, tail, labels)] = features
    return found


def read_examples(data: Path, parser: Parser) -> Iterator[Example]:
    """The judged edges that the extractor still finds with the same labels."""
    judged = {place: verdict for place, verdict in verdicts.read(TRAINING_VERDICTS).items() if place.labels}
    models = Models(DiscourseParser(), CauseFinder(), Calibrator())
    for corpus, passages in verdicts.judged_passages(data, judged, fresh=False):
        for passage, sentences in zip(passages, parser.parse([each.text for each in passages]), strict=True):
            for place, features in candidates(corpus, passage, sentences, models).items():
                if place in judged:
                    yield Example(place, features, judged[place] in (verdicts.RIGHT, verdicts.VAGUE))


def fit(examples: Sequence[Example]) -> list[tuple[str, float]]:
    counts = Counter(name for one in examples for name in one.features)
    vectors = DictVectorizer(sparse=False)
    rows = [{name: value for name, value in one.features.items() if counts[name] >= MIN_COUNT} for one in examples]
    model = LogisticRegression(C=STRENGTH, max_iter=500)
    model.fit(vectors.fit_transform(rows), [one.is_right for one in examples])
    weights = dict(zip(vectors.feature_names_, model.coef_[0], strict=True))
    weights["bias"] += model.intercept_[0]
    return [(name, round(float(weight), 2)) for name, weight in weights.items()]


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("data", type=Path, help="the folder of data sets")
    command.add_argument("--output", type=Path, default=SHIPPED, help="default: the weights in the package")
    arguments = command.parse_args()
    examples = list(read_examples(arguments.data, Parser()))
    write(HEADER, fit(examples), arguments.output)
    print(f"Learnt from {len(examples)} verdicts.")


if __name__ == "__main__":
    main()
