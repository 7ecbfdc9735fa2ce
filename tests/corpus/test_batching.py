import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aser_rdf.corpus import batches, pieces
from aser_rdf.model import Document, Span


@pytest.mark.parametrize(
    ("first", "rest"),
    [
        ("The dog barked all night long.\n\n", "I woke. I ate. I left. I ran away."),
        ("The dog barked all night long.\u2029", "I woke. I ate. I left. I ran away."),
        ("The dog barked all night long.\n\n", "I woke.\n\nSo I ate and left at once."),
        ("The dog barked all night long. ", "It woke me. Then I ate and left."),
        ("The dog barked “all night.” ", "So Mr. Lee and J. Lee woke up early."),
        ("word " * 10, "word word"),
        ("x" * 50, "x" * 20),
    ],
)
def test_the_best_cut_is_chosen(first, rest):
    expected = [Document(first, "key", 7), Document(rest, "key", 7 + len(first))]
    assert list(pieces(Document(first + rest, "key", 7), 50)) == expected


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text("aI .\n", max_size=60), max_size=6), st.integers(1, 30))
def test_batches_keep_every_character_in_its_place(texts, size):
    found = list(batches((Document(text, str(number)) for number, text in enumerate(texts)), size))
    assert all(batch and sum(len(piece.text) for piece in batch) <= size for batch in found)
    for number, text in enumerate(texts):
        own = [piece for batch in found for piece in batch if piece.key == str(number)]
        assert "".join(piece.text for piece in own) == text
        assert all(text.startswith(piece.text, piece.offset) for piece in own)


def test_a_document_of_four_million_characters_is_cut_between_sentences():
    sentence = "The dog barked because the postman came. "
    found = list(pieces(Document(sentence * 100_000)))
    assert len(found) == 42
    assert {piece[Span(piece.offset, piece.offset + len(sentence))] for piece in found} == {sentence}
