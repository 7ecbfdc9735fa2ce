"""Verbs that tell an outcome or a motive without naming it a cause: ", killing three", ", fearing a flood"."""

from aser_rdf.extraction.causes.arguments import (
    as_end,
    doer_of,
    event_before,
    verb_above,
)
from aser_rdf.extraction.causes.constructions import CONSTRUCTIONS, Construction, Form
from aser_rdf.extraction.causes.meanings import ASPECTUAL, is_eventive, meaning_of
from aser_rdf.extraction.causes.mishaps import BREAKING, is_injury, is_mishap
from aser_rdf.extraction.causes.statements import CausalStatement, End, Site
from aser_rdf.extraction.causes.subjects import subject_end
from aser_rdf.extraction.eventualities import lexicon
from aser_rdf.extraction.eventualities.grammar import child, is_finite, is_verb, subject_of
from aser_rdf.extraction.eventualities.participles import is_agent
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

_PARTICIPLE_ROLES = frozenset({"advcl", "xcomp", "conj", "acl", "dep", "ccomp"})
#: The object of these is itself the outcome: "sustaining a concussion".
_UNDERGOING = frozenset({"experience", "incur", "receive", "require", "suffer", "sustain"})
_NOT_DONE_BY_EVENTS = _UNDERGOING | {"affect", "expose", "release"}
#: After an accident these tell no outcome of it.
_NO_OUTCOMES = frozenset({"carry", "do", "follow", "have", "hold", "include", "involve", "make", "take", "use", "wear"})
#: These are signals in their own right.
_CAUSING = frozenset(each.signal.split()[0] for each in CONSTRUCTIONS if each.form in (Form.VERB, Form.HINDERING))


def match_participle(construction: Construction, site: Site) -> CausalStatement | None:
    """ "The bomb exploded, killing three", "fearing a flood, they left"."""
    verb = site.word
    if is_finite(verb) and verb.tag != "VBG" and construction.type is RelationType.RESULT:
        return _done_by_event(construction, site)
    if verb.tag != "VBG" or verb.dependency not in _PARTICIPLE_ROLES or (above := verb_above(verb)) is None:
        return None
    if child(verb, "aux", "mark", "nsubj") or any(c.tag == "WRB" for c in verb.children):
        return None
    first = above if verb.dependency == "conj" and above.tag == "VBG" and not is_finite(above) else verb
    if first is not verb and (first.dependency not in _PARTICIPLE_ROLES or child(first, "mark", "nsubj")):
        return None
    main = verb_above(first)
    set_off = first.index > 0 and site.words[first.index - 1].tag == ","
    if main is None or (main.index == first.index - 1 and main.lemma in ASPECTUAL):
        return None
    is_motive = construction.type is RelationType.REASON
    if first.index < main.index:
        head = End(main, doer_of(main)) if is_motive and first.dependency == "advcl" else None
    else:
        head = event_before(first)
    if head is None or head.word.lemma in ("be", "find", "hear", "notice", "observe", "see", "watch"):
        # In "they saw a hole exposing the pipe", it is not the seeing that does it.
        return None
    if construction.signal == "-ing" and not _follows_from(verb, head.word):
        return None
    route = "set off" if set_off else first.dependency
    if is_motive and first.dependency == "acl" and first.head and not is_agent(first.head):
        # In "they joined a strike demanding more pay", it is the strike that has the motive.
        return (
            CausalStatement(construction, [verb], End(first.head), End(verb), verb, route)
            if is_eventive(first.head)
            else None
        )
    if is_motive:
        return CausalStatement(construction, [verb], head, End(verb, head.subject), verb, route)
    # Who or what does the breaking is often unclear, so the outcome is told of the object: "his leg be break".
    patient = child(verb, "dobj")
    outcome = as_end(patient) if verb.lemma in _UNDERGOING else End(verb, patient, is_predicate=True)
    if not (patient and outcome):
        return None
    if verb.lemma in ("hit", "strike") and head.subject and is_agent(head.subject):
        # "He fell, striking a pipe" is about him, not about the pipe.
        outcome = End(verb, head.subject)
    is_evident = is_injury(verb) or is_mishap(head.word)
    return CausalStatement(construction, [verb], head, outcome, verb, route, verb, is_evident=is_evident)


def _done_by_event(construction: Construction, site: Site) -> CausalStatement | None:
    """ "The blast killed three", "the pipe froze, which damaged the floor"."""
    verb = site.word
    patient = child(verb, "dobj")
    if construction.is_ambiguous or not (patient and subject_of(verb)) or verb.lemma in _NOT_DONE_BY_EVENTS:
        return None
    cause, route = subject_end(verb, site.previous)
    if cause is None or route == "it" or not (is_verb(cause.word) or meaning_of(cause.word).happening >= 0.5):
        return None
    absorbed = verb if route in ("which", "this") else None
    if construction.signal == "-ing" and not (absorbed and is_verb(cause.word) and _changes(verb)):
        return None
    return CausalStatement(construction, [verb], cause, End(verb, patient, is_predicate=True), verb, route, absorbed)


def _changes(verb: Word) -> bool:
    is_change = meaning_of(verb).kind in ("verb.change", "verb.emotion") or verb.lemma in BREAKING
    return is_change and verb.lemma not in _CAUSING and verb.lemma not in ASPECTUAL


def _follows_from(participle: Word, verb: Word) -> bool:
    """Whether a participle that the table does not name tells an outcome: "the pump failed, flooding the mine"."""
    if participle.lemma in lexicon.PREPOSITIONAL_VERBS or participle.lemma in _NO_OUTCOMES:
        return False
    if participle.lemma in _CAUSING or child(participle, "ccomp", "xcomp"):
        return False
    doer = doer_of(verb)
    return is_injury(participle) or (is_mishap(verb) and doer is not None and not is_agent(doer))
