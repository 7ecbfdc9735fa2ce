"""Patterns in the notation of the ASER paper's Table 20, and the files that list them.

    (noun)<-nsubj<-have->dobj->(noun)

A pattern is a path from the head's slot to the tail's. An arrow runs from a governor to its dependent, or from a
discourse edge's head to its tail.
"""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from aser_rdf import resources
from aser_rdf.commonsense.conceptnet.kinds import KINDS
from aser_rdf.commonsense.relations import LAYER_RELATIONS, parse_relation
from aser_rdf.corpus import Columns, Header, Input, open_text
from aser_rdf.corpus.inputs import InputLike
from aser_rdf.corpus.tables import Row, parse_rows
from aser_rdf.errors import InputError
from aser_rdf.model import RelationType
from aser_rdf.model.eventualities import DEPENDENCIES

MINED = resources.EXPORTERS / "conceptnet" / "mined.tsv"
WRITTEN = resources.EXPORTERS / "conceptnet" / "written.tsv"

COLUMNS = Columns({"relation": (), "pattern": ()}, optional={"origin": (), "support": (), "score": ()})

MAX_ARCS = 8

_ARC = re.compile(r"\s*(<-|->)\s*(\w+)\s*\1\s*")
_SLOT = re.compile(r"\(\s*([a-z|]*)\s*((?:-[a-z]+)+-)?\s*\)", re.IGNORECASE)
_WORDS = re.compile(r"\*|\w[\w'-]*(\|\w[\w'-]*)*")
_EXAMPLE = "(noun)<-nsubj<-have->dobj->(noun)"


@dataclass(frozen=True, slots=True)
class PatternSlot:
    """Where a concept stands."""

    #: What its main word may be; anything if empty.
    kinds: tuple[str, ...] = ()
    #: The dependents that it must have, which are then part of it: ``(noun -amod-)`` is "good grade".
    dependents: tuple[str, ...] = ()

    def __str__(self) -> str:
        dependents = f"-{'-'.join(self.dependents)}-" if self.dependents else ""
        return f"({' '.join(filter(None, ['|'.join(self.kinds), dependents]))})"


@dataclass(frozen=True, slots=True)
class PatternArc:
    #: A dependency label or a discourse relation type.
    label: str
    #: Whether it points from the head's side to the tail's.
    forward: bool

    @property
    def is_discourse(self) -> bool:
        return self.label not in DEPENDENCIES

    def __str__(self) -> str:
        return f"->{self.label}->" if self.forward else f"<-{self.label}<-"


@dataclass(frozen=True, slots=True)
class PatternPath:
    """The shape of a pattern."""

    head: PatternSlot
    arcs: tuple[PatternArc, ...]
    #: Between each two arcs, the lemmas that may stand there; any if empty.
    words: tuple[tuple[str, ...], ...]
    tail: PatternSlot

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read the notation. Raises ``ValueError``."""
        parts = _ARC.split(text.strip(), maxsplit=MAX_ARCS + 1)
        nodes, arcs = parts[::3], tuple(map(_arc, parts[1::3], parts[2::3]))
        if not arcs:
            raise ValueError(f"the pattern {text[:60]!r} is no path between two slots; write it like {_EXAMPLE}")
        if len(arcs) > MAX_ARCS or sum(arc.is_discourse for arc in arcs) > 1:
            raise ValueError(f"a pattern may have {MAX_ARCS} arcs, of which one may be a discourse relation")
        return cls(_slot(nodes[0]), arcs, tuple(map(_words, nodes[1:-1])), _slot(nodes[-1]))

    @property
    def length(self) -> int:
        """How many labels and words it names."""
        return len(self.arcs) + len(self.words) + len(self.head.dependents) + len(self.tail.dependents)

    def __str__(self) -> str:
        nodes = [*("|".join(lemmas) or "*" for lemmas in self.words), self.tail]
        return f"{self.head}" + "".join(f"{arc}{node}" for arc, node in zip(self.arcs, nodes, strict=True))


@dataclass(frozen=True)
class Pattern:
    """A path that expresses a ConceptNet relation."""

    relation: str
    path: PatternPath
    #: ``mined`` or ``written``.
    origin: str = "written"
    #: How many times it joins the head and the tail of a seed.
    support: int = 0
    #: Its share of the scores of its relation's patterns.
    score: float = 0.0

    @cached_property
    def rule(self) -> str:
        return str(self.path)

    @cached_property
    def name(self) -> str:
        return f"{self.relation} {self.rule}"

    def to_row(self) -> dict[str, str | float]:
        values = self.relation, self.rule, self.origin, self.support, round(self.score, 4)
        return dict(zip(COLUMNS.names, values, strict=True))


def shipped_patterns() -> list[Pattern]:
    """The default patterns: mined ones, and written ones for what mining misses."""
    return read_patterns(MINED) + read_patterns(WRITTEN)


def read_patterns(source: InputLike, encoding: str = "utf-8") -> list[Pattern]:
    """The patterns of a file with ``COLUMNS``. Its header is optional, and a line that starts with # is a comment."""
    source = Input.of(source)
    with open_text(source, encoding) as file:
        # Comments are blanked rather than dropped, so that lines keep their numbers.
        lines = ("\n" if line.lstrip().startswith("#") else line for line in file)
        patterns = list(_patterns(source, parse_rows(lines, source, COLUMNS.is_header)))
    if not patterns:
        raise InputError(f"{source}: holds no patterns; write a relation, a tab and a path such as {_EXAMPLE}")
    return patterns


def _patterns(source: Input, rows: Iterable[Row]) -> Iterator[Pattern]:
    header = Header(COLUMNS.names, range(len(COLUMNS.names)))
    for number, cells in rows:
        if found := COLUMNS.header(cells):
            header = found
            continue
        try:
            yield _pattern(*header.pick(cells))
        except ValueError as error:
            raise InputError(f"{source}, line {number}: {error}") from None


def _pattern(relation: str, path: str, origin: str, support: str, score: str) -> Pattern:
    if not (relation and path):
        raise ValueError(f"a row must be a relation, a tab and a path such as {_EXAMPLE}")
    return Pattern(
        parse_relation(relation, LAYER_RELATIONS["conceptnet"]),
        PatternPath.parse(path),
        origin.lower() or "written",
        round(_number(support, "support", comma="")),
        _number(score, "score", comma="."),
    )


def _number(cell: str, column: str, comma: str) -> float:
    """``comma`` is what a comma stands for: in a count it marks thousands, and in a share decimals."""
    try:
        number = float(cell.replace(",", comma) or 0)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise ValueError(f"the {column} {cell[:40]!r} is not a plain number; write it like 1500 or 0.25")
    return number


def _arc(arrow: str, label: str) -> PatternArc:
    if label.lower() in DEPENDENCIES:
        return PatternArc(label.lower(), arrow == "->")
    try:
        return PatternArc(RelationType.parse(label).value, arrow == "->")
    except ValueError:
        known = ", ".join([*DEPENDENCIES, *RelationType])
        raise ValueError(f"unknown label {label[:40]!r}; the labels are {known}") from None


def _slot(text: str) -> PatternSlot:
    if not (found := _SLOT.fullmatch(text)):
        raise ValueError(f"{text[:40]!r} is no slot; a pattern starts and ends with one, as in {_EXAMPLE}")
    kinds, dependents = (tuple(re.findall("[a-z]+", part.lower())) for part in found.groups(""))
    for names, known, what in ((kinds, KINDS, "kind"), (dependents, DEPENDENCIES, "label")):
        if unknown := next((name for name in names if name not in known), None):
            raise ValueError(f"unknown {what} {unknown[:40]!r}; the {what}s are {', '.join(known)}")
    return PatternSlot(kinds, dependents)


def _words(text: str) -> tuple[str, ...]:
    if not _WORDS.fullmatch(text):
        raise ValueError(f"{text[:40]!r} cannot stand between two arcs; write a lemma, several joined by |, or *")
    return () if text == "*" else tuple(text.lower().split("|"))
