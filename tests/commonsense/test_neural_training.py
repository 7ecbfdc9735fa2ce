"""``train``, its negative samples and its layers."""

import json
import math
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

import aser_rdf
from aser_rdf.commonsense.datasets import Judgement
from aser_rdf.commonsense.neural import score_triples, train_scorer
from aser_rdf.commonsense.neural.training import ENCODER

pytestmark = [pytest.mark.integration, pytest.mark.usefixtures("held_out")]

#: Nonsense, which only training can make plausible.
PAIRS = [("wolf", "knit"), ("spoon", "swim"), ("lemon", "vote"), ("cloud", "bark"), ("piano", "graze")]
KNOWN = [(head, "CapableOf", tail) for head, tail in PAIRS]
#: The same odd abilities in other words, which no training sees.
LIKE_PAIRS = [
    ("coyote", "crochet"),
    ("ladle", "paddle"),
    ("lime", "elect"),
    ("fog", "growl"),
    ("organ", "browse grass"),
]
UNSEEN = [(head, "CapableOf", tail) for head, tail in LIKE_PAIRS]
SHUFFLED = [(head, "CapableOf", tail) for head, own in LIKE_PAIRS for _, tail in LIKE_PAIRS if tail != own]


@pytest.fixture
def known_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ASER_RDF_STORE", raising=False)
    (tmp_path / "known.tsv").write_text("".join("\t".join(triple) + "\n" for triple in KNOWN))
    return "known.tsv"


def test_trained_weights_are_learnt_and_used(cli, known_file, monkeypatch):
    assert "5 known" in cli("train", "--conceptnet", known_file).stdout
    rows = "".join("\t".join(triple) + "\n" for triple in UNSEEN)
    printed = cli("score", "-", "--weights", "bertsage.safetensors", input=rows).stdout
    printed_scores = [float(line.split("\t")[3]) for line in printed.splitlines()]

    untrained = [("PersonX misses the ferry", "xWant", "to hire a canoe")]
    shipped = score_triples(untrained)
    monkeypatch.setenv("ASER_RDF_WEIGHTS", "bertsage.safetensors")
    assert score_triples(UNSEEN) == pytest.approx(printed_scores, abs=1e-3)
    assert median(score_triples(UNSEEN)) > max(score_triples(SHUFFLED))
    assert score_triples(untrained) == shipped


def test_entailment_adds_opposites_to_own_weights(cli, known_file, tmp_path):
    feelings = [("wins", "happy"), ("falls", "sad"), ("naps", "rested"), ("fasts", "hungry")]
    (tmp_path / "atomic.tsv").write_text("".join(f"PersonX {verb}\txReact\t{tail}\n" for verb, tail in feelings))
    cli("train", "--atomic", "atomic.tsv", "--entailment", "--epochs", "3")
    heads, tails = ("PersonX flunks the audition", "PersonX lands the starring role"), ("disappointed", "delighted")
    scores = score_triples([(h, "xReact", t) for h in heads for t in tails], weights="bertsage.safetensors")
    assert (scores[0] > scores[1], scores[2] > scores[3]) == (True, False)


def test_weights_in_the_layout_of_release_1_0_keep_their_scores(tmp_path):
    """With no weight in the layers but the relation's bias, which the correction doubles, the score is known."""
    import torch
    from safetensors.torch import save_file

    shapes = {"sage.weight": (384, 768), "sage.bias": (384,), "roles.weight": (256, 384), "roles.bias": (256,)}
    shapes |= {"output.weight": (1, 386), "correction": (1, 771)}
    tensors = {name: torch.zeros(shape).half() for name, shape in shapes.items()}
    tensors["output.weight"][0, -1], tensors["correction"][0, 0] = 0.5, 2
    settings = {"encoder": ENCODER, "relations": ["CapableOf"], "uses_graph": False}
    save_file(tensors, tmp_path / "weights", {"aser-rdf bertsage 1": json.dumps(settings)})
    assert score_triples(UNSEEN[:1], weights=tmp_path / "weights") == pytest.approx([1 / (1 + math.exp(-1))])


def test_the_seed_alone_settles_the_weights(tmp_path):
    def weights(triples, **options):
        train_scorer(triples, tmp_path / "weights", epochs=3, cache=tmp_path / "cache", **options)
        return (tmp_path / "weights").read_bytes()

    assert weights(KNOWN) == weights(KNOWN[::-1] * 2) != weights(KNOWN, seed=1)


def test_judgements_correct_their_own_relation_only(tmp_path):
    known = [*KNOWN, ("wolf", "AtLocation", "forest")]
    tails = {"run": True, "walk": True, "jump": True, "bake": False, "fry": False, "boil": False}
    heads = ["dog", "cat", "fox", "hen", "cow", "pig", "owl", "rat"]
    judged = [Judgement(head, "CapableOf", tail, plausible) for head in heads for tail, plausible in tails.items()]
    asked = [("ibex", "CapableOf", "run"), ("ibex", "CapableOf", "fry"), ("ibex", "AtLocation", "farm")]
    scores = []
    for rows in ([], judged):
        train_scorer(known, tmp_path / "weights", judged=rows, epochs=3, cache=tmp_path / "cache")
        scores.append(score_triples(asked, weights=tmp_path / "weights"))
    before, after = scores
    assert after[0] > 0.5 > after[1]
    assert after[2] == before[2]


def test_weights_trained_without_a_graph_ignore_one(tmp_path, store_of):
    with aser_rdf.open_graph(store_of([("wolf", "Result", "i run", 1)])) as graph:
        for used in (None, graph):
            train_scorer(KNOWN, tmp_path / "weights", graph=used, epochs=3, cache=tmp_path / "cache")
            alone, helped = (
                score_triples([("wolf", "CapableOf", "crochet")], each, weights=tmp_path / "weights")
                for each in (None, graph)
            )
            assert (alone == helped) == (used is None)


def test_embeddings_are_the_padded_mean_and_aggregates_their_mean(store_of):
    import torch
    from transformers import AutoModel, AutoTokenizer

    from aser_rdf.commonsense.neural.encoder import PhraseEncoder
    from aser_rdf.commonsense.neural.nodes import Nodes

    tokens = AutoTokenizer.from_pretrained(ENCODER)(
        ["eat", "sleep", "be very hungry"], padding=True, return_tensors="pt"
    )
    states = AutoModel.from_pretrained(ENCODER)(**tokens).last_hidden_state
    expected = torch.nn.functional.normalize((states * tokens.attention_mask[..., None]).sum(dim=1))
    store = store_of([("i eat", "Precedence", "i sleep", 1), ("i be very hungry", "Result", "i eat", 1)])
    with aser_rdf.open_graph(store) as graph:
        nodes = Nodes(["eat", "fly"], PhraseEncoder(ENCODER), graph)
    eat, fly = nodes.aggregates(torch.tensor([0, 1])).cpu()
    assert torch.allclose(nodes.embeddings(torch.tensor([0])).cpu(), expected[0], atol=1e-3)
    assert torch.allclose(eat, expected[1:].mean(dim=0), atol=1e-3)
    assert not fly.any()


@given(st.sets(st.tuples(st.integers(0, 9), st.integers(0, 2), st.integers(0, 9)), min_size=1))
def test_each_kind_of_negative_meets_its_definition(known):
    import torch

    from aser_rdf.commonsense.neural.negatives import NegativeSampler

    torch.manual_seed(0)
    positives = torch.tensor(sorted(known))
    sampled = NegativeSampler(positives, nodes=20).sample(positives)
    negatives = {kind: set(map(tuple, triples.tolist())) for kind, triples in sampled.items()}
    heads, tails = {(h, r) for h, r, _ in known}, {(r, t) for _, r, t in known}
    assert known.isdisjoint(set().union(*negatives.values()))
    assert negatives["I"] == {(t, r, h) for h, r, t in known} - known
    assert {(h, t) for h, _, t in negatives["O"]} <= {(h, t) for h, _, t in known}
    assert all((h, r) in heads and (r, t) in tails for h, r, t in negatives["S"])
    assert all((h, r) in heads or (r, t) in tails for h, r, t in negatives["RAND"])


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["-o", "nowhere/weights"], 2, "cannot write nowhere/weights"),
        (["--encoder", "."], 1, "cannot be loaded"),
        (["--cache", "known.tsv"], 1, "cannot keep embeddings in known.tsv"),
        (["--judged", "known.tsv"], 1, "known.tsv, line 1: expected a header"),
        (["--atomic", "missing.tsv"], 1, "missing.tsv: no such file"),
        (["--store", ".", "--no-store"], 2, "exclude each other"),
    ],
)
def test_bad_options_leave_nothing_behind(cli, known_file, tmp_path, options, status, message):
    assert message in cli("train", "--conceptnet", known_file, *options, status=status).stderr
    assert [path.name for path in tmp_path.iterdir()] == [known_file]


def test_training_needs_triples(cli, known_file):
    assert "--atomic FILE" in cli("train", status=2).stderr
    assert "nothing to train on" in cli("train", "--atomic", "-", input="", status=2).stderr
