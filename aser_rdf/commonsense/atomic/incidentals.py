"""The words that tie a clause to one occasion or one speaker. ATOMIC is timeless, so they are left out."""

import re
from collections.abc import Iterator, Sequence

from aser_rdf.english import wordnet
from aser_rdf.english.spelling import ARTICLES, NEGATORS, word_set
from aser_rdf.english.trees import Tree
from aser_rdf.model import Token

_FILLERS = word_set("""
    actually afterwards also already certainly currently even eventually finally however indeed instead just later
    merely now once presently really recently simply soon still suddenly then therefore thus
""")
_DAYS = word_set("yesterday today tomorrow tonight to-day to-morrow to-night ago")
_PERIODS = word_set("""
    afternoon autumn day evening month morning night spring summer time week weekend winter year
    monday tuesday wednesday thursday friday saturday sunday
""")
_POINTERS = word_set("last next this that following")
_SIDES = word_set("left right")
#: Left by a word that is gone, here or in extraction. The spelling does not decide for "u", "h" or an abbreviation.
_WRONG_ARTICLE = re.compile(r"^a (?=[ai]|e[^uw]|o[^n]|u[^aeiou]{2})|^an (?=[bcdfgj-np-tv-z][aeilorw])")
#: These say nothing without their figure.
_MEASURING = word_set("be cost last live measure serve spend stand take weigh")


def incidental_words(tree: Tree) -> set[int]:
    """The indexes of "really", "last night", "in 1982", "at the age of 84", the "left" of "left leg" and the like."""
    return {index for phrase in _incidental_phrases(tree) for index in phrase}


def with_articles_kept(tokens: Sequence[Token], written: Sequence[str], left_out: set[int]) -> tuple[str, ...]:
    """An article is written with the word after it, so that of a modifier which is left out moves on."""
    kept = list(written)
    for index in sorted(left_out):
        article = kept[index].partition(" ")[0]
        if article in ARTICLES and tokens[index].head > index:
            kept[index + 1] = f"{article} {kept[index + 1]}"
    return tuple(_WRONG_ARTICLE.sub(lambda found: "a " if found[0] == "an " else "an ", word) for word in kept)


def _incidental_phrases(tree: Tree) -> Iterator[list[int]]:
    tokens = tree.tokens
    # "Not just" and "not really" are no "not".
    is_negated = any(token.lemma in NEGATORS for token in tokens)
    for index, token in enumerate(tokens):
        if token.dependency == "advmod" and token.lemma in _FILLERS and not tree.children(index):
            if not is_negated or token.lemma not in ("just", "merely", "simply", "really", "once"):
                yield [index]
        elif _may_tell_when(token) and _is_date(tree, phrase := tree.phrase(index)):
            yield phrase
        elif token.head == tree.root and _is_measure(tree, index):
            yield tree.phrase(index)
        elif token.dependency == "amod" and not tree.children(index) and _is_idle(token, tokens[token.head]):
            yield [index]


def _may_tell_when(token: Token) -> bool:
    return token.dependency in ("advmod", "npadvmod") or (token.dependency == "prep" and token.lemma in ("in", "on"))


def _is_date(tree: Tree, phrase: list[int]) -> bool:
    tokens = [tree.tokens[index] for index in phrase]
    lemmas = {token.lemma for token in tokens}
    if len(tokens) > 4 or lemmas & NEGATORS or any(token.tag.startswith(("VB", "PRP")) for token in tokens):
        return False
    is_named = all(token.entity == "DATE" and token.tag in ("CD", "NNP") for token in tokens[1:])
    return bool(lemmas & _DAYS or (lemmas & _PERIODS and lemmas & _POINTERS) or (len(tokens) > 1 and is_named))


def _is_measure(tree: Tree, index: int) -> bool:
    """Whether a verb's dependent gives a figure for how far, how long or how old: "fell 20 feet", "for 14 days"."""
    token, verb = tree.tokens[index], tree.tokens[tree.root]
    if token.dependency not in ("npadvmod", "prep") or verb.lemma in _MEASURING:
        return False
    tokens = [tree.tokens[each] for each in tree.phrase(index)]
    lemmas, figures = {each.lemma for each in tokens}, [each for each in tokens if each.tag == "CD"]
    if not figures or lemmas & NEGATORS:
        return False
    is_duration = token.lemma == "for" and all(each.entity in ("DATE", "TIME") for each in figures)
    return token.dependency == "npadvmod" or is_duration or (token.lemma == "at" and "age" in lemmas)


def _is_idle(adjective: Token, noun: Token) -> bool:
    if adjective.lemma in _SIDES:
        return any(sense.synset.lexicographer_file == "noun.body" for sense in wordnet.senses(noun.lemma)[:1])
    return adjective.lemma == "unspecified"
