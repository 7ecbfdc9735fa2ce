"""Entity types, looked for only around names, numbers and words of time."""

from typing import Any

import numpy as np

from aser_rdf.extraction.parser.encoder import Floats, TokenEncoder
from aser_rdf.extraction.parser.tokens import Column, Mask, Tokens, widen
from aser_rdf.extraction.parser.transitions import NOBODY, MoveScorer

#: How many tokens on each side of a cue may belong to its entity, as in "a few *days* later".
MARGIN = 2

_CUE_TAGS = ("NNP", "NNPS", "CD", "$")
_UNITS = (
    "second minute hour day night week weekend fortnight month season quarter year decade morning evening afternoon"
)
_CUE_WORDS = (
    *(unit + ending for unit in _UNITS.split() for ending in ("", "s")),
    *"""century centuries today tonight tomorrow yesterday morrow moments noon midday midnight overnight o'clock
    spring summer autumn winter hourly daily nightly weekly monthly quarterly yearly annual annually
    monday tuesday wednesday thursday friday saturday sunday
    january february april june july august september october november december
    first third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    half dozen dozens hundreds thousands millions billions""".split(),  # noqa: SIM905
)


class Entities:
    """Runs a spaCy entity recogniser on windows of the text. Each token is still encoded in its whole context."""

    def __init__(self, recognizer: Any) -> None:
        self._encoder = TokenEncoder(recognizer.model.get_ref("tok2vec").layers[0])
        self._scorer = MoveScorer(recognizer)
        # The moves are BILUO tags: a token begins an entity, is inside it, is its last, is a unit, or is outside.
        letters, labels = self._scorer.letters, self._scorer.labels
        self._leaves_open = np.isin(letters, ["B", "I"])
        starts_afresh = (letters == "O") | (np.isin(letters, ["B", "U"]) & (labels != 0))
        continues = np.isin(letters, ["I", "L"]) & (labels == labels[:, None])
        allowed = np.where(self._leaves_open[:, None], continues, starts_afresh)
        #: By whether the token is its window's last, and by the move before.
        self._biases = self._scorer.biases(np.array([allowed, allowed & ~self._leaves_open]))
        self._outside = letters.tolist().index("O")

    def annotate(self, tokens: Tokens) -> None:
        opens_sentence = tokens["SENT_START"] == 1
        # No entity crosses the edge of a sentence, so a gap there ends the window.
        places = np.arange(len(tokens)) + 2 * MARGIN * np.cumsum(opens_sentence)
        cues = np.zeros(places[-1] + 1, bool)
        cues[places] = _cues(tokens, opens_sentence)
        wanted = widen(cues, MARGIN)[places]

        tokens["ENT_TYPE"] = np.zeros(len(tokens), np.uint64)
        if wanted.any():
            opens_window = np.diff(places[wanted], prepend=-2) > 1
            tokens["ENT_TYPE"][wanted] = self._types(self._encoder.encode(tokens, wanted), opens_window)

    def _types(self, vectors: Floats, opens_window: Mask) -> Column:
        """Tag all windows in step, from left to right."""
        inputs = self._scorer.inputs(vectors)
        closes_window = np.roll(opens_window, -1)
        types = np.zeros(len(vectors), np.uint64)
        rows = np.flatnonzero(opens_window)
        moves, entity_starts = np.full_like(rows, self._outside), np.full_like(rows, NOBODY)
        while len(rows):
            is_open = self._leaves_open[moves]
            features = np.column_stack([rows, *np.where(is_open, [entity_starts, rows - 1], NOBODY)])
            moves = self._scorer.choose(inputs, features, self._biases[closes_window[rows].astype(int), moves])
            types[rows] = self._scorer.labels[moves]
            going = ~closes_window[rows]
            rows, moves, entity_starts = rows[going] + 1, moves[going], np.where(is_open, entity_starts, rows)[going]
        return types


def _cues(tokens: Tokens, opens_sentence: Mask) -> Mask:
    capitalised = tokens["ORTH"] != tokens["LOWER"]
    proper = capitalised & (tokens.among("TAG", ["JJ"]) | (tokens.among("TAG", ["NN", "NNS"]) & ~opens_sentence))
    cues: Mask = proper | (tokens["LIKE_NUM"] == 1) | tokens.among("TAG", _CUE_TAGS) | tokens.among("LOWER", _CUE_WORDS)
    return cues
