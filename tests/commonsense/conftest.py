import pytest

from aser_rdf.commonsense import ranking
from aser_rdf.commonsense.atomic import conversion as atomic
from aser_rdf.commonsense.conceptnet import conversion as conceptnet
from aser_rdf.commonsense.neural import scoring, triples
from training.seen import was_trained_on


@pytest.fixture
def held_out(monkeypatch):
    """Fails a test in which a ranker scores what the shipped ones were trained on, as that would prove nothing."""

    def check(scored):
        assert [triple for triple in scored if was_trained_on(triple)] == [], "choose other examples"

    def rerank(assertions, *arguments):
        check(each.triple for each in assertions)
        return ranking.rerank(assertions, *arguments)

    def checked_triples(rows):
        check(checked := triples.checked_triples(rows))
        return checked

    monkeypatch.setattr(atomic, "rerank", rerank)
    monkeypatch.setattr(conceptnet, "rerank", rerank)
    monkeypatch.setattr(scoring, "checked_triples", checked_triples)
