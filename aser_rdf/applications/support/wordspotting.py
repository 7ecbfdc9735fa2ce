"""Finding where a text speaks of a commonsense phrase, such as "miss train" or "PersonX does not eat"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple, Self

from aser_rdf.english import wordnet
from aser_rdf.english.inflection import forms, lemmatize
from aser_rdf.english.spelling import ARTICLES, LIGHT_WORDS, NEGATORS, word_set, words_of
from aser_rdf.extraction.syntax import Sentence, Word

#: Words that a phrase and a text need not share.
_FILLERS = LIGHT_WORDS | ARTICLES | word_set("been being has had have s someone something themselves oneself yourself")
#: What is denied with the word above it: in "did not want to be late", both "be" and "late".
_COMPLEMENTS = word_set("acomp attr oprd xcomp")
#: A sentence that repeats a phrase's words has a great many ways to pick them.
_MAX_PICKS = 200


class Keywords(NamedTuple):
    words: tuple[str, ...]
    negated: bool

    @classmethod
    def of(cls, text: str) -> Self:
        """
        >>> Keywords.of("PersonX doesn't lose PersonX's job")
        Keywords(words=('lose', 'job'), negated=True)
        """
        words = words_of(text, without=frozenset())
        content = (word for word in words if word not in _FILLERS and word not in NEGATORS and word != "can")
        return cls(tuple(dict.fromkeys(content)), not NEGATORS.isdisjoint(words))


class Spot(NamedTuple):
    """The words of one sentence that say a phrase, in the phrase's order."""

    sentence: int
    words: tuple[Word, ...]
    negated: bool


class Text:
    def __init__(self, text: str, sentences: Sequence[Sentence]) -> None:
        self._text = text
        #: By spelling, and then by sentence.
        self._words: dict[str, dict[int, list[Word]]] = defaultdict(lambda: defaultdict(list))
        for number, sentence in enumerate(sentences):
            for word in sentence.words:
                for spelling in _spellings(word):
                    self._words[spelling][number].append(word)

    @property
    def spellings(self) -> set[str]:
        """Every form of every word."""
        return set(self._words)

    def spots(self, phrase: Keywords) -> Iterator[Spot]:
        """Where its words stand together, be it denied or not."""
        places = [self._words.get(word, {}) for word in phrase.words]
        for sentence in sorted(set(places[0]).intersection(*places[1:])):
            for words in islice(product(*(each[sentence] for each in places)), _MAX_PICKS):
                if len(set(words)) == len(words) and _are_one_phrase(words):
                    yield Spot(sentence, words, any(map(_is_denied, words)))

    def quote(self, spot: Spot) -> str:
        start, end = min(word.start for word in spot.words), max(word.end for word in spot.words)
        return " ".join(self._text[start:end].split())


def _spellings(word: Word) -> set[str]:
    part_of_speech = wordnet.part_of_speech(word.tag)
    lemmas = {word.lemma, lemmatize(word.lower, word.tag)}
    # ATOMIC inflects, but "building" is no form of a verb in the text, nor "better" of "good".
    inflected = (form for lemma in lemmas for form in forms(lemma, "n" if part_of_speech == "n" else "v"))
    found = {word.lower, *lemmas, *(inflected if part_of_speech in ("n", "v") else ())}
    return found | set(re.findall(r"\w+", word.lower))


def _are_one_phrase(words: Sequence[Word]) -> bool:
    """Whether only fillers lie between them in the tree, with none that follows a verb as that verb's subject."""
    reached, edge = {words[0]}, [words[0]]
    while edge:
        word = edge.pop()
        near = (each for each in (word.head, *word.children) if each and each not in reached)
        passable = [each for each in near if each in words or each.lemma in _FILLERS]
        reached.update(passable)
        edge += passable
    # "The train leaves" does not speak of "leave train".
    is_turned = any(
        word.dependency == "nsubj" and word.head in words[:place] and word.head.lemma != "be"
        for place, word in enumerate(words)
        if word.head
    )
    return reached.issuperset(words) and not is_turned


def _is_denied(word: Word) -> bool:
    """A verb is denied by "no" on its subject or object too, but a noun is not by a "not" on its verb."""
    arguments = [each for each in word.children if each.dependency in ("nsubj", "nsubjpass", "dobj")]
    near = (*word.children, *(each for argument in arguments for each in argument.children))
    if any(each.dependency == "neg" or each.lower in NEGATORS for each in near) and not _is_not_only(word):
        return True
    above = word.head
    if above is None:
        return False
    is_alternative = word.dependency == "conj" and any(each.lower in ("or", "nor") for each in above.children)
    is_dependent = word.dependency in _COMPLEMENTS
    if above.lower == "without" or (is_dependent and above.lemma in ("fail", "refuse", "unable")):
        return True
    return (is_alternative or is_dependent) and _is_denied(above)


def _is_not_only(word: Word) -> bool:
    return any(each.dependency == "preconj" and each.lower == "not" for each in word.children)
