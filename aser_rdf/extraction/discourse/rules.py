"""What grammar settles, so that the noise and the gaps of the training data cannot."""

from aser_rdf.extraction.discourse.candidates import Candidate
from aser_rdf.extraction.discourse.lexicon import UNAMBIGUOUS, Kind
from aser_rdf.extraction.discourse.trees import Context, is_verb, subject_of
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

#: No edge joins verbs more characters apart than this.
MAX_DISTANCE = 160

#: Before a clause these also compare, ask, or give the subject of an infinitive.
_MANY_USES = frozenset({"as", "for", "like", "whether"})
_PAUSES = frozenset({",", ":", ""})


def is_plain(candidate: Candidate, context: Context) -> bool:
    """Whether a candidate is a connective beyond doubt."""
    top, clause = candidate.top, candidate.introduced
    opens_clause = clause in context.stated and clause.index > top.index
    if candidate.name in UNAMBIGUOUS:
        return (
            bool(context.verbs)
            if candidate.kind is Kind.ADVERBIAL
            else opens_clause or is_verb(clause)
        )
    if candidate.name == "that is":
        return candidate.before.tag in _PAUSES and candidate.after.tag == ","
    if (
        not opens_clause
        or clause.head not in context.stated
        or candidate.name in _MANY_USES
    ):
        return False
    return top.dependency == "cc" or (
        top.dependency == "mark" and clause.dependency == "advcl"
    )


def possible_senses(candidate: Candidate) -> tuple[RelationType | None, ...]:
    clause = candidate.introduced
    if candidate.name == "so that" and any(
        word.tag == "VBD" for word in (clause, *clause.children)
    ):
        # A purpose has a modal; a plain past tense says what came about.
        return (RelationType.RESULT,)
    return candidate.senses


def is_direct(candidate: Candidate, arg1: Word, arg2: Word, context: Context) -> bool:
    """Whether two verbs are near enough to trust the parse. Long literary sentences are seldom parsed right."""
    start, end = sorted((arg1.start, arg2.start))
    if end - start > MAX_DISTANCE:
        return False
    has_subject = subject_of(arg2) is not None
    if candidate.name == "as" and not has_subject:
        return False
    # Each clause in between is a rival for Arg1. It matters most where Arg2 takes its subject or time from there.
    rivals = [
        verb
        for verb in (*context.earlier, *context.verbs)
        if start < verb.start < end and verb is not arg2.head and subject_of(verb)
    ]
    leans = (
        not has_subject or candidate.name == "as" or candidate.kind is Kind.ADVERBIAL
    )
    return len(rivals) <= (0 if leans and not candidate.name in UNAMBIGUOUS else 1)
