"""What ATOMIC teaches about words: which heads go with which tails, and which words each relation uses.

The model has two towers. Each pools a phrase's word vectors and passes them through one hidden layer; their dot
product estimates the pointwise mutual information of head and tail under a relation.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from aser_rdf.commonsense.relations import ATOMIC_V4_RELATIONS

SHIPPED = Path(__file__).with_name("data") / "association.npz"

#: The columns of the table of word counts.
PARTS = (*ATOMIC_V4_RELATIONS, "head")

Array = NDArray[np.float32]

_IGNORED = frozenset({"personx", "a", "an", "the", "to", "s", "x"})


@lru_cache(maxsize=50_000)
def words_of(phrase: str) -> tuple[str, ...]:
    """The words that the model sees. PersonY stays, since it tells that somebody else takes part."""
    return tuple(word for word in re.findall(r"[^\W\d_]+", phrase.lower()) if word not in _IGNORED)


def pooling(phrases: Sequence[str], vocabulary: Mapping[str, int]) -> csr_array:
    """The matrix that turns word vectors into phrase vectors."""
    known = [[vocabulary[word] for word in words_of(phrase) if word in vocabulary] for phrase in phrases]
    lengths = np.array([len(row) for row in known], dtype=np.int64)
    weights = np.repeat(np.maximum(lengths, 1) ** -0.5, lengths).astype(np.float32)
    columns = np.array([index for row in known for index in row], dtype=np.int64)
    return csr_array((weights, columns, np.r_[0, lengths.cumsum()]), shape=(len(phrases), len(vocabulary)))


def hidden_layer(pooled: Array, weights: Array) -> Array:
    """The last row of ``weights`` is the bias."""
    activations: Array = np.maximum(pooled @ weights[:-1] + weights[-1], 0)
    return activations


class Association:
    def __init__(self, words: Sequence[str], arrays: Mapping[str, Array]) -> None:
        self.vocabulary = {word: index for index, word in enumerate(words)}
        self._arrays = arrays
        counts = np.vstack([arrays["counts"], np.zeros(len(PARTS))]) + 0.5
        #: The last row is for unknown words.
        self._log_shares = np.log(counts / counts.sum(axis=0))

    @classmethod
    def read(cls, path: Path) -> "Association":
        with np.load(path, allow_pickle=False) as file:
            arrays = {name: file[name].astype(np.float32) for name in file.files if name != "words"}
            arrays["vectors"] *= arrays["scale"]
            return cls(file["words"].tobytes().decode().split(), arrays)

    def vectors(self, phrases: Sequence[str]) -> Array:
        pooled: Array = pooling(phrases, self.vocabulary) @ self._arrays["vectors"]
        return pooled

    def information(self, heads: Array, relation: str, tails: Array) -> Array:
        """How much likelier each tail is after its head than after any, as a logarithm. Both are ``vectors``."""
        arrays, index = self._arrays, PARTS.index(relation)
        head, tail = hidden_layer(heads, arrays["head"]), hidden_layer(tails, arrays["tail"])
        products: Array = ((head @ arrays["relations"][index]) * (tail @ arrays["output"])).sum(axis=1)
        return products

    def familiarity(self, phrase: str, part: str) -> list[float]:
        """The log share that each word of a phrase has among the words of heads, or of one relation's tails."""
        column = self._log_shares[:, PARTS.index(part)]
        return [column.item(self.vocabulary.get(word, -1)) for word in words_of(phrase) or [""]]


@cache
def shipped_association() -> Association:
    return Association.read(SHIPPED)
