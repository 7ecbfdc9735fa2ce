"""The constructions whose signal is a noun, an adjective or a preposition."""

from aser_rdf.english.inflection import lemmas
from aser_rdf.english.spelling import word_set
from aser_rdf.extraction.causes.arguments import (
    as_end,
    doer_of,
    end_at,
    event_meant,
    eventive_above,
    latest_event,
    object_of,
    phrase_after,
    verb_above,
)
from aser_rdf.extraction.causes.constructions import TEMPORAL, Construction
from aser_rdf.extraction.causes.meanings import is_eventive, is_happening, is_person, may_be_cause, meaning_of
from aser_rdf.extraction.causes.mishaps import HARMS, is_aftermath, is_ailment, is_injury, is_misfortune
from aser_rdf.extraction.causes.statements import CausalStatement, End, Site
from aser_rdf.extraction.causes.subjects import clause_end, subject_end
from aser_rdf.extraction.eventualities.grammar import child, has, is_infinitive, is_negative, is_verb, subject_of
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

_COPULAS = frozenset({"be", "become", "remain"})
#: These are so common that they are tried only after a verb of harm: "died of", "was hurt in".
_AFTER_HARM = frozenset({"of", "in", "with"})
#: After these, "from" or "with" an event or a state gives the cause: "shaking from the cold".
_AILING = word_set("""
    ache bleed blind burn choke collapse corrode cough crack cry deaf die dizzy drown exhausted fail faint hoarse
    hospitalise hospitalize hurt ill numb perish rot rust shake shiver sick sneeze sore starve sweat swell tired tremble
    weak weary weep wet
""")
#: After these, so does "by": "delayed by fog".
_AFFECTED = word_set("""
    block cancel close cripple damage delay destroy disable disrupt flood halt injure interrupt kill overcome ruin slow
    weaken
""")
#: What is "due to" somebody without being caused by them.
_DEBTS = word_set("amount balance credit fee gratitude money payment refund rent respect sum tax thank thanks")
#: What one of these is "against" is its reason, unlike what insurance is against.
_PROTESTS = word_set("""
    agitation boycott campaign demonstration march movement protest rally rebellion revolt riot sit-in strike uprising
    walkout
""")
#: With these verbs, the preposition is part of the verb.
_PHRASAL = {
    "after": word_set("ask go look name run take"),
    "from": word_set("arise come differ prevent protect protection range recover recovery relief result stem suffer"),
    "upon": word_set("base call come depend look"),
}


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
    signal = site.words[site.word.index : noun.index + 1]
    target = object_of(noun, "of", "for", "behind", "to", "in")
    if target and target.head:
        # "The cause of the valve to vent".
        act = next(
            (c for c in (*target.children, *noun.children) if c.index == target.index + 2 and is_infinitive(c)), None
        )
        return _role(
            construction, [*signal, target.head], other, End(act, target) if act else as_end(target), copula, "of"
        )
    if noun.lemma == "cause" and (named := next((c for c in noun.children if _names_effect(c)), None)):
        return _role(construction, signal, other, End(named), copula, "compound")
    if noun.lemma == "reason" and (clause := child(noun, "relcl", "acl")) and subject_of(clause):
        return _role(construction, signal, other, End(clause, subject_of(clause)), copula, "clause")
    is_anaphoric = noun.lemma in ("cause", "reason", "result") and has(noun, ("the",)) and noun.index < copula.index
    if is_anaphoric and site.previous and is_verb(site.previous):
        event = latest_event(site.previous, noun.start)
        is_explained = noun.lemma != "cause" or is_misfortune(event.word) or event.word.lemma in ("happen", "occur")
        if not is_explained:
            # "The outage lasted an hour. The cause was ...".
            named = (child(event.word, "attr") if child(event.word, "expl") else None) or event.subject
            if named is None or not is_eventive(named) or is_negative(named):
                return None
            event = End(named)
        return _role(construction, signal, other, event, copula, "previous")
    return None


def _names_effect(word: Word) -> bool:
    """True for the "leak" of "the leak cause", but not for the "root" of "the root cause"."""
    return word.dependency == "compound" and word.lemma != "root" and is_eventive(word)


def _role(
    construction: Construction, signal: list[Word], head: End, tail: End | None, copula: Word, route: str
) -> CausalStatement | None:
    return CausalStatement(construction, signal, head, tail, copula, route) if tail else None


def _counterpart(noun: Word, site: Site) -> tuple[End, Word] | None:
    """What a noun is said to be, or what is said to be it, and the word that says so."""
    if noun.head and noun.head.head and noun.head.lower in ("of", "among") and noun.dependency == "pobj":
        # "One of the causes".
        whole = noun.head.head
        noun = whole if whole.lower in ("one", "some", "two") else noun.head if is_verb(whole) else noun
    head, role = noun.head, noun.dependency
    if head is None:
        return None
    if role == "appos" or (role == "amod" and head.index < noun.index):
        other, copula = as_end(head), noun
    elif role in ("nsubj", "nsubjpass"):
        copula = next((c for c in head.children if c.dependency == "xcomp" and c.lemma == "be"), head)
        other = _predicate(copula, site)
    elif role == "pobj" and head.lower == "as" and head.head and head.head.lemma in ("identify", "cite", "list"):
        copula = head.head
        other = as_end(child(copula, "dobj") or subject_of(copula))
    elif role in ("attr", "acomp", "oprd", "prep") and (head.lemma in _COPULAS or role == "oprd"):
        other, copula = subject_end(head, site.previous)[0], head
    else:
        return None
    return (other, copula) if other else None


def _predicate(verb: Word, site: Site) -> End | None:
    if verb.lemma == "include":
        return as_end(child(verb, "dobj"))
    if verb.lemma not in _COPULAS:
        return as_end(object_of(verb, "as")) if child(verb, "auxpass") else None
    for word in verb.children:
        if word.dependency == "acomp" and word.tag == "JJ":
            # "The cause is unknown because ...".
            return None
        if word.index > verb.index and word.dependency in ("attr", "acomp", "ccomp", "advcl") and word.tag[0] in "NV":
            is_clause = is_verb(word) and subject_of(word) is not None
            return as_end(word) if is_clause or word.tag[0] == "N" or word.dependency == "attr" else None
    return None


def match_compound(construction: Construction, site: Site) -> CausalStatement | None:
    """ "Radiation-induced cancer"."""
    word = site.word
    name = word.text.rpartition("-")[0]
    if word.dependency != "amod" or word.head is None or not name or name.lower() == "self":
        return None
    # The compound is one token, so its first part becomes a word of its own.
    cause = Word(word.index, name, name.lower(), name.lower(), "NN", "NOUN", "ROOT", word.start, word.start + len(name))
    return CausalStatement(construction, [word], End(word.head), End(cause), word)


def match_preposition(construction: Construction, site: Site) -> CausalStatement | None:
    """ "Cancelled due to fog", "smoke from the fire", "left after the explosion"."""
    top, name = site.word, construction.signal
    if name in _AFTER_HARM and (top.head is None or (top.head.lemma not in HARMS and top.head.lemma not in _AILING)):
        return None
    if name == "of" and top.head and top.head.lemma not in ("die", "perish"):
        return None
    if not (signal := site.run(name)) or (len(signal) == 1 and top.dependency not in ("prep", "agent")):
        return None
    while top.head in signal:
        top = top.head
    governor, target = top.head, phrase_after(signal[-1], site.words)
    if name == "from" and top.index and _is_felt(before := site.words[top.index - 1]):
        # The parser hangs "from stress" from the verb of "it relieves the pain from stress".
        governor = before
    if top.index and site.words[top.index - 1].lemma in _PHRASAL.get(name, ()):
        return None
    if name == "with" and target and is_negative(target):
        # "A rupture with no fire".
        return None
    if governor is None or target is None or is_infinitive(target) or governor.lemma in _PHRASAL.get(name, ()):
        return None
    if top.dependency == "agent" and not (governor.lemma in _AFFECTED and is_eventive(target)):
        return None
    if name == "from" and any(
        c.lower in ("to", "into") and c.index > top.index for c in (*governor.children, *top.children)
    ):
        # "A change from heat to cold".
        return None
    if len(signal) == 1 and construction.type is RelationType.REASON and is_person(target) and target.tag != "NNS":
        return None
    tail = end_at(target, site.words)
    is_temporal = construction.type in TEMPORAL
    if tail is None or (is_temporal and not is_happening(tail.word)):
        return None
    if name == "against" and governor.tag[0] == "N" and governor.lemma not in _PROTESTS:
        return None
    head, route = _governed(governor, top, site, loosely=not construction.is_ambiguous or name == "following")
    if head is None or (is_temporal and route in ("copula", "noun") and not is_eventive(head.word)):
        return None
    if route == "copula" and head.word.lemma in _DEBTS and not is_eventive(tail.word):
        return None
    if is_verb(tail.word) and not tail.subject and head.subject and is_person(head.subject) and name != "for":
        tail = tail._replace(subject=None if name == "by" and child(head.word, "auxpass") else head.subject)
    anchor = governor if route == "copula" else top
    absorbed = None if route == "copula" else top
    is_evident = _is_evident(top, governor, tail.word)
    return CausalStatement(construction, signal, head, tail, anchor, route, absorbed, is_evident=is_evident)


def _is_felt(noun: Word) -> bool:
    if noun.lower.endswith("ing") and not _AILING.isdisjoint(lemmas(noun.lower, "v")):
        return True
    return noun.tag[0] == "N" and (is_ailment(noun) or meaning_of(noun).kind == "noun.feeling")


def _is_evident(preposition: Word, governor: Word, target: Word) -> bool:
    """Whether a preposition of many uses joins a harm to something that can have done it."""
    if preposition.dependency == "agent":
        return True
    if preposition.lower in ("for", "with"):
        return governor.lemma in ("hospitalise", "hospitalize") and is_ailment(target)
    if preposition.lower == "from" and _is_felt(governor):
        return may_be_cause(target)
    if not (is_eventive(target) or is_verb(target)) or target.lemma in ("height", "position", "work"):
        return False
    if preposition.lower in ("from", "of"):
        return governor.lemma in _AILING or governor.lower in _AILING or is_injury(governor)
    is_harm = is_verb(governor) and (is_injury(governor) or is_aftermath(governor))
    if preposition.lower == "in":
        return is_harm and meaning_of(target).kind == "noun.event"
    return is_harm and preposition.lower == "after" and is_verb(target) and is_misfortune(target)


def _governed(governor: Word, preposition: Word, site: Site, *, loosely: bool) -> tuple[End | None, str]:
    """What a prepositional phrase explains. ``loosely`` looks past a noun that is no event, to the verb above."""
    if governor.lemma == "be" and not any(
        c is not preposition and c.dependency in ("attr", "acomp", "prep", "xcomp") and c.index > governor.index
        for c in governor.children
        if c.index < preposition.index or preposition.index < governor.index
    ):
        subject = subject_of(governor)
        if subject and subject.lemma in ("cause", "reason"):
            return as_end(object_of(subject, "of", "for")), "copula"
        if subject and subject.lower == "it" and not subject.stands_for:
            return event_meant(governor, site.previous), "copula"
        return subject_end(governor, site.previous)[0], "copula"
    if governor.tag == "VBG" and all(c is preposition or c.dependency in ("amod", "det") for c in governor.children):
        # "Coughing from asthma".
        return End(governor), "noun"
    if is_verb(governor) and governor.dependency not in ("amod", "acomp", "pobj", "dobj"):
        return clause_end(governor, site.previous), "verb"
    verb = verb_above(governor)
    if governor.tag[0] == "N" and governor.index < preposition.index:
        if (event := eventive_above(governor)) and (loosely or event.index > preposition.index - 6):
            return End(event), "noun"
        if not loosely or verb is None or verb.index > preposition.index:
            return End(governor), "noun"
    if verb is None or (governor.tag[0] != "J" and not loosely):
        return None, ""
    return End(verb, doer_of(verb)), "adjective" if governor.tag[0] == "J" else "above"
