"""``score`` with the shipped weights and their real encoder."""

import pytest
from scipy.stats import binomtest

import aser_rdf
from aser_rdf.commonsense.neural import score_triples
from aser_rdf.commonsense.neural.neighbours import NEIGHBOURS, sample_neighbours
from aser_rdf.commonsense.neural.phrases import plain_triple
from aser_rdf.commonsense.neural.sentences import sentences
from aser_rdf.commonsense.relations import RELATIONS
from benchmarks.opposites import DEVELOPMENT, read_pairs

pytestmark = [pytest.mark.integration, pytest.mark.usefixtures("held_out")]

#: A head, a relation, a fitting tail and a wrong one: absurd, or in the last six its opposite.
CONTRASTS = [
    ("PersonX skips two meals", "xWant", "to order a burrito", "to paint the fence"),
    ("PersonX kneads the dough", "xNeed", "to buy flour", "to climb a tree"),
    ("PersonX repairs PersonY's bicycle", "oWant", "to reward PersonX", "to boil an egg"),
    ("PersonX donates a kidney to a stranger", "xAttr", "selfless", "clumsy"),
    ("PersonX sprains an ankle", "xEffect", "limps home", "learns Spanish"),
    ("PersonX forgets a parachute", "xReact", "terrified", "sleepy"),
    ("donkey", "CapableOf", "bray", "knit"),
    ("ladle", "AtLocation", "kitchen drawer", "sky"),
    ("grapefruit", "HasProperty", "tangy", "loud"),
    ("hatchet", "UsedFor", "split logs", "write letter"),
    ("canoe", "MadeOf", "cedar", "cheese"),
    ("otter", "Desires", "fresh fish", "stapler"),
    ("PersonX flunks the audition", "xReact", "disappointed", "delighted"),
    ("PersonX lands the starring role", "xReact", "delighted", "disappointed"),
    ("PersonX ruins PersonY's sculpture", "oReact", "resentful", "grateful"),
    ("PersonX rescues PersonY's parrot", "oReact", "grateful", "resentful"),
    ("glacier", "HasProperty", "freezing", "scorching"),
    ("magma", "HasProperty", "scorching", "freezing"),
]
ROWS = "donkey\tCapableOf\tbray\nPersonX misses the ferry\txWant\tto hire a canoe\ndonkey\tCapableOf\tbray\n"


@pytest.fixture(autouse=True)
def no_default_store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ASER_RDF_STORE", raising=False)
    monkeypatch.delenv("ASER_RDF_WEIGHTS", raising=False)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda head, relation, tail, wrong: (head, relation, wrong),
        lambda head, relation, tail, wrong: (tail, relation, head),
        lambda head, relation, tail, wrong: (head, "CreatedBy", tail),
    ],
    ids=["tail", "direction", "relation"],
)
def test_a_fitting_triple_outscores_a_spoilt_one_more_often_than_by_chance(spoil):
    """The model errs on some pair of any fair sample. A sign test needs 15 of these 18."""
    fitting, spoilt = score_triples(row[:3] for row in CONTRASTS), score_triples(spoil(*row) for row in CONTRASTS)
    wins = sum(good > bad for good, bad in zip(fitting, spoilt, strict=True))
    assert binomtest(wins, len(CONTRASTS), alternative="greater").pvalue < 0.01


def test_nine_in_ten_opposites_are_told_apart():
    pairs = read_pairs(DEVELOPMENT)
    right, opposite = (
        score_triples((pair["head"], pair["relation"], pair[tail]) for pair in pairs) for tail in ("right", "opposite")
    )
    assert sum(good > bad for good, bad in zip(right, opposite, strict=True)) >= 0.9 * len(pairs)


def test_a_reading_is_that_of_the_whole_model():
    """The pair encoder drops relative positions, so the long pair reaches the farthest that are left."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    from aser_rdf.commonsense.neural.encoder import MAX_TOKENS
    from aser_rdf.commonsense.neural.entailment import MODEL, shared_pair_encoder

    triples = [CONTRASTS[0][:3], ("PersonX sings and then " * 20, "xReact", "hoarse")]
    premises, hypotheses = map(list, zip(*(sentences(*triple) for triple in triples), strict=True))
    tokens = AutoTokenizer.from_pretrained(MODEL)(
        premises, hypotheses, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
    )
    expected = AutoModelForSequenceClassification.from_pretrained(MODEL).float()(**tokens).logits
    assert torch.allclose(shared_pair_encoder().read(triples)[:, :3].cpu(), expected, atol=1e-2)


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
    saved = "\ufeffMy triples\r\nTail;Head;Relation;Note\r\n\r\nbray;donkey;capable_of;=1+1\r\n"
    (score,) = score_triples([("donkey", "CapableOf", "bray")])
    assert cli("score", "-", input=saved.encode()).stdout == f"bray\tdonkey\tcapable_of\t'=1+1\t{score:.6f}\n"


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


def test_only_a_named_store_changes_scores_and_only_of_its_own_phrases(cli, store_of, monkeypatch):
    store = store_of([("i miss ferry", "Result", "i hire canoe", 1)])
    alone = cli("score", "-", "--no-store", input=ROWS).stdout.splitlines()
    helped = cli("score", "-", "--store", store, input=ROWS).stdout.splitlines()
    assert [before == after for before, after in zip(alone, helped, strict=True)] == [True, False, True]
    monkeypatch.setenv("ASER_RDF_STORE", str(store))
    assert cli("score", "-", input=ROWS).stdout.splitlines() == alone
    assert "nowhere" in cli("score", "-", "--store", "nowhere", input=ROWS, status=1).stderr


def test_a_converter_ranks_with_it(cli, store_of):
    store = store_of("Donkeys bray. Velvet is smooth.")
    assert "neural" in cli("convert", "conceptnet", "--store", store, "--ranker", "neural").stdout
    with aser_rdf.open_graph(store) as graph:
        assert sample_neighbours(graph, "donkey") == ["donkey bray"]
