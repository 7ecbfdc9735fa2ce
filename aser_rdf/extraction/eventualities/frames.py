"""Which verbs of a sentence state an eventuality, and what each borrows from the clauses around it."""

from dataclasses import dataclass, field

from aser_rdf.extraction.eventualities import lexicon
from aser_rdf.extraction.eventualities.grammar import (
    AUXILIARIES,
    MAX_DEPENDENTS,
    SUBJECTS,
    Stance,
    child,
    coordinator,
    has,
    is_activity,
    is_adverbial,
    is_complement,
    is_finite,
    is_forgone,
    is_interrogative,
    is_negative,
    is_set_off,
    is_verb,
    stance,
    subject_of,
)
from aser_rdf.extraction.syntax import Word

#: How many clauses away a subject is looked for.
MAX_DISTANCE = 12
_BEFORE_A_COMMAND = frozenset({"advcl", "advmod", "cc", "ccomp", "intj", "neg", "npadvmod", "prep", "punct"})


@dataclass(slots=True)
class Frame:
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


def find_frame(verb: Word, reach: int = MAX_DISTANCE) -> Frame | None:
    """A verb's frame, or None if the sentence does not state its clause."""
    head, dependency = verb.head, verb.dependency
    if not reach or len(verb.children) > MAX_DEPENDENTS or (head and len(head.children) > MAX_DEPENDENTS):
        return None
    subject = subject_of(verb)
    if head and dependency == "ccomp" and head.lemma == "let" and subject and subject.lower in ("'s", "s"):
        return Frame(subject)
    if head and dependency == "relcl":
        return _relative(verb, head, subject)
    if head and _is_embedded(verb, head):
        return None
    if subject or child(verb, "expl"):
        return _independent(verb, subject)
    if head and dependency == "conj":
        return _conjoined(verb, head, reach)
    if _is_command(verb):
        return Frame(None)
    if head and (dependency in ("advcl", "pcomp", "acl") or (dependency == "xcomp" and is_set_off(verb, head))):
        return _participial(verb, head, reach)
    return None


def _is_embedded(verb: Word, head: Word) -> bool:
    """Whether a clause, or the one that it is joined to by "and" or "or", is only part of another."""
    if verb.dependency == "conj" and head.head and not is_set_off(verb, head) and is_finite(head):
        link = coordinator(verb)
        if link and link.lower in ("and", "or"):
            verb, head = head, head.head
    if len(head.children) > MAX_DEPENDENTS or not is_complement(verb, head):
        return False
    return stance(verb, head) is Stance.EMBEDDED if is_finite(verb) else not is_set_off(verb, head)


def _independent(verb: Word, subject: Word | None) -> Frame | None:
    markers = {c.lower for c in verb.children if c.dependency == "mark"}
    if any(c.tag in ("WP", "WDT", "TO") and c.dependency != "prep" for c in verb.children):
        return None
    if markers >= {"as", "if"} or markers >= {"as", "though"} or markers & {"lest", "whether", "than"}:
        return None
    if verb.dependency != "advcl" and has(verb, ("where", "when")) and verb.head is None:
        return None
    if verb.dependency == "pcomp" and not is_adverbial(verb):
        return None
    if verb.dependency == "acl" and not (verb.head and verb.head.lemma in lexicon.FACTS and not is_negative(verb.head)):
        return None
    if is_interrogative(verb) and not has(verb, ("when", "whenever", "if", "where", "wherever")):
        return None
    if subject and verb.children[0].lower == "not":
        return None
    denied = _follows_nor(verb) or is_forgone(verb)
    if subject and not (denied or verb.dependency == "advcl") and _is_inverted(verb, subject):
        return None
    if not is_finite(verb):
        absolute = verb.tag == "VBG" and verb.dependency in ("advcl", "pcomp")
        mistagged = verb.tag != "VBG" and (verb.head is None or child(verb, "dobj", "xcomp") is not None)
        if not (absolute or mistagged):
            return None
    return Frame(subject, denied=denied)


def _is_inverted(verb: Word, subject: Word) -> bool:
    """Whether a clause has the word order of a question, which finds those written without a question mark."""
    operator = child(verb, *AUXILIARIES) or (verb if verb.lemma in ("be", "do") else None)
    if operator is None or operator.index > subject.index:
        return False
    fronted = [
        c for c in verb.children if c.index < operator.index and c.dependency in ("advmod", "prep", "acomp", "neg")
    ]
    return all(c.lower in lexicon.DISCOURSE_ADVERBS for c in fronted)


def _follows_nor(verb: Word) -> bool:
    link = coordinator(verb)
    if link and link.lower == "nor":
        return True
    return any(
        c.lower in ("nor", "neither") and c.index < verb.index and c.dependency != "nsubj" for c in verb.children
    )


def _conjoined(verb: Word, first: Word, reach: int) -> Frame | None:
    """Share the earlier verb's subject and, where this verb has no tense, its auxiliaries and negation."""
    link = coordinator(verb)
    tensed = verb.tag in ("VBD", "VBZ") or child(verb, *AUXILIARIES) is not None
    # In "he tried to run and fell", the parser often joins "fell" to "run".
    for _ in range(reach if is_finite(verb) else 0):
        if first.head is None or is_finite(first) or (first.dependency == "conj" and is_verb(first)):
            break
        first = first.head
    if verb.tag == "VB" and first.head and not is_verb(first):
        # In "take the lid off and stir", the parser often joins "stir" to "lid".
        first = first.head.head or first.head if first.dependency == "pobj" else first.head
    shared = find_frame(first, reach - 1) if is_verb(first) and not child(first, "expl") else None
    if shared is None or any(c.tag == "TO" and c.dependency == "aux" for c in verb.children):
        return None
    # These are mostly a noun or an adjective that has been read as a verb.
    if (verb.tag in ("VBZ", "VBP") and first.tag == "VBD") or (
        child(first, "acomp") and first.lemma == "be" and not verb.children and first.tag != verb.tag
    ):
        return None
    frame = Frame(shared.subject, denied=_follows_nor(verb) or is_forgone(verb))
    if shared.gap is shared.subject:
        frame.antecedent, frame.gap = shared.antecedent, shared.gap
    elif shared.gap and not child(verb, "dobj"):
        return None
    contrasted = link is not None and link.lower in ("but", "yet")
    offered = [c for c in first.children if c.dependency in (*AUXILIARIES, "neg")] or shared.auxiliaries
    if contrasted or is_negative(verb):
        offered = [c for c in offered if c.dependency != "neg"]
    active = verb.tag not in ("VBN", "VBD") or child(verb, "dobj") is not None
    if not tensed or (verb.tag == "VBD" and first.tag == "VBN" and not active and not verb.children):
        if verb.tag == "VB" and not offered and first.tag in ("VBD", "VBZ", "VBG") and not frame.denied:
            return None
        frame.auxiliaries = [c for c in offered if not (active and c.dependency == "auxpass")]
        unmarked = first.lemma == "be" or child(verb, "agent") is not None
        frame.passive = not active and (shared.passive or unmarked) and not child(first, "auxpass")
        frame.denied |= shared.denied and not contrasted
    elif link and link.lower == "or" and not child(verb, *AUXILIARIES):
        frame.auxiliaries = [c for c in offered if c.dependency == "neg"]
    if (
        shared.subject is None
        and (verb.lower != verb.lemma or child(verb, "aux"))
        and not has(verb, ("do",))
        and first.tag == "VB"
    ):
        return None
    return frame


def _relative(verb: Word, noun: Word, subject: Word | None) -> Frame | None:
    if subject is None or not is_finite(verb) or is_verb(noun) or _is_doubtful_antecedent(noun, verb):
        return None
    chain = [verb]
    while len(chain) < 4 and (infinitive := child(chain[-1], "xcomp")):
        chain.append(infinitive)
    dependents = [c for word in chain for c in word.children[:MAX_DEPENDENTS]]
    for word in (w for dependent in dependents for w in (dependent, *dependent.children[:MAX_DEPENDENTS])):
        pronoun = word.tag in ("WDT", "WP", "WP$") or (word is subject and word.lower == "that")
        if pronoun and word.index < verb.index and word.dependency not in ("mark", "advmod"):
            # After a comma, "which" mostly stands for the whole clause before it.
            sentential = word.lower == "which" and verb.lemma in ("be", "make", "mean") and not child(verb, "auxpass")
            spurious = word.dependency == "dobj" and chain[-1].lemma in lexicon.INTRANSITIVE
            return None if sentential or spurious or word.lower == "what" else Frame(subject, antecedent=noun, gap=word)
    if noun.lemma in lexicon.ADVERBIAL_NOUNS or any(c.tag == "WRB" for c in verb.children):
        return Frame(subject)
    stranded = next((c for c in dependents if c.dependency == "prep" and not c.children), None)
    filled = chain[-1].lemma in lexicon.INTRANSITIVE or child(chain[-1], "dobj", "ccomp", "attr", "acomp", "auxpass")
    if stranded or not filled:
        return Frame(subject, antecedent=noun, gap=stranded or chain[-1])
    return Frame(subject) if child(chain[-1], "dobj") and not has(verb, ("that",)) else None


def _is_doubtful_antecedent(noun: Word, verb: Word) -> bool:
    """Whether a relative clause could as well describe another noun, or is the second half of "it was ... that"."""
    if any(c.tag == "WRB" for c in verb.children) or noun.lemma in lexicon.ADVERBIAL_NOUNS:
        return False
    if child(verb, "ccomp", "parataxis") or any(noun.index < c.index < verb.index for c in noun.children if c.children):
        return True
    top = noun.head.head if noun.dependency == "pobj" and noun.head else noun.head
    if top is None:
        return False
    cleft = top.lemma == "be" and has(top, ("it",)) and noun.dependency != "nsubj"
    rival = noun.dependency == "conj" or (noun.dependency == "pobj" and (top.tag[0] == "N" or is_set_off(verb, noun)))
    if has(verb, ("who", "whom")):
        return cleft or any(c.dependency == "poss" and c.tag != "PRP$" for c in noun.children)
    return cleft or rival


def _participial(verb: Word, head: Word, reach: int) -> Frame | None:
    """A participle's subject is the noun that it describes, or the subject of the clause that it modifies."""
    forgone = is_forgone(verb)
    if not (forgone or verb.tag in ("VBG", "VBN")) or any(
        c.tag == "TO" and c.index < verb.index for c in verb.children
    ):
        return None
    if verb.lemma in lexicon.PREPOSITIONAL_VERBS or (has(verb, ("if", "though")) and has(verb, ("as",))):
        return None
    passive = verb.tag == "VBN" and not child(verb, "dobj", *AUXILIARIES)
    if verb.dependency == "acl":
        if not child(verb, "dobj", "prep", "agent") or head.tag[0] != "N" or is_set_off(verb, head):
            return None
        return Frame(head, passive=passive, antecedent=head, gap=head)
    if is_activity(verb, head) or (verb.dependency == "pcomp" and not is_adverbial(verb)):
        return None
    if passive and verb.index > head.index and not child(verb, "agent", "mark"):
        return None
    for _ in range(reach):
        if head.head is None or (is_verb(head) and head.dependency != "xcomp"):
            break
        if head.dependency == "xcomp" and (child(head, *SUBJECTS) or child(head.head, "dobj")):
            return None
        head = head.head
    controller = find_frame(head, reach - 1) if is_verb(head) and not child(head, "expl") else None
    if controller is None:
        return None
    subject = controller.subject
    if subject and not passive and (subject.lower in ("it", "this", "that") or child(head, "auxpass")):
        return None
    return Frame(subject, [], passive, forgone, controller.antecedent, controller.gap)


def _is_command(verb: Word) -> bool:
    if verb.tag not in ("VB", "VBP") or verb.lower != verb.lemma or verb.lemma in lexicon.NOT_IMPERATIVE:
        return False
    before = [c for c in verb.children if c.index < verb.index and c.lower != "do"]
    if verb.dependency not in ("ROOT", "advcl", "ccomp", "parataxis") or (
        child(verb, "aux") and not has(verb, ("do",))
    ):
        return False
    if (verb.tag == "VBP" and not child(verb, "dobj")) or any(c.dependency not in _BEFORE_A_COMMAND for c in before):
        return False
    if any(c.lower == "you" and c.dependency == "dobj" for c in verb.children):
        return False
    proposal = verb.lemma == "let" and any(has(word, ("'s", "us", "s")) for word in (verb, *verb.children))
    return not proposal and not is_interrogative(verb)
