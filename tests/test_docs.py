"""The manual's examples work, and its generated pages are current."""

import doctest
import importlib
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
WRITTEN = [page for page in (ROOT / "README.md", *sorted(DOCS.glob("*.md"))) if page != DOCS / "commands.md"]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A folder with the examples in it, as the manual assumes."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ASER_RDF_STORE", raising=False)
    shutil.copytree(ROOT / "examples", "examples")


@pytest.fixture(scope="module")
def tutorial_store(sample_store, tmp_path_factory):
    store = shutil.copytree(sample_store, tmp_path_factory.mktemp("docs") / "store")
    aser_rdf.conceptualize(store=store)
    return store


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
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


def test_the_examples_in_docstrings_are_true():
    sources = [path for path in sorted(ROOT.glob("aser_rdf/**/*.py")) if ">>> " in path.read_text(encoding="utf-8")]
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in sources)
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) >= len(sources) > 0
    assert not any(result.failed for result in results)


def test_the_cookbook_finds_something(sample_graph):
    recipes = blocks(DOCS / "sparql.md", "sparql")
    assert [bool(list(sample_graph.select(recipe))) for recipe in recipes] == [True] * 6


# The server's examples wait for clients, and are run by its own tests.
@pytest.mark.parametrize(
    "page",
    [page for page in WRITTEN if blocks(page, "python") and page.name not in ("serving.md", "scorer.md")],
    ids=lambda page: page.name,
)
def test_the_python_examples_run(page, checkout, tutorial_store):
    shutil.copytree(tutorial_store, "aser-store")
    for query in blocks(page, "sparql"):
        if named := re.match(r"# (\S+\.rq):", query):
            Path(named[1]).write_text(query, encoding="utf-8")
    for example in blocks(page, "python"):
        names = {"aser_rdf": aser_rdf}
        exec(example, names)
        assert names.keys() - {"aser_rdf", "__builtins__"}


@pytest.mark.parametrize("page", WRITTEN, ids=lambda page: page.name)
def test_every_flag_and_link_exists(page):
    text = page.read_text(encoding="utf-8")
    for context in commands():
        options = (each for each in context.command.params if isinstance(each, click.Option))
        flags = {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
        for rest in re.findall(rf"{context.command_path} ([^`|\n]*)", text):
            assert set(re.findall(r"(?<!\S)--[a-z-]+", rest)) <= flags, f"{context.command_path} {rest}"
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target
