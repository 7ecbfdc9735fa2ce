"""The sentence encoder: all-MiniLM-L6-v2, quantised, under onnxruntime."""

import hashlib
import logging
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aser_rdf import progress
from aser_rdf.errors import ModelError
from aser_rdf.graph.loading import chunked

log = logging.getLogger(__name__)

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
WEIGHTS, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
#: A folder that holds those two files, or ``off``.
SETTING = "ASER_RDF_ENCODER"

DIMENSIONS = 384
#: The length of text that the model was trained on.
MAX_TOKENS = 128
#: A batch this small stays in the processor's cache.
TOKENS_PER_BATCH = 384
TEXTS_AT_ONCE = 10_000
#: Unit vectors are kept as bytes. Hardly any component reaches 127 / SCALE.
SCALE = 400

Vectors = NDArray[np.int8]


class Encoder:
    def __init__(self, folder: Path) -> None:
        # Otherwise onnxruntime gives the machine an identifier, and reports its use to Microsoft.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        # Batches run side by side instead, which wastes no time in waiting.
        options.intra_op_num_threads = 1
        try:
            weights = (folder / WEIGHTS).read_bytes()
            self._model = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        except Exception as error:  # Neither library raises anything narrower.
            raise ModelError(
                f"cannot load the encoder in {folder} ({error}); it must hold {WEIGHTS} and {TOKENIZER} of {REPOSITORY}"
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        # One question after another has the same words.
        self._remembered = lru_cache(maxsize=20_000)(self._single)
        #: Vectors of different encoders cannot be compared.
        self.identity = hashlib.sha256(weights).hexdigest()[:16]

    def encode(self, texts: Sequence[str], advance: progress.Advance = lambda _: None) -> Vectors:
        """One row for each text. ``advance`` is told the number of characters done."""
        vectors = np.empty((len(texts), DIMENSIONS), np.int8)
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            for rows in chunked(range(len(texts)), TEXTS_AT_ONCE):
                encodings = self._tokenizer.encode_batch([texts[row] for row in rows])
                tokens = {row: encoding.ids for row, encoding in zip(rows, encodings, strict=True)}
                batches = _of_one_length(tokens)
                encoded = threads.map(self._mean_pooled, [[tokens[row] for row in batch] for batch in batches])
                for batch, found in zip(batches, encoded, strict=True):
                    vectors[batch] = found
                    advance(sum(len(texts[row]) for row in batch))
        return vectors

    def encode_singly(self, texts: Sequence[str]) -> Vectors:
        """Slower, but repeatable: the model quantises a batch as a whole, so a text's neighbours sway its vector."""
        return np.array(list(map(self._remembered, texts)), np.int8).reshape(-1, DIMENSIONS)

    def _single(self, text: str) -> Vectors:
        return self._mean_pooled([self._tokenizer.encode(text).ids])

    def _mean_pooled(self, batch: list[list[int]]) -> Vectors:
        ids = np.array(batch, np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return quantised(self._model.run(None, inputs)[0].mean(axis=1))


def _of_one_length(tokens: dict[int, list[int]]) -> list[list[int]]:
    """Batches of rows that need no padding."""
    by_length = groupby(sorted(tokens, key=lambda row: len(tokens[row])), key=lambda row: len(tokens[row]))
    return [batch for length, rows in by_length for batch in chunked(rows, TOKENS_PER_BATCH // length)]


def quantised(rows: NDArray[np.floating]) -> Vectors:
    unit = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return np.asarray(np.rint(unit * SCALE).clip(-127, 127), np.int8)


def cosine(one: Vectors, other: Vectors) -> float:
    return float(one.astype(np.int32) @ other) / SCALE**2


def cosines(query: Vectors, rows: Vectors) -> NDArray[np.float64]:
    """The cosine of one vector with each row. NumKong's kernels scan millions of rows a second."""
    import numkong

    if not len(rows):
        return np.zeros(0)
    return np.asarray(numkong.cdist(rows, query[np.newaxis], metric="dot"), np.float64)[:, 0] / SCALE**2


def shared_encoder() -> Encoder | None:
    """This process's encoder. None, with one notice, where it is turned off or cannot be fetched."""
    return _encoder(os.environ.get(SETTING, ""))


@cache
def _encoder(setting: str) -> Encoder | None:
    if setting.lower() == "off":
        log.warning("%s is off, so text is matched by its words alone", SETTING)
        return None
    folder = Path(setting).expanduser() if setting else _fetched()
    return Encoder(folder) if folder else None


def _fetched() -> Path | None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

    try:
        for name in (WEIGHTS, TOKENIZER):
            if not isinstance(path := try_to_load_from_cache(REPOSITORY, name, revision=REVISION), str):
                log.info("Fetching %s of %s, once", name, REPOSITORY)
                # Without a network this fails at once, where the download would go on trying for half a minute.
                get_hf_file_metadata(hf_hub_url(REPOSITORY, name, revision=REVISION))
                path = hf_hub_download(REPOSITORY, name, revision=REVISION)
    except Exception as error:  # The hub's client passes on the errors of whichever HTTP library it uses.
        log.warning(
            "the encoder %s cannot be fetched (%s), so text is matched by its words alone; %s may name a copy of it",
            *(REPOSITORY, str(error).partition("\n")[0], SETTING),
        )
        return None
    return Path(str(path)).parent
