"""How likely one occurrence of an edge is to be right: its type, its direction and both its labels."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from aser_rdf.english import wordnet
from aser_rdf.extraction.causes import CausalStatement
from aser_rdf.extraction.causes.meanings import is_eventive
from aser_rdf.extraction.eventualities.grammar import child, is_finite, subject_of
from aser_rdf.extraction.links import ClauseLink
from aser_rdf.extraction.syntax import Clause, Sentence, Word
from aser_rdf.loglinear import LogLinear

SHIPPED = Path(__file__).with_name("confidence.tsv")
#: An edge is given from this confidence up.
MIN_CONFIDENCE = 0.55
#: A label that has dropped a dependent of one of these kinds may have lost its point.
_COMPLEMENTS = frozenset({"acomp", "attr", "ccomp", "dep", "dobj", "oprd", "xcomp"})
_EMBEDDED = frozenset({"acl", "dep", "pcomp", "relcl", "xcomp"})
_BREAKS = {",": "comma", ":": "semicolon or dash", "``": "quotation mark", "''": "quotation mark", "-LRB-": "bracket"}


class Calibrator:
    """A logistic regression on verdicts, by default with the shipped weights."""

    def __init__(self, weights: LogLinear | None = None) -> None:
        self._weights = weights or LogLinear.read(SHIPPED)

    def rate(self, links: Sequence[ClauseLink], sentence: Sentence, words: Sequence[Word]) -> list[ClauseLink]:
        """A sentence's links, each with its confidence. ``words`` are its own and those of the sentence before."""
        odds = (self._weights.probability(confidence_features(link, sentence, words)) for link in links)
        return [link._replace(confidence=round(chance, 2)) for link, chance in zip(links, odds, strict=True)]


def credible(links: Sequence[ClauseLink]) -> list[ClauseLink]:
    """The links that are likely enough, and the best of each connective, which is too plain a signal to ignore."""
    ranked = sorted(links, key=lambda link: link.confidence)
    best = {link.signal[0][0]: link for link in ranked if not isinstance(link.source, CausalStatement)}.values()
    return [link for link in links if link.confidence >= MIN_CONFIDENCE or link in best]


def confidence_features(link: ClauseLink, sentence: Sentence, words: Sequence[Word]) -> dict[str, float]:
    head, tail = link.head.verb, link.tail.verb
    start, end = sorted((head.start, tail.start))
    between = [word for word in words if start < word.start < end]
    names = ["bias", f"type={link.type}", *_source_features(link), *_end_features(link.head), *_end_features(link.tail)]
    names += [f"across {_BREAKS[word.tag]}" for word in between if word.tag in _BREAKS]
    if start < sentence.span.start:
        names.append("two sentences")
    elif head.head is tail or tail.head is head:
        names.append("joined in the tree")
    if len(between) == 1 and between[0].tag == "CC":
        names.append("listed verbs")
    if any(word.lower in ("i", "my", "me") or word.tag in ("``", "''") for word in sentence.words):
        names.append("speech")
    if any(word.tag == ":" for word in sentence.words):
        names.append("semicolon or dash")
    return dict.fromkeys(names, 1.0) | {
        "likelihood": 2 * math.log(max(link.source.likelihood, 0.1)),
        "distance": math.log((len(between) + 2) / 8),
        "verbs between": math.log1p(sum(word.tag[0] == "V" and word.dependency[:3] != "aux" for word in between)),
        "sentence length": math.log(len(sentence.words) / 25),
        "label length": math.log(max(len(link.head.words), len(link.tail.words), 1) / 6),
        "shared": math.log(link.weight),
    }


def _source_features(link: ClauseLink) -> list[str]:
    source = link.source
    if not isinstance(source, CausalStatement):
        return ["form=connective", "signal=" + " ".join(word.lower for word in source.connective[0])]
    form, signal = source.construction.form, source.construction.signal
    row = f"{form} {source.type}{'?' if source.is_doubtful else ''}"
    names = [f"form={form}", f"row={row}", f"route={source.route}", f"signal={form} {signal}"]
    if source.is_doubtful:
        names.append("doubtful")
    if link.head.verb is not source.head.word or link.tail.verb is not source.tail.word:
        names.append("later in a list")
    return names


def _end_features(clause: Clause) -> Iterator[str]:
    word, eventuality = clause.verb, clause.eventuality
    if eventuality.verb is None:
        yield "noun"
        if is_eventive(word):
            yield "eventive noun"
        if word.tag[0] != "N":
            yield "gerund"
        return
    subject = subject_of(word)
    if any(map(_is_mistagged, clause.words)):
        yield "unlikely tag"
    if eventuality.subject and not subject and word.head and word.head.dependency not in ("ROOT", "conj"):
        yield "subject from afar"
    if word.dependency not in ("ROOT", "advcl", "conj") or (word.head and word.head.dependency in _EMBEDDED):
        yield "embedded"
    yield f"subject={'own' if subject else 'lent' if eventuality.subject else 'none'}"
    yield f"role={word.dependency}"
    if subject and word.index - subject.index > 6:
        yield "distant subject"
    if eventuality.subject in ("it", "that", "there", "this") or (eventuality.subject == "you" and not subject):
        yield "empty subject"
    if len(eventuality.tokens) < 3:
        yield "short"
    if word.lemma in ("be", "have"):
        yield "state"
    if any(c.dependency in _COMPLEMENTS and c.index > word.index and c not in clause.words for c in word.children):
        yield "dropped complement"
    if any(each.tag[0] == "V" and each is not word and each.dependency[:3] != "aux" for each in clause.words):
        yield "several verbs"
    if word.dependency == "conj" and word.head and (word.head.tag != word.tag or not is_finite(word.head)):
        yield "unlike conjunct"
    if word.head and word.dependency == "ccomp" and word.head.index < word.index and not child(word, "mark"):
        yield "bare complement"


def _is_mistagged(word: Word) -> bool:
    """Whether a word is seldom the part of speech that the parser took it for."""
    if word.tag[:2] not in ("NN", "VB") or word.tag.startswith("NNP"):
        return False
    as_noun, as_verb = wordnet.frequency(word.lemma, "n"), wordnet.frequency(word.lemma, "v")
    return as_noun > 10 * as_verb if word.tag[0] == "V" else as_verb > 10 * as_noun
