"""What kind of thing a word names, by WordNet and by a few closed lists."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from aser_rdf.english import wordnet
from aser_rdf.english.spelling import word_set
from aser_rdf.extraction.syntax import Word

STATIVE = word_set("be contain have know like love measure need seem want weigh")
#: The infinitive or gerund after these is part of one event with them: "began to slide", "kept hoping".
ASPECTUAL = word_set("""
    agree appear attempt avoid begin cease choose continue decide finish intend keep learn manage plan prepare
    proceed refuse seem start stop tend threaten try wish
""")
#: The infinitive after these completes them, and is no purpose: "asked him to leave", "was expected to fail".
CONTROLLING = ASPECTUAL | word_set("""
    advise affect afford aim allege allow appeal arrange ask aspire assign assume authorize be beg believe bid bind
    bother bring cause claim come command compel condemn condescend consent consider conspire contrive convince dare
    declare decline deem deign demand deserve destine determine direct discover dispose elect enable encourage endeavor
    endeavour entitle essay estimate exhort expect fail feel find forbear forbid force forecast forget get give go grow
    happen hasten hate have hear help hesitate hope implore incite incline induce instruct invite know lead leave like
    live long love make mean need neglect oblige observe offer omit opt order permit persuade petition plead pledge plot
    prefer press pressure presume pretend profess promise prompt propose prove push remain remember remind report
    request require resolve say schedule see seek sentence set show strive struggle suppose swear take teach tell tempt
    think train trouble trust turn understand undertake urge venture volunteer vow wait want warn yearn
""")
#: So does the infinitive after these nouns: "a chance to win".
TAKE_INFINITIVE = word_set("""
    ability attempt authority call capacity chance courage decision desire duty effort enough failure freedom
    inclination intention invitation leave motive need nothing obligation occasion offer opportunity order permission
    place plan pleasure power promise proposal reason refusal request responsibility right room something tendency thing
    time way willingness wish
""")
#: Nouns that only put a thing in its class: "gout is a disease that ...".
CLASS_NOUNS = word_set("condition disease disorder illness infection kind problem process syndrome term type")
#: Nouns that name nothing in particular.
VAGUE_NOUNS = word_set("""
    anything case cause effect everything example fact factor following kind nothing one other others process reason
    result something sort thing time type variety way
""")
#: Words that only measure out the noun after "of".
QUANTITIES = word_set("""
    all any both combination couple deal each group half kind lot majority many most much number one part percent range
    series some sort type variety %
""")

_HAPPENINGS = frozenset({"noun.act", "noun.event", "noun.phenomenon", "noun.process"})
_STATES = frozenset({"noun.attribute", "noun.feeling", "noun.state"})
_PERSONS = word_set("i me you he him she her we us people person")
_PLACES = word_set("noun.artifact noun.body noun.location noun.object FAC GPE LOC")
#: After "pain from", these tell where or since when, rather than why.
_WHENCE = word_set("noun.body noun.group noun.location noun.person noun.quantity noun.time DATE TIME")
#: Occasions that WordNet does not know as such.
_OCCASIONS = word_set("breakfast deploy dinner lunch meal reboot restart rollout supper update upgrade")
_SENSES = 4
#: How far from the top of WordNet the hypernyms lie that describe a noun to the model.
_DEPTHS = slice(3, 7)


class WordMeaning(NamedTuple):
    #: The lexicographer file of the commonest senses, such as ``noun.state``; for another word, its tag.
    kind: str
    #: The shares of its uses in which a noun names something that happens, and a state.
    happening: float = 0.0
    state: float = 0.0
    #: The hypernyms of the commonest sense, from the top of WordNet down.
    lineage: tuple[str, ...] = ()

    @property
    def hypernyms(self) -> tuple[str, ...]:
        return self.lineage[_DEPTHS]


def meaning_of(word: Word) -> WordMeaning:
    word = word.stands_for or word
    if word.entity and word.entity != "EVENT" and (word.tag.startswith("NNP") or word.entity in ("DATE", "TIME")):
        return WordMeaning(word.entity)
    return _look_up(word.lemma, word.tag[:2])


def is_happening(noun: Word) -> bool:
    """Whether a noun can be placed in time: "explosion", "surgery"."""
    return noun.tag[0] == "N" and (meaning_of(noun).happening >= 0.2 or noun.lemma in _OCCASIONS)


def is_eventive(noun: Word) -> bool:
    """Whether a noun names something that happens or holds, rather than a thing, a person or a place."""
    meaning = meaning_of(noun)
    return noun.tag[0] == "N" and meaning.happening + meaning.state >= 0.3


def is_place(noun: Word) -> bool:
    """Whether a noun names something that a path may lead to."""
    return meaning_of(noun).kind in _PLACES and not is_eventive(noun)


def may_be_cause(noun: Word) -> bool:
    return noun.tag in ("NN", "NNS", "VBG") and meaning_of(noun).kind not in _WHENCE


def is_person(noun: Word) -> bool:
    return noun.lower in _PERSONS or meaning_of(noun).kind in ("noun.person", "PERSON")


@lru_cache(maxsize=1 << 15)
def _look_up(lemma: str, tag: str) -> WordMeaning:
    senses = wordnet.senses(lemma, "n" if tag == "NN" else "v")[:_SENSES] if tag in ("NN", "VB") else ()
    if not senses:
        return WordMeaning(tag, happening=float(tag == "NN" and lemma.endswith(("ing", "tion"))))
    shares: Counter[str] = Counter()
    for sense in senses:
        shares[sense.synset.lexicographer_file] += sense.tag_count + 1
    total = shares.total()
    lineage = [senses[0].synset]
    while tag == "NN" and lineage[0].hypernyms:
        lineage.insert(0, wordnet.synset(lineage[0].hypernyms[0]))
    return WordMeaning(
        shares.most_common(1)[0][0],
        sum(shares[name] for name in _HAPPENINGS) / total,
        sum(shares[name] for name in _STATES) / total,
        tuple(synset.lemmas[0] for synset in lineage),
    )
