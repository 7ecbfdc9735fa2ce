import sys

import pytest

from aser_rdf.corpus import pieces, read_documents
from aser_rdf.errors import InputError
from tests.corpus.made import pdf

PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def column(x, y, *lines, size=10):
    return [(x, y - 1.2 * size * i, line, size) for i, line in enumerate(lines)]


@pytest.fixture
def paragraphs(saved):
    def read(*pages, **options):
        (document,) = read_documents(saved("a.pdf", pdf(*pages, **options)))
        return document.text.split("\n\n")

    return read


def test_lines_join_and_only_true_hyphens_stay(paragraphs):
    lines = column(72, 700, "The night guard un-", "locked the well-", "known door in Baden-", "Baden at last.")
    assert paragraphs([(72, 730, "The door", 14), *lines]) == [
        "The door",
        "The night guard unlocked the well-known door in Baden-Baden at last.",
    ]


@pytest.mark.parametrize("across", [False, True])
def test_a_sentence_crosses_columns_in_whichever_order_they_are_drawn(paragraphs, across):
    left = column(72, 700, "The pump stopped", "because its old seal")
    right = column(300, 700, "had failed in the", "cold of the night.")
    page = [left[0], right[0], left[1], right[1]] if across else left + right
    assert paragraphs(page) == ["The pump stopped because its old seal had failed in the cold of the night."]


def test_a_sentence_crosses_pages_past_footnotes_and_running_heads(saved):
    def page(number, *body):
        return [(72, 760, f"Annual report, part {number}"), *body, (300, 30, str(number))]

    first = page(1, *column(72, 700, "It was late and dark.", "The pump stopped when"), (72, 80, "It was new.", 7))
    second = page(2, *column(72, 700, "the seal failed. Then", "we left."))
    (document,) = read_documents(saved("a.pdf.gz", pdf(first, second, page(3), page(4, (72, 700, "We slept.")))))
    assert document.text.split("\n\n") == [
        "It was new.",
        "It was late and dark. The pump stopped when the seal failed. Then we left.",
        "We slept.",
    ]
    last = list(pieces(document, 40))[-1]
    assert [last.page_at(document.text.index(word)) for word in ("new", "pump", "seal", "slept")] == [1, 1, 2, 4]


def test_reports_that_open_alike_keep_their_first_sentence(paragraphs):
    pages = [
        [(72, 700, f"Pump {i} failed at noon."), (72, 600, f"We {verb}.")] for i, verb in enumerate(["ran", "hid"])
    ]
    assert paragraphs(*pages) == ["Pump 0 failed at noon.", "We ran.", "Pump 1 failed at noon.", "We hid."]


def test_struck_words_note_marks_and_stamps_are_left_out(paragraphs):
    words = [(72, 700, "We agreed refused to pay."), (222, 704, "12", 6), (72, 688, "It rained.")]
    strike, underline = "90 703 m 126 703 l S", "132 698 m 174 698 l S"
    stamp = "BT /F 10 Tf 0 1 -1 0 30 300 Tm (Draft) Tj ET"
    assert paragraphs([*words, strike, underline, stamp]) == ["We refused to pay. It rained."]


def test_a_form_gives_each_answer_with_its_question(paragraphs):
    page = [(72, 700, "The guard was in place"), (400, 700, "No"), (72, 688, "The alarm rang:")]
    field = "<</Subtype/Widget/FT/Tx/T(alarm)/V(No)/Rect[300 684 400 698]>>"
    assert paragraphs(page, annotations=field) == ["The guard was in place: No", "The alarm rang: No"]


def test_a_scan_is_named_even_with_a_stamp(paragraphs, caplog):
    with pytest.raises(InputError, match=r"a\.pdf: is a scan.*OCR"):
        paragraphs([PICTURE, (72, 20, "Scanned with an app")])
    assert paragraphs([(72, 700, "It rained.")], [PICTURE]) == ["It rained."]
    assert "scans or pictures, without text: 2" in caplog.text


def test_an_encrypted_file_is_named(paragraphs):
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
    with pytest.raises(InputError, match="is an encrypted PDF"):
        paragraphs([(72, 700, "It rained.")], trailer=lock)


def test_without_the_extra_the_message_gives_the_command(paragraphs, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(InputError, match=r"run: pip install 'mammoth>=.*' 'pypdfium2>=5'$"):
        paragraphs([])


def test_drawn_bullets_make_a_list_with_its_levels(paragraphs):
    dots = [f"{x} {y + 2} 3 3 re f" for x, y in ((80, 688), (100, 676), (80, 664))]
    page = [(72, 700, "Never:"), (90, 688, "Dive if:"), (110, 676, "it is dark"), (90, 664, "Run"), *dots]
    assert paragraphs(page) == ["Never:", "• Dive if:", "  • it is dark", "• Run"]


def test_a_single_page_loses_what_the_browser_printed_on_it(paragraphs):
    head, foot = [(20, 770, "3/12/24, 2:05 PM"), (300, 770, "Log")], [(20, 20, "https://example.org/log 1/1")]
    assert paragraphs([*column(72, 700, "The pump stopped when", "the seal failed."), *head, *foot]) == [
        "The pump stopped when the seal failed."
    ]


def test_a_last_no_is_an_answer_only_if_its_sentence_ends_there(paragraphs):
    assert paragraphs(column(72, 700, "It was still: no", "snow fell.")) == ["It was still: no snow fell."]
    assert paragraphs(column(72, 700, "The guard was on No", "It rained.")) == ["The guard was on: No", "It rained."]
