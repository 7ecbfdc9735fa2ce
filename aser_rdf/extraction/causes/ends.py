"""From the words that head a statement's sides to eventualities."""

from collections.abc import Iterable, Sequence

from aser_rdf.extraction.causes import readings
from aser_rdf.extraction.causes.arguments import as_end, is_past, object_of
from aser_rdf.extraction.causes.constructions import Form
from aser_rdf.extraction.causes.meanings import is_eventive, meaning_of
from aser_rdf.extraction.causes.mishaps import is_ailment
from aser_rdf.extraction.causes.statements import CausalStatement, End
from aser_rdf.extraction.eventualities import factuality_of, modality
from aser_rdf.extraction.eventualities.grammar import (
    MAX_READINGS,
    child,
    conjuncts,
    has,
    is_finite,
    is_negative,
    is_verb,
    subject_of,
)
from aser_rdf.extraction.syntax import Clause, Word
from aser_rdf.model import Factuality, RelationType

#: The tail of these has not happened, or not yet.
_UNREALISED = (RelationType.PURPOSE, RelationType.PREVENTION, RelationType.CONDITION)


class Ends:
    """The eventualities at the ends of one sentence's statements: its clauses where they fit, and otherwise new ones.

    ``known`` holds the clauses of this sentence and of the one before, and ``start`` is where this one starts.
    """

    def __init__(self, known: Sequence[Clause], absorbed: set[Word], start: int) -> None:
        self._known, self._absorbed, self._start = known, absorbed, start
        self._made: dict[Word, list[Clause]] = {}

    def of(self, statement: CausalStatement) -> tuple[list[Clause], list[Clause]]:
        """The heads and the tails. Both are empty if either side cannot be read."""
        heads = self._side(statement.head, statement)
        tails = self._side(statement.tail, statement) if heads else []
        if not tails:
            return [], []
        if statement.type in _UNREALISED:
            for tail in tails:
                tail.factuality = Factuality.SUPPOSED
        return heads, tails

    def _side(self, end: End, statement: CausalStatement) -> list[Clause]:
        clauses = [clause for each in _members(end, statement) for clause in self._read(each, statement)]
        if not clauses and end.subject and end.subject.dependency == "pobj" and end.word.head is end.subject:
            # The call, where "a late call being made" cannot be read.
            clauses = self._read(End(end.subject), statement)
        # A bare verb, such as "fail" with nobody to do it, says nothing.
        clauses = [c for c in clauses if len(c.eventuality.tokens) > 1 or c.eventuality.verb is None]
        return list({clause.eventuality.label: clause for clause in clauses}.values())[:MAX_READINGS]

    def _read(self, end: End, statement: CausalStatement) -> list[Clause]:
        word = end.word
        found = self._made.get(word) or [clause for clause in self._known if _is_clause_of(end, clause, statement)]
        if not found and end is statement.head and is_verb(word) and not _stands_alone(end, statement):
            # The clause of "slide" in "it began to slide".
            return [clause for clause in self._known if word in clause.words and statement.anchor not in clause.words]
        if found or word.start < self._start:
            # A noun of the sentence before would be placed in this one, so its clause stands for it.
            return found or [clause for clause in self._known if word.tag[0] == "N" and word in clause.words]
        signal = statement.signal if statement.construction.form in (Form.COMPOUND, Form.ROLE) else ()
        made = self._made[word] = readings.read(end, self._absorbed.union(signal, _stray_items(word)))
        for clause in made:
            clause.factuality = _factuality(clause, statement)
        return made


def _is_clause_of(end: End, clause: Clause, statement: CausalStatement) -> bool:
    """False for "it cause pipe to leak", which is the signal's own clause, though its last verb stands for it."""
    is_signals = clause.eventuality.verb == statement.anchor.lemma != end.word.lemma
    return clause.verb is end.word and not end.is_predicate and not is_signals


def _stands_alone(end: End, statement: CausalStatement) -> bool:
    """Whether a verb that has no clause of its own may be given one, to be a statement's head."""
    verb = end.word
    if verb.dependency in ("nsubj", "csubj", "pobj", "pcomp", "attr") or statement.route.startswith("passive"):
        return True
    return is_finite(verb) and subject_of(verb) is not None


def _members(end: End, statement: CausalStatement) -> Iterable[End]:
    """An end and those that it lists: "burns and cuts", "injuries such as burns", "to slip and fall"."""
    word = end.word
    if is_verb(word) and not end.is_predicate:
        shares = end is statement.tail and not is_finite(word) and statement.construction.form is not Form.PARTICIPLE
        return [end, *(end._replace(word=other) for other in conjuncts(word)[1:] if shares)]
    if end.is_predicate:
        return [end._replace(word=other) for other in conjuncts(word) if other is word or not child(other, "dobj")]
    if _share_a_head(listed := conjuncts(word)):
        return [End(listed[-1])]
    other = statement.tail.word if end is statement.head else statement.head.word
    members = [*_own_conjuncts(word, other, statement), *_stray_items(word), *_parallel_phrases(word)]
    if word.head and word.head.lower == "of" and word.head.head and as_end(word.head.head) == end:
        # "Several kinds of illness, such as measles".
        members += _examples(word.head.head)
    members += [example for member in members for example in _examples(member)]
    return [end, *filter(None, map(as_end, members[1:]))]


def _share_a_head(nouns: list[Word]) -> bool:
    """True for "muscle, nerve and tendon damage", in which no muscle is caused."""
    *first, last = nouns
    parts = [c for c in last.children if c.dependency == "compound"]
    kinds = {meaning_of(noun).kind for noun in (*first, *parts[:1])}
    are_bare = all(noun.tag == "NN" and not child(noun, "det", "poss", "prep") for noun in first)
    return bool(first and parts) and are_bare and kinds == {"noun.body"} and is_eventive(last)


def _own_conjuncts(noun: Word, other: Word, statement: CausalStatement) -> list[Word]:
    """Those on a noun's side of the signal. In "cuts caused by wire and thorns", the parser joins thorns to cuts."""
    own = [each for each in conjuncts(noun) if not _is_across(each, noun, statement)]
    if other.tag[0] == "N" and other.index < noun.index and statement.route != "subject":
        own += [each for each in conjuncts(other) if _is_across(each, other, statement) and each.index > noun.index]
    return own


def _parallel_phrases(noun: Word) -> list[Word]:
    """The cold of "caused by heat or by cold", and the first of the two subjects that the parser gives some verbs."""
    head = noun.head
    if head and noun.dependency in ("nsubj", "nsubjpass"):
        return [c for c in head.children if c.dependency == noun.dependency and c is not noun and child(c, "cc")]
    if head is None or head.head is None or noun.dependency != "pobj":
        return []
    links = [c for c in (*head.children, *head.head.children) if c.dependency in ("agent", "conj")]
    repeated = [c for c in links if c.lower == head.lower and c.index > noun.index and not is_negative(c)]
    return [target for c in repeated if (target := child(c, "pobj"))]


def _is_across(word: Word, first: Word, statement: CausalStatement) -> bool:
    """Whether the signal stands between two words."""
    return bool(statement.signal) and first.index < statement.signal[0].index < word.index


def _stray_items(noun: Word) -> list[Word]:
    """The rest of a list that the parser has put inside its first item: "loss of balance, confusion and blindness"."""
    for preposition in noun.children if noun.tag[0] == "N" else ():
        inner = child(preposition, "pobj")
        if inner and not is_ailment(inner) and any(map(is_ailment, others := conjuncts(inner)[1:])):
            return others
    return []


def _examples(noun: Word) -> list[Word]:
    listing = next((c for c in noun.children if c.lower in ("including", "like") or has(c, ("such",))), None)
    example = object_of(noun, listing.lower) if listing else None
    return conjuncts(example) if example else []


def _factuality(clause: Clause, statement: CausalStatement) -> Factuality:
    """An end that only the statement gives is as certain as the statement."""
    word = clause.verb
    if is_verb(word) and is_finite(word) and subject_of(word) and word is not statement.anchor:
        return clause.factuality
    if statement.is_appended:
        signs = [modality.of_clause(statement.anchor), factuality_of(statement.head.word)]
    else:
        signs = list(map(factuality_of, (*statement.signal[:1], statement.anchor)))
    for factuality in signs:
        if factuality is not Factuality.ASSERTED:
            return Factuality.SUPPOSED if factuality is Factuality.COMMANDED else factuality
    first = word.head if word.dependency == "conj" and word.head else word
    one_of_several = has(first, ("or",)) and child(first, "conj") is not None and is_past(statement.anchor)
    is_risk = any(each.lemma in ("risk", "chance") for each in statement.signal) and word is not statement.head.word
    return Factuality.HEDGED if one_of_several or is_risk else Factuality.ASSERTED
