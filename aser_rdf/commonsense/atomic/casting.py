"""Who is PersonX, PersonY and PersonZ, across the two ends of an edge."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from aser_rdf.commonsense.atomic.clauses import ClauseParts
from aser_rdf.commonsense.atomic.referents import Meanings, is_mentioned, is_third_person, may_be_people, meanings_of
from aser_rdf.commonsense.atomic.wording import Cast, PhraseForm, say
from aser_rdf.concepts.persons import PLACEHOLDERS, Sameness, compare, number_people


class CastClause(NamedTuple):
    """A clause, with an identity for each of its people that holds across the edge."""

    clause: ClauseParts
    identities: Mapping[int, Hashable]
    meanings: Meanings

    @property
    def agent(self) -> Hashable:
        return self.identities.get(self.clause.subject)

    @property
    def is_resolved(self) -> bool:
        """Whether the subject is a pronoun whose referent is known."""
        return self.clause.subject in self.meanings

    @property
    def is_known(self) -> bool:
        """Whether the subject is anything but a "he", "she" or "they" that could be anybody."""
        return self.is_resolved or not is_third_person(self.clause.people[self.clause.subject])

    @property
    def is_they(self) -> bool:
        """Whether the subject is a "they" that may be things."""
        return not self.is_resolved and self.clause.agent is not None and self.clause.agent.person.words == ("they",)


def identify(clauses: Sequence[ClauseParts], referents: Sequence[Sequence[str]]) -> list[CastClause] | None:
    """Tell people apart in clauses that are in the order of the text, each with what its pronouns were resolved to.

    Agreement decides for the other pronouns. None if there are too many people to tell, or a pronoun means no people.
    """
    numbered = number_people(*(clause.tokens for clause in clauses), roles=True)
    parts = _in_favour_of_names(list(map(CastClause, clauses, numbered, map(meanings_of, clauses, referents))))
    last = {part.clause.people[i] for part in parts for i, name in part.identities.items() if name == PLACEHOLDERS[-1]}
    meant = [(words, part.clause.people[index]) for part in parts for index, words in part.meanings.items()]
    if len(last) > 1 or not all(may_be_people(*each) for each in meant):
        return None
    followed = _follow_referents(parts) if meant else parts
    # In "Maria thanked her" they are two, whatever "her" was resolved to.
    pairs = zip(followed, parts, strict=True)
    if any(len({*new.identities.values()}) < len({*old.identities.values()}) for new, old in pairs):
        return [part._replace(meanings={}) for part in parts]
    return followed


def _in_favour_of_names(parts: Sequence[CastClause]) -> list[CastClause]:
    """In "I insulted Susan, so she was upset", she is Susan, even if she was resolved to somebody named earlier."""
    mentions = [(part.clause.people[i], identity) for part in parts for i, identity in part.identities.items()]
    names = {identity for person, identity in mentions if person.kind == "name"}

    def holds(identity: Hashable, referent: tuple[str, ...]) -> bool:
        return identity not in names or any(is_mentioned(referent, person) for person, _ in mentions)

    return [
        part._replace(meanings={i: words for i, words in part.meanings.items() if holds(part.identities[i], words)})
        for part in parts
    ]


def _follow_referents(parts: Sequence[CastClause]) -> list[CastClause]:
    """A resolved pronoun is the name or noun that it means, or else somebody whom neither clause names."""
    mentions = [(part.clause.people[i], identity) for part in parts for i, identity in part.identities.items()]
    named = {identity for person, identity in mentions if person.kind != "pronoun"}
    resolved: list[dict[int, Hashable]] = []
    # Pronouns that agree with a resolved one, and with no name, go where it goes.
    followers: dict[Hashable, Hashable] = {}
    for part in parts:
        resolved.append({})
        for index, words in part.meanings.items():
            found = next((identity for person, identity in mentions if is_mentioned(words, person)), words[-1])
            resolved[-1][index] = found
            if part.identities[index] not in named:
                followers.setdefault(part.identities[index], found)
    return [
        part._replace(identities={i: followers.get(old, old) for i, old in part.identities.items()} | new)
        for part, new in zip(parts, resolved, strict=True)
    ]


def sameness(first: CastClause, second: CastClause) -> Sameness:
    """Whether the subjects are one person. "They" alone may be things, so it is uncertain."""
    if first.clause.agent is None or second.clause.agent is None:
        return Sameness.UNCERTAIN
    if (first.is_resolved or second.is_resolved) and first.is_known and second.is_known:
        if first.agent == second.agent:
            return Sameness.SAME
        # "He fell and he cried" is seldom about two people, whatever the pronouns were resolved to.
        return Sameness.UNCERTAIN if first.clause.agent.person == second.clause.agent.person else Sameness.DIFFERENT
    verdict = compare(first.clause.agent, second.clause.agent)
    if verdict is Sameness.UNCERTAIN or (verdict is Sameness.SAME) != (first.agent == second.agent):
        return Sameness.UNCERTAIN
    unknown = first.is_they or (verdict is Sameness.DIFFERENT and second.is_they)
    return Sameness.UNCERTAIN if unknown else verdict


def cast(*parts: CastClause) -> list[Cast] | None:
    """The subject of the first part is PersonX and that of the next, if another, PersonY; the rest follow in order.

    Nouns such as "my boss" stay as they are, unless they are a subject. None if a pronoun means some group.
    """
    agents = [part.agent for part in parts if part.clause.agent]
    order = list(dict.fromkeys(agents))
    casts: list[Cast] = []
    for part in parts:
        replaced = {}
        for index, person in part.clause.people.items():
            identity = part.identities[index]
            named = person.kind in ("pronoun", "name")
            if identity in agents and (named or part.clause.tokens[index].dependency != "attr"):
                replaced[index] = identity
            elif named and person.plural:
                return None
            elif named:
                replaced[index] = identity
                order += [identity] * (identity not in order)
        if len(order) > len(PLACEHOLDERS):
            return None
        casts.append({index: PLACEHOLDERS[order.index(identity)] for index, identity in replaced.items()})
    return casts


def head_lemmas(clause: ClauseParts) -> str | None:
    """The lemmas under which a clause's triples are stored; None if it could be no head."""
    parts = identify([clause], [()]) if clause.agent else None
    casts = parts and cast(*parts)
    return say(clause, casts[0], PhraseForm.SENTENCE).lemmas if casts else None
