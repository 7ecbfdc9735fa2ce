import pytest
from hypothesis import given
from hypothesis import strategies as st

from aser_rdf.concepts.taxonomy import Taxonomy
from aser_rdf.concepts.templates import template_of
from aser_rdf.extraction.files import extract_text
from aser_rdf.model import Token
from aser_rdf.model.eventualities import DEPENDENCIES


def concepts(tokens):
    (ranking,) = Taxonomy().conceptualize([template_of(tokens)])
    return ranking


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        ("She drank some hot tea.", "PersonX drink Beverage"),
        ("I drank a cup of tea.", "PersonX drink Beverage"),
        ("I drank the breakfast tea.", "PersonX drink Beverage"),
        ("We ate chocolate ice cream.", "PersonX eat Dessert"),
        ("I am not thirsty.", "PersonX be not thirsty"),
        ("I did not cook.", "PersonX do not cook"),
        ("He never sleeps.", "PersonX never sleep"),
        ("I have no money.", "PersonX have no Money"),
        ("Nobody came.", "Nobody come"),
        ("They gave up.", "PersonX give up"),
        ("My dog barked loudly.", "Animal bark"),
        ("Her sister loves him.", "Relative love PersonX"),
        ("Mary thanked John.", "PersonX thank PersonY"),
        ("He lives in London.", "PersonX live in Location"),
        ("I am afraid of dogs.", "PersonX be afraid of Animal"),
        ("I bought a sofa in London.", "PersonX buy Furniture"),
        ("She took care of him.", "PersonX take care of PersonY"),
        ("I want to go home.", "PersonX want to go home"),
        ("It rained.", "It rain"),
    ],
)
def test_the_likeliest_concept_of_a_sentence(sentence, label):
    (found,) = extract_text(sentence).eventualities
    assert concepts(found.eventuality.tokens)[0][0] == label


@st.composite
def trees(draw):
    words = st.sampled_from(["he", "tea", "chicken", "cup", "of", "not", "no", "take", "be", "tom", "zork", "none"])
    tags = st.sampled_from(["NN", "NNP", "PRP", "VB", "IN", "RB", "CD", ""])
    tokens = [Token(draw(words), -1, "ROOT", "VB")]
    for size in range(1, draw(st.integers(1, 10))):
        head, dependency = draw(st.integers(0, size - 1)), draw(st.sampled_from(DEPENDENCIES))
        tokens.append(Token(draw(words), head, dependency, draw(tags)))
    return tokens


@given(trees())
def test_any_tree_keeps_its_negations_and_has_at_most_25_concepts(tokens):
    ranking = concepts(tokens)
    assert 1 <= len(dict(ranking)) == len(ranking) <= 25
    assert sum(probability for _, probability in ranking) <= 1 + 1e-9
    for label, _ in ranking:
        assert label.lower().split().count("not") == sum(token.lemma == "not" for token in tokens)
