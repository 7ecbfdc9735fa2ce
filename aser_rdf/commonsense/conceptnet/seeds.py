"""Reading the known triples that patterns are mined from."""

import logging
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import chain, islice, product
from typing import NamedTuple

from aser_rdf.commonsense.conceptnet.dump import dump_row, english_text
from aser_rdf.commonsense.conceptnet.kinds import common_senses
from aser_rdf.commonsense.relations import LAYER_RELATIONS, find_relation, parse_relation
from aser_rdf.corpus import Columns, Header, Input, read_rows
from aser_rdf.corpus.inputs import InputLike
from aser_rdf.corpus.tables import parsed_rows
from aser_rdf.english.inflection import lemmas
from aser_rdf.errors import InputError

log = logging.getLogger(__name__)

#: What ConceptNet and the files made from it hold besides the layer's relations.
_OTHER_RELATIONS = """
    IsA Antonym DerivedFrom DesireOf DistinctFrom Entails EtymologicallyDerivedFrom EtymologicallyRelatedTo ExternalURL
    FormOf HasContext HasPainCharacter HasPainIntensity InheritsFrom LocationOfAction MannerOf NotCapableOf NotDesires
    NotHasA NotHasProperty NotIsA NotMadeOf NotUsedFor ObstructedBy RelatedTo SimilarTo SymbolOf Synonym xReason
"""
_RELATIONS = LAYER_RELATIONS["conceptnet"]
_KNOWN = (*_RELATIONS, *_OTHER_RELATIONS.split())
_READ_AS = {"IsA": "InstanceOf", "ObstructedBy": "HinderedBy"}

_COLUMNS = Columns(
    required={
        "head": ("start", "subject", "source", "node1"),
        "relation": ("rel", "predicate", "type"),
        "tail": ("end", "object", "target", "node2"),
    },
    optional={"weight": ("score", "confidence", "label")},
)
_ROWS_SAMPLED = 50

#: No concept has more words.
_LONGEST_PHRASE = 4
_FILLERS = re.compile(r"^to\s+(?=\S)|\b(?:a|an|the|your|my|his|her|its|their|our)\s+")


class Seed(NamedTuple):
    head: str
    relation: str
    tail: str


def read_seeds(source: InputLike, encoding: str = "utf-8") -> list[Seed]:
    """The distinct English triples of the layer's relations in a file, whose layout is recognised.

    It may be ConceptNet's dump, a file of Li et al. 2016 (relation, head, tail, weight) or plain TSV (head, relation,
    tail). Rows of weight 0, which are corrupted triples, are left out. IsA is read as InstanceOf, and
    ObstructedBy as HinderedBy.
    """
    source = Input.of(source)
    seeds: dict[Seed, None] = {}
    others: Counter[str] = Counter()
    for seed in _stated(source, encoding):
        relation = _READ_AS.get(seed.relation, seed.relation)
        if relation in _RELATIONS:
            seeds[seed._replace(relation=relation)] = None
        else:
            others[relation] += 1
    if not seeds:
        raise InputError(f"{source}: holds no English triple of the relations {', '.join(_RELATIONS)}")
    if others:
        commonest = ", ".join(relation for relation, _ in others.most_common(3))
        log.info("%s: left out %s rows of other relations, such as %s", source, f"{others.total():,}", commonest)
    return list(seeds)


def spellings(phrase: str) -> set[str]:
    """The texts of the concepts that a seed's phrase may mean: "chase cat" among others for "chasing the cats"."""
    words = _FILLERS.sub("", phrase.lower().replace("_", " ")).split()
    return set() if len(words) > _LONGEST_PHRASE else set(map(" ".join, product(*map(_lemmas, words))))


@cache
def _lemmas(word: str) -> set[str]:
    nouns = (lemma for lemma in lemmas(word, "n") if common_senses(lemma, "noun"))
    return {word, *nouns, *lemmas(word, "v")}


def _stated(source: Input, encoding: str) -> Iterator[Seed]:
    rows = (row for row in read_rows(source, encoding, _COLUMNS.is_header) if row[1][0][:1] != "#")
    sample = list(islice(rows, _ROWS_SAMPLED))
    if not sample:
        return
    parse = _layout([cells for _, cells in sample])
    body = chain(sample[1:] if _COLUMNS.is_header(sample[0][1]) else sample, rows)
    yield from filter(None, parsed_rows(source, body, parse))


def _layout(sample: list[list[str]]) -> Callable[[list[str]], Seed | None]:
    """What reads the rows of the file that starts with these."""
    if any(cells[0].strip().startswith("/a/") for cells in sample):
        return _dump_seed
    if header := _COLUMNS.header(sample[0]):
        return partial(_plain_seed, header)
    first, second = (sum(bool(find_relation("".join(cells[i : i + 1]), _KNOWN)) for cells in sample) for i in (0, 1))
    return partial(_plain_seed, Header(_COLUMNS.names, [1, 0, 2, 3] if first > second else [0, 1, 2, 3]))


def _dump_seed(cells: list[str]) -> Seed | None:
    row = dump_row(cells)
    head, tail = english_text(row.start), english_text(row.end)
    return Seed(head, row.relation, tail) if head and tail and row.weight > 0 else None


_relation = lru_cache(partial(parse_relation, among=_KNOWN))


def _plain_seed(header: Header, cells: list[str]) -> Seed | None:
    head, relation, tail, weight = header.pick(cells)
    if not (head and relation and tail) or "".join(cells[len(header.cells) :]).strip():
        raise ValueError("a row must be a head, a relation, a tail and an optional weight, between tabs")
    seed = Seed(english_text(head) or head, _relation(relation), english_text(tail) or tail)
    return seed if _weight(weight) > 0 else None


def _weight(cell: str) -> float:
    # Only its sign matters, so a comma may mark decimals or thousands.
    try:
        weight = float(cell.replace(",", "") or 1)
    except ValueError:
        weight = math.nan
    if not math.isfinite(weight):
        raise ValueError(f"the weight {cell[:40]!r} is not a number; write it like 1.5, or leave it out")
    return weight
