"""Pr(concept | noun) from WordNet or a user's taxonomy, and Equation 2, which multiplies them."""

import glob
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from math import fsum
from pathlib import Path

from aser_rdf.concepts.categories import categories_of
from aser_rdf.concepts.templates import Noun, Template, concept_name
from aser_rdf.errors import StoreError
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.tables import connect

LAYER = "concepts"
DEFAULT_TOP_K = 5

#: Words or labels with their probabilities, likeliest first.
Ranking = list[tuple[str, float]]


@dataclass(frozen=True)
class Taxonomy:
    #: A user's taxonomy as ``taxonomy_files`` keeps it; None for WordNet.
    table: Path | None = None
    top_k: int = DEFAULT_TOP_K

    @classmethod
    def of(cls, graph: Graph) -> "Taxonomy":
        """The one that a graph's concepts were made with, or the default if it has none."""
        if LAYER not in graph.manifest.layers:
            return cls()
        settings = graph.manifest.layers[LAYER].settings
        table = settings["taxonomy_id"] and table_path(graph.path, settings["taxonomy_id"])
        if table and not table.exists():
            raise StoreError(
                f"{table}, the store's copy of its taxonomy, is missing; run `aser-rdf conceptualize` again"
            )
        return cls(table, settings["top_k"])

    def look_up(self, nouns: Collection[str]) -> dict[str, Ranking]:
        """The top concepts of those nouns that have any. Each has its count over the noun's total of all counts."""
        counts = self._read(nouns) if self.table else {noun: categories_of(noun).items() for noun in nouns}
        return {noun: self._ranked(own) for noun, own in counts.items() if own}

    def conceptualize(self, templates: Collection[Template]) -> list[Ranking]:
        """For each template, the labels of its ``top_k`` squared likeliest concepts, with Pr(C|E) by Equation 2."""
        nouns = (slot for template in templates for slot in template if isinstance(slot, Noun))
        known = self.look_up({phrase for noun in nouns for phrase in noun.phrases})
        return [self._expand(template, known) for template in templates]

    def _expand(self, template: Template, known: Mapping[str, Ranking]) -> Ranking:
        labels = [("", 1.0)]
        for slot in template:
            if isinstance(slot, str):
                labels = [(f"{label} {slot}", probability) for label, probability in labels]
            else:
                choices = next((known[phrase] for phrase in slot.phrases if phrase in known), [(slot.words, 1.0)])
                longer = ((f"{label} {word}", p * q) for label, p in labels for word, q in choices)
                # The likeliest labels begin with the likeliest beginnings, so cutting at each noun loses none.
                labels = _likeliest(longer, self.top_k**2)
        # The capital keeps "It rain" apart from the eventuality "it rain".
        return [(label[1].upper() + label[2:], probability) for label, probability in labels if probability > 0]

    def _ranked(self, counts: Iterable[tuple[str, float]]) -> Ranking:
        by_name = defaultdict(list)
        for concept, count in counts:
            by_name[concept_name(concept)].append(count)
        total = fsum(count for own in by_name.values() for count in own)
        return _likeliest(((name, fsum(own) / total) for name, own in by_name.items()), self.top_k)

    def _read(self, nouns: Collection[str]) -> Mapping[str, Collection[tuple[str, float]]]:
        counts = defaultdict(list)
        query = "SELECT instance, concept, count FROM read_parquet(?) WHERE instance IN (SELECT unnest(?::VARCHAR[]))"
        with connect() as database:
            for instance, concept, count in database.execute(
                query, [glob.escape(str(self.table)), list(nouns)]
            ).fetchall():
                counts[instance].append((concept, count))
        return counts


def table_path(store: Path, identifier: str) -> Path:
    """Where a store keeps a user's taxonomy, so that events which it never saw can be conceptualized later."""
    return store / "taxonomies" / f"{identifier}.parquet"


def _likeliest(choices: Iterable[tuple[str, float]], limit: int) -> Ranking:
    return sorted(choices, key=lambda choice: (-choice[1], choice[0]))[:limit]
