import json
import shutil

import pytest

import aser_rdf
from aser_rdf.commonsense.assertions import Assertion, write_assertions
from aser_rdf.graph.layers import write_layer

TRIPLES = {
    "conceptnet": [
        ("bird", "CapableOf", "fly", 0.9),
        ("umbrella", "UsedFor", "keep dry", 0.8),
        ("rain", "Causes", "flood", 0.7),
        ("leave train", "HasPrerequisite", "stand up", 0.6),
        ("ice", "Causes", "not grip", 0.55),
        ("café", "HasA", 'big "table"', 0.5),
    ],
    "atomic": [
        ("PersonX misses the train", "xWant", "to take a taxi", 0.85),
        ("PersonX does not eat", "xReact", "hungry", 0.75),
        ("PersonX goes out", "HinderedBy", "it rains", 0.65),
    ],
}


def add_triples(store, layer, triples):
    with write_layer(store, layer, settings={}) as writer:
        fact = aser_rdf.find_node(writer.graph, "bird fly").iri
        write_assertions(writer, [Assertion(*each, rule="given", facts=(fact,)) for each in triples])


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("support")
    (folder / "birds.txt").write_text("The birds fly.", encoding="utf-8")
    aser_rdf.build(folder / "birds.txt", store=folder / "store", workers=1)
    for layer, triples in TRIPLES.items():
        add_triples(folder / "store", layer, triples)
    return folder / "store"


@pytest.fixture(scope="module")
def graph(store):
    with aser_rdf.open_graph(store) as opened:
        yield opened


@pytest.mark.parametrize(
    ("texts", "heads"),
    [
        (["The rain was heavy. Floods followed, and the birds flew away."], ["bird", "rain"]),
        (["Ann missed her last train, so she took a taxi."], ["PersonX misses the train"]),
        (["Why did Tom take a taxi?", "He had missed the train"], ["PersonX misses the train"]),
        (["What keeps you dry?", "an umbrella"], ["umbrella"]),
        (["The café has a big table."], ["café"]),
        # Both ends are in the question.
        (["Do birds fly?", "yes"], []),
        # The words are there, but not as the phrase.
        (["She missed her mother on the way, and a taxi took the driver to the train."], []),
        (["The train left when I stood up."], []),
        (["I stood up and left the train."], ["leave train"]),
        (["The bird ate a fly."], []),
        # Negation must agree, but what is hindered need not happen.
        (["These birds cannot fly."], []),
        (["No bird flew."], []),
        (["He didn't miss the train, but he took a taxi."], []),
        (["He missed the train, but he did not want to take a taxi."], []),
        (["I ate, but I am hungry."], []),
        (["I haven't eaten, so I am hungry."], ["PersonX does not eat"]),
        (["I haven't eaten, but I am not hungry."], []),
        (["The tyres never grip on ice."], ["ice"]),
        (["We could not go out because it rained."], ["PersonX goes out"]),
    ],
)
def test_a_triple_supports_a_text_that_says_both_its_ends(graph, texts, heads):
    assert [each.head for each in aser_rdf.infer_support(graph, *texts)] == heads


def test_the_command_gives_scores_words_and_evidence(cli, store):
    text = "The rain brought floods, and two birds were flying."
    arguments = ["infer", "support", "-", "--store", store, "--explain"]
    first, second = json.loads(cli(*arguments, "--format", "json", input=text).stdout)
    assert [first[key] for key in ("relation", "score", "head_text", "tail_text")] == [
        "CapableOf",
        0.9,
        "birds",
        "flying",
    ]
    assert ([passage["text"] for passage in first["evidence"]], second["score"]) == (["The birds fly."], 0.7)
    assert '"The birds fly."' in cli(*arguments, input=text).stdout
    for option in (["--limit", 1], ["--min-score", 0.8]):
        assert len(cli(*arguments, "--format", "csv", *option, input=text).stdout.splitlines()) == 2
    assert "no stored triple has both ends" in cli("infer", "support", "Hello.", "--store", store).stderr


def test_standard_input_in_another_encoding_is_refused_until_that_is_named(cli, store):
    arguments, text = ["infer", "support", "-", "--store", store], "Two birds flew over the café.".encode("cp1252")
    assert "--encoding" in cli(*arguments, input=text, status=1).stderr
    assert "CapableOf" in cli(*arguments, "--encoding", "cp1252", input=text).stdout


def test_converting_again_changes_the_answer(graph, store, tmp_path):
    copy = shutil.copytree(store, tmp_path / "store")
    for score in (0.2, 0.3):
        add_triples(copy, "conceptnet", [("bird", "CapableOf", "sing", score)])
        with aser_rdf.open_graph(copy) as changed:
            assert [each.score for each in aser_rdf.infer_support(changed, "The birds fly and sing.")] == [score]


def test_a_store_without_triples_is_told_how_to_get_them(sample_graph):
    with pytest.raises(aser_rdf.StoreError, match="convert conceptnet` or `aser-rdf convert atomic"):
        aser_rdf.infer_support(sample_graph, "Birds fly.")


@pytest.mark.parametrize(
    ("texts", "message"), [([" "], "text is empty"), (["Why?", ""], "answer is empty"), (["a " * 20_000], "at most")]
)
def test_bad_text_is_refused(graph, texts, message):
    with pytest.raises(aser_rdf.UsageError, match=message):
        aser_rdf.infer_support(graph, *texts)
