"""The generated pages of the manual. Rewrite them with ``python -m tests.reference``."""

import inspect
from pathlib import Path

import click

import aser_rdf
from aser_rdf.cli import main

DOCS = Path(__file__).parent.parent / "docs"

COMMANDS = """\
# Command reference

Results go to standard output, and progress and notices to standard error. The exit status is 0 for success, 1 for a
failure and 2 for wrong usage. This page is made from `--help` by `python -m tests.reference`.
"""

API = """\
# Python API

The names below, imported from `aser_rdf`, are the public API, and later releases keep them. The modules inside the
package may change. A function that changes a store takes `store=`, and one that only reads takes the `Graph` that
`open_graph` gives. Failures that a caller can act on are subclasses of `AserError`. Notices and progress go to the
`aser_rdf` logger.

```python
import aser_rdf

aser_rdf.build("examples/stories", store="stories")
with aser_rdf.open_graph("stories") as graph:
    for answer in aser_rdf.infer_tails(graph, "I am hungry", "Result", limit=3):
        print(answer.label, answer.probability)
    for (label,) in graph.query("SELECT ?label { ?event aser:negated true ; rdfs:label ?label } LIMIT 3"):
        print(label.value)
    aser_rdf.export(graph, "stories.ttl")
```

This page is made from the docstrings by `python -m tests.reference`.
"""


def commands(group=main, parent=None, name="aser-rdf"):
    """The context of each command that does something."""
    context = click.Context(group, parent, name, terminal_width=110, help_option_names=[])
    if not isinstance(group, click.Group):
        return [context]
    return [each for name, command in sorted(group.commands.items()) for each in commands(command, context, name)]


def command_reference():
    sections = (
        f"## {each.command_path.removeprefix('aser-rdf ')}\n\n```text\n{each.get_help()}\n```\n" for each in commands()
    )
    return "\n".join([COMMANDS, *sections])


def call(name, function):
    """A signature without its annotations, which a type checker shows better."""
    signature = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in signature.parameters.values() if each.name != "self"]
    return name + str(signature.replace(parameters=parameters, return_annotation=signature.empty))


def members(cls):
    """A class's public fields, properties and methods."""
    fields = [name for base in reversed(cls.__mro__) for name in inspect.get_annotations(base)]
    own = [call(name, value) if inspect.isfunction(value) else name for name, value in vars(cls).items()]
    return [name for name in dict.fromkeys([*fields, *own]) if not name.startswith("_")]


def api_reference():
    public = {name: getattr(aser_rdf, name) for name in aser_rdf.__all__}
    lines = [API, "## Functions\n"]
    for name, value in public.items():
        if not inspect.isclass(value):
            lines.append(f"### {name}\n\n`{call(name, value)}`\n\n{inspect.getdoc(value)}\n")
    lines.append("## Classes\n\n| class | is | members |\n| --- | --- | --- |")
    for name, value in public.items():
        if inspect.isclass(value):
            summary = " ".join(inspect.getdoc(value).split("\n\n")[0].split()).replace("|", "\\|")
            listed = ", ".join(f"`{member}`" for member in members(value))
            lines.append(f"| `{name}` | {'' if summary.startswith(name + '(') else summary} | {listed} |")
    return "\n".join(lines) + "\n"


PAGES = {DOCS / "commands.md": command_reference, DOCS / "api.md": api_reference}

if __name__ == "__main__":
    for path, make in PAGES.items():
        path.write_text(make(), encoding="utf-8")
