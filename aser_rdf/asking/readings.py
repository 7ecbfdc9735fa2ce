"""How an edge is read from the side of the asked event, and which readings answer which question."""

from typing import Literal, NamedTuple

from aser_rdf.asking.questions import Kind
from aser_rdf.model import RelationType as Type

#: What the other end is to the asked event.
Role = Literal[
    "cause", "effect", "purpose", "prevention", "prevented", "before", "after", "meanwhile", "condition", "then"
]  # fmt: skip


class EdgeReading(NamedTuple):
    #: The type of an edge from the asked event to the other end, or the type that has no inverse.
    type: Type
    #: The types of the edges that are read so: those that leave the asked event, and those that reach it.
    outgoing: Type | None
    incoming: Type | None
    heading: str


READINGS: dict[Role, EdgeReading] = {
    "cause": EdgeReading(Type.REASON, Type.REASON, Type.RESULT, "Stated causes"),
    "effect": EdgeReading(Type.RESULT, Type.RESULT, Type.REASON, "Stated effects"),
    "purpose": EdgeReading(Type.PURPOSE, Type.PURPOSE, None, "Done in order to"),
    "prevention": EdgeReading(Type.PREVENTION, None, Type.PREVENTION, "Prevented by"),
    "prevented": EdgeReading(Type.PREVENTION, Type.PREVENTION, None, "It prevents"),
    "before": EdgeReading(Type.SUCCESSION, Type.SUCCESSION, Type.PRECEDENCE, "Before it"),
    "after": EdgeReading(Type.PRECEDENCE, Type.PRECEDENCE, Type.SUCCESSION, "After it"),
    "meanwhile": EdgeReading(Type.SYNCHRONOUS, Type.SYNCHRONOUS, Type.SYNCHRONOUS, "At the same time"),
    "condition": EdgeReading(Type.CONDITION, Type.CONDITION, None, "It happens if"),
    "then": EdgeReading(Type.CONDITION, None, Type.CONDITION, "If it happens"),
}

ASKED_TYPES = tuple(dict.fromkeys(reading.type for reading in READINGS.values()))

#: What the text states. The other roles are mere circumstances.
STATED: tuple[Role, ...] = ("cause", "effect", "purpose", "prevention", "prevented")

#: For a circumstance, the stated roles that imply it.
STATED_AS: dict[Role, tuple[Role, ...]] = {"before": ("cause",), "after": ("effect",), "meanwhile": ("cause", "effect")}

#: The roles that answer each kind of question, in the order in which they are given.
ROLES: dict[Kind, tuple[Role, ...]] = {
    "why": ("cause", "purpose", "before", "meanwhile", "condition"),
    "what causes": ("cause", "before", "meanwhile", "condition"),
    "what follows": ("effect", "after", "then", "meanwhile"),
    "what comes before": ("cause", "before", "meanwhile"),
    "what for": ("purpose",),
    "what prevents": ("prevention",),
    "what it prevents": ("prevented",),
    "how related": tuple(READINGS),
    "about": tuple(READINGS),
}
