"""The relations of ConceptNet and ATOMIC that the converters write."""

import re
from collections.abc import Sequence

from aser_rdf.errors import UsageError

#: The 20 relations of TransOMCS.
CONCEPTNET_RELATIONS = (
    "AtLocation", "CapableOf", "Causes", "CausesDesire", "CreatedBy", "DefinedAs", "Desires", "HasA",
    "HasPrerequisite", "HasProperty", "HasSubevent", "HasFirstSubevent", "HasLastSubevent", "InstanceOf",
    "LocatedNear", "MadeOf", "MotivatedByGoal", "PartOf", "ReceivesAction", "UsedFor",
)  # fmt: skip

#: The nine if-then relations of the first ATOMIC, in the order of its columns.
ATOMIC_V4_RELATIONS = ("oEffect", "oReact", "oWant", "xAttr", "xEffect", "xIntent", "xNeed", "xReact", "xWant")

#: With four relations between events from ATOMIC-2020.
ATOMIC_RELATIONS = (*ATOMIC_V4_RELATIONS, "isBefore", "isAfter", "HinderedBy", "HasSubEvent")

RELATIONS = (*CONCEPTNET_RELATIONS, *ATOMIC_RELATIONS)

#: Each converter's layer, with its relations. Both have HinderedBy: one between phrases, and one of PersonX's events.
LAYER_RELATIONS = {"conceptnet": (*CONCEPTNET_RELATIONS, "HinderedBy"), "atomic": ATOMIC_RELATIONS}

#: A head, a relation and a tail.
Triple = tuple[str, str, str]


def find_relation(name: str, among: Sequence[str] = RELATIONS) -> str | None:
    """The relation that a name means, in any letter case, with or without separators, ``/r/`` or ``aser:``.

    Only their spelling tells ConceptNet's HasSubevent from ATOMIC's HasSubEvent, so an exact match comes first.
    """
    bare = name.strip().removeprefix("/r/").removeprefix("aser:").removesuffix("/")
    if bare in among:
        return bare
    letters = re.sub(r"[\s_-]", "", bare).lower()
    return next((relation for relation in among if relation.lower() == letters), None)


def parse_relation(name: str, among: Sequence[str] = RELATIONS) -> str:
    """``find_relation``, but an unknown name raises ``UsageError`` with the list."""
    if relation := find_relation(name, among):
        return relation
    raise UsageError(f"unknown relation {name[:60]!r}; the relations are {', '.join(among)}")


def layer_of(relation: str, head: str = "PersonX") -> str:
    if relation == "HinderedBy" and "PersonX" not in head:
        return "conceptnet"
    return "atomic" if relation in ATOMIC_RELATIONS else "conceptnet"
