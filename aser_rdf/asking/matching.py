"""Whether an event is a way of saying the one that is sought."""

from aser_rdf.asking import nouns
from aser_rdf.asking.frames import NAME, PARTICLES, Frame, Phrase
from aser_rdf.asking.gists import DIRECTIONS, PRIVATIVES
from aser_rdf.asking.sought import Sought, SoughtWord, is_plainly_a_verb
from aser_rdf.english import wordnet
from aser_rdf.english.inflection import lemmas
from aser_rdf.english.spelling import word_set

#: They leave open what is meant, so the text around them may settle it.
_VAGUE = frozenset({"it", "they", "them", "this", "that", "which", "something"})
#: Where gas leaks, so does its pipe.
_EMISSIONS = word_set("discharge drip leak overflow seep spill spray vent")


def missing_words(sought: Sought, frame: Frame) -> frozenset[SoughtWord] | None:
    """None if the event is another one. Otherwise, the sought words that the text around it must supply.

    "He fell" is a worker's fall from a ladder if a ladder is at hand. "He fell from a roof" and "the ladder fell" never
    are.
    """
    if frame.negated != sought.negated:
        return None
    for place, word in enumerate(sought.words):
        if not word.preposition and word.kind != "anyone" and _is_predicate(place, sought, frame):
            missing = _Match(sought, frame, place).missing()
            if missing is not None:
                return missing
    return None


def names_a_thing(sought: Sought) -> bool:
    if sought.is_clause or not sought.words or any(word.kind != "content" for word in sought.words):
        return False
    # A noun such as "release" may name a thing too, but a question means its event.
    head = next(iter(lemmas(sought.words[sought.head].text, "n")), "")
    return (nouns.is_thing(head) or nouns.is_substance(head)) and not is_plainly_a_verb(head)


def has_a_part(thing: Sought, frame: Frame) -> bool:
    heads = {phrase[-1] for phrase in (frame.agent, frame.theme, *frame.places) if phrase}
    happened = frame.negated == thing.negated and not frame.attitudes
    return happened and not heads.isdisjoint(thing.words[thing.head].lemmas)


def _is_predicate(place: int, sought: Sought, frame: Frame) -> bool:
    word, verb = sought.words[place], frame.predicate[0]
    if nouns.is_unlike_its_verb(verb) and not frame.nominal and not sought.is_clause:
        return False
    # "The pipeline" is no pipeline leak, whatever the text around it says.
    if frame.nominal and place != sought.head and not is_plainly_a_verb(verb):
        return False
    return verb in word.lemmas or " ".join(frame.predicate) in word.lemmas


class _Match:
    """A sought event and a frame, whose predicate is the sought word at ``place``."""

    def __init__(self, sought: Sought, frame: Frame, place: int) -> None:
        self._sought, self._frame, self._place = sought, frame, place
        self._lemmas = frozenset[str]().union(*(word.lemmas for word in sought.words))
        self._is_passive = sought.passive == place
        self._has_object = any(not word.preposition and word.kind != "light" for word in sought.words[place + 1 :])

    def missing(self) -> frozenset[SoughtWord] | None:
        frame = self._frame
        if not (self._lemmas.issuperset(frame.attitudes) and self._particles_agree()):
            return None
        # "Low oxygen" is no way of saying "oxygen".
        modified = (frame.qualities, *(each for each in (frame.agent, frame.theme) if self._is_sought(each)))
        if any(word in PRIVATIVES and word not in self._lemmas for phrase in modified for word in phrase):
            return None
        missing = set()
        for place, word in enumerate(self._sought.words):
            if place == self._place or word.kind == "light":
                continue
            if word.kind == "anyone":
                fits = self._person_fits(place, word)
            elif self._holds(word, self._everything()):
                fits = self._role_fits(place, word)
            else:
                # Only a thing can be supplied: to listen is no hearing loss, even where loss is spoken of.
                is_head = place == self._sought.head and not self._sought.is_clause
                fits = word.is_noun and not is_head and self._has_room(place, word)
                missing.add(word)
            if not fits:
                return None
        is_light = self._sought.words[self._place].kind == "light"
        return None if is_light and missing else frozenset(missing)

    def _particles_agree(self) -> bool:
        verb, *particles = self._frame.predicate
        asked = self._sought.particles.get(self._place)
        if " ".join(self._frame.predicate) in self._sought.words[self._place].lemmas and particles:
            return True
        if particles and asked not in particles:
            # "Break down" is not "break", but "fall down" is "fall".
            own = {sense.synset for sense in wordnet.senses(f"{verb} {particles[0]}", "v")}
            is_idiom = bool(own) and particles[0] not in ("down", "up")
            return asked not in PARTICLES - {"in", "on", "off"} and not is_idiom and not self._is_phrasal(asked)
        prepositions = {place[0] for place in self._frame.places}
        return bool(particles) or not self._is_phrasal(asked) or asked in prepositions

    def _is_phrasal(self, particle: str | None) -> bool:
        """Whether the sought verb's particle changes its meaning, as in "turn off", and is no mere preposition."""
        if particle not in PARTICLES:
            return False
        is_last = not any(word.preposition == particle for word in self._sought.words)
        is_idiom = any(wordnet.frequency(f"{verb} {particle}", "v") for verb in self._frame.predicate[:1])
        return is_last or (is_idiom and bool(self._frame.agent and self._frame.theme))

    def _role(self, place: int, word: SoughtWord) -> str:
        """What the question makes of a word."""
        if word.preposition:
            is_object = self._is_phrasal(self._sought.particles.get(self._place)) and word.preposition in PARTICLES
            return "agent" if word.preposition == "by" and self._is_passive else "theme" if is_object else "place"
        if not self._sought.is_clause and not (place < self._place and self._has_object):
            return "any" if place < self._place else "theme"
        if place > self._place or self._is_passive:
            return "theme"
        return "agent" if self._has_object else "subject"

    def _person_fits(self, place: int, word: SoughtWord) -> bool:
        frame, role = self._frame, self._role(place, word)
        acts = _is_person(frame.agent)
        undergoes = _is_person(frame.theme) or (bool(frame.theme) and nouns.is_body_part(frame.theme[-1]))
        if role == "theme":
            return undergoes or (not frame.theme and frame.nominal)
        if role == "agent":
            return acts or not frame.agent
        if role == "subject" and frame.nominal:
            return undergoes or not frame.theme or self._is_sought(frame.theme)
        if role == "subject":
            is_own = not frame.theme or self._is_sought(frame.theme) or (_is_person(frame.theme) and not frame.passive)
            return acts or (not frame.agent and is_own)
        return True

    def _role_fits(self, place: int, word: SoughtWord) -> bool:
        frame, role = self._frame, self._role(place, word)
        if role == "place":
            # "He fell from the ladder" is not "the ladder fell".
            elsewhere = (*frame.qualities, *(each for phrase in frame.places for each in phrase))
            return self._holds(word, elsewhere) or bool(frame.agent) or frame.nominal
        if role == "any" or self._holds(word, (*frame.qualities, *frame.attitudes, *frame.predicate)):
            return True
        allowed = {
            "agent": (frame.agent,),
            "subject": (frame.agent or frame.theme,),
            "theme": (frame.theme, *(frame.places if frame.nominal or not frame.theme else ())),
        }
        # A pipe wrench is no pipe.
        return any(self._holds(word, phrase) and self._is_sought(phrase) for phrase in allowed[role])

    def _has_room(self, place: int, word: SoughtWord) -> bool:
        """Whether the event says nothing else where this word would stand."""
        frame, role = self._frame, self._role(place, word)
        if role == "place":
            direction = DIRECTIONS.get(word.preposition, word.preposition)
            rivals = (each[1:] for each in frame.places if DIRECTIONS.get(each[0], each[0]) == direction)
            return all(self._is_open(phrase) for phrase in rivals)
        if role == "agent":
            return self._is_open(frame.agent) or (_is_person(frame.agent) and any(map(nouns.is_person, word.lemmas)))
        if role == "subject" and frame.agent:
            is_role = _is_person(frame.agent) and frame.agent[-1] in nouns.ANYONE
            return is_role and any(map(nouns.is_person, word.lemmas))
        if frame.predicate[0] in _EMISSIONS and frame.theme and nouns.is_substance(frame.theme[-1]):
            return not any(map(nouns.is_substance, word.lemmas))
        return self._is_open(frame.theme) and self._is_open_to_nouns(frame.qualities)

    def _is_open(self, phrase: Phrase) -> bool:
        return not phrase or phrase[-1] in _VAGUE or (self._is_sought(phrase) and self._is_open_to_nouns(phrase))

    def _is_open_to_nouns(self, words: Phrase) -> bool:
        return all(
            word in self._lemmas or wordnet.frequency(word, "a") > wordnet.frequency(word, "n") for word in words
        )

    def _is_sought(self, phrase: Phrase) -> bool:
        return bool(phrase) and not self._lemmas.isdisjoint((phrase[-1], nouns.as_verb(phrase[-1])))

    def _everything(self) -> Phrase:
        frame = self._frame
        places = (word for place in frame.places for word in place[1:])
        return (*frame.predicate[1:], *frame.agent, *frame.theme, *frame.qualities, *frame.attitudes, *places)

    @staticmethod
    def _holds(word: SoughtWord, phrase: Phrase) -> bool:
        return not word.lemmas.isdisjoint(phrase)


def _is_person(phrase: Phrase) -> bool:
    return bool(phrase) and (phrase[0] == NAME or nouns.is_person(phrase[-1]))
