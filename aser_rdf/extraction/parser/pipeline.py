"""Running a spaCy pipeline: by a tuned path where it is built like the ``en_core_web`` ones, else as it comes."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from aser_rdf.extraction.parser.encoder import Encoder
from aser_rdf.extraction.parser.entities import Entities
from aser_rdf.extraction.parser.morphology import Morphology
from aser_rdf.extraction.parser.tokens import Tokens

#: The parser holds 4 kB for each token that it is given at once.
GROUP_TOKENS = 3000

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
        return (
            all(config[name]["factory"] == name for name in components)
            and Encoder.fits(config["tok2vec"]["model"])
            and Morphology.fits(components["attribute_ruler"], components["lemmatizer"])
            and ("ner" not in components or Encoder.fits(config["ner"]["model"].get("tok2vec", {})))
        )

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        components: dict[str, Any] = dict(nlp.pipeline)
        self._encoder = Encoder(components["tok2vec"].model)
        self._predictors = components["tagger"], components["parser"]
        self._morphology = Morphology(components["attribute_ruler"], components["lemmatizer"])
        self._entities = Entities(components["ner"]) if "ner" in components else None

    def annotate(self, texts: Sequence[str]) -> Tokens:
        tokens = Tokens([self.nlp.tokenizer(text) for text in texts])
        tokens.read("ORTH", "NORM", "SPACY", "LIKE_NUM")
        vectors = self._encoder.encode(tokens, np.ones(len(tokens), bool))
        for doc, start in zip(tokens.docs, tokens.bounds.tolist(), strict=False):
            doc.tensor = vectors[start : start + len(doc)]
        for group in _by_length(tokens.docs):
            for component in self._predictors:
                component.set_annotations(group, component.predict(group))
        self._morphology.annotate(tokens)
        if self._entities:
            self._entities.annotate(tokens)
        return tokens


def _by_length(docs: Sequence[Doc]) -> Iterator[list[Doc]]:
    """Group documents of like length, because the parser steps through a group until its longest is done."""
    group: list[Doc] = []
    size = 0
    for doc in sorted(docs, key=len):
        if size >= GROUP_TOKENS:
            yield group
            group, size = [], 0
        group.append(doc)
        size += len(doc)
    yield group
