"""The ends of stated causes and purposes that name nobody, said of a person: "diarrhea", "eating too much"."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from aser_rdf.commonsense.atomic.clauses import ClauseParts, analyse
from aser_rdf.concepts.persons import Person, find_people, subject_index
from aser_rdf.english import wordnet
from aser_rdf.english.inflection import lemmas
from aser_rdf.english.trees import Tree
from aser_rdf.model import Eventuality, Token

#: WordNet's physical condition, symptom, psychological state and ache.
_AILMENTS = frozenset({"14034177-n", "14299637-n", "14373582-n", "14323683-n"})
#: Alone, these stand for some ailment that the text named earlier.
_VAGUE = frozenset({"disease", "disorder", "symptom", "syndrome", "sign", "complication", "effect", "abnormality"})


def names_ailment(tokens: Sequence[Token]) -> bool:
    """Whether an eventuality is a noun phrase for something that a person can have, such as "a bad cold"."""
    noun = tokens[Tree(tokens).root]
    return noun.tag in ("NN", "NNS") and _is_ailment(noun.lemma) and (len(tokens) > 1 or noun.lemma not in _VAGUE)


def lacks_subject(tokens: Sequence[Token]) -> bool:
    root = Tree(tokens).root
    # "Scarring of the liver" is no deed.
    is_noun = tokens[root].lemma.endswith("ing") and [token.lemma for token in tokens[root + 1 : root + 2]] == ["of"]
    has_verb = tokens[root].tag.startswith("VB") and bool(lemmas(tokens[root].lemma, "v")) and not is_noun
    return has_verb and subject_index(tokens) is None and tokens[0].dependency != "expl"


def pronoun_for(person: Person) -> str:
    if person.kind == "pronoun":
        return person.words[0]
    return "they" if person.plural else "she" if person.gender == "f" else "he"


def said_of(pronoun: str, end: Eventuality) -> ClauseParts | None:
    """For "you", "eating too much" is "you eat too much", and "a bad cold" is "you have a bad cold"."""
    tokens, surface, root = end.tokens, end.surface or end.label, Tree(end.tokens).root
    if lacks_subject(tokens):
        opening, rest = [Token(pronoun, root + 1, "nsubj", "PRP")], _moved(tokens, 1)
        if not wordnet.senses(gerund := rest[root].lemma, "v"):
            rest[root] = rest[root]._replace(lemma=lemmas(gerund, "v")[0])
    else:
        # "His cold" says whose it is.
        if tokens[0].tag == "PRP$" and (owner := find_people(tokens).get(0)):
            pronoun, surface = owner.words[0], surface.partition(" ")[2]
            tokens, root = tuple(_moved(tokens[1:], -1)), root - 1
        if any(token.dependency == "poss" and token.head == root for token in tokens):
            return None
        opening, rest = [Token(pronoun, 1, "nsubj", "PRP"), Token("have", -1, "ROOT", "VBP")], _moved(tokens, 2)
        rest[root] = rest[root]._replace(head=1, dependency="dobj")
    clause = analyse((*opening, *rest), " ".join([*(token.lemma for token in opening), surface]))
    return clause and replace(clause, implied="deed" if len(opening) == 1 else "ailment")


def _moved(tokens: Sequence[Token], by: int) -> list[Token]:
    return [token._replace(head=token.head + by) if token.head >= 0 else token for token in tokens]


@lru_cache(maxsize=50_000)
def _is_ailment(lemma: str) -> bool:
    kinds = (kind for sense in wordnet.senses(lemma)[:1] for kind in (sense.synset, *wordnet.ancestors(sense.synset)))
    return any(kind.id in _AILMENTS for kind in kinds)
