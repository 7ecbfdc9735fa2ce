"""Finds connectives, their arguments and their senses."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aser_rdf.extraction.syntax import Sentence, Word
from aser_rdf.model import RelationType

_LEXICON = {
    word: RelationType(name)
    for name, words in {
        "Precedence": "before then until", "Succession": "after", "Synchronous": "when while meanwhile meantime",
        "Reason": "because since", "Result": "so therefore", "Condition": "if", "Contrast": "but however",
        "Concession": "although though", "Conjunction": "and", "Instantiation": "example", "Alternative": "or unless",
        "ChosenAlternative": "instead", "Exception": "except",
    }.items()
    for word in words.split()
}  # fmt: skip


class DiscourseRelation(NamedTuple):
    connective: tuple[Sequence[Word], ...]
    type: RelationType | None
    head: frozenset[Word]
    tail: frozenset[Word]


class DiscourseParser:
    def parse(self, sentences: Sequence[Sentence]) -> Iterator[list[DiscourseRelation]]:
        previous = None
        for sentence in sentences:
            found = []
            for word in sentence.words:
                if word.lower not in _LEXICON or word.head is None:
                    continue
                first, second = word.head.head or previous, word.head
                for child in word.children:
                    if child.dependency == "pcomp":
                        first, second = word.head, child
                if word.dependency == "cc":
                    for child in word.head.children:
                        if child.dependency == "conj" and child.index > word.index:
                            first, second = word.head, child
                if first and first.tag[0] == second.tag[0] == "V":
                    found.append(DiscourseRelation(([word],), _LEXICON[word.lower], _own(first), _own(second)))
            yield found
            previous = next(word for word in sentence.words if word.head is None)


def _own(word: Word) -> frozenset[Word]:
    apart = ("advcl", "conj", "relcl", "pcomp")
    return frozenset([word]).union(*(_own(child) for child in word.children if child.dependency not in apart))
