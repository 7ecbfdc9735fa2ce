"""What a verb borrows from the clauses around it: a subject, auxiliaries, negation or an antecedent."""

from dataclasses import dataclass, field, replace

from aser_rdf.extraction.eventualities import dependents, lexicon, mood, participles, relatives
from aser_rdf.extraction.eventualities.grammar import (
    AUXILIARIES,
    MAX_DEPENDENTS,
    SUBJECTS,
    child,
    coordinator,
    has,
    is_activity,
    is_adverbial,
    is_finite,
    is_forgone,
    is_infinitive,
    is_negative,
    is_set_off,
    is_verb,
    subject_of,
)
from aser_rdf.extraction.syntax import Word

#: How many clauses away a subject is looked for.
MAX_DISTANCE = 12


@dataclass(slots=True)
class VerbFrame:
    """What a verb needs from outside its own phrase."""

    #: None in a command, and after "there".
    subject: Word | None
    auxiliaries: list[Word] = field(default_factory=list)
    #: A participle with no auxiliary of its own: "a house built of stone".
    passive: bool = False
    #: Negated by a word that is not the verb's own, such as "without" or "nor".
    denied: bool = False
    #: In a relative clause: the noun that it describes, and its pronoun or else the word that lacks an object.
    antecedent: Word | None = None
    gap: Word | None = None
    #: The text does not say who: "Restarted the server".
    subjectless: bool = False
    #: The caller knows the subject, which may be another verb's object: "forced him to land".
    given: bool = False


def find_frame(verb: Word, reach: int = MAX_DISTANCE) -> VerbFrame | None:
    """A verb's frame, or None if the sentence does not state its clause."""
    head, dependency = verb.head, verb.dependency
    if not reach or len(verb.children) > MAX_DEPENDENTS or (head and len(head.children) > MAX_DEPENDENTS):
        return None
    subject = subject_of(verb)
    if head and dependency == "ccomp" and head.lemma == "let" and subject and subject.lower in ("'s", "s"):
        return VerbFrame(subject)
    if head and dependency == "relcl":
        return _relative(verb, head, subject)
    if head and mood.is_embedded(verb, head):
        return None
    if subject or child(verb, "expl"):
        return _independent(verb, subject)
    if head and dependency == "conj":
        return _conjoined(verb, head, reach)
    if mood.is_command(verb):
        return VerbFrame(None)
    if mood.is_terse_report(verb):
        return VerbFrame(None, passive=mood.is_terse_passive(verb), subjectless=True)
    if head and dependency == "advcl" and verb.tag == "VBD" and _follows_when(verb):
        # "He was stepping down when slipped".
        main = find_frame(head, reach - 1)
        return VerbFrame(main.subject, subjectless=main.subjectless) if main and not main.gap else None
    if head and (dependency in ("advcl", "pcomp", "acl") or (dependency == "xcomp" and is_set_off(verb, head))):
        return _participial(verb, head, reach)
    return None


def _independent(verb: Word, subject: Word | None) -> VerbFrame | None:
    denied = _follows_nor(verb) or is_forgone(verb)
    opening = verb.children[0]
    not_only = opening.lower == "not" and dependents.denies_nothing(opening, verb)
    if subject and not not_only and (opening.lower == "not" or (not denied and mood.is_inverted(verb, subject))):
        return None
    passive = subject is not None and mood.lacks_passive_auxiliary(verb)
    return VerbFrame(subject, passive=passive, denied=denied) if mood.is_stated(verb) else None


def _follows_when(verb: Word) -> bool:
    return any(c.lower == "when" and c.index == verb.index - 1 for c in verb.children)


def _follows_nor(verb: Word) -> bool:
    link = coordinator(verb)
    before = (c for c in verb.children if c.index < verb.index and c.dependency not in SUBJECTS)
    return (link is not None and link.lower == "nor") or any(c.lower in ("nor", "neither") for c in before)


def _conjoined(verb: Word, head: Word, reach: int) -> VerbFrame | None:
    """Share the subject of the verb that this one is joined to."""
    first = _first_conjunct(verb, head, reach)
    shared = find_frame(first, reach - 1) if is_verb(first) and not child(first, "expl") else None
    if shared is None or not _can_follow(verb, first) or _is_own_object(shared.subject, verb):
        return None
    frame = VerbFrame(shared.subject, denied=_follows_nor(verb) or is_forgone(verb), subjectless=shared.subjectless)
    frame.given = shared.given
    if shared.gap is shared.subject:
        frame.antecedent, frame.gap = shared.antecedent, shared.gap
    elif shared.gap and not child(verb, "dobj"):
        return None
    _share_auxiliaries(verb, frame, first, shared)
    # A base form has to get its tense from somewhere, and what follows a command has to be one.
    if verb.tag == "VB" and first.tag in ("VBD", "VBZ", "VBG") and not (is_finite(verb) or frame.auxiliaries):
        return frame if frame.denied or is_negative(first) else None
    inflected = verb.lower != verb.lemma or (child(verb, "aux") and not has(verb, ("do",)))
    return None if shared.subject is None and first.tag == "VB" and inflected else frame


def _first_conjunct(verb: Word, head: Word, reach: int) -> Word:
    """The parser joins "fell" to "run" in "he tried to run and fell", and "stir" to "it" in "add it and stir"."""
    for _ in range(reach if is_finite(verb) else 0):
        if head.head is None or is_finite(head) or (head.dependency == "conj" and is_verb(head)):
            break
        head = head.head
    if verb.tag != "VB" or is_verb(head) or head.head is None:
        return head
    return (head.head.head if head.dependency == "pobj" else None) or head.head


def _can_follow(verb: Word, first: Word) -> bool:
    """False for an infinitive, a new command, and what is probably a noun or an adjective read as a verb."""
    if is_infinitive(verb):
        return False
    if verb.tag in ("VBZ", "VBP") and first.tag == "VBD":
        return verb.tag == "VBZ" and child(verb, "attr", "dobj", "acomp") is not None
    if verb.tag == "VB" and first.tag == "VBN" and not is_finite(verb) and is_set_off(verb, first):
        return False
    return not (first.lemma == "be" and child(first, "acomp") and not verb.children and first.tag != verb.tag)


def _is_own_object(subject: Word | None, verb: Word) -> bool:
    """True for "I" and "gave me", which would be "gave myself" if the subject were shared."""
    return subject is not None and has(verb, {"i": ("me",), "we": ("us",)}.get(subject.lower, ()))


def _share_auxiliaries(verb: Word, frame: VerbFrame, first: Word, shared: VerbFrame) -> None:
    """A verb with no tense shares auxiliaries and negation ("did not eat or drink"); one after "or", negation."""
    link = coordinator(verb)
    contrasted = (link is not None and link.lower in ("but", "yet")) or has(verb, ("instead",))
    active = verb.tag not in ("VBN", "VBD") or child(verb, "dobj") is not None
    # "Was tired and left" shares no passive.
    active |= first.lower in lexicon.STATES and verb.lower not in lexicon.STATES
    offered = [c for c in first.children if c.dependency in (*AUXILIARIES, "neg")] or shared.auxiliaries
    if link and link.lower == "or" and any(c.dependency == "advmod" and is_negative(c) for c in first.children):
        # "Could no longer talk or laugh".
        frame.denied = True
    if contrasted and first.lemma == "help" and is_negative(first):
        # "Could not help but laugh" is "laughed".
        return
    if contrasted or is_negative(verb):
        offered = [c for c in offered if c.dependency != "neg"]
    if child(verb, *AUXILIARIES):
        return
    needs_voice = mood.lacks_passive_auxiliary(verb) or (not verb.children and verb.lemma not in lexicon.INTRANSITIVE)
    participle = verb.tag == "VBD" and first.tag == "VBN" and not active and needs_voice
    if participle or verb.tag not in ("VBD", "VBZ"):
        frame.auxiliaries = [c for c in offered if not (active and c.dependency == "auxpass")]
        passive = shared.passive or first.lemma == "be" or child(verb, "agent") is not None
        frame.passive = passive and not active and not child(first, "auxpass")
        frame.denied |= shared.denied and not contrasted
    elif link and link.lower == "or":
        frame.auxiliaries = [c for c in offered if c.dependency == "neg"]


def _relative(verb: Word, noun: Word, subject: Word | None) -> VerbFrame | None:
    if subject is None or not is_finite(verb) or is_verb(noun):
        return None
    circumstantial = relatives.is_circumstantial(verb, noun)
    if not circumstantial and relatives.has_doubtful_antecedent(verb, noun):
        return None
    if pronoun := relatives.relative_pronoun(verb, subject):
        return VerbFrame(subject, antecedent=noun, gap=pronoun) if relatives.stands_for_noun(pronoun, verb) else None
    if not circumstantial and (gap := relatives.lacking_object(verb)):
        return VerbFrame(subject, antecedent=noun, gap=gap)
    # With nothing missing, it is a main clause that the parser has attached to the noun before it.
    return VerbFrame(subject) if circumstantial or (child(verb, "dobj", "xcomp") and not has(verb, ("that",))) else None


def _participial(verb: Word, head: Word, reach: int) -> VerbFrame | None:
    """A participle's subject is the noun that it describes, or the subject of the clause that it modifies."""
    forgone = is_forgone(verb)
    if not (forgone or verb.tag in ("VBG", "VBN")) or verb.lemma in lexicon.PREPOSITIONAL_VERBS:
        return None
    if is_infinitive(verb) or is_activity(verb, head) or (mood.is_supposed(verb) and not forgone):
        return None
    takes_object = child(verb, "dobj") is not None and verb.lemma not in ("call", "name")
    passive = verb.tag == "VBN" and not (takes_object or child(verb, *AUXILIARIES))
    if verb.dependency == "acl":
        return _describing(verb, head, reach, passive=passive)
    if verb.dependency == "pcomp" and not is_adverbial(verb):
        return None
    if passive and (verb.lemma in lexicon.IMPERSONAL or (verb.index > head.index and not child(verb, "agent", "mark"))):
        return None
    governor = _governing_verb(head, reach)
    controller = find_frame(governor, reach - 1) if governor else None
    if governor is None or controller is None:
        # "While drilling, there was a bang" still tells of drilling.
        stated = governor is None and not passive and has(verb, ("while",))
        return VerbFrame(None, subjectless=True) if stated else None
    lender = controller.antecedent if controller.subject is controller.gap else controller.subject
    undergoes = controller.passive or any(c.dependency == "auxpass" for c in governor.children + controller.auxiliaries)
    if lender and not passive and (doer := participles.doer(verb, governor, lender, passive=undergoes)) is not lender:
        return VerbFrame(doer, denied=forgone, subjectless=doer is None, given=True)
    return replace(controller, auxiliaries=[], passive=passive, denied=forgone)


def _describing(verb: Word, noun: Word, reach: int, *, passive: bool) -> VerbFrame | None:
    """A participle that follows a noun: "the girl sitting on the bench"."""
    if noun.head and child(noun.head, "expl") and is_negative(noun.head):
        # "There was not a leaf moving on the tree" does not say that one moved.
        return None
    told = child(verb, "dobj", "prep", "agent") or (noun.head and noun.head.lemma == "get" and passive)
    if not told or noun.lemma in lexicon.TROUBLES or noun.tag[0] != "N" or is_set_off(verb, noun):
        return None
    if passive or participles.can_do(noun, verb):
        return VerbFrame(noun, passive=passive, antecedent=noun, gap=noun)
    # "He sat on a tank car changing a valve".
    governor = _governing_verb(noun, reach)
    subject = subject_of(governor) if governor and not child(governor, "auxpass") else None
    if subject and subject.index < noun.index and participles.is_agent(subject) and not is_negative(governor or verb):
        return VerbFrame(subject, given=True)
    return None


def _governing_verb(word: Word, reach: int) -> Word | None:
    """The nearest verb above that has a subject to lend. There is none in "told him to leave, taking the dog"."""
    for _ in range(reach):
        if word.head is None or (is_verb(word) and word.dependency != "xcomp"):
            break
        if word.dependency == "xcomp" and (child(word, *SUBJECTS) or child(word.head, "dobj")):
            return None
        word = word.head
    return word if is_verb(word) and not child(word, "expl") else None
