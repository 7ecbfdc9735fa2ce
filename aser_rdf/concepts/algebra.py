"""Equations 3 and 6 as products of sparse matrices.

With P[E, C] = Pr(C|E), the concepts' weights are Pᵀw, and the concept edges of one type are PᵀWP.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

#: A weighted edge between numbered nodes. ``type`` numbers the relation types.
EDGE = np.dtype([("head", "i4"), ("type", "i1"), ("tail", "i4"), ("weight", "f8"), ("same_subject_weight", "f8")])
Edges = NDArray[np.void]

#: Concept edges are summed for this many heads at a time, which bounds the memory of the products.
HEADS_PER_BLOCK = 50_000


class Links(NamedTuple):
    """Matrices from eventualities to concepts."""

    #: Pr(C|E).
    probability: csr_array
    #: Not zero where C is one of E's few likeliest concepts.
    leading: csr_array


def concept_weights(links: Links, frequencies: NDArray[np.float64]) -> NDArray[np.float64]:
    """Equation 3."""
    return np.asarray(links.probability.T @ frequencies)


def concept_edges(links: Links, edges: Edges, limit: int) -> tuple[Edges, int]:
    """Equation 6: the ``limit`` heaviest concept edges, and how many there were to choose from.

    Only the leading concepts of an edge's ends make a concept edge, but its weight is the whole sum over all instances.
    """
    kept, found = np.empty(0, EDGE), 0
    for block in _blocks(links, edges):
        found += len(block)
        kept = np.concatenate([kept, block])
        if len(kept) > limit:
            kept = kept[np.argsort(-kept["weight"], kind="stable")[:limit]]
    return kept, found


def _blocks(links: Links, edges: Edges) -> Iterator[Edges]:
    eventualities, concepts = links.probability.shape
    transposed = Links(links.probability.T.tocsr(), links.leading.T.tocsr())
    for relation_type in np.unique(edges["type"]):
        own = edges[edges["type"] == relation_type]
        weights = {
            name: csr_array((own[name], (own["head"], own["tail"])), shape=(eventualities, eventualities))
            for name in ("weight", "same_subject_weight")
        }
        for first in range(0, concepts, HEADS_PER_BLOCK):
            rows = slice(first, first + HEADS_PER_BLOCK)
            heads, tails = (transposed.leading[rows] @ weights["weight"] @ links.leading).nonzero()
            if not len(heads):
                continue
            block = np.empty(len(heads), EDGE)
            block["head"], block["type"], block["tail"] = heads + first, relation_type, tails
            for name, matrix in weights.items():
                sums = transposed.probability[rows] @ matrix @ links.probability
                # Sorted rows are searched by bisection.
                sums.sort_indices()
                block[name] = sums[heads, tails]
            yield block[block["weight"] > 0]
