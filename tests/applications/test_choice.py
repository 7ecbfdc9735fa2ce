"""Causal choice (section 10.2), and the files of questions that it shares with `infer pronoun`."""

import json
import math
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import aser_rdf
from aser_rdf.applications.choice.links import CONTENT_TAGS, EMPTY_WORDS
from aser_rdf.applications.choice.support import SMOOTHING, UNSEEN, CausalSupport, Said
from aser_rdf.applications.decisions import decide
from aser_rdf.applications.questions import MAX_CHARACTERS, CausalQuestion, read_questions

NOTES = [
    ("north", "The valve stuck because a pigeon nested in the shed."),
    ("south", "The valve stuck because the clerk sneezed."),
    ("north", "The press crushed his hand, so the manager wept."),
    ("north", "The girl ate an apple, so the teacher frowned."),
    ("north", "The fire was caused by a faulty cable."),
    ("north", "The sandbags prevented a flood."),
]


@pytest.fixture(scope="module")
def store(notes_store):
    return notes_store("choice", NOTES)


@pytest.fixture
def graph(store):
    with aser_rdf.open_graph(store) as graph:
        yield graph


@pytest.mark.parametrize(
    ("premise", "asks_for", "right", "wrong", "match", "note"),
    [
        ("The valve stuck.", "cause", "The clerk sneezed.", "The valve rusted.", "event", 1),
        ("the clerk sneezes", "effect", "the valve sticks", "the clerk caught a cold", "event", 1),
        ("a fire", "cause", "a faulty cable", "a burning match", "event", 4),
        ("Her hand was crushed by the press.", "effect", "The manager wept.", "The band played.", "group", 2),
        ("The boy ate a pear.", "effect", "The teacher frowned.", "The band played.", "concept", 3),
        ("There were pigeons.", "effect", "We need a new valve.", "The band played.", "words", 0),
    ],
)
def test_support_backs_off_from_events_to_words(graph, premise, asks_for, right, wrong, match, note):
    decision = aser_rdf.infer_choice(graph, premise, asks_for, [wrong, right], graph_only=True)
    assert decision.answer == 1
    closest = next(clue for clue in decision.evidence if clue.match == match)
    assert (closest.choice, [passage.text for passage in closest.passages]) == (1, [NOTES[note][1]])
    levels = ["event", "group", "concept", "words"]
    assert min(levels.index(clue.match) for clue in decision.evidence if clue.choice == 1) == levels.index(match)


def test_a_stated_cause_outweighs_the_encoders_guess(graph):
    question = "The valve stuck.", "cause", ["The valve was jammed by rust.", "The clerk sneezed."]
    assert aser_rdf.infer_choice(graph, *question).answer == 1
    assert aser_rdf.infer_choice(graph, *question, where=["site=north"]).answer == 0


def test_a_cause_is_no_effect(graph):
    decision = aser_rdf.infer_choice(graph, "The valve stuck.", "effect", ["The clerk sneezed.", "It rained."])
    assert {clue.match for clue in decision.evidence} <= {"words", "meaning"}


@pytest.mark.parametrize(
    ("premise", "unsupported", "edge"),
    [("The clerk sneezed.", "The valve did not stick.", "Reason"), ("the sandbags", "a flood", "Prevention")],
)
def test_a_denied_or_prevented_effect_is_spoken_against(graph, premise, unsupported, edge):
    decision = aser_rdf.infer_choice(graph, premise, "effect", [unsupported, "The band played."], graph_only=True)
    assert decision.answer == 1
    assert (decision.evidence[0].choice, decision.evidence[0].type, decision.evidence[0].weight) == (0, edge, -1)


def test_a_denied_cause_has_no_support_from_the_edge(graph):
    choices = ["The clerk did not sneeze.", "The band played."]
    decision = aser_rdf.infer_choice(graph, "The valve stuck.", "cause", choices, graph_only=True)
    assert all(clue.match == "words" and clue.head == "clerk" for clue in decision.evidence)


def test_repeating_a_word_of_the_premise_is_no_support(graph):
    choices = ["The pigeon was white.", "The band played."]
    decision = aser_rdf.infer_choice(graph, "The pigeon sat on the valve.", "cause", choices, graph_only=True)
    assert decision == aser_rdf.Decision(None, (0.5, 0.5))


def test_where_the_graph_is_silent_only_a_marked_guess_answers(graph):
    question = "The runner won the race.", "effect", ["He swept the attic.", "He got a medal."]
    assert aser_rdf.infer_choice(graph, *question, graph_only=True) == aser_rdf.Decision(None, (0.5, 0.5))
    decision = aser_rdf.infer_choice(graph, *question)
    assert decision.answer == 1
    assert [(clue.match, clue.passages) for clue in decision.evidence] == [("meaning", ())] * 2


def test_word_pairs_score_their_smoothed_mutual_information(sample_graph):
    query = """SELECT ?edge ?type ?weight ?end ?lemma ?tag ?negated WHERE {
        VALUES ?type { aser:Reason aser:Result aser:Condition aser:Purpose aser:Prevention }
        VALUES ?end { aser:head aser:tail }
        ?edge aser:relationType ?type ; aser:weight ?weight ; ?end ?event . ?event aser:token ?token .
        ?token aser:word/rdfs:label ?lemma ; aser:tag ?tag . OPTIONAL { ?event aser:negated ?negated } }"""
    edges = {}
    for row in aser_rdf.query_rows(sample_graph, query):
        is_effect = row["end"].endswith("tail") != row["type"].endswith(("Reason", "Condition"))
        is_denied = bool(row["negated"]) != (is_effect and row["type"].endswith("Prevention"))
        ends = edges.setdefault(row["edge"], (set(), set(), row["weight"]))
        if row["tag"].startswith(CONTENT_TAGS) and row["lemma"] not in EMPTY_WORDS:
            ends[is_effect].add("not " * (is_denied and row["tag"].startswith(("VB", "JJ"))) + row["lemma"])
    pairs, causes, effects = Counter(), Counter(), Counter()
    for firsts, seconds, weight in edges.values():
        for cause, effect in product(firsts, seconds):
            if cause != effect:
                pairs[cause, effect] += weight
                causes[cause] += weight
                effects[effect] += weight
    by_chance = {pair: causes[pair[0]] * effects[pair[1]] / (pairs.total() + UNSEEN) for pair in pairs}
    expected = {
        pair: math.log((weight + SMOOTHING) / (by_chance[pair] + SMOOTHING))
        for pair, weight in pairs.items()
        if weight > by_chance[pair]
    }
    support = CausalSupport(sample_graph)
    # A word that both sides have is left out, so each cause is asked about alone.
    findings = [
        each for one in causes for each in support.findings(Said([], [one]), Said([], [*effects.keys() - {one}]))
    ]
    found = {(each.head, each.tail): each.value for each in findings if each.feature == "causal words"}
    assert len(expected) > 100
    assert found == pytest.approx(expected, abs=1e-4)


def test_an_edge_list_answers_by_its_labels(store_of):
    store = store_of([("i be hungry", "Result", "i eat", 3), ("i sleep", "Reason", "i be tired", 2)])
    with aser_rdf.open_graph(store) as graph:
        decision = aser_rdf.infer_choice(graph, "I slept.", "cause", ["I was hungry.", "I was tired."], graph_only=True)
    assert (decision.answer, decision.evidence[0].weight, decision.evidence[0].passages) == (1, 2, ())


@given(st.lists(st.floats(1e-6, 1e6), min_size=2, max_size=6), st.randoms())
def test_the_order_of_the_choices_does_not_matter(odds, random):
    shuffled = random.sample(odds, len(odds))
    one, other = decide(odds, []), decide(shuffled, [])
    assert sum(one.scores) == pytest.approx(1)
    assert (one.answer is None) == (other.answer is None)
    assert one.answer is None or odds[one.answer] == shuffled[other.answer] == max(odds)


QUESTION = {"premise": "The valve stuck.", "asks_for": "cause", "choices": ["It rained.", "The clerk sneezed."]}


def test_the_command_answers_each_line_in_order(store, cli):
    tie = QUESTION | {"choices": ["It rained.", "It rained."]}
    lines = "".join(json.dumps(each) + "\n" for each in (QUESTION, tie))
    printed = list(map(json.loads, cli("infer", "choice", "-", "--store", store, input=lines).stdout.splitlines()))
    assert [each["answer"] for each in printed] == [1, None]
    assert printed[0]["evidence"][0]["passages"][0]["text"] == NOTES[1][1]


def test_a_file_as_people_save_it_gives_the_same_questions(tmp_path):
    untidy = {"ID": 3, "Premise": " The valve  stuck.", "Asks_For": "Cause", "CHOICES": QUESTION["choices"]}
    (tmp_path / "untidy.jsonl").write_bytes(f"\ufeff{json.dumps(untidy)}\r\n\r\n".encode())
    assert read_questions(tmp_path / "untidy.jsonl", CausalQuestion) == [CausalQuestion.checked(**QUESTION)]


@pytest.mark.parametrize(
    ("command", "line", "message"),
    [
        ("choice", {"premise": "It fell."}, "line 2: has no 'asks_for'"),
        ("choice", QUESTION | {"asks_for": "why"}, 'line 2: asks_for must be "cause" or "effect"'),
        ("choice", QUESTION | {"choices": "a, b"}, "line 2: the choices must be a list"),
        ("choice", QUESTION | {"choices": ["one"]}, "line 2: the choices must be a list"),
        ("choice", QUESTION | {"choices": ["one", 2]}, "line 2: each choice must be a text"),
        ("choice", QUESTION | {"premise": "a" * (MAX_CHARACTERS + 1)}, "line 2: the premise may have at most"),
        ("choice", ["It fell."], "line 2: not a JSON object"),
        ("pronoun", {"sentence": "It fell.", "choices": ["a", "b"]}, "line 2: the sentence must have one _"),
    ],
)
def test_a_bad_line_is_named_before_anything_is_answered(store, cli, command, line, message):
    lines = "".join(json.dumps(each) + "\n" for each in (QUESTION | {"sentence": "_ fell."}, line))
    result = cli("infer", command, "-", "--store", store, input=lines, status=1)
    assert message in result.stderr
    assert not result.stdout
