"""``infer tails``, ``heads`` and ``relations`` on the command line."""

import csv
import json

import pytest

HUNGRY = ("infer", "tails", "i be hungry", "--via", "Result")


@pytest.fixture
def ask(cli, sample_store):
    return lambda *arguments, **options: cli(*arguments, "--store", sample_store, **options)


def test_json_has_the_documented_shapes(ask):
    tails = json.loads(ask(*HUNGRY, "--format", "json").stdout)
    assert list(tails[0])[:3] == ["iri", "label", "probability"]
    assert sum(tail["probability"] for tail in tails) == pytest.approx(1)
    relations = json.loads(ask("infer", "relations", "i be hungry", tails[0]["iri"], "--format", "json").stdout)
    assert ["Result"] in [relation["types"] for relation in relations]
    assert sum(relation["probability"] for relation in relations) == pytest.approx(1)


def test_a_table_marks_a_guess_in_every_row(ask):
    exact, guessed = ask(*HUNGRY), ask("infer", "tails", "I was hungry at noon", "--via", "result")
    assert "match" not in exact.stdout and not exact.stderr
    assert all("skeleton" in line for line in guessed.stdout.splitlines()[2:])
    assert "never seen" in guessed.stderr


def test_an_explanation_shows_middle_nodes_weights_and_sentences(ask):
    question = ("infer", "heads", "i leave house", "--via", "Precedence", "--via", "Precedence", "--explain")
    printed = ask(*question).stdout
    assert "i drink coffee --Precedence--> i eat breakfast  (weight 1)" in printed
    assert '"I ate breakfast before I left the house."  [commute.txt:' in printed
    rows = list(csv.DictReader(ask(*question, "--format", "csv", "--limit", "2").stdout.splitlines()))
    assert len(rows) == 2 and all(row["paths"].count("--Precedence-->") >= 2 for row in rows)


def test_co_occurrence_counts_only_on_request(ask):
    question = ("infer", "relations", "i be hungry", "i eat sandwich")
    assert "Co_Occurrence" not in ask(*question).stdout
    assert "Co_Occurrence" in ask(*question, "--co-occurrence").stdout


def test_no_answer_is_an_empty_list_and_a_notice(ask):
    printed = ask("infer", "tails", "i be hungry", "--via", "Exception", "--format", "json")
    assert json.loads(printed.stdout) == []
    assert "has no tail via Exception" in printed.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["tails", "i be hungry", "--via", "Cause"], 2, "the types are Precedence, Succession"),
        (["tails", "i be hungry"], 2, "--via"),
        (["tails", "hungyr", "--via", "Result", "--back-off", "never"], 1, "near matches: 'i be hungry'"),
        (["heads", 'qqq" } #', "--via", "Result"], 1, "has no eventuality"),
        (["heads", "qqq\udcff", "--via", "Result"], 2, "not valid UTF-8"),
        (["relations", "i be hungry", "i eat", "--hops", "3"], 2, "--hops"),
        (["relations", "i be hungry", "--endpoint", "http://127.0.0.1/sparql"], 2, "not both"),
    ],
)
def test_bad_input_gets_one_message(ask, arguments, status, message):
    printed = ask("infer", *arguments, status=status)
    assert message in printed.stderr and not printed.stdout
