"""The edges of one sentence, before its eventualities are numbered."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from aser_rdf.extraction.causes import CausalStatement, Ends
from aser_rdf.extraction.discourse import DiscourseRelation
from aser_rdf.extraction.eventualities import find_clauses
from aser_rdf.extraction.syntax import Clause, Sentence, Word
from aser_rdf.model import RelationType

#: An eventuality belongs to an argument from this Simpson similarity up (Eq. 1).
MIN_SIMILARITY = 0.8


class ClauseLink(NamedTuple):
    head: Clause
    type: RelationType
    tail: Clause
    weight: float
    #: The runs of words that signal it.
    signal: tuple[list[Word], ...]
    #: What found it.
    source: DiscourseRelation | CausalStatement
    #: The chance that it is right, once the calibrator has rated it.
    confidence: float = 1.0


def discourse_links(relation: DiscourseRelation, clauses: Sequence[Clause]) -> Iterator[ClauseLink]:
    if relation.type is not None:
        heads, tails = _within(relation.head, clauses), _within(relation.tail, clauses)
        yield from _share(heads, relation.type, tails, relation.connective, relation)


def _within(argument: frozenset[Word], clauses: Sequence[Clause]) -> list[Clause]:
    """The clauses that match an argument by Simpson's similarity, which may not leave out their verb."""
    return [
        clause
        for clause in clauses
        if clause.verb in argument
        and len(argument.intersection(clause.words)) >= MIN_SIMILARITY * min(len(argument), len(clause.words))
    ]


def read_statements(
    sentence: Sentence, statements: Sequence[CausalStatement], earlier: Sequence[Clause]
) -> tuple[list[Clause], list[ClauseLink]]:
    """A sentence's own clauses, less what its statements have taken out of them, and the links of those statements."""
    absorbed = {each.absorbed for each in statements if each.absorbed}
    clauses = [clause for clause in find_clauses(sentence, without=absorbed) if clause.verb not in absorbed]
    ends = Ends([*earlier, *clauses], absorbed, sentence.span.start)
    sides = [(statement, *ends.of(statement)) for statement in statements]
    if any(statement.absorbed and not heads for statement, heads, _ in sides):
        # Nothing is taken out of a clause for the sake of an edge that cannot be made.
        return read_statements(sentence, [statement for statement, heads, _ in sides if heads], earlier)
    links = [link for one, heads, tails in sides for link in _share(heads, one.type, tails, _runs(one.signal), one)]
    return clauses, links


def _runs(words: list[Word]) -> tuple[list[Word], ...]:
    runs: list[list[Word]] = []
    for word in words:
        if runs and runs[-1][-1].index == word.index - 1:
            runs[-1].append(word)
        else:
            runs.append([word])
    return tuple(runs)


def _share(
    heads: list[Clause],
    relation_type: RelationType,
    tails: list[Clause],
    signal: tuple[list[Word], ...],
    source: DiscourseRelation | CausalStatement,
) -> Iterator[ClauseLink]:
    """Share a weight of 1 among the pairs of eventualities on the two sides."""
    pairs = list(product(heads, tails))
    if {head.eventuality.subject for head in heads} == {tail.eventuality.subject for tail in tails}:
        # In "Ann and Bo slipped and fell", it is not Ann's slip that makes Bo fall.
        pairs = [(head, tail) for head, tail in pairs if head.eventuality.subject == tail.eventuality.subject]
    for head, tail in pairs:
        if head.eventuality.label != tail.eventuality.label:
            yield ClauseLink(head, relation_type, tail, 1 / len(pairs), signal, source)


def without_repeats(first: list[ClauseLink], later: list[ClauseLink]) -> list[ClauseLink]:
    """The ``first`` links, and the ``later`` ones that do not say again what another has said."""
    # In "she whispered so that he could sleep", the discourse parser sees a result where there is only a goal.
    goals = {link.signal[0][0] for link in later if link.type is RelationType.PURPOSE}
    links = [link for link in first if link.signal[0][0] not in goals]
    said = {_claim(link) for link in links}
    used = {(link.signal[0][0], link.type) for link in links}
    for link in later:
        if _claim(link) not in said and not (link.signal and (link.signal[0][0], link.type) in used):
            said.add(_claim(link))
            links.append(link)
    return links


def without_restated(clauses: list[Clause], links: Sequence[ClauseLink]) -> list[Clause]:
    """Leave out "leak be cause by rust" where an edge says it, unless the clause is itself an end of an edge."""
    sources = [link.source for link in links if isinstance(link.source, CausalStatement)]
    anchors = {source.anchor for source in sources if source.says_only_cause}
    ends = {end for link in links for end in (link.head, link.tail)}
    return [clause for clause in clauses if clause.verb not in anchors or clause in ends]


def _claim(link: ClauseLink) -> tuple[Clause, RelationType, Clause]:
    inverse = {RelationType.REASON: RelationType.RESULT, RelationType.SUCCESSION: RelationType.PRECEDENCE}
    return (link.tail, inverse[link.type], link.head) if link.type in inverse else (link.head, link.type, link.tail)
