"""The manual's examples work, and its generated pages are current."""

import doctest
import importlib.util
import re
import shlex
import shutil
from pathlib import Path

import click
import networkx
import pytest
from pyoxigraph import RdfFormat, parse

import aser_rdf
from tests.reference import DOCS, PAGES, commands

ROOT = DOCS.parent
README = ROOT / "README.md"
WRITTEN = [page for page in (README, *sorted(DOCS.glob("*.md"))) if page != DOCS / "commands.md"]
TEXT_SUFFIXES = (".py", ".sql", ".html", ".js", ".rq", ".ttl", ".tsv")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def having(language):
    return [page for page in WRITTEN if blocks(page, language)]


def pages(chosen):
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.relative_to(ROOT).as_posix())


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A folder with the examples in it, as the manual assumes."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ASER_RDF_STORE", raising=False)
    shutil.copytree(ROOT / "examples", "examples")


@pytest.fixture(scope="module")
def manual_store(sample_store, tmp_path_factory):
    """The demo's store, with the layers that the manual's queries read."""
    store = shutil.copytree(sample_store, tmp_path_factory.mktemp("docs") / "store")
    aser_rdf.build(ROOT / "examples/incidents.csv", store=store, text_field="narrative", keep_fields="all", workers=1)
    aser_rdf.group(store=store)
    aser_rdf.aggregate(store=store)
    aser_rdf.convert_atomic(store=store)
    aser_rdf.reason(store=store)
    return store


@pages(PAGES)
def test_a_generated_page_is_current(page):
    assert page.read_text(encoding="utf-8") == PAGES[page](), "run `python -m tests.reference`"


def replay(page, cli, monkeypatch):
    """Run a page's console blocks in order. What it shows must be all that is printed, but for ``...``."""
    steps = [step for block in blocks(page, "console") for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
    assert steps
    for step in steps:
        command, _, shown = step.partition("\n")
        match shlex.split(command):
            case ["export", setting]:
                monkeypatch.setenv(*setting.split("="))
            case ["aser-rdf", *arguments]:
                printed = cli(*arguments).stdout
                is_shown = doctest.OutputChecker().check_output(shown or "...", printed, doctest.ELLIPSIS)
                assert is_shown, f"{command} printed:\n{printed}"
            case _:
                pytest.fail(f"cannot run {command}")


def assert_turtle_is_from(export, page):
    turtle = Path(export).read_text(encoding="utf-8")
    prefixes = "".join(re.findall(r"^@prefix .*\n", turtle, re.MULTILINE))
    (shown,) = blocks(page, "turtle")
    assert set() < set(parse(prefixes + shown, RdfFormat.TURTLE)) <= set(parse(turtle, RdfFormat.TURTLE))


def test_the_tutorial_on_reports_prints_what_it_shows(cli, checkout, monkeypatch):
    replay(DOCS / "tutorial-reports.md", cli, monkeypatch)
    assert_turtle_is_from("pipelines.ttl", DOCS / "tutorial-reports.md")
    assert networkx.read_gexf("causes.gexf").number_of_edges() > 10


def test_the_tutorial_on_commonsense_prints_what_it_shows(cli, checkout, monkeypatch):
    replay(DOCS / "tutorial-commonsense.md", cli, monkeypatch)
    assert "/c/en/purr" in Path("triples.conceptnet.csv").read_text(encoding="utf-8")
    assert "PersonX" in Path("triples.atomic.tsv").read_text(encoding="utf-8")
    assert Path("comet-data/train.source").stat().st_size


def test_the_readme_shows_what_the_demo_gives(cli, checkout, monkeypatch, sample_copy):
    monkeypatch.setenv("ASER_RDF_STORE", str(sample_copy))
    cli("demo")
    replay(README, cli, monkeypatch)
    assert_turtle_is_from("aser-demo.ttl", README)
    (shown,) = blocks(README, "text")
    sentence, *edge = re.fullmatch(r'"(.*)" +(.*) --(\w+)--> (.*)\n', shown).groups()
    assert edges_of(sentence) == [tuple(edge)]


@pages([page for page in having("console") if page != README and not page.name.startswith("tutorial-")])
def test_a_page_prints_what_it_shows(page, cli, checkout, monkeypatch, sample_copy):
    monkeypatch.setenv("ASER_RDF_STORE", str(sample_copy))
    replay(page, cli, monkeypatch)


def edges_of(text):
    extraction = aser_rdf.extract_text(text)
    labels = [found.eventuality.label for found in extraction.eventualities]
    return [(labels[edge.head], edge.type, labels[edge.tail]) for edge in extraction.relations]


def table(page, header):
    """The rows of the table that has this header."""
    rows = page.read_text(encoding="utf-8").split(f"{header}\n")[1].split("\n\n")[0].splitlines()[1:]
    assert rows
    return [row.strip("| ").split(" | ") for row in rows]


def test_the_sentences_in_tables_give_what_is_shown():
    for text, labels in table(DOCS / "extraction.md", "| text | labels |"):
        found = aser_rdf.extract_text(text).eventualities
        assert [each.eventuality.label for each in found] == re.findall("`(.*?)`", labels)
    for text, edge in table(DOCS / "extraction.md", "| text | edge |"):
        assert re.fullmatch(r"`(.*)` (\w+) `(.*)`", edge).groups() in edges_of(text)


def test_the_examples_in_docstrings_are_true():
    sources = [path for path in sorted(ROOT.glob("aser_rdf/**/*.py")) if ">>> " in path.read_text(encoding="utf-8")]
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in sources)
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) >= len(sources) > 0
    assert not any(result.failed for result in results)


def test_every_query_finds_something(manual_store):
    queries = [query for page in WRITTEN for query in blocks(page, "sparql") if "SELECT" in query]
    with aser_rdf.open_graph(manual_store) as graph:
        assert queries
        assert [query for query in queries if not list(graph.select(query))] == []


@pages(having("python"))
def test_the_python_examples_run(page, checkout, sample_store):
    shutil.copytree(sample_store, "aser-store")
    for query in blocks(page, "sparql"):
        if named := re.match(r"# (\S+\.rq):", query):
            Path(named[1]).write_text(query, encoding="utf-8")
    for example in blocks(page, "python"):
        names = {"aser_rdf": aser_rdf}
        exec(example, names)
        assert names.keys() - {"aser_rdf", "__builtins__"}


@pages(WRITTEN)
def test_every_flag_exists(page):
    text, every_flag = page.read_text(encoding="utf-8"), {"--help"}
    for context in commands():
        options = (each for each in context.command.params if isinstance(each, click.Option))
        flags = {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
        every_flag |= flags
        name = context.command_path.removeprefix("aser-rdf ")
        for rest in re.findall(rf"(?:aser-rdf |`){name} ([^`|\n]*)", text):
            assert set(re.findall(r"(?<!\S)--[a-z-]+", rest)) <= flags, f"{name} {rest}"
    # That page names the flags of the benchmarks.
    if page.name != "measurements.md":
        assert set(re.findall(r"`(--[a-z-]+)", text)) <= every_flag


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pages([*WRITTEN, ROOT / "examples/README.md"])
def test_every_link_and_path_exists(page):
    text = page.read_text(encoding="utf-8")
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    for path in re.findall(r"`(\w+/[\w/-]*\.(?:py|rq|ttl|tsv))`", text):
        assert (ROOT / path).exists() or (ROOT / "aser_rdf" / path).exists(), path
    for module in re.findall(r"python -m (\w+\.\w+)", text):
        assert importlib.util.find_spec(module), module


def test_the_readme_leads_to_every_page():
    text = README.read_text(encoding="utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in text] == []


def test_every_page_that_the_code_names_exists():
    folders = ("aser_rdf", "benchmarks", "examples", "exporters", "ontology", "sparql", "training")
    files = (path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in TEXT_SUFFIXES)
    named = {name for path in files for name in re.findall(r"docs/([\w-]+\.md)", path.read_text(encoding="utf-8"))}
    assert set() < named <= {page.name for page in DOCS.iterdir()}
