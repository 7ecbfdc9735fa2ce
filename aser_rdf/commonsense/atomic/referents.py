"""Which of a clause's pronouns means which of its referents. The graph lists those in order, without the pronouns."""

from collections.abc import Mapping, Sequence

from aser_rdf.commonsense.atomic.clauses import ClauseParts
from aser_rdf.concepts.persons import Person, number_people
from aser_rdf.english import wordnet
from aser_rdf.english.inflection import lemmas
from aser_rdf.english.people import TITLES, given_names, is_role

#: The words of a referent, in lower case, by the index of a pronoun that means it.
Meanings = Mapping[int, tuple[str, ...]]


def is_third_person(person: Person) -> bool:
    return person.kind == "pronoun" and person.words[0] in ("he", "she", "they")


def meanings_of(clause: ClauseParts, referents: Sequence[str]) -> Meanings:
    """Empty unless there is a referent for each person that its pronouns tell apart."""
    pronouns = [index for index, person in clause.people.items() if is_third_person(person)]
    if not (pronouns and referents):
        return {}
    # The label names the thing for a sure "it", which leaves a referent over.
    things = {word for i, written in enumerate(clause.written) if i not in clause.people for word in written.split()}
    meant = [words for referent in referents if (words := tuple(referent.lower().split()))[-1] not in things]
    (numbers,) = number_people(clause.tokens, roles=True)
    people = list(dict.fromkeys(numbers[index] for index in pronouns))
    if len(people) != len(meant) or clause.points:
        return {}
    return {index: meant[people.index(numbers[index])] for index in pronouns}


def is_mentioned(referent: tuple[str, ...], person: Person) -> bool:
    """Whether a name or a noun phrase is the referent: "Mary" is "Mary Johnson", and "my friends" are "friends"."""
    if person.kind == "name":
        one, other = ({word.rstrip(".") for word in words} - TITLES for words in (referent, person.words))
        return bool(one and other) and (one <= other or other <= one)
    return person.kind != "pronoun" and person.words[-1] in (referent[-1], *lemmas(referent[-1], "n"))


def may_be_people(referent: tuple[str, ...], pronoun: Person) -> bool:
    """A "they" must mean names or a noun for people. A "he" or "she" is a person unless it means an animal."""
    word = referent[-1]
    nouns = lemmas(word, "n")
    if word in given_names() or word in ("people", "others") or any(map(is_role, nouns)):
        return True
    is_animal = any(wordnet.senses(noun)[0].synset.lexicographer_file == "noun.animal" for noun in nouns[:1])
    return not (pronoun.plural or is_animal)
