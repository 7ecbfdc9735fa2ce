"""What the light ranker reads of a clause."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from aser_rdf.commonsense.atomic.clauses import ClauseParts
from aser_rdf.english import wordnet
from aser_rdf.english.spelling import AUXILIARIES, NEGATORS
from aser_rdf.english.trees import Tree
from aser_rdf.model import Token


class ClauseGist(NamedTuple):
    """The core of a clause, such as "miss train" or "not be late"."""

    negated: bool
    verb: str
    complement: str


class Outline(NamedTuple):
    gist: ClauseGist
    nouns: frozenset[str]
    #: The lemmas of its nouns, verbs and adjectives, without people and auxiliaries.
    words: frozenset[str]
    #: What kind of thing it tells of, which suits some relations and not others.
    topics: tuple[str, ...]
    #: What bears on whether it is whole and general.
    traits: tuple[str, ...]


def outline(clause: ClauseParts) -> Outline:
    tokens = clause.tokens
    root = Tree(tokens).root
    rest = [tokens[index] for index in clause.rest if index not in clause.people]
    complements = (t.lemma for t in rest if t.tag[:2] in ("NN", "JJ", "RP") and t.dependency != "compound")
    gist = ClauseGist(any(token.lemma in NEGATORS for token in tokens), tokens[root].lemma, next(complements, ""))
    content = {t.lemma for t in (tokens[root], *rest) if wordnet.part_of_speech(t.tag) in ("n", "v", "a")}
    topics = [f"verb {gist.verb}", f"gist {gist.verb} {gist.complement}", _field(gist.verb, "v")]
    if gist.verb in AUXILIARIES:
        topics.append(f"{gist.verb} {_field(gist.complement, 'n')}")
    topics += ["negated"] * gist.negated + [f"modal {clause.modal}"] * bool(clause.modal)
    traits = [*_subject(clause), *_predicate(clause, root), *(f"word {token.lemma}" for token in rest)]
    traits += (_field(token.lemma, "n") for token in rest if _is_noun(token))
    return Outline(
        gist,
        frozenset(token.lemma for token in rest if _is_noun(token)),
        frozenset(content) - AUXILIARIES,
        tuple(topics),
        tuple(dict.fromkeys([*topics, *traits])),
    )


def _subject(clause: ClauseParts) -> Iterator[str]:
    person = clause.agent and clause.agent.person
    yield f"subject {person.kind if person else 'thing'}"
    if person and person.kind == "pronoun":
        yield f"subject {person.words[0]}"
    if person and person.plural:
        yield "subject is plural"
    if clause.implied:
        yield f"implied {clause.implied}"


def _predicate(clause: ClauseParts, root: int) -> Iterator[str]:
    tokens, last = clause.tokens, (clause.rest or (root,))[-1]
    yield f"tense {tokens[clause.verb].tag}"
    yield f"ends in {tokens[last].dependency}"
    yield f"ends in {tokens[last].tag}"
    yield from (f"has {tokens[index].dependency}" for index in (*clause.adverbs, *clause.rest))
    yield from (f"adverb {tokens[index].lemma}" for index in clause.adverbs)
    if last == root:
        yield from ("is a bare verb", f"bare {tokens[root].lemma}")
    if clause.hedged:
        yield "is hedged"
    if clause.points:
        yield "points"
    for index in clause.rest:
        token = tokens[index]
        if token.dependency == "prep" and token.head == root:
            yield f"{tokens[root].lemma} {token.lemma}"
        if clause.written[index].startswith("the "):
            yield "is definite"
        if index in clause.people:
            yield f"a {clause.people[index].kind} as {token.dependency}"
        if token.tag == "NNS" and index != last and _is_noun(tokens[index + 1]):
            yield "a list without its commas"


def _is_noun(token: Token) -> bool:
    return token.tag in ("NN", "NNS")


@lru_cache(maxsize=50_000)
def _field(lemma: str, part_of_speech: wordnet.PartOfSpeech) -> str:
    """WordNet's field of a word's first sense, such as ``verb.motion``."""
    senses = wordnet.senses(lemma, part_of_speech)
    return senses[0].synset.lexicographer_file if senses else f"unknown {part_of_speech}"
