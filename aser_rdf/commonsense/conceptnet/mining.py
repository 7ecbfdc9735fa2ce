"""Step 1 of TransOMCS: scoring the paths that join seeds, and keeping the best as patterns."""

import logging
import math
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from aser_rdf import progress
from aser_rdf.commonsense.conceptnet.kinds import part_of_speech
from aser_rdf.commonsense.conceptnet.observing import Observation, observe
from aser_rdf.commonsense.conceptnet.patterns import Pattern, PatternPath, PatternSlot
from aser_rdf.commonsense.conceptnet.seeds import Seed, read_seeds
from aser_rdf.corpus import Input
from aser_rdf.corpus.inputs import InputLike
from aser_rdf.errors import NotFoundError, UsageError
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import scan_edges, scan_eventualities

log = logging.getLogger(__name__)

#: The paper keeps the patterns that have more than this share of their relation's scores.
DEFAULT_MIN_SCORE = 0.05
#: A longer path scores no higher.
LONGEST_REWARDED = 3

#: What each relation links: the kinds of its heads, and of its tails.
SIGNATURES = {
    "AtLocation":       ("thing",               "place"),
    "CapableOf":        ("noun",                "verb"),
    "Causes":           ("noun verb",           "noun verb adjective"),
    "CausesDesire":     ("noun verb adjective", "verb"),
    "CreatedBy":        ("object",              "being"),
    "DefinedAs":        ("noun",                "noun"),
    "Desires":          ("being",               "noun verb"),
    "HasA":             ("thing",               "object"),
    "HasPrerequisite":  ("verb",                "object verb"),
    "HasProperty":      ("noun",                "adjective"),
    "HasSubevent":      ("verb",                "verb"),
    "HasFirstSubevent": ("verb",                "verb"),
    "HasLastSubevent":  ("verb",                "verb"),
    "HinderedBy":       ("noun verb",           "noun verb"),
    "InstanceOf":       ("noun",                "noun"),
    "LocatedNear":      ("thing",               "thing"),
    "MadeOf":           ("object",              "material"),
    "MotivatedByGoal":  ("verb",                "verb adjective"),
    "PartOf":           ("object",              "thing"),
    "ReceivesAction":   ("noun",                "verb"),
    "UsedFor":          ("object",              "verb"),
}  # fmt: skip


def mine_patterns(
    graph: Graph,
    seeds: InputLike | Iterable[InputLike],
    *,
    min_score: float = DEFAULT_MIN_SCORE,
    min_seeds: int = 1,
    encoding: str = "utf-8",
    limit: int | None = None,
) -> list[Pattern]:
    """The patterns that express the relations of some seed files in a graph, by relation and then best first.

    A pattern is kept if it has more than ``min_score`` of its relation's scores and joins ``min_seeds`` distinct seeds.
    Raises ``InputError`` for a malformed file, and ``NotFoundError`` if no seed is in the graph.
    """
    if not 0 <= min_score < 1:
        raise UsageError(f"a pattern's score is a share from 0 to 1, so the least score cannot be {min_score}")
    files = [seeds] if isinstance(seeds, Input | str | os.PathLike) else seeds
    known = list(dict.fromkeys(seed for file in files for seed in read_seeds(file, encoding)))
    with progress.task("Finding the seeds"):
        observations = list(observe(known, scan_eventualities(graph), scan_edges(graph)))
    if not observations:
        raise NotFoundError(
            f"no parsed eventuality or discourse edge of {graph.path} holds both ends of any of the {len(known):,} "
            "seeds; build the graph from more text, or give seeds on its subject"
        )
    log.info("Found %s of %s seeds in the graph", f"{len({each.seed for each in observations}):,}", f"{len(known):,}")
    patterns = select_patterns(known, observations, min_score, min_seeds)
    if not patterns:
        log.warning("no path is frequent enough for a pattern; lower --min-score or --min-seeds, or give more seeds")
    return patterns[:limit]


def select_patterns(
    seeds: Iterable[Seed], observations: Iterable[Observation], min_score: float, min_seeds: int
) -> list[Pattern]:
    """Score each path by count × length × uniqueness, as a share within its relation, and keep the best."""
    found: defaultdict[tuple[str, PatternPath], Counter[Seed]] = defaultdict(Counter)
    for seed, path in observations:
        if _typed(path, seed.relation):
            found[seed.relation, path][seed] += 1

    sizes = Counter(seed.relation for seed in seeds)
    rates: defaultdict[PatternPath, dict[str, float]] = defaultdict(dict)
    for (relation, path), joined in found.items():
        rates[path][relation] = joined.total() / math.sqrt(sizes[relation])

    scores: defaultdict[str, dict[PatternPath, float]] = defaultdict(dict)
    for (relation, path), joined in found.items():
        uniqueness = rates[path][relation] / sum(rates[path].values())
        scores[relation][path] = joined.total() * min(path.length, LONGEST_REWARDED) * uniqueness

    def kept(relation: str) -> Iterator[Pattern]:
        total = sum(scores[relation].values())
        for path, score in scores[relation].items():
            joined = found[relation, path]
            # A path serves only the relation that it is most typical of, or "Wolves howl" would give Desires too.
            is_typical = rates[path][relation] == max(rates[path].values())
            if is_typical and score / total > min_score and len(joined) >= min_seeds:
                yield Pattern(relation, _typed(path, relation) or path, "mined", joined.total(), score / total)

    patterns = (pattern for relation in scores for pattern in kept(relation))
    return sorted(patterns, key=lambda pattern: (pattern.relation, -pattern.score, str(pattern.path)))


def _typed(path: PatternPath, relation: str) -> PatternPath | None:
    """A path as a pattern of a relation, or None if it joins the wrong parts of speech.

    "Made of" speaks for itself, but a bare "of" or compound is about a material only where one is named. So a path
    through no verb takes the narrower kinds of the relation's signature.
    """

    def slot(mined: PatternSlot, allowed: str) -> PatternSlot | None:
        kind = next((kind for kind in allowed.split() if (part_of_speech(kind),) == mined.kinds), None)
        return None if kind is None else replace(mined, kinds=(kind,))

    head, tail = map(slot, (path.head, path.tail), SIGNATURES[relation])
    if not (head and tail):
        return None
    has_verb = any(arc.label in ("nsubj", "nsubjpass", "dobj") for arc in path.arcs) and bool(path.words)
    return path if has_verb else replace(path, head=head, tail=tail)
