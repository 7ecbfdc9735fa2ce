"""What the light ranker knows of a graph's candidates: their evidence, their words, and how they go together."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from math import log1p
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from aser_rdf.commonsense.conceptnet.candidates import PhraseCandidate
from aser_rdf.commonsense.conceptnet.clauses import ConceptPhrase
from aser_rdf.commonsense.conceptnet.kinds import PARTS_OF_SPEECH, common_senses, field, noun_kinds
from aser_rdf.commonsense.conceptnet.typicality import Array, Typicality
from aser_rdf.english import wordnet

Numbers = NDArray[np.int64]
Key = TypeVar("Key", bound=Hashable)

#: What stands for the confidence of a fact that is no edge.
_USUAL_CONFIDENCE = 0.8
_ROWS_AT_ONCE = 50_000
#: A word's habits: "result" is mostly definite, and so seldom a topic by itself.
_HABITS = ("generic", "tense:past", "{end}:definite", "{end}:possessed", "{end} drops prep", "{end} drops amod")


class Description:
    """Every feature of every candidate, by name. ``table`` lays out those that a model asks for."""

    def __init__(self, candidates: Sequence[PhraseCandidate]) -> None:
        self._candidates = candidates
        self._typicality = Typicality.read()
        self._relation, self._relations = _numbered(each.relation for each in candidates)
        ends, self._phrases = _numbered(phrase for each in candidates for phrase in (each.head, each.tail))
        self._ends = {"head": ends[::2], "tail": ends[1::2]}
        parts, words = _numbered(part for each in self._phrases for part in (each.word, each.object or each.word))
        self._word, self._last_word = parts[::2], parts[1::2]
        self._word_vectors = self._typicality.vectors.of(words)
        self._phrase_vectors = self._typicality.vectors.of(phrase.text for phrase in self._phrases)
        self._meanings, self._meaning_names = _named(map(_meaning, self._phrases))
        self._cues, self._cue_names = self._cue_shares()
        self._documents = np.array([len(each.documents) for each in candidates], np.float32)
        self._measures = {
            name: np.asarray(values, np.float32)
            for group in (self._evidence(), self._standing(), self._likeness(), self._context())
            for name, values in group
        }

    def table(self, rows: Numbers, names: Sequence[str] | None = None) -> tuple[Array, Sequence[str]]:
        """Some candidates' features, with their names. One that this graph never shows is 0."""
        blocks = list(self._blocks(rows))
        names = names or [name for known, _ in blocks for name in known]
        columns = {name: column for column, name in enumerate(names)}
        table = np.zeros((len(rows), len(names)), np.float32)
        for known, block in blocks:
            wanted = [index for index, name in enumerate(known) if name in columns]
            values = block[:, wanted]
            table[:, [columns[known[index]] for index in wanted]] = (
                values.toarray() if isinstance(values, csr_array) else values
            )
        return table, names

    def _blocks(self, rows: Numbers) -> Iterator[tuple[Sequence[str], Array | csr_array]]:
        yield self._relations, np.eye(len(self._relations), dtype=np.float32)[self._relation[rows]]
        yield list(self._measures), np.stack([values[rows] for values in self._measures.values()], axis=1)
        yield self._cue_names, self._cues[rows]
        heads, tails = (self._ends[end][rows] for end in ("head", "tail"))
        for end, phrases in (("head", heads), ("tail", tails)):
            yield [f"{end} {name}" for name in self._meaning_names], self._meanings[phrases]
            yield [f"{end} vector {n}" for n in range(self._phrase_vectors.shape[1])], self._phrase_vectors[phrases]
        words = {
            "words": (self._word_vectors[self._word[heads]], self._word_vectors[self._word[tails]]),
            "last words": (self._word_vectors[self._last_word[heads]], self._word_vectors[self._last_word[tails]]),
            "phrases": (self._phrase_vectors[heads], self._phrase_vectors[tails]),
        }
        yield [f"similarity of {name}" for name in words], np.stack([_dot(*pair) for pair in words.values()], axis=1)
        relations = [self._relations[number] for number in self._relation[rows]]
        odds = [self._typicality.log_odds_of(head, relations, tail) for head, tail in words.values()]
        yield [f"typicality of {name}" for name in words], np.stack(odds, axis=1)

    def _cue_shares(self) -> tuple[csr_array, list[str]]:
        """The share of each candidate's facts that show each cue."""
        counts = np.array([len(each.supports) for each in self._candidates])
        sets, distinct = _numbered(support.cues for each in self._candidates for support in each.supports)
        shares = csr_array((np.repeat(1 / counts, counts).astype(np.float32), sets, np.r_[0, counts.cumsum()]))
        cues, names = _named(dict.fromkeys(sorted(each), 1.0) for each in distinct)
        return shares @ cues, names

    def _cue(self, name: str) -> Array:
        if name not in self._cue_names:
            return np.zeros(len(self._candidates), np.float32)
        return np.asarray(self._cues @ (np.array(self._cue_names) == name), np.float32)

    def _evidence(self) -> Iterator[tuple[str, object]]:
        supports = [each.supports for each in self._candidates]
        yield "documents", np.log(self._documents)
        yield "recurs", self._documents > 1
        yield "facts", np.log([len(each) for each in supports])
        yield "patterns", [log1p(len({one.pattern.name for one in each})) for each in supports]
        yield "confidence", [max(one.confidence or _USUAL_CONFIDENCE for one in each) for each in supports]
        for cue in ("generic", "tense:present", "says little else"):
            yield f"{cue} documents", np.log1p(self._cue(cue) * self._documents)
        yield "graph size", np.full(len(supports), np.log(self._documents.sum()))

    def _total(self, *keys: Numbers, weights: Array | None = None) -> Array:
        """For each candidate, the documents of all that share these keys with it."""
        groups = _grouped(*keys)
        summed = self._documents if weights is None else self._documents * weights
        return np.asarray(np.bincount(groups, summed)[groups], np.float32)

    def _standing(self) -> Iterator[tuple[str, object]]:
        """How a candidate's words go together elsewhere in the graph."""
        relation, own, total = self._relation, self._documents, self._total
        head, tail = (self._word[phrases] for phrases in self._ends.values())
        last_head, last_tail = (self._last_word[phrases] for phrases in self._ends.values())
        pair, heads, tails, every = (
            total(relation, head, tail),
            total(relation, head),
            total(relation, tail),
            total(relation),
        )
        yield "word pair", np.log(pair)
        yield "word pair with objects", np.log(total(relation, head, last_head, tail, last_tail))
        # Mutual information, with a prior count that keeps rare pairs from the top.
        yield "association", np.log((pair + 1) / (heads * tails / every + 1))
        fields = {each.word: field(each.word, each.part_of_speech) for each in self._phrases}
        kind = _numbered(fields[each.word] for each in self._phrases)[0][self._ends["head"]]
        expected = (total(relation, kind) - heads) * tails / every
        yield "class association", np.log((total(relation, kind, tail) - pair + 1) / (expected + 1))
        for name, one, other in (("words", head, tail), ("last words", last_head, last_tail)):
            linked = total(np.minimum(one, other), np.maximum(one, other))
            yield f"other links of {name}", np.log1p(linked - own)
            yield f"link strength of {name}", np.log((linked + 1) / (total(one) * total(other) / own.sum() + 1))
        yield "reversed", np.log1p(total(relation, np.minimum(head, tail), np.maximum(head, tail)) - pair)

        both = np.concatenate(list(self._ends.values()))
        texts = _numbered(each.text for each in self._phrases)[0]
        uses = np.bincount(texts[both], np.tile(own, 2))[texts]
        word_uses = np.bincount(self._word[both], np.tile(own, 2))[self._word]
        collocations = _grouped(self._word, self._last_word)
        collocation_uses = np.bincount(collocations[both], np.tile(own, 2))[collocations]
        has_object = self._word != self._last_word
        for (end, phrases), word, in_relation in zip(self._ends.items(), (head, tail), (heads, tails), strict=True):
            yield f"{end} in relation", np.log(in_relation)
            yield f"{end} share of relation", np.log(in_relation / every)
            yield f"{end} share of pair", pair / (in_relation + 1)
            yield f"{end} phrase uses", np.log1p(uses[phrases] - own)
            yield f"{end} word uses", np.log(word_uses[phrases])
            yield f"{end} bare share", np.log(uses[phrases] / word_uses[phrases])
            yield f"{end} collocation", np.log1p(collocation_uses[phrases] - own) * has_object[phrases]
            yield f"{end} role share", np.log(in_relation / word_uses[phrases])
            yield f"{end} object habit", total(relation, word, weights=has_object[phrases]) / (in_relation + 1)
            for habit in _HABITS:
                cue = self._cue(habit.format(end=end))
                yield f"{end} habit {habit.format(end='')}", total(word, weights=cue) / (total(word) + 1)
        yield (
            "tail is predicate",
            total(relation, tail, weights=1 - self._cue("HasProperty (noun)->amod->(adjective)")) / (tails + 1),
        )

    def _context(self) -> Iterator[tuple[str, object]]:
        """What kind of document a candidate comes from, and whether its words are the topic there."""
        cited = [sorted(candidate.documents) for candidate in self._candidates]
        document = _numbered(each for documents in cited for each in documents)[0]
        candidate = np.repeat(np.arange(len(cited)), list(map(len, cited)))
        size = np.bincount(document)[document]

        def mean(values: NDArray[np.floating]) -> Array:
            return np.asarray(np.bincount(candidate, values) / self._documents, np.float32)

        yield "document size", mean(np.log(size))
        for cue in ("generic", "tense:past", "has name", "has pronoun"):
            yield f"document {cue}", mean(np.bincount(document, self._cue(cue)[candidate])[document] / (size + 1))
        yield "document recurs", mean(np.bincount(document, self._documents[candidate] > 1)[document] / (size + 1))
        words = np.concatenate([self._word[phrases[candidate]] for phrases in self._ends.values()])
        in_document = _grouped(words, np.tile(document, 2))
        here, anywhere = np.bincount(in_document)[in_document], np.bincount(words)[words]
        for end, local, overall in zip(self._ends, np.split(here, 2), np.split(anywhere, 2), strict=True):
            yield f"{end} uses in document", mean(np.log(local))
            yield f"{end} share of document", mean(local / (size + 2))
            yield f"{end} belongs to document", mean(np.log(local / overall))

    def _likeness(self) -> Iterator[tuple[str, object]]:
        """How like a head is to the other heads of its tail, and a tail to the other tails of its head."""
        for end, other in (("head", "tail"), ("tail", "head")):
            groups = _grouped(self._relation, self._word[self._ends[other]])
            phrases = self._ends[end]
            sums = csr_array(
                (np.ones(len(groups), np.float32), (groups, phrases)), (groups.max() + 1, len(self._phrases))
            )
            centres = sums @ self._phrase_vectors
            likeness = np.empty(len(groups), np.float32)
            for start in range(0, len(groups), _ROWS_AT_ONCE):
                rows = slice(start, start + _ROWS_AT_ONCE)
                vectors = self._phrase_vectors[phrases[rows]]
                others = centres[groups[rows]] - vectors
                likeness[rows] = _dot(others, vectors) / (np.linalg.norm(others, axis=1) + 1)
            yield f"{end} likeness", likeness
        nouns = ((each.head, each.tail) for each in self._candidates)
        yield (
            "tail is hypernym",
            [one.part_of_speech == "noun" and other.word in _classes(one.word) for one, other in nouns],
        )


def _meaning(phrase: ConceptPhrase) -> dict[str, float]:
    features = _word_meaning(phrase.word, phrase.part_of_speech) | {
        "words": phrase.text.count(" "),
        "extra words": phrase.text.count(" ") - phrase.word.count(" ") - bool(phrase.object) - bool(phrase.subject),
        "is one word": " " not in phrase.text,
        "is a term": " " in phrase.text and bool(common_senses(phrase.text, phrase.part_of_speech)),
        "has of": " of " in phrase.text,
    }
    for role, word in (("object", phrase.object), ("subject", phrase.subject)):
        if word:
            features |= {f"has {role}": 1.0, f"{role} {field(word, 'noun')}": 1.0}
            features[f"{role} senses"] = log1p(len(common_senses(word, "noun")))
    return features


@cache
def _word_meaning(word: str, part_of_speech: str) -> dict[str, float]:
    senses = common_senses(word, part_of_speech)
    features = {
        part_of_speech: 1.0,
        field(word, part_of_speech): 1.0,
        "senses": log1p(len(senses)),
        "frequency": log1p(wordnet.frequency(word, PARTS_OF_SPEECH[part_of_speech])),
    }
    if part_of_speech == "noun":
        features |= {f"is {kind}": share for kind, share in noun_kinds(word).items() if share}
        features["breadth"] = sum(log1p(synset.frequency) * share for synset, share in senses.items())
    return features


@cache
def _classes(noun: str) -> frozenset[str]:
    above = (each for synset in common_senses(noun, "noun") for each in (synset, *wordnet.ancestors(synset)))
    return frozenset(lemma for synset in above for lemma in synset.lemmas)


def _numbered(keys: Iterable[Key]) -> tuple[Numbers, list[Key]]:
    """A number for each key, and the distinct keys in the order of their numbers."""
    numbers: dict[Key, int] = {}
    return np.fromiter((numbers.setdefault(key, len(numbers)) for key in keys), np.int64), list(numbers)


def _grouped(*keys: Numbers) -> Numbers:
    """Equal numbers for the rows that agree in every key."""
    groups = keys[0]
    for key in keys[1:]:
        groups = np.unique(groups * (key.max() + 1) + key, return_inverse=True)[1]
    return groups


def _named(rows: Iterable[Mapping[str, float]]) -> tuple[csr_array, list[str]]:
    rows = list(rows)
    columns, names = _numbered(name for row in rows for name in row)
    values = np.fromiter((value for row in rows for value in row.values()), np.float32)
    return csr_array((values, columns, np.cumsum([0, *map(len, rows)]))), names


def _dot(rows: Array, others: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->i", rows, others), np.float32)
