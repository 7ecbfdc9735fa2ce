"""Ranking what comes next in a chain of events (the ASER paper's section 10.3)."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from duckdb import DuckDBPyConnection
from scipy.special import softmax

from aser_rdf.applications.digests import open_digest
from aser_rdf.applications.questions import MAX_CHOICES
from aser_rdf.applications.scripts.actions import Action, has_content, worded_for
from aser_rdf.applications.scripts.knowledge import SCRIPTS, Follower, Scripts
from aser_rdf.applications.scripts.protagonists import Protagonist, Told, read_events
from aser_rdf.asking.encoder import shared_encoder
from aser_rdf.errors import NotFoundError, StoreError, UsageError, some_of
from aser_rdf.graph.evidence import Passage, describe_passages
from aser_rdf.graph.lookup import check_limit, find_said
from aser_rdf.graph.nodes import read_node
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import require_parses
from aser_rdf.graph.selection import Where
from aser_rdf.graph.tables import count_rows

log = logging.getLogger(__name__)

MAX_EVENTS = 100
#: How many of the latest events count.
REMEMBERED = 8

_NODES = """
    SELECT action, first(id ORDER BY word <> $word, times DESC, id)
    FROM (SELECT action, word, id, count(*) AS times FROM steps WHERE action IN (SELECT unnest($actions)) GROUP BY ALL)
    GROUP BY action
"""
_STEPS = "SELECT step, id, passage, wording FROM steps JOIN actions USING (action) WHERE step IN (SELECT unnest(?))"

_Match = Literal["exact", "similar", "none"]
_Place = tuple[_Match, str | None, int, tuple[Passage, ...]]


@dataclass(frozen=True)
class NextEvent:
    #: A stored eventuality, with the chain's own protagonist where there is one. None for a choice that is not stored.
    iri: str | None
    label: str
    #: Its share among all that were ranked.
    score: float
    #: The label, with the chain's protagonist.
    event: str
    #: Whether it followed one of the given events in the store, or only a ``similar`` one, which makes it a guess.
    #: A choice may have followed ``none``.
    match: Literal["exact", "similar", "none"]
    #: The closest event that it followed, and in how many documents it followed any.
    after: str | None = None
    documents: int = 0
    #: The sentences in which it followed that event, if an explanation was asked for.
    evidence: tuple[Passage, ...] = ()


def infer_next(
    graph: Graph,
    events: str | Iterable[str],
    *,
    choices: Iterable[str] | None = None,
    limit: int | None = None,
    explain: bool = False,
    where: Where = (),
) -> list[NextEvent]:
    """What the protagonist of some events goes through next, the likeliest first.

    Each event is plain English, a label or an IRI. The answers are events that followed these or similar ones in the
    store's documents, or else the given ``choices``. The first call learns the store's chains, and caches them.
    Raises ``NotFoundError`` if no chain has anything like the events.
    """
    check_limit(limit)
    given = _listed(events, "events", 1, MAX_EVENTS)
    offered = [] if choices is None else _listed(choices, "choices", 2, MAX_CHOICES)
    require_parses(graph, "following a protagonist")
    told = [event for some in read_events(graph, given) for event in some]
    protagonist = Protagonist.of(told)
    options = [read_events(graph, [*given, choice])[-1][0] for choice in offered]
    with open_digest(SCRIPTS.path(graph, where)) as database:
        if not count_rows(database, "steps"):
            raise StoreError(f"{graph.name} has no chain of events: no chosen document tells two of one protagonist")
        question = _Question(graph, database, protagonist, told[-REMEMBERED:], explain)
        return question.choose(options)[:limit] if options else question.rank(limit)


def _listed(texts: str | Iterable[str], name: str, fewest: int, most: int) -> list[str]:
    listed = [texts] if isinstance(texts, str) else list(texts)
    if not fewest <= len(listed) <= most:
        raise UsageError(f"give from {fewest} to {most} {name}, not {len(listed):,}")
    return listed


class _Question:
    def __init__(
        self, graph: Graph, database: DuckDBPyConnection, protagonist: Protagonist, told: Sequence[Told], explain: bool
    ) -> None:
        self._graph, self._database, self._protagonist, self._explain = graph, database, protagonist, explain
        self._scripts, self._word = Scripts(database, shared_encoder()), protagonist.words[-1]
        self._given = list(map(protagonist.action_in, told))
        self._chain = list(map(self._scripts.in_known_words, self._given))
        alike = list(map(self._scripts.alike, self._chain))
        self._followers = self._scripts.followers(alike)
        self._is_known = any(alike)
        for action, some in zip(self._given, alike, strict=True):
            self._own_up(action, self._scripts.wordings(list(some)[:3]) if some else [])

    def _own_up(self, action: Action, closest: Sequence[str]) -> None:
        label = worded_for(action.wording, self._word)
        if not action.slot:
            log.warning("%r does not name the protagonist, %r, so only its words count", label, self._word)
        elif not closest and self._is_known:
            log.warning("no chain has %r or anything like it", label)
        elif closest and not self._scripts.has(action):
            stand_ins = some_of(repr(worded_for(each, self._word)) for each in closest)
            log.warning("no chain has %r; this is a guess from events such as %s", label, stand_ins)

    def rank(self, limit: int | None) -> list[NextEvent]:
        if not self._is_known:
            labels = some_of(repr(worded_for(action.wording, self._word)) for action in self._given)
            raise NotFoundError(f"no chain of {self._graph.name} has {labels} or anything like it")
        followers = [each for each in self._followers if not self._repeats(each.action)]
        if not followers:
            return []
        fit = self._scripts.fit(self._chain, [each.action for each in followers])
        scores = softmax(fit + [each.support for each in followers])
        best = np.argsort(-scores, kind="stable")[:limit]
        arguments = {"word": self._word, "actions": [followers[place].number for place in best]}
        nodes = dict(self._database.execute(_NODES, arguments).fetchall())
        places = self._places([followers[place] for place in best])
        answers = []
        for place in best:
            follower = followers[place]
            if node := read_node(self._graph, self._graph.iris.mint("eventuality", nodes[follower.number])):
                event = worded_for(follower.action.wording, self._word)
                answers.append(NextEvent(node.iri, node.label, float(scores[place]), event, *places[follower.action]))
        return answers

    def choose(self, options: Sequence[Told]) -> list[NextEvent]:
        if not self._is_known:
            log.warning("no chain has anything like these events, so the choice goes by meaning alone")
        actions = list(map(self._protagonist.action_in, options))
        scores = softmax(self._scripts.fit(self._chain, list(map(self._scripts.in_known_words, actions))))
        places = self._places([each for each in self._followers if each.action in actions])
        answers = []
        for (eventuality, _), action, score in zip(options, actions, scores.tolist(), strict=True):
            node, event = find_said(self._graph, eventuality), worded_for(action.wording, self._word)
            place = places.get(action, ("none", None, 0, ()))
            answers.append(NextEvent(node.iri if node else None, eventuality.label, score, event, *place))
        return sorted(answers, key=lambda answer: -answer.score)

    def _repeats(self, action: Action) -> bool:
        """Whether it only repeats or denies a given action, as "he knocked" does after "he knocked at the door"."""
        words, is_agent = set(filter(has_content, action.wording.split())), action.slot.startswith("X ")
        return any(each.slot.startswith("X ") == is_agent and words <= {*each.wording.split()} for each in self._chain)

    def _places(self, followers: Sequence[Follower]) -> dict[Action, _Place]:
        """The last fields of each one's ``NextEvent``."""
        wanted = [step for each in followers for step in (each.earlier, each.later)]
        steps = {step: rest for step, *rest in self._database.execute(_STEPS, [wanted]).fetchall()} if wanted else {}
        given, mint = {action.wording for action in self._given}, self._graph.iris.mint
        places: dict[Action, _Place] = {}
        for each in followers:
            cited = [steps[each.earlier], steps[each.later]] if self._explain else []
            passages = {
                passage.location: passage
                for identifier, place, _ in cited
                for passage in describe_passages(self._graph, mint("eventuality", identifier), [mint("passage", place)])
            }
            after = steps[each.earlier][2]
            match: _Match = "exact" if after in given else "similar"
            places[each.action] = match, worded_for(after, self._word), each.documents, tuple(passages.values())
        return places
