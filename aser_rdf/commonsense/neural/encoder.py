"""The node encoder: a frozen Hugging Face model, whose token vectors are averaged."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from aser_rdf import progress
from aser_rdf.errors import ModelError
from aser_rdf.graph.loading import chunked

#: A longer phrase is judged by its beginning.
MAX_TOKENS = 64

_PHRASES_AT_ONCE = 10_000
_TOKENS_PER_BATCH = 2_048


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class PhraseEncoder:
    """A model on the hub or in a folder, loaded when first needed. ``cache`` is a file that keeps its embeddings."""

    _TASK = "Embedding phrases"
    _ARCHITECTURE = "AutoModel"

    def __init__(self, name: str, cache: Path | None = None) -> None:
        self.name = name
        self.cache = cache

    def embed(self, phrases: Sequence[str]) -> Tensor:
        """A vector for each phrase, in half precision."""
        parts = []
        try:
            # Without a name, SQLite's database is a temporary one.
            with closing(sqlite3.connect(self.cache or "")) as cache:
                cache.execute(
                    "CREATE TABLE IF NOT EXISTS embeddings (encoder, phrase, vector, UNIQUE (encoder, phrase))"
                )
                with progress.task(self._TASK, len(phrases)) as advance:
                    for chunk in chunked(phrases, _PHRASES_AT_ONCE):
                        parts.append(self._through(cache, chunk, advance))
        except sqlite3.Error as error:
            raise ModelError(f"cannot keep embeddings in {self.cache} ({error}); name another file") from None
        return torch.cat(parts)

    def _through(self, cache: sqlite3.Connection, phrases: list[str], advance: progress.Advance) -> Tensor:
        query = "SELECT phrase, vector FROM embeddings WHERE encoder = ? AND phrase = ?"
        vectors = dict(row for phrase in phrases for row in cache.execute(query, (self.name, phrase)))
        advance(len(vectors))
        for batch in self._compute([phrase for phrase in phrases if phrase not in vectors]):
            vectors |= batch
            if self.cache:
                with cache:
                    rows = ((self.name, phrase, vector) for phrase, vector in batch.items())
                    cache.executemany("INSERT OR IGNORE INTO embeddings VALUES (?, ?, ?)", rows)
            advance(len(batch))
        joined = bytearray().join(vectors[phrase] for phrase in phrases)
        return torch.frombuffer(joined, dtype=torch.float16).view(len(phrases), -1)

    def _compute(self, phrases: list[str]) -> Iterator[dict[str, bytes]]:
        """Phrases of one length go together, so that no time is spent on padding."""
        if not phrases:
            return
        tokenizer, model = self._loaded
        tokens = dict(zip(phrases, self._tokens(tokenizer, phrases), strict=True))
        for length, alike in groupby(sorted(tokens, key=lambda p: len(tokens[p])), key=lambda p: len(tokens[p])):
            for batch in chunked(alike, _TOKENS_PER_BATCH // length):
                ids = torch.tensor([tokens[phrase] for phrase in batch], device=model.device)
                with torch.inference_mode():
                    vectors = self._vectors(model, ids).half().cpu().numpy()
                yield {phrase: vector.tobytes() for phrase, vector in zip(batch, vectors, strict=True)}

    def _tokens(self, tokenizer: Any, phrases: list[str]) -> Any:
        return tokenizer(phrases, truncation=True, max_length=MAX_TOKENS).input_ids

    def _vectors(self, model: Any, tokens: Tensor) -> Tensor:
        return torch.nn.functional.normalize(model(input_ids=tokens).last_hidden_state.mean(dim=1))

    def _prepare(self, model: Any) -> None:
        """Changes the model once, after it is loaded."""

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import transformers

        transformers.logging.disable_progress_bar()
        architecture = getattr(transformers, self._ARCHITECTURE)
        try:
            # A weights file names its encoder, so the encoder may bring neither code nor pickles.
            tokenizer = transformers.AutoTokenizer.from_pretrained(self.name, trust_remote_code=False)
            model = architecture.from_pretrained(self.name, trust_remote_code=False, use_safetensors=True)
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise ModelError(
                f"the encoder {self.name} cannot be loaded ({cause}); it must be a folder or a Hugging Face model "
                "with safetensors weights, and its first use needs the network"
            ) from error
        self._prepare(model)
        return tokenizer, model.float().to(best_device()).eval()


@lru_cache(maxsize=2)
def shared_encoder(name: str) -> PhraseEncoder:
    """An encoder that stays loaded between calls."""
    return PhraseEncoder(name)
