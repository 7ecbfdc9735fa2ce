"""Which verbs of a sentence state an eventuality, and what each borrows from the clauses around it."""

from dataclasses import dataclass, field
from itertools import islice, product

from aser_rdf.extraction.eventualities import lexicon
from aser_rdf.extraction.eventualities.grammar import (
    MAX_READINGS,
    SUBJECTS,
    child,
    is_adverbial_gerund,
    is_finite,
    is_forgone,
    is_negated,
    is_reported,
    is_verb,
)
from aser_rdf.extraction.eventualities.phrases import MAX_DEPENDENTS, IncompleteError, Phrases
from aser_rdf.extraction.eventualities.trees import Node, tree_eventuality
from aser_rdf.extraction.syntax import Clause, Sentence, Word

#: How many clauses away a subject is looked for.
MAX_DISTANCE = 12
_NOT_PREDICATES = frozenset({"aux", "auxpass", "amod", "compound", "xcomp", "prep", "acomp", "csubj", "csubjpass"})


@dataclass(slots=True)
class Frame:
    """What a verb needs from outside its own phrase."""

    #: None in a command, and after "there".
    subject: Word | None
    auxiliaries: list[Word] = field(default_factory=list)
    #: A participle with no auxiliary of its own: "a house built of stone".
    passive: bool = False
    denied: bool = False
    antecedent: Word | None = None
    gap: Word | None = None


def find_clauses(sentence: Sentence) -> list[Clause]:
    """The eventualities that a sentence states, in the order of their verbs."""
    clauses: list[Clause] = []
    questioned = _questioned(sentence.words)
    for verb in sentence.words:
        if is_verb(verb) and verb.dependency not in _NOT_PREDICATES and verb not in questioned:
            frame = _frame(verb, MAX_DISTANCE)
            if frame:
                clauses += _readings(verb, frame)
    return clauses


def _questioned(words: list[Word]) -> set[Word]:
    """The words that lead up to a question mark."""
    found, asking = set(), False
    for word in reversed(words):
        if word.tag == "." or word.text == ";":
            asking = "?" in word.text
        elif asking:
            found.add(word)
    return found


def _frame(verb: Word, reach: int) -> Frame | None:
    """A verb's frame, or None if the sentence does not state its clause."""
    head = verb.head
    if not reach or len(verb.children) > MAX_DEPENDENTS or (head and len(head.children) > MAX_DEPENDENTS):
        return None
    subject = child(verb, *SUBJECTS)
    if head and verb.dependency == "relcl":
        return _relative_frame(verb, head, subject)
    if head and verb.dependency == "ccomp" and verb.index > head.index and not _stands_alone(verb, head):
        return None
    if subject or child(verb, "expl"):
        return _own_frame(verb, subject)
    if head and verb.dependency == "conj":
        return _conjoined_frame(verb, head, reach)
    if head and verb.dependency in ("advcl", "pcomp", "acl"):
        return _participial_frame(verb, head, reach)
    return Frame(None) if _is_command(verb) else None


def _stands_alone(clause: Word, governor: Word) -> bool:
    if not is_finite(clause):
        return False
    comma = any(c.tag in (",", ":") and governor.index < c.index < clause.index for c in governor.children)
    return comma or is_reported(clause) or any(c.lower == "so" for c in governor.children if not is_verb(governor))


def _own_frame(verb: Word, subject: Word | None) -> Frame | None:
    first = verb.children[0]
    if any(c.tag in ("WP", "WDT") for c in verb.children) or (first.tag == "WRB" and verb.dependency != "advcl"):
        return None
    if verb.dependency in ("acl", "pcomp") or any(c.tag == "TO" for c in verb.children):
        return None
    if first.lower == "as" and any(c.lower in ("if", "though") for c in verb.children):
        return None
    denied = _follows_nor(verb)
    operator = child(verb, "aux", "auxpass") or (verb if verb.lemma == "be" else None)
    inverted = operator is not None and subject is not None and operator.index < subject.index
    if inverted and first in (operator, subject) and verb.dependency != "advcl" and not denied:
        return None
    if not is_finite(verb) and verb.tag != "VB" and verb.dependency != "advcl" and verb.tag != "VBN":
        return None
    return Frame(subject, denied=denied)


def _follows_nor(verb: Word) -> bool:
    if any(c.lower in ("nor", "neither") and c.index < verb.index for c in verb.children):
        return True
    link = child(verb.head, "cc") if verb.head and verb.dependency == "conj" else None
    return link is not None and link.lower == "nor"


def _conjoined_frame(verb: Word, first: Word, reach: int) -> Frame | None:
    """Share the earlier verb's subject and, where this verb has no tense, its auxiliaries and negation."""
    finite = is_finite(verb)
    for _ in range(reach):
        # In "he tried to run and fell", the parser often joins "fell" to "run".
        if not (finite and first.head and not is_finite(first) and first.dependency != "conj"):
            break
        first = first.head
    if not is_verb(first) or first.dependency == "xcomp" or child(first, "expl"):
        return None
    shared = _frame(first, reach - 1)
    if shared is None:
        return None
    link = child(first, "cc")
    frame = Frame(shared.subject, denied=_follows_nor(verb) or is_forgone(verb))
    if shared.gap is shared.subject:
        frame.antecedent, frame.gap = shared.antecedent, shared.gap
    elif shared.gap and not child(verb, "dobj"):
        return None
    contrasted = link is not None and link.lower in ("but", "yet")
    own = [c for c in first.children if c.dependency in ("aux", "auxpass", "neg")] or shared.auxiliaries
    if not finite and not child(verb, "aux", "auxpass") and (verb.tag == first.tag or verb.tag == "VB"):
        frame.auxiliaries = [c for c in own if c.dependency != "neg" or not (contrasted or is_negated(verb))]
        if child(verb, "dobj"):
            frame.auxiliaries = [c for c in frame.auxiliaries if c.dependency != "auxpass"]
        frame.passive = shared.passive and not child(verb, "dobj")
        frame.denied |= shared.denied and not contrasted
    elif link and link.lower == "or" and not child(verb, "aux", "auxpass"):
        frame.auxiliaries = [c for c in own if c.dependency == "neg"]
    return frame


def _relative_frame(verb: Word, noun: Word, subject: Word | None) -> Frame | None:
    if subject is None or not is_finite(verb) or is_verb(noun):
        return None
    chain = [verb]
    while len(chain) < 4 and (infinitive := child(chain[-1], "xcomp")):
        chain.append(infinitive)
    dependents = [c for word in chain for c in word.children]
    for word in dependents:
        for candidate in (word, *word.children[:MAX_DEPENDENTS]):
            relative = candidate.tag in ("WDT", "WP", "WP$") or (candidate is subject and candidate.lower == "that")
            if relative and candidate.index < verb.index:
                return Frame(subject, antecedent=noun, gap=candidate)
    if noun.lemma in lexicon.ADVERBIAL_NOUNS or any(c.tag == "WRB" for c in verb.children):
        return Frame(subject)
    stranded = next((c for c in dependents if c.dependency == "prep" and not c.children), None)
    if stranded is None and child(chain[-1], "dobj", "ccomp", "attr", "acomp", "auxpass"):
        return None
    return Frame(subject, antecedent=noun, gap=stranded or chain[-1])


def _participial_frame(verb: Word, head: Word, reach: int) -> Frame | None:
    """A participle's subject is the noun that it describes, or the subject of the clause that it modifies."""
    forgone = is_forgone(verb)
    if verb.tag not in ("VBG", "VBN") and not forgone:
        return None
    passive = verb.tag == "VBN" and not child(verb, "aux", "auxpass", "dobj")
    if verb.dependency == "acl":
        if not verb.children or any(c.lower in ("no", "any") for c in head.children) or head.tag[0] != "N":
            return None
        return Frame(head, passive=passive, antecedent=head, gap=head)
    if verb.dependency == "pcomp" and not is_adverbial_gerund(verb):
        return None
    for _ in range(reach):
        if head.head is None or (is_verb(head) and head.dependency != "xcomp"):
            break
        head = head.head
    controller = _frame(head, reach - 1) if is_verb(head) else None
    if controller is None or child(head, "expl"):
        return None
    if controller.subject and (controller.subject.lower == "it" or child(head, "auxpass")) and not passive:
        return None
    return Frame(controller.subject, [], passive, forgone, controller.antecedent, controller.gap)


def _is_command(verb: Word) -> bool:
    if verb.tag != "VB" or verb.lemma in lexicon.NOT_IMPERATIVE or verb.dependency not in ("ROOT", "ccomp"):
        return False
    if any(c.dependency in ("aux", "auxpass", "mark") and c.lower != "do" or c.tag[0] == "W" for c in verb.children):
        return False
    return verb.lemma != "let" or not any(c.lower in ("'s", "us", "s") for w in verb.children for c in (w, *w.children))


def _readings(verb: Word, frame: Frame) -> list[Clause]:
    """One clause for each choice among conjoined arguments."""
    phrases = Phrases({}, frame.antecedent, frame.gap)
    clauses = [_clause(verb, frame, phrases)]
    groups = phrases.coordinations
    for choice in islice(product(*groups), 1, MAX_READINGS):
        choices = {group[0]: word for group, word in zip(groups, choice, strict=True)}
        clauses.append(_clause(verb, frame, Phrases(choices, frame.antecedent, frame.gap)))
    return list({clause.eventuality.label: clause for clause in clauses if clause}.values())


def _clause(verb: Word, frame: Frame, phrases: Phrases) -> Clause | None:
    phrases.negative = frame.denied or is_negated(verb)
    phrases.collective = _is_collective(verb)
    try:
        root = phrases.verb(verb, "ROOT")
        borrowed_from = len(phrases.words)
        root.children += [phrases.node(word, word.dependency) for word in frame.auxiliaries]
        if frame.passive:
            root.children.append(Node("be", "auxpass", "VB", -1))
        _add_subject(root, frame, phrases)
    except IncompleteError:
        return None
    if (frame.denied or phrases.denied) and not root.child("neg"):
        root.children.append(Node("not", "neg", "RB", verb.index - 0.1, "not"))
    eventuality = tree_eventuality(root)
    if eventuality.pattern is None:
        return None
    owns_subject = frame.subject is not None and frame.subject.head is verb and frame.subject is not frame.gap
    words = phrases.words if owns_subject else phrases.words[:borrowed_from]
    if frame.antecedent:
        start = min(verb.index, verb.children[0].index) if verb.children else verb.index
        words = [word for word in words if word.index > frame.antecedent.index or word.index >= start]
    return Clause(eventuality, verb, sorted(set(words), key=lambda word: word.index))


def _add_subject(root: Node, frame: Frame, phrases: Phrases) -> None:
    role = "nsubjpass" if root.child("auxpass") else "nsubj"
    if root.child("expl"):
        if frame.subject:
            root.children.append(phrases.argument(frame.subject, "attr"))
    elif frame.subject is None:
        root.children.append(Node("you", role, "PRP", -1, "you"))
    elif frame.subject.dependency.startswith("csubj"):
        if frame.subject.tag != "VBG":
            raise IncompleteError
        gerund = phrases.verb(frame.subject, role)
        gerund.lemma = frame.subject.lower
        root.children.append(gerund)
    else:
        root.children.append(phrases.argument(frame.subject, role))


def _is_collective(verb: Word) -> bool:
    return verb.lemma in lexicon.COLLECTIVE or any(
        c.lemma in lexicon.COLLECTIVE or c.lower == "other" or (c.dependency == "attr" and c.tag == "NNS")
        for c in verb.children
        if c.index > verb.index
    )
