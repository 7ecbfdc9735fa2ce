"""Trains the discourse parser: ``python -m training.discourse GDTB/train.jsonl.gz``."""

import argparse
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from aser_rdf.extraction.causes import CauseFinder
from aser_rdf.extraction.confidence import Calibrator
from aser_rdf.extraction.discourse import DiscourseParser, features
from aser_rdf.extraction.discourse.candidates import ConnectiveMatch, find_candidates
from aser_rdf.extraction.discourse.trees import Context, is_interjection
from aser_rdf.extraction.discourse.weights import SHIPPED, Classifier, Weights, scopes
from aser_rdf.extraction.eventualities import find_clauses, prepare
from aser_rdf.extraction.extractor import Models, extract_parsed
from aser_rdf.extraction.parser import Parser
from aser_rdf.extraction.syntax import Clause, Sentence, Word
from aser_rdf.model import Span
from training import gdtb
from training.weights import write

FOLDS = 5
#: The strength of each part's L2 penalty.
PENALTY = dict.fromkeys(Classifier, 5.0) | {Classifier.SENSE: 12.0}
#: Features seen less often, and weights nearer to zero, are dropped.
MIN_COUNT, MIN_WEIGHT = 2, 0.02
HEADER = """\
# Part, scope, feature and weight. Made by `python -m training.discourse`; see docs/architecture.md.
# Trained on GDTB (Liu et al. 2024), a layer of the GUM corpus (Zeldes 2017), whose labels are CC BY 4.0.
"""

Row = tuple[str, str, str, float]


class Example(NamedTuple):
    """One decision. Any of several options may be right."""

    part: Classifier
    connective: str
    options: Mapping[Any, list[str]]
    right: Sequence[Any]


def examples_of(annotated: gdtb.Annotated, sentences: Sequence[Sentence]) -> list[Example]:
    """Every decision that the parser should make in a document, where it has a right and a wrong option."""
    found = []
    previous = Sentence([])
    earlier: list[Clause] = []
    prepare(sentences)
    for sentence in sentences:
        clauses = find_clauses(sentence)
        context = Context(sentence, clauses, earlier)
        for candidate in find_candidates(context):
            first = candidate.parts[0]
            gold = annotated.connectives.get(Span(first[0].start, first[-1].end))
            options = features.connective_options(candidate, context)
            found.append(Example(Classifier.CONNECTIVE, candidate.name, options, [gold is not None]))
            if gold:
                found += _relation_examples(candidate, gold, context, previous)
        if clauses or not is_interjection(sentence):
            previous, earlier = sentence, clauses
    return [one for one in found if 0 < len(one.options.keys() & one.right) < len(one.options)]


def _relation_examples(
    candidate: ConnectiveMatch, gold: gdtb.Gold, context: Context, previous: Sentence
) -> Iterator[Example]:
    name, options = candidate.name, features.arg2_options(candidate, context)
    heads = _main_verbs(gold.arg2, options)
    yield Example(Classifier.ARG2, name, options, heads[:1])
    arg1, arg2 = None, heads[0]
    if arg2:
        position = features.ELSEWHERE
        if _overlap(gold.arg1, context.words):
            position, part = features.SAME, Classifier.SAME_SENTENCE
            options = features.same_sentence_options(candidate, arg2, context)
        elif _overlap(gold.arg1, previous.words):
            position, part = features.PREVIOUS, Classifier.PREVIOUS_SENTENCE
            options = features.previous_sentence_options(arg2, context)
        yield Example(Classifier.POSITION, name, features.position_options(candidate, arg2, context), [position])
        if position != features.ELSEWHERE:
            heads = _main_verbs(gold.arg1, options)
            arg1 = heads[0]
            yield Example(part, name, options, heads)
    yield Example(Classifier.SENSE, name, features.sense_options(candidate, arg1), list(gold.types))


def _overlap(argument: list[Span], words: list[Word]) -> bool:
    return any(word.pos != "PUNCT" and gdtb.covers(argument, word.start) for word in words)


def _main_verbs(argument: list[Span], options: features.Heads) -> Sequence[Word | None]:
    """The options that lie in an argument and are subordinate to none of its other verbs; else None."""
    inside = [verb for verb in options if verb and gdtb.covers(argument, verb.start)]

    def is_main(word: Word) -> bool:
        if word.head is None or not gdtb.covers(argument, word.head.start):
            return True
        beside = word.dependency == "conj" or (word.dependency == "ccomp" and word.index < word.head.index)
        return (beside or word.head not in inside) and is_main(word.head)

    return [verb for verb in inside if is_main(verb)] or [None]


def fit(part: Classifier, examples: Sequence[Example]) -> list[Row]:
    """A conditional logit model, which maximises the summed probability of each example's right options."""
    options = [
        [(scope, feature) for scope in scopes(example.connective) for feature in option]
        for example in examples
        for option in example.options.values()
    ]
    counts = Counter(key for option in options for key in option)
    columns = {key: column for column, key in enumerate(key for key in sorted(counts) if counts[key] >= MIN_COUNT)}
    rows = [[columns[key] for key in option if key in columns] for option in options]
    indices = np.array([column for row in rows for column in row])
    matrix = csr_array((np.ones(len(indices)), indices, np.cumsum([0, *map(len, rows)])))
    owner = np.repeat(np.arange(len(examples)), [len(example.options) for example in examples])
    right = np.array([answer in example.right for example in examples for answer in example.options])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(matrix @ weights)
        total, wanted = np.bincount(owner, odds), np.bincount(owner, odds * right)
        gradient = matrix.T @ (odds / total[owner] - odds * right / wanted[owner]) + PENALTY[part] * weights
        return np.log(total / wanted).sum() + PENALTY[part] * (weights @ weights) / 2, gradient

    weights = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B", options={"ftol": 1e-5}).x
    return [
        (part, scope, feature, round(float(weight), 2))
        for (scope, feature), weight in zip(columns, weights, strict=True)
        if abs(weight) >= MIN_WEIGHT
    ]


def train(examples: Sequence[Example]) -> list[Row]:
    return [row for part in Classifier for row in fit(part, [example for example in examples if example.part is part])]


def cross_validate(
    documents: Sequence[gdtb.Annotated], parses: Sequence[list[Sentence]], examples: Sequence[list[Example]]
) -> dict[str, float]:
    """The benchmark's measures, with each document extracted by a parser that was trained without it."""
    pairs = []
    for fold in range(FOLDS):
        seen = [one for number, own in enumerate(examples) if number % FOLDS != fold for one in own]
        models = Models(DiscourseParser(Weights(train(seen))), CauseFinder(), Calibrator())
        for annotated, sentences in zip(documents[fold::FOLDS], parses[fold::FOLDS], strict=True):
            pairs.append((annotated, extract_parsed(annotated.document, sentences, models)))
    return gdtb.score(pairs)


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("train", type=Path, help="GDTB's training split")
    command.add_argument("--output", type=Path, default=SHIPPED, help="default: the weights in the package")
    command.add_argument("--cross-validate", action="store_true", help="print scores instead of writing weights")
    arguments = command.parse_args()
    documents = gdtb.read(arguments.train)
    parses = Parser().parse([annotated.document.text for annotated in documents])
    examples = list(map(examples_of, documents, parses))
    if arguments.cross_validate:
        for name, value in cross_validate(documents, parses, examples).items():
            print(f"{name:52}{value:.3f}")
    else:
        write(HEADER, train([one for own in examples for one in own]), arguments.output)


if __name__ == "__main__":
    main()
