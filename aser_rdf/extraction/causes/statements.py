"""One use of a construction in a sentence."""

from dataclasses import dataclass
from typing import NamedTuple

from aser_rdf.extraction.causes.constructions import Construction, Form
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType


class End(NamedTuple):
    """The word that heads one side of a statement: a verb, a noun, or what is said of ``subject``."""

    word: Word
    #: Who does it or is so, where the tree does not say: the pilot, in "forcing the pilot to land".
    subject: Word | None = None
    #: Whether "be" is understood, as in "leaving hundreds homeless". A verb is then read as a passive.
    is_predicate: bool = False


@dataclass(slots=True)
class CausalStatement:
    construction: Construction
    #: The words that signal it, in order. There are none between two bare sentences.
    signal: list[Word]
    head: End
    tail: End
    #: The word that says it: a negation, a modal or a speaker of this word is one of the whole statement.
    anchor: Word
    #: How the ends were reached, such as ``passive`` or ``participle``. The models weigh it.
    route: str = ""
    #: The word whose phrase is left out of the clause above it, as the edge says the same.
    absorbed: Word | None = None
    #: Whether the tail stands first in the table's row, as in "T is caused by H".
    is_reversed: bool = False
    #: Whether grammar and the words' meanings settle that this use states the relation, so that no model is asked.
    is_evident: bool = False
    #: The chance that this use of the signal states the relation.
    likelihood: float = 1.0

    @property
    def is_doubtful(self) -> bool:
        return self.construction.is_ambiguous and not self.is_evident

    @property
    def is_appended(self) -> bool:
        """Whether it is a participle added to a clause, which the parser often takes for that clause's complement."""
        return self.route == "participle" or (self.construction.form is Form.PARTICIPLE and self.anchor.tag == "VBG")

    @property
    def says_only_cause(self) -> bool:
        """Whether its anchor's clause, such as "rust cause leak", holds nothing that the edge does not."""
        is_copula = self.anchor.lemma == "be" and self.construction.form in (Form.ROLE, Form.PREPOSITION)
        return is_copula or (self.anchor.lemma in ("cause", "lead", "result") and self.construction.form is Form.VERB)

    @property
    def type(self) -> RelationType:
        return RelationType.REASON if self.is_reversed else self.construction.type


class Site(NamedTuple):
    """A word at which a signal may start."""

    word: Word
    words: list[Word]
    #: The root of the sentence before, unless this one opens a paragraph.
    previous: Word | None
    #: As in ``Sentence``.
    incident: Word | None

    def run(self, signal: str) -> list[Word]:
        """The words from here on if they spell a signal, and otherwise none."""
        wanted = signal.split()
        found = self.words[self.word.index : self.word.index + len(wanted)]
        return found if [word.lower for word in found] == wanted else []
