"""Reading a question: what it asks, and of which event.

No parser is used. One would take longer to load than the answer takes, and parsers are poor at questions.
"""

import re
from typing import Literal, NamedTuple

#: ``about`` is a bare event, which gets all that applies.
Kind = Literal[
    "why", "what causes", "what follows", "what comes before", "what for", "what prevents", "what it prevents",
    "how related", "about",
]  # fmt: skip

_PARTS = {
    "AUX": r"(?:do|does|did|can|could|may|might|must|will|would|should|has|have|had)",
    "BE": r"(?:is|are|was|were|am|get|gets|got)",
    "WHAT": r"(?:(?:what|which)(?: (?:kinds?|types?|sorts?) of)?(?: (?:things?|factors?|events?|conditions?|else))?)",
    "THE": r"(?:(?:the|a|some|any) )?(?:(?:most|main|major|common|commonest|usual|likely|possible|root|top|leading"
    r"|typical|frequent|primary|chief|side|health|long.term) )*",
    "OFTEN": r"(?:(?:usually|often|typically|commonly|mostly|generally|most|help|helps) )*",
    "CAUSE": r"(?:cause[sd]?|trigger(?:s|ed)?|(?:leads?|led) to|result(?:s|ed)? in|contribute[sd]? to|makes?|made"
    r"|(?:brings?|brought) (?:about|on)|produce[sd]?|drives?|explains?|(?:gives?|gave) rise to)",
    "PREVENT": r"(?:prevent(?:s|ed|ing)?|stop(?:s|ped)?|avoid(?:s|ed|ing)?|protects? (?:against|from)|keeps?|kept)",
    "HAPPEN": r"(?:happens?|happened|occurs?|occurred|comes?|came|follows?|followed)(?: next)?",
    "EVENT": r"(?P<event>.+?)",
    "OTHER": r"(?P<other>.+?)",
}

#: The first form that fits counts. ``clause`` says that the event is one, and not a noun phrase.
_FORMS: tuple[tuple[Kind, str, bool], ...] = (
    ("how related", "how BE EVENT (?:related|connected|linked|associated) (?:to|with) OTHER", False),
    ("how related", "(?:how )?BE EVENT and OTHER (?:related|connected|linked|associated)", False),
    ("how related", "(?:WHAT BE )?THE(?:relation|relationship|connection|link) between EVENT and OTHER", False),
    ("how related", "how AUX EVENT (?:relate to|affect) OTHER", False),
    ("how related", "how AUX EVENT and OTHER relate", False),
    ("how related", "(?:how )?AUX EVENT (?:CAUSE|prevent|follow) OTHER", False),
    ("how related", "BE OTHER (?:caused by|due to) EVENT", False),
    ("what prevents", "how (?:AUX|BE) EVENT (?:be )?(?:prevented|avoided|stopped)", False),
    ("what prevents", "how (?:to|AUX (?:i|we|you|one|people)) PREVENT EVENT", False),
    ("what it prevents", "WHAT AUX EVENT OFTEN(?:prevent|stop|protect against)", False),
    ("what prevents", "WHAT (?:AUX )?(?:be done to )?OFTENPREVENT EVENT", False),
    ("what for", "(?:for )?what (?:purpose|end) (?:AUX|BE) EVENT", True),
    ("what for", "(?:WHAT BE )?THE(?:purpose|goal|aim|point)s? (?:of|for|behind) EVENT", False),
    ("what for", "what (?:AUX|BE) EVENT (?:used |done )?for", True),
    (
        "what follows",
        "WHAT AUX EVENT OFTEN(?:cause|trigger|lead to|result in|produce|bring about|do(?: to .+)?)",
        False,
    ),
    ("what follows", "WHAT BE OFTEN(?:caused|triggered) by EVENT", False),
    ("what follows", "(?:WHAT BE )?THE(?:effect|consequence|result|outcome|complication|impact)s? of EVENT", False),
    ("what follows", "WHAT (?:AUX )?OFTENHAPPEN(?: to .+?)? (?:when|if|once|after|following|because of) EVENT", True),
    ("what follows", "WHAT (?:AUX )?OFTEN(?:follows?|followed|results?|resulted)(?: from)? EVENT", False),
    ("what follows", "WHAT AUX .+? do (?:next )?(?:when|if|once|after) EVENT", True),
    ("what follows", "(?:when|if|after) EVENT,? (?:then )?WHAT (?:AUX )?HAPPEN", True),
    ("what comes before", "WHAT (?:AUX )?OFTENHAPPEN (?:just |right )?(?:before|prior to) EVENT", True),
    ("what comes before", "WHAT (?:AUX|BE) .+? do(?:ing)? (?:before|when) EVENT", True),
    ("what comes before", "WHAT (?:AUX )?OFTEN(?:precedes?|preceded|(?:leads?|led) up to) EVENT", False),
    ("what causes", "WHAT (?:AUX )?OFTENCAUSE EVENT", False),
    ("what causes", "WHAT BE EVENT (?:caused by|due to)", False),
    ("what causes", "(?:WHAT BE )?THE(?:cause|source|trigger)s? (?:of|for) EVENT", False),
    ("why", "(?:WHAT BE )?THEreasons? (?:for|why|that|behind) EVENT", False),
    ("why", "(?:why|how come|for what reasons?) EVENT", True),
    ("what causes", "how (?=AUX|BE)EVENT", True),
    ("about", "(?:tell me about|what about|what BE) EVENT", False),
    ("about", "EVENT", False),
)


class ParsedQuestion(NamedTuple):
    kind: Kind
    #: The event, in the question's words.
    event: str
    #: The second event, where two are to be related.
    other: str | None
    is_clause: bool


def read_question(text: str) -> ParsedQuestion:
    """
    >>> read_question("Why don't the pumps start?")[:2], read_question("What does rust lead to?")[:2]
    (('why', 'the pumps start (not)'), ('what follows', 'rust'))
    """
    tidy = _spelt_out(text)
    for kind, form, is_clause in _FORMS:
        if found := re.fullmatch(_expanded(form), tidy):
            return ParsedQuestion(kind, _as_statement(found["event"]), found.groupdict().get("other"), is_clause)
    return ParsedQuestion("about", "", None, is_clause=False)


def _expanded(form: str) -> str:
    return re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], form)


def _spelt_out(text: str) -> str:
    tidy = " ".join(text.lower().replace("’", "'").split()).strip(" ?!.\"'“”")
    tidy = re.sub(
        r"^(?:please,? )?(?:(?:can|could) you )?(?:tell me|explain|show me|list|i wonder) (?!about)", "", tidy
    )
    tidy = re.sub(r"\b(?:can't|cannot)\b", "can not", re.sub(r"\bwon't\b", "will not", tidy))
    return re.sub(r"\b(what|how|why)'s\b", r"\1 is", re.sub(r"(?:n't|(?<=\bdo)nt|(?<=\bdid)nt)\b", " not", tidy))


def _as_statement(event: str) -> str:
    """Without the "do" that a question puts first. A "be" stays, as it marks the passive."""
    found = re.fullmatch(r"(?:do|does|did) (not )?(.+)", event)
    return found[2] + " (not)" * bool(found[1]) if found else event
