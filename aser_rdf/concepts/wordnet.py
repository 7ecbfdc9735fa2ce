"""WordNet 3.0, from the shipped table that ``python -m training.wordnet`` makes.

The table's lines are sorted, so loading it only splits them, and a lookup is a binary search.
"""

import gzip
from bisect import bisect_left
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

TABLE = Path(__file__).with_name("data") / "wordnet.tsv.gz"

#: Added to every tag count, as most senses were never tagged.
UNTAGGED = 0.1

#: Noun, verb, adjective (satellites included) and adverb.
PartOfSpeech = Literal["n", "v", "a", "r"]

#: WordNet's lexicographer files, by number.
LEXICOGRAPHER_FILES = (
    "adj.all", "adj.pert", "adv.all", "noun.Tops", "noun.act", "noun.animal", "noun.artifact", "noun.attribute",
    "noun.body", "noun.cognition", "noun.communication", "noun.event", "noun.feeling", "noun.food", "noun.group",
    "noun.location", "noun.motive", "noun.object", "noun.person", "noun.phenomenon", "noun.plant", "noun.possession",
    "noun.process", "noun.quantity", "noun.relation", "noun.shape", "noun.state", "noun.substance", "noun.time",
    "verb.body", "verb.change", "verb.cognition", "verb.communication", "verb.competition", "verb.consumption",
    "verb.contact", "verb.creation", "verb.emotion", "verb.motion", "verb.perception", "verb.possession",
    "verb.social", "verb.stative", "verb.weather", "adj.ppl",
)  # fmt: skip


class Synset(NamedTuple):
    #: Princeton's offset and type, as in ``07933274-n``. A satellite adjective's type is ``s``.
    id: str
    #: The Collaborative Interlingual Index's id, as in ``i79004``.
    ili: str
    #: Such as ``noun.food``.
    lexicographer_file: str
    #: With spaces, and in WordNet's letter case.
    lemmas: tuple[str, ...]
    #: Synset ids. For a satellite adjective, the head of its cluster.
    hypernyms: tuple[str, ...]
    #: Whether it is one thing, such as Paris, of which the hypernyms are the classes.
    is_instance: bool
    #: The ids, such as ``Q6097``, that Open English WordNet gives it; mostly none or one.
    wikidata: tuple[str, ...]
    #: The ``Sense.frequency`` of all senses at or below it, from which Resnik's information content follows.
    frequency: float


class Sense(NamedTuple):
    synset: Synset
    #: How often the lemma has this sense in WordNet's tagged texts.
    tag_count: int

    @property
    def frequency(self) -> float:
        return self.tag_count + UNTAGGED


def senses(lemma: str, part_of_speech: PartOfSpeech = "n") -> tuple[Sense, ...]:
    """The senses of an uninflected word or phrase in any letter case, commonest first.

    >>> [(sense.synset.id, sense.tag_count) for sense in senses("tea")[:2]]
    [('07933274-n', 5), ('07575510-n', 1)]
    """
    fields = _find(_table().lemmas, f"{lemma.lower().replace('_', ' ')}\t{part_of_speech}\t")
    entries = (entry.partition(":") for entry in (fields[0].split() if fields else ()))
    return tuple(Sense(synset(identifier), int(count or 0)) for identifier, _, count in entries)


@cache
def synset(identifier: str) -> Synset:
    """The synset with an id such as ``07933274-n``. Raises ``KeyError`` if there is none."""
    fields = _find(_table().synsets, f"{identifier[-1:]}{identifier[:-2]}\t")
    if not fields:
        raise KeyError(identifier)
    ili, file, lemmas, hypernyms, instance, wikidata, frequency = fields
    return Synset(
        identifier,
        ili,
        LEXICOGRAPHER_FILES[int(file)],
        tuple(lemmas.split("|")),
        tuple(hypernyms.split()),
        bool(instance),
        tuple(wikidata.split()),
        float(frequency),
    )


def ancestors(start: Synset) -> dict[Synset, int]:
    """Everything above a synset, nearest first, with the fewest steps that lead to it."""
    found: dict[Synset, int] = {}
    level, steps = [start], 1
    while level := [above for below in level for above in map(synset, below.hypernyms) if above not in found]:
        found |= dict.fromkeys(level, steps)
        steps += 1
    return found


@cache
def total_frequency(part_of_speech: PartOfSpeech) -> float:
    """The sum of ``Synset.frequency`` over the synsets that have nothing above them."""
    lines = _table().synsets
    own = lines[bisect_left(lines, part_of_speech) : bisect_left(lines, part_of_speech + "~")]
    return sum(float(fields[-1]) for fields in (line.split("\t") for line in own) if not fields[4])


def part_of_speech(tag: str) -> PartOfSpeech | None:
    """WordNet's part of speech for a Penn Treebank tag."""
    return _PARTS_OF_SPEECH.get(tag[:2])


_PARTS_OF_SPEECH: dict[str, PartOfSpeech] = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


class _Table(NamedTuple):
    synsets: list[str]
    lemmas: list[str]


@cache
def _table() -> _Table:
    _licence, synsets, lemmas = gzip.decompress(TABLE.read_bytes()).decode().split("\n\n")
    return _Table(synsets.split("\n"), lemmas.split("\n"))


def _find(lines: list[str], key: str) -> list[str]:
    """The remaining fields of the line that starts with ``key``."""
    place = bisect_left(lines, key)
    return lines[place].removeprefix(key).split("\t") if place < len(lines) and lines[place].startswith(key) else []
