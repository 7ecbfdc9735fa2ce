"""From a sentence to its clauses, each with its eventuality."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from itertools import islice, product

from aser_rdf.extraction.eventualities import lexicon, mood
from aser_rdf.extraction.eventualities.completeness import IncompleteError
from aser_rdf.extraction.eventualities.factuality import factuality_of, is_denied
from aser_rdf.extraction.eventualities.frames import VerbFrame, find_frame
from aser_rdf.extraction.eventualities.grammar import (
    AUXILIARIES,
    MAX_READINGS,
    SUBJECTS,
    child,
    has,
    is_reflexive,
    is_verb,
    subtree,
)
from aser_rdf.extraction.eventualities.phrases import Phrases
from aser_rdf.extraction.eventualities.repairs import repair
from aser_rdf.extraction.eventualities.trees import Draft, noun_eventuality, tree_eventuality
from aser_rdf.extraction.eventualities.verdicts import mark_verdicts
from aser_rdf.extraction.syntax import Clause, Sentence, Verdict, Word
from aser_rdf.model import Factuality
from aser_rdf.model.eventualities import VERB_PATTERN

#: A subject further from its verb than this many words is too often the wrong one.
MAX_SUBJECT_DISTANCE = 35
_CLAUSAL = frozenset({"ROOT", "acl", "advcl", "ccomp", "conj", "dep", "parataxis", "pcomp", "relcl", "xcomp"})
_SUBJECT_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "DT", "CD", "JJ", "JJR", "JJS", "VBG"})
_NEVER_SUBJECTS = frozenset({"me", "him", "her", "us", "them", "its", "lets"})
_OWNERS = {"my": "i", "your": "you", "his": "he", "her": "she", "our": "we", "their": "they"}

_Builder = Callable[[Word, VerbFrame, Phrases], Clause | None]


def prepare(sentences: Sequence[Sentence]) -> None:
    """Correct a document's trees, and mark the statements that it answers or calls false. Call it once, first."""
    repair(sentences)
    mark_verdicts(sentences)


def find_clauses(sentence: Sentence, *, explicit_only: bool = False, without: Container[Word] = ()) -> list[Clause]:
    """The eventualities that a sentence states, in the order of their verbs, less the phrases in ``without``.

    ``explicit_only`` keeps to the paper's 18 patterns, all of which have a subject.
    """
    questioned = mood.questioned_words(sentence.words)
    clauses: list[Clause] = []
    for verb in sentence.words:
        if verb.dependency not in _CLAUSAL or not is_verb(verb) or verb in questioned:
            continue
        frame = find_frame(verb)
        if frame is None or (explicit_only and frame.subjectless):
            continue
        if verb.verdict is Verdict.NO:
            frame.denied = True
        elif is_denied(verb):
            continue
        clauses += _readings(verb, frame, without, _clause)
        clauses += _gapped(verb, frame)
    return clauses


def _gapped(verb: Word, frame: VerbFrame) -> list[Clause]:
    """The second clause of "Tom ate the soup and Mary the salad", which has the verb of the first."""
    orphan = child(verb, "orphan")
    second = orphan.children[-1] if orphan and orphan.children else None
    if orphan is None or second is None:
        return []
    shared = [c for c in verb.children if c.dependency in (*AUXILIARIES, "neg", "prt")]
    if child(verb, "dative") and second.dependency == "dobj":
        # "Tom gave Mary a book and Ann a pen".
        shared.append(replace(orphan, dependency="dative", children=orphan.children[:-1]))
    else:
        frame = VerbFrame(replace(orphan, children=orphan.children[:-1]), given=True)
    clauses = _readings(replace(verb, children=[*shared, second]), frame, (), _clause)
    return [replace(clause, verb=verb, words=[verb, *subtree(orphan)]) for clause in clauses]


def read_clause(verb: Word, subject: Word | None, *, without: Container[Word] = ()) -> list[Clause]:
    """The readings of any verb, such as an infinitive or a participle, with the given subject or with none."""
    passive = verb.tag == "VBN" and not child(verb, "dobj", *AUXILIARIES)
    return _readings(
        verb, VerbFrame(subject, passive=passive, subjectless=subject is None, given=True), without, _clause
    )


def read_noun(noun: Word, *, without: Container[Word] = ()) -> list[Clause]:
    """A noun phrase as the end of an edge: one reading for each of its conjuncts."""
    return _readings(noun, VerbFrame(None), without, _noun)


def _readings(head: Word, frame: VerbFrame, without: Container[Word], build: _Builder) -> list[Clause]:
    """One clause for each choice among conjoined arguments."""
    phrases = Phrases(head, frame, {}, without)
    clauses = [build(head, frame, phrases)]
    groups = phrases.coordinations
    for choice in islice(product(*groups), 1, MAX_READINGS):
        choices = {group[0]: word for group, word in zip(groups, choice, strict=True)}
        clause = build(head, frame, Phrases(head, frame, choices, without))
        for first_conjunct, word in choices.items():
            if clause and word is not first_conjunct and (is_verb(word) or first_conjunct is head):
                # In "wants to sing and dance", it is "dance" that "and" links to the first reading.
                clause.verb, clause.words = word, [w for w in clause.words if w.index > first_conjunct.index]
        clauses.append(clause)
    readings = list({clause.eventuality.label: clause for clause in clauses if clause}.values())
    factuality = factuality_of(head) if readings else Factuality.ASSERTED
    for reading in readings:
        reading.factuality = factuality
    return readings


def _noun(noun: Word, _frame: VerbFrame, phrases: Phrases) -> Clause | None:
    try:
        root = phrases.argument(noun, "dobj")
    except IncompleteError:
        return None
    if phrases.denied:
        return None
    return Clause(noun_eventuality(root), noun, sorted(set(phrases.words), key=lambda word: word.index))


def _clause(verb: Word, frame: VerbFrame, phrases: Phrases) -> Clause | None:
    try:
        auxiliaries = [phrases.node(word, word.dependency) for word in frame.auxiliaries]
        if frame.passive:
            auxiliaries.append(Draft("be", "auxpass", "VB", -1))
        root = phrases.verb(verb, "ROOT", auxiliaries)
        own = len(phrases.words)
        root.children += _subject(root, verb, frame, phrases)
    except IncompleteError:
        return None
    if frame.given:
        root.children = [c for c in root.children if (c.dependency, c.tag) != ("aux", "TO")]
    if (frame.denied or phrases.denied) and not root.child("neg"):
        root.children.append(Draft("not", "neg", "RB", root.position - 0.1, "not"))
    eventuality = tree_eventuality(root, VERB_PATTERN if frame.subjectless else None)
    if eventuality.pattern is None:
        return None
    owns_subject = frame.subject is not None and frame.subject.head is verb
    words = set(phrases.words[len(frame.auxiliaries) : None if owns_subject else own])
    if frame.antecedent:
        words = {word for word in words if word.index > frame.antecedent.index or word is verb}
    return Clause(eventuality, verb, sorted(words, key=lambda word: word.index))


def _subject(root: Draft, verb: Word, frame: VerbFrame, phrases: Phrases) -> list[Draft]:
    subject = frame.subject
    role = "nsubjpass" if root.child("auxpass") else "nsubj"
    if root.child("expl"):
        return [phrases.argument(subject, "attr")] if subject else []
    if subject is None:
        return [] if frame.subjectless else [Draft("you", role, "PRP", -1, "you")]
    if subject is not frame.gap and not frame.given and not _can_be_subject(subject, verb):
        raise IncompleteError
    if subject.tag == "PRP$":
        return [Draft(_OWNERS.get(subject.lower, "it"), role, "PRP", -1, _OWNERS.get(subject.lower, "it"))]
    if subject.tag == "VBG":
        gerund = phrases.verb(subject, role)
        gerund.lemma = subject.lower
        return [gerund]
    phrase = phrases.argument(subject, role, together=_is_collective(verb))
    if subject.dependency == "poss":
        phrase.children = [c for c in phrase.children if c.dependency != "case"]
    return [phrase]


def _can_be_subject(word: Word, verb: Word) -> bool:
    """Whether the parser's subject is credible."""
    if abs(verb.index - word.index) > MAX_SUBJECT_DISTANCE or word.lower in _NEVER_SUBJECTS:
        return False
    closers = (c for c in (*verb.children, *word.children) if c.tag == "''")
    if verb.lemma in lexicon.SPEECH and any(word.index < c.index < verb.index for c in closers):
        # In '"Tom!" cried Ann', Tom is what was cried.
        return False
    if word.tag == "PRP":
        return not is_reflexive(word) and (verb.tag != "VBZ" or word.lower not in ("i", "you", "we", "they"))
    if child(word, "neg") and child(word, "det") and has(word, ("the",)):
        # "Had not the rifle swung" is a condition, in which the rifle did swing.
        return False
    # What stands before a comma is an introduction that the parser has mislabelled, and no rival.
    comma = max((c.index for c in verb.children if c.tag in (",", ":") and c.index < word.index), default=-1)
    rivals = (
        c
        for c in verb.children
        if c.dependency in SUBJECTS and c is not word and c.tag[0] in "NP" and not is_reflexive(c)
    )
    is_noun = word.tag in _SUBJECT_TAGS or word.lower == "that" or child(word, "det", "poss") is not None
    return is_noun and not any(rival.index > comma for rival in rivals)


def _is_collective(verb: Word) -> bool:
    """Whether conjoined subjects act as one: they meet, are friends, or lose their way."""
    for word in verb.children:
        plural = has(word, ("our", "other", "their")) or (word.dependency == "attr" and word.tag == "NNS")
        if word.index > verb.index and (plural or word.lemma in lexicon.COLLECTIVE):
            return True
    return verb.lemma in lexicon.COLLECTIVE
