"""The light rankers, on triples that they were not trained on."""

import ast
import re
from itertools import product
from pathlib import Path
from statistics import fmean

import pytest

import aser_rdf
from aser_rdf.commonsense import ranking
from aser_rdf.commonsense.atomic import conversion as atomic
from aser_rdf.commonsense.conceptnet import conversion as conceptnet
from aser_rdf.commonsense.neural import extra
from training.seen import was_trained_on

pytestmark = pytest.mark.usefixtures("held_out")

#: Sentences that hold in general, and then incidents.
TRUTHS = "Donkeys bray. Camels spit. Radishes are crunchy. Glaciers are slippery. Otters dive. Velvet is smooth."
INCIDENTS = "My ladle was purple. The ladder coughed. His stapler was sticky. The wardrobe sneezed."
CONSEQUENCES = """
    I sprained my ankle, so I called a nurse. She burned the toast, so she was annoyed.
    He repaired her bicycle, so she thanked him. I lost my umbrella, so I got wet.
"""
COINCIDENCES = """
    I folded the napkin, and I was Belgian. She crossed the yard while she had a cousin.
    He opened the drawer, and he owned a canoe. I reached the corner, and I was tall.
"""
CONVERTERS = {"conceptnet": conceptnet.convert_conceptnet, "atomic": atomic.convert_atomic}


def scores_of(store, layer, **options):
    CONVERTERS[layer](store=store, **options)
    with aser_rdf.open_graph(store) as graph:
        return {each.triple: each.score for each in aser_rdf.read_assertions(graph, layer)}


def auc(good, bad):
    """The share of pairs in the right order. Neither ranker gets them all."""
    return fmean(one > other for one, other in product(good, bad))


def test_general_truths_are_accepted_and_outrank_incidents(store_of):
    scores = scores_of(store_of(f"{TRUTHS} {INCIDENTS}"), "conceptnet")
    truths = [score for (head, _, _), score in scores.items() if head in TRUTHS.lower()]
    incidents = [score for (head, _, _), score in scores.items() if head in INCIDENTS]
    assert min(len(truths), len(incidents)) >= 4
    assert min(truths) > 0.5
    assert auc(truths, incidents) > 0.75


def test_consequences_outrank_coincidences(store_of):
    likely, unlikely = (scores_of(store_of(text), "atomic") for text in (CONSEQUENCES, COINCIDENCES))
    assert auc(likely.values(), unlikely.values()) > 0.75


@pytest.mark.parametrize(
    ("layer", "text"),
    [("conceptnet", TRUTHS + " " + INCIDENTS), ("atomic", CONSEQUENCES + COINCIDENCES)],
    ids=["conceptnet", "atomic"],
)
def test_all_but_a_tiny_layer_leaves_out_what_is_more_likely_wrong(store_of, monkeypatch, caplog, layer, text):
    store = store_of(text)
    every = scores_of(store, layer)
    monkeypatch.setattr(ranking, "FEW_TRIPLES", 3)
    assert scores_of(store, layer) == {triple: score for triple, score in every.items() if score >= 0.5} != every
    assert "--min-score 0 keeps them" in caplog.text
    assert scores_of(store, layer, min_score=0) == every


def test_the_default_ranker_is_the_measured_one_even_with_the_neural_extra(monkeypatch):
    monkeypatch.setattr(ranking, "score_triples", lambda triples: [0.5])
    monkeypatch.delenv("ASER_RDF_RANKER")
    monkeypatch.delenv("ASER_RDF_WEIGHTS", raising=False)
    assert [ranking.choose_ranker(name) for name in ranking.RANKERS] == ["light", "light", "neural"]
    for variable, value in (("ASER_RDF_RANKER", "neural"), ("ASER_RDF_WEIGHTS", "mine.safetensors")):
        with monkeypatch.context() as patch:
            patch.setenv(variable, value)
            assert (ranking.choose_ranker("auto"), ranking.choose_ranker("light")) == ("neural", "light")


def test_a_ranker_that_is_unknown_or_not_installed_is_refused(monkeypatch):
    monkeypatch.setattr(extra, "find_spec", lambda name: None)
    with pytest.raises(aser_rdf.ModelError, match="install the neural extra"):
        ranking.choose_ranker("neural")
    monkeypatch.setenv("ASER_RDF_RANKER", "heavy")
    assert ranking.choose_ranker("light") == "light"
    with pytest.raises(aser_rdf.UsageError, match="unknown ranker 'heavy'"):
        ranking.choose_ranker("auto")


def test_the_guard_knows_a_training_triple_in_any_wording(store_of):
    assert was_trained_on(("PersonX is tired", "xWant", "to go to bed"))
    assert was_trained_on(("Lions", "HasSubevent", "roaring"))
    with pytest.raises(AssertionError, match="choose other examples"):
        scores_of(store_of("Lions roar."), "conceptnet")


def test_every_test_that_judges_a_score_is_guarded():
    """Judging is comparing with ``<`` or ``>``, in a test that reads a score, in a file that runs a ranker."""

    def judges(test):
        orders = any(isinstance(node, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for node in ast.walk(test))
        return orders and re.search(r"(?<!pattern)\.score\b|score_triples|'score'", ast.unparse(test))

    unguarded = []
    for path in Path(__file__).parents[1].rglob("test_*.py"):
        text = path.read_text(encoding="utf-8")
        if re.search("convert|score_triples|every_layer", text) and 'usefixtures("held_out")' not in text:
            tests = (node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef) and judges(node))
            unguarded += [f"{path.name}::{test.name}" for test in tests if "held_out" not in ast.unparse(test.args)]
    assert unguarded == []
