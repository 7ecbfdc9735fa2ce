import pytest

from aser_rdf.corpus import read_rows, spreadsheet_safe


@pytest.mark.parametrize("separator", "\t,;|")
def test_a_title_and_empty_rows_are_left_out(saved, separator, caplog):
    text = "\ufeffMy seeds_\r\n\r\nIsA_dog_animal\r\n__\r\nIsA_cat_pet\r\n".replace("_", separator)
    assert list(read_rows(saved("a.tsv", text))) == [(3, ["IsA", "dog", "animal"]), (5, ["IsA", "cat", "pet"])]
    assert "starts at line 3" in caplog.text


def test_commas_in_cells_do_not_outvote_tabs(saved):
    assert list(read_rows(saved("a.csv", "a, b\tc, d\ne, f\tg, h\t1\n")))[1] == (2, ["e, f", "g, h", "1"])


@pytest.mark.parametrize(
    "rows",
    [
        [['"Stop', "x"], ["go", "y"], ['now"', "z"]],
        [["a", '"Stop'], ["b", "go"]],
        [['"Stop', 'now"'], ["a", "b"]],
        [['"Stop" he said', 'a 5" nail'], ['"', '"']],
    ],
)
def test_stray_quote_marks_in_tsv_are_text(saved, rows):
    path = saved("a.tsv", "".join("\t".join(row) + "\n" for row in rows))
    assert list(read_rows(path)) == list(enumerate(rows, 1))


def test_tsv_quoted_by_a_spreadsheet(saved):
    path = saved("a.tsv", '"two\nlines"\ta\nb\t"say ""hi"""\nc\t"a\ttab"\nd\te\n')
    assert list(read_rows(path)) == [
        (1, ["two\nlines", "a"]),
        (3, ["b", 'say "hi"']),
        (4, ["c", "a\ttab"]),
        (5, ["d", "e"]),
    ]


def test_formulas_become_text():
    cells = ["=1+1", "+1", "-a", "@a", " =1", "\ta", "a=1"]
    assert [spreadsheet_safe(cell) for cell in cells] == ["'=1+1", "'+1", "'-a", "'@a", "' =1", "'\ta", "a=1"]
