"""The network with which spaCy's parser and entity recogniser choose their next move.

spaCy visits one state at a time. Here every document of a batch takes a step at once, as rows of one matrix.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from aser_rdf.extraction.parser.encoder import Floats
from aser_rdf.extraction.parser.tokens import Column, Mask

#: The row of a token that is not there. Arrays that it may index end with a spare element.
NOBODY = -1


class MoveScorer:
    """Chooses as a greedy ``spacy.TransitionBasedParser.v2`` model does, up to rounding."""

    @staticmethod
    def fits(config: Mapping[str, Any]) -> bool:
        model = config["model"]
        return bool(
            model["@architectures"] == "spacy.TransitionBasedParser.v2"
            and model["use_upper"]
            and model["maxout_pieces"] == 2
            and not model["extra_state_tokens"]
            and not config.get("learn_tokens")
        )

    def __init__(self, component: Any) -> None:
        names = [component.moves.get_class_name(number) for number in range(component.moves.n_moves)]
        #: The letter and the label of each move, as in "L-nsubj" or "B-PERSON".
        self.letters = np.array([name[0] for name in names])
        self.labels = np.array([component.vocab.strings.add(name[2:]) for name in names], np.uint64)

        model = component.model
        projection, lower, upper = model.get_ref("tok2vec").layers[-1], model.get_ref("lower"), model.get_ref("upper")
        self._projection, self._projection_bias = projection.get_param("W").T, projection.get_param("b")
        # What a missing token adds becomes the weights of one more input, which is 1 for NOBODY alone.
        weights = np.concatenate([lower.get_param("W"), lower.get_param("pad")[0, ..., None]], axis=-1)
        self._hidden = np.ascontiguousarray(weights.transpose(0, 3, 2, 1).reshape(-1, lower.get_param("b").size))
        self._hidden_bias = lower.get_param("b").T.ravel()
        self._output, self._output_bias = upper.get_param("W").T.copy(), upper.get_param("b").copy()
        self._output_bias[list(model.attrs["unseen_classes"])] = np.finfo(np.float32).min

    def inputs(self, vectors: Floats) -> Floats:
        """What the network reads of each token, and lastly of NOBODY."""
        inputs = np.zeros((len(vectors) + 1, len(self._projection_bias) + 1), np.float32)
        inputs[:-1, :-1] = vectors @ self._projection + self._projection_bias
        inputs[NOBODY, -1] = 1
        return inputs

    def biases(self, allowed: Mask) -> Floats:
        """Turn a table of the moves that each situation allows into biases that rule out the rest."""
        return np.where(allowed, self._output_bias, -np.inf).astype(np.float32)

    def choose(self, inputs: Floats, features: Column, biases: Floats) -> Column:
        """The best move of each state, which is given by a row of the tokens that it looks at and a row of biases."""
        pieces = inputs.take(features, axis=0).reshape(len(features), -1) @ self._hidden
        pieces += self._hidden_bias
        width = len(self._output)
        scores = np.maximum(pieces[:, :width], pieces[:, width:]) @ self._output
        scores += biases
        moves: Column = scores.argmax(axis=1)
        return moves
