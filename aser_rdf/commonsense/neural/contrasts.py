"""Known triples beside spoilt ones, in words, from which the pair encoder's output layer learns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from aser_rdf.commonsense.neural.phrases import plain_triple
from aser_rdf.commonsense.relations import ATOMIC_RELATIONS, Triple
from aser_rdf.english import wordnet
from aser_rdf.english.spelling import NEGATORS, word_set

#: Reading is dear, so each relation gives only so many triples to spoil, and so many more to set against an antonym.
SPOILT, OPPOSED = 100, 40

_PARTS_OF_SPEECH: tuple[wordnet.PartOfSpeech, ...] = ("a", "v", "n")
#: In a longer tail, one antonym seldom reverses the whole.
_LONGEST_OPPOSED = 3
#: Their antonyms, such as "unmake", do not reverse a phrase; those of the next word do.
_LIGHT_VERBS = word_set("be do feel get go have make take")


def contrasts(known: Sequence[Triple], seed: int) -> list[tuple[Triple, bool]]:
    """A sample of the known triples, each true, with negative samples and opposites, each false."""
    random = Random(seed)
    groups: dict[str, list[Triple]] = defaultdict(list)
    for triple in random.sample(known, len(known)):
        groups[triple[1]].append(triple)
    true, false = [], []
    for relation, triples in sorted(groups.items()):
        kin = [other for other in sorted(groups) if (other in ATOMIC_RELATIONS) == (relation in ATOMIC_RELATIONS)]
        for place, (head, _, tail) in enumerate(triples[:SPOILT]):
            true.append((head, relation, tail))
            false.append((head, relation, random.choice(triples)[2]))
            false.append((head, random.choice(kin), tail) if place % 3 else (tail, relation, head))
        for triple, opposite in islice(_opposed(reversed(triples)), OPPOSED):
            true.append(triple)
            false.append(opposite)
    plain = {plain_triple(*triple) for triple in known}
    return [(each, True) for each in true] + [(each, False) for each in false if plain_triple(*each) not in plain]


def opposite(phrase: str) -> str | None:
    """A short plain phrase with an antonym in place of its main word.

    >>> opposite("win the race"), opposite("get wet"), opposite("not happy"), opposite("walk")
    ('lose the race', 'get dry', None, 'ride')
    """
    words = phrase.split()
    if len(words) > _LONGEST_OPPOSED or not NEGATORS.isdisjoint(words):
        return None
    for place, word in enumerate(words):
        part = max(_PARTS_OF_SPEECH, key=lambda each: wordnet.frequency(word, each))
        is_main = word not in _LIGHT_VERBS and (place == 0 or part == "a" or words[0] in _LIGHT_VERBS)
        if is_main and (antonyms := wordnet.antonyms(word, part, top=1)):
            return " ".join([*words[:place], antonyms[0], *words[place + 1 :]])
    return None


def _opposed(triples: Iterator[Triple]) -> Iterator[tuple[Triple, Triple]]:
    """Both tails are plain, so that their wording does not give the false one away."""
    for head, relation, tail in triples:
        plain = plain_triple(head, relation, tail)[2]
        if other := opposite(plain):
            yield (head, relation, plain), (head, relation, other)
