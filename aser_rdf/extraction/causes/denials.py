"""A cause that the text denies, or only asks about, is no cause."""

from aser_rdf.extraction.causes.arguments import listed_with
from aser_rdf.extraction.causes.constructions import Form
from aser_rdf.extraction.causes.mishaps import HARMS
from aser_rdf.extraction.causes.statements import CausalStatement, End
from aser_rdf.extraction.eventualities import is_denied, mood
from aser_rdf.extraction.eventualities.grammar import (
    child,
    has,
    is_complement,
    is_finite,
    is_forgone,
    is_infinitive,
    is_negative,
    is_verb,
    subject_of,
)
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

#: With these a negated clause is still explained: "did not fly due to fog".
_ADJUNCTS = (Form.PREPOSITION, Form.SUBORDINATOR, Form.INFINITIVE, Form.INVERSION)


def is_called_off(statement: CausalStatement, words: list[Word]) -> bool:
    anchor, construction = statement.anchor, statement.construction
    if statement.signal and is_rejected(statement.signal[0], words):
        return True
    if construction.form is not Form.INFINITIVE and _is_open(anchor, words):
        return True
    if statement.is_appended:
        # "The valve did not close, causing a leak" denies no cause.
        nothing = _has_negation(anchor) or _is_nothing(statement.tail)
        return nothing or is_denied(statement.head.word) or mood.is_questioned(anchor)
    if statement.route == "in order to" and _is_negated(statement.head.word):
        return True
    if construction.form in _ADJUNCTS and statement.route not in ("copula", "subject", "this"):
        # "Did not die from it" and "did not go there to rest" deny the link itself.
        denied = (construction.is_ambiguous and _is_negated(statement.head.word)) or _is_no_outcome(statement)
    else:
        nothing = _is_nothing(statement.head) or _is_nothing(statement.tail)
        denied = nothing or _is_negated(anchor) or any(is_negative(word) for word in statement.signal)
    return denied or is_denied(anchor) or mood.is_questioned(anchor)


def _is_no_outcome(statement: CausalStatement) -> bool:
    """True for "there were no injuries due to the fire" and "no gas was lost as a result of it".

    "No trains ran because of the strike" does say why.
    """
    head, signal = statement.head.word, statement.construction.signal
    if statement.construction.form is not Form.PREPOSITION or statement.type is not RelationType.REASON:
        return False
    if not is_verb(head):
        return any(map(is_negative, listed_with(head)))
    parts = [head, *(c for c in head.children if c.dependency in ("attr", "dobj", "nsubj", "nsubjpass"))]
    is_harm = head.lemma in HARMS or head.lemma in ("happen", "lose", "occur", "report") or child(head, "expl")
    return any(map(is_negative, parts)) and bool(is_harm or signal.startswith("as "))


def _is_open(anchor: Word, words: list[Word]) -> bool:
    """True for "it is unknown whether it caused the leak" and "too weak to cause harm"."""
    verb = anchor if is_verb(anchor) else anchor.head or anchor
    if has(verb, ("whether",)) or (has(verb, ("if",)) and verb.head is not None and is_complement(verb, verb.head)):
        return verb.dependency != "advcl" or has(verb, ("if",))
    return is_infinitive(anchor) and any(word.lower == "too" for word in words[max(anchor.index - 3, 0) : anchor.index])


def is_rejected(signal: Word, words: list[Word]) -> bool:
    """Whether a signal follows "not" or "rather than": "not because he was ill", but not "not only because"."""
    before = [word.lower for word in words[max(signal.index - 2, 0) : signal.index]]
    if before[-1:] in (["necessarily"], ["always"], ["primarily"], ["directly"]):
        before.pop()
    return before[-1:] in (["not"], ["n't"], ["nor"], ["never"]) or before == ["rather", "than"]


def _is_nothing(end: End) -> bool:
    """True for "no damage", and for the "nobody" of "injuring nobody"."""
    noun = end.subject if end.is_predicate or is_verb(end.word) else end.word
    is_nothing = noun is not None and (is_negative(noun) or (has(noun, ("little",)) and not has(noun, ("a",))))
    return is_nothing and (end.is_predicate or not is_finite(end.word))


def _is_negated(word: Word) -> bool:
    """Whether a word is negated, itself or by a verb that it completes or shares its auxiliaries with."""
    subject = subject_of(word)
    if _has_negation(word) or is_forgone(word) or (subject is not None and is_negative(subject)):
        return True
    head = word.head
    if head is None or subject:
        return False
    shares = word.dependency == "conj" and not child(word, "aux") and not has(head, ("but",))
    return (shares or word.dependency in ("xcomp", "acomp", "attr")) and _has_negation(head)


def _has_negation(word: Word) -> bool:
    return is_negative(word) and not has(word, ("only",))
