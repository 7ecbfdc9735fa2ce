import json
from collections import defaultdict

import numpy as np
import pytest
from scipy.sparse import csr_array

import aser_rdf
from aser_rdf.applications.digests import open_digest
from aser_rdf.applications.scripts.actions import parts_of
from aser_rdf.applications.scripts.expectation import train
from aser_rdf.applications.scripts.knowledge import SCRIPTS

STORIES = [
    *[("inn", "Tom entered the inn. He ordered soup. The cook smiled. He paid his bill. He went home.")] * 2,
    ("inn", "Ann entered the inn. She ordered soup. She paid her bill. She went home."),
    ("inn", "Bob entered the inn. He did not order soup. He left hungry."),
    ("town", "Mary bought a ticket. She boarded the train. She went home."),
    ("town", "John stole a horse. The police arrested him. He escaped."),
    ("town", "Sam ordered soup. He burned his tongue. If he cries, he will lose."),
    ("town", "Lucy slept because she was tired."),
    ("mill", "The worker cleaned the press. His hand was caught. He screamed."),
    ("mill", "Replaced the belt. Restarted the conveyor."),
]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("next")
    rows = (json.dumps({"id": number, "place": place, "text": text}) for number, (place, text) in enumerate(STORIES))
    (folder / "stories.jsonl").write_text("\n".join(rows), encoding="utf-8")
    aser_rdf.build(folder / "stories.jsonl", store=folder / "store", workers=1, keep_fields="place")
    return folder / "store"


@pytest.fixture(scope="module")
def graph(store):
    with aser_rdf.open_graph(store) as opened:
        yield opened


def events(graph, *chain, **options):
    return [answer.event for answer in aser_rdf.infer_next(graph, chain, **options)]


@pytest.mark.parametrize(
    ("sentence", "wordings"),
    [
        ("She paid her bill.", {"she": "X pay X's bill"}),
        ("The old judge fined him.", {"judge": "X fine he", "he": "old judge fine X"}),
        ("His hand slipped.", {"hand": "X slip", "he": "X's hand slip"}),
        ("No man came.", {"man": "no X come"}),
        ("I hurt myself.", {"i": "X hurt X-self"}),
    ],
)
def test_each_participant_has_its_own_action(sentence, wordings):
    (found,) = aser_rdf.extract_text(sentence).eventualities
    assert {part.word: part.action.wording for part in parts_of(found.eventuality)} == wordings


def chains_of(graph):
    chains = defaultdict(list)
    query = "SELECT chain, wording FROM steps JOIN actions USING (action) ORDER BY step"
    with open_digest(SCRIPTS.path(graph)) as database:
        for chain, wording in database.sql(query).fetchall():
            chains[chain].append(wording)
    return sorted(map(", ".join, chains.values()))


def test_a_chain_follows_one_protagonist_in_the_order_of_time(graph):
    assert chains_of(graph) == [
        "X be tired, X sleep",
        "X buy ticket, X board train, X go home",
        "X clean press, X's hand be catch, X scream",
        "X enter inn, X do not order soup, X leave hungry",
        *["X enter inn, X order soup, X pay X's bill, X go home"] * 3,
        "X order soup, X burn X's tongue",
        "X replace belt, X restart conveyor",
        "X steal horse, police arrest X, X escape",
    ]


def test_imported_rdf_has_the_same_chains(graph, tmp_path):
    aser_rdf.export(graph, tmp_path / "graph.nt")
    aser_rdf.import_graph(tmp_path / "graph.nt", store=tmp_path / "store")
    with aser_rdf.open_graph(tmp_path / "store") as imported:
        assert chains_of(imported) == chains_of(graph)


def test_the_answer_is_a_stored_event_in_the_protagonists_words(graph, caplog):
    answers = aser_rdf.infer_next(graph, ["Jane entered the inn", "She ordered soup"], explain=True)
    best = answers[0]
    assert (best.label, best.match, best.after, best.documents) == ("she pay her bill", "exact", "she order soup", 3)
    assert aser_rdf.find_node(graph, best.iri).label == best.label
    assert [passage.text.split()[1] for passage in best.evidence] == ["ordered", "paid"]
    assert sum(answer.score for answer in answers) == pytest.approx(1)
    assert [answer.score for answer in answers] == sorted((answer.score for answer in answers), reverse=True)
    assert "she order soup" not in [answer.event for answer in answers]
    assert "guess" not in caplog.text
    assert events(graph, "I ordered soup", limit=1) == ["i pay my bill"]


def test_an_event_may_be_a_label_or_an_iri_and_need_not_have_its_protagonist_as_subject(graph):
    node = aser_rdf.find_node(graph, "john steal horse")
    assert events(graph, node.iri)[0] == events(graph, node.label)[0] == "police arrest john"
    assert events(graph, "She stole a horse. The police arrested her.")[0] == "she escape"
    assert events(graph, "The woman cleaned the press", "Her hand was caught") == ["she scream"]
    assert events(graph, "Replaced the belt") == ["someone restart conveyor"]


def test_negation_is_kept(graph):
    assert events(graph, "She didn't order soup") == ["she leave hungry"]
    assert "she leave hungry" not in events(graph, "She ordered soup")
    with pytest.raises(aser_rdf.NotFoundError, match="never steal horse"):
        events(graph, "He never stole a horse")


def test_an_unseen_event_gives_a_guess_that_says_so(graph, caplog):
    best = aser_rdf.infer_next(graph, ["He purchased a zeppelin", "It rained"])[0]
    assert (best.event, best.match, best.after) == ("he board train", "similar", "he buy ticket")
    assert "no chain has 'he purchase zeppelin'; this is a guess from events such as 'he buy ticket'" in caplog.text
    assert "'it rain' does not name the protagonist" in caplog.text


@pytest.mark.parametrize("encoder", ["", "off"])
def test_choices_are_ranked_with_or_without_the_encoder(graph, monkeypatch, encoder):
    monkeypatch.setenv("ASER_RDF_ENCODER", encoder)
    answers = aser_rdf.infer_next(graph, "He ordered soup", choices=["He escaped", "He paid his bill", "He knitted"])
    assert (answers[0].label, answers[0].match) == ("he pay his bill", "exact")
    assert {answer.label: bool(answer.iri) for answer in answers[1:]} == {"he escape": True, "he knit": False}


def test_the_command_lists_explains_and_slices(cli, store):
    arguments = ["infer", "next", "He ordered soup", "--store", store]
    (best,) = json.loads(cli(*arguments, "--format", "json", "--limit", 1).stdout)
    assert list(best)[:3] == ["iri", "label", "score"]
    assert "paid" in cli(*arguments, "--explain").stdout
    sliced = cli(*arguments, "--where", "place=town", "--format", "tsv").stdout
    assert [line.split("\t")[1] for line in sliced.splitlines()] == ["label", "he burn his tongue"]
    assert "has no chain of events" in cli(*arguments, "--where", "place=moon", status=1).stderr
    assert "nothing new follows" in cli("infer", "next", "He escaped", "--store", store).stderr


@pytest.mark.parametrize(
    ("chain", "options", "message"),
    [
        ([], {}, "from 1 to 100 events"),
        (["He ran"] * 101, {}, "from 1 to 100 events"),
        ([" "], {}, "is empty"),
        (["He ran", "blue"], {}, "'blue' states no event"),
        (["He ran"], {"choices": ["He fell"]}, "from 2 to 20 choices"),
        (["He ran"], {"limit": -1}, "must not be negative"),
    ],
)
def test_a_bad_question_is_refused(graph, chain, options, message):
    with pytest.raises(aser_rdf.UsageError, match=message):
        aser_rdf.infer_next(graph, chain, **options)


def test_training_finds_a_planted_order():
    random = np.random.default_rng(0)
    successor = random.permutation(30)
    firsts = random.integers(30, size=2_000)
    steps = np.column_stack([firsts, successor[firsts]]).ravel()
    features = csr_array((np.ones(len(steps)), (np.arange(len(steps)), steps)))
    earlier, later = train(features, np.arange(len(steps)) // 2)
    assert ((earlier @ later.T).argmax(axis=1) == successor).all()
