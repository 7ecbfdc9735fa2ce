"""The constructions that give a thing its role by a noun or an adjective: "rust was the cause of the leak"."""

from dataclasses import replace

from aser_rdf.extraction.causes.arguments import as_end, latest_event, object_of, verb_above
from aser_rdf.extraction.causes.constructions import Construction
from aser_rdf.extraction.causes.meanings import is_eventive, is_person
from aser_rdf.extraction.causes.mishaps import is_misfortune, names_mishap
from aser_rdf.extraction.causes.statements import CausalStatement, End, Site
from aser_rdf.extraction.causes.subjects import subject_end
from aser_rdf.extraction.eventualities.grammar import (
    SUBJECTS,
    child,
    has,
    is_infinitive,
    is_negative,
    is_verb,
    subject_of,
)
from aser_rdf.extraction.eventualities.lexicon import FINDING
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

_COPULAS = frozenset({"be", "become", "remain"})
_NAMING = FINDING | {"cite", "list"}
#: What a form has after "Cause:" where it has none to give.
_BLANKS = frozenset({"n/a", "none", "other", "pending", "tbd", "undetermined", "unknown"})


def match_role(construction: Construction, site: Site) -> CausalStatement | None:
    """ "Corrosion was the cause of the leak", "the cause of the leak was corrosion"."""
    noun, wanted = site.word, construction.signal.split()
    if len(wanted) > 1:
        following = site.words[noun.index + 1 : noun.index + 2]
        if not following or following[0].lemma != wanted[1]:
            return None
        noun = following[0]
    if noun.tag[0] not in "NJ" or (counterpart := _counterpart(noun, site)) is None:
        return None
    other, copula = counterpart
    if noun.lemma == "responsible" and is_person(other.word):
        # People are as often responsible for a duty as for a harm.
        return None
    if noun.lemma == "cause" and other.word.lower in ("cause", "result"):
        # "The cause was an unknown cause" names none, and "the cause was the result of rust" is read from "result".
        return None
    tail, route = _stated_with(noun)
    if not route and noun.index <= copula.index:
        tail, route = _understood_with(noun, site), "previous"
    if tail is None:
        return None
    signal = site.words[site.word.index : noun.index + 1]
    if (target := _target_of(noun)) and target.head:
        signal.append(target.head)
    return CausalStatement(construction, signal, other, tail, copula, route)


def without_pleonasm(statement: CausalStatement, site: Site) -> CausalStatement | None:
    """What "the cause of the leak was due to rust" explains is the leak, and not its cause."""
    noun = statement.head.word
    is_explained = noun.dependency in SUBJECTS or (noun.dependency == "dobj" and noun.head is statement.anchor)
    if statement.type is not RelationType.REASON or noun.lemma not in ("cause", "reason") or not is_explained:
        return statement
    effect, route = _stated_with(noun)
    effect = effect if route else _understood_with(noun, site)
    return replace(statement, head=effect) if effect else None


def _target_of(noun: Word) -> Word | None:
    return object_of(noun, "of", "for", "behind", "to", "in")


def _stated_with(noun: Word) -> tuple[End | None, str]:
    """What a noun's own phrase says that it is the cause or the result of, and the route there, if it has one."""
    if target := _target_of(noun):
        # "The cause of the valve to vent".
        acts = (c for c in (*target.children, *noun.children) if c.index == target.index + 2 and is_infinitive(c))
        act = next(acts, None)
        return End(act, target) if act else as_end(target), "of"
    if noun.lemma == "cause" and (named := next((c for c in noun.children if _names_effect(c)), None)):
        return End(named), "compound"
    if noun.lemma == "reason" and (clause := child(noun, "relcl", "acl")) and subject_of(clause):
        return End(clause, subject_of(clause)), "clause"
    return None, ""


def _names_effect(word: Word) -> bool:
    """True for the "leak" of "the leak cause", but not for the "root" of "the root cause"."""
    return word.dependency == "compound" and word.lemma != "root" and is_eventive(word)


def _understood_with(noun: Word, site: Site) -> End | None:
    """What "the cause", "the reason" or "the result" is that of, where the sentence does not say."""
    is_definite = has(noun, ("the",)) or (noun.lower == "cause" and not child(noun, "det", "poss"))
    if noun.lemma not in ("cause", "reason", "result") or not is_definite:
        return None
    event = latest_event(site.previous, noun.start) if site.previous and is_verb(site.previous) else None
    if noun.lemma != "cause" or (event and _went_wrong(event)):
        return event
    # "The outage lasted an hour. The cause was ...".
    named = event and ((child(event.word, "attr") if child(event.word, "expl") else None) or event.subject)
    if site.incident and _is_finding(noun) and not (named and names_mishap(named)):
        # Like a pronoun, the noun gives its own place to what it refers to.
        return End(replace(site.incident, index=noun.index, start=noun.start, end=noun.end, head=None, children=[]))
    return End(named) if named and is_eventive(named) and not is_negative(named) else None


def _went_wrong(event: End) -> bool:
    is_denied = any(is_negative(word) for word in (event.word, event.subject) if word)
    return not is_denied and (is_misfortune(event.word) or event.word.lemma in ("happen", "occur"))


def _is_finding(cause: Word) -> bool:
    """Whether "cause" is used as a report uses it: "the root cause", "the cause was determined", "cause: rust"."""
    verb = verb_above(cause)
    is_found = any(each and each.lemma in FINDING for each in (verb, verb and verb_above(verb)))
    return is_found or child(cause, "amod", "compound") is not None or not child(cause, "det")


def _counterpart(noun: Word, site: Site) -> tuple[End, Word] | None:
    """What a noun is said to be, or what is said to be it, and the word that says so."""
    if noun.head and noun.head.head and noun.head.lower in ("of", "among") and noun.dependency == "pobj":
        # "One of the causes".
        whole = noun.head.head
        noun = whole if whole.lower in ("one", "some", "two") else noun.head if is_verb(whole) else noun
    head, role = noun.head, noun.dependency
    if head is None:
        other, copula = _entry_under(noun), noun
    elif role == "appos" or (role == "amod" and head.index < noun.index):
        other, copula = as_end(head), noun
    elif role in SUBJECTS:
        copula = next((c for c in head.children if c.dependency == "xcomp" and c.lemma == "be"), head)
        other = _predicate(copula)
    elif role == "pobj" and head.lower == "as" and (verb := verb_above(head)) and verb.lemma in _NAMING:
        other, copula = as_end(child(verb, "dobj") or subject_of(verb)), verb
    elif role == "dobj" and noun.lemma == "cause" and head.lemma in _NAMING:
        other, copula = _named_by(head), head
    elif role in ("attr", "acomp", "oprd", "prep") and (head.lemma in _COPULAS or role == "oprd"):
        other, copula = subject_end(head, site.previous)[0], head
    else:
        return None
    return (other, copula) if other else None


def _entry_under(heading: Word) -> End | None:
    """The rust of "Root cause: rust"."""
    entry = child(heading, "appos") if heading.lemma == "cause" and has(heading, (":",)) else None
    return as_end(entry) if entry and entry.lower not in _BLANKS else None


def _named_by(verb: Word) -> End | None:
    """The rust of "they identified the cause as rust". "As part of the inquiry" tells of the finding instead."""
    link = next((c for c in verb.children if c.lower == "as" and c.dependency == "prep" and c.index > verb.index), None)
    named = child(link, "pobj", "pcomp") if link else None
    return as_end(named) if named and named.lemma not in ("part", "result") else None


def _predicate(verb: Word) -> End | None:
    if verb.lemma == "include":
        return as_end(child(verb, "dobj"))
    if verb.lemma not in _COPULAS:
        return _named_by(verb) if child(verb, "auxpass") else None
    for word in verb.children:
        if word.dependency == "acomp" and word.tag == "JJ":
            # "The cause is unknown because ...".
            return None
        if word.index > verb.index and word.dependency in ("attr", "acomp", "ccomp", "advcl") and word.tag[0] in "NV":
            is_clause = is_verb(word) and subject_of(word) is not None
            return as_end(word) if is_clause or word.tag[0] == "N" or word.dependency == "attr" else None
    return None
