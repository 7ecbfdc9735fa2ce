from dataclasses import replace

import pytest

import aser_rdf
from aser_rdf.applications.walks.phrasing import Phrasing
from aser_rdf.applications.walks.verbalising import SaidEdge, verbalise
from aser_rdf.model import DISCOURSE_TYPES, Eventuality, RelationType, Token


def event(sentence):
    return aser_rdf.extract_text(sentence).eventualities[0].eventuality


def said(text):
    """Each discourse edge of a text, on its own."""
    found = aser_rdf.extract_text(text)
    phrases = [Phrasing.of(each.eventuality) for each in found.eventualities]
    return [
        verbalise([SaidEdge(phrases[edge.head], edge.type, phrases[edge.tail], connective)])
        for edge in found.relations
        for connective in [" ... ".join(text[start:end].lower() for start, end in edge.connective)]
        if edge.type in DISCOURSE_TYPES
    ]


@pytest.mark.parametrize(
    ("sentence", "present", "past", "gerund"),
    [
        ("She didn't eat an egg.", "she does not eat an egg", "she did not eat an egg", "not eating an egg"),
        ("I'm hungry.", "I am hungry", "I was hungry", "being hungry"),
        ("Dogs never bite him.", "dogs never bite him", "dogs never bit him", "never biting him"),
        ("I won't sell Tom's car.", "I will not sell Tom's car", "I would not sell Tom's car", "not selling Tom's car"),
        ("He can't swim.", "he cannot swim", "he could not swim", "not being able to swim"),
        ("The cups have been broken.", "the cups have been broken", "the cups had been broken", "being broken"),
        ("We were reading a book.", "we are reading a book", "we were reading a book", "reading a book"),
        ("There are two cats.", "there are two cats", "there were two cats", "being two cats"),
        ("He is a very old man.", "he is an old man", "he was an old man", "being an old man"),
        ("Tom and Mary were smiling.", "Tom is smiling", "Tom was smiling", "smiling"),
        ("Nobody came.", "nobody comes", "nobody came", "coming"),
        ("Replaced the belt.", "someone replaces the belt", "someone replaced the belt", "replacing the belt"),
    ],
)  # fmt: skip
def test_an_event_is_inflected_and_keeps_its_negation(sentence, present, past, gerund):
    phrase = Phrasing.of(event(sentence))
    assert (phrase.clause(past=False), phrase.clause(past=True), phrase.gerund()) == (present, past, gerund)


def test_words_that_the_parser_did_not_know_keep_their_sense():
    tokens = Token("we", 2, "nsubj", "PRP"), Token("havn't", 2, "aux", "VBP"), Token("go", -1, "ROOT", "VBN")
    assert Phrasing.of(Eventuality("we havn't go", tokens=tokens)).clause(past=True) == "we did not go"
    tokens = Token("it", 1, "nsubj", "PRP"), Token("blorfed", -1, "ROOT", "VBD")
    assert Phrasing.of(Eventuality("it blorfed", tokens=tokens)).clause(past=True) == "it blorfed"


def test_an_event_without_its_text_is_inflected_by_its_tags():
    bare = replace(event("The children did not give Ann the wooden spoon."), surface=None)
    assert Phrasing.of(bare).clause(past=True) == "children did not give Ann the wooden spoon"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Because I was hungry, I ordered a pizza.", "I ordered a pizza because I was hungry."),
        ("She didn't go because it rained.", "She did not go, because it rained."),
        ("After locking the door, she left.", "She left after she locked the door."),
        ("Although he was poor, he was happy.", "He was happy although he was poor."),
        ("The drought led to a shortage of grain.", "The drought leads to a shortage of grain."),
        ("The fires were triggered by a faulty heater.", "The fires result from a faulty heater."),
        ("The ladder slid due to ice.", "The ladder slid because of ice."),
        ("The fog prevented us from sailing.", "The fog prevents us from sailing."),
        ("She wore gloves to prevent burns.", "She wore gloves, which prevented burns."),
        ("He was too weak to lift the box.", "He was too weak to lift the box."),
        ("He climbed the ladder to clean the gutter.", "He climbed the ladder in order to clean the gutter."),
        ("I ran so that she would not wait.", "I ran so that she would not wait."),
        ("If it rains, we won't go.", "We will not go if it rains."),
        ("She opened the door and then she left.", "She opened the door and then left."),
        ("He did not sing, but he danced.", "He did not sing, yet he danced."),
    ],
)
def test_an_edge_is_said_in_its_own_direction(text, expected):
    assert expected in said(text)


def test_a_path_goes_on_only_from_a_main_clause():
    rain, stay, read = (Phrasing.of(event(each)) for each in ("It rained.", "We stay at home.", "We read books."))
    result, reason, then = RelationType.RESULT, RelationType.REASON, RelationType.PRECEDENCE
    assert verbalise([SaidEdge(rain, result, stay), SaidEdge(stay, then, read)]) == (
        "It rained, so we stayed at home. After that, we read books."
    )
    assert verbalise([SaidEdge(stay, reason, rain), SaidEdge(rain, result, read)]) == (
        "We stayed at home because it rained. It rained, so we read books."
    )


def test_a_hedge_is_kept():
    stress, pain = Phrasing("noun", "stress"), Phrasing("noun", "headaches", "are")
    leak = Phrasing.of(event("The pipe leaks."))
    assert verbalise([SaidEdge(stress, RelationType.RESULT, pain, is_hedged=True)]) == "Stress may lead to headaches."
    assert verbalise([SaidEdge(leak, RelationType.REASON, stress, is_hedged=True)]) == (
        "Perhaps the pipe leaks because of stress."
    )


def test_every_type_joins_every_kind_of_event():
    clause = Phrasing.of(event("She does not sleep."))
    activity = replace(Phrasing.of(event("They drink coffee.")), kind="activity", subject="", agreement="is")
    kinds = {"sleep": clause, "coffee": activity, "noise": Phrasing("noun", "noise"), "zzz": Phrasing("label", "zzz")}
    for kind in DISCOURSE_TYPES:
        for first, head in kinds.items():
            for second, tail in kinds.items():
                if head is not tail:
                    text = verbalise([SaidEdge(head, kind, tail)]).lower()
                    assert text.index(first) < text.index(second)
                    assert ("not " in text) == (clause in (head, tail))
