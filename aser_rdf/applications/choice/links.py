"""The digest that causal choice reads: edges by what their ends may stand for, and by their words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from duckdb import DuckDBPyConnection

from aser_rdf import progress
from aser_rdf.applications.digests import Digest, open_digest
from aser_rdf.asking.encoder import shared_encoder
from aser_rdf.asking.frames import Frame, frame_of
from aser_rdf.asking.gists import Thesaurus, entries
from aser_rdf.asking.index import vocabulary_of
from aser_rdf.asking.synonyms import Entry, preferred_words
from aser_rdf.collector import collector_paused
from aser_rdf.concepts.taxonomy import Taxonomy
from aser_rdf.concepts.templates import template_of
from aser_rdf.english.spelling import LIGHT_WORDS, NEGATORS
from aser_rdf.graph.iris import content_id
from aser_rdf.graph.loading import chunked
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import read_eventualities
from aser_rdf.graph.selection import Where
from aser_rdf.graph.tables import ROWS_PER_INSERT, count_rows, create_table, fetch_rows, run_script
from aser_rdf.model import Eventuality

#: The words that have content, by the first two letters of their tags.
CONTENT_TAGS = ("NN", "VB", "JJ", "RB", "RP")
EMPTY_WORDS = LIGHT_WORDS | NEGATORS

_ENDS = "SELECT unnest([cause, effect]) FROM links WHERE kind <> 'other'"
_EVENT_LINKS = """
    CREATE TABLE event_links AS
    SELECT link, kind, type, weight, heads.label AS head, tails.label AS tail,
        causes.label AS cause_label, causes.gist AS cause_gist, causes.negated AS cause_negated,
        causes.concept AS cause_concept,
        effects.label AS effect_label, effects.gist AS effect_gist, effects.negated AS effect_negated,
        effects.concept AS effect_concept
    FROM links
    JOIN likenesses AS causes ON causes.id = cause JOIN likenesses AS effects ON effects.id = effect
    JOIN likenesses AS heads ON heads.id = links.head JOIN likenesses AS tails ON tails.id = links.tail
    WHERE kind <> 'other'
    ORDER BY link
"""


class Likeness(NamedTuple):
    """What another event must share with one to stand for it, from the closest match to the loosest."""

    label: str
    #: The key of its group, without its polarity. None where it says only that something happened.
    gist: str | None
    negated: bool
    #: The label of its likeliest concept; None without a parse.
    concept: str | None

    @classmethod
    def of(cls, label: str, frame: Frame, concept: str | None, thesaurus: Thesaurus) -> Self:
        gist = thesaurus.gists(frame)[0]._replace(negated=False)
        return cls(label, None if gist.is_vague else gist.key, frame.negated, concept)

    @property
    def keys(self) -> tuple[str | None, ...]:
        return self.label, self.gist, self.concept

    def distance(self, other: Self) -> int | None:
        """The place of the first of the ``keys`` that they share."""
        pairs = enumerate(zip(self.keys, other.keys, strict=True))
        return next((place for place, (own, key) in pairs if own and own == key), None)


class CausalLink(NamedTuple):
    number: int
    #: ``stated`` or ``sequence``.
    kind: str
    head: str
    type: str
    tail: str
    weight: float
    cause: Likeness
    effect: Likeness


class WordTotals(NamedTuple):
    """The weight of a word's pairs."""

    number: int
    as_cause: float
    as_effect: float
    as_either: float


class HeldDigest(NamedTuple):
    """The tables that are kept in memory, as DuckDB is slow to look up a text."""

    links_by_cause: dict[str, list[CausalLink]]
    synonyms: dict[Entry, str]
    words: dict[str, WordTotals]
    #: The weight of all pairs of words: in stated causes, and in any edge.
    totals: tuple[float, float]


@lru_cache(maxsize=2)
def read_digest(path: Path) -> HeldDigest:
    digest, links = open_digest(path), defaultdict(list)
    with collector_paused():
        for number, kind, name, weight, head, tail, *ends in fetch_rows(digest, "FROM event_links"):
            link = CausalLink(number, kind, head, name, tail, weight, Likeness(*ends[:4]), Likeness(*ends[4:]))
            for key in filter(None, link.cause.keys):
                links[key].append(link)
    return HeldDigest(
        dict(links),
        {(word, part): preferred for word, part, preferred in fetch_rows(digest, "FROM synonyms")},
        {word: WordTotals(*totals) for word, *totals in fetch_rows(digest, "FROM word_totals")},
        next(fetch_rows(digest, "FROM totals")),
    )


def likeliest_concepts(graph: Graph, eventualities: Sequence[Eventuality]) -> list[str | None]:
    templates = [template_of(each.tokens) for each in eventualities]
    rankings = iter(_taxonomy(graph).conceptualize(list(filter(None, templates))))
    return [next((label for label, _ in next(rankings)), None) if template else None for template in templates]


def digest_path(graph: Graph, where: Where) -> Path:
    encoder = shared_encoder()
    variant = content_id(encoder and encoder.identity, vocabulary_of(graph).concepts, str(_taxonomy(graph).table))
    return _DIGEST.path(graph, where, variant)


def _taxonomy(graph: Graph) -> Taxonomy:
    return replace(Taxonomy.of(graph), top_k=1)


def _fill(graph: Graph, database: DuckDBPyConnection) -> None:
    run_script(database, Path(__file__).with_suffix(".sql"), tags=list(CONTENT_TAGS), light=sorted(EMPTY_WORDS))
    ends = list(_read_ends(graph, database))
    counts = Counter(entry for frame in {frame for _, _, frame, _ in ends} for entry in entries(frame))
    thesaurus = Thesaurus(preferred_words(counts, shared_encoder()), vocabulary_of(graph))
    synonyms = ((word, part, preferred) for (word, part), preferred in thesaurus.words.items())
    create_table(database, "synonyms", synonyms, word=str, part=str, preferred=str)
    likenesses = ((end, *Likeness.of(label, frame, concept, thesaurus)) for end, label, frame, concept in ends)
    create_table(database, "likenesses", likenesses, id=str, label=str, gist=str, negated=bool, concept=str)
    database.execute(_EVENT_LINKS)


def _read_ends(graph: Graph, database: DuckDBPyConnection) -> Iterable[tuple[str, str, Frame, str | None]]:
    """The id, label, frame and concept of each end of a cause or of a sequence."""
    found = read_eventualities(graph, database, f"id IN ({_ENDS})")
    total = count_rows(database, f"eventualities WHERE id IN ({_ENDS})")
    for some in chunked(progress.each("Reading causes and effects", found, total), ROWS_PER_INSERT):
        concepts = likeliest_concepts(graph, [each.eventuality for each in some])
        for (iri, _, eventuality), concept in zip(some, concepts, strict=True):
            yield graph.iris.id_of(iri), eventuality.label, frame_of(eventuality), concept


_DIGEST = Digest(
    "causes",
    1,
    "Counting causes",
    _fill,
    ("event_links", "synonyms", "citations", "word_pairs", "word_totals", "totals"),
)
