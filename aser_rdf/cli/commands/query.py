"""``query``."""

import signal
import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

import aser_rdf
from aser_rdf.cli.groups import main
from aser_rdf.cli.options import listing_options, store_option
from aser_rdf.cli.output import print_rows, print_table
from aser_rdf.errors import QueryError

if TYPE_CHECKING:
    from pyoxigraph import QuerySolutions

    from aser_rdf.graph.reader import QueryResults


@main.command()
@click.argument("query", required=False)
@store_option
@listing_options()
@click.option("--list", "list_examples", is_flag=True, help="List the shipped examples instead.")
def query(query: str | None, store: Path | None, output_format: str, limit: int | None, list_examples: bool) -> None:
    """Run a SPARQL query.

    QUERY is SPARQL text, a file, - for standard input, or a shipped query's name. The usual prefixes need no
    declaration. JSON and TSV are the W3C results formats. CONSTRUCT and DESCRIBE print Turtle, or JSON-LD as json.
    """
    from aser_rdf.graph.questions import example_queries, question_of, read_query
    from aser_rdf.graph.reader import warn_of_stale_layers

    if list_examples:
        rows = ({"name": name, "question": question_of(text)} for name, text in example_queries().items())
        print_rows(islice(rows, limit), ["name", "question"], output_format)
        return
    if query is None:
        raise click.UsageError("Missing argument 'QUERY'.")
    text = read_query(query)
    # Python cannot interrupt Oxigraph, so Ctrl-C is left to end the process, which has nothing to clean up.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGINT, handler))
    with aser_rdf.open_graph(store) as graph:
        warn_of_stale_layers(graph.manifest)
        try:
            _print_results(graph.query(text), graph.prefixes, output_format, limit)
        except BrokenPipeError:
            raise
        except (OSError, RuntimeError) as error:
            raise QueryError(f"the query failed, and any output is incomplete: {error}") from error


def _print_results(results: "QueryResults", prefixes: dict[str, str], output_format: str, limit: int | None) -> None:
    import pyoxigraph as ox

    from aser_rdf.graph.sparql import python_rows

    output = sys.stdout.buffer
    if isinstance(results, ox.QueryTriples):
        syntax = ox.RdfFormat.JSON_LD if output_format == "json" else ox.RdfFormat.TURTLE
        ox.serialize(islice(results, limit), output, syntax, prefixes=prefixes)
    elif output_format in ("json", "tsv"):
        if limit and isinstance(results, ox.QuerySolutions):
            results = _first_rows(results, limit)
        results.serialize(output, ox.QueryResultsFormat.from_extension(output_format))
        output.write(b"\n" if output_format == "json" else b"")
    elif isinstance(results, ox.QueryBoolean):
        print("true" if results else "false")
    else:
        columns = [variable.value for variable in results.variables]
        rows = python_rows(islice(results, limit))
        if output_format == "table":
            print_table(([_abbreviated(value, prefixes) for value in row] for row in rows), columns)
        else:
            print_rows((dict(zip(columns, row, strict=True)) for row in rows), columns, output_format)


def _first_rows(results: "QuerySolutions", limit: int) -> "QuerySolutions":
    """Oxigraph serialises only whole results, so the first rows go through its TSV reader."""
    import pyoxigraph as ox

    rows = [results.variables, *islice(results, limit)]
    text = "".join("\t".join("" if term is None else str(term) for term in row) + "\n" for row in rows)
    return cast(ox.QuerySolutions, ox.parse_query_results(text, ox.QueryResultsFormat.TSV))


def _abbreviated(value: Any, prefixes: dict[str, str]) -> Any:
    """Shorten the terms of vocabularies. A data IRI stays whole, to be pasted into another command."""
    if isinstance(value, str):
        for prefix, iri in prefixes.items():
            if value.startswith(iri) and iri.endswith("#"):
                return f"{prefix}:{value.removeprefix(iri)}"
    return value
