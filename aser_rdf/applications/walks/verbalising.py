"""Saying a path of edges in English, with a connective for each relation type (the ASER paper's section 10.2)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from aser_rdf.applications.walks.phrasing import Phrasing
from aser_rdf.model import RelationType


class SaidEdge(NamedTuple):
    head: Phrasing
    type: RelationType
    tail: Phrasing
    #: One that the text used for it, if any.
    connective: str | None = None
    is_hedged: bool = False


class _Joint(NamedTuple):
    """What goes between the head and the tail."""

    before_clause: str
    #: Where there is none, a noun is made into a clause.
    before_noun: str | None = None
    #: Opens a sentence of the tail alone, where the head has just been said.
    opener: str | None = None
    #: The text's own connectives that say more than ``before_clause``, and so take its place.
    own: tuple[str, ...] = ()


_JOINTS = {
    RelationType.PRECEDENCE: _Joint(", and then", " before", "after that,", ("until", "till", "before")),
    RelationType.SUCCESSION: _Joint(" after", " after"),
    RelationType.SYNCHRONOUS: _Joint(" when", " during", None, ("while",)),
    RelationType.REASON: _Joint(" because", " because of"),
    RelationType.RESULT: _Joint(", so", None, "as a result,"),
    RelationType.CONDITION: _Joint(" if", " in the event of", None, ("whenever", "as long as")),
    RelationType.CONTRAST: _Joint(", but", None, "however,", ("whereas",)),
    # The type does not say which end is conceded, but the connective does.
    RelationType.CONCESSION: _Joint(", yet", " despite", "even so,", ("although", "though", "even though", "even if")),
    RelationType.CONJUNCTION: _Joint(", and", None, "also,"),
    RelationType.INSTANTIATION: _Joint("; for example,", None, "for example,"),
    RelationType.RESTATEMENT: _Joint("; in other words,", None, "in other words,"),
    RelationType.ALTERNATIVE: _Joint(", or", None, None, ("unless",)),
    RelationType.CHOSEN_ALTERNATIVE: _Joint("; instead,", None, "instead,"),
    RelationType.EXCEPTION: _Joint(", except that", ", except for", None, ("except when",)),
}
_COORDINATING = (", and", ", and then", ", but", ", or")


def verbalise(links: Sequence[SaidEdge]) -> str:
    """A sentence for each link of a path. All are in the past if any event was told so."""
    past = any(link.head.is_past or link.tail.is_past for link in links)
    sentences, was_just_said = [], False
    for link in links:
        joint = _JOINTS.get(link.type)
        needs_hedge = link.is_hedged and not (link.head.shows_doubt or link.tail.shows_doubt)
        # Only a main clause can be carried on from: after "A because B", "as a result" would follow from A.
        ends_in_main_clause = bool(
            joint and joint.opener and link.connective not in joint.own and link.tail.kind in ("clause", "label")
        )
        if joint and ends_in_main_clause and was_just_said and not needs_hedge:
            sentence = f"{joint.opener} {link.tail.clause(past)}"
        else:
            sentence = _with_verb(link, past, needs_hedge) or "perhaps " * needs_hedge + _with_connective(link, past)
        sentences.append(sentence[:1].upper() + sentence[1:].removesuffix(".") + ".")
        was_just_said = ends_in_main_clause and not needs_hedge
    return " ".join(sentences)


def _with_verb(link: SaidEdge, past: bool, may: bool) -> str | None:
    """Where no connective will do: "ice leads to falls", "he braked, which prevented a crash"."""
    head, tail = link.head, link.tail
    match link.type:
        case RelationType.PREVENTION if not _is_excess(link):
            hindered = f"{tail.subject_as_object()} from " if tail.verbs and tail.subject else ""
            return f"{_doing(head, 'prevent', past, may)} {hindered}{_as_noun(tail)}"
        case RelationType.RESULT if _is_nominal(tail):
            return f"{_doing(head, 'lead', past, may)} to {tail.gerund()}"
        case RelationType.REASON if _is_nominal(head) and _is_nominal(tail):
            return f"{_doing(head, 'result', past, may)} from {tail.gerund()}"
    return None


def _with_connective(link: SaidEdge, past: bool) -> str:
    head, tail = link.head, link.tail
    match link.type:
        case RelationType.PURPOSE:
            return _purpose(head, tail, past)
        case RelationType.PREVENTION:
            return f"{head.clause(past)} {_aim(head, tail)}"
        case RelationType.RESULT if _is_nominal(head):
            return f"as a result of {head.gerund()}, {tail.clause(past)}"
    joint = _JOINTS[link.type]
    # Without its comma, "she did not go because it rained" may deny the reason.
    pause = "," * (link.type is RelationType.REASON and head.negated)
    start = _doing(head, "occur", past) if head.kind == "noun" and joint.before_noun else head.clause(past)
    if joint.before_noun and _is_nominal(tail):
        preposition = " while" if (joint.before_noun, tail.kind) == (" during", "activity") else joint.before_noun
        if link.connective in ("until", "till"):
            preposition = " until"
        return f"{start}{pause}{preposition} {tail.gerund()}"
    between = f" {link.connective}" if link.connective in joint.own else joint.before_clause
    # A subject is not said twice, unless a "not" or a modal might then seem to hold for both verbs.
    if between in _COORDINATING and head.shares_subject(tail) and not head.negated and head.modal in ("", tail.modal):
        return f"{start}{between.removeprefix(',')} {tail.predicate(past)}"
    return f"{start}{pause}{between} {tail.clause(past)}"


def _purpose(head: Phrasing, tail: Phrasing, past: bool) -> str:
    if _is_nominal(head):
        return f"{_doing(head, 'be', past)} meant {_aim(head, tail)}"
    start = head.clause(past) + "," * head.negated
    if tail.kind == "noun":
        return f"{start} for the sake of {tail.subject}"
    if tail.kind == "activity" or (head.shares_subject(tail) and not tail.modal):
        return f"{start} in order {tail.infinitive()}"
    return f"{start} so that {tail.simple('will' if tail.negated else 'can').clause(past)}"


def _aim(head: Phrasing, tail: Phrasing) -> str:
    if not tail.verbs:
        return f"for {_as_noun(tail)}"
    has_own_subject = bool(tail.subject) and not head.shares_subject(tail)
    return f"for {tail.subject_as_object()} " * has_own_subject + tail.infinitive()


def _doing(head: Phrasing, verb: str, past: bool, may: bool = False) -> str:
    """The event as the subject of a verb: "ice leads", "it froze, which may have led"."""
    subject = Phrasing("clause", head.gerund(), head.agreement)
    if not _is_nominal(head):
        subject = Phrasing("clause", f"{head.clause(past)}, which")
    verbs = (("have", "VBN"), (verb, "")) if may and past else ((verb, ""),)
    return replace(subject, modal="may" * may, verbs=verbs).clause(past)


def _as_noun(phrase: Phrasing) -> str:
    return f'"{phrase.subject}"' if phrase.kind == "label" else phrase.gerund()


def _is_excess(link: SaidEdge) -> bool:
    """Whether it is like "he was too weak to lift it"."""
    return link.connective == "too ... to" and "too" in link.head.rest.split()


def _is_nominal(phrase: Phrasing) -> bool:
    return phrase.kind in ("noun", "activity")
