"""The constructions whose signal is a preposition, or the end of a compound."""

from aser_rdf.english.inflection import lemmas
from aser_rdf.english.spelling import word_set
from aser_rdf.extraction.causes.arguments import (
    doer_of,
    end_at,
    event_meant,
    eventive_above,
    phrase_after,
    verb_above,
)
from aser_rdf.extraction.causes.constructions import TEMPORAL, Construction
from aser_rdf.extraction.causes.meanings import is_eventive, is_happening, is_person, may_be_cause, meaning_of
from aser_rdf.extraction.causes.mishaps import HARMS, is_aftermath, is_ailment, is_injury, is_misfortune
from aser_rdf.extraction.causes.statements import CausalStatement, End, Site
from aser_rdf.extraction.causes.subjects import clause_end, subject_end
from aser_rdf.extraction.eventualities.grammar import child, is_infinitive, is_negative, is_verb, subject_of
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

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
