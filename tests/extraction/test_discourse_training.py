"""The training command and the benchmark's scores, on model-written annotations."""

import gzip
import json

import pytest

from aser_rdf.extraction import Extractor
from aser_rdf.extraction.discourse.lexicon import LEXICON, PAIRS, REJECTING, UNAMBIGUOUS
from aser_rdf.extraction.discourse.weights import Classifier, Weights
from aser_rdf.extraction.parser import Parser
from training import discourse, gdtb
from training.weights import write


def annotate(tmp_path, *rows):
    """Each row is Arg1, a connective, Arg2 and a sense."""
    path = tmp_path / "gdtb.jsonl.gz"
    with gzip.open(path, "wt", encoding="utf-8") as file:
        for number, (*words, sense) in enumerate(rows):
            text = " ".join(words)
            arg1, connective, arg2 = ([[text.index(part), text.index(part) + len(part)]] for part in words)
            relation = {"arg1": arg1, "connective": connective, "arg2": arg2, "pdtb3_sense": sense}
            print(json.dumps({"id": str(number), "text": text, "relations": [relation]}), file=file)
    return gdtb.read(path)


def test_fitting_recovers_the_observed_share(tmp_path):
    options = {False: [], True: ['after="#']}
    examples = [discourse.Example(Classifier.CONNECTIVE, "and", options, [number % 4 > 0]) for number in range(4000)]
    write(discourse.HEADER, discourse.fit(Classifier.CONNECTIVE, examples), tmp_path / "weights.tsv")
    weights = Weights.read(tmp_path / "weights.tsv")
    assert weights.probabilities(Classifier.CONNECTIVE, "and", options)[True] == pytest.approx(0.75, abs=0.01)
    # Another connective has only the shared weights.
    assert 0.5 < weights.probabilities(Classifier.CONNECTIVE, "while", options)[True] < 0.7


def test_an_annotation_becomes_one_example_for_each_part(tmp_path):
    [annotated] = annotate(tmp_path, ("He sang", "while", "she played the piano.", "Temporal.Synchronous"))
    [sentences] = Parser().parse([annotated.document.text])
    examples = discourse.examples_of(annotated, sentences)
    assert {one.part: [getattr(answer, "text", answer) for answer in one.right] for one in examples} == {
        Classifier.CONNECTIVE: [True],
        Classifier.ARG2: ["played"],
        Classifier.POSITION: ["same"],
        Classifier.SAME_SENTENCE: ["sang"],
        Classifier.SENSE: ["Synchronous"],
    }


def test_scores(tmp_path):
    documents = annotate(
        tmp_path,
        ("I ate", "because", "I was hungry.", "Contingency.Cause.Reason"),
        ("We left", "because", "it rained.", "Contingency.Cause.Result"),
        ("He smiled,", "whereat", "she laughed.", "Contingency.Cause.Result"),
        ("He saved money", "in order", "to buy a car.", "Contingency.Purpose.Arg2-as-goal"),
    )
    scores = gdtb.score(zip(documents, Extractor().extract([one.document for one in documents]), strict=True))
    assert scores["connective F1"] == pytest.approx(0.8)
    assert scores["sense accuracy"] == 0.5
    assert scores["edge weight in the gold arguments"] == 1
    assert scores["gold connectives that yield an edge"] == pytest.approx(2 / 3)


def test_the_tables_name_only_connectives_of_the_lexicon():
    assert UNAMBIGUOUS.union(REJECTING, PAIRS, *PAIRS.values()) <= LEXICON.keys()
