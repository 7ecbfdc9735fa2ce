"""Gathering every way in which a corpus says one event."""

from collections import defaultdict
from functools import cached_property, partial
from itertools import chain

import numpy as np

from aser_rdf.asking.frames import frame_from_json
from aser_rdf.asking.index import Index
from aser_rdf.asking.matching import has_a_part, missing_words, names_a_thing
from aser_rdf.asking.slices import Slice
from aser_rdf.asking.sought import SoughtWord, readings
from aser_rdf.asking.synonyms import stand_ins
from aser_rdf.english.spelling import terms

_FRAMES = "SELECT number, frame FROM frames WHERE verb IN (SELECT value FROM json_each(?))"
_EVENTS = "SELECT number, frame FROM events WHERE frame IN (SELECT value FROM json_each(?))"
_HOLDING = "SELECT rowid FROM stretch_words WHERE stretch_words MATCH ?"
_NAMING = """
    SELECT events.number, frames.frame FROM events JOIN frames ON frames.number = events.frame
    WHERE events.number IN (SELECT rowid FROM event_words WHERE event_words MATCH ?)
"""
_MENTIONS = "SELECT event, document, stretch FROM mentions WHERE event IN (SELECT value FROM json_each(?))"


class EventPool:
    """The events that say one, and where they do."""

    def __init__(self, index: Index, event: str, is_clause: bool, within: Slice, of_things: bool = False) -> None:
        """With ``of_things``, the name of a thing, such as "ice", stands for every event in which it has a part."""
        self._index, self._within = index, within
        #: For each frame that fits, the sets of words of which the text around it must supply one whole.
        needs: dict[int, set[frozenset[SoughtWord]]] = defaultdict(set)
        vocabularies = index.vocabulary, index.abbreviations
        ways = list(readings(event, is_clause, partial(stand_ins, index=index), vocabularies))
        #: The lemmas that say any of its words.
        self.lemmas = frozenset(lemma for sought in ways for word in sought.words for lemma in word.lemmas)
        for sought in ways:
            verbs = {lemma.split()[0] for word in sought.words if not word.preposition for lemma in word.lemmas}
            for number, frame in index.rows(_FRAMES, verbs):
                if (missing := missing_words(sought, frame_from_json(frame))) is not None:
                    needs[number].add(missing)
        self._needs = {number: needs[frame] for number, frame in index.rows(_EVENTS, needs)}
        for sought in filter(names_a_thing, ways) if of_things else ():
            wanted = " AND ".join(f"({_either(word)})" for word in sought.words)
            for number, frame in index.rows(_NAMING, wanted):
                if has_a_part(sought, frame_from_json(frame)):
                    self._needs[number] = {frozenset()}
        supplied = {word for each in needs.values() for words in each for word in words}
        self._stretches = {word: self._holding(word) for word in supplied}

    @property
    def events(self) -> list[int]:
        """The events that may say it. ``holds`` tells whether one does so in a given place."""
        return list(self._needs)

    def holds(self, event: int, document: int | None, stretch: int | None) -> bool:
        if event not in self._needs or document not in self._within:
            return False
        needs = self._needs[event]
        return frozenset() in needs or any(all(stretch in self._stretches[word] for word in words) for words in needs)

    @cached_property
    def documents(self) -> dict[int, set[int]]:
        """For each event, the documents in which it says the sought one."""
        found: dict[int, set[int]] = defaultdict(set)
        for event, document, stretch in self._index.rows(_MENTIONS, self._needs):
            if self.holds(event, document, stretch):
                found[event].add(document)
        return found

    def _holding(self, word: SoughtWord) -> frozenset[int]:
        """The stretches that have a word, and their neighbours in the same document."""
        found = np.array(self._index.column(_HOLDING, _either(word)), np.int64)
        owners = self._index.array("stretch_documents", np.int32)
        beside = ((found + step).clip(0, len(owners) - 1) for step in (-1, 0, 1))
        return frozenset(chain.from_iterable(each[owners[each] == owners[found]].tolist() for each in beside))


def _either(word: SoughtWord) -> str:
    """Its lemmas for FTS5. Terms hold only letters and digits, so quoting makes them literal."""
    return " OR ".join(f'"{" ".join(terms(lemma))}"' for lemma in sorted(word.lemmas))
