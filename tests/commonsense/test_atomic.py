"""From sentences to ATOMIC triples."""

import logging

import pytest
from pyoxigraph import NamedNode

import aser_rdf
from aser_rdf import resources
from aser_rdf.commonsense.assertions import read_assertions
from aser_rdf.commonsense.atomic.candidates import find_candidates
from aser_rdf.commonsense.atomic.conversion import convert_atomic
from aser_rdf.commonsense.atomic.coverage import as_sentence, atomic_coverage, map_atomic
from aser_rdf.commonsense.atomic.edges import LONGEST, read_selected, select_edges
from aser_rdf.commonsense.atomic.rules import RULES, directions, rules_for
from aser_rdf.commonsense.relations import ATOMIC_RELATIONS
from aser_rdf.english.spelling import is_negated
from aser_rdf.graph.evidence import read_passages
from aser_rdf.graph.scans import scan_edges, scan_eventualities, scan_tables
from aser_rdf.graph.sparql import python_rows
from aser_rdf.model import RelationType
from tests.support import triples_of

GIVES = {
    "I missed the train, so I took a taxi.": [
        "PersonX misses the train|xWant|to take a taxi",
        "PersonX misses the train|xEffect|takes a taxi",
        "PersonX misses the train|isBefore|PersonX takes a taxi",
        "PersonX takes a taxi|isAfter|PersonX misses the train",
    ],
    "Tom was angry because he lost his keys.": ["PersonX loses PersonX's keys|xReact|angry"],
    "Because Mary was tired, she went to bed.": ["PersonX is tired|xWant|to go to bed"],
    "Because he was lost, John asked for directions.": ["PersonX is lost|xWant|to ask for directions"],
    "If you water Mary's plants, she will be glad.": ["PersonX waters PersonY's plants|oReact|glad"],
    "He helped her, so she thanked him.": ["PersonX helps PersonY|oWant|to thank PersonX"],
    "I insulted Susan, so she was upset.": ["PersonX insults PersonY|oReact|upset"],
    "She smiled because I gave her a rose.": ["PersonX gives PersonY a rose|oEffect|smiles"],
    "I introduced you to him, so you were grateful.": ["PersonX introduces PersonY to PersonZ|oReact|grateful"],
    "I saved money because I wanted to buy a house.": ["PersonX saves money|xIntent|to buy a house"],
    "I baked the cake after I bought eggs.": ["PersonX bakes the cake|xNeed|to buy eggs"],
    "She shares her food because she is generous.": ["PersonX shares PersonX's food|xAttr|generous"],
    "I finished the race although my shoes were wet.": ["PersonX finishes the race|HinderedBy|PersonX's shoes are wet"],
    "I sang while I washed the car.": ["PersonX washes the car|HasSubEvent|sing"],
    "I didn't study, so I wasn't calm.": ["PersonX does not study|xReact|not calm"],
    "I was ill, so I did not cook.": ["PersonX is ill|xWant|to not cook", "PersonX is ill|xEffect|does not cook"],
    "I couldn't sleep because I drank coffee.": ["PersonX drinks coffee|xEffect|cannot sleep"],
    "If I never practise, I will not win.": ["PersonX never practises|xEffect|does not win"],
    "He was arrested because he had stolen a horse.": ["PersonX steals a horse|xEffect|is arrested"],
    "I bought a melon, and then I ate it.": ["PersonX buys a melon|xWant|to eat the melon"],
    "She fell, so she hurt herself.": ["PersonX falls|xEffect|hurts themselves"],
    "I went to the library to borrow a book.": [
        "PersonX goes to the library|xIntent|to borrow a book",
        "PersonX borrows a book|xNeed|to go to the library",
    ],
    "The fog prevented us from sailing.": ["PersonX sails|HinderedBy|the fog"],
    "She was too tired to dance.": ["PersonX dances|HinderedBy|PersonX is too tired"],
    "Eating raw meat causes diarrhea.": ["PersonX eats raw meat|xEffect|has diarrhea"],
    "He was arrested for driving without a licence.": ["PersonX drives without a licence|xEffect|is arrested"],
    "He fell 20 feet, so he broke his left leg.": ["PersonX falls|xEffect|breaks PersonX's leg"],
    "She limped for three weeks because she had a really ugly wound.": ["PersonX has an ugly wound|xEffect|limps"],
    "Anna praised Maria, so Maria hugged her.": ["PersonX praises PersonY|oWant|to hug PersonX"],
    "He rested because he had an unspecified fracture.": ["PersonX has a fracture|xWant|to rest"],
    "He died of pneumonia.": ["PersonX has pneumonia|xEffect|dies"],
    "I really overslept yesterday, so I also skipped lunch.": ["PersonX oversleeps|xEffect|skips lunch"],
    "If you smoke, you may cough.": ["PersonX smokes|xEffect|coughs"],
    "The nurses were exhausted. They yawned because they worked late.": ["PersonX works late|xEffect|yawns"],
}

#: Each with a word that only its triples could have.
GIVES_NOTHING = {
    "He whistled because John was bored.": "whistle",
    "The dog growled, so the cat hid.": "growl",
    "No man complained, so I relaxed.": "relax",
    "I painted it, so I was proud.": "paint",
    "I might emigrate if I am lonely.": "emigrate",
    "I visited Paris, so I was poor.": "visit",
    "The engines were old. They rattled because they lacked oil.": "rattle",
    "Heating water causes expansion.": "heat",
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("atomic")
    (folder / "text.txt").write_text("\n\n".join([*GIVES, *GIVES_NOTHING]))
    aser_rdf.build(folder / "text.txt", store=folder / "store", workers=1)
    convert_atomic(store=folder / "store")
    return folder / "store"


def candidates_of(store):
    with aser_rdf.open_graph(store) as graph:
        found = find_candidates(graph)
    return {f"{each.head.text}|{each.relation}|{each.tail.text}" for each in found}


def assertions_of(store):
    with aser_rdf.open_graph(store) as graph:
        return {"|".join(each.triple): each for each in read_assertions(graph, "atomic")}


@pytest.fixture(scope="module")
def candidates(store):
    return candidates_of(store)


@pytest.mark.parametrize("sentence", GIVES)
def test_a_sentence_gives_its_triples(candidates, sentence):
    assert set(GIVES[sentence]) <= candidates


@pytest.mark.parametrize("sentence", GIVES_NOTHING)
def test_what_is_uncertain_or_not_general_gives_nothing(candidates, sentence):
    assert not [triple for triple in candidates if GIVES_NOTHING[sentence] in triple]


def test_agent_and_theme_are_not_confused(candidates):
    assert not [triple for triple in candidates if triple.startswith("PersonX helps PersonY|x")]
    assert not [triple for triple in candidates if triple.startswith("PersonX loses PersonX's keys|o")]


@pytest.mark.parametrize(("referent", "relation"), [("Tom", "xEffect"), ("Peter", "oEffect")])
def test_a_resolved_pronoun_decides_between_agent_and_theme(store_of, monkeypatch, referent, relation):
    def resolved(graph, database):
        for each in read_selected(graph, database):
            yield each._replace(tellings=[told._replace(tail_referents=[referent]) for told in each.tellings])

    monkeypatch.setattr("aser_rdf.commonsense.atomic.candidates.read_selected", resolved)
    effects = {triple for triple in candidates_of(store_of("Tom pushed Peter, so he shouted.")) if "Effect" in triple}
    assert effects == {f"PersonX pushes PersonY|{relation}|shouts"}


def test_an_effect_is_not_read_as_a_cause(candidates):
    assert "PersonX takes a taxi|xWant|to miss the train" not in candidates
    assert "PersonX takes a taxi|xIntent|to miss the train" not in candidates
    assert "PersonX misses the train|xNeed|to take a taxi" not in candidates


def test_negation_is_never_dropped(sample_graph):
    found = find_candidates(sample_graph)
    assert any(is_negated(each.head.text) for each in found)
    for each in found:
        for phrase, clause in ((each.head, each.event), (each.tail, each.inference)):
            assert is_negated(phrase.text) == is_negated(" ".join(token.lemma for token in clause.tokens))


def selections_of(graph):
    with scan_tables(graph) as database:
        select_edges(database)
        return list(read_selected(graph, database))


def test_the_edges_are_those_that_the_queries_select_between_short_clauses(layered_store):
    with aser_rdf.open_graph(layered_store) as graph:
        edges = [each.edge for each in selections_of(graph)]
        found = {(name, edge.iri, way) for edge in edges for name, way in directions()[edge.type].items()}
        files = (resources.EXPORTERS / "atomic").glob("*.rq")
        asked = {(file.stem, *row) for file in files for row in python_rows(graph.select(file.read_text()))}
        long = {each.iri for each in scan_eventualities(graph) if len(each.eventuality.tokens) > LONGEST}
        too_long = {edge.iri for edge in scan_edges(graph) if long & {edge.head, edge.tail}}
    assert found and found == {row for row in asked if row[1] not in too_long}


def test_an_edge_is_told_wherever_the_graph_cites_it(sample_graph):
    for edge, _, tellings in selections_of(sample_graph):
        passages = read_passages(sample_graph, NamedNode(edge.iri))
        assert sorted(each.length for each in tellings) == sorted(each.end - each.start for each in passages)


def test_the_rules_are_figure_6():
    def types(rule, forward):
        return {name for name in RelationType if rule in [found.name for found in rules_for(name, forward=forward)]}

    later, earlier, either = (
        {"Precedence", "Result"},
        {"Succession", "Condition", "Reason"},
        {"Synchronous", "Conjunction"},
    )
    for rule in ("effect_agent", "effect_theme"):
        assert (types(rule, True), types(rule, False)) == (later | either, earlier | either)
    assert (types("cause_agent", True), types("cause_agent", False)) == (earlier | either, later | either)
    stative = either | {"Reason", "Result", "Condition", "Restatement", "Alternative"}
    assert types("stative", True) == types("stative", False) == stative
    assert (types("purpose", True), types("purpose", False)) == ({"Purpose"}, set())
    assert types("hindrance", False) == {"Prevention"}
    made = sorted(relation for rule in RULES if rule.query != "purpose" for relation in rule.relations)
    assert made == sorted(ATOMIC_RELATIONS)


def test_people_and_articles_merge(store_of):
    store = store_of(
        "I missed the bus, so I walked. She missed the bus, so she walked. Tom missed a bus, so he walked."
    )
    convert_atomic(store=store)
    stored = assertions_of(store)
    assert stored["PersonX misses the bus|xEffect|walks"].occurrences == 3
    assert not [triple for triple in stored if "a bus" in triple]


def test_documents_count_and_repetition_within_one_does_not(store_of, tmp_path, held_out):
    sentence = "I mislaid my spectacles, so I squinted."
    (tmp_path / "lines.txt").write_text(f"{sentence}\n" * 3)
    aser_rdf.build(tmp_path / "lines.txt", store=tmp_path / "lines", lines=True, workers=1)
    scores = []
    for store in (store_of(sentence), store_of(" ".join([sentence] * 3)), tmp_path / "lines"):
        convert_atomic(store=store)
        scores.append(assertions_of(store)["PersonX mislays PersonX's spectacles|xEffect|squints"].score)
    once, repeated, independent = scores
    assert repeated == pytest.approx(once, abs=0.02)
    assert independent > max(once, repeated) + 0.05


def test_a_tail_and_its_opposite_are_not_both_likely(store_of, held_out):
    store = store_of("She won the tombola, so she was happy. He won the tombola, so he was unhappy.")
    convert_atomic(store=store)
    scores = {each.tail: each.score for each in assertions_of(store).values() if each.relation == "xReact"}
    assert scores["happy"] > 0.5 > scores["unhappy"]


def test_an_edge_list_is_converted(store_of):
    store = store_of([("i be hungry", "Result", "i eat lunch", 2), ("He helped me", "Result", "I was not sad", 1)])
    assert {"PersonX is hungry|xWant|to eat lunch", "PersonX helps PersonY|oReact|not sad"} <= candidates_of(store)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Wolves howl.", "no edge that a rule selects"), ("The dog growled, so the cat hid.", "of people")],
)
def test_a_graph_that_yields_nothing_says_why(store_of, caplog, text, cause):
    with caplog.at_level(logging.WARNING):
        assert convert_atomic(store=store_of(text)).counts == {}
    assert cause in caplog.text


def test_the_layer_is_valid_repeatable_and_removable(cli, sample_store, sample_copy):
    result = cli("convert", "atomic", "--store", sample_copy)
    assert "light ranker" in result.stderr
    assert all(relation in result.stdout for relation in ATOMIC_RELATIONS)
    first = triples_of(sample_copy)
    cli("validate", "--store", sample_copy)
    convert_atomic(store=sample_copy)
    assert triples_of(sample_copy) == first
    with aser_rdf.open_graph(sample_copy) as graph:
        assert graph.manifest.layers["atomic"].settings == {"ranker": "light", "min_score": 0}
    aser_rdf.drop_layer("atomic", store=sample_copy)
    assert triples_of(sample_copy) == triples_of(sample_store)


@pytest.mark.parametrize(
    ("text", "part", "sentence"),
    [
        ("PersonX gives PersonY PersonX's coat", "head", "he gives her his coat"),
        ("to thank Person X.", "oWant", "she thanks him"),
        ("to not be late", "xIntent", "he is not late"),
        ("gets wet", "xEffect", "he gets wet"),
        ("PersonY smiles", "oEffect", "she smiles"),
        ("Brave", "xAttr", "he is brave"),
    ],
)
def test_table_1(text, part, sentence):
    assert as_sentence(text, part) == sentence


def test_coverage(cli, store, tmp_path):
    file = tmp_path / "atomic.tsv"
    file.write_text(
        "PersonX misses a train\txWant\tto take a taxi\nPersonX rides a camel\txWant\tto not take a taxi\n"
        "PersonX eats ___\txReact\tangry\nPersonX eats ___\txNeed\tnone\n"
    )
    with aser_rdf.open_graph(store) as graph:
        events = map_atomic(graph, file)
        assert events[0].eventualities == (aser_rdf.describe(graph, "i miss train").node.iri,)
    found = [(each.part, each.events, each.found) for each in atomic_coverage(events)]
    assert found == [("head", 2, 1), ("xReact", 1, 0), ("xWant", 2, 1)]
    assert "50.0%" in cli("convert", "atomic", "--coverage", file, "--store", store).stdout
