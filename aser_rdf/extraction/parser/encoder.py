"""spaCy's convolutional token encoder, computed from the same weights with less work.

Each distinct word is embedded once, the layers run on blocks that stay in the processor's cache, and only the
tokens that the wanted ones can see are encoded at all.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from thinc.api import Model

from aser_rdf.extraction.parser.tokens import Column, Mask, Tokens, widen

Floats = NDArray[np.float32]

BLOCK_ROWS = 512

#: Tokens that agree on these have the same embedding, provided that it looks only at `_LEXICAL` attributes.
_WORD_TYPE = ("ORTH", "NORM", "SPACY")
_LEXICAL = {*_WORD_TYPE, "LOWER", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE"}


class TokenEncoder:
    """Gives the vectors of a ``spacy.Tok2Vec.v2`` model, up to rounding."""

    @staticmethod
    def fits(config: Mapping[str, Any]) -> bool:
        return (
            config.get("@architectures") == "spacy.Tok2Vec.v2"
            and config["embed"]["@architectures"] == "spacy.MultiHashEmbed.v2"
            and _LEXICAL.issuperset(config["embed"]["attrs"])
            and config["encode"]["@architectures"] == "spacy.MaxoutWindowEncoder.v2"
            and config["encode"]["window_size"] == 1
        )

    def __init__(self, model: Model[Any, Any]) -> None:
        self._embed = model.get_ref("embed")
        nodes = list(model.get_ref("encode").walk(order="dfs_pre"))
        maxouts = [node for node in nodes if node.name == "maxout"]
        norms = [node for node in nodes if node.name == "layernorm"]
        self._layers = [_Layer(maxout, norm) for maxout, norm in zip(maxouts, norms, strict=True)]
        self._width = model.get_dim("nO")

    def encode(self, tokens: Tokens, wanted: Mask) -> Floats:
        """Return a vector for each wanted token."""
        # As in spaCy, empty places keep the documents out of each other's sight.
        depth = len(self._layers)
        places = np.arange(len(tokens)) + depth * (tokens.doc_numbers + 1)
        outputs: Mask = np.zeros(places[-1] + depth + 1, bool)
        outputs[places[wanted]] = True

        vectors: Floats = np.zeros((len(outputs), self._width), np.float32)
        seen = np.flatnonzero(widen(outputs, depth)[places])
        vectors[places[seen]] = self._embeddings(tokens, seen)
        spare = np.empty_like(vectors)
        for number, layer in enumerate(self._layers, 1):
            needed = np.flatnonzero(widen(outputs, depth - number))
            for start in range(0, len(needed), BLOCK_ROWS):
                block = needed[start : start + BLOCK_ROWS]
                spare[block] = layer(vectors.take(block[:, None] + (-1, 0, 1), axis=0))
            vectors, spare = spare, vectors
        return vectors[outputs]

    def _embeddings(self, tokens: Tokens, rows: Column) -> Floats:
        examples, kinds = tokens.kinds(_WORD_TYPE, rows)
        words = Doc(tokens.vocab, tokens["ORTH"][examples].tolist(), tokens["SPACY"][examples].astype(bool).tolist())
        words.from_array(["NORM"], tokens["NORM"][examples, None])  # type: ignore[arg-type]
        embeddings: Floats = self._embed.predict([words])[0][kinds]
        return embeddings


class _Layer:
    """A residual layer: maxout over a token and its two neighbours, then layer normalisation."""

    def __init__(self, maxout: Model[Any, Any], norm: Model[Any, Any]) -> None:
        # Piece by piece, so that the maximum is taken over whole matrices.
        self._weights = np.ascontiguousarray(np.asarray(maxout.get_param("W")).transpose(1, 2, 0))
        self._biases = np.ascontiguousarray(np.asarray(maxout.get_param("b")).T[:, None, :])
        self._gain, self._shift = np.asarray(norm.get_param("G")), np.asarray(norm.get_param("b"))

    def __call__(self, windows: Floats) -> Floats:
        rows, _, width = windows.shape
        pieces = windows.reshape(rows, -1) @ self._weights
        pieces += self._biases
        result: Floats = pieces.max(axis=0)
        result -= (np.einsum("ij->i", result) / width)[:, None]
        result *= ((np.einsum("ij,ij->i", result, result) / width + 1e-8) ** -0.5)[:, None]
        result *= self._gain
        result += self._shift
        result += windows[:, 1]
        return result
