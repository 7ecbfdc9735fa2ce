"""Taking an eventuality apart, so that it can be said again in ATOMIC's words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from aser_rdf.commonsense.atomic.incidentals import incidental_words, with_articles_kept
from aser_rdf.concepts.persons import Person, Subject, find_people, subject_index, subject_of
from aser_rdf.english.spelling import ARTICLES, NEGATORS
from aser_rdf.english.trees import Tree
from aser_rdf.english.wordnet import frequency
from aser_rdf.model import Token

#: DISCOS's limit on the length of a node.
MAX_WORDS = 10

_CLITIC = re.compile(r"(?<=\w)(?=n't\b|'(?:s|m|re|ve|ll|d)\b|'(?: |$))")
_PLAIN_WORD = re.compile(r"[^\W_]+(?:[-'][^\W_]+)*|'s")
_AUXILIARIES = {
    **dict.fromkeys(("am", "is", "are", "was", "were", "be", "been", "being", "'m", "'re", "'s"), "be"),
    **dict.fromkeys(("have", "has", "had", "having", "'ve", "'d"), "have"),
    **dict.fromkeys(("do", "does", "did"), "do"),
}
#: ATOMIC is timeless, so the future and the conditional leave no trace.
_MODALS = {"do": "", "will": "", "shall": "", "would": "", "can": "can", "could": "can", "must": "must",
           "should": "should"}  # fmt: skip
#: Said of people at large these tell what often happens, as in "if you smoke, you may cough". Otherwise they guess.
_HEDGES = ("may", "might")
_ANYBODY = ("you", "person", "people")
#: Words that point to something outside the clause, or that make it a remark or a guess instead of an event.
_UNFIT = frozenset({
    "this", "that", "these", "those", "there", "here", "such", "same", "so", "its", "itself",
    "say", "think", "suppose", "mean", "guess", "bet", "reckon", "wonder", "seem", "happen", "ought",
    "perhaps", "maybe", "probably", "possibly",
})  # fmt: skip
_WEATHER = frozenset({"rain", "snow", "hail", "pour", "thunder"})
_WISHING = frozenset({"want", "wish", "long", "hope", "intend", "plan", "decide", "resolve", "need", "have"})
_CAUSATIVES = frozenset({"make", "let", "allow", "permit", "enable", "cause", "bid"})
_BECOMING = frozenset({"become", "get", "grow", "turn", "fall", "go"})


class Kind(StrEnum):
    """What a clause says of its subject, which decides the relations that it can be a tail of."""

    ACTION = "action"  # takes a taxi
    WISH = "wish"  # wants to leave, must leave
    QUALITY = "quality"  # is angry
    CHANGE = "change"  # gets wet
    ROLE = "role"  # is a doctor
    STATE = "state"  # is at home, is paid, cannot sleep
    THING = "thing"  # no clause, but a noun phrase: heavy rain


@dataclass(frozen=True, slots=True, eq=False)
class ClauseParts:
    """An eventuality's parts. The numbers index ``tokens``."""

    tokens: tuple[Token, ...]
    #: Each token as it was written, after any article that it had.
    written: tuple[str, ...]
    people: dict[int, Person]
    #: None if the subject is no person.
    agent: Subject | None
    subject: int
    subject_phrase: tuple[int, ...]
    modal: str
    #: Whether the verb has a "not". Any other negation is among the other words.
    denied: bool
    adverbs: tuple[int, ...]
    #: The verb that carries the tense: in a passive, "be" or "get".
    verb: int
    rest: tuple[int, ...]
    kind: Kind
    #: Whether it has an "it" that needs an antecedent, unlike that of "it rains".
    points: bool
    #: Whether a "may" or "might" is left out.
    hedged: bool = False
    #: What the text has, where that names nobody and the subject is supplied.
    implied: Literal["deed", "ailment"] | None = None


def is_promising(label: str) -> bool:
    """The part of ``analyse`` that needs no parse."""
    words = [word for word in label.lower().split() if word not in ARTICLES]
    dummy_subject = words[:1] == ["it"] and _WEATHER.isdisjoint(words)
    return len(words) <= MAX_WORDS and _UNFIT.isdisjoint(words) and not dummy_subject


def analyse(tokens: tuple[Token, ...], surface: str | None) -> ClauseParts | None:
    """None for an eventuality that ATOMIC could not hold, or could hold only by dropping a negation."""
    subject = subject_index(tokens)
    if subject is None:
        return None
    tree, root = Tree(tokens), tokens[subject].head
    incidental = incidental_words(tree)
    if not is_promising(" ".join(token.lemma for index, token in enumerate(tokens) if index not in incidental)):
        return None
    written = _align(tokens, surface) if surface else tuple(token.lemma for token in tokens)
    if written is None:
        return None
    people, agent = find_people(tokens, roles=True), subject_of(tokens)
    subject_phrase = tuple(tree.phrase(subject))
    if not _is_general(tree, people, incidental) or (agent and not _is_one_agent(tokens, subject_phrase, agent)):
        return None

    auxiliaries = tree.children(root, "aux")
    denials = [i for i in tree.children(root, "neg") if tokens[i].lemma == "not"]
    auxiliary = tokens[auxiliaries[0]].lemma if auxiliaries else "do"
    hedged = auxiliary in _HEDGES and tokens[subject].lemma in _ANYBODY
    if auxiliaries[1:] or denials[1:] or not (hedged or auxiliary in _MODALS):
        return None
    modal = _MODALS.get(auxiliary, "")
    verb = next(iter(tree.children(root, "auxpass")), root)
    others = [i for i in range(len(tokens)) if i not in (verb, *subject_phrase, *auxiliaries, *denials, *incidental)]
    adverbs, rest = tuple(i for i in others if i < verb), tuple(i for i in others if i > verb)
    # A past tense that the lemmatiser missed cannot be conjugated.
    if _frames(tokens, root, rest) or (tokens[verb].tag in ("VBD", "VBN") and not frequency(tokens[verb].lemma, "v")):
        return None
    return ClauseParts(
        tokens=tokens,
        written=with_articles_kept(tokens, written, incidental - {*subject_phrase}),
        people=people,
        agent=agent,
        subject=subject,
        subject_phrase=subject_phrase,
        modal=modal,
        denied=bool(denials),
        adverbs=adverbs,
        verb=verb,
        rest=rest,
        kind=_kind(tokens, root, modal, bool(denials), incidental),
        points=any(tokens[i].lemma == "it" for i in others),
        hedged=hedged,
    )


def analyse_thing(tokens: tuple[Token, ...], surface: str | None) -> ClauseParts | None:
    """A noun phrase, as a subject of which nothing is said."""
    tree, people = Tree(tokens), find_people(tokens, roles=True)
    noun, written = tree.root, _align(tokens, surface) if surface else None
    if written is None or tokens[noun].tag not in ("NN", "NNS") or noun in people:
        return None
    if not (is_promising(" ".join(token.lemma for token in tokens)) and _is_general(tree, people, set())):
        return None
    return ClauseParts(
        tokens=tokens,
        written=written,
        people=people,
        agent=None,
        subject=noun,
        subject_phrase=tuple(range(len(tokens))),
        modal="",
        denied=False,
        adverbs=(),
        verb=noun,
        rest=(),
        kind=Kind.THING,
        points=any(token.lemma == "it" for token in tokens),
    )


def _align(tokens: Sequence[Token], surface: str) -> tuple[str, ...] | None:
    """Pair tokens with the surface form, which has the same order, and articles and auxiliaries besides."""
    words = _CLITIC.sub(" ", surface.lower().replace("’", "'")).split()
    root = Tree(tokens).root
    written = [token.lemma for token in tokens]
    for index in reversed(range(len(tokens))):
        token = tokens[index]
        if (token.lemma, token.dependency, token.head) == ("do", "aux", root):
            continue  # Grammar may have supplied it.
        while words and _is_extra(words[-1], token):
            extra = words.pop()
            if index + 1 < len(tokens) and (extra in ARTICLES or index >= root):
                written[index + 1] = f"{extra} {written[index + 1]}"
        if not words:
            return None
        written[index] = word = words.pop()
        if token.lemma in ("not", "'s"):
            written[index] = token.lemma
        elif token.tag in ("NN", "JJ", "IN", "RB", "DT") and word[:2] != token.lemma[:2]:
            return None
    written[0] = " ".join([*(word for word in words if word in ARTICLES), written[0]])
    return tuple(written)


def _is_extra(word: str, token: Token) -> bool:
    if word in ARTICLES:
        return token.lemma != word
    return word in _AUXILIARIES and token.lemma not in (_AUXILIARIES[word], word) and token.tag != "MD"


def _is_general(tree: Tree, people: dict[int, Person], incidental: set[int]) -> bool:
    """Whether a clause is free of the names of things, of questions, of embedded statements and of "I am you"."""
    for index, token in enumerate(tree.tokens):
        if index in incidental:
            continue
        if token.dependency == "attr" and token.tag in ("PRP", "NNP"):
            return False
        if token.tag.startswith("NNP"):
            if people.keys().isdisjoint(tree.lineage(index)[:2]):
                return False
        elif token.tag.startswith("W") or token.dependency == "ccomp" or not _PLAIN_WORD.fullmatch(token.lemma):
            return False
    return True


def _is_one_agent(tokens: Sequence[Token], phrase: Sequence[int], agent: Subject) -> bool:
    """Whether PersonX can stand for the subject: not for "no man" or "Tom and Mary", nor in "we met each other"."""
    if any(tokens[i].lemma in (*NEGATORS, "few") or tokens[i].dependency == "conj" for i in phrase):
        return False
    mutual = (
        t.lemma in ("together", "each", "all", "both") or (t.dependency, t.tag) == ("attr", "NNS") for t in tokens
    )
    return not (agent.person.plural and any(mutual))


def _frames(tokens: Sequence[Token], root: int, rest: Sequence[int]) -> bool:
    """Whether the main verb tells of no event: "I do", the "used to" of a habit, and "let him" with no more."""
    lemma, following = tokens[root].lemma, [tokens[i].tag for i in rest]
    if lemma in _CAUSATIVES and following in ([], ["PRP"], ["NNP"]):
        return True
    return (lemma, following[:1]) == ("use", ["TO"]) or (lemma in _AUXILIARIES and not rest)


def _kind(tokens: Sequence[Token], root: int, modal: str, denied: bool, incidental: set[int]) -> Kind:
    lemma = tokens[root].lemma
    roles = {token.dependency for i, token in enumerate(tokens) if token.head == root and i not in incidental}
    if modal:
        return Kind.STATE if modal == "can" else Kind.WISH
    if "auxpass" in roles:
        return Kind.STATE
    if _is_wish(tokens, root, roles, denied):
        return Kind.WISH
    if "acomp" in roles and "dobj" not in roles:
        return Kind.QUALITY if lemma in ("be", "feel", "look") else Kind.CHANGE if lemma in _BECOMING else Kind.STATE
    if lemma == "be":
        return Kind.ROLE if "attr" in roles else Kind.STATE
    return Kind.STATE if lemma in ("want", "wish", "need") else Kind.ACTION


def _is_wish(tokens: Sequence[Token], root: int, roles: set[str], denied: bool) -> bool:
    """Whether what follows the verb is wished for. "Did not want to" is a wish not to, unlike "did not have to"."""
    lemma = tokens[root].lemma
    if "advmod" in roles or ("neg" in roles and not denied):
        return False
    if "xcomp" in roles:
        wishing = ("want", "wish") if denied else _WISHING
        return lemma in wishing and [token.tag for token in tokens[root + 1 : root + 2]] == ["TO"]
    return lemma in ("want", "need") and "dobj" in roles and not denied
