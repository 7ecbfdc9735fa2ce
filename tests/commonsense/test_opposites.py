import pytest

from aser_rdf.commonsense.assertions import Assertion
from aser_rdf.commonsense.opposites import settle_opposites


def settled(better, worse):
    return [each.score for each in settle_opposites([Assertion(*worse, 0.8, ""), Assertion(*better, 0.9, "")])]


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (("ice", "HasProperty", "cold"), ("ice", "HasProperty", "hot")),
        (("drought", "Causes", "price rise"), ("drought", "Causes", "price fall")),
        (("infection", "HinderedBy", "soap"), ("soap", "Causes", "infection")),
        (("PersonX trains", "xEffect", "wins the race"), ("PersonX trains", "xEffect", "loses the race")),
        (("PersonX trains", "xEffect", "wins the race"), ("PersonX trains", "xEffect", "does not win the race")),
    ],
)
def test_the_worse_of_two_opposites_gets_its_chance_given_that_not_both_hold(better, worse):
    only_worse, only_better, neither = 0.8 * 0.1, 0.2 * 0.9, 0.2 * 0.1
    assert settled(better, worse) == pytest.approx([only_worse / (only_worse + only_better + neither), 0.9])


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (("ice", "HasProperty", "cold"), ("fire", "HasProperty", "hot")),
        (("door", "ReceivesAction", "open"), ("door", "ReceivesAction", "close")),
        (("parent", "HasA", "son"), ("parent", "HasA", "daughter")),
        (("PersonX trains", "xEffect", "wins the race"), ("PersonX does not train", "xEffect", "loses the race")),
    ],
)
def test_triples_that_can_both_hold_keep_their_scores(better, worse):
    assert settled(better, worse) == [0.8, 0.9]
