"""Shipped queries, and how values enter them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, Protocol

from pyoxigraph import BlankNode, Literal, NamedNode, QuerySolution

from aser_rdf import resources
from aser_rdf.graph.vocabulary import XSD

Term = NamedNode | Literal
#: One term, or several for a ``VALUES`` block.
Argument = Term | Sequence[Term]

_READERS: dict[NamedNode, Callable[[str], Any]] = {
    XSD.integer: int,
    XSD.decimal: float,
    XSD.double: float,
    XSD.float: float,
    XSD.boolean: lambda text: text in ("true", "1"),
}


class Queryable(Protocol):
    """A store's graph or a remote endpoint."""

    def select(self, template: str, /, **arguments: Argument) -> Iterator[QuerySolution]:
        """The rows of a SELECT query, after ``bind``."""
        ...


@cache
def shipped(name: str) -> str:
    """The text of ``sparql/<name>.rq``."""
    return (resources.SPARQL / f"{name}.rq").read_text(encoding="utf-8")


def bind(template: str, /, **arguments: Argument) -> str:
    """Write RDF terms in place of a query's ``$name`` variables.

    Oxigraph's own substitution does not reach into subqueries. A term's N-Triples form is escaped, and the template
    is read only once, so no value can become syntax.
    """

    def written(variable: re.Match[str]) -> str:
        argument = arguments.get(variable[1])
        if argument is None:
            return variable[0]
        return str(argument) if isinstance(argument, NamedNode | Literal) else " ".join(map(str, argument))

    return re.sub(r"\$(\w+)", written, template)


def python_value(term: object) -> Any:
    """A literal as a number, a truth value or a string; an IRI as a string; an unbound variable as None."""
    if isinstance(term, Literal):
        return _READERS.get(term.datatype, str)(term.value)
    return term.value if isinstance(term, NamedNode | BlankNode) else term


def python_rows(rows: Iterable[QuerySolution]) -> Iterator[tuple[Any, ...]]:
    """Each row's Python values, in the order of the query's projection."""
    return (tuple(map(python_value, row)) for row in rows)
