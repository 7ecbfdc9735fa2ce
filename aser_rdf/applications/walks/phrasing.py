"""Saying an eventuality in English: as a clause, an infinitive or a gerund.

A surface form holds the words as they were written, which need not make a clause: "him pressing on", "they being not
able". So it gives the nouns with their articles, and the verb's group is made anew.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from aser_rdf.english import wordnet
from aser_rdf.english.inflection import inflect
from aser_rdf.english.spelling import ARTICLES, is_negated, word_set
from aser_rdf.english.trees import Tree
from aser_rdf.model import NOUN_PATTERN, Eventuality, Token

#: An activity has no subject, as in "getting a disease". A label is all that an event without a parse has.
Kind = Literal["clause", "noun", "activity", "label"]

_OBJECT_CASE = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_PLURALS = word_set("all both few many others people police several some these they those we you")
_AMOUNTS = word_set("couple half lot majority none number percent rest")
_IN_THE_PAST = {"can": "could", "will": "would", "shall": "would"}
#: What stands for a modal where the verb cannot have one.
_WITHOUT_MODAL = {"can": "be able to", "could": "be able to", "must": "have to"}
_HEDGES = word_set("apparently likely maybe perhaps possibly probably seem")
_AUXILIARIES = word_set("am are be been being did do does had has have having is was were 'd 'm 're 's 've")
_CLITIC = re.compile(r"(?<=\w)(?=n't\b|'(?:s|d|m|ll|re|ve)\b)|(?<=\w)(?='(?: |$))", re.IGNORECASE)
_WRONG_A = re.compile(r"\ba (?=[ai][a-z]|e(?![uw])[a-z]|o(?!n[ce])[a-z]|u[^aeiou][^aeiou]|un[aeou]|honest|hour)")
_WRONG_AN = re.compile(r"\ban (?=[b-df-gj-np-tv-z][a-z])")


@dataclass(frozen=True, slots=True)
class Phrasing:
    kind: Kind
    #: With "there" for "there is". All of a noun phrase or a label.
    subject: str = ""
    #: Which form of "be" goes with it.
    agreement: Literal["am", "is", "are"] = "is"
    modal: str = ""
    negated: bool = False
    #: The auxiliaries that follow any modal, and last the verb: each a lemma, with the tag that it asks of the next.
    verbs: tuple[tuple[str, str], ...] = ()
    adverbs: str = ""
    rest: str = ""
    is_past: bool = False

    @classmethod
    def of(cls, eventuality: Eventuality) -> Self:
        tokens = eventuality.tokens
        if not tokens:
            return cls("label", eventuality.label)
        tree = Tree(tokens)
        words, auxiliaries = _as_written(tree, eventuality.surface) or (_inflected(tree), [])
        if eventuality.pattern == NOUN_PATTERN:
            return cls("noun", _joined(words), _agreement(tree, tree.root))
        return cls(**_clause(tree, words, auxiliaries))  # type: ignore[arg-type]

    def clause(self, past: bool) -> str:
        """With a subject and a tense. A noun gives "there was ice", and an activity "someone got a disease"."""
        if self.kind == "label":
            return self.subject
        if self.kind == "noun":
            return f"there {self.agreeing('be', past)} {self.subject}"
        return f"{self.subject or 'someone'} {self.predicate(past)}"

    def predicate(self, past: bool) -> str:
        verbs = self.verbs
        if self.modal:
            words = [_IN_THE_PAST.get(self.modal, self.modal) if past else self.modal, *_chained(verbs, "VB")]
        else:
            if self.negated and verbs[0][0] != "be" and (len(verbs) == 1 or verbs[0][0] == "get"):
                verbs = (("do", "VB"), *verbs)
            words = [self.agreeing(verbs[0][0], past), *_chained(verbs[1:], verbs[0][1])]
        first = len(words) > 1 or verbs[0][0] == "be"
        said = [*words[:first], "not" * self.negated, self.adverbs, *words[first:], self.rest]
        return _joined(said).replace("can not ", "cannot ").replace("ought not ", "ought not to ")

    def agreeing(self, verb: str, past: bool) -> str:
        """A verb's form with this as its subject."""
        if verb == "be":
            return ("were" if self.agreement == "are" else "was") if past else self.agreement
        return _inflect(verb, "VBD" if past else "VBZ" if self.agreement == "is" else "VB")

    def infinitive(self) -> str:
        return _joined(["not" * self.negated, "to", self.adverbs, *self._without_tense("VB"), self.rest])

    def gerund(self) -> str:
        """Without the subject. A noun phrase is its own."""
        if not self.verbs:
            return self.subject
        return _joined(["not" * self.negated, self.adverbs, *self._without_tense("VBG"), self.rest])

    def shares_subject(self, other: Self) -> bool:
        return bool(self.verbs and other.verbs) and self.subject.lower() == other.subject.lower() != "there"

    @property
    def shows_doubt(self) -> bool:
        words = (*(verb for verb, _ in self.verbs), *self.adverbs.split(), *self.rest.split())
        return bool(self.modal) or not _HEDGES.isdisjoint(words)

    def subject_as_object(self) -> str:
        return _OBJECT_CASE.get(self.subject.lower(), self.subject)

    def simple(self, modal: str = "") -> Self:
        """Without "have done" and "be doing", and with this modal unless it has one."""
        verbs = [each for each in self.verbs[:-1] if each not in (("have", "VBN"), ("be", "VBG"))]
        return replace(self, verbs=(*verbs, *self.verbs[-1:]), modal=self.modal or modal)

    def _without_tense(self, tag: str) -> list[str]:
        verbs = self.simple().verbs
        if self.modal not in _WITHOUT_MODAL or (self.modal == "must" and self.negated):
            return _chained(verbs, tag)
        verb, others = _WITHOUT_MODAL[self.modal].split(" ", 1)
        return [inflect(verb, tag), others, *_chained(verbs, "VB")]


def _chained(verbs: Sequence[tuple[str, str]], tag: str) -> list[str]:
    """Each verb in the form that the one before it asks for."""
    tags = [tag, *(asked for _, asked in verbs)]
    return [_inflect(lemma, each) for (lemma, _), each in zip(verbs, tags, strict=False)]


def _inflect(lemma: str, tag: str) -> str:
    # The parser leaves a verb that it does not know as it was written.
    if tag.startswith("VB") and lemma.endswith(("ed", "ing")) and not wordnet.frequency(lemma, "v"):
        return lemma
    # To be born is commoner than to be borne.
    return "born" if (lemma, tag) == ("bear", "VBN") else inflect(lemma, tag)


def _clause(tree: Tree, words: Sequence[str], auxiliaries: Sequence[str]) -> dict[str, object]:
    tokens, root = tree.tokens, tree.root
    verb, tag = tokens[root].lemma, tokens[root].tag
    subject = tree.child(root, "expl", "nsubj", "nsubjpass")
    group = [each for each in tree.children(root, "aux", "auxpass", "mark") if each < root]
    denials = [each for each in tree.children(root, "neg") if tokens[each].lemma == "not"]
    modal = next((tokens[each].lemma for each in group if tokens[each].tag == "MD"), "")
    passive = next((each for each in group if tokens[each].dependency == "auxpass"), None)
    written = [*auxiliaries, *(words[each].lower() for each in group), words[root].lower()]
    has_tense = bool(modal) or not set(written[:-1]) <= {"be", "been", "being", "having", "to"}

    verbs = []
    if has_tense and not {"had", "has", "have", "'ve"}.isdisjoint(auxiliaries):
        verbs.append(("have", "VBN"))
    if has_tense and tag == "VBG" and verb != "be":
        verbs.append(("be", "VBG"))
    elif passive is not None:
        verbs.append(("get" if tokens[passive].lemma == "get" else "be", "VBN"))
    is_past = not {"did", "had", "was", "were", "got"}.isdisjoint(written[:-1]) or (tag == "VBD" and not has_tense)
    # A terse report leaves out who acted: "Replaced the belt", "Taken to hospital".
    is_report = subject is None and tag in ("VBD", "VBN") and "being" not in written

    left_out = {root, *group, *denials, *([] if subject is None else tree.phrase(subject))}
    before = [each for each in range(root) if each not in left_out]
    adverbs = [each for each in before if tokens[tree.lineage(each)[-2]].dependency in ("advmod", "neg")]
    after = [each for each in range(root, len(tokens)) if each not in left_out]
    agreeing = tree.child(root, "attr", "nsubj", "dobj") if tree.child(root, "expl") is not None else subject
    return {
        "kind": "activity" if subject is None and not is_report else "clause",
        "subject": "" if subject is None else _joined(words[each] for each in tree.phrase(subject)),
        "agreement": "is" if agreeing is None else _agreement(tree, agreeing, written),
        "modal": modal,
        # The parser takes a misspelt "havn't" for one word.
        "negated": bool(denials) or any(is_negated(tokens[each].lemma) for each in group),
        "verbs": (*verbs, (verb, "")),
        "adverbs": _joined(words[each] for each in adverbs),
        "rest": _joined(words[each] for each in sorted({*before, *after} - set(adverbs))),
        "is_past": is_past or is_report,
    }


def _agreement(tree: Tree, noun: int, verbs: Sequence[str] = ()) -> Literal["am", "is", "are"]:
    """The written ``verbs`` decide for "economics is" and "most are", but not for one of "Tom and Ann are"."""
    lemma, _, _, tag, _ = tree.tokens[noun]
    if lemma == "i":
        return "am"
    if lemma in _PLURALS and tag == "PRP":
        return "are"
    if tree.tokens[tree.root].tag == "VBZ" or not {"is", "was", "has", "does"}.isdisjoint(verbs):
        return "is"
    is_list = any(tree.tokens[each].lemma == "and" for each in tree.children(noun, "cc"))
    is_plural = tag in ("NNS", "NNPS") or lemma in _PLURALS or (tag == "CD" and lemma not in ("one", "1"))
    is_open = tag not in ("NN", "NNP", "PRP", "VBG") or lemma in _AMOUNTS
    was_plural = tree.tokens[tree.root].tag == "VBP" or not {"are", "were"}.isdisjoint(verbs)
    return "are" if is_plural or is_list or (is_open and was_plural) else "is"


def _as_written(tree: Tree, surface: str | None) -> tuple[list[str], list[str]] | None:
    """Each token's word after any article, and the main verb's auxiliaries that are no tokens.

    The surface has the tokens' order, with articles and auxiliaries of tense besides. None if the two do not match.
    """
    tokens, left = tree.tokens, _CLITIC.sub(" ", (surface or "").replace("’", "'")).split()
    words, auxiliaries = [""] * len(tokens), []
    for place in reversed(range(len(tokens))):
        token = tokens[place]
        if (token.lemma, token.dependency) == ("do", "aux") and not (left and left[-1].lower() in _AUXILIARIES):
            words[place] = "do"  # Grammar supplied it.
            continue
        while left and place + 1 < len(tokens) and _is_extra(left[-1].lower(), token):
            extra = left.pop().lower()
            if extra in ARTICLES or place >= tree.root:
                words[place + 1] = f"{extra} {words[place + 1]}"
            else:
                auxiliaries.append(extra)
        if not left:
            return None
        words[place] = _spelt(left.pop(), token, tokens)
        if token.tag in ("NN", "JJ", "IN", "RB", "DT", "NNP") and words[place][:1].lower() != token.lemma[:1]:
            return None
    for extra in map(str.lower, reversed(left)):
        if extra in ARTICLES:
            words[0] = f"{extra} {words[0]}"
        elif extra not in _AUXILIARIES:
            return None
    return words, auxiliaries


def _is_extra(word: str, token: Token) -> bool:
    if word in ARTICLES:
        return word != token.lemma
    return word in _AUXILIARIES and token.lemma not in ("be", "do", "have", "would", "'s", word)


def _spelt(word: str, token: Token, tokens: Sequence[Token]) -> str:
    """A word without its contraction, or the capital that it had for opening a sentence."""
    if token.tag == "PRP":
        return _pronoun(token, tokens)
    if token.tag == "MD" or token.lemma == "not":
        return token.lemma
    if token.tag.startswith("NNP") or (word.isupper() and len(word) > 1) or not word[1:].islower():
        return word
    is_own = token.tag[:2] in ("NN", "JJ") and (
        token.entity not in ("", "DATE", "TIME", "ORDINAL") or token is not tokens[0]
    )
    return word if is_own else word.lower()


def _pronoun(token: Token, tokens: Sequence[Token]) -> str:
    is_subject = token.dependency.startswith("nsubj") and tokens[token.head].dependency in ("ROOT", "ccomp", "relcl")
    return ("I" if token.lemma == "i" else token.lemma) if is_subject else _OBJECT_CASE.get(token.lemma, token.lemma)


def _inflected(tree: Tree) -> list[str]:
    """The words by their tags alone, for a store without its text. A bare noun in the singular gets "the"."""
    tokens, words = tree.tokens, []
    for token in tokens:
        if token.tag == "PRP":
            words.append(_pronoun(token, tokens))
        elif token.tag.startswith("NNP"):
            words.append(token.lemma.title())
        else:
            words.append(_inflect(token.lemma, token.tag) if token.tag[:2] in ("NN", "VB") else token.lemma)
    for place, token in enumerate(tokens):
        is_bare = tree.child(place, "det", "poss", "nummod") is None and not re.search("(thing|body|one)$", token.lemma)
        if token.tag == "NN" and is_bare and token.dependency not in ("compound", "nmod", "npadvmod"):
            first = tree.phrase(place)[0]
            words[first] = f"the {words[first]}"
    return words


def _joined(words: Iterable[str]) -> str:
    text = re.sub(r" (?='(?:s|d|m|re|ve)?(?: |$))|(?<=[$£€]) | (?=%)", "", " ".join(filter(None, words)))
    # A word that the eventuality left out may have stood between an article and this one: "a very old man".
    return _WRONG_AN.sub("a ", _WRONG_A.sub("an ", text))
