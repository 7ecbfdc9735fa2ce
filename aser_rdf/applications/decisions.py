"""The answer to a question with several choices, and the evidence for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from aser_rdf.graph.evidence import EXAMPLES, Passage, describe_passages
from aser_rdf.graph.reader import Graph

#: How closely something in the graph matches a question. ``meaning`` is the encoder's guess, with no graph behind it.
Closeness = Literal["event", "group", "concept", "words", "participants", "meaning"]


@dataclass(frozen=True)
class Clue:
    """Something that speaks for one choice, or against it."""

    choice: int
    match: Closeness
    head: str
    #: A relation type. None for words that edges of any type join, and for ``meaning``.
    type: str | None
    tail: str
    #: How much of the graph says so, below 0 where it speaks against the choice. For ``meaning``, a cosine.
    weight: float
    passages: tuple[Passage, ...] = ()


@dataclass(frozen=True)
class Decision:
    """Which of a question's choices the graph speaks for."""

    #: The place of the best choice, from 0. None where nothing decides.
    answer: int | None
    #: One for each choice. They sum to 1.
    scores: tuple[float, ...]
    evidence: tuple[Clue, ...] = ()


def decide(odds: Sequence[float], clues: Iterable[Clue], least_ratio: float = 1) -> Decision:
    """The best choice wins if its odds are over ``least_ratio`` times those of the next. Its clues come first."""
    best, second = sorted(range(len(odds)), key=lambda place: -odds[place])[:2]
    # The margin absorbs rounding.
    answer = best if odds[best] > odds[second] * least_ratio * (1 + 1e-9) else None
    evidence = sorted(clues, key=lambda clue: -odds[clue.choice])
    return Decision(answer, tuple(each / sum(odds) for each in odds), tuple(evidence))


def cite(graph: Graph, examples: Iterable[tuple[str, str | None]]) -> tuple[Passage, ...]:
    """The first few passages, given as the ids of an edge and of a passage of it, which an imported edge may lack."""
    cited = [(edge, passage) for edge, passage in examples if passage][:EXAMPLES]
    mint = graph.iris.mint
    found = (describe_passages(graph, mint("relation", edge), [mint("passage", passage)]) for edge, passage in cited)
    return tuple(passage for some in found for passage in some)
