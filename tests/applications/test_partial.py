"""Partial information (section 3.2): the slots of an event, their sums, and the pronoun questions that they answer."""

import json
import shutil
from collections import Counter

import pytest

import aser_rdf
from aser_rdf.applications.partial.slots import participants_of
from aser_rdf.graph.questions import read_query

NOTES = [
    ("zoo", "The cat ate the mouse because the cat was hungry."),
    ("zoo", "Ann was hungry, so she ate the soup."),
    ("zoo", "The dog ate the bone because the bone was tasty."),
    ("zoo", "Tom ate the cake because it was tasty."),
    ("zoo", "The cake was not tasty, so Bob did not eat the cake."),
    ("zoo", "The soldier shot the deer, and the deer fell."),
    ("zoo", "The bear was shot by a hunter, and then the bear fell."),
    ("zoo", "Maria helped John although she was tired."),
    ("zoo", "The pilot thanked the nurse because the pilot was glad."),
    ("zoo", "The judge thanked the clerk because the clerk was glad."),
    ("zoo", "The boy ate the apple because the girl was late."),
    ("sea", "The gull pushed the crab, and the gull fell."),
    ("land", "The goat pushed the sheep, and the sheep fell."),
]


@pytest.fixture(scope="module")
def store(shared_store, notes_store):
    notes = notes_store("participants", NOTES)
    return shared_store("partial", lambda store: aser_rdf.aggregate(store=store), copy_of=notes)


@pytest.fixture
def graph(store):
    with aser_rdf.open_graph(store) as graph:
        yield graph


def sums(graph):
    rows = aser_rdf.query_rows(graph, read_query("shared-participants"))
    return {(row["head"], row["type"], row["tail"]): row["weight"] for row in rows}


@pytest.mark.parametrize(
    ("sentence", "slots"),
    [
        ("The fox chased the hen.", {"fox": ("X chase Y", "X"), "hen": ("X chase Y", "Y")}),
        ("The hen was chased by the fox.", {"fox": ("X chase Y", "X"), "hen": ("X chase Y", "Y")}),
        ("The fox never caught the hen.", {"fox": ("X not catch Y", "X"), "hen": ("X not catch Y", "Y")}),
        ("The fox failed to catch the hen.", {"fox": ("X not catch Y", "X"), "hen": ("X not catch Y", "Y")}),
        ("The fox wanted to sleep.", {"fox": ("X want to sleep", "X")}),
        ("The hen seemed calm.", {"hen": ("X be calm", "X")}),
        ("The farmer shouted at the fox.", {"farmer": ("X shout", "X"), "fox": ("X shout at Y", "Y")}),
    ],
)
def test_a_slot_keeps_the_verb_and_its_negation_but_not_voice_or_tense(sentence, slots):
    (found,) = aser_rdf.extract_text(sentence).eventualities
    assert {each.word: tuple(each.slot) for each in participants_of(found.eventuality)} == slots


def test_edges_are_summed_by_who_is_shared(graph):
    found = sums(graph)
    assert found["X eat Y", "Reason", "X be hungry"] == 1
    assert found["X eat Y", "Reason", "Y be tasty"] == 2
    assert found["X shoot Y", "Co_Occurrence", "Y fall"] == 2
    assert found["X not be tasty", "Result", "U not eat X"] == 1
    assert not [edge for edge in found if edge[2] in ("Y be hungry", "X be tasty") or "late" in edge[2]]


def test_the_sums_are_those_of_a_plain_count_over_the_extractions(sample_copy):
    expected = Counter()
    for extraction in aser_rdf.extract(aser_rdf.resources.EXAMPLES / "stories"):
        for edge in extraction.relations:
            ends = [extraction.eventualities[end] for end in (edge.head, edge.tail)]
            heads, tails = (participants_of(end.eventuality, end.referents) for end in ends)
            shared = [
                (head, tail)
                for head in heads
                for tail in tails
                if (head.referent == tail.referent if head.referent and tail.referent else head.word == tail.word)
            ]
            for head, tail in shared:
                if all((one.token == head.token) == (other.token == tail.token) for one, other in shared):
                    letters = {"X": "U", "Y": "V", "Z": "W", tail.slot.variable: head.slot.variable}
                    shown = " ".join(letters.get(word, word) for word in tail.slot.pattern.split())
                    expected[head.slot.pattern, edge.type.value, shown] += edge.weight
    assert aser_rdf.aggregate(store=sample_copy) == len(expected) > 100
    with aser_rdf.open_graph(sample_copy) as graph:
        assert sums(graph) == pytest.approx(dict(expected))


def test_a_partial_edge_leads_to_every_sentence_and_edge_that_it_sums(graph):
    query = """SELECT ?text ?head WHERE {
        ?sum aser:headPattern "X eat Y" ; aser:partialType aser:Reason ; aser:tailPattern "Y be tasty" ;
            aser:evidence ?passage ; aser:summedEdge ?edge .
        ?edge aser:evidence ?passage ; aser:head/rdfs:label ?head . ?passage aser:text ?text }"""
    found = {(row["head"], row["text"]) for row in aser_rdf.query_rows(graph, query)}
    assert found == {("dog eat bone", NOTES[2][1]), ("tom eat cake", NOTES[3][1])}


def test_light_sums_can_be_left_out(store, graph, tmp_path, cli):
    copy = shutil.copytree(store, tmp_path / "store")
    heavy = {edge: weight for edge, weight in sums(graph).items() if weight >= 2}
    assert f"Made {len(heavy)} partial edges" in cli("aggregate", "--min-weight", 2, "--store", copy).stdout
    with aser_rdf.open_graph(copy) as fewer:
        assert sums(fewer) == heavy
    assert "must be a number" in cli("aggregate", "--min-weight", "nan", "--store", copy, status=2).stderr


@pytest.mark.parametrize(
    ("sentence", "choices", "answer"),
    [
        ("The fish ate the worm because _ was hungry.", ["the fish", "the worm"], 0),
        ("The fish ate the worm. _ was tasty.", ["the fish", "the worm"], 1),
        ("The worm was eaten by the fish because the _ was hungry.", ["worm", "fish"], 1),
        ("The soldiers shot the women, and _ fell.", ["The soldiers", "The women"], 1),
        ("Morgan shot Casey, and _ fell.", ["Morgan", "Casey"], 1),
        ("Ida helped Eva although _ was tired.", ["Ida", "Eva"], 0),
        # Never seen; seen as often of each; seen only without negation; seen only after "because".
        ("The fish ate the worm because _ was green.", ["the fish", "the worm"], None),
        ("Ida thanked Eva because _ was glad.", ["Ida", "Eva"], None),
        ("The fish ate the worm because _ was not hungry.", ["the fish", "the worm"], None),
        ("The fish ate the worm although _ was hungry.", ["the fish", "the worm"], None),
        ("The fish ate the worm because _ was hungry.", ["the owl", "the bat"], None),
        ("_", ["the fish", "the worm"], None),
    ],
)
def test_a_pronoun_is_resolved_only_where_the_counts_decide(graph, sentence, choices, answer):
    decision = aser_rdf.infer_pronoun(graph, sentence, choices)
    assert decision.answer == answer
    assert sum(decision.scores) == pytest.approx(1)
    turned = aser_rdf.infer_pronoun(graph, sentence, choices[::-1])
    assert turned.scores == pytest.approx(decision.scores[::-1])


def test_the_evidence_is_the_layers_counts_with_their_sentences(graph):
    decision = aser_rdf.infer_pronoun(graph, "The fish ate the worm because _ was tasty.", ["the fish", "the worm"])
    first = decision.evidence[0]
    assert (first.choice, first.head, first.type, first.tail) == (1, "X eat Y", "Reason", "Y be tasty")
    assert {passage.text for passage in first.passages} == {NOTES[2][1], NOTES[3][1]}
    assert all(sums(graph)[clue.head, clue.type, clue.tail] == clue.weight for clue in decision.evidence)


def test_the_command_answers_each_line_in_order_from_the_chosen_documents(store, cli):
    sentences = ["Ida pushed Eva, and _ fell.", "Ida pushed Eva, and _ sang."]
    lines = "".join(json.dumps({"id": 7, "sentence": each, "choices": ["Ida", "Eva"]}) + "\n" for each in sentences)

    def answers(*options):
        printed = cli("infer", "pronoun", "-", "--store", store, *options, input=lines).stdout.splitlines()
        assert all(list(json.loads(line)) == ["answer", "scores", "evidence"] for line in printed)
        return [json.loads(line)["answer"] for line in printed]

    assert answers() == [None, None]
    assert answers("--where", "site=sea") == [0, None]
    assert answers("--where", "site=land") == [1, None]


def test_a_graph_without_parses_is_refused(store_of, cli):
    store = store_of([("i be hungry", "Result", "i eat", 1)])
    assert "no parsed eventualities" in cli("aggregate", "--store", store, status=1).stderr
