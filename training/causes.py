"""Learns which uses of a signal state its relation: ``python -m training.causes DATA``.

docs/architecture.md lists the files that DATA holds.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from aser_rdf.extraction.causes.constructions import Construction, Form
from aser_rdf.extraction.causes.features import scopes, use_features
from aser_rdf.extraction.causes.finder import SHIPPED, find_uses
from aser_rdf.extraction.eventualities import prepare
from aser_rdf.extraction.links import ClauseLink, read_statements
from aser_rdf.extraction.parser import Parser
from aser_rdf.extraction.pronouns import resolve_pronouns
from aser_rdf.extraction.syntax import Clause, Sentence
from aser_rdf.model import Document, Span
from training import causal_sets, gdtb, verdicts
from training.causal_sets import CAUSE_IS_HEAD, Labelled
from training.verdicts import TRAINING_VERDICTS, Place
from training.weights import write

#: The inverse strength of the L2 penalty.
STRENGTH = 0.1
#: How much an example counts if it is SemEval's, or one of the project's own. The other sets' count 1.
NOUN_WEIGHT, JUDGED_WEIGHT = 4.0, 3.0
#: Features seen less often, and weights nearer to zero, are dropped.
MIN_COUNT, MIN_WEIGHT = 2, 0.02
HEADER = """\
# Scope, feature and weight. Made by `python -m training.causes`; see docs/architecture.md.
# Trained on SemEval-2010 task 8 (CC BY 3.0), the Causal News Corpus (CC0), BECAUSE (MIT), GDTB (CC BY 4.0) and
# model-labelled edges.
"""

Parse = Sequence[Sentence]


class Use(NamedTuple):
    """A match of a signal that has several uses, with the edges that it would give."""

    construction: Construction
    features: list[str]
    links: list[ClauseLink]


class Example(NamedTuple):
    use: Use
    is_right: bool
    weight: float = 1.0


def uses_in(sentences: Parse) -> Iterator[Use]:
    prepare(sentences)
    resolve_pronouns(sentences)
    previous: Sentence | None = None
    earlier: list[Clause] = []
    for sentence in sentences:
        for statement in find_uses(sentence, previous):
            if statement.is_doubtful and (links := read_statements(sentence, [statement], earlier)[1]):
                yield Use(statement.construction, use_features(statement, sentence.words), links)
        previous, earlier = sentence, read_statements(sentence, [], [])[0]


def _cause_and_effect(use: Use) -> list[tuple[Clause, Clause]]:
    causal = [link for link in use.links if link.type in CAUSE_IS_HEAD]
    return [(link.head, link.tail) if CAUSE_IS_HEAD[link.type] else (link.tail, link.head) for link in causal]


def noun_examples(one: Labelled, sentences: Parse) -> Iterator[Example]:
    """From SemEval, which judges only what joins its two marked nouns."""
    for use in uses_in(sentences):
        labels = [(cause.eventuality.label, effect.eventuality.label) for cause, effect in _cause_and_effect(use)]
        found = {noun for pair in labels for noun in causal_sets.marked_causes(one, *pair)}
        if found and use.construction.type in causal_sets.CAUSAL:
            yield Example(use, any(gold.cause[0] in found for gold in one.causes), NOUN_WEIGHT)


def span_examples(one: Labelled, sentences: Parse) -> Iterator[Example]:
    """From a set that marks every cause."""
    for use in uses_in(sentences):
        if pairs := _cause_and_effect(use):
            yield Example(use, any(causal_sets.matching(one, a.verb.start, b.verb.start) for a, b in pairs))


def purpose_examples(goals: Sequence[Span], sentences: Parse) -> Iterator[Example]:
    """From GDTB, which marks every infinitive of purpose."""
    for use in uses_in(sentences):
        if use.construction.form is Form.INFINITIVE:
            yield Example(use, gdtb.covers(list(goals), use.links[0].tail.verb.start))


def judged_examples(corpus: str, passage: Document, sentences: Parse, judged: dict[Place, str]) -> Iterator[Example]:
    """From the project's own verdicts, which show the model the kinds of text that the public sets lack."""
    for use in uses_in(sentences):
        ends = [(link.head.verb.start + passage.offset, link.tail.verb.start + passage.offset) for link in use.links]
        given = {judged.get(Place(corpus, passage.key, head, use.links[0].type, tail)) for head, tail in ends}
        if given := given - {None, verdicts.WRONG_END}:
            yield Example(use, given != {verdicts.WRONG_RELATION}, JUDGED_WEIGHT)


def read_examples(data: Path, parser: Parser) -> dict[str, list[list[Example]]]:
    """By set, the examples of each of its documents."""

    def parsed(documents: Iterable[Document]) -> list[list[Sentence]]:
        return parser.parse([document.text for document in documents])

    found = {}
    for name, examples_of in (("semeval2010", noun_examples), ("cnc", span_examples), ("because", span_examples)):
        rows = causal_sets.read(data / name / "train.jsonl.gz")
        found[name] = [list(examples_of(*pair)) for pair in zip(rows, parsed(r.document for r in rows), strict=True)]
    goals = gdtb.read_goals(data / "gdtb_implicit" / "train.jsonl.gz")
    parses = parsed(document for document, _ in goals)
    found["gdtb"] = [list(purpose_examples(spans, parse)) for (_, spans), parse in zip(goals, parses, strict=True)]
    judged = {place._replace(labels=""): verdict for place, verdict in verdicts.read(TRAINING_VERDICTS).items()}
    for corpus, passages in verdicts.judged_passages(data, judged, fresh=False):
        pairs = zip(passages, parsed(passages), strict=True)
        found[corpus] = [list(judged_examples(corpus, *pair, judged)) for pair in pairs]
    return found


def fit(examples: Iterable[Example]) -> list[tuple[str, str, float]]:
    examples = list(examples)
    rows = [
        [f"{scope}\t{feature}" for (scope,) in scopes(one.use.construction) for feature in one.use.features]
        for one in examples
    ]
    counts = Counter(key for row in rows for key in row)
    vectors = DictVectorizer()
    matrix = vectors.fit_transform([{key: 1 for key in row if counts[key] >= MIN_COUNT} for row in rows]).tocsr()
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    model = LogisticRegression(C=STRENGTH, fit_intercept=False, max_iter=500)
    model.fit(matrix, [one.is_right for one in examples], sample_weight=[one.weight for one in examples])
    return [
        (scope, feature, round(float(weight), 2))
        for key, weight in zip(vectors.feature_names_, model.coef_[0], strict=True)
        if abs(weight) >= MIN_WEIGHT
        for scope, feature in [key.split("\t")]
    ]


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("data", type=Path, help="the folder of data sets")
    command.add_argument("--output", type=Path, default=SHIPPED, help="default: the weights in the package")
    arguments = command.parse_args()
    sets = read_examples(arguments.data, Parser())
    write(HEADER, fit(one for documents in sets.values() for own in documents for one in own), arguments.output)


if __name__ == "__main__":
    main()
