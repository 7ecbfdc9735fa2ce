"""The parser's habitual mistakes in sentences that state a cause. Each function corrects one kind, if it applies."""

from aser_rdf.english import wordnet
from aser_rdf.extraction.eventualities import lexicon
from aser_rdf.extraction.eventualities.grammar import (
    SUBJECTS,
    child,
    has,
    is_finite,
    is_infinitive,
    is_past,
    is_progressive,
    is_verb,
)
from aser_rdf.extraction.eventualities.repairs.editing import NOUN_DEPENDENTS, attach, is_below, replace_by
from aser_rdf.extraction.syntax import Word

#: Verbs that the parser takes for nouns, each with the preposition that it needs.
_NOUN_LIKE = {"cause": "", "trigger": "", "lead": "to", "result": "in"}
_PLACE_ADVERBS = frozenset({"above", "below", "beneath", "down", "inside", "off", "out", "over", "underneath"})
_BEFORE_BACK = frozenset({"broken", "fractured", "her", "his", "injured", "lower", "my", "their", "upper"})
_PERCEIVING = frozenset({"catch", "feel", "find", "hear", "notice", "observe", "see", "watch"})
_HURTING = frozenset({"break", "bruise", "fracture", "hurt", "injure", "sprain", "strain", "twist"})
_DAMAGE = frozenset({"damage", "harm", "injury"})
_COMPLETED_BY = {"as": lexicon.FINDING, "to": frozenset({"ascribe", "attribute", "trace"})}
_MAX_REACH = 12


def causal_verb(verb: Word, words: list[Word]) -> None:
    """The verb of "Fats cause heart disease" and "Rain and snow lead to floods", read as a noun."""
    if verb.lemma not in _NOUN_LIKE or not 0 < verb.index < len(words) - 2 or child(verb, "det", "poss"):
        return
    before, after, preposition = words[verb.index - 1], words[verb.index + 1], _NOUN_LIKE[verb.lemma]
    fits = after.lower == preposition if preposition else after.tag[0] in "NJ" or after.tag in ("DT", "VBG", "VBN")
    has_verb = any(word.tag in ("VBD", "VBP", "VBZ", "MD") and word.dependency != "relcl" for word in words)
    if not fits or has_verb or before.tag[0] != "N" or before.lemma in ("root", "failure") or words[-1].text != ".":
        return
    left = [word for word in words[: verb.index] if word.head is None or word.head.index >= verb.index]
    right = [word for word in words[verb.index + 1 :] if word.head is None or word.head.index <= verb.index]
    if verb.head:
        replace_by(next(word for word in words if word.head is None), verb, "dep")
    verb.tag, verb.pos, verb.dependency = "VBP" if verb.lower == verb.lemma else "VBZ", "VERB", "ROOT"
    subject = next((word for word in left if word.tag[0] == "N" and word.dependency not in NOUN_DEPENDENTS), None)
    attach(subject := subject or left[-1], verb, "nsubj")
    for word in left:
        if word is before and word is not subject:
            _complete_phrase(word, words, subject)
        elif word is not subject:
            attach(word, subject if before is subject else before)
    for word in right:
        if word.dependency == "punct" or word is right[0]:
            attach(word, verb, "punct" if word.dependency == "punct" else "prep" if preposition else "dobj")
        else:
            attach(word, right[0])


def _complete_phrase(noun: Word, words: list[Word], subject: Word) -> None:
    """Give a noun to the preposition or the conjunction before it: "doses of cocaine", "colds and flu"."""
    link = next((word for word in reversed(words[: noun.index]) if word.tag in ("IN", "CC")), None)
    if link is None or link.head is None or is_below(link, noun):
        attach(noun, subject, "dep")
    elif link.tag == "IN":
        attach(noun, link, "pobj")
    else:
        attach(noun, link.head, "conj")


def stray_outcome(verb: Word, words: list[Word]) -> None:
    """Hang "causing" or "resulting in" from the clause before it, where it has taken that clause's last word."""
    after = words[verb.index + 1] if 1 < verb.index < len(words) - 1 else None
    is_outcome = verb.lemma in lexicon.OUTCOMES and child(verb, "dobj", "ccomp") is not None
    if after is None or not (is_outcome or verb.lemma == "cause" or _NOUN_LIKE.get(verb.lemma) == after.lower):
        return
    before, head = words[verb.index - 1], verb.head
    earlier = (word for word in reversed(words[: verb.index]) if is_verb(word) and is_finite(word) and word.children)
    clause = next(earlier, None)
    if clause is None or head is None or clause.lemma == "be" or child(verb, "aux", "mark"):
        return
    if verb.dependency == "pcomp" and head is before and before.lower in _PLACE_ADVERBS:
        # "Fell to the ground below resulting in a fracture".
        before.tag, before.dependency = "RB", "advmod"
        attach(verb, clause, "advcl")
    elif before.head is verb and before.dependency in SUBJECTS and clause.lemma not in lexicon.TAKE_GERUND:
        # "Hit him resulting in a fracture", but not "saw him causing trouble".
        if before.tag == "PRP" and verb.dependency == "pcomp" and head.lower in ("at", "on", "onto"):
            attach(before, head, "pobj")
            attach(verb, clause, "advcl")
        elif before.tag == "PRP" and clause.lemma not in _PERCEIVING and not child(clause, "dobj") and head is clause:
            attach(before, clause, "dobj")
            attach(verb, clause, "advcl")
    elif verb.dependency == "amod" and before.head is verb and before.tag[0] == "N" and head.dependency == "pobj":
        # "A fitting on the meter causing ignition".
        attach(before, head.head or clause, "pobj")
        attach(verb, clause, "advcl")
        attach(head, verb, "dobj")


def caused_infinitive(verb: Word, words: list[Word]) -> None:
    """The "fail" of "caused the valve at the station to fail", hung from the station."""
    patient = child(verb, "dobj") if verb.lemma == "cause" else None
    if patient is None or child(verb, "ccomp", "xcomp"):
        return
    following = words[patient.index : patient.index + _MAX_REACH]
    outcome = next((word for word in following if is_verb(word) and word.dependency != "amod"), None)
    if outcome and is_infinitive(outcome) and outcome.head is not patient and patient.lemma not in _DAMAGE:
        attach(outcome, verb, "xcomp")


def found_to_be(copula: Word, words: list[Word]) -> None:
    """Give "be" its subject in "they determined the cause of the leak to be rust", where it is read as a purpose."""
    predicate = child(copula, "attr")
    if copula.lower != "be" or predicate is None or not is_infinitive(copula) or child(copula, *SUBJECTS):
        return
    earlier = reversed(words[max(copula.index - 2 * _MAX_REACH, 0) : copula.index])
    verb = next((word for word in earlier if is_verb(word) and child(word, *SUBJECTS, "dobj")), None)
    found = child(verb, "dobj") if verb and verb.lemma in lexicon.FINDING else None
    if verb and found and found.index < copula.index and "cause" in (found.lemma, predicate.lemma):
        attach(copula, verb, "ccomp")
        attach(found, copula, "nsubj")


def named_cause(link: Word, words: list[Word]) -> None:
    """Give the verb its "as" in "identified the cause of the leak as rust", and its "to" in "attributed ... to"."""
    noun = link.head if link.lower in _COMPLETED_BY and words[link.index - 1].lower != "such" else None
    while noun and not is_verb(noun) and noun.dependency != "dobj":
        noun = noun.head
    verb = noun.head if noun and noun.dependency == "dobj" else None
    is_of_cause = any(word and word.lemma == "cause" for word in (noun, child(link, "pobj")))
    if verb and is_of_cause and verb.lemma in _COMPLETED_BY[link.lower] and not has(verb, (link.lower,)):
        attach(link, verb)


def back_as_noun(word: Word, words: list[Word]) -> None:
    """The "back" of "a broken back" and "his lower back"."""
    before = words[word.index - 1]
    if word.lower != "back" or not word.index or before.lower not in _BEFORE_BACK:
        return
    if before.tag == "PRP":
        # "Injured her back", but not "drove her back".
        if before.head is None or before.head.lemma not in _HURTING or before.dependency != "dobj":
            return
        word.tag, word.pos, before.tag = "NN", "NOUN", "PRP$"
        replace_by(before, word, "poss")
        return
    if before.tag in ("VBD", "VBN") and before.head is not word:
        return
    word.tag, word.pos = "NN", "NOUN"
    if before.dependency in ("dobj", "pobj", "conj") and not is_below(before, word):
        replace_by(before, word, "amod")
        for dependent in list(before.children):
            attach(dependent, word)
    if before.lower == "lower":
        before.tag, before.lemma = "JJ", "lower"


def made_her(adjective: Word, words: list[Word]) -> None:
    """The "drowsy" of "it made her drowsy", read as something of hers."""
    verb, her = adjective.head, words[adjective.index - 1]
    if verb is None or verb.lemma not in ("leave", "make") or her.lower != "her" or her.head is not adjective:
        return
    if wordnet.frequency(adjective.lower, "a") > wordnet.frequency(adjective.lower, "n"):
        her.tag, her.dependency = "PRP", "nsubj"
        adjective.tag, adjective.pos, adjective.dependency = "JJ", "ADJ", "ccomp"


def interruption(verb: Word, _words: list[Word]) -> None:
    """Hang "when it fell" from "was lifting" in "he was lifting a beam to cut it when it fell"."""
    host = verb.head
    if host is None or host.index > verb.index or not has(verb, ("when",)) or not is_past(verb):
        return
    for _ in range(_MAX_REACH):
        if host is None or (is_finite(host) and host.dependency != "relcl"):
            break
        host = host.head
    if host and host is not verb.head and is_progressive(host) and is_past(host):
        attach(verb, host)
