import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aser_rdf
from aser_rdf.extraction.causes.constructions import CONSTRUCTIONS, Form
from aser_rdf.model import NOUN_PATTERN, PATTERN_CODES, RelationType

EDGES = {
    Form.VERB: [
        ("A loose bolt caused the derailment.", "loose bolt | Result | derailment"),
        ("The fire was triggered by a faulty heater.", "fire | Reason | faulty heater"),
        ("The drought led to a shortage of grain.", "drought | Result | shortage of grain"),
        ("The delays stem from a strike.", "delay | Reason | strike"),
        ("The pipe burst, resulting in a loss of pressure.", "pipe burst | Result | loss of pressure"),
        ("The valve did not close, causing a leak.", "valve do not close | Result | leak"),
        ("He dropped the pan, which caused a burn.", "he drop pan | Result | burn"),
        ("The pump stopped. This caused a flood.", "pump stop | Result | flood"),
        ("Gout is a disease that causes pain.", "gout | Result | pain"),
        ("Fats from meat and dairy cause heart disease.", "fat from meat | Result | heart disease"),
        ("The ban sparked protests.", "ban | Result | protest"),
        ("He fell to the ground below resulting in a hip fracture.", "he fall to ground below | Result | hip fracture"),
        ("He fell through a hole resulting in a broken back.", "he fall through hole | Result | broken back"),
        ("The wounds caused by the whip and the thorns are deep.", "wound | Reason | thorn"),
        ("Helmets prevent head injuries.", "helmet | Prevention | head injury"),
        ("She wore gloves to prevent burns.", "she wear glove | Prevention | burn"),
    ],
    Form.CAUSATIVE: [
        ("The ladder slipped, causing the painter to fall.", "ladder slip | Result | painter fall"),
        ("The smoke forced the guests to leave the hotel.", "smoke | Result | guest leave hotel"),
        ("The medicine made her drowsy.", "medicine | Result | she be drowsy"),
        ("The valve stuck, allowing gas to escape.", "valve stick | Result | gas escape"),
        ("The earthquake left the town without water.", "earthquake | Result | town be without water"),
        ("The fumes made the driver sick.", "fume | Result | driver be sick"),
    ],
    Form.HINDERING: [("The fog prevented the ferry from sailing.", "fog | Prevention | ferry sail")],
    Form.ATTRIBUTION: [("The crash was blamed on worn tyres.", "crash | Reason | worn tyre")],
    Form.ROLE: [
        ("The cause of the fire was a candle.", "candle | Result | fire"),
        ("Smoking is a major cause of cancer.", "smoking | Result | cancer"),
        ("The collapse was the result of poor design.", "collapse | Reason | poor design"),
        ("The inquiry determined the cause of the crash to be a worn tyre.", "worn tyre | Result | crash"),
        ("The inquiry revealed a worn tyre to be the cause of the crash.", "worn tyre | Result | crash"),
        ("The coroner identified the cause of death as pneumonia.", "pneumonia | Result | death"),
        ("The audit revealed a loose wire as the cause of the outage.", "loose wire | Result | outage"),
        ("The boiler exploded. Root cause: a blocked vent.", "blocked vent | Result | boiler explode"),
    ],
    Form.COMPOUND: [("Drug-induced hepatitis is rare.", "hepatitis | Reason | drug")],
    Form.PREPOSITION: [
        ("The road was closed because of a landslide.", "road be close | Reason | landslide"),
        ("The delay was due to a signal failure.", "delay | Reason | signal failure"),
        ("The patient died of pneumonia.", "patient die | Reason | pneumonia"),
        ("The flight was delayed by fog.", "flight be delay | Reason | fog"),
        ("After the leak, the crew inspected the pipe.", "crew inspect pipe | Succession | leak"),
        ("The lights failed during the storm.", "light fail | Synchronous | storm"),
        ("We checked the brakes before the race.", "we check brake | Precedence | race"),
    ],
    Form.SUBORDINATOR: [
        ("A worker was injured when the scaffold collapsed.", "worker be injure | Reason | scaffold collapse"),
        ("I opened the window so that the smoke could escape.", "i open window | Purpose | smoke could escape"),
    ],
    Form.INFINITIVE: [
        ("The valve was closed to stop the leak.", "valve be close | Purpose | stop leak"),
        ("He left early so as not to miss the train.", "he leave early | Purpose | he do not miss train"),
        ("We hired a plumber to fix the tap.", "we hire plumber | Purpose | plumber fix tap"),
        ("He climbed the ladder to clean the gutter.", "he climb ladder | Purpose | he clean gutter"),
    ],
    Form.PARTICIPLE: [
        ("The crate fell on the porter, breaking his foot.", "crate fall on porter | Result | his foot be break"),
        ("The blast killed three miners.", "blast | Result | three miner be kill"),
        ("The disk filled up, which crashed the database.", "disk fill up | Result | database be crash"),
        ("She fell from the stage, sustaining a concussion.", "she fall from stage | Result | concussion"),
    ],
    Form.DEGREE: [
        ("The soup was so hot that I burned my tongue.", "soup be hot | Result | i burn my tongue"),
        ("He was too weak to lift the box.", "he be too weak | Prevention | he lift box"),
    ],
    Form.INVERSION: [
        ("Had we left earlier, we would have caught the train.", "we would catch train | Condition | we leave")
    ],
    Form.SEQUENCE: [
        ("The roofer lost his balance and fell.", "roofer lose his balance | Result | roofer fall"),
        ("She took the receipt and walked out.", "she take receipt | Precedence | she walk out"),
        ("He was cutting wood and lacerated his thumb.", "he cut wood | Synchronous | he lacerate his thumb"),
        ("The cook slipped on the ice and fractured her wrist.", "cook slip on ice | Result | cook fracture her wrist"),
        (
            "A clerk was struck by a van. The clerk suffered a concussion.",
            "clerk be strike by van | Result | clerk suffer concussion",
        ),
    ],
}
NO_CAUSE = [
    "The fire was not caused by lightning.",
    "The delay was not due to the weather.",
    "The crash caused no injuries.",
    "There is no evidence that the drug causes cancer.",
    "He left the firm, but not because he was unhappy.",
    "He did not die from the wound.",
    "Does sugar cause acne?",
    "There were no injuries as a result of the fire.",
    "It is unknown whether the valve caused the leak.",
    "The payment is due to the supplier on Friday.",
    "The firm elects to return the asset.",
    "It was a rupture with no fire.",
    "He told me to close the door.",
    "He woke to find the house empty.",
    "The stairs lead to the cellar.",
    "The rent is due to be paid tomorrow.",
    "She came from the station.",
    "The baker made a cake.",
    "He has the money to buy a house.",
    "The inquiry did not find the cause of the crash to be a worn tyre.",
    "The boiler exploded. Cause: unknown.",
    "We sent the form. The cause was changed from one code to another.",
    "They are determining the cause of the outage as well as buying a new pump.",
    "The fire burned low. She sat down. They talked for hours. The cause was freedom.",
]

WORDS = [
    *("caused", "causing", "cause", "due to", "led to", "resulting in", "by", "from", "to", "so", "that", "and", "not"),
    *("he", "her", "the fire", "rain", "back", "fell", "broke", "was", "made", "which", "this", ",", "."),
]


def edges(text, **options):
    extraction = aser_rdf.extract_text(text, **options)
    labels = [found.eventuality.label for found in extraction.eventualities]
    stated = (edge for edge in extraction.relations if edge.type is not RelationType.CO_OCCURRENCE)
    return [f"{labels[edge.head]} | {edge.type} | {labels[edge.tail]}" for edge in stated]


def factualities(text):
    return {found.eventuality.label: found.factuality for found in aser_rdf.extract_text(text).eventualities}


def test_every_form_of_the_table_has_examples():
    assert set(EDGES) == {construction.form for construction in CONSTRUCTIONS} == set(Form)


@pytest.mark.parametrize(("text", "expected"), [case for cases in EDGES.values() for case in cases])
def test_a_construction_gives_its_edge(text, expected):
    assert expected in edges(text)


@pytest.mark.parametrize("text", NO_CAUSE)
def test_a_denied_cause_or_another_use_gives_no_edge(text):
    assert edges(text) == []


@pytest.mark.parametrize("text", ["He broke his arm and fractured his wrist.", "She sang and danced."])
def test_and_gives_no_order_to_what_comes_at_once(text):
    assert [edge.split(" | ")[1] for edge in edges(text)] == ["Conjunction"]


def test_a_clause_that_only_restates_its_edge_gives_no_node():
    assert set(factualities("The leak was caused by rust.")) == {"leak", "rust"}
    assert "rust cause leak" in factualities("We left because rust caused a leak.")


@pytest.mark.parametrize(
    "text",
    [
        "The cause of the crash was due to a worn tyre.",
        "The cause of the crash was determined to be due to a worn tyre.",
        "The cause of the crash was the result of a worn tyre.",
        "The root cause of the crash is attributed to a worn tyre.",
        "The police attributed the cause of the crash to a worn tyre.",
    ],
)
def test_a_cause_that_is_said_twice_explains_the_event(text):
    assert edges(text) == ["crash | Reason | worn tyre"]


@pytest.mark.parametrize(
    ("story", "mishap"),
    [
        ("A driver reported a spill. We cleaned the road. The spill was small.", "spill"),
        ("We saw a spill after the collision. The spill was small. The collision was loud. A spill stains.", "spill"),
        ("We saw the derailment. The accident was on the news. The accident was over.", "derailment"),
        ("We heard of the accident. There was no fire or explosion. The fire chief came.", "accident"),
    ],
)
def test_the_root_cause_is_that_of_the_mishap_that_the_report_is_about(story, mishap):
    text = f"{story} Nobody was hurt. The root cause was a loose bolt."
    extraction = aser_rdf.extract_text(text)
    [effect] = [extraction.eventualities[each.tail] for each in extraction.relations if each.type == "Result"]
    assert (effect.eventuality.label, text[slice(*effect.verb)]) == (mishap, "cause")
    assert f"loose bolt | Result | {mishap}" in edges(text)


def test_only_a_bare_cause_is_short_for_because():
    assert edges("I left cause I was tired.") == ["i leave | Reason | i be tired"]
    assert not any("Reason" in edge for edge in edges("A report will be filed once the root cause is identified."))


def test_listed_subjects_keep_their_own_events():
    assert {edge for edge in edges("The cook and the waiter slipped and fell.") if "Result" in edge} == {
        "cook slip | Result | cook fall",
        "waiter slip | Result | waiter fall",
    }


def test_a_plain_statement_has_more_confidence_than_a_far_one():
    far = "The pump, which we had bought (at a price) from a man who said that it would last, failed; then we wept."
    [plain] = aser_rdf.extract_text("The drought caused a famine.").relations
    [rated] = [edge for edge in aser_rdf.extract_text(far).relations if edge.type is RelationType.PRECEDENCE]
    assert 0 < rated.confidence < plain.confidence < 1


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14))
def test_any_run_of_signals_gives_edges_between_its_own_events(words):
    text = " ".join(words) + "."
    extraction = aser_rdf.extract_text(text)
    for edge in extraction.relations:
        assert edge.head != edge.tail
        assert max(edge.head, edge.tail) < len(extraction.eventualities)
        assert all(text[start:end].strip() for start, end in edge.connective)


def test_a_negated_or_is_no_alternative():
    assert not any("Alternative" in edge for edge in edges("The guard did not lock the door or set the alarm."))
    assert any("Alternative" in edge for edge in edges("The guard locks the door or he sets the alarm."))


@pytest.mark.parametrize(
    ("text", "label", "factuality"),
    [
        ("A spark caused the blast.", "blast", "asserted"),
        ("Stress may cause headaches.", "headache", "hedged"),
        ("The probable cause of the leak was rust.", "rust", "hedged"),
        ("The mayor claimed that a spark caused the blast.", "spark", "reported"),
        ("He climbed the ladder to clean the gutter.", "he clean gutter", "supposed"),
        ("Helmets prevent head injuries.", "head injury", "supposed"),
        ("The pump failed causing a flood.", "flood", "asserted"),
    ],
)
def test_an_end_is_as_certain_as_its_statement(text, label, factuality):
    assert factualities(text)[label] == factuality


def test_a_result_participle_gives_no_event_of_its_own():
    assert set(factualities("The pipe burst, resulting in a loss of pressure.")) == {"pipe burst", "loss of pressure"}


def test_listed_ends_share_the_weight_and_a_modifier():
    text = "He fell from the roof, resulting in a broken arm and leg."
    assert edges(text) == ["he fall from roof | Result | broken arm", "he fall from roof | Result | broken leg"]
    assert [edge.weight for edge in aser_rdf.extract_text(text).relations] == [0.5, 0.5]


def test_the_json_names_noun_ends_signals_and_confidence():
    text = "The drought led to a shortage of grain."
    printed = aser_rdf.extract_text(text).to_json()
    [edge] = printed["relations"]
    tail = printed["eventualities"][edge["tail"]]
    assert (tail["pattern"], text[slice(*tail["verb"])], tail["factuality"]) == (NOUN_PATTERN, "shortage", "asserted")
    assert [text[start:end] for start, end in edge["connective"]] == ["led to"]
    assert 0.5 < edge["confidence"] < 1
    assert printed["pronouns"] == []


def test_explicit_only_keeps_to_the_paper():
    text = "The worker died from a head injury. We stayed home to rest because a storm caused floods."
    assert edges(text, explicit_only=True) == ["we stay home | Reason | storm cause flood"]
    found = [one.eventuality for one in aser_rdf.extract_text(text, explicit_only=True).eventualities]
    assert found[0].label == "worker die from head injury"
    assert all(one.pattern in PATTERN_CODES for one in found)
