"""What grammar settles, so that the noise and the gaps of the training data cannot."""

from itertools import pairwise

from aser_rdf.extraction.causes.denials import is_rejected
from aser_rdf.extraction.discourse.candidates import ConnectiveMatch
from aser_rdf.extraction.discourse.lexicon import REJECTING, UNAMBIGUOUS, ConnectiveKind
from aser_rdf.extraction.discourse.trees import Context, first_subject, heads_clause, marker_of
from aser_rdf.extraction.eventualities.grammar import is_asking, is_negative, is_progressive
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

#: No edge joins verbs more characters apart than this.
MAX_DISTANCE = 400
#: The parse of a sentence with more words than this, and a semicolon, is trusted less.
LONG_SENTENCE = 45
_COMPARISON_REACH = 7

#: Before a clause these also compare, ask, or give the subject of an infinitive.
_MANY_USES = frozenset({"as", "for", "like", "whether"})
_STATIVE = frozenset({"be", "believe", "have", "know", "like", "love", "need", "seem", "want", "wish"})
_DURATIONS = frozenset({"age", "ago", "day", "hour", "long", "minute", "month", "time", "week", "while", "year"})
#: After these, "but" means "except".
_QUANTIFIERS = frozenset({"all", "any", "anybody", "anything", "every", "no", "nobody", "none", "not", "nothing"})
#: After these, "then" means "in that case" or belongs to an idiom.
_BEFORE_INFERENCE = frozenset({"alright", "even", "fine", "ok", "okay", "only", "well", "why"})
#: A connective, the next word and a verb that together join no events.
_IDIOMS = frozenset({
    ("as", "it", "happen"), ("as", "it", "turn"), ("as", "you", "know"), ("as", "you", "see"), ("as", "i", "say"),
    ("if", "you", "please"), ("if", "you", "recollect"), ("if", "you", "remember"), ("when", "it", "come"),
})  # fmt: skip
#: The tags of what may stand between two clauses, and of the sentence's edge.
_BREAKS = frozenset({",", ":", "``", "CC", ""})


def is_plain(candidate: ConnectiveMatch, context: Context) -> bool:
    """Whether a candidate is a connective beyond doubt."""
    top, clause = candidate.top, candidate.introduced
    opens_clause = clause in context.stated and clause.index > top.index
    if candidate.name in UNAMBIGUOUS:
        return (
            bool(context.verbs) if candidate.kind is ConnectiveKind.ADVERBIAL else opens_clause or heads_clause(clause)
        )
    if candidate.name == "that is":
        return candidate.before.tag in _BREAKS and candidate.after.tag == ","
    if candidate.name in _MANY_USES:
        return _is_causal_for(candidate)
    joins = top.dependency == "cc" or (top.dependency == "mark" and clause.dependency == "advcl")
    return joins and opens_clause and clause.head in context.stated


def possible_senses(candidate: ConnectiveMatch) -> tuple[RelationType | None, ...]:
    clause = candidate.introduced
    if candidate.name in ("so", "so that") and any(word.tag == "VBD" for word in (clause, *clause.children)):
        # A purpose has a modal; a plain past tense says what came about.
        return (RelationType.RESULT,)
    if candidate.name == "since" and clause.head and _spans_time(clause.head) and candidate.before.tag != ",":
        return (RelationType.SUCCESSION,) if clause.tag in ("VBD", "VBN") else candidate.senses
    if candidate.name == "while" and is_progressive(clause) and not (clause.head and is_progressive(clause.head)):
        return (RelationType.SYNCHRONOUS,)
    if candidate.name == "as" and heads_clause(clause) and first_subject(clause):
        # An event gives the time, and a state the reason: "as he spoke", "as he had the key".
        if _is_stative(clause):
            return RelationType.REASON, None
        if clause.tag == "VBD":
            return RelationType.SYNCHRONOUS, None
    return (RelationType.REASON,) if _is_causal_for(candidate) else candidate.senses


def _spans_time(verb: Word) -> bool:
    """Whether a clause is in the perfect, or measures time: "it is long", "it was two years"."""
    if verb.lemma == "be" and any(child.lemma in _DURATIONS for child in verb.children):
        return True
    return verb.lower == "been" or any(child.dependency == "aux" and child.lemma == "have" for child in verb.children)


def _is_stative(verb: Word) -> bool:
    return verb.lemma in _STATIVE or any(c.tag == "MD" or c.dependency == "neg" for c in verb.children)


def _is_causal_for(candidate: ConnectiveMatch) -> bool:
    """As in "he ate, for he was hungry", which is common in books and rare in the training data."""
    if candidate.name != "for" or candidate.before.tag not in _BREAKS or candidate.top.dependency not in ("cc", "mark"):
        return False
    clause = candidate.introduced
    is_finite = heads_clause(clause) and not any(child.tag == "TO" for child in clause.children)
    return is_finite and clause.index > candidate.top.index and first_subject(clause) is not None


def opens_new_clause(candidate: ConnectiveMatch, context: Context) -> bool:
    """Whether a subordinate clause must precede its main clause, as it does in "he left; when it rained, ..."."""
    before = context.word(candidate.before.index - 1) if candidate.before.tag == "," else candidate.before
    is_conjunct = candidate.introduced.dependency == "conj" and marker_of(candidate.introduced.head or before)
    opens = before.lower in (";", "and", "but", "for", "so", "that") and before.tag in (":", "CC", "IN")
    return opens and not is_conjunct and candidate.name not in ("although", "because", "so that", "though", "whereas")


def may_join(candidate: ConnectiveMatch, arg1: Word, arg2: Word, context: Context) -> bool:
    """Whether the arguments that the models chose may have an edge."""
    if candidate.kind is ConnectiveKind.COORDINATOR:
        fits = _fits_coordinator(candidate, arg2, context)
    elif candidate.kind is ConnectiveKind.ADVERBIAL:
        fits = _fits_adverbial(candidate, arg2, context)
    else:
        fits = _fits_subordinator(candidate, arg1, arg2)
    if not fits or _is_denied(candidate, arg1, arg2, context):
        return False
    if _compares(candidate, context) or _changes_voice(arg1, arg2, context):
        return False
    if candidate.senses == (RelationType.PRECEDENCE,) and _is_only_thought(arg2, candidate):
        return False
    if candidate.kind is not ConnectiveKind.SUBORDINATOR and _is_side_clause(arg1, arg2):
        return False
    if arg2 is not candidate.introduced and _is_side_clause(arg2, arg1):
        return False
    return _are_near(candidate, arg1, arg2, context)


def _is_denied(candidate: ConnectiveMatch, arg1: Word, arg2: Word, context: Context) -> bool:
    """Whether the link itself is negated: "not because he was ill", "did not sign it or mail it"."""
    if candidate.name == "or":
        subject = first_subject(arg1)
        return first_subject(arg2) is None and any(is_negative(word) for word in (arg1, subject) if word)
    return RelationType.REASON in candidate.senses and is_rejected(candidate.parts[0][0], context.words)


def _is_only_thought(verb: Word, candidate: ConnectiveMatch) -> bool:
    """In "then he remembered that it was locked", it is the remembering that came next."""
    return verb.dependency == "ccomp" and verb.head is not None and candidate.top.index < verb.head.index < verb.index


def _is_side_clause(verb: Word, other: Word) -> bool:
    """Whether a verb only describes a noun, in a clause that the other argument is no part of."""
    if verb.dependency not in ("acl", "relcl") or marker_of(verb):
        return False
    above: Word | None = other
    while above and above is not verb:
        above = above.head
    return above is None


def _changes_voice(arg1: Word, arg2: Word, context: Context) -> bool:
    """Whether one verb is quoted and the other is the narrator's, as in 'he turned and said, "I remember"'."""
    start, end = sorted((arg1.start, arg2.start))
    marks = [word for word in context.words if start < word.start < end and word.text == '"']
    return arg1.start >= context.words[0].start and len(marks) % 2 == 1


def _compares(candidate: ConnectiveMatch, context: Context) -> bool:
    """Whether a clause is the measure of a comparison: "as fast as they could", "the same as when she left"."""
    second = candidate.top if candidate.name == "as" else candidate.before
    earlier = context.words[max(second.index - _COMPARISON_REACH, 0) : max(second.index, 0)]
    return second.lower == "as" and any(
        word.lower in ("same", "such") or (word.lower in ("as", "so") and word.tag == "RB") for word in earlier
    )


def _fits_coordinator(candidate: ConnectiveMatch, arg2: Word, context: Context) -> bool:
    if candidate.name == "so" and candidate.after.lower in ("far", "long", "many", "much", "on", "to"):
        return False
    if candidate.name == "so" and candidate.before.lower in ("even", "if"):
        return False
    between = context.words[candidate.top.index + 1 : arg2.index]
    if any(word.lower == "but" for word in between):
        return False
    if candidate.name == "but" and (candidate.before.lower in _QUANTIFIERS or candidate.top.tag != "CC"):
        return False
    verb = candidate.introduced
    if verb is not arg2 and verb.lemma in ("say", "tell") and first_subject(verb) is None:
        # In "he rose and said that it rained", what is joined is the saying.
        return False
    # A clause with a link of its own is not this one's: "tea and milk, and she left".
    return not any(word.text == ";" or (word.tag == "CC" and earlier.tag == ",") for earlier, word in pairwise(between))


def _fits_adverbial(candidate: ConnectiveMatch, arg2: Word, context: Context) -> bool:
    if candidate.name == "then" and not _is_temporal_then(candidate, context):
        return False
    if candidate.name == "rather" and any(child.lower in ("would", "'d", "had") for child in arg2.children):
        return False
    if candidate.before.tag in _BREAKS:
        return True
    if candidate.before.tag == "-LRB-" and candidate.after.tag == "VBN":
        # "The pick (previously owned by another club)".
        return False
    if marker_of(arg2) not in ("", "that"):
        return False
    # Inside a clause, "still" mostly means "even now", and no adverb belongs to the next conjunct.
    own = candidate.introduced
    return candidate.name != "still" and not (
        own.index < candidate.top.index < arg2.index and arg2.dependency == "conj"
    )


def _is_temporal_then(candidate: ConnectiveMatch, context: Context) -> bool:
    """False for "Well then, go", "I will stay then" and "now and then"."""
    before, earlier = candidate.before, context.word(candidate.top.index - 2)
    if candidate.after.tag in (".", "") or before.tag == "``" or (earlier.lower, before.lower) == ("now", "and"):
        return False
    return (earlier if before.tag == "," else before).lower not in _BEFORE_INFERENCE


def _fits_subordinator(candidate: ConnectiveMatch, arg1: Word, arg2: Word) -> bool:
    name, before = candidate.name, candidate.before
    asks = is_asking(arg1) and (before is arg1 or arg1.lemma in ("ask", "be", "wonder"))
    if name in ("if", "whether") and arg1.start < arg2.start and (asks or arg2.lemma == "please"):
        return False
    if name != "though" and (subject := first_subject(arg2)) and subject.index < candidate.top.index:
        # A subordinator precedes its whole clause. In "as I have before observed" it is an adverb.
        return False
    if name in REJECTING and first_subject(arg2) and arg2.tag != "VBG":
        # The option that was turned down has no eventuality, and the main clause cannot stand in for it.
        return False
    if (name, candidate.after.lower, arg2.lemma) in _IDIOMS:
        return False
    if name == "though" and candidate.after.lower in ("because", "how", "that", "when"):
        return False
    if name == "when" and before.lower in ("about", "as", "of", "to"):
        return False
    if before.lemma == "be" and before is not arg1:
        # "The best part is when ..." makes the clause a predicate.
        return False
    if arg1.start > arg2.start:
        # A preposed clause opens a clause; it does not continue the one before.
        continues = before.pos in ("ADJ", "NOUN", "PRON", "PROPN", "VERB") and before.dependency != "npadvmod"
        return (before is arg1.head or not continues) and arg2.dependency != "relcl"
    if name == "as":
        return first_subject(arg2) is not None
    # In "I had a boss once that ...", it is an adverb.
    return candidate.top.tag != "RB" or name not in ("after", "before", "once", "since") or arg2 is candidate.introduced


def _are_near(candidate: ConnectiveMatch, arg1: Word, arg2: Word, context: Context) -> bool:
    """Whether two verbs are near enough to trust the parse. Long literary sentences are seldom parsed right."""
    start, end = sorted((arg1.start, arg2.start))
    if end - start > MAX_DISTANCE:
        return False
    if len(context.words) <= LONG_SENTENCE or not any(word.text == ";" for word in context.words):
        return True
    # A clause that stands between the two could as well be Arg1. One such rival is tolerated.
    rivals = [v for v in context.verbs if start < v.start < end and v is not arg2.head and first_subject(v)]
    # None is, where Arg2 has no subject of its own or its connective is a loose one, like "as" or "then".
    # Such a clause nearly always continues the one just before it.
    is_loose = first_subject(arg2) is None or candidate.name == "as" or candidate.kind is ConnectiveKind.ADVERBIAL
    return len(rivals) <= (0 if is_loose and candidate.name not in UNAMBIGUOUS else 1)
