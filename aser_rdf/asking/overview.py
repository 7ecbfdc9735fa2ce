"""What a corpus is about: its commonest events, its strongest causes, and the fields of its documents."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache

from aser_rdf.asking.answering import Inquiry
from aser_rdf.asking.index import Index, open_index
from aser_rdf.asking.replies import Answer
from aser_rdf.graph.reader import Graph

#: So many events are asked about, and so many of them and of their causes are given.
CANDIDATES = 24
EVENTS = 10
CAUSES = 10
#: So that one event does not fill the list, as a cause or as an effect.
PAIRS_PER_EVENT = 2

#: The wording of each group, those with a stated cause in the most documents first.
_EXPLAINED = """
    WITH effects AS (
        SELECT iif(type = 'Reason', head, tail) AS event, document, weight FROM links WHERE type IN ('Reason', 'Result')
    ), explained AS (
        SELECT key, count(DISTINCT document) AS documents, sum(weight) AS weight
        FROM effects JOIN events ON events.number = event JOIN frames ON frames.number = events.frame
        GROUP BY key
    )
    SELECT wording FROM explained JOIN groups USING (key) JOIN events ON events.number = groups.event
    ORDER BY documents DESC, weight DESC, key LIMIT ?
"""
_DATE = re.compile(r"\d{4}-\d\d-\d\d(T.+)?")


@dataclass(frozen=True)
class Topic:
    """An event, with the figures that ``ask`` gives for its wording."""

    wording: str
    documents: int
    #: The first of the causes that the text states.
    causes: list[Answer]


@dataclass(frozen=True)
class Overview:
    #: The commonest of the events whose causes are stated most often.
    events: list[Topic]
    causes: list[tuple[Answer, Topic]]


@dataclass(frozen=True)
class Field:
    name: str
    is_date: bool
    #: In order. Those of a date are its years.
    values: list[str]


@lru_cache(maxsize=1)
def overview(graph: Graph) -> Overview:
    """Each event is asked about, so that its figures are those of its answer."""
    topics: dict[object, Topic] = {}
    for wording in open_index(graph).column(_EXPLAINED, CANDIDATES):
        inquiry = Inquiry(graph, wording)
        if causes := inquiry.strongest("cause", PAIRS_PER_EVENT):
            # Two wordings may pool the same event.
            same = len(inquiry.documents), *(cause.label for cause in causes)
            topics.setdefault(same, Topic(wording, len(inquiry.documents), causes))
    events = sorted(topics.values(), key=lambda topic: -topic.documents)
    pairs = [(cause, topic) for topic in topics.values() for cause in topic.causes if cause.factuality == "asserted"]
    turns: Counter[str] = Counter()
    varied = []
    for cause, topic in sorted(pairs, key=lambda pair: -pair[0].documents):
        turns[cause.label] += 1
        if turns[cause.label] <= PAIRS_PER_EVENT:
            varied.append((cause, topic))
    return Overview(events[:EVENTS], varied[:CAUSES])


@lru_cache(maxsize=1)
def fields_of(index: Index) -> list[Field]:
    held = defaultdict(set)
    for fields in index.column("SELECT DISTINCT fields FROM documents"):
        for name, values in json.loads(fields).items():
            held[name].update(values)
    dates = {name for name, values in held.items() if all(map(_DATE.fullmatch, values))}
    held.update({name: {value[:4] for value in held[name]} for name in dates})
    return [Field(name, name in dates, sorted(values)) for name, values in held.items()]
