"""Answering a question: pool the event, follow its edges both ways, and group their other ends."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from aser_rdf.asking.answer_groups import AnswerGroup, AskedLink, group_links
from aser_rdf.asking.frames import Frame
from aser_rdf.asking.index import Index, open_index
from aser_rdf.asking.pooling import EventPool
from aser_rdf.asking.questions import Kind, ParsedQuestion, read_question
from aser_rdf.asking.readings import READINGS, ROLES, STATED, STATED_AS, Role
from aser_rdf.asking.replies import Answer, Quotation, ReadAs, Reply, Wording
from aser_rdf.asking.slices import Slice
from aser_rdf.asking.slips import with_slips_mended
from aser_rdf.graph.lookup import check_limit, check_question
from aser_rdf.graph.reader import Graph
from aser_rdf.model import Factuality, Span

#: Under a limit, the first circumstance is worth as much as the answer that is stated in this place.
CIRCUMSTANCE_RANK = 3
WORDINGS_SHOWN = 12

#: What a thing leads to can be asked, but hardly why it happens.
_OF_THINGS: tuple[Kind, ...] = ("what follows", "what it prevents", "how related", "about")

_LINKS = """
    SELECT links.rowid, {own}, {other}, weight, confidence, factuality, document, stretch, start, key, broader,
        awkwardness, json_extract(frames.frame, '$[{nominal}]')
    FROM links JOIN events ON events.number = {other} JOIN frames ON frames.number = events.frame
    WHERE {own} IN (SELECT value FROM json_each(?)) AND type = ?
"""
_PASSAGE = """
    SELECT name, key, id, start, text, page, factuality, confidence, marks
    FROM links JOIN documents ON number = document WHERE links.rowid = ?
"""
_EVENTS = "SELECT number, id, wording FROM events WHERE number IN (SELECT value FROM json_each(?))"


def ask(
    graph: Graph,
    question: str,
    *,
    where: str | Iterable[str] = (),
    by: str | None = None,
    limit: int | None = 10,
    passages: int | None = 3,
) -> Reply:
    """Answer a question in plain English with counted, cited answers.

    It may ask why, what follows, what comes before, what for, what prevents, or how two events are related. A bare
    event gets all that apply. ``where`` holds conditions on fields, such as ``state=TEXAS``. ``by`` is a field whose
    values are counted apart; a date may be given as ``date:year`` or ``date:month``. ``passages`` is the most for each
    answer. The first question to a store makes its index.
    """
    return Inquiry(graph, question, where=where, by=by).reply(limit=limit, passages=passages)


class Inquiry:
    """A question whose event has been pooled. It can be answered as another kind of question too."""

    def __init__(self, graph: Graph, question: str, *, where: str | Iterable[str] = (), by: str | None = None) -> None:
        check_question(question, "question", 'one such as "Why do pumps fail?"')
        self._graph, self._index = graph, open_index(graph)
        asked = read_question(question)
        self._asked = asked = asked._replace(event=with_slips_mended(asked.event, self._index))
        self._within = Slice(graph, self._index, where, by)
        self._pool = EventPool(self._index, asked.event, asked.is_clause, self._within, asked.kind in _OF_THINGS)
        self._groups: dict[Role, list[AnswerGroup]] = {}

    @property
    def documents(self) -> set[int]:
        """Those that speak of the event."""
        return set[int]().union(*self._pool.documents.values())

    def reply(self, *, limit: int | None = 10, passages: int | None = 3, kind: Kind | None = None) -> Reply:
        check_limit(limit)
        check_limit(passages)
        graph, index, pool, within = self._graph, self._index, self._pool, self._within
        asked = self._asked if kind is None else self._asked._replace(kind=kind, other=None)
        roles = ROLES[asked.kind]
        groups = [group for role in roles for group in self._groups_of(role)]
        if asked.other is not None:
            groups = list(_between(groups, EventPool(index, asked.other, asked.is_clause, within, of_things=True)))
        shown = _chosen(groups, roles, limit)
        documents = self.documents
        answers = [_answer(graph, index, group, within, passages) for group in shown]
        read_as = _read_as(graph, index, asked, pool)
        return Reply(read_as, len(documents), answers, len(groups) - len(shown), within.counts(documents))

    def strongest(self, role: Role, limit: int) -> list[Answer]:
        """The first answers of one role, whatever was asked, without their passages."""
        chosen = _chosen(self._groups_of(role), [role], limit)
        return [_answer(self._graph, self._index, group, self._within, 0) for group in chosen]

    def _groups_of(self, role: Role) -> list[AnswerGroup]:
        if role not in self._groups:
            # What a passage states as a cause is no mere circumstance as well.
            stated = (group for each in STATED_AS.get(role, ()) for group in self._groups_of(each))
            taken = {link.place for group in stated for link in group.links}
            links = (link for link in _links(self._index, self._pool, role) if link.place not in taken)
            self._groups[role] = group_links(self._index, role, links, self._pool.lemmas)
        return self._groups[role]


def _links(index: Index, pool: EventPool, role: Role) -> Iterator[AskedLink]:
    _, outgoing, incoming, _ = READINGS[role]
    for relation_type, own, other in ((outgoing, "head", "tail"), (incoming, "tail", "head")):
        if relation_type:
            rows = index.rows(
                _LINKS.format(own=own, other=other, nominal=Frame._fields.index("nominal")),
                pool.events,
                relation_type.value,
            )
            links = (AskedLink(*row, is_outgoing=own == "head") for row in rows)  # type: ignore[misc]
            for link in links:
                # That a fall followed a fall says nothing.
                place = link.document, link.stretch
                if pool.holds(link.event, *place) and not pool.holds(link.other, *place):
                    yield link


def _between(groups: list[AnswerGroup], other: EventPool) -> Iterator[AnswerGroup]:
    """For each role, the links that end in the other event."""
    by_role: dict[Role, list[AskedLink]] = defaultdict(list)
    for group in groups:
        by_role[group.role] += (each for each in group.links if other.holds(each.other, each.document, each.stretch))
    for role, links in by_role.items():
        if links:
            commonest = Counter((link.key, link.other) for link in links).most_common(1)[0][0]
            yield AnswerGroup(role, *commonest, links)


def _chosen(groups: list[AnswerGroup], roles: Sequence[Role], limit: int | None) -> list[AnswerGroup]:
    """The strongest groups within a limit, with room for some circumstances, in the order of their roles."""
    ranked = sorted(groups, key=lambda group: (*(-part for part in group.strength), group.speaker))
    stated = [group for group in ranked if group.role in STATED]
    circumstances = [group for group in ranked if group.role not in STATED]
    turns = [*enumerate(stated, 1), *((CIRCUMSTANCE_RANK * turn, group) for turn, group in enumerate(circumstances, 1))]
    chosen = [group for _, group in sorted(turns, key=lambda turn: turn[0])[:limit]]
    # Of what is stated, the role with the strongest answer leads: "why" may be best answered by a purpose.
    order = [*dict.fromkeys(group.role for group in stated), *(role for role in roles if role not in STATED)]
    return sorted(chosen, key=lambda group: order.index(group.role))


def _answer(graph: Graph, index: Index, group: AnswerGroup, within: Slice, passages: int | None) -> Answer:
    members = [event for event, _ in Counter(sorted(link.other for link in group.links)).most_common()]
    events = {number: rest for number, *rest in index.rows(_EVENTS, {group.speaker, *members})}
    factualities = Counter(link.factuality for link in group.links)
    return Answer(
        label=events[group.speaker][1],
        iris=[graph.iris.mint("eventuality", events[member][0]).value for member in members],
        type=READINGS[group.role].type,
        role=group.role,
        documents=len(group.documents),
        factuality=Factuality.ASSERTED if Factuality.ASSERTED in factualities else factualities.most_common(1)[0][0],
        passages=[_quotation(graph, index, link) for link in _surest(group)[:passages]],
        by=within.counts(group.documents),
    )


def _surest(group: AnswerGroup) -> list[AskedLink]:
    """The label's own passage, then asserted and confident ones, and each document once before any twice."""

    def order(link: AskedLink) -> tuple[float, ...]:
        place = link.document or 0, link.start or 0, link.other
        return link.factuality != Factuality.ASSERTED, -(link.confidence or 0), *place

    links = sorted(group.links, key=order)
    labelling = [link for link in links if link.other == group.speaker][:1]
    one_for_each: dict[tuple[int | None, int | None], AskedLink] = {}
    for link in (*labelling, *links):
        one_for_each.setdefault((link.document, link.start), link)
    turns: Counter[int | None] = Counter()
    ranked = []
    for link in one_for_each.values():
        turns[link.document] += 1
        ranked.append((turns[link.document], link))
    return [link for _, link in sorted(ranked, key=lambda each: each[0]) if link.document is not None]


def _quotation(graph: Graph, index: Index, link: AskedLink) -> Quotation:
    ((name, key, identifier, start, text, page, factuality, confidence, marks),) = index.rows(_PASSAGE, link.row)
    head, tail, signal = (Span(*span) if text and span[0] is not None else None for span in json.loads(marks))
    event, answer = (head, tail) if link.is_outgoing else (tail, head)
    iri = graph.iris.mint("document", identifier).value
    return Quotation(name, key, iri, start, text, page, factuality, confidence, event, answer, signal)


def _read_as(graph: Graph, index: Index, asked: ParsedQuestion, pool: EventPool) -> ReadAs:
    ranked = sorted(pool.documents, key=lambda event: (-len(pool.documents[event]), event))
    events = {number: rest for number, *rest in index.rows(_EVENTS, ranked)}
    # Parses that differ may have one wording.
    alike: dict[str, list[int]] = defaultdict(list)
    for event in ranked:
        alike[events[event][1].lower()].append(event)
    counts = {same[0]: len(set[int]().union(*map(pool.documents.__getitem__, same))) for same in alike.values()}
    pooled = [
        Wording(events[event][1], graph.iris.mint("eventuality", events[event][0]).value, count)
        for event, count in Counter(counts).most_common(WORDINGS_SHOWN)
    ]
    return ReadAs(asked.kind, asked.event, asked.other, pooled, len(alike))
