"""What grammar settles, so that the noise and the gaps of the training data cannot."""

from aser_rdf.extraction.discourse.candidates import Candidate
from aser_rdf.extraction.discourse.lexicon import UNAMBIGUOUS, Kind
from aser_rdf.extraction.discourse.trees import Context, is_verb, subject_of
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

#: No edge joins verbs more characters apart than this.
MAX_DISTANCE = 300
#: The parse of a sentence with more words than this is trusted less.
LONG_SENTENCE = 45
_COMPARISON_REACH = 7

#: Before a clause these also compare, ask, or give the subject of an infinitive.
_MANY_USES = frozenset({"as", "for", "like", "whether"})
#: After these, "if" opens a question and not a condition.
_ASKING = frozenset({"ask", "care", "check", "doubt", "know", "matter", "remember", "see", "wonder"})
#: The tags of what may stand between two clauses, and of the sentence's edge.
_BREAKS = frozenset({",", ":", "``", "CC", ""})


def is_plain(candidate: Candidate, context: Context) -> bool:
    """Whether a candidate is a connective beyond doubt."""
    top, clause = candidate.top, candidate.introduced
    opens_clause = clause in context.stated and clause.index > top.index
    if candidate.name in UNAMBIGUOUS:
        return bool(context.verbs) if candidate.kind is Kind.ADVERBIAL else opens_clause or is_verb(clause)
    if candidate.name == "that is":
        return candidate.before.tag in _BREAKS and candidate.after.tag == ","
    if candidate.name in _MANY_USES:
        return _is_causal_for(candidate)
    joins = top.dependency == "cc" or (top.dependency == "mark" and clause.dependency == "advcl")
    return joins and opens_clause and clause.head in context.stated


def possible_senses(candidate: Candidate) -> tuple[RelationType | None, ...]:
    clause = candidate.introduced
    if candidate.name in ("so", "so that") and any(word.tag == "VBD" for word in (clause, *clause.children)):
        # A purpose has a modal; a plain past tense says what came about.
        return (RelationType.RESULT,)
    if candidate.name == "since" and clause.tag == "VBD" and clause.head and _is_perfect(clause.head):
        return (RelationType.SUCCESSION,)
    return (RelationType.REASON,) if _is_causal_for(candidate) else candidate.senses


def _is_perfect(verb: Word) -> bool:
    return any(child.dependency == "aux" and child.lemma == "have" for child in verb.children)


def _is_causal_for(candidate: Candidate) -> bool:
    """As in "he ate, for he was hungry", which is common in books and rare in the training data."""
    if candidate.name != "for" or candidate.before.tag not in _BREAKS or candidate.top.dependency not in ("cc", "mark"):
        return False
    clause = candidate.introduced
    is_finite = is_verb(clause) and not any(child.tag == "TO" for child in clause.children)
    return is_finite and clause.index > candidate.top.index and subject_of(clause) is not None


def may_join(candidate: Candidate, arg1: Word, arg2: Word, context: Context) -> bool:
    """Whether the arguments that the models chose may have an edge."""
    if candidate.kind is Kind.COORDINATOR:
        fits = _fits_coordinator(candidate, arg2, context)
    elif candidate.kind is Kind.ADVERBIAL:
        fits = _fits_adverbial(candidate, arg2)
    else:
        fits = _fits_subordinator(candidate, arg1, arg2)
    return fits and not _compares(candidate, context) and _are_near(candidate, arg1, arg2, context)


def _compares(candidate: Candidate, context: Context) -> bool:
    """Whether a clause is the measure of a comparison: "as fast as they could", "the same as when she left"."""
    second = candidate.top if candidate.name == "as" else candidate.before
    earlier = context.words[max(second.index - _COMPARISON_REACH, 0) : max(second.index, 0)]
    return second.lower == "as" and any(
        word.lower == "same" or (word.lower, word.tag) == ("as", "RB") for word in earlier
    )


def _fits_coordinator(candidate: Candidate, arg2: Word, context: Context) -> bool:
    if candidate.name == "so" and candidate.after.lower in ("far", "long", "many", "much", "on", "to"):
        return False
    return not any(word.lower == "but" for word in context.words[candidate.top.index + 1 : arg2.index])


def _fits_adverbial(candidate: Candidate, arg2: Word) -> bool:
    if candidate.before.tag in _BREAKS:
        return True
    # Inside a clause, "still" mostly means "even now", and no adverb belongs to the next conjunct.
    own = candidate.introduced
    return candidate.name != "still" and not (
        own.index < candidate.top.index < arg2.index and arg2.dependency == "conj"
    )


def _fits_subordinator(candidate: Candidate, arg1: Word, arg2: Word) -> bool:
    name, before = candidate.name, candidate.before
    if name in ("if", "whether") and before is arg1 and arg1.lemma in _ASKING:
        return False
    if before.lemma == "be" and before is not arg1:
        # "The best part is when ..." makes the clause a predicate.
        return False
    if arg1.start > arg2.start:
        # A preposed clause opens a clause; it does not continue the one before.
        continues = before.pos in ("ADJ", "NOUN", "PRON", "PROPN", "VERB") and before.dependency != "npadvmod"
        return (before is arg1.head or not continues) and arg2.dependency != "relcl"
    if name == "as":
        return subject_of(arg2) is not None
    # In "I had a boss once that ...", it is an adverb.
    return candidate.top.tag != "RB" or name not in ("after", "before", "once", "since") or arg2 is candidate.introduced


def _are_near(candidate: Candidate, arg1: Word, arg2: Word, context: Context) -> bool:
    """Whether two verbs are near enough to trust the parse. Long literary sentences are seldom parsed right."""
    start, end = sorted((arg1.start, arg2.start))
    if len(context.words) <= LONG_SENTENCE:
        return end - start <= MAX_DISTANCE
    # Each clause in between is a rival for Arg1, the more so where Arg2 takes its subject or its time from there.
    rivals = [verb for verb in context.verbs if start < verb.start < end and verb is not arg2.head and subject_of(verb)]
    leans = subject_of(arg2) is None or candidate.name == "as" or candidate.kind is Kind.ADVERBIAL
    return end - start <= MAX_DISTANCE and len(rivals) <= (0 if leans and candidate.name not in UNAMBIGUOUS else 1)
