"""The names that programs may rely on. ``python -m tests.surface`` adds the new ones to ``released/surface.txt``."""

import inspect
import tarfile
import tempfile
from pathlib import Path

import click

import aser_rdf
from aser_rdf.graph.description import ontology
from aser_rdf.graph.questions import shipped_queries
from aser_rdf.graph.vocabulary import ASER
from tests.reference import commands, members

RELEASED = Path(__file__).parent / "released"
PINS = RELEASED / "surface.txt"


def python_names():
    for name in aser_rdf.__all__:
        value = getattr(aser_rdf, name)
        yield f"python {name}"
        if inspect.isclass(value):
            yield from (f"python {name}.{member.partition('(')[0]}" for member in members(value))
        else:
            for place, parameter in enumerate(inspect.signature(value).parameters.values()):
                position = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {place}"
                yield f"python {name}({parameter.name}){position}"


def command_names():
    for context in commands():
        yield context.command_path
        for option in context.command.params:
            for flag in (*option.opts, *option.secondary_opts) if isinstance(option, click.Option) else ():
                yield f"{context.command_path} {flag}"
                yield from (f"{context.command_path} {flag} {choice}" for choice in getattr(option.type, "choices", ()))


def routes(store):
    for route in aser_rdf.create_app(store=store).routes:
        # A route outside the schema serves only the explorer's own script.
        if getattr(route, "include_in_schema", False):
            yield from (f"route {method} {route.path}" for method in route.methods)


def surface(store):
    terms = {quad.subject.value for quad in ontology() if quad.subject.value.startswith(ASER.iri)}
    return {
        *python_names(),
        *command_names(),
        *routes(store),
        *(f"term aser:{term.removeprefix(ASER.iri)}" for term in terms),
        *(f"query {name}" for name in shipped_queries() if "/" not in name),
    }


def unpack(archive, folder):
    with tarfile.open(archive) as packed:
        packed.extractall(folder, filter="data")
    return Path(folder) / "store"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        names = surface(unpack(RELEASED / "store-1.tar.xz", folder)) | set(PINS.read_text().splitlines())
    PINS.write_text("".join(f"{name}\n" for name in sorted(names)))
