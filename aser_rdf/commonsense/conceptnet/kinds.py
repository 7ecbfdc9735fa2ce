"""What kind of thing a word names, by WordNet: for the slots of patterns, and for the ranker."""

from collections import Counter
from functools import cache

from aser_rdf.english import wordnet
from aser_rdf.english.wordnet import PartOfSpeech, Synset

#: The parts of speech of concepts, with WordNet's letters for them.
PARTS_OF_SPEECH: dict[str, PartOfSpeech] = {"noun": "n", "verb": "v", "adjective": "a"}

#: The kinds of noun, narrowest first. Each is what lies under some WordNet senses, given by lemma and rank.
NOUN_KINDS = {
    "animal": "animal.1",
    "material": "substance.1 material.1 fabric.1 building_material.1 foodstuff.2",
    "place": "location.1 structure.1 facility.1 way.6 geological_formation.1 body_of_water.1 land.2 land.4 sky.1 "
    "vegetation.1 institution.1 container.1 furniture.1 vehicle.1",
    "person": "person.1 people.1",
    "being": "person.1 people.1 animal.1",
    "object": "artifact.1 natural_object.1 body_part.1 plant.2 food.1 food.2",
    "thing": "object.1 matter.3 thing.12 people.1",
}

#: A verb or an adjective with the thing that is its subject: "pipe leak", "road be wet".
CLAUSE = "clause"

KINDS = (*PARTS_OF_SPEECH, *NOUN_KINDS, CLAUSE)

#: A noun is of a kind if this share of its uses is.
_LEAST_SHARE = 0.3


def part_of_speech(kind: str) -> str:
    return "noun" if kind in NOUN_KINDS else kind


@cache
def common_senses(lemma: str, word_class: str) -> dict[Synset, float]:
    """The senses in which a word is no name, with their estimated shares of its uses."""
    found = [
        (sense.synset, sense.tag_count + 1 / rank)
        for rank, sense in enumerate(wordnet.senses(lemma, PARTS_OF_SPEECH[word_class]), 1)
        if lemma in sense.synset.lemmas
    ]
    total = sum(count for _, count in found)
    return {synset: count / total for synset, count in found}


@cache
def is_usual_noun(lemma: str) -> bool:
    """Whether a word is mostly a common noun, as "fire" is and "tom" is not."""
    senses = wordnet.senses(lemma)
    return bool(senses) and senses[0].tag_count > 0 and lemma in senses[0].synset.lemmas


@cache
def noun_kinds(lemma: str) -> dict[str, float]:
    """For each of ``NOUN_KINDS``, the share of a noun's uses that are of it."""
    shares = dict.fromkeys(NOUN_KINDS, 0.0)
    for synset, share in common_senses(lemma, "noun").items():
        above = {synset, *wordnet.ancestors(synset)}
        for kind in NOUN_KINDS:
            if above & _roots(kind):
                shares[kind] += share
    return shares


@cache
def is_of_kind(lemma: str, word_class: str, kinds: tuple[str, ...]) -> bool:
    """Whether a word may fill a slot that names these kinds, or none."""
    if not kinds or word_class in kinds:
        return True
    return word_class == "noun" and any(noun_kinds(lemma).get(kind, 0) >= _LEAST_SHARE for kind in kinds)


@cache
def field(lemma: str, word_class: str) -> str:
    """The lexicographer file that holds most of a word's uses, such as ``noun.food``."""
    shares: Counter[str] = Counter()
    for synset, share in common_senses(lemma, word_class).items():
        shares.update({synset.lexicographer_file: share})
    return shares.most_common(1)[0][0] if shares else "unknown"


@cache
def _roots(kind: str) -> frozenset[Synset]:
    names = (name.split(".") for name in NOUN_KINDS[kind].split())
    return frozenset(wordnet.senses(lemma)[int(rank) - 1].synset for lemma, rank in names)
