"""The tables of ASER's databases. The files carry no version, so only their columns tell them apart."""

import hashlib
from typing import NamedTuple

#: In the order of their columns, which is not that of ``RelationType``. The authors' code inserts by position.
SENSES = (
    "Precedence", "Succession", "Synchronous", "Reason", "Result", "Condition", "Contrast", "Concession",
    "Conjunction", "Instantiation", "Restatement", "ChosenAlternative", "Alternative", "Exception", "Co_Occurrence",
)  # fmt: skip

_TYPES = {"_id": "PRIMARY KEY", "info": "BLOB", **dict.fromkeys(("frequency", "score", *SENSES), "REAL")}


class Table(NamedTuple):
    name: str
    columns: tuple[str, ...]

    @property
    def definition(self) -> str:
        return f"CREATE TABLE {self.name} ({','.join(f'{name} {_TYPES.get(name, _TEXT)}' for name in self.columns)})"

    @property
    def insertion(self) -> str:
        return f"INSERT INTO {self.name} VALUES ({', '.join('?' * len(self.columns))})"


class Layout(NamedTuple):
    #: The kind of source that ``stats --sources`` shows.
    kind: str
    nodes: Table
    relations: Table
    instances: Table | None = None


_TEXT = "TEXT"
_RELATIONS = Table("Relations", ("_id", "hid", "tid", *SENSES))

KG_1 = Layout(
    "aser-1.0",
    Table("Eventualities", ("_id", "verbs", "skeleton_words_clean", "skeleton_words", "words", "pattern", "frequency")),
    Table("Relations", ("_id", "event1_id", "event2_id", *SENSES)),
)
KG_2 = Layout(
    "aser-2",
    Table("Eventualities", ("_id", "frequency", "pattern", "verbs", "skeleton_words", "words", "info")),
    _RELATIONS,
)
INSTANCES = Table("ConceptInstancePairs", ("_id", "cid", "eid", "pattern", "score"))
CONCEPTS = Layout("aser-concepts", Table("Concepts", ("_id", "pattern", "info")), _RELATIONS, INSTANCES)

LAYOUTS = (KG_2, KG_1, CONCEPTS)


def identifier(*parts: str) -> str:
    """ASER's id of one text, or of a pair of ids."""
    return hashlib.sha1("$".join(parts).encode(), usedforsecurity=False).hexdigest()


def roles(pattern: str, skeleton: list[str]) -> list[str]:
    """The part of the pattern's code, such as ``s`` or ``be``, that each word or phrase of a skeleton fills."""
    parts = pattern.split("-")
    return parts if len(parts) == len(skeleton) else ["s", "v", *[""] * len(skeleton)][: len(skeleton)]
