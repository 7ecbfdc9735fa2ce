"""Grouping the other ends of an asked event's edges, so that one answer holds all that say the same."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from aser_rdf.asking.encoder import cosine
from aser_rdf.asking.gists import Gist, could_be_alike
from aser_rdf.asking.index import Index
from aser_rdf.asking.readings import Role

#: A group with fewer documents joins a broader one, as "slipped on a grape" joins "slipped", or else a very like one.
FEW_DOCUMENTS = 3
#: "Isolate the section" has this cosine with "isolate the segment", and not with "isolate the valve".
MIN_COSINE = 0.72
#: Each group that is compared costs a millisecond. Where there are more, the large ones answer well enough.
GROUPS_COMPARED = 80

_SPEAKERS = "SELECT key, event FROM groups WHERE key IN (SELECT value FROM json_each(?))"
_WORDINGS = "SELECT number, wording FROM events WHERE number IN (SELECT value FROM json_each(?))"


class AskedLink(NamedTuple):
    """One occurrence of an edge, from the side of the asked event."""

    row: int
    event: int
    other: int
    weight: float
    confidence: float | None
    factuality: str
    document: int | None
    stretch: int | None
    #: Where its passage starts.
    start: int | None
    #: The key of the other end's group, and those of the broader ones, a line each.
    key: str
    broader: str
    #: How badly the other end would speak for its group; see ``index.sql``.
    awkwardness: float
    is_nominal: bool
    is_outgoing: bool

    @property
    def place(self) -> tuple[int, int, int | None]:
        return self.event, self.other, self.stretch


@dataclass
class AnswerGroup:
    role: Role
    key: str
    #: The event whose wording speaks for it.
    speaker: int
    links: list[AskedLink] = field(default_factory=list)

    @property
    def documents(self) -> set[int]:
        return _documents(self.links)

    @property
    def strength(self) -> tuple[bool, int, float]:
        """That "the incident" caused something is true, and no answer."""
        weight = sum(link.weight * (link.confidence or 1) for link in self.links)
        return not Gist.from_key(self.key).is_vague, len(self.documents), weight


def group_links(index: Index, role: Role, links: Iterable[AskedLink], asked: frozenset[str]) -> list[AnswerGroup]:
    """``asked`` holds the lemmas of the question, which tell no answer from another."""
    by_key: dict[str, list[AskedLink]] = defaultdict(list)
    for link in links:
        by_key[link.key].append(link)
    chains = {key: [key, *members[0].broader.splitlines()] for key, members in by_key.items()}
    speakers = dict(index.rows(_SPEAKERS, {key for chain in chains.values() for key in chain}))

    # The narrowest first, so that what a broader group gains can count before it is judged itself.
    for key in sorted(chains, key=lambda key: (-len(chains[key]), key)):
        telling = (each for each in chains[key][1:] if each in speakers and not Gist.from_key(each).is_vague)
        broader = next(telling, None)
        if broader and (len(_documents(by_key[key])) < FEW_DOCUMENTS or _adds_nothing(key, broader, asked)):
            by_key[broader] += by_key.pop(key)
    # A bare "hospitalization" is somebody's.
    for key in list(by_key):
        personal = Gist.from_key(key)._replace(theme=("someone",)).key
        if personal in by_key and not Gist.from_key(key).theme and all(link.is_nominal for link in by_key[key]):
            by_key[personal] += by_key.pop(key)
    groups = [AnswerGroup(role, key, _speaker(key, each, speakers[key]), each) for key, each in by_key.items()]
    return _with_like_ones_joined(index, groups)


def _adds_nothing(key: str, broader: str, asked: frozenset[str]) -> bool:
    """After slipping on ice, to fall on ice is just to fall."""
    own, fewer = Gist.from_key(key), Gist.from_key(broader)
    return bool(own.place) and own._replace(place=()) == fewer and own.place[-1] in asked


def _speaker(key: str, links: list[AskedLink], otherwise: int) -> int:
    """One of the answer's own ends, if any is true of them all."""
    counts = Counter(link.other for link in links)
    fitting = [link for link in links if link.key == key or len(counts) == 1]
    return min(fitting, key=lambda link: (link.awkwardness, link.other)).other if fitting else otherwise


def _with_like_ones_joined(index: Index, groups: list[AnswerGroup]) -> list[AnswerGroup]:
    """Each small group goes into a stronger one with its predicate whose wording means nearly the same."""
    gists = {group.key: Gist.from_key(group.key) for group in groups}
    predicates = Counter(gist.predicate for gist in gists.values())
    compared = [group for group in groups if predicates[gists[group.key].predicate] > 1]
    if not index.encoder or len(compared) > GROUPS_COMPARED:
        return groups
    ranked = sorted(compared, key=lambda group: (group.strength, group.key), reverse=True)
    pairs = {
        (group.key, stronger.key)
        for stronger, group in combinations(ranked, 2)
        if gists[stronger.key].predicate == gists[group.key].predicate
        and len(group.documents) < FEW_DOCUMENTS
        and could_be_alike(gists[group.key], gists[stronger.key])
    }
    paired = {key for pair in pairs for key in pair}
    wordings = dict(sorted(index.rows(_WORDINGS, [group.speaker for group in ranked if group.key in paired])))
    # Encoding takes most of a question's time, and far less in batches. One question always makes the same batches.
    vectors = dict(zip(wordings, index.encoder.encode(list(wordings.values())), strict=True))
    kept: list[AnswerGroup] = []
    for group in ranked:
        likeness = {
            place: cosine(vectors[group.speaker], vectors[other.speaker])
            for place, other in enumerate(kept)
            if (group.key, other.key) in pairs
        }
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best is not None and likeness[best] >= MIN_COSINE:
            kept[best].links += group.links
            # The shorter wording is likelier to be true of both.
            kept[best].speaker = min(kept[best].speaker, group.speaker, key=lambda each: wordings[each].count(" "))
        else:
            kept.append(group)
    return [group for group in groups if predicates[gists[group.key].predicate] == 1] + kept


def _documents(links: list[AskedLink]) -> set[int]:
    return {link.document for link in links if link.document is not None}
