"""What speaks for and against each reading of a pronoun."""

from functools import lru_cache
from typing import NamedTuple

from aser_rdf.english import wordnet
from aser_rdf.english.spelling import word_set
from aser_rdf.extraction.eventualities.grammar import child, is_past, subject_of
from aser_rdf.extraction.eventualities.lexicon import DONE_BY_THINGS, PARTITIVES, REPORTING
from aser_rdf.extraction.pronouns.mentions import AGENTS, Mention, kinds_of
from aser_rdf.extraction.syntax import Word

_ROLES = {
    "nsubj": "subject", "nsubjpass": "subject", "dobj": "object", "dative": "object", "pobj": "oblique",
    "poss": "owner", "attr": "predicate", "appos": "apposition", "ROOT": "alone",
}  # fmt: skip
_WEATHER = word_set("""
    rain snow hail sleet drizzle thunder raining snowing rainy snowy sunny cloudy windy foggy stormy dark late early
    morning noon evening night midnight o'clock time winter summer
""")
_AMBIENT = word_set("chilly cold cool freezing hot humid noisy quiet stuffy warm")
_SEEMING = word_set("appear happen look seem turn")
_PARTS = PARTITIVES | {"piece", "section"}
_CLAUSES = ("ccomp", "xcomp", "relcl", "advcl")


class Position(NamedTuple):
    """Where a mention stands in its sentence."""

    role: str
    #: The nearest verb above it, and the verbs above that.
    verbs: tuple[Word, ...]
    #: The words above it.
    ancestors: tuple[Word, ...]


def place_of(mention: Mention) -> Position:
    word = mention.word
    while word.dependency == "conj" and word.head:
        word = word.head
    role = _ROLES.get(word.dependency, "other")
    if role == "oblique" and word.head and word.head.head and word.head.head.tag[0] != "V":
        role = "modifier"
    ancestors = []
    above = mention.word.head
    while above:
        ancestors.append(above)
        above = above.head
    return Position(role, tuple(each for each in ancestors if each.tag[0] == "V"), tuple(ancestors))


def salience(mention: Mention, place: Position) -> list[str]:
    """What makes a mention a likely antecedent, wherever the pronoun stands."""
    word, role = mention.word, place.role
    clause = place.verbs[0].dependency if place.verbs else "none"
    form = "pronoun" if mention.kind == "pronoun" else word.tag
    features = [f"role={role}", f"role={role},form={form}", f"role={role},clause={clause}"]
    features.append(f"depth={min(len(place.ancestors), 6)}")
    if mention.kind == "pronoun":
        return [*features, f"pronoun={word.lower}", *(f"its {each}" for each in _predicate(word))]
    determiner = child(word, "det", "poss", "nummod")
    determined = "none" if not determiner else determiner.lower if determiner.tag == "DT" else determiner.dependency
    features += [
        f"kind={mention.kind}",
        f"kind={mention.kind},{mention.agreement},{word.tag}",
        *(f"can be {kind}" for kind in kinds_of(word.lemma) if kind in ("artifact", "person", "body", "substance")),
        f"agreement={mention.agreement}",
        f"dependency={word.dependency}",
        f"entity={word.entity}",
        f"noun={word.lemma}",
        f"determiner={determined}",
        f"determiner={determined},role={role}",
        f"repeats={min(mention.repeats.bit_length(), 4)}",
        f"repeats={min(mention.repeats, 1)},role={role}",
        *(f"has={c.dependency}" for c in word.children if c.dependency in ("relcl", "appos", "conj", "prep", "amod")),
    ]
    if mention.sentence == 0:
        features.append(f"opening,role={role}")
    if word.head:
        features.append(f"governor={word.head.lemma},role={role}")
        if word.head.lower == "of" and word.head.head and word.head.head.lemma in _PARTS:
            features.append("whole of a part")
    return features


def relation(pronoun: Mention, here: Position, mention: Mention, there: Position, rank: int) -> list[str]:
    """How a pronoun stands to a mention, which is the ``rank``-th nearest that agrees with it."""
    distance = pronoun.sentence - mention.sentence
    form = "pronoun" if mention.kind == "pronoun" else "noun"
    features = list(_general_relation(here.role, there.role, form, min(distance, 5), rank))
    if pronoun.paragraph != mention.paragraph:
        features.append(f"other paragraph,{there.role}")
    if pronoun.is_quoted != mention.is_quoted:
        features.append("across quotes")
    if distance == 0:
        path = _path(here, mention.word, there)
        features += [f"path={path}", f"path={path},{here.role}", f"path={path},{here.role},{there.role}"]
    if here.verbs:
        verb = here.verbs[0]
        if there.verbs and verb is not there.verbs[0] and verb.lemma == there.verbs[0].lemma:
            features.append(f"same verb,{here.role == there.role}")
        if form == "noun" and distance < 2:
            fit = f"kind={mention.kind},{here.role} of "
            features += [fit + _kind_of_verb(verb.lemma), fit + verb.lemma]
            if pronoun.agreement in ("it", "they"):
                features += [f"agent={mention.kind in AGENTS},{each}" for each in _deed(pronoun.word, verb)]
    return features


def _deed(pronoun: Word, verb: Word) -> list[str]:
    """Whether what a pronoun does, or has done to it, is like a person or like a thing."""
    if pronoun.dependency != "nsubj":
        return [pronoun.dependency]
    shape = "copula" if verb.lemma == "be" else "transitive" if child(verb, "dobj", "ccomp", "xcomp") else "bare"
    return [shape, f"{shape},{verb.lemma in DONE_BY_THINGS}", f"{shape},{_kind_of_verb(verb.lemma)}"]


@lru_cache(maxsize=20_000)
def _general_relation(role: str, its_role: str, form: str, distance: int, rank: int) -> tuple[str, ...]:
    return (
        f"rank={rank}",
        f"distance={distance},{form}",
        f"distance={distance},rank={min(rank, 3)}",
        f"distance={distance},{role}",
        f"distance={min(distance, 2)},{role},{its_role}",
    )


def _path(here: Position, word: Word, there: Position) -> str:
    """How the clauses of a pronoun and a word of its sentence are joined."""
    if word in here.ancestors:
        return "inside its clause" if here.verbs and here.verbs[0] not in there.verbs else "inside"
    if not (here.verbs and there.verbs):
        return "no verb"
    verb, other = here.verbs[0], there.verbs[0]
    if verb is other:
        return "same clause"
    if other in here.verbs:
        link = here.verbs[here.verbs.index(other) - 1]
        return f"below {link.dependency}{'' if subject_of(link) else ' without subject'}"
    if verb in there.verbs:
        return f"above {there.verbs[there.verbs.index(verb) - 1].dependency}"
    return "beside"


def emptiness(pronoun: Mention, place: Position, candidates: list[Mention]) -> list[str]:
    """What suggests that a pronoun stands for nothing, for an event, or for something that is out of reach."""
    word = pronoun.word
    features = ["none", f"none,{word.lower}", f"none,{place.role}", *(f"none,{each}" for each in _predicate(word))]
    if word.head:
        features.append(f"none,governor={word.head.lemma},{place.role}")
    if pronoun.is_talk:
        features.append(f"none,talk,{place.role}")
    if pronoun.is_quoted:
        features.append("none,quoted")
    if place.verbs:
        features.append(f"none,clause={place.verbs[0].dependency},{place.role}")
        features += [f"none,past={is_past(place.verbs[0])},{each}" for each in _deed(word, place.verbs[0])[:2]]
    features.append(f"none,nearest={min(pronoun.sentence - candidates[0].sentence, 3)}")
    features.append(f"none,candidates={min(len(candidates), 4)}")
    return features


def _predicate(pronoun: Word) -> list[str]:
    """What is said of an "it": "it is hard to say", "it seems that", "it was Tom who"."""
    verb = pronoun.head
    if pronoun.lower != "it" or verb is None or verb.tag[0] != "V":
        return []
    if pronoun.dependency not in ("nsubj", "nsubjpass"):
        return [f"object of {_kind_of_verb(verb.lemma)}"]
    predicate = child(verb, "acomp", "attr", "oprd")
    parts = [*verb.children, *(predicate.children if predicate else ())]
    later = next((c for c in parts if c.dependency in _CLAUSES and c.index > verb.index), None)
    opener = later and child(later, "mark", "aux")
    shape = f"{'be' if verb.lemma == 'be' else pronoun.dependency},{predicate.dependency if predicate else ''}"
    features = [f"shape={shape}", f"subject of {_kind_of_verb(verb.lemma)}"]
    if later:
        features += [f"shape={shape},{later.dependency}", f"before={later.dependency},{opener.lower if opener else ''}"]
    if predicate:
        features.append(f"predicate={predicate.lemma}")
    if verb.lower == "'s":
        features.append("contracted")
    return features


@lru_cache(maxsize=10_000)
def _kind_of_verb(verb: str) -> str:
    senses = wordnet.senses(verb, "v")
    return senses[0].synset.lexicographer_file if senses else "verb"


def is_dummy(pronoun: Word) -> bool:
    """The "it" of the weather, the hour, "it turns out" and "it was decided", which labelled text seldom has."""
    verb = pronoun.head
    if verb and pronoun.lower == "it" and pronoun.dependency == "nsubjpass":
        return verb.lemma == "decide" or (verb.lemma in REPORTING and child(verb, "ccomp") is not None)
    said = _said_of(pronoun)
    return any(word.lemma in _WEATHER or (word.lemma in _SEEMING and child(word, "ccomp")) for word in said)


def may_be_the_air(pronoun: Word) -> bool:
    """In "she opened the window because it was hot", no grammar tells whether the window was."""
    return any(word.lemma in _AMBIENT and word.dependency == "acomp" for word in _said_of(pronoun))


def may_be_the_event(pronoun: Word) -> bool:
    """In "the valve stuck, and it caused a spill", it was the sticking."""
    return any(word.tag == "VBD" and word.lemma in ("cause", "happen", "result") for word in _said_of(pronoun)[:1])


def _said_of(pronoun: Word) -> list[Word]:
    """The verb of which an "it" is the subject, and its complements."""
    verb = pronoun.head
    if pronoun.lower != "it" or pronoun.dependency != "nsubj" or verb is None:
        return []
    return [verb, *(c for c in verb.children if c.dependency in ("xcomp", "acomp", "attr"))]
