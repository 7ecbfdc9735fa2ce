import logging
from collections import Counter
from dataclasses import replace

import pytest
import rdflib

import aser_rdf
from aser_rdf import resources
from aser_rdf.commonsense.assertions import read_assertions
from aser_rdf.commonsense.conceptnet import facts
from aser_rdf.commonsense.conceptnet.candidates import find_candidates
from aser_rdf.commonsense.conceptnet.conversion import convert_conceptnet
from aser_rdf.commonsense.conceptnet.examples import SENTENCES
from aser_rdf.commonsense.conceptnet.joining import find_matches
from aser_rdf.commonsense.conceptnet.matching import pattern_query
from aser_rdf.commonsense.conceptnet.patterns import Pattern, PatternPath, shipped_patterns
from aser_rdf.commonsense.conceptnet.plausibility import light_scores
from aser_rdf.commonsense.relations import LAYER_RELATIONS
from aser_rdf.graph.scans import scan_tables
from aser_rdf.graph.sparql import python_rows
from tests.support import triples_of

STATED = {
    "Wolves howl.": ("wolf", "CapableOf", "howl"),
    "Lemons are sour.": ("lemon", "HasProperty", "sour"),
    "Ice cream is cold.": ("ice cream", "HasProperty", "cold"),
    "Cats can climb trees.": ("cat", "CapableOf", "climb tree"),
    "Whales live in the ocean.": ("whale", "AtLocation", "ocean"),
    "Fire causes smoke.": ("fire", "Causes", "smoke"),
    "Music makes people want to dance.": ("music", "CausesDesire", "dance"),
    "Bees make honey.": ("honey", "CreatedBy", "bee"),
    "A mare is a female horse.": ("mare", "DefinedAs", "female horse"),
    "Children want to play.": ("child", "Desires", "play"),
    "Birds have wings.": ("bird", "HasA", "wing"),
    "You need a ticket if you take the train.": ("take train", "HasPrerequisite", "ticket"),
    "I chew when I eat.": ("eat", "HasSubevent", "chew"),
    "I cook dinner after I wash my hands.": ("cook dinner", "HasFirstSubevent", "wash hand"),
    "I write a letter, and then I seal the envelope.": ("write letter", "HasLastSubevent", "seal envelope"),
    "A dog is an animal.": ("dog", "InstanceOf", "animal"),
    "The chair is near the desk.": ("chair", "LocatedNear", "desk"),
    "Tables are made of wood.": ("table", "MadeOf", "wood"),
    "People drink because they are thirsty.": ("drink", "MotivatedByGoal", "thirsty"),
    "A wheel is part of a car.": ("wheel", "PartOf", "car"),
    "Books can be read.": ("book", "ReceivesAction", "read"),
    "A knife is used for cutting bread.": ("knife", "UsedFor", "cut bread"),
    "Vaccines prevent infections.": ("infection", "HinderedBy", "vaccine"),
    "The fog prevented us from playing tennis.": ("play tennis", "HinderedBy", "fog"),
    "Lack of sleep causes fatigue.": ("lack of sleep", "Causes", "fatigue"),
    "High temperatures may cause droughts.": ("high temperature", "Causes", "drought"),
    "The pipe leaked due to external corrosion.": ("external corrosion", "Causes", "pipe leak"),
    "The roofer fell from the ladder, breaking his leg.": ("fall from ladder", "Causes", "break leg"),
    "He suffered a concussion because the scaffold collapsed.": ("scaffold collapse", "Causes", "concussion"),
    "She was hospitalized because of an infection.": ("infection", "Causes", "be hospitalized"),
    "People use spades to dig holes.": ("spade", "UsedFor", "dig hole"),
    "She went to the store to buy milk.": ("go to store", "MotivatedByGoal", "buy milk"),
    "They grow fruits such as plums, figs and pears.": ("pear", "InstanceOf", "fruit"),
    "Otters are playful. They catch crabs.": ("otter", "CapableOf", "catch crab"),
    "Young eels swim to the sea.": ("young eel", "CapableOf", "swim to sea"),
}

#: Each with a word that no triple may then hold.
NOT_STATED = {
    "Penguins do not fly.": "penguin",
    "Ostriches cannot fly.": "ostrich",
    "No donkeys talk.": "donkey",
    "Owls rarely swim.": "owl",
    "Few goats sing.": "goat",
    "Snakes are unable to walk.": "snake",
    "Snails never run.": "snail",
    "Worms have no legs.": "worm",
    "If pigs fly, he will be there.": "pig",
    "I wish that hamsters could talk.": "hamster",
    "Toads do not cause warts.": "wart",
    "He claimed that camels sing.": "camel",
    "If the moths caused the holes, we will move.": "moth",
    "He ran so that the goose would sleep.": "goose",
    "They visit cities such as Rome and Oslo.": "oslo",
    "Doctors look for signs of anemia such as pallor.": "anemia",
    "Paris is beautiful.": "paris",
    "Tom smokes.": "tom",
    "She laughs.": "laugh",
    "Somebody snores.": "snore",
}


def converted(store, **options):
    convert_conceptnet(store=store, **options)
    with aser_rdf.open_graph(store) as graph:
        return {assertion.triple: assertion for assertion in read_assertions(graph, "conceptnet")}


@pytest.fixture(scope="module")
def plain_store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    (folder / "text.txt").write_text("\n".join([*STATED, *NOT_STATED]), encoding="utf-8")
    aser_rdf.build(folder / "text.txt", store=folder / "store", workers=1, lines=True)
    return folder / "store"


@pytest.fixture(scope="module")
def found(plain_store):
    return converted(plain_store)


@pytest.mark.parametrize(("sentence", "triple"), STATED.items())
def test_a_plain_sentence_gives_its_triple(found, sentence, triple):
    assert triple in found


def test_every_relation_is_covered():
    assert {relation for _, relation, _ in STATED.values()} == set(LAYER_RELATIONS["conceptnet"])


@pytest.mark.parametrize(("sentence", "word"), NOT_STATED.items())
def test_denials_names_and_pronouns_give_nothing(found, sentence, word):
    assert [triple for triple in found if word in triple] == []


def test_two_sentences_give_just_their_two_triples(store_of):
    triples = converted(store_of("Wolves howl. Lemons are sour."))
    assert triples.keys() == {("wolf", "CapableOf", "howl"), ("lemon", "HasProperty", "sour")}


def test_a_triple_leads_back_to_its_pattern_and_sentence(plain_store, found):
    assert found["wolf", "CapableOf", "howl"].rule == "(noun)<-nsubj<-(verb)"
    query = 'SELECT ?text { [] aser:headPhrase "drink" ; aser:supportingFact/aser:evidence/aser:text ?text }'
    with aser_rdf.open_graph(plain_store) as graph:
        assert {row["text"].value for row in graph.select(query)} == {"People drink because they are thirsty."}


def test_an_example_leads_back_to_its_sentence(plain_store, found):
    with aser_rdf.open_graph(plain_store) as graph:
        [answer] = aser_rdf.infer_commonsense(graph, "pears", "InstanceOf", explain=True)
    assert [passage.text for passage in answer.evidence] == ["They grow fruits such as plums, figs and pears."]


def test_the_sentences_with_examples_are_those_that_the_query_finds(plain_store):
    query = (resources.EXPORTERS / "conceptnet" / "examples.rq").read_text(encoding="utf-8")
    with aser_rdf.open_graph(plain_store) as graph, scan_tables(graph) as database:
        asked = sorted(row["text"].value for row in graph.select(query))
        assert [text for text, *_ in database.execute(SENTENCES).fetchall()] == asked
    assert len(asked) == 3


def test_a_hindrance_between_phrases_is_answered_and_exported(plain_store, found, tmp_path):
    with aser_rdf.open_graph(plain_store) as graph:
        assert [each.tail for each in aser_rdf.infer_commonsense(graph, "infections", "HinderedBy")] == ["vaccine"]
        aser_rdf.export(graph, tmp_path / "all.conceptnet.csv")
    assert "/r/HinderedBy\t/c/en/infection\t/c/en/vaccine" in (tmp_path / "all.conceptnet.csv").read_text()


def test_only_independent_documents_count_and_raise_a_score(held_out, tmp_path):
    documents = [
        *["The grime caused a seizure."] * 3,
        "The grit caused a jam. A jam is often caused by grit. The grit led to a jam.",
        *["The soot caused a blockage.", "A blockage is often caused by soot.", "The soot led to a blockage."],
    ]
    (tmp_path / "text.txt").write_text("\n".join(documents), encoding="utf-8")
    aser_rdf.build(tmp_path / "text.txt", store=tmp_path / "store", workers=1, lines=True)
    with aser_rdf.open_graph(tmp_path / "store") as graph:
        candidates = find_candidates(graph, shipped_patterns()).candidates
    causes = {each.head.text: each for each in candidates if each.relation == "Causes"}
    assert {head: len(each.documents) for head, each in causes.items()} == {"grime": 1, "grit": 1, "soot": 3}
    in_one = replace(causes["soot"], supports=[each._replace(documents=[0]) for each in causes["soot"].supports])
    [recurring], [single] = light_scores([causes["soot"]]), light_scores([in_one])
    assert recurring > single


def test_reading_the_matches_in_parts_changes_nothing(plain_store, found, monkeypatch):
    monkeypatch.setattr(facts, "MATCHES_AT_ONCE", 50)
    with aser_rdf.open_graph(plain_store) as graph:
        candidates = find_candidates(graph, shipped_patterns()).candidates
    in_parts = {each.triple: sum(support.weight for support in each.supports) for each in candidates}
    assert in_parts == {triple: each.occurrences for triple, each in found.items()}


def test_a_verb_that_fits_any_noun_needs_its_object(store_of):
    assert converted(store_of("Lungs provide oxygen.")).keys() == {("lung", "CapableOf", "provide oxygen")}


def test_a_fact_counts_once_however_many_patterns_match_it(store_of, tmp_path):
    file = tmp_path / "mine.tsv"
    file.write_text("CapableOf\t(noun)<-nsubj<-(verb)\nCapableOf\t(animal)<-nsubj<-()\n")
    triples = converted(store_of("Wolves howl. Wolves howl. Lemons are sour."), patterns=file)
    assert [(each.triple, each.occurrences) for each in triples.values()] == [(("wolf", "CapableOf", "howl"), 2)]


def test_converting_again_changes_nothing_and_dropping_restores_the_graph(sample_copy):
    before = triples_of(sample_copy)
    convert_conceptnet(store=sample_copy)
    once = triples_of(sample_copy)
    convert_conceptnet(store=sample_copy)
    assert triples_of(sample_copy) == once != before
    aser_rdf.drop_layer("conceptnet", store=sample_copy)
    assert triples_of(sample_copy) == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Penguins do not fly.", "denied"),
        ("Tom smokes.", "names"),
        ("She is.", "no eventualities"),
        ("She laughs.", "no pattern matches"),
        ([("i eat", "Reason", "i be hungry")], "edge list"),
    ],
)
def test_a_graph_that_yields_nothing_says_why(store_of, caplog, content, cause):
    store = store_of(content)
    with caplog.at_level(logging.WARNING):
        assert converted(store) == {}
    assert cause in caplog.text


def test_the_command_names_its_ranker_and_counts(cli, store_of):
    result = cli("convert", "conceptnet", "--store", store_of("Wolves howl."))
    assert result.stdout == "Added 1 ConceptNet triple, ranked by the light ranker.\n  CapableOf  1\n"


@pytest.mark.parametrize(
    "path",
    [
        "(noun)<-nsubj<-be|taste->acomp->(adjective)",
        "(noun)<-nsubjpass<-make->prep->*->pobj->(noun)",
        "(verb)->Reason->be->acomp->(adjective)",
        "(verb)<-Condition<-need->dobj->(noun)",
    ],
)
def test_another_sparql_engine_finds_the_same_matches(plain_store, path):
    with aser_rdf.open_graph(plain_store) as graph:
        query = pattern_query(PatternPath.parse(path), graph.iris)
        ours = {(row["head"].value, row["tail"].value) for row in graph.select(query)}
        other = rdflib.Graph().parse(data="".join(f"{quad} .\n" for quad in graph.database), format="nt")
    assert ours
    assert ours == {
        (str(row.head), str(row.tail)) for row in other.query(query, initNs={"aser": graph.prefixes["aser"]})
    }


OTHER_PATHS = [
    "(noun)<-nsubj<-*->nsubj->(noun)",
    "(noun)<-dobj<-*->Reason->*->dobj->(noun)",
    "(verb)<-Co_Occurrence<-be|have->nsubj->(noun)",
    "(noun)->poss->*->case->(noun)",
    "(noun)<-nsubj<-o'clock|be->acomp->(adjective)",
]


def test_the_joins_find_what_the_queries_find(sample_graph):
    patterns = [*shipped_patterns(), *(Pattern("HasA", PatternPath.parse(path)) for path in OTHER_PATHS)]
    iris, joined = sample_graph.iris, Counter()

    def term(eventuality, place):
        kind, name = ("eventuality", eventuality) if place is None else ("token", f"{eventuality}-{place}")
        return iris.mint(kind, name).value

    with scan_tables(sample_graph) as database:
        queries = find_matches(database, patterns, iris)
        for query, first, second, edge, weight, head, tail in database.execute("FROM matches").fetchall():
            crossing = (iris.prefixes["relation"] + edge, weight) if edge else ()
            joined[pattern_query(queries[query][0].path, iris), term(first, head), term(second, tail), *crossing] += 1
    asked = Counter(
        (query, *row[:3], *map(float, row[3:]))
        for query in {pattern_query(pattern.path, iris) for pattern in patterns}
        for row in python_rows(sample_graph.select(query))
    )
    assert len({query for query, *_ in asked}) > 30
    assert joined == asked


def test_shipped_patterns_cover_every_relation_and_tell_their_origin():
    patterns = shipped_patterns()
    assert {pattern.relation for pattern in patterns} == set(LAYER_RELATIONS["conceptnet"])
    assert len({pattern.name for pattern in patterns}) == len(patterns)
    assert {(pattern.origin, pattern.support > 0, pattern.score > 0) for pattern in patterns} == {
        ("mined", True, True),
        ("written", False, False),
    }
