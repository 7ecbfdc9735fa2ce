"""The pair encoder: a frozen model of entailment, which reads a triple's head and tail together.

Embedded apart, "delighted" and "disappointed" are neighbours. Only a model that sees both ends can tell that one
follows from the head and the other contradicts it.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from aser_rdf.commonsense.neural.encoder import MAX_TOKENS, PhraseEncoder, best_device
from aser_rdf.commonsense.neural.sentences import sentences
from aser_rdf.commonsense.relations import Triple

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"

#: A reading starts with the model's logits for these, and goes on with the mean of one layer's token vectors.
VERDICTS = ("entailment", "neutral", "contradiction")
READING_SIZE = len(VERDICTS) + 768
#: The last layers keep little but the verdict, which is "neutral" for most triples, plausible or not.
_LAYER = 9
#: About how far that layer's means lie from their centre. Divided by it, they suit the penalties of phrase embeddings.
_SPREAD = 3.3
#: The tokenizer's time grows with the product of the two lengths that it cuts off.
_MAX_CHARACTERS = 1_000


class PairEncoder(PhraseEncoder):
    _TASK = "Reading triples"
    _ARCHITECTURE = "AutoModelForSequenceClassification"

    def __init__(self, cache: Path | None = None) -> None:
        super().__init__(MODEL, cache)

    def read(self, triples: Iterable[Triple]) -> Tensor:
        """A reading of each triple."""
        return self.embed(["\t".join(sentences(*triple)) for triple in triples]).float().to(best_device())

    def _tokens(self, tokenizer: Any, phrases: list[str]) -> Any:
        pairs = [pair.split("\t") for pair in phrases]
        premises, hypotheses = ([pair[end][:_MAX_CHARACTERS] for pair in pairs] for end in (0, 1))
        return tokenizer(premises, hypotheses, truncation=True, max_length=MAX_TOKENS).input_ids

    def _vectors(self, model: Any, tokens: Tensor) -> Tensor:
        output = model(input_ids=tokens, output_hidden_states=True)
        logits = output.logits[:, [model.config.label2id[verdict] for verdict in VERDICTS]]
        return torch.cat([logits, output.hidden_states[_LAYER].mean(dim=1) / _SPREAD], dim=1)

    def _prepare(self, model: Any) -> None:
        """DeBERTa attends over 512 relative positions. Dropping those that cannot occur nearly halves its time."""
        encoder, middle = model.deberta.encoder, model.config.position_buckets
        reachable = encoder.rel_embeddings.weight[middle - MAX_TOKENS : middle + MAX_TOKENS]
        encoder.rel_embeddings = torch.nn.Embedding(len(reachable), reachable.shape[1], _weight=reachable)
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = MAX_TOKENS


@cache
def shared_pair_encoder() -> PairEncoder:
    """One that stays loaded between calls."""
    return PairEncoder()
