"""The connectives, how each attaches to its clause, and the senses that it may have."""

from enum import StrEnum
from typing import NamedTuple

from aser_rdf.model import RelationType


class ConnectiveKind(StrEnum):
    #: Stands between its arguments: "and", "but".
    COORDINATOR = "coordinator"
    #: Opens Arg2, which may precede Arg1: "because", "after".
    SUBORDINATOR = "subordinator"
    #: A subordinator that is far more often a plain preposition: "despite", "by".
    PREPOSITION = "preposition"
    #: Stands anywhere in Arg2: "however", "for example".
    ADVERBIAL = "adverbial"
    #: The first half of a pair, and nothing alone: "either", "not only".
    OPENER = "opener"


class Usage(NamedTuple):
    kind: ConnectiveKind
    #: What the sense classifier may choose from. None stands for Purpose, Manner and Similarity.
    senses: tuple[RelationType | None, ...]


_TABLE = {
    ConnectiveKind.COORDINATOR: {
        "Conjunction": "and, nor, but also, plus, &",
        "Contrast Concession": "but, yet",
        "Alternative": "or, or else",
        "ChosenAlternative": "but rather",
        "Result None": "so",
    },
    ConnectiveKind.SUBORDINATOR: {
        "Precedence": "before, until, till",
        "Succession": "after, once, as soon as, ever since",
        "Synchronous": "when, whilst, now that, even as",
        "Synchronous Contrast Concession": "while",
        "Synchronous Reason None": "as",
        "Reason": "because, cause, 'cause, cuz, given, given that, seeing that, inasmuch as",
        "Reason Succession": "since",
        "Result None": "so that",
        "Condition": "if, whenever, as long as, so long as, provided, provided that, providing that, in case,"
        " on condition that",
        "Contrast": "whereas",
        "Concession": "although, though, even though, even if, even when, whether",
        "Restatement": "in that",
        "Alternative": "unless, lest",
        "ChosenAlternative": "instead of, rather than",
        "Exception": "except, except that, except when, except if, save that",
        "None": "as if, as though, in order, so as",
    },
    ConnectiveKind.PREPOSITION: {
        "Succession": "upon",
        "Reason": "because of, as a result of",
        "Reason None": "for",
        "Concession": "despite, in spite of, regardless of",
        "Conjunction": "as well as, in addition to",
        "None": "by, without, like",
    },
    ConnectiveKind.ADVERBIAL: {
        "Precedence": "then, later, next, finally, afterwards, afterward, after that, subsequently, thereafter,"
        " whereupon",
        "Succession": "earlier, previously, before that, before this, beforehand",
        "Synchronous": "meanwhile, meantime, in the meantime, in the meanwhile, at the same time, simultaneously",
        "Result": "therefore, thus, hence, consequently, as a result, as a consequence, accordingly, thereby,"
        " for this reason, for that reason, because of this, because of that",
        "Contrast": "on the other hand, in contrast, by contrast, on the contrary, conversely",
        "Contrast Concession": "however, still",
        "Concession": "nevertheless, nonetheless, even so, then again, despite this, despite that",
        "Conjunction": "also, moreover, furthermore, in addition, additionally, besides, as well",
        "Instantiation": "for example, for instance",
        "Restatement": "in other words, that is, that is to say, in short, in sum, in summary, in fact, indeed,"
        " in particular, specifically, namely",
        "Alternative": "alternatively, otherwise",
        "ChosenAlternative": "instead, rather",
        "None": "similarly, likewise",
    },
    ConnectiveKind.OPENER: {
        "Conjunction": "not only, not just, neither",
        "Alternative": "either",
    },
}

LEXICON = {
    name: Usage(
        kind,
        tuple(None if sense == "None" else RelationType(sense) for sense in senses.split()),
    )
    for kind, rows in _TABLE.items()
    for senses, names in rows.items()
    for name in names.split(", ")
}

#: Where these stand by a clause, they are connectives.
UNAMBIGUOUS = frozenset(
    [
        "alternatively",
        "although",
        "as a result",
        "as soon as",
        "because",
        "by contrast",
        "consequently",
        "conversely",
        "even if",
        "even though",
        "except if",
        "except that",
        "except when",
        "for example",
        "for instance",
        "furthermore",
        "however",
        "in addition",
        "in contrast",
        "in other words",
        "in short",
        "in the meantime",
        "instead",
        "instead of",
        "meanwhile",
        "moreover",
        "nevertheless",
        "nonetheless",
        "on condition that",
        "on the contrary",
        "on the other hand",
        "provided that",
        "rather than",
        "that is to say",
        "therefore",
        "unless",
        "whereas",
    ]
)

#: The second half of a paired connective, with the first halves that it may follow. The first gives the sense.
PAIRS = {
    "then": ("if",),
    "or": ("either",),
    "nor": ("neither",),
    "but": ("not only", "not just"),
    "but also": ("not only", "not just"),
}

#: These introduce the option that was turned down. Their arguments are swapped, so that the tail is the chosen one.
REJECTING = frozenset({"instead of", "rather than"})
