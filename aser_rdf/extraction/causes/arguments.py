"""Finding the two sides of a signal in a tree that the parser may have got partly wrong."""

from collections.abc import Iterator
from operator import attrgetter

from aser_rdf.extraction.causes.meanings import QUANTITIES, STATIVE, VAGUE_NOUNS, is_eventive, meaning_of
from aser_rdf.extraction.causes.statements import End
from aser_rdf.extraction.eventualities.grammar import child, has, is_finite, is_negative, is_verb, subject_of
from aser_rdf.extraction.syntax import Word

#: No search climbs or descends more steps than this.
MAX_STEPS = 8
RELATIVES = ("which", "that", "who")
REPORTING = frozenset({"appear", "believe", "conclude", "confirm", "determine", "discover", "find", "indicate",
                        "report", "reveal", "say", "show", "state", "think"})  # fmt: skip


def phrase_after(last: Word, words: list[Word]) -> Word | None:
    """The head of the phrase that starts just after a signal, whatever the parser has attached it to."""
    word = words[last.index + 1] if last.index + 1 < len(words) else None
    if word is None or word.tag in (",", ".", "CC"):
        return None
    for _ in range(MAX_STEPS):
        if word.head is None or word.head.index <= last.index:
            return word if word.head else None
        word = word.head
    return None


def as_end(word: Word | None) -> End | None:
    """What a phrase is about: the leak in "one of the leaks", the event in "gas migrating" and "the fact that ..."."""
    for _ in range(2):
        if (
            word
            and (word.lemma in QUANTITIES or word.tag == "CD")
            and not _has_changed(word)
            and (whole := object_of(word, "of"))
        ):
            word = whole
    if word and word.lemma in VAGUE_NOUNS and (listed := child(word, "appos")):
        # "The following factors: heat and damp".
        word = listed
    if word is None or (word.tag[0] not in "NVP" and word.tag not in ("JJ", "CD")):
        return None
    if is_verb(word):
        return End(word, subject_of(word))
    clause = child(word, "acl")
    if clause and word.lemma == "fact":
        return End(clause, subject_of(clause))
    if word.dependency == "pobj" and word.head and (clause := clause or _next_to(word, word.head.children)):
        return End(clause, word) if _is_gerund_of(clause, word) else End(word)
    return End(word)


def end_at(word: Word | None, words: list[Word]) -> End | None:
    """As ``as_end``, for the object of a preposition, whose gerund the parser may have hung anywhere."""
    end = as_end(word)
    if end and end.word.tag[0] == "N" and end.word.dependency == "pobj" and not is_eventive(end.word):
        following = next((each for each in words[end.word.index + 1 :][:2] if each.tag != "RB"), None)
        if following and following.tag == "VBG" and following.lemma in ("be", "become", "fail", "get"):
            verb = following.head if following.dependency == "auxpass" and following.head else following
            return End(verb, end.word)
    return end


def _has_changed(quantity: Word) -> bool:
    """In "a reduced number of cells", the number is the point."""
    return any(c.dependency == "amod" and c.tag in ("JJR", "VBG", "VBN") for c in quantity.children)


def _next_to(word: Word, siblings: list[Word]) -> Word | None:
    return next((other for other in siblings if other.index == word.index + 1), None)


def _is_gerund_of(verb: Word, noun: Word) -> bool:
    gerund = verb.tag == "VBG" or has(verb, ("being",))
    near = 0 < verb.index - noun.index <= 1 + len([c for c in verb.children if c.index < verb.index])
    return gerund and near and not is_eventive(noun) and verb.lemma not in ("cause", "result", "lead", "contain")


def object_of(word: Word, *prepositions: str) -> Word | None:
    for dependent in word.children:
        if dependent.lower in prepositions and dependent.index > word.index:
            return child(dependent, "pobj", "pcomp")
    return None


def listed_with(noun: Word) -> Iterator[Word]:
    """A noun and those before it in a list, whose "no" it shares."""
    yield noun
    while noun.dependency == "conj" and noun.head:
        yield (noun := noun.head)


def eventive_above(noun: Word) -> Word | None:
    """The noun, or the nearest one that it describes, that names an event or a state: "damage to the pipe"."""
    for _ in range(4):
        if is_eventive(noun):
            return noun
        if noun.tag == "NN" and not meaning_of(noun).lineage and noun.head and noun.head.lower != "of":
            # A term that WordNet lacks is most often a disease's name: "a drug for kuru".
            return None
        if noun.dependency != "pobj" or noun.head is None or noun.head.head is None or noun.head.head.tag[0] != "N":
            break
        noun = noun.head.head
    return None


def verb_above(word: Word) -> Word | None:
    above = word.head
    for _ in range(MAX_STEPS):
        if above is None or (is_verb(above) and above.dependency not in ("amod", "acomp", "prep")):
            return above
        above = above.head
    return None


def doer_of(verb: Word) -> Word | None:
    """A verb's subject, which it may share with the verb above it, or take from the noun that it describes."""
    for _ in range(MAX_STEPS):
        subject = subject_of(verb)
        if verb.dependency in ("acl", "relcl") and (subject.lower in RELATIVES if subject else not has(verb, ("to",))):
            # A participle far into a phrase is seldom about the noun just before it.
            return verb.head if subject or (verb.head and verb.head.dependency != "pobj") else None
        if subject or (above := verb_above(verb)) is None:
            return subject
        if child(verb, "auxpass") and verb.dependency not in ("conj", "xcomp"):
            return None
        if verb.dependency == "xcomp" and above.lemma != "use" and (patient := child(above, "dobj")):
            return patient
        verb = above
    return None


def means_of(verb: Word) -> End:
    """What serves a purpose: a verb's event, or the tool in "a crane was used to lift it"."""
    doer = doer_of(verb)
    is_tool = verb.lemma == "use" and verb.tag == "VBN" and not child(verb, "dobj") and doer and doer.tag[0] == "N"
    return End(doer) if doer and is_tool else End(verb, doer)


def is_past(verb: Word) -> bool:
    """Whether a verb tells of one occasion in the past, by its own tense or by one that it shares."""
    for _ in range(MAX_STEPS):
        if is_finite(verb) or (above := verb_above(verb)) is None:
            break
        verb = above
    return verb.tag == "VBD" or any(c.tag == "VBD" and c.dependency in ("aux", "auxpass") for c in verb.children)


def is_one_event(verb: Word) -> bool:
    """Whether a verb tells that something happened, once and in the past."""
    return verb.lemma not in STATIVE and verb.tag in ("VBD", "VBN") and is_past(verb) and not is_negative(verb)


def event_before(word: Word) -> End | None:
    """The event that has just been told when a participle or a "which" takes it up."""
    verb = verb_above(word)
    for _ in range(MAX_STEPS):
        if verb is None or not _is_background(verb) or (above := verb_above(verb)) is None:
            break
        verb = above
    if verb is None or verb.index > word.index:
        return None
    event = latest_event(verb, word.start)
    if event.subject and event.subject.lemma == "cause" and (cause := child(event.word, "attr")):
        # "The cause was rust, resulting in a leak".
        return End(cause)
    return event


def _is_background(verb: Word) -> bool:
    """Whether a verb only sets the scene or describes a noun: "while operating a forklift"."""
    if verb.dependency == "conj" and verb.head and is_verb(verb.head) and not is_finite(verb):
        return _is_background(verb.head)
    if verb.dependency == "relcl":
        return verb.lemma in ("be", "have") or not has(verb, ("which",))
    return has(verb, ("while",)) or (verb.dependency in ("acl", "advcl", "pcomp") and not is_finite(verb))


def latest_event(verb: Word, limit: int) -> End:
    """The last of a verb and those that carry its story on, short of an offset: "fell" in "slipped and fell"."""
    for _ in range(MAX_STEPS):
        # The parser hangs a "when" clause from the nearest verb: "was trying to lift it when it fell".
        parts = [c for c in verb.children if c.dependency in ("advcl", "xcomp") and not is_finite(c)]
        below = [*(c for part in parts for c in part.children if is_finite(c)), *verb.children]
        later = sorted(
            (c for c in below if verb.start < c.start < limit and _continues(c, verb)), key=attrgetter("start")
        )
        if not later:
            break
        verb = later[-1]
    return End(verb, doer_of(verb))


def _continues(word: Word, verb: Word) -> bool:
    if not is_verb(word):
        return False
    if word.dependency == "ccomp":
        return verb.lemma in REPORTING and is_finite(word)
    return word.dependency == "conj" or (word.dependency == "advcl" and is_past(word) and has(word, ("when",)))


def event_meant(verb: Word, previous: Word | None) -> End | None:
    """The event that "this" or "that" stands for as a verb's subject. ``previous`` heads the sentence before."""
    opening = [c for c in verb.children if c.index < verb.index and c.dependency in ("advcl", "ccomp") and is_finite(c)]
    if opening:
        return latest_event(opening[-1], verb.start)
    if verb.head and verb.dependency in ("conj", "parataxis", "advcl", "relcl"):
        return event_before(verb)
    return latest_event(previous, verb.start) if previous and is_verb(previous) else None
