"""The concepts in an eventuality. A pattern finds a word; here it grows into a phrase, or is turned down."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from aser_rdf.commonsense.conceptnet import lexicon
from aser_rdf.commonsense.conceptnet.kinds import common_senses, is_of_kind, is_usual_noun
from aser_rdf.english.inflection import inflect
from aser_rdf.english.trees import Tree
from aser_rdf.model import Token

#: The Penn tags that a concept's main word may have. The tagger takes many a sentence's first noun for a name.
TAGS = {"noun": ("NN", "NNS", "NNP", "NNPS"), "verb": ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"), "adjective": ("JJ",)}
MAX_WORDS = 5

_PARTS_OF_SPEECH = {tag: part_of_speech for part_of_speech, tags in TAGS.items() for tag in tags}
_WORD = re.compile(r"[^\W\d_]{2,}(-[^\W\d_]+)*")
_DATES = ("", "DATE", "TIME")


class ConceptPhrase(NamedTuple):
    #: Such as "chase mouse".
    text: str
    #: Its main word: "chase".
    word: str
    part_of_speech: str
    #: The main word of its object, or of its prepositional phrase: "mouse".
    object: str = ""
    #: For a clause, the main word of its subject.
    subject: str = ""


class ConceptTree(Tree):
    """A parsed eventuality. A *place* is the index of a token.

    A concept is *whole* if it keeps the words that narrow it: "high blood pressure", "lack of sleep", "fall from roof".
    """

    def __init__(self, tokens: tuple[Token, ...], surface: str | None) -> None:
        super().__init__(tokens)
        self.surface = f" {surface or ''}".lower()

    @cached_property
    def is_asserted(self) -> bool:
        """Whether no part of it is denied, doubted or only imagined."""
        return not any(token.dependency in ("neg", "ccomp") or token.lemma in lexicon.DENYING for token in self.tokens)

    @cached_property
    def tense(self) -> str:
        """``present``, ``past``, ``can`` or ``modal``; ``none`` for a noun phrase."""
        auxiliary = self.child(self.root, "aux", "auxpass")
        verb = self.tokens[self.root if auxiliary is None else auxiliary]
        if verb.tag == "MD":
            return "can" if verb.lemma in ("can", "may") else "modal"
        return "present" if verb.tag in ("VBP", "VBZ", "VB") else "past" if verb.tag[:1] == "V" else "none"

    @cached_property
    def subject(self) -> int | None:
        return self.child(self.root, "nsubj", "nsubjpass")

    @cached_property
    def has_thing_as_subject(self) -> bool:
        if self.subject is None:
            return False
        token = self.tokens[self.subject]
        is_named = token.tag.startswith("NNP") and token.entity in ("", "PERSON") and not is_usual_noun(token.lemma)
        return not (is_named or token.lemma in lexicon.PEOPLE or is_of_kind(token.lemma, "noun", ("person",)))

    def article(self, place: int) -> str:
        """The article that a noun was written with, if any. Only the surface form keeps it."""
        while (first := self.child(place)) is not None and first < place:
            place = first
        token = self.tokens[place]
        # An irregular plural may share only its first letter with its lemma.
        stem = token.lemma[: 1 if token.tag == "NNS" else 3]
        return next((article for article in ("the", "a", "an") if f" {article} {stem}" in self.surface), "")

    def concept(
        self, place: int, route: Collection[int] = (), dependents: Collection[str] = (), *, whole: bool = False
    ) -> ConceptPhrase | None:
        """The concept that a token heads, leaving out ``route`` and taking in the ``dependents`` of these labels."""
        token = self.tokens[place]
        part_of_speech = _PARTS_OF_SPEECH.get(token.tag)
        if not part_of_speech or not _WORD.fullmatch(token.lemma):
            return None
        free = {self.tokens[child].dependency: child for child in self.children(place) if child not in route}
        grow = {"noun": self._noun, "verb": self._verb, "adjective": self._adjective}[part_of_speech]
        concept = grow(place, free, whole)
        for label in dependents:
            concept = self._extended(concept, place, free[label]) if concept and label in free else None
        return concept if concept and concept.text.count(" ") < MAX_WORDS else None

    def event(self) -> ConceptPhrase | None:
        """All that happens, with its subject if that is a thing: "pipe leak", "break leg", "be injured"."""
        root, subject = self.root, self.subject
        if subject is None:
            return self.concept(root, whole=True)
        if self.tokens[subject].dependency == "nsubjpass":
            return self.concept(root, whole=True) if self.has_thing_as_subject else self._undergone()
        suffered = self.child(root, "dobj") if self.tokens[root].lemma in lexicon.SUFFERING else None
        if suffered is not None and not self.has_thing_as_subject:
            return self.concept(suffered, whole=True)
        state = self._state()
        predicate = state or self.concept(root, whole=True)
        if not (predicate and self.has_thing_as_subject):
            return predicate
        if not (thing := self.concept(subject, whole=True)):
            return None
        text = f"{thing.text} {f'{self.tokens[root].lemma} ' if state else ''}{predicate.text}"
        return predicate._replace(text=text, subject=thing.word) if text.count(" ") < MAX_WORDS else None

    def _state(self) -> ConceptPhrase | None:
        adjective = self.child(self.root, "acomp") if self.tokens[self.root].lemma in lexicon.COPULAS else None
        return None if adjective is None else self.concept(adjective)

    def _undergone(self) -> ConceptPhrase | None:
        free = {self.tokens[child].dependency: child for child in self.children(self.root)}
        if not (verb := self._verb_alone(self.root, free)) or verb.text in lexicon.NEED_PHRASE:
            return None
        passive = verb._replace(text=f"be {inflect(verb.word, 'VBN')}{verb.text.removeprefix(verb.word)}")
        return self._with_phrase(passive, self.root, free, lexicon.COMPLETING)

    def _noun(self, place: int, free: dict[str, int], whole: bool) -> ConceptPhrase | None:
        if not (self._is_common_noun(place) and (noun := self._compound(place, free))):
            return None
        if whole:
            if "nmod" in free:
                return None
            for adjective in reversed([*self._narrowing(place)]):
                if f" {adjective} " not in f" {noun.text} ":
                    noun = noun._replace(text=f"{adjective} {noun.text}")
        # "A glass of water" is not about a glass.
        phrase = next((each for each in self.children(place, "prep") if self.tokens[each].lemma == "of"), None)
        if phrase is not None and "prep" in free:
            return self._extended(noun, place, phrase, whole) if whole else None
        if whole and noun.word in lexicon.RELATIONAL_NOUNS and "prep" in free:
            return self._extended(noun, place, free["prep"], whole)
        return noun

    def _compound(self, place: int, free: dict[str, int]) -> ConceptPhrase | None:
        word, before = self.tokens[place].lemma, place - 1
        if self.tokens[place].tag == "NNS":
            word = lexicon.NO_PLURALS.get(word, word)
        is_term = before in self.children(place) and common_senses(f"{self.tokens[before].lemma} {word}", "noun")
        # A hot dog is no dog that is hot.
        if is_term and before not in free.values():
            return None
        parts = self.children(place, "compound") if "compound" in free else []
        if is_term and before not in parts:
            parts = [*parts, before]
        modifiers = []
        for part in parts:
            if is_term and part == before and not self.children(part):
                modifiers.append(self.tokens[part].lemma)
            elif modifier := self.concept(part):
                modifiers.append(modifier.text)
            else:
                return None
        main = f"{self.tokens[before].lemma} {word}" if is_term else word
        return ConceptPhrase(" ".join([*modifiers, word]), main, "noun")

    def _narrowing(self, noun: int) -> Iterator[str]:
        """The adjectives and participles before a noun that say what kind it is."""
        for place in self.children(noun, "amod"):
            token = self.tokens[place]
            is_plain = place < noun and token.tag != "JJS" and not self.children(place) and _WORD.fullmatch(token.lemma)
            is_participle = token.tag in ("VBN", "VBG") and common_senses(token.lemma, "verb")
            word = inflect(token.lemma, token.tag) if is_participle else token.lemma
            if is_plain and not token.entity and word not in lexicon.EMPTY_ADJECTIVES and word not in lexicon.JUDGING:
                yield word

    def _is_common_noun(self, place: int) -> bool:
        token = self.tokens[place]
        if token.lemma in lexicon.EMPTY_NOUNS or token.entity not in _DATES:
            return False
        if token.tag.startswith("NNP"):
            is_subject = token.head == 1 == self.root and self.tokens[1].tag in ("VBZ", "VBP")
            opens_sentence = place == 0 and (is_subject or len(self.tokens) == 1)
            return opens_sentence and not token.entity and is_usual_noun(token.lemma)
        # A word that WordNet lacks is often a name in lower case, but names take no plural and no "a".
        return bool(common_senses(token.lemma, "noun")) or token.tag == "NNS" or self.article(place) in ("a", "an")

    def _verb_alone(self, place: int, free: dict[str, int]) -> ConceptPhrase | None:
        token = self.tokens[place]
        if token.dependency in ("aux", "auxpass", "amod") or token.lemma in lexicon.EMPTY_VERBS:
            return None
        if free.keys() & {"xcomp", "dative", "attr", "oprd", "acomp"} or not common_senses(token.lemma, "verb"):
            return None
        text = f"{token.lemma} {self.tokens[free['prt']].lemma}" if "prt" in free else token.lemma
        return ConceptPhrase(text, token.lemma, "verb")

    def _verb(self, place: int, free: dict[str, int], whole: bool) -> ConceptPhrase | None:
        if not (verb := self._verb_alone(place, free)):
            return None
        if (target := self.child(place, "dobj", "nsubjpass")) is not None:
            if self.tokens[target].tag[:2] != "NN" or verb.text in lexicon.INTRANSITIVE:
                return None
            if target in free.values():
                acting = self._extended(verb, place, target, whole)
                return self._with_phrase(acting, place, free, lexicon.CHANGING) if acting and whole else acting
        elif verb.text in lexicon.NEED_PHRASE:
            return self._extended(verb, place, free["prep"], whole) if "prep" in free else None
        elif whole and (longer := self._with_phrase(verb, place, free, lexicon.COMPLETING)) != verb:
            return longer
        is_dangling = verb.text.rpartition(" ")[2] in lexicon.NEED_NOUN
        return None if is_dangling or verb.text in lexicon.NEED_OBJECT else verb

    def _with_phrase(
        self, verb: ConceptPhrase, place: int, free: dict[str, int], prepositions: Collection[str]
    ) -> ConceptPhrase:
        """A verb with the first phrase of one of these prepositions, if that makes a concept."""
        phrases = self.children(place, "prep", "agent") if free.keys() & {"prep", "agent"} else []
        phrase = next((each for each in phrases if self.tokens[each].lemma in prepositions and each > place), None)
        longer = None if phrase is None else self._extended(verb, place, phrase, whole=True)
        return longer if longer and longer.text.count(" ") < MAX_WORDS else verb

    def _adjective(self, place: int, free: dict[str, int], whole: bool) -> ConceptPhrase | None:
        word = self.tokens[place].lemma
        # With any dependent it says something else: "too hot", "full of water".
        if free or word in lexicon.EMPTY_ADJECTIVES or not common_senses(word, "adjective"):
            return None
        return ConceptPhrase(word, word, "adjective")

    def _extended(
        self, concept: ConceptPhrase, place: int, dependent: int, whole: bool = False
    ) -> ConceptPhrase | None:
        """A concept with the phrase of one more dependent, which must be a concept itself."""
        token = self.tokens[dependent]
        target = self.child(dependent, "pobj", "pcomp") if token.dependency in ("prep", "agent") else dependent
        if target is None or not (added := self.concept(target, whole=whole)):
            return None
        phrase = added.text
        if target != dependent:
            if added.part_of_speech == "verb":
                phrase = inflect(added.word, "VBG") + phrase.removeprefix(added.word)
            phrase = f"{token.lemma} {phrase}"
        if f" {phrase} " in f" {concept.text} ":
            return concept
        if concept.part_of_speech == "verb" or dependent > place:
            return concept._replace(text=f"{concept.text} {phrase}", object=concept.object or added.word)
        return concept._replace(text=f"{phrase} {concept.text}")
