"""``score`` with the shipped weights and their real encoder."""

import pytest

import aser_rdf
from aser_rdf.commonsense.neural import score_triples
from aser_rdf.commonsense.neural.neighbours import NEIGHBOURS, sample_neighbours
from aser_rdf.commonsense.neural.phrases import plain_triple
from aser_rdf.commonsense.relations import RELATIONS

pytestmark = pytest.mark.integration

#: A head, a relation, a fitting tail and an absurd one.
CONTRASTS = [
    ("PersonX is very hungry", "xWant", "to eat a sandwich", "to paint the fence"),
    ("PersonX loses the race", "xReact", "disappointed", "delighted"),
    ("PersonX bakes bread", "xNeed", "to buy flour", "to climb a tree"),
    ("PersonX gives PersonY a present", "oWant", "to thank PersonX", "to call the police"),
    ("PersonX donates to the shelter", "xAttr", "generous", "clumsy"),
    ("wolf", "CapableOf", "howl", "knit"),
    ("spoon", "AtLocation", "kitchen", "sky"),
    ("lemon", "HasProperty", "sour", "loud"),
    ("axe", "UsedFor", "chop wood", "write letter"),
]
ROWS = "wolf\tCapableOf\thowl\nPersonX misses the train\txWant\tto take a taxi\nwolf\tCapableOf\thowl\n"


@pytest.fixture(autouse=True)
def no_default_store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ASER_RDF_STORE", raising=False)
    monkeypatch.delenv("ASER_RDF_WEIGHTS", raising=False)


def test_fitting_tails_outscore_absurd_ones():
    fitting, absurd = (score_triples([(*row[:2], row[column]) for row in CONTRASTS]) for column in (2, 3))
    misses = [row for row, good, bad in zip(CONTRASTS, fitting, absurd, strict=True) if good <= bad]
    # The model is weak on opposites, as docs/scorer.md says, so that pair alone may fail.
    assert {row[2:] for row in misses} <= {("disappointed", "delighted")}


def test_direction_and_relation_matter():
    right, *wrong = score_triples(
        [("spoon", "AtLocation", "kitchen"), ("kitchen", "AtLocation", "spoon"), ("spoon", "Desires", "kitchen")]
    )
    assert right > 0.5 > max(wrong)


def test_the_shipped_weights_are_small_and_know_every_relation():
    from aser_rdf.commonsense.neural.weights import SHIPPED, read_weights

    assert SHIPPED.stat().st_size < 2_000_000
    assert sorted(read_weights(SHIPPED).relations) == sorted(RELATIONS)


def test_a_score_does_not_depend_on_the_other_rows():
    triples = [row[:3] for row in CONTRASTS]
    assert score_triples(triples) == pytest.approx([score_triples([triple])[0] for triple in triples], abs=1e-3)


@pytest.mark.parametrize("tail", ["to take a taxi", "PersonX want to take a taxi", "Takes a taxi.", "I take a taxi"])
def test_the_wordings_of_each_source_agree(tail):
    assert plain_triple("PersonX is late", "xWant", tail) == ("be late", "xWant", "take a taxi")


def test_wording_keeps_negation_and_other_people():
    assert plain_triple("PersonX does not pay PersonY", "oWant", "to sue PersonX") == (
        "do not pay someone",
        "oWant",
        "sue someone",
    )


def test_every_row_is_printed_in_order_with_its_score(cli):
    printed = [line.rsplit("\t", 1) for line in cli("score", "-", input=ROWS).stdout.splitlines()]
    assert [row for row, _ in printed] == ROWS.splitlines()
    expected = score_triples(row.split("\t") for row in ROWS.splitlines())
    assert [float(score) for _, score in printed] == pytest.approx(expected, abs=1e-6)


def test_a_spreadsheet_keeps_its_other_columns(cli):
    saved = "\ufeffMy triples\r\nTail;Head;Relation;Note\r\n\r\nhowl;wolf;capable_of;=1+1\r\n"
    (score,) = score_triples([("wolf", "CapableOf", "howl")])
    assert cli("score", "-", input=saved.encode()).stdout == f"howl\twolf\tcapable_of\t'=1+1\t{score:.6f}\n"


def test_odd_phrases_are_scored():
    phrases = ["word " * 10_000, "...", "日本語", "PersonX", "\ud800", "a\0b"]
    scores = score_triples([(phrase, "general Effect", phrase) for phrase in phrases])
    assert [0 <= score <= 1 for score in scores] == [True] * len(phrases)


def test_an_empty_file_gives_a_note(cli):
    result = cli("score", "-", input="")
    assert (result.stdout, result.stderr) == ("", "Note: standard input holds no triples\n")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("wolf\tCapableOf", "line 4: expected a head, a relation and a tail"),
        ("wolf\tCapableOf\t ", "line 4: expected a head, a relation and a tail"),
        ("wolf\tSings\thowl", "line 4: unknown relation 'Sings'; the relations are AtLocation"),
    ],
)
def test_a_bad_row_gets_its_line_number(cli, row, message):
    result = cli("score", "-", input=f"{ROWS}{row}\n", status=1)
    assert message in result.stderr
    assert not result.stdout


def test_bad_weights_are_refused(cli, tmp_path):
    import torch
    from safetensors.torch import save_file

    from aser_rdf.commonsense.neural.weights import SHIPPED

    (tmp_path / "cut").write_bytes(SHIPPED.read_bytes()[:5_000])
    torch.save({"weight": torch.zeros(1)}, tmp_path / "pickle")
    save_file({"weight": torch.zeros(1)}, tmp_path / "foreign")
    for name in ("cut", "pickle", "foreign", "missing"):
        message = cli("score", "-", "--weights", name, input=ROWS, status=1).stderr
        assert message.startswith(f"Error: {name}: ")
        assert "aser-rdf train" in message


def test_neighbours_are_a_bounded_sample_from_both_directions(store_of):
    hub = [("we eat", "Precedence", f"we sing song {number}", 1) for number in range(30)]
    store = store_of([("she miss train", "Result", "she walk", 1), ("i run", "Reason", "i miss train", 1), *hub])
    with aser_rdf.open_graph(store) as graph:
        assert sorted(sample_neighbours(graph, "miss the train")) == ["run", "walk"]
        assert sample_neighbours(graph, "fly") == []
        sampled = sample_neighbours(graph, "eat")
        assert len(set(sampled)) == NEIGHBOURS
        assert sampled == sample_neighbours(graph, "eat")


def test_a_store_changes_the_scores_of_its_own_phrases_only(cli, store_of, monkeypatch):
    store = store_of([("i miss train", "Result", "i take taxi", 1)])
    alone = cli("score", "-", input=ROWS).stdout.splitlines()
    monkeypatch.setenv("ASER_RDF_STORE", str(store))
    helped = cli("score", "-", input=ROWS).stdout.splitlines()
    assert [before == after for before, after in zip(alone, helped, strict=True)] == [True, False, True]
    assert cli("score", "-", "--no-store", input=ROWS).stdout.splitlines() == alone
    assert "nowhere" in cli("score", "-", "--store", "nowhere", input=ROWS, status=1).stderr


def test_a_converter_ranks_with_it(cli, store_of):
    store = store_of("Wolves howl. Lemons are sour.")
    assert "neural" in cli("convert", "conceptnet", "--store", store, "--ranker", "neural").stdout
    with aser_rdf.open_graph(store) as graph:
        assert sample_neighbours(graph, "wolf") == ["wolf howl"]
