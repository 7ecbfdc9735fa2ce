"""The light ranker: logistic regression over a candidate's words, its form and its evidence."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

from aser_rdf import progress
from aser_rdf.commonsense.atomic.association import shipped_association, words_of
from aser_rdf.commonsense.atomic.candidates import Candidate, Support
from aser_rdf.commonsense.atomic.clauses import Clause
from aser_rdf.commonsense.ranking import sigmoid
from aser_rdf.extraction.eventualities.lexicon import NEGATORS
from aser_rdf.graph.loading import chunked
from aser_rdf.model import RelationType

SHIPPED = Path(__file__).with_name("data") / "weights.tsv"

Features = dict[str, float]

#: The word model knows the nine relations, so each of the other four borrows the nearest.
_NEAREST = {"isBefore": "xEffect", "isAfter": "xNeed", "HasSubEvent": "xEffect", "HinderedBy": "xEffect"}
#: Whether a relation's tail comes before its head.
_LOOKS_BACK = frozenset({"xNeed", "isAfter"})
_PER_BATCH = 20_000
#: "When I was young" dates an event, and has no bearing on it.
_AGE = re.compile(r"\bbe (young|younger|old|older|little|small|(\w+ )?(boy|girl|child|kid|baby)|\d+|\w+teen|.* old)$")
#: About the log share of a word that ATOMIC uses now and then.
_USUAL_SHARE = -7


def light_scores(candidates: Sequence[Candidate]) -> list[float]:
    weights = shipped_weights()
    return [score(found, weights) for found in all_features(candidates)]


def score(found: Features, weights: Mapping[str, float]) -> float:
    return sigmoid(sum(value * weights.get(name, 0) for name, value in found.items()))


@cache
def shipped_weights() -> dict[str, float]:
    rows = (line.split("\t") for line in SHIPPED.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    return {name: float(weight) for name, weight in rows}


def all_features(candidates: Sequence[Candidate]) -> Iterator[Features]:
    """Each candidate's features. Some depend on the other candidates, which stand for the corpus."""
    corpus = _Corpus(candidates)
    with progress.task("Ranking", len(candidates)) as advance:
        for batch in chunked(candidates, _PER_BATCH):
            for candidate, words in zip(batch, _associations(batch), strict=True):
                yield words | _form(candidate) | _evidence(candidate) | corpus.features(candidate)
            advance(len(batch))


def _associations(candidates: Sequence[Candidate]) -> list[Features]:
    model = shipped_association()
    found: list[Features] = [{} for _ in candidates]
    by_relation = defaultdict(list)
    for candidate, features in zip(candidates, found, strict=True):
        by_relation[candidate.relation].append((candidate.head.text, candidate.tail.text, features))
    for relation, rows in by_relation.items():
        heads, tails, group = zip(*rows, strict=True)
        own = _NEAREST.get(relation, relation)
        views = {
            "association": model.information(heads, own, tails),
            "association the other way": model.information(heads, "xWant" if own == "xNeed" else "xNeed", tails),
            "association from the tail": model.information(tails, "xWant" if own == "xNeed" else "xNeed", heads),
        }
        for name, values in views.items():
            for features, value in zip(group, values.clip(-5, 5).tolist(), strict=True):
                features[name] = value / 2
        for head, tail, features in zip(heads, tails, group, strict=True):
            features[f"association, {relation}"] = features["association"]
            features["strong association"] = max(features["association"], 0)
            for end, shares in (("head", model.familiarity(head, "head")), ("tail", model.familiarity(tail, own))):
                features[f"{end}'s mean familiarity"] = (fmean(shares) - _USUAL_SHARE) / 2
                features[f"{end}'s least familiarity"] = (min(shares) - _USUAL_SHARE) / 2
                features[f"{end}'s first familiarity"] = (shares[0] - _USUAL_SHARE) / 2
    return found


def _form(candidate: Candidate) -> Features:
    head, tail, relation = candidate.event, candidate.inference, candidate.relation
    head_words, tail_words = (set(words_of(phrase.lemmas)) for phrase in (candidate.head, candidate.tail))
    names = [
        "bias",
        relation,
        f"{relation}, tail is {tail.kind}",
        f"{candidate.rule}, head is {head.kind}",
        f"negated head {_is_negated(head)}, negated tail {_is_negated(tail)}",
        *(f"{end} {trait}" for end, clause in (("head", head), ("tail", tail)) for trait in _traits(clause)),
    ]
    if (tail_words - head_words) & {"persony", "personz"}:
        names.append("tail brings in a person")
    if _AGE.search(candidate.head.lemmas):
        names.append("head is an age")
    if "personz" in head_words | tail_words:
        names.append("three people")
    if _nouns(head) & _nouns(tail):
        names.append("shared noun")
    if _gist(head)[1] == _gist(tail)[1]:
        names.append("same verb")
    return dict.fromkeys(names, 1.0) | {
        "head's length": (len(head_words) - 3) / 2,
        "tail's length": (len(tail_words) - 3) / 2,
        "tail's new nouns": len(_nouns(tail) - _nouns(head)),
        "head's nouns": min(len(_nouns(head)), 2),
    }


def _traits(clause: Clause) -> Iterator[str]:
    yield f"verb {_gist(clause)[1]}"
    yield f"ends in {clause.tokens[-1].dependency}"
    yield f"subject {clause.agent.person.kind if clause.agent else 'thing'}"
    yield from {f"has {clause.tokens[index].dependency}" for index in (*clause.adverbs, *clause.rest)}
    if clause.modal:
        yield f"modal {clause.modal}"
    if clause.points:
        yield "points"
    if any(clause.written[index].startswith("the ") for index in clause.rest):
        yield "is definite"


def _evidence(candidate: Candidate) -> Features:
    kinds = {_kind_of(support) for support in candidate.supports}
    names = [*kinds, *(f"{candidate.relation}, {kind}" for kind in kinds)]
    return dict.fromkeys(names, 1.0) | {"support": math.log(max(candidate.weight, len(candidate.supports), 1))}


def _kind_of(support: Support) -> str:
    match support.edge.type:
        case RelationType.REASON | RelationType.RESULT:
            return "causal"
        case RelationType.PRECEDENCE | RelationType.SUCCESSION:
            return "temporal"
        case RelationType.CONJUNCTION | RelationType.SYNCHRONOUS:
            return f"{support.edge.type} {'forward' if support.forward else 'backward'}"
    return str(support.edge.type)


Gist = tuple[bool, str, str]


class _Corpus:
    """How often the gists of two clauses, such as "miss train" and "be late", are joined by an edge."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        ends = {}
        for candidate in candidates:
            gists = _gist(candidate.event), _gist(candidate.inference)
            for edge, forward in candidate.supports:
                ends[edge.head, edge.tail] = gists if forward else gists[::-1]
        self._pairs = Counter(ends.values())
        self._gists = Counter(gist for pair in ends.values() for gist in pair)
        self._total = len(ends)

    def features(self, candidate: Candidate) -> Features:
        """A single edge is no evidence beyond itself, so in a small graph these are mostly zero."""
        head, tail = _gist(candidate.event), _gist(candidate.inference)
        along, against = self._pairs[head, tail], self._pairs[tail, head]
        expected = self._gists[head] * self._gists[tail] / (2 * self._total)
        order = math.log((along + 1) / (against + 1))
        return {
            "gists recur": math.log((along + against) / (expected + 1)) if along + against > 1 and head != tail else 0,
            "usual order": -order if candidate.relation in _LOOKS_BACK else order,
        }


def _gist(clause: Clause) -> Gist:
    root = clause.tokens[clause.subject].head
    parts = (t.lemma for t in clause.tokens[root:] if t.tag[:2] in ("NN", "JJ", "RP") and t.dependency != "compound")
    return _is_negated(clause), clause.tokens[root].lemma, next(parts, "")


def _is_negated(clause: Clause) -> bool:
    return any(token.lemma in NEGATORS for token in clause.tokens)


def _nouns(clause: Clause) -> set[str]:
    return {clause.tokens[index].lemma for index in clause.rest if clause.tokens[index].tag in ("NN", "NNS")}
