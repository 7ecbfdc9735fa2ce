"""Entity types, looked for only around names, numbers and words of time."""

from itertools import pairwise
from typing import Any

import numpy as np
from spacy.pipeline import EntityRecognizer
from spacy.tokens import Doc
from thinc.api import Model

from aser_rdf.extraction.parser.encoder import Encoder
from aser_rdf.extraction.parser.tokens import Mask, Tokens, widen

#: How many tokens on each side of a cue may belong to its entity, as in "a few *days* later".
MARGIN = 2
#: The recogniser steps through all its documents at once, so it is given many short ones.
WINDOWS_PER_DOC = 8

_CUE_TAGS = ("NNP", "NNPS", "CD", "$")
_UNITS = (
    "second minute hour day night week weekend fortnight month season quarter year decade morning evening afternoon"
)
_CUE_WORDS = (
    *(unit + ending for unit in _UNITS.split() for ending in ("", "s")),
    *"""century centuries today tonight tomorrow yesterday morrow noon midday midnight overnight o'clock
    spring summer autumn winter hourly daily nightly weekly monthly quarterly yearly annual annually
    monday tuesday wednesday thursday friday saturday sunday
    january february april june july august september october november december
    first third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    half dozen dozens hundreds thousands millions billions""".split(),  # noqa: SIM905
)


class Entities:
    """Runs a pipeline's entity recogniser on windows of the text. Each token is still encoded in its whole context."""

    def __init__(self, recognizer: EntityRecognizer) -> None:
        tok2vec = recognizer.model.get_ref("tok2vec").layers[0]
        self._encoder = Encoder(tok2vec)
        self._recognizer = recognizer
        recognizer.model.replace_node(tok2vec, Model("tensors", _read_tensors))

    def annotate(self, tokens: Tokens) -> None:
        tokens["ENT_TYPE"] = np.zeros(len(tokens), np.uint64)
        opens_sentence = tokens["SENT_START"] == 1
        sentence = np.cumsum(opens_sentence)
        # A gap between sentences stops a window at the edge of its own.
        places = np.arange(len(tokens)) + MARGIN * sentence
        cues = np.zeros(places[-1] + 1, bool)
        cues[places] = _cues(tokens, opens_sentence)
        wanted = widen(cues, MARGIN)[places]
        if not wanted.any():
            return

        vectors = self._encoder.encode(tokens, wanted)
        # No entity crosses the start of a sentence, so each window is marked as one.
        opens_window = np.diff(places[wanted], prepend=-2) > 1
        words = tokens["ORTH"][wanted].tolist()
        docs = []
        for start, end in pairwise([*np.flatnonzero(opens_window)[::WINDOWS_PER_DOC], len(words)]):
            doc = Doc(tokens.vocab, words[start:end])
            doc.from_array(["SENT_START"], opens_window[start:end].astype(np.uint64))
            doc.tensor = vectors[start:end]
            docs.append(doc)
        tokens["ENT_TYPE"][wanted] = Tokens(list(self._recognizer.pipe(docs)))["ENT_TYPE"]


def _cues(tokens: Tokens, opens_sentence: Mask) -> Mask:
    capitalised = tokens["ORTH"] != tokens["LOWER"]
    proper = capitalised & (tokens.among("TAG", ["JJ"]) | (tokens.among("TAG", ["NN", "NNS"]) & ~opens_sentence))
    cues: Mask = proper | (tokens["LIKE_NUM"] == 1) | tokens.among("TAG", _CUE_TAGS) | tokens.among("LOWER", _CUE_WORDS)
    return cues


def _read_tensors(model: Model[Any, Any], docs: list[Doc], is_train: bool) -> tuple[list[Any], None]:
    return [doc.tensor for doc in docs], None
