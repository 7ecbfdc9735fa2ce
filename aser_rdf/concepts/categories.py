"""The default taxonomy: WordNet's hypernyms, at the levels that people use.

Probase knows from counts that a dog is an animal far more often than a chordate. WordNet's tagged texts tell which
of a word's senses is usual, and which of its hypernyms anybody mentions.
"""

from collections import defaultdict
from functools import cache, lru_cache
from math import log

from aser_rdf.concepts import wordnet
from aser_rdf.concepts.wordnet import Synset

#: Added to each sense's tag count, over its rank, so that words that were never tagged have senses too.
SMOOTHING = 0.5
#: A sense that is less likely than this beside the commonest gives no concepts.
RARE_SENSE = 0.15
#: Each category on the way up weighs this much less than the one below it.
DECAY = 0.5

#: Synsets that say next to nothing of what is below them, as a lemma and its sense's rank.
_TOO_GENERAL = {
    "entity": 1, "physical entity": 1, "abstract entity": 1, "physical object": 1, "living thing": 1, "organism": 1,
    "causal agent": 1, "psychological feature": 1, "instrumentation": 1, "artifact": 1,
}  # fmt: skip
#: The only ones of WordNet's top nouns that are worth saying.
_USEFUL_TOPS = frozenset({
    "animal", "plant", "person", "food", "location", "feeling", "event", "act", "group", "shape", "time", "possession",
    "communication", "phenomenon", "substance",
})  # fmt: skip


@lru_cache(maxsize=200_000)
def categories_of(noun: str) -> dict[str, float]:
    """Pr(category | noun), which sums to 1; empty for a noun that WordNet lacks."""
    shares: dict[str, float] = defaultdict(float)
    for synset, likelihood in likely_senses(noun).items():
        for name, share in _categories_above(synset).items():
            shares[name] += likelihood * share
    return dict(shares)


def likely_senses(noun: str) -> dict[Synset, float]:
    """Pr(sense | noun). Names count only if the noun is nothing else."""
    senses = wordnet.senses(noun)
    senses = tuple(sense for sense in senses if noun in sense.synset.lemmas) or senses
    weights = {sense.synset: sense.tag_count + SMOOTHING / rank**2 for rank, sense in enumerate(senses, 1)}
    least = RARE_SENSE * max(weights.values(), default=0)
    return _normalised({synset: weight for synset, weight in weights.items() if weight >= least})


@cache
def _categories_above(synset: Synset) -> dict[str, float]:
    above = [ancestor for ancestor in wordnet.ancestors(synset) if not _is_too_general(ancestor)]
    familiar = [ancestor for ancestor in above if _name(ancestor)[1]]
    weights: dict[str, float] = defaultdict(float)
    # A noun such as "food" is a category itself.
    for level, category in enumerate(familiar or above[:1] or [synset]):
        name, count = _name(category)
        weights[name] += log(2 + count) * DECAY**level
    return _normalised(weights)


@cache
def _name(synset: Synset) -> tuple[str, int]:
    """The lemma that best calls a synset to mind, and how often it was tagged with it."""

    def usage(lemma: str) -> tuple[bool, int]:
        senses = wordnet.senses(lemma)
        return senses[0].synset == synset, next(sense.tag_count for sense in senses if sense.synset == synset)

    name = max(synset.lemmas, key=usage)
    return name, usage(name)[1] if usage(name)[0] else 0


def _is_too_general(synset: Synset) -> bool:
    if synset.lexicographer_file == "noun.Tops":
        return synset.lemmas[0] not in _USEFUL_TOPS
    return synset.lemmas[0] == "instrumentality"


def _normalised(weights):
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}
