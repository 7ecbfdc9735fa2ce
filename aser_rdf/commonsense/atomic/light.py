"""The light ranker: logistic regression over a candidate's words, its form and its evidence."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

from aser_rdf import progress
from aser_rdf.commonsense.atomic.association import shipped_association, words_of
from aser_rdf.commonsense.atomic.candidates import EventCandidate
from aser_rdf.commonsense.atomic.evidence import evidence_features
from aser_rdf.commonsense.atomic.outline import Outline, outline
from aser_rdf.commonsense.atomic.recurrence import Recurrence
from aser_rdf.graph.loading import chunked
from aser_rdf.loglinear import LogLinear

SHIPPED = Path(__file__).with_name("data") / "weights.tsv"

Features = dict[str, float]

#: The word model knows the nine relations, so each of the other four borrows the nearest.
_NEAREST = {"isBefore": "xEffect", "isAfter": "xNeed", "HasSubEvent": "xEffect", "HinderedBy": "xEffect"}
#: Relations whose tails are alike share some weights.
_FAMILIES = {
    **dict.fromkeys(("xWant", "oWant", "xIntent"), "wish"),
    **dict.fromkeys(("xEffect", "oEffect", "isBefore"), "effect"),
    **dict.fromkeys(("xNeed", "isAfter"), "cause"),
    **dict.fromkeys(("xReact", "oReact", "xAttr"), "state"),
}
_BY_FAMILY = (
    "association", "association the other way", "association from the tail", "tail is wanted", "usual order of gists",
    "usual order of words", "tail's length", "tail's new nouns", "tail's least familiarity", "head's length",
)  # fmt: skip
_PER_BATCH = 20_000
#: "When I was young" dates an event, and has no bearing on it.
_AGE = re.compile(r"\bbe (young|younger|old|older|little|small|(\w+ )?(boy|girl|child|kid|baby)|\d+|\w+teen|.* old)$")
#: About the log share of a word that ATOMIC uses now and then.
_USUAL_SHARE = -7


def light_scores(candidates: Sequence[EventCandidate]) -> list[float]:
    return list(map(LogLinear.read(SHIPPED).probability, features_of(candidates, candidates)))


def features_of(chosen: Sequence[EventCandidate], candidates: Sequence[EventCandidate]) -> Iterator[Features]:
    """The features of some candidates. Some depend on all the others, which stand for the corpus."""
    outline_of = cache(outline)
    recurrence = Recurrence(candidates, outline_of)
    for batch in progress.each("Ranking", chunked(chosen, _PER_BATCH), len(chosen), len):
        for candidate, words in zip(batch, _associations(batch), strict=True):
            ends = outline_of(candidate.event), outline_of(candidate.inference)
            recurring = recurrence.features(ends[0], candidate.relation, ends[1])
            features = words | _form(candidate, *ends) | evidence_features(candidate) | recurring
            family = _FAMILIES.get(candidate.relation, candidate.relation)
            yield features | {f"{family}, {name}": features[name] for name in _BY_FAMILY}


def _associations(candidates: Sequence[EventCandidate]) -> list[Features]:
    model = shipped_association()
    found: list[Features] = [{} for _ in candidates]
    by_relation = defaultdict(list)
    for candidate, features in zip(candidates, found, strict=True):
        by_relation[candidate.relation].append((candidate.head.text, candidate.tail.text, features))
    for relation, rows in by_relation.items():
        heads, tails, group = zip(*rows, strict=True)
        own = _NEAREST.get(relation, relation)
        head_vectors, tail_vectors = model.vectors(heads), model.vectors(tails)
        opposite = "xWant" if own == "xNeed" else "xNeed"
        views = {
            "association": model.information(head_vectors, own, tail_vectors),
            "association the other way": model.information(head_vectors, opposite, tail_vectors),
            "association from the tail": model.information(tail_vectors, opposite, head_vectors),
            "association from the tail the other way": model.information(tail_vectors, own, head_vectors),
        }
        for name, values in views.items():
            for features, value in zip(group, values.clip(-5, 5).tolist(), strict=True):
                features[name] = value / 2
        for head, tail, features in zip(heads, tails, group, strict=True):
            features["strong association"] = max(features["association"], 0)
            # One wants to rest, but not to fall.
            wanted, suffered = (model.familiarity(tail, part)[0] for part in ("xWant", "xEffect"))
            features["tail is wanted"] = (wanted - suffered) / 2
            for end, shares in (("head", model.familiarity(head, "head")), ("tail", model.familiarity(tail, own))):
                features[f"{end}'s mean familiarity"] = (fmean(shares) - _USUAL_SHARE) / 2
                features[f"{end}'s least familiarity"] = (min(shares) - _USUAL_SHARE) / 2
                features[f"{end}'s first familiarity"] = (shares[0] - _USUAL_SHARE) / 2
    return found


def _form(candidate: EventCandidate, head: Outline, tail: Outline) -> Features:
    relation, family = candidate.relation, _FAMILIES.get(candidate.relation, candidate.relation)
    head_words, tail_words = (set(words_of(phrase.lemmas)) for phrase in (candidate.head, candidate.tail))
    names = [
        "bias",
        relation,
        f"{relation}, tail is {candidate.inference.kind}",
        f"{candidate.rule}, head is {candidate.event.kind}",
        f"negated head {head.gist.negated}, negated tail {tail.gist.negated}",
        *(f"{end} {trait}" for end, clause in (("head", head), ("tail", tail)) for trait in clause.traits),
        *(f"{family}, tail {topic}" for topic in tail.topics),
        *(f"{family}, head {topic}" for topic in head.topics),
    ]
    if (tail_words - head_words) & {"persony", "personz"}:
        names.append("tail brings in a person")
    if _AGE.search(candidate.head.lemmas):
        names.append("head is an age")
    if "personz" in head_words | tail_words:
        names.append("three people")
    if head.nouns & tail.nouns:
        names.append("shared noun")
    if tail.words <= head.words:
        names.append("tail says nothing new")
    if head.gist.verb == tail.gist.verb:
        names.append("same verb")
    return dict.fromkeys(names, 1.0) | {
        "head's length": (len(head_words) - 3) / 2,
        "tail's length": (len(tail_words) - 3) / 2,
        "tail's new nouns": len(tail.nouns - head.nouns),
        "head's nouns": min(len(head.nouns), 2),
    }
