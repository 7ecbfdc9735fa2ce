"""Running a spaCy pipeline: by a tuned path where it is built like the ``en_core_web`` ones, else as it comes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.language import Language

from aser_rdf.extraction.parser.dependencies import Dependencies
from aser_rdf.extraction.parser.encoder import TokenEncoder
from aser_rdf.extraction.parser.entities import Entities
from aser_rdf.extraction.parser.morphology import Morphology
from aser_rdf.extraction.parser.tokens import Tokens
from aser_rdf.extraction.parser.transitions import MoveScorer

_COMPONENTS = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer"]


class StockPipeline:
    """Any pipeline, on any device."""

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp

    def annotate(self, texts: Sequence[str]) -> Tokens:
        return Tokens(list(self.nlp.pipe(texts)))


class TunedPipeline:
    """Gives the same trees, tags and lemmas as `StockPipeline`, several times faster on a CPU."""

    @staticmethod
    def fits(nlp: Language) -> bool:
        if nlp.pipe_names not in (_COMPONENTS, [*_COMPONENTS, "ner"]):
            return False
        config = nlp.config["components"]
        components: dict[str, Any] = dict(nlp.pipeline)
        if any(config[name]["factory"] != name for name in components):
            return False
        return (
            TokenEncoder.fits(config["tok2vec"]["model"])
            and config["tagger"]["model"]["@architectures"] == "spacy.Tagger.v2"
            and MoveScorer.fits(config["parser"])
            and components["tok2vec"].listening_components == ["tagger", "parser"]
            and Morphology.fits(components["attribute_ruler"], components["lemmatizer"])
            and (
                "ner" not in components
                or (MoveScorer.fits(config["ner"]) and TokenEncoder.fits(config["ner"]["model"]["tok2vec"]))
            )
        )

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        components: dict[str, Any] = dict(nlp.pipeline)
        self._encoder = TokenEncoder(components["tok2vec"].model)
        self._tagger = components["tagger"].model.get_ref("softmax")
        self._tags = np.array([nlp.vocab.strings.add(tag) for tag in components["tagger"].labels], np.uint64)
        self._dependencies = Dependencies(components["parser"])
        self._morphology = Morphology(components["attribute_ruler"], components["lemmatizer"])
        self._entities = Entities(components["ner"]) if "ner" in components else None

    def annotate(self, texts: Sequence[str]) -> Tokens:
        tokens = Tokens([self.nlp.tokenizer(text) for text in texts])
        tokens.read("ORTH", "LOWER", "NORM", "LEMMA", "POS", "MORPH", "SPACY", "IS_SPACE", "LIKE_NUM", "IDX", "LENGTH")
        vectors = self._encoder.encode(tokens, np.ones(len(tokens), bool))
        tokens["TAG"] = self._tags[self._tagger.predict(vectors).argmax(axis=1)]
        self._dependencies.annotate(tokens, vectors)
        self._morphology.annotate(tokens)
        if self._entities:
            self._entities.annotate(tokens)
        return tokens
