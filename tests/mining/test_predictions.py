import json
import shutil

import pytest

import aser_rdf
from aser_rdf.graph.sparql import python_rows
from aser_rdf.graph.vocabulary import PREFIXES
from aser_rdf.inference.entailments.fixed_point import reason
from aser_rdf.inference.entailments.rules import read_rules
from aser_rdf.mining.horn import horn_rule
from aser_rdf.mining.predictions import predict, recover_held_out
from aser_rdf.mining.rules import mine_rules
from tests.support import triples_of

PREDICTED = """
SELECT ?head ?type ?tail ?rule ?confidence (COUNT(?premise) AS ?premises) {
  ?edge a aser:DerivedRelation ; aser:layer "predictions" ; aser:head/rdfs:label ?head ; aser:tail/rdfs:label ?tail ;
    aser:relationType/rdfs:label ?type ; aser:rule/rdfs:label ?rule ; aser:confidence ?confidence ;
    aser:premise ?premise .
  FILTER EXISTS { ?premise a aser:Relation }
} GROUP BY ?head ?type ?tail ?rule ?confidence
"""
THRESHOLDS = {"min_head_size": 5, "min_confidence": 0.5}
RULE = "?a Reason ?c & ?c Restatement ?b => ?a Reason ?b"
EXPECTED = {(f"effect {case}", "Reason", f"restated {case}", RULE, 0.8, 2) for case in (8, 9)}


def predicted(store):
    with aser_rdf.open_graph(store) as graph:
        return set(python_rows(graph.select(PREDICTED)))


def test_a_prediction_names_its_rule_and_stays_apart(store_of, planted):
    store = store_of(planted)
    before = triples_of(store)
    assert predict(store=store, **THRESHOLDS).edges == 2
    assert predicted(store) == EXPECTED
    once = triples_of(store)
    assert not any("#reason>" in triple or "#weight>" in triple for triple in once - before)
    with aser_rdf.open_graph(store) as graph:
        assert list(aser_rdf.validate(graph)) == []
    predict(store=store, **THRESHOLDS)
    assert triples_of(store) == once
    aser_rdf.drop_layer("predictions", store=store)
    assert triples_of(store) == before


def test_written_rules_predict_as_mined_ones_do(cli, store_of, planted, tmp_path):
    store = store_of(planted)
    cli("mine", "rules", "--store", store, "--min-head-size", 5, "--min-confidence", 0.5, "--output", tmp_path)
    assert "Predicted 2 edges" in cli("reason", "--store", store, "--predict", "--rule", tmp_path).stdout
    assert predicted(store) == EXPECTED


def test_a_users_rule_is_measured_on_the_graph(store_of, planted, tmp_path):
    store, rule = store_of(planted), tmp_path / "mine.rq"
    rule.write_text("CONSTRUCT { ?x aser:reason ?z } WHERE { ?y aser:restatement ?z . ?x aser:reason ?y }")
    predict(store=store, rules=rule)
    assert predicted(store) == EXPECTED


@pytest.mark.parametrize(
    "body",
    [
        "?a aser:reason ?b FILTER (?a != ?b)",
        "?a aser:reason ?b FILTER NOT EXISTS { ?b aser:reason ?a }",
        "?a aser:reason ?b FILTER (!EXISTS { ?b aser:reason ?a })",
        "?a aser:reason/aser:reason ?b",
        "?a aser:reason ?b . ?b aser:reason ?c",
        "?a aser:reason ?c . ?c aser:reason ?d . ?d aser:reason ?b",
        "?a aser:reason ?b } LIMIT 1 VALUES ?x { 1",
        "?a aser:reason ?b ; a aser:ConceptualizedEventuality",
    ],
)
def test_other_rules_cannot_predict(tmp_path, body):
    rule = tmp_path / "other.rq"
    rule.write_text(f"CONSTRUCT {{ ?a aser:result ?b }} WHERE {{ {body} }}")
    with pytest.raises(aser_rdf.InputError, match=r"other\.rq"):
        horn_rule(*read_rules(rule, PREFIXES), concepts=False)


def test_predictions_between_concepts_are_the_rules_new_conclusions(concept_store, concept_graph, tmp_path):
    thresholds = {"concepts": True, "min_confidence": 0.4}
    expected = {}
    for rule in mine_rules(concept_graph, instances=0, **thresholds):
        for triple in concept_graph.query(rule.query):
            if triple.subject != triple.object and not concept_graph.query(f"ASK {{ {triple} }}"):
                key = (triple.subject.value, rule.head.type, triple.object.value)
                expected[key] = max(expected.get(key, 0), rule.confidence)
    store = shutil.copytree(concept_store, tmp_path / "store")
    predict(store=store, **thresholds)
    query = """SELECT ?head ?type ?tail ?confidence {
        ?edge aser:confidence ?confidence ; aser:head ?head ; aser:relationType/rdfs:label ?type ; aser:tail ?tail }"""
    with aser_rdf.open_graph(store) as graph:
        assert expected and {row[:3]: row[3] for row in python_rows(graph.select(query))} == expected
    aser_rdf.drop_layer("concepts", store=store)
    with aser_rdf.open_graph(store) as graph:
        assert graph.manifest.stale_layers == ["predictions"]


def test_entailments_and_predictions_do_not_feed_on_each_other(store_of, planted, tmp_path):
    rule = tmp_path / "every-edge.rq"
    rule.write_text("CONSTRUCT { ?a aser:contrast ?b } WHERE { ?edge aser:head ?a ; aser:tail ?b }")
    one, other = store_of(planted), store_of(planted)
    predict(store=one, **THRESHOLDS)
    reason(store=one, rules=rule)
    reason(store=other, rules=rule)
    predict(store=other, **THRESHOLDS)
    assert triples_of(one) == triples_of(other)
    assert predicted(one) == EXPECTED


def test_too_many_conclusions_are_refused(store_of, planted):
    with pytest.raises(aser_rdf.QueryError, match="draws 2 conclusions"):
        predict(store=store_of(planted), **THRESHOLDS, max_conclusions=1)


def test_held_out_edges_are_recovered_only_where_a_rule_holds(cli, store_of):
    pairs = [(f"first {case}", f"second {case}") for case in range(300)]
    store = store_of([edge for a, b in pairs for edge in ((a, "Precedence", b), (b, "Succession", a))])
    (row,) = json.loads(cli("mine", "rules", "--store", store, "--hold-out", 0.1, "--format", "json").stdout)
    assert row["rules"] == 2
    # An edge is lost only if its inverse is hidden too.
    assert 0.7 * row["held_out"] < row["recovered"] == row["predicted"] < row["held_out"] < 100
    with aser_rdf.open_graph(store_of([(a, "Precedence", b) for a, b in pairs])) as graph:
        assert recover_held_out(graph).recovered == 0
