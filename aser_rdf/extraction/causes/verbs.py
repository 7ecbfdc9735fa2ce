"""The constructions whose signal is a verb."""

from aser_rdf.extraction.causes.arguments import (
    as_end,
    doer_of,
    end_at,
    means_of,
    object_of,
    phrase_after,
    verb_above,
)
from aser_rdf.extraction.causes.constructions import Construction
from aser_rdf.extraction.causes.meanings import ASPECTUAL, is_eventive, is_person, is_place, may_be_cause, meaning_of
from aser_rdf.extraction.causes.mishaps import is_ailment, is_mishap
from aser_rdf.extraction.causes.statements import CausalStatement, End, Site
from aser_rdf.extraction.causes.subjects import subject_end
from aser_rdf.extraction.eventualities import embedding
from aser_rdf.extraction.eventualities.grammar import child, has, is_finite, is_infinitive, is_verb, subject_of
from aser_rdf.extraction.eventualities.participles import is_agent
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

#: These have no other use where their object is an event: "the storm forced the closure of the port".
_WITH_EVENTS = frozenset({"avoid", "force", "fuel", "hamper", "hinder", "impede", "lead"})
#: Nor have these where their agent is one: "driven by demand".
_BY_EVENTS = frozenset({"create", "drive", "fuel", "generate", "ignite", "produce", "stimulate"})


def match_verb(construction: Construction, site: Site) -> CausalStatement | None:
    """ "Rain led to floods", "floods caused by rain", "it rained, causing floods"."""
    verb, rest = site.word, construction.signal.split()[1:]
    signal, last = [verb], verb
    for word in rest:
        following = next((c for c in last.children if c.lemma == word and c.index > last.index), None)
        following = following or next((c for c in site.words[last.index + 1 : last.index + 2] if c.lemma == word), None)
        if following is None:
            return None
        signal.append(last := following)
    if verb.tag in ("VBN", "VBD") and not child(verb, "dobj") and (by := _agent(verb)):
        cause = by.head if by.lower == "when" else phrase_after(by, site.words)
        statement = _passive(construction, site, [*signal, by], as_end(cause))
        if statement and verb.lemma in _BY_EVENTS:
            effect = statement.head.word
            statement.is_evident = is_eventive(statement.tail.word) and (is_verb(effect) or is_eventive(effect))
        return statement
    if child(verb, "auxpass") and construction.type is not RelationType.REASON:
        return None
    if last is verb or last.dependency == "prt":
        target = child(verb, "dobj") or (_misread_object(verb, site) if not construction.is_ambiguous else None)
    else:
        target = phrase_after(last, site.words)
    tail = end_at(target, site.words)
    if tail and verb.lemma in ("lead", "come", "flow") and is_place(tail.word):
        return None
    if tail and not is_verb(tail.word) and last is not verb and (infinitive := _infinitive_of(tail.word, verb)):
        tail = End(infinitive, tail.word)
    statement = _active(construction, site, signal, tail)
    if statement and verb.lemma == "stop" and statement.route in ("in order to", "and", "participle"):
        # What is stopped has been going on, so it is not prevented.
        return None
    if statement and verb.lemma in ("trigger", "set") and is_person(statement.head.word):
        # Whoever triggers a bomb does an act.
        return None
    if statement and construction.is_ambiguous:
        statement.is_evident = _is_evident_verb(verb, statement.head.word, statement.tail.word)
    return statement


def _is_evident_verb(verb: Word, head: Word, tail: Word) -> bool:
    if verb.lemma in _WITH_EVENTS:
        return (is_eventive(tail) or is_verb(tail)) and (is_verb(head) or not (is_place(head) or is_person(head)))
    if verb.lemma in ("create", "generate", "produce"):
        return head.tag[0] == "N" and meaning_of(head).kind in ("noun.event", "noun.phenomenon", "noun.process")
    # "The pain comes from a clot".
    is_condition = head.tag[0] == "N" and (is_ailment(head) or meaning_of(head).kind in ("noun.feeling", "noun.state"))
    return verb.lemma in ("come", "originate") and is_condition and may_be_cause(tail)


def _agent(verb: Word) -> Word | None:
    """The "by" of a passive, or the "when" of "was caused when ..."."""
    for dependent in verb.children:
        if dependent.index > verb.index and dependent.lower == "by" and dependent.dependency != "advmod":
            return dependent
    if verb.lemma not in ("cause", "trigger"):
        return None
    later = (word for c in verb.children if c.index > verb.index for word in (c, *c.children[:1]))
    return next((word for word in later if word.lower in ("when", "from", "through")), None)


def _misread_object(verb: Word, site: Site) -> Word | None:
    """The object where the parser saw none: "causes swelling"."""
    word = phrase_after(verb, site.words)
    if word and word.dependency == "ccomp" and child(word, "nsubj"):
        return None
    return word if word and (word.tag[0] == "N" or word.tag == "VBG") and verb.dependency != "amod" else None


def _infinitive_of(noun: Word, verb: Word) -> Word | None:
    """The "vent" of "resulted in gas to vent"."""
    return next((c for c in (*noun.children, *verb.children) if c.index == noun.index + 2 and is_infinitive(c)), None)


def _passive(construction: Construction, site: Site, signal: list[Word], cause: End | None) -> CausalStatement | None:
    effect, route = subject_end(site.word, site.previous)
    if not (cause and effect) or construction.type is RelationType.REASON:
        return None
    is_result = construction.type is RelationType.RESULT
    head, tail = (effect, cause) if is_result else (cause, effect)
    return CausalStatement(construction, signal, head, tail, site.word, f"passive {route}", is_reversed=is_result)


def _done_in_order_to(verb: Word) -> Word | None:
    """The "wear" of "wear gloves to prevent burns"."""
    means = verb_above(verb) if is_infinitive(verb) else None
    if means is None or means.lemma in ("be", "have") or means.lemma in ASPECTUAL or means.lemma in embedding.TO:
        return None
    return means if verb.dependency == "advcl" or child(means, "dobj", "auxpass") else None


def _active(construction: Construction, site: Site, signal: list[Word], tail: End | None) -> CausalStatement | None:
    verb = site.word
    if tail is None:
        return None
    if construction.type is RelationType.PREVENTION and (means := _done_in_order_to(verb)):
        return CausalStatement(construction, signal, means_of(means), tail, verb, "in order to", absorbed=verb)
    head, route = subject_end(verb, site.previous)
    before = site.words[verb.index - 1]
    if construction.type is RelationType.REASON and verb.tag == "VBG" and verb.index and is_eventive(before):
        # "It was shut for a repair resulting from a leak".
        head, route = End(before), "described"
    if head and head.word.lemma in ("aim", "goal", "objective", "purpose"):
        return None
    if head is None or (verb.lemma == "avoid" and not is_verb(head.word)):
        return None
    # Such a verb's own clause would have the wrong subject: "the employee resulted in a fracture".
    absorbed = verb if route in ("participle", "which", "this", "it") else None
    return CausalStatement(construction, signal, head, tail, verb, route, absorbed)


def match_causative(construction: Construction, site: Site) -> CausalStatement | None:
    """ "The noise made the baby cry", "forcing the pilot to land", "leaving hundreds homeless"."""
    verb = site.word
    patient = child(verb, "dobj")
    after = [c for c in verb.children if c.index > verb.index]
    outcome = next((c for c in after if c.dependency in ("ccomp", "xcomp", "oprd")), None)
    if outcome is None and patient and not construction.is_ambiguous:
        outcome = next((c for c in (*after, *patient.children) if is_infinitive(c)), None)
    if outcome is None and patient and verb.lemma == "leave":
        outcome = next((c for c in (*after, *patient.children) if c.lower == "without" and child(c, "pobj")), None)
    if outcome and outcome.tag[0] == "N" and not construction.is_ambiguous and not child(outcome, "nsubj"):
        return None
    if outcome is None or has(outcome, ("that",)) or outcome.lower in ("sure", "certain", "clear"):
        return None
    if verb.lemma == "cause" and outcome.tag in ("VB", "VBP", "VBZ") and not has(outcome, ("to",)):
        # "Viruses that cause colds include ...".
        return None
    if child(verb, "auxpass"):
        by = _agent(verb)
        effect, cause = End(outcome, doer_of(verb)), as_end(phrase_after(by, site.words)) if by else None
        if not (by and cause and is_verb(outcome)):
            return None
        return CausalStatement(construction, [verb, by], effect, cause, verb, "passive", is_reversed=True)
    subject = subject_of(outcome) or patient
    if subject is None or subject.index < verb.index or (_has_tense(outcome) and construction.is_ambiguous):
        return None
    is_predicate = not is_verb(outcome) or (outcome.tag == "VBN" and not child(outcome, "aux", "auxpass"))
    if verb.lemma in ("leave", "send", "drive") and is_infinitive(outcome):
        return None
    statement = _active(construction, site, [verb], End(outcome, subject, is_predicate))
    if statement:
        statement.is_evident = _is_evident_causative(statement)
    return statement


def _has_tense(verb: Word) -> bool:
    """The parser takes the "cough" of "made him cough" for a present tense."""
    return is_finite(verb) and verb.lower != verb.lemma


def _is_evident_causative(statement: CausalStatement) -> bool:
    """Whether an event or a thing brings a state or an act about, where a person might only permit or request it."""
    verb, cause, outcome = statement.anchor, statement.head.word, statement.tail.word
    if is_person(cause):
        return False
    if verb.lemma in ("make", "leave"):
        return outcome.tag in ("JJ", "JJR", "VB", "VBN", "VBP", "IN") and (verb.lemma == "make" or not _is_deed(cause))
    return verb.lemma in ("allow", "send") and is_verb(cause) and not _is_deed(cause)


def _is_deed(word: Word) -> bool:
    doer = doer_of(word) if is_verb(word) else None
    return doer is not None and is_agent(doer) and not is_mishap(word) and not child(word, "auxpass")


def match_hindering(construction: Construction, site: Site) -> CausalStatement | None:
    """ "The snow kept the children from going to school", "hats protect you from sunburn"."""
    verb = site.word
    patient = child(verb, "dobj")
    link = next((c for c in site.words[verb.index + 1 : verb.index + 12] if c.lower == "from"), None)
    if link is None or verb_above(link) is not verb or (target := phrase_after(link, site.words)) is None:
        return None
    if not is_verb(target) and not (verb.lemma == "protect" and is_ailment(target)):
        # A roof protects from the rain, but does not prevent it.
        return None
    if child(verb, "auxpass"):
        by = _agent(verb) or _agent(target)
        cause = as_end(phrase_after(by, site.words)) if by else None
        prevented = End(target, doer_of(verb))
        return CausalStatement(construction, [verb, link], cause, prevented, verb, "passive", by) if cause else None
    if patient is None and is_verb(target):
        return None
    return _active(construction, site, [verb, link], End(target, patient) if is_verb(target) else as_end(target))


def match_attribution(construction: Construction, site: Site) -> CausalStatement | None:
    """ "The flood was blamed on rain", "they attribute the leak to corrosion"."""
    verb, preposition = site.word, construction.signal.split()[1]
    patient = child(verb, "dobj")
    target = object_of(verb, preposition) or (object_of(patient, preposition) if patient else None)
    effect, route = (as_end(patient), "object") if patient else subject_end(verb, site.previous)
    if not (effect and target and target.head and (cause := as_end(target))):
        return None
    return CausalStatement(construction, [verb, target.head], effect, cause, verb, route)
