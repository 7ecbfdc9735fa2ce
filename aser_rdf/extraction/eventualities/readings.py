"""One reading of a clause while it is built: the words used so far, and the choices among conjuncts."""

from collections.abc import Callable, Container

from aser_rdf.extraction.eventualities.completeness import (
    IncompleteError,
    is_debris,
)
from aser_rdf.extraction.eventualities.frames import VerbFrame
from aser_rdf.extraction.eventualities.grammar import (
    MAX_DEPENDENTS,
    conjuncts,
)
from aser_rdf.extraction.eventualities.lemmas import normal_lemma
from aser_rdf.extraction.eventualities.trees import Draft
from aser_rdf.extraction.syntax import Word

#: A longer eventuality would never be seen twice. The limit also bounds the recursion.
MAX_WORDS = 20
_NUMERIC_ENTITIES = frozenset({"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"})


class Reading:
    """Takes one choice from each of a clause's coordinations."""

    def __init__(self, verb: Word, frame: VerbFrame, choices: dict[Word, Word], without: Container[Word] = ()) -> None:
        self._verb, self._frame, self._choices = verb, frame, choices
        self._without = without
        #: The sentence's words that have been used so far.
        self.words: list[Word] = []
        #: The groups of conjuncts that were met, each of which gives further readings.
        self.coordinations: list[list[Word]] = []
        #: Whether an argument denies the clause, as "coffee" does in "neither tea nor coffee".
        self.denied = False

    def node(self, word: Word, dependency: str) -> Draft:
        self.words.append(word)
        tag = word.tag
        lemma = normal_lemma(word.lower, word.lemma, tag, word.dependency)
        if len(self.words) > MAX_WORDS or len(word.children) > MAX_DEPENDENTS or is_debris(word, lemma):
            raise IncompleteError
        entity = word.entity if word.entity in _NUMERIC_ENTITIES or tag.startswith("NNP") else ""
        return Draft(lemma, dependency, tag, word.index, word.text, entity)

    def _dependents(self, word: Word) -> list[Word]:
        return [c for c in word.children if c not in self._without] if self._without else word.children

    def _conjuncts(self, word: Word) -> list[Word]:
        return [other for other in conjuncts(word) if other is word or other not in self._without]

    def _attempt(self, build: Callable[..., list[Draft]], *arguments: object) -> list[Draft]:
        """A phrase that the clause can do without, if it cannot be built."""
        words, coordinations = len(self.words), len(self.coordinations)
        try:
            return build(*arguments)
        except IncompleteError:
            del self.words[words:], self.coordinations[coordinations:]
            return []

    def _choose(self, word: Word) -> Word:
        group = self._conjuncts(word)
        if len(group) > 1:
            self.coordinations.append(group)
        return self._choices.get(word, word)
