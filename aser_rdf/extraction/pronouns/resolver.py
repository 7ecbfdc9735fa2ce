"""Choosing each pronoun's antecedent with a mention-ranking model, and deciding whether a label may name it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from aser_rdf.extraction.eventualities.grammar import child, has, subject_of
from aser_rdf.extraction.eventualities.lexicon import LIGHT_NOUNS, PARTITIVES
from aser_rdf.extraction.pronouns.features import (
    Position,
    emptiness,
    is_dummy,
    may_be_the_air,
    may_be_the_event,
    place_of,
    relation,
    salience,
)
from aser_rdf.extraction.pronouns.mentions import (
    AGENTS,
    FORMS,
    Mention,
    clause_mate,
    compound,
    head_word,
    kinds_of,
    pronouns_with_candidates,
)
from aser_rdf.extraction.syntax import Clause, Sentence, Word
from aser_rdf.loglinear import LogLinear, Scope

WEIGHTS = Path(__file__).with_name("weights.tsv")

#: A pronoun is resolved from this probability up, and a label names the thing from the second.
#: ``python -m training.pronouns --cross-validate`` shows what each gives.
LIKELY = 0.5
SURE = 0.75
#: In a later piece of a long document, the pronouns of so many sentences may stand for something before the cut.
SEAM = 2
_DEMONSTRATIVES = ("this", "that", "these", "those")


class Antecedent(NamedTuple):
    mention: Mention
    probability: float

    @property
    def head(self) -> Word:
        return head_word(self.mention)


#: By pronoun.
Antecedents = Mapping[Word, Antecedent]


def resolve_pronouns(sentences: Sequence[Sentence], *, is_continued: bool = False) -> Antecedents:
    """The likely antecedents of a document's pronouns. One that surely stands for a thing gets its ``stands_for``."""
    antecedents = {}
    for pronoun, antecedent in best_antecedents(sentences, _shipped()):
        is_noun = antecedent.mention.word.lower not in _DEMONSTRATIVES
        if is_noun and antecedent.probability >= LIKELY and not (is_continued and pronoun.sentence < SEAM):
            antecedents[pronoun.word] = antecedent
            if antecedent.probability >= SURE and is_nameable(pronoun, antecedent.mention):
                pronoun.word.stands_for = antecedent.mention.word
    return antecedents


@cache
def _shipped() -> LogLinear:
    return LogLinear.read(WEIGHTS)


def scopes_of(pronoun: Mention) -> tuple[Scope, ...]:
    """Which weights apply to a pronoun."""
    group = "he" if pronoun.agreement == "she" else pronoun.agreement
    return (("*",), (group,)) if pronoun.is_talk else (("*",), (group,), (f"{group} in prose",))


def best_antecedents(sentences: Sequence[Sentence], model: LogLinear) -> Iterator[tuple[Mention, Antecedent]]:
    """Each pronoun's likeliest noun, however unlikely.

    The model shares a probability of 1 among the candidates and none. An earlier pronoun passes its share on to what
    it may stand for, and the shares of all mentions of one thing add up.
    """
    places: dict[Mention, Position] = {}
    saliences: dict[tuple[Mention, tuple[Scope, ...]], float] = {}
    meanings: dict[Mention, list[Antecedent]] = {}
    for pronoun, candidates in pronouns_with_candidates(sentences):
        if not candidates or is_dummy(pronoun.word):
            continue
        scopes = scopes_of(pronoun)
        here = places[pronoun] = place_of(pronoun)
        odds = []
        for rank, mention in enumerate(candidates):
            there = places.get(mention) or places.setdefault(mention, place_of(mention))
            if (score := saliences.get((mention, scopes))) is None:
                score = saliences[mention, scopes] = model.log_odds(salience(mention, there), *scopes)
            odds.append(exp(score + model.log_odds(relation(pronoun, here, mention, there, rank), *scopes)))
        total = sum(odds) + exp(model.log_odds(emptiness(pronoun, here, candidates), *scopes))
        shares = [(mention, share / total) for mention, share in zip(candidates, odds, strict=True)]
        if things := _by_thing(shares, meanings):
            meanings[pronoun] = things[:2]
            yield pronoun, things[0]


def _by_thing(shares: list[tuple[Mention, float]], meanings: Mapping[Mention, list[Antecedent]]) -> list[Antecedent]:
    """The things that candidates mention, likeliest first, each by its likeliest mention."""
    nouns = []
    for mention, share in shares:
        if mention.kind == "pronoun":
            nouns += [(noun, share * probability) for noun, probability in meanings.get(mention, ())]
        elif share > 0.01:
            nouns.append((mention.describes or mention, share))
    things: dict[str, Antecedent] = {}
    for noun, share in sorted(nouns, key=lambda pair: -pair[1]):
        first, so_far = things.get(noun.key, (noun, 0.0))
        things[noun.key] = Antecedent(first, so_far + share)
    return sorted(things.values(), key=lambda thing: -thing.probability)


def is_nameable(pronoun: Mention, antecedent: Mention) -> bool:
    """Whether a noun is a thing, and says more than its pronoun. Concepts need the pronouns of people."""
    noun = antecedent.word
    if pronoun.word.lower not in ("it", "they", "them") or antecedent.kind in ("name", "list"):
        return False
    if noun.tag[0] != "N" or noun.lemma in LIGHT_NOUNS or noun.lemma in PARTITIVES or has(noun, ("no",)):
        return False
    if (subject := clause_mate(pronoun.word)) and (subject.stands_for or subject).lemma == noun.lemma:
        return False
    if pronoun.agreement == "it":
        # A server that is an "it" is a machine, but a child is still a child.
        is_person = antecedent.kind.startswith("person") and "artifact" not in kinds_of(noun.lemma)
        return not (is_person or may_be_the_air(pronoun.word) or may_be_the_event(pronoun.word))
    # "They" for a group, or for a name or an unknown word, mostly means people.
    return (
        noun.tag == "NNS" and antecedent.kind not in (*AGENTS, "person or thing", "unknown") and noun.lemma != "other"
    )


def referents_of(clause: Clause, antecedents: Antecedents) -> tuple[str, ...]:
    """Who or what the pronouns of a clause mean, in the words of the text."""
    if not antecedents:
        return ()
    words = [*_borrowed_pronouns(clause), *clause.words]
    return tuple(dict.fromkeys(_wording(antecedents[word].mention) for word in words if word in antecedents))


def _borrowed_pronouns(clause: Clause) -> list[Word]:
    """Those of a subject that it shares with a clause above it, as in "she fell and cried"."""
    verb = clause.verb
    while not (subject := subject_of(verb)) and verb.head:
        verb = verb.head
    if subject is None or verb is clause.verb:
        return []
    lemmas = {FORMS.get(token.lemma, token.lemma) for token in clause.eventuality.tokens}
    words = filter(None, (child(subject, "poss"), subject))
    return [word for word in words if (word.stands_for.lemma if word.stands_for else FORMS.get(word.lower)) in lemmas]


def _wording(mention: Mention) -> str:
    members = [mention.word]
    while mention.kind == "list" and (following := child(members[-1], "conj")):
        members.append(following)
    return " and ".join(" ".join(word.text for word in compound(member)) for member in members)
