import csv
import io
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aser_rdf.corpus import ReadOptions, read_documents
from aser_rdf.errors import InputError, UsageError
from aser_rdf.model import Document

ROWS = [("1", "I ate, and I left."), ("2", "It rained.")]


def read(source, **options):
    return [(document.key, document.text) for document in read_documents(source, ReadOptions(**options))]


@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz", "A.TXT", "notes"])
def test_plain_text_loses_only_its_byte_order_mark_and_line_endings(saved, name):
    path = saved(name, "\ufeffIt’s a\r\ncafe\u0301.\r\r  Yes.")
    assert list(read_documents(path)) == [Document("It’s a\ncafe\u0301.\n\n  Yes.")]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_lines_are_keyed_by_their_number(saved, name):
    assert read(saved(name, "I ate.\n\nI left.\n"), lines=True) == [("1", "I ate."), ("3", "I left.")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'text\n"I ate, and I left."\nIt rained.\n'),
        ("a.csv", "text\nI ate, and I left.\nIt rained.\n"),
        ("a.csv.gz", '\ufeffn,TEXT\r\n7,"I ate, and I left."\r\n\r\n,\r\n8,It rained.'),
        ("a.csv", "sep=;\nn;Text\n7;I ate, and I left.\n8;It rained.\n"),
        ("a.csv", 'Stories, so far\n\nn, text\n7, "I ate, and I left."\n8,It rained.,,\n'),
        ("a.tsv", "Stories\t\ntext\tn\nI ate, and I left.\t7\nIt rained.\n"),
        ("a.tsv", 'text,n\n"I ate, and I left.",7\nIt rained.,8\n'),
        ("a.jsonl", '{"Text": "I ate, and I left."}\n\n\ufeff{"text": "It rained.", "id": null}\n'),
        ("a.json", '{"text": "I ate, and I left."}\n{"text": "It rained."}'),
    ],
)
def test_rows_read_alike_however_they_were_saved(saved, name, content):
    assert read(saved(name, content)) == ROWS


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "ID,body\n0,Hi.\n,\nx,\n"), ("a.jsonl", '{"id": 0, "body": "Hi."}\n{"id": "x", "body": null}')],
)
def test_a_row_is_keyed_by_its_id(saved, name, content):
    assert read(saved(name, content), text_field="Body") == [("0", "Hi."), ("x", "")]


def test_a_cell_may_be_long(saved):
    text = "I ate, and I left.\n" * 20_000
    assert read(saved("a.csv", f'id,text\na,"{text}"\n')) == [("a", text)]


@pytest.mark.parametrize("separator", ",;")
@settings(derandomize=True, max_examples=60, deadline=None)
@given(texts=st.lists(st.text('a,;\t"\n|').map("x{}".format), max_size=5))
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, separator, texts):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("n", "text"), *enumerate(texts)])
    assert [text for _, text in read(path)] == texts


def test_lone_surrogates_are_replaced(saved):
    path = saved("a.jsonl", r'{"id": "\udc00", "text": "a\ud83d b \ud83d\ude00"}')
    assert read(path) == [("\ufffd", "a\ufffd b 😀")]


def test_control_characters_do_not_make_a_text_binary(saved):
    text = "The dog barked \0 at the \x1b[1mpostman, so I woke up."
    assert read(saved("a.txt", text)) == [("", text)]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings(saved, encoding):
    assert read(saved("a.txt", "It’s a café.".encode(encoding)), encoding=encoding) == [("", "It’s a café.")]


def test_an_unknown_encoding_is_wrong_usage(saved):
    with pytest.raises(UsageError, match="unknown encoding 'rot13'"):
        read(saved("a.txt", "Hi."), encoding="rot13")


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("text\nHi.", {}, [("", "text\nHi.")]),
        ("text\nHi.", {"text_field": "text"}, [("1", "Hi.")]),
        ('\n{"text": "Hi."}', {"text_field": "text"}, [("1", "Hi.")]),
    ],
)
def test_standard_input_is_plain_text_unless_a_field_is_named(monkeypatch, content, options, expected):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert read("-", **options) == expected
    assert not sys.stdin.closed


def test_rows_arrive_before_the_file_ends(saved):
    documents = read_documents(saved("a.jsonl", '{"text": "Hi."}\n{'))
    assert next(documents).text == "Hi."


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", bytes(range(256)), "a.txt: is a binary file"),
        ("a.txt", "Hello.".encode("utf-16"), "--encoding utf-16"),
        ("a.txt.gz", b"Fine.\n" * 5000 + b"caf\xe9\n", "line 5001: is not valid utf-8.*--encoding"),
        ("a.txt.bz2", "Not compressed.", "a.txt.bz2: cannot be read"),
        ("a.txt.xz", "Not compressed.", r"not a whole \.xz file"),
        ("a.csv", "id,body\n1,text\n", "line 1: no column or field 'text' .it has 'id', 'body'.*--text-field"),
        ("a.tsv", "id\tbody\n1\ta, text, b\n", "line 1: no column"),
        ("a.csv", "text,text\na,b\n", "several columns"),
        ("a.csv", "id,text\n1,Hi.\n2,I ate, and I left.\n", "line 3: the header has 2 cells but this row has 3"),
        ("a.csv", "id,text\n1\n", "line 2: the header has 2 cells but this row has 1"),
        ("a.csv", 'id,text\n1,"Hi.\n2,Bye.\n', "line 2: malformed row"),
        ("a.jsonl", '{"text": "Hi."}\n\n{"text": ', "line 3: malformed JSON"),
        ("a.jsonl", '["Hi."]', "line 1: not a JSON object"),
        ("a.jsonl", '{"text": 3}', "not a string"),
        ("a.jsonl", '{"body": "Hi."}', "it has 'body'"),
        pytest.param("a.jsonl", "[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_bad_input_is_named(saved, name, content, message):
    with pytest.raises(InputError, match=message):
        read(saved(name, content))


def test_a_gzip_file_cut_short_is_named(saved):
    path = saved("a.txt.gz", "Hello. " * 100)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(InputError, match=r"a\.txt\.gz: not a whole \.gz file"):
        read(path)
