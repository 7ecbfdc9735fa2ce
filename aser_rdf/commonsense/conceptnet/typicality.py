"""How much a triple sounds like one of ConceptNet's, from its words alone.

A network of one hidden layer over word vectors, trained on seeds against corrupted seeds, as in Li et al. 2016.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from aser_rdf.commonsense.relations import CONCEPTNET_RELATIONS, Triple

SHIPPED = Path(__file__).with_name("data") / "typicality.npz"

Array = NDArray[np.float32]


@dataclass(frozen=True)
class WordVectors:
    words: Sequence[str]
    #: One row a word, as bytes to keep the file small. Only a row's direction matters.
    rows: NDArray[np.int8]

    @cached_property
    def places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    def of(self, phrases: Iterable[str]) -> Array:
        """Each phrase's mean vector, at unit length; zero if none of its words is known."""
        known = [[self.places[word] for word in phrase.split() if word in self.places] for phrase in phrases]
        starts = np.cumsum([0, *map(len, known)])
        columns = [place for places in known for place in places]
        sums = (
            csr_array((np.ones(len(columns), np.float32), columns, starts), (len(known), len(self.words))) @ self.rows
        )
        return np.asarray(sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1), np.float32)


def network_input(heads: Array, relations: Sequence[str], tails: Array) -> Array:
    """The two vectors and their product, scaled to a variance near 1, and the relation."""
    scale = np.float32(np.sqrt(heads.shape[1]))
    named = np.equal.outer(relations, CONCEPTNET_RELATIONS)
    return np.hstack([heads * scale, tails * scale, heads * tails * scale**2, named * scale], dtype=np.float32)


@dataclass(frozen=True)
class Typicality:
    vectors: WordVectors
    hidden: Array
    hidden_bias: Array
    output: Array

    @classmethod
    @cache
    def read(cls, path: Path = SHIPPED) -> Self:
        with np.load(path, allow_pickle=False) as arrays:
            vectors = WordVectors(arrays["words"].tobytes().decode().split(), arrays["vectors"])
            return cls(vectors, *(arrays[name].astype(np.float32) for name in ("hidden", "hidden_bias", "output")))

    def log_odds(self, triples: Sequence[Triple]) -> Array:
        """Higher for more typical triples. The zero point is arbitrary."""
        heads, relations, tails = zip(*triples, strict=True)
        return self.log_odds_of(self.vectors.of(heads), relations, self.vectors.of(tails))

    def log_odds_of(self, heads: Array, relations: Sequence[str], tails: Array) -> Array:
        inputs = network_input(heads, relations, tails)
        return np.maximum(inputs @ self.hidden + self.hidden_bias, 0) @ self.output
