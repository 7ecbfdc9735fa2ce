"""Users' own rules."""

from collections import defaultdict

import pytest

import aser_rdf
from aser_rdf.graph.sparql import python_rows
from aser_rdf.inference.entailments.fixed_point import reason
from aser_rdf.inference.entailments.rules import MAX_RULE_CHARACTERS, read_rules
from tests.support import triples_of

CHAIN = [(a, "Precedence", b) for a, b in ("ab", "bc", "cd", "de")]
TRANSITIVE = "CONSTRUCT { ?a aser:precedence ?c } WHERE { ?a aser:precedence ?b . ?b aser:precedence ?c }"


@pytest.fixture
def rule(tmp_path):
    def write(text, name="mine.rq"):
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return tmp_path / name

    return write


def premises_of(store, rule_name="mine"):
    """For each edge that a rule derived, its premises; all as "a Type b"."""
    edges = """SELECT ?edge (CONCAT(?head, " ", ?type, " ", ?tail) AS ?text) {
        ?edge aser:head/rdfs:label ?head ; aser:relationType/rdfs:label ?type ; aser:tail/rdfs:label ?tail }"""
    derived = f"SELECT ?edge ?premise {{ ?edge aser:rule/rdfs:label '{rule_name}' ; aser:premise ?premise }}"
    found = defaultdict(set)
    with aser_rdf.open_graph(store) as graph:
        text = dict(python_rows(graph.select(edges)))
        for edge, premise in python_rows(graph.select(derived)):
            found[text[edge]].add(text[premise])
    return found


def test_a_recursive_rule_reaches_its_fixed_point_with_the_shipped_ones(store_of, rule):
    store = store_of([*CHAIN[:3], ("e", "Succession", "d")])
    reason(store=store, rules=[rule(TRANSITIVE)])
    once, premises = triples_of(store), premises_of(store)
    assert set(premises) == {f"{a} Precedence {b}" for a, b in ("ac", "ad", "ae", "bd", "be", "ce")}
    assert premises["c Precedence e"] == {"c Precedence d", "d Precedence e"}
    assert premises_of(store, "inverse")["e Succession a"] == {"a Precedence e"}
    reason(store=store, rules=[rule(TRANSITIVE)])
    assert triples_of(store) == once


BODIES = [
    "?a aser:reason ?b . ?b aser:restatement ?c",
    "?a aser:reason/aser:restatement ?c",
    "?c ^(aser:reason/aser:restatement+) ?a",
    "?a (aser:reason|aser:exception)/aser:restatementEdge/aser:tail ?c",
    "?a aser:reason ?b . ?b aser:expansion ?c",
    "?a aser:reasonEdge ?e . ?e aser:tail ?b ; aser:weight ?w . ?b aser:restatement ?c FILTER (?w > 0.5)",
    "?a aser:reason ?b { ?b aser:restatement ?c } UNION { ?b aser:exception ?c } MINUS { ?a aser:reason ?b, ?c }",
]


def test_premises_are_named_however_the_body_is_written(store_of, rule, tmp_path):
    store = store_of([(f"x{n}", "Reason", "y") for n in range(len(BODIES))] + [("y", "Restatement", "z")])
    for n, body in enumerate(BODIES):
        rule(f"CONSTRUCT {{ ?a aser:condition ?c }} WHERE {{ ?a rdfs:label 'x{n}' . {body} }}", f"body{n}.rq")
    reason(store=store, rules=tmp_path)
    for n, body in enumerate(BODIES):
        assert premises_of(store, f"body{n}") == {f"x{n} Condition z": {f"x{n} Reason y", "y Restatement z"}}, body


def test_rules_may_add_axioms_and_terms_of_their_own(store_of, rule, tmp_path):
    store = store_of([("x", "Restatement", "y")])
    rule("CONSTRUCT { aser:restatement a owl:SymmetricProperty } WHERE {}", "axiom.rq")
    rule(
        "\ufeff# A customer service { rule }\r\nBASE <http://example.org/>\r\nprefix : <https://w3id.org/aser-rdf/ontology#>\r\n"
        "\tconstruct\t{ ?a a <Restated> ; <note> 'the } service'@en ; <weight> 2 } # SERVICE\r\n"
        "where { ?a :restatement ?b ; aser:frequency ?f } GROUP BY ?a",
        "terms.RQ",
    )
    reason(store=store, rules=tmp_path)
    assert premises_of(store, "symmetric") == {"y Restatement x": {"x Restatement y"}}
    query = "BASE <http://example.org/> SELECT * { ?a a <Restated> ; <note> 'the } service'@en ; <weight> 2 }"
    with aser_rdf.open_graph(store) as graph:
        assert len(list(graph.select(query))) == 2


def test_the_limits_stop_a_rule_and_keep_the_store(cli, store_of, rule):
    store = store_of(CHAIN)
    before = triples_of(store)
    counter = rule("CONSTRUCT { ?a <urn:n> ?m } { ?a aser:frequency|<urn:n> ?n BIND (?n + 1 AS ?m) }", "counter.rq")
    message = cli("reason", "--store", store, "--rule", counter, "--max-rounds", 3, status=1).stderr
    assert "within 3 rounds" in message and "counter" in message
    with pytest.raises(aser_rdf.QueryError, match="over 5 conclusions"):
        reason(store=store, rules=rule(TRANSITIVE), max_conclusions=5)
    assert triples_of(store) == before
    assert reason(store=store, rules=rule(TRANSITIVE), max_conclusions=6, max_rounds=3).rounds == 3
    assert "earlier rules: mine" in cli("reason", "--store", store).stderr


TAMPERING = [
    ("CONSTRUCT { ?e aser:weight 9e0 } { ?e aser:weight ?w }", "aser:weight"),
    ("CONSTRUCT { aser:frequency rdfs:subPropertyOf aser:weight } {}", "aser:weight"),
    ("CONSTRUCT { ?e a aser:Relation } { ?e a aser:DerivedRelation }", "aser:Relation"),
    ("CONSTRUCT { ?a aser:reasonEdge ?e } { ?e aser:head ?a }", "aser:reasonEdge"),
    ("CONSTRUCT { ?a rdfs:label 'other' } { ?a aser:precedence ?b }", "second label"),
    ("CONSTRUCT { ?a aser:reason 'text' } { ?a aser:precedence ?b }", "no eventuality or concept"),
]


def test_a_rule_cannot_change_what_was_observed(store_of, rule):
    store = store_of(CHAIN[:1])
    before = triples_of(store)
    for text, cause in TAMPERING:
        with pytest.raises(aser_rdf.QueryError, match=cause):
            reason(store=store, rules=rule(text))
    assert triples_of(store) == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("CONSTRUCT { ?a ?p ?b } { SERVICE SILENT <urn:elsewhere> { ?a ?p ?b } }", "SERVICE"),
        ("CONSTRUCT { ?a ?p ?b } { ?a ?p ?b FILTER NOT EXISTS { { SELECT * { service <urn:x> {} } } } }", "SERVICE"),
        ("CONSTRUCT { ?a <urn:p> [] } { ?a ?p ?b }", "blank node"),
        ("CONSTRUCT { ?a <urn:p> ?n } { ?a ?p ?b BIND (BNODE() AS ?n) }", "blank node"),
        ("CONSTRUCT { ?a <urn:p> ?n } { ?a ?p ?b BIND (RAND() AS ?n) }", "RAND"),
        ("CONSTRUCT { ?a <urn:p> ?b } FROM <urn:g> { ?a ?p ?b }", "FROM"),
        ("CONSTRUCT { ?a my:p ?b } { ?a ?p ?b }", "prefix my:"),
        ("CONSTRUCT { ?a <p> ?b } { ?a ?p ?b }", "absolute IRI"),
        ("SELECT * { ?a ?p ?b }", "not a rule"),
        ("CONSTRUCT WHERE { ?a ?p ?b }", "not a rule"),
        ("DELETE WHERE { ?a ?p ?b }", "not a SPARQL 1.1 query"),
        ("CONSTRUCT { ?a <urn:p> ?b }\nWHERE {\n?a ?p ?b", "line 3"),
        ("", "line 1"),
        pytest.param("CONSTRUCT { ?a ?p ?b } " + "{" * 500 + "}" * 500, "deeply nested", id="nested"),
        pytest.param("#" * (MAX_RULE_CHARACTERS + 1), "100,000 characters", id="long"),
    ],
)
def test_a_bad_rule_is_refused_before_it_runs(rule, text, cause):
    with pytest.raises(aser_rdf.AserError, match=f"mine.rq: .*{cause}"):
        read_rules(rule(text), {})


def test_missing_rules_are_named(tmp_path):
    with pytest.raises(aser_rdf.InputError, match="no such file"):
        read_rules(tmp_path / "absent.rq", {})
    with pytest.raises(aser_rdf.InputError, match=r"holds no \.rq file"):
        read_rules(tmp_path, {})
