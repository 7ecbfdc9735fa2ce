"""What a graph says for and against one event being the cause of another (the ASER paper's section 10.2)."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from aser_rdf.applications.choice.links import (
    CONTENT_TAGS,
    EMPTY_WORDS,
    Likeness,
    digest_path,
    likeliest_concepts,
    read_digest,
)
from aser_rdf.applications.decisions import Closeness, cite
from aser_rdf.applications.digests import open_digest
from aser_rdf.asking.frames import frame_of
from aser_rdf.asking.gists import Thesaurus
from aser_rdf.asking.index import vocabulary_of
from aser_rdf.english.people import given_names
from aser_rdf.english.spelling import is_negated
from aser_rdf.extraction.shared import shared_extractor
from aser_rdf.extraction.syntax import Sentence
from aser_rdf.graph.evidence import EXAMPLES, Passage
from aser_rdf.graph.lookup import loses_negation, punctuated
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.selection import Where
from aser_rdf.model import Document, Eventuality, RelationType

#: What an edge keeps of its weight with each step back, from events to groups and on to concepts.
STEP_BACK = 0.5
#: Added to each count of two words and to what chance would give, so that one edge is only a hint.
SMOOTHING = 0.5
#: The weight of word pairs that a corpus might have had besides. Without it, nothing in a tiny one is beyond chance.
UNSEEN = 1_000

#: A noun phrase is an eventuality only at the end of an edge, so it is read after these words.
_LEAD_IN = "The trouble was caused by "

_PAIRS = "SELECT is_causal, one, other, weight, link FROM word_pairs WHERE one IN ({0}) AND other IN ({0})"
_CITATIONS = f"SELECT edge, passage FROM citations WHERE link = ? ORDER BY passage LIMIT {EXAMPLES}"
_CLOSEST_FIRST: tuple[Closeness, ...] = ("event", "group", "concept")


class Said(NamedTuple):
    """A premise or a choice, as the graph might hold it."""

    events: list[Likeness]
    words: list[str]


class Finding(NamedTuple):
    """An edge, or a pair of words that edges join."""

    #: What it counts towards.
    feature: str
    #: How much; below 0 where it speaks against.
    value: float
    match: Closeness
    head: str
    type: str | None
    tail: str
    weight: float
    #: The digest's number of the edge, or of one that joins the words.
    link: int


class CausalSupport:
    def __init__(self, graph: Graph, where: Where = ()) -> None:
        self._graph = graph
        path = digest_path(graph, where)
        self._digest, self._held = open_digest(path), read_digest(path)
        self._thesaurus = Thesaurus(self._held.synonyms, vocabulary_of(graph))
        self._extractor = shared_extractor(graph.manifest.settings.model)

    def read(self, texts: Sequence[str]) -> list[Said]:
        sentences = list(map(punctuated, texts))
        parses = self._extractor.parser.parse(sentences)
        extractions = self._extractor.extract(list(map(Document, sentences)))
        said = []
        for text, parse, extraction in zip(texts, parses, extractions, strict=True):
            events = [each.eventuality for each in extraction.eventualities] or self._as_noun(text)
            said.append(Said([] if loses_negation(text, events) else self._likenesses(events), content_words(parse)))
        return said

    def findings(self, cause: Said, effect: Said) -> list[Finding]:
        return [*self._by_events(cause.events, effect.events), *self._by_words(cause.words, effect.words)]

    def passages(self, finding: Finding) -> tuple[Passage, ...]:
        return cite(self._graph, self._digest.execute(_CITATIONS, [finding.link]).fetchall())

    def _as_noun(self, text: str) -> list[Eventuality]:
        (extraction,) = self._extractor.extract([Document(punctuated(_LEAD_IN + text[0].lower() + text[1:]))])
        return [each.eventuality for each in extraction.eventualities if each.verb.start >= len(_LEAD_IN)]

    def _likenesses(self, events: Sequence[Eventuality]) -> list[Likeness]:
        concepts = likeliest_concepts(self._graph, events)
        return [
            Likeness.of(event.label, frame_of(event), concept, self._thesaurus)
            for event, concept in zip(events, concepts, strict=True)
        ]

    def _by_events(self, causes: Sequence[Likeness], effects: Sequence[Likeness]) -> Iterator[Finding]:
        keys = {key for cause in causes for key in cause.keys if key}
        links = {link.number: link for key in keys for link in self._held.links_by_cause.get(key, ())}
        for link in links.values():
            matches = [
                (max(first, second), effect.negated == link.effect.negated)
                for cause, effect in product(causes, effects)
                if cause.negated == link.cause.negated
                and (second := effect.distance(link.effect)) is not None
                and (first := cause.distance(link.cause)) is not None
            ]
            if matches:
                distance, agrees = min(matches)
                match = _CLOSEST_FIRST[distance]
                feature = "stated" if link.kind == "stated" and match != "concept" else "suggested"
                weight = link.weight if agrees != (link.type == RelationType.PREVENTION) else -link.weight
                value = weight * STEP_BACK**distance
                yield Finding(feature, value, match, link.head, link.type, link.tail, weight, link.number)

    def _by_words(self, causes: Sequence[str], effects: Sequence[str]) -> Iterator[Finding]:
        """Pointwise mutual information, smoothed, of the pairs that edges join more often than chance would."""
        # A word that both have would pair with its own sentence, which says nothing of the other.
        words = {word: self._held.words[word] for word in {*causes} ^ {*effects} if word in self._held.words}
        if not words:
            return
        rows = self._digest.execute(_PAIRS.format(",".join(str(each.number) for each in words.values()))).fetchall()
        pairs = {(is_causal, one, other): (weight, link) for is_causal, one, other, weight, link in rows}
        causal, either = self._held.totals
        for cause, effect in product(filter(words.get, causes), filter(words.get, effects)):
            one, other = words[cause], words[effect]
            low, high = sorted((one.number, other.number))
            sums = (
                ("causal words", (True, one.number, other.number), one.as_cause * other.as_effect / (causal + UNSEEN)),
                ("joined words", (False, low, high), one.as_either * other.as_either / (either + UNSEEN)),
            )
            for feature, key, by_chance in sums:
                weight, link = pairs.get(key, (0, 0))
                if weight > by_chance:
                    value = math.log((weight + SMOOTHING) / (by_chance + SMOOTHING))
                    kind = RelationType.RESULT.value if feature == "causal words" else None
                    yield Finding(feature, value, "words", cause, kind, effect, round(weight, 4), link)


def content_words(sentences: Sequence[Sentence]) -> list[str]:
    """Their lemmas, without people's names. In a sentence with a negation, each verb and state is a denied one."""
    words = []
    for sentence in sentences:
        is_denied = is_negated(" ".join(word.lemma for word in sentence.words))
        for word in sentence.words:
            is_name = word.tag == "NNP" and (word.entity == "PERSON" or word.lemma in given_names())
            is_empty = word.lemma in EMPTY_WORDS or word.dependency in ("aux", "auxpass")
            if word.tag[:2] in CONTENT_TAGS and not (is_name or is_empty):
                words.append("not " * (is_denied and word.tag[:2] in ("VB", "JJ")) + word.lemma)
    return list(dict.fromkeys(words))


def features_of(findings: Sequence[Finding]) -> dict[str, float]:
    """Edges add up, with a falling return. Of pairs of words only the most telling counts, as they share edges."""
    edges: dict[str, float] = defaultdict(float)
    words: dict[str, float] = {}
    for finding in findings:
        if finding.match == "words":
            words[finding.feature] = max(finding.value, words.get(finding.feature, 0))
        else:
            edges[finding.feature] += finding.value
    return words | {feature: math.copysign(math.log1p(abs(total)), total) for feature, total in edges.items()}
