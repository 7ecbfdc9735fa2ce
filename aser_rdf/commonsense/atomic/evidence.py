"""What the text behind a candidate says for it: its edges, how sure and how plain they are, and their documents."""

import math
from collections.abc import Iterator

from aser_rdf.commonsense.atomic.candidates import EdgeSupport, EventCandidate
from aser_rdf.commonsense.atomic.edges import Telling
from aser_rdf.model import RelationType

#: These stand in where an import or an old store does not tell.
_USUAL_CONFIDENCE, _USUAL_LENGTH = 0.8, 80

_ORDERS = {
    RelationType.RESULT: ("effect", "cause"),
    RelationType.REASON: ("cause", "effect"),
    RelationType.PRECEDENCE: ("later", "earlier"),
    RelationType.SUCCESSION: ("earlier", "later"),
}


def evidence_features(candidate: EventCandidate) -> dict[str, float]:
    """Of several occurrences the surest speaks, so repeating a sentence in one document changes nothing."""
    told = [(support, telling) for support in candidate.supports for telling in support.tellings]
    support, telling = max(told, key=lambda pair: _confidence(pair[1]), default=(candidate.supports[0], None))
    roles = {_role(each) for each in candidate.supports}
    names = [f"{candidate.relation}, tail is {_role(support)}", f"tail is {_role(support)}"]
    confidence = _confidence(telling) if telling else _USUAL_CONFIDENCE
    length = min((each.length for _, each in told), default=_USUAL_LENGTH)
    said = sum(len(word) + 1 for clause in (candidate.event, candidate.inference) for word in clause.written)
    return dict.fromkeys([*names, *(_manner(candidate, support, telling) if telling else ())], 1.0) | {
        "confidence": (confidence - _USUAL_CONFIDENCE) * 5,
        "sentence's length": math.log(max(length, 1) / _USUAL_LENGTH),
        # What the rest of a long sentence says is often what makes the two events belong together.
        "share of the sentence": min(said / max(length, 1), 1) * 2 - 1,
        "documents": math.log(max(len(candidate.documents), 1)),
        "edges": math.log(len(candidate.supports)),
        "kinds of edge": math.log(len(roles)),
    }


def _confidence(telling: Telling) -> float:
    return _USUAL_CONFIDENCE if telling.confidence is None else telling.confidence


def _role(support: EdgeSupport) -> str:
    """What the edge makes of the triple's tail."""
    name = support.edge.type
    return _ORDERS.get(name, (f"{name} forward", f"{name} backward"))[not support.forward]


def _manner(candidate: EventCandidate, support: EdgeSupport, telling: Telling) -> Iterator[str]:
    head, tail = (telling.head_factuality, telling.tail_factuality)[:: 1 if support.forward else -1]
    yield f"{_role(support)} by {telling.connective}"
    yield f"head is {head}, tail is {tail}"
    yield f"{candidate.relation}, tail is {tail}"
    if telling.head_referents or telling.tail_referents:
        yield "resolved pronoun"
