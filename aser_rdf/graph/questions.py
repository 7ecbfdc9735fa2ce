"""Queries as users give them: as text, as a file, or by a shipped query's name."""

import os
import re
from pathlib import Path

from aser_rdf import resources
from aser_rdf.corpus import open_text
from aser_rdf.errors import InputError


def shipped_queries() -> dict[str, Path]:
    """Every query in ``sparql/``, named by its path there without ``.rq``. Examples go by their bare name."""
    return {
        path.relative_to(resources.SPARQL).with_suffix("").as_posix().removeprefix("examples/"): path
        for path in sorted(resources.SPARQL.rglob("*.rq"))
    }


def example_queries() -> dict[str, str]:
    """The text of each example query, by name."""
    paths = sorted((resources.SPARQL / "examples").glob("*.rq"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


def question_of(query: str) -> str:
    """The comment that heads a shipped query."""
    return query.partition("\n")[0].removeprefix("#").strip()


def read_query(query: str) -> str:
    """The text of a query that is given as text, as a file's path, as ``-`` or as a shipped query's name."""
    if "{" in query or re.match(r"\s*(#|(select|ask|construct|describe|prefix|base)\s)", query, re.IGNORECASE):
        return query
    shipped = shipped_queries()
    by_stem = {path.stem: path for path in shipped.values()}
    name = query.removesuffix(".rq")
    path = query if query == "-" or os.path.exists(query) else (by_stem | shipped).get(name)  # noqa: PTH110
    if path is None:
        raise InputError(
            f"{query!r} is no SPARQL query, file or shipped query; the examples are {', '.join(example_queries())}"
        )
    with open_text(path) as file:
        return file.read()
