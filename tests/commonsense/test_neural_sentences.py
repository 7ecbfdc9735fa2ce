"""What the model of entailment is given to read and to learn from. None of it needs torch."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aser_rdf.commonsense.neural.contrasts import OPPOSED, SPOILT, contrasts, opposite
from aser_rdf.commonsense.neural.sentences import sentences
from aser_rdf.commonsense.relations import RELATIONS


@pytest.mark.parametrize(
    ("relation", "tails", "hypothesis"),
    [
        ("xWant", ["to take a taxi", "PersonX want to take a taxi", "I take a taxi"], "Alex wants to take a taxi."),
        ("xWant", ["not to wait", "to not wait", "PersonX doesn't want to wait"], "Alex does not want to wait."),
        ("xWant", ["PersonY to wait"], "Alex wants Sam to wait."),
        ("xWant", ["a refund"], "Alex wants a refund."),
        ("oReact", ["annoyed", "feels annoyed", "PersonY be annoy"], "Sam feels annoyed."),
        ("xReact", ["not calm", "PersonX be not calm", "isn't calm"], "Alex does not feel calm."),
        ("xAttr", ["careless", "is careless"], "Alex is careless."),
        ("xEffect", ["can't sleep", "PersonX cannot sleep"], "As a result, Alex cannot sleep."),
        ("oEffect", ["scolds PersonX", "PersonY scold PersonX"], "As a result, Sam scolds Alex."),
        ("isBefore", ["the shop be shut", "The shop is shut."], "Afterwards, the shop is shut."),
    ],
)
def test_the_wordings_of_each_source_become_one_sentence(relation, tails, hypothesis):
    assert {sentences("PersonX be late", relation, tail) for tail in tails} == {("Alex is late.", hypothesis)}


@pytest.mark.parametrize(
    ("head", "denial"),
    [
        ("PersonX buys a cello", "Alex does not buy a cello."),
        ("PersonX does not sleep", "Alex sleeps."),
        ("PersonX can swim", "Alex cannot swim."),
        ("frost", "There is no frost."),
        ("the river freezes", "It is false that the river freezes."),
    ],
)
def test_a_hindrance_is_the_premise_of_a_denial(head, denial):
    assert sentences(head, "HinderedBy", "it is too warm") == ("It is too warm.", denial)


@pytest.mark.parametrize(
    ("relation", "tail", "hypothesis"),
    [
        ("CapableOf", "can't knit", "It cannot knit."),
        ("UsedFor", "not deliver mail", "It is not used for delivering mail."),
        ("ReceivesAction", "feed", "It gets fed."),
        ("HasA", "feathers", "It has feathers."),
    ],
)
def test_a_relation_of_a_thing_is_said_of_it(relation, tail, hypothesis):
    assert sentences("/c/en/owl/n", relation, tail) == ("It is an owl.", hypothesis)


@pytest.mark.parametrize("tail", ["not happy", "does not sing", "never sings", "to not sing", "can't sing", "no song"])
def test_negation_is_never_dropped(tail):
    said = {relation: sentences("owl", relation, tail)[relation != "HinderedBy"] for relation in RELATIONS}
    assert [each for each in said.values() if {"not", "never", "cannot", "no"}.isdisjoint(each.lower().split())] == []


@given(st.text(), st.sampled_from(RELATIONS), st.text())
def test_any_phrases_give_two_sentences_without_tabs(head, relation, tail):
    assert [each.endswith(".") and "\t" not in each for each in sentences(head, relation, tail)] == [True, True]


def test_only_a_short_affirmed_phrase_has_an_opposite():
    phrases = ["win the race", "get wet", "not happy", "win the race by a mile", "ladle"]
    assert [opposite(phrase) for phrase in phrases] == ["lose the race", "get dry", None, None, None]


def test_contrasts_are_a_bounded_sample_and_call_no_known_triple_false():
    known = [(f"thing {number}", "HasProperty", ("wet", "dry", "blue")[number % 3]) for number in range(500)]
    known += [("thing 0", "HasProperty", "dry"), ("thing 0", "MadeOf", "wood")]
    rows = contrasts(known, seed=0)
    assert [(triple in known) for triple, _ in rows] == [label for _, label in rows]
    assert sum(label for _, label in rows) == SPOILT + OPPOSED + 1
    assert rows == contrasts(known, seed=0) != contrasts(known, seed=1)
