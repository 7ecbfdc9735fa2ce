"""Equations 7 to 11 against their formulas, on random graphs."""

import subprocess
import sys
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib.plugins.sparql import prepareQuery

import aser_rdf
from aser_rdf import resources
from aser_rdf.inference.entailments.fixed_point import reason
from aser_rdf.inference.eventualities import infer_heads, infer_tails
from aser_rdf.inference.relations import infer_relations
from tests.inference.oracle import TYPES, Oracle, check_paths, check_relations, edge_rows, random_weights

#: From sparse to nearly complete. They share no node, so one store holds them all.
ORACLES = [Oracle(random_weights(seed, edges=edges)) for seed, edges in enumerate([8, 15, 25, 40, 60, 90, 130])]

nodes = st.sampled_from(ORACLES).flatmap(
    lambda oracle: st.tuples(st.just(oracle), st.sampled_from(oracle.nodes), st.sampled_from(oracle.nodes))
)
paths = st.lists(st.sampled_from(TYPES), min_size=1, max_size=4)


@pytest.fixture(scope="module", params=["observed", "with entailments"])
def graph(request, tmp_path_factory):
    """Entailed edges must change no probability, so the same formulas hold with them."""
    folder = tmp_path_factory.mktemp("random")
    rows = (row for oracle in ORACLES for row in edge_rows(oracle.weights))
    (folder / "edges.tsv").write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    aser_rdf.import_graph(folder / "edges.tsv", store=folder / "store")
    if request.param == "with entailments":
        reason(store=folder / "store")
    with aser_rdf.open_graph(folder / "store") as graph:
        assert bool(graph.query("ASK { ?edge a aser:DerivedRelation }")) == (request.param == "with entailments")
        yield graph


@settings(max_examples=60)
@given(nodes, paths)
def test_tails_and_heads_agree_with_equations_7_and_8(graph, chosen, path):
    oracle, node, _ = chosen
    check_paths(graph, oracle, node, path)


@settings(max_examples=60)
@given(nodes, st.booleans())
def test_relations_agree_with_equations_9_to_11(graph, chosen, co_occurrence):
    check_relations(graph, *chosen, co_occurrence)


@given(nodes, paths.map(lambda path: path[:3]), st.booleans())
def test_an_explanation_gives_the_likeliest_real_paths(graph, chosen, path, forwards):
    oracle, node, _ = chosen
    walked, types = (oracle, path) if forwards else (oracle.reversed(), path[::-1])
    for answer in (infer_tails if forwards else infer_heads)(graph, node, path, explain=True):
        terms = []
        for middles in product(oracle.nodes, repeat=len(path) - 1):
            terms.append(1)
            for (here, there), via in zip(pairwise([node, *middles, answer.label]), types, strict=True):
                terms[-1] *= walked.eq7(here, via, there)
        best = sorted(filter(None, terms), reverse=True)[:3]
        assert [each.probability for each in answer.paths] == pytest.approx(best)
        for steps in (each.steps for each in answer.paths):
            assert (steps[0].head, steps[-1].tail) == ((node, answer.label) if forwards else (answer.label, node))
            assert [step.type for step in steps] == path
            assert all(one.tail == other.head for one, other in pairwise(steps))
            assert all(step.weight == oracle.w(step.head, step.type, step.tail) for step in steps)


@given(nodes)
def test_an_explanation_of_two_relations_gives_the_largest_terms_of_equation_10(graph, chosen):
    oracle, head, tail = chosen
    counted = oracle.without_co_occurrence()
    for answer in infer_relations(graph, head, tail, hops=2, explain=True):
        first, second = answer.types
        terms = {
            middle: counted.eq11(head, first) * counted.eq7(head, first, middle) * counted.eq9(middle, second, tail)
            for middle in oracle.nodes
        }
        best = sorted(filter(None, terms.values()), reverse=True)[:3]
        assert [each.probability for each in answer.paths] == pytest.approx(best)
        assert [terms[each.steps[0].tail] for each in answer.paths] == pytest.approx(best)


def test_a_limit_keeps_the_first_answers_and_their_probabilities(graph):
    node = ORACLES[-1].nodes[1]
    assert infer_tails(graph, node, "reason", limit=2) == infer_tails(graph, node, "Reason")[:2]
    assert infer_relations(graph, node, limit=1) == infer_relations(graph, node)[:1]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda graph, node: infer_tails(graph, node, "Cause"), "the types are Precedence, "),
        (lambda graph, node: infer_heads(graph, node, []), "no relation type"),
        (lambda graph, node: infer_tails(graph, node, "Reason", limit=-1), "negative"),
        (lambda graph, node: infer_tails(graph, node, "Reason", back_off=False), "unseen, unanswered, never"),
        (lambda graph, node: infer_tails(graph, " ", "Reason"), "empty"),
        (lambda graph, node: infer_tails(graph, "x" * 1001, "Reason"), "at most 1,000 characters"),
        (lambda graph, node: infer_relations(graph, node, node, hops=3), "over 3 hops"),
        (lambda graph, node: infer_relations(graph, node, hops=2), "and a tail"),
    ],
)
def test_a_senseless_question_is_refused(graph, ask, message):
    with pytest.raises(aser_rdf.UsageError, match=message):
        ask(graph, ORACLES[0].nodes[0])


@pytest.mark.parametrize("file", sorted((resources.SPARQL / "inference").glob("*.rq")), ids=lambda file: file.stem)
def test_each_query_is_standard_sparql(file):
    assert prepareQuery(file.read_text()).algebra.name == "SelectQuery"


def test_a_label_is_answered_without_the_parser(sample_store):
    program = (
        "import sys; from aser_rdf.cli import main; main(sys.argv[1:], standalone_mode=False);"
        "assert not {'spacy', 'duckdb'} & set(sys.modules)"
    )
    arguments = ["infer", "tails", "i be hungry", "--via", "Result", "--explain", "--store", sample_store]
    assert b"i eat sandwich" in subprocess.check_output([sys.executable, "-c", program, *arguments])
