"""The parser: texts in, sentences of linked words out."""

import gc
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from aser_rdf.collector import collector_paused
from aser_rdf.extraction.parser.models import load_model, locate_model
from aser_rdf.extraction.parser.passages import RewrittenText, passages
from aser_rdf.extraction.syntax import Sentence, Word

if TYPE_CHECKING:
    from aser_rdf.extraction.parser.tokens import Tokens

#: The most characters that go through the networks at once, which bounds their memory.
BATCH_CHARACTERS = 150_000
#: spaCy remembers every string that it meets, so the pipeline is loaded afresh once it holds this many.
MAX_STRINGS = 400_000


class Parser:
    """An English dependency parser.

    Args:
        model: an installed spaCy pipeline or its folder. The default is fetched if it is not installed.
        gpu: whether to run the networks on a GPU.

    Raises:
        ModelError: if the pipeline cannot be had or does not parse English, or there is no GPU to use.
    """

    def __init__(self, model: str | None = None, *, gpu: bool = False) -> None:
        from threadpoolctl import ThreadpoolController

        self._location = locate_model(model)
        self._gpu = gpu
        with collector_paused():
            self._load()
        self._thread_pools = ThreadpoolController()

    def _load(self) -> None:
        nlp = load_model(self._location, gpu=self._gpu)
        from aser_rdf.extraction.parser.agreement import choose_pipeline
        from aser_rdf.extraction.parser.pipeline import StockPipeline

        self._pipeline = StockPipeline(nlp) if self._gpu else choose_pipeline(nlp, self._location)
        self._strings_at_start = len(nlp.vocab.strings)

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """Return the sentences of each text. The result does not depend on earlier calls."""
        results: list[list[Sentence]] = [[] for _ in texts]
        # More BLAS threads would only spin on matrices this small, and might round differently.
        with collector_paused(), self._thread_pools.limit(limits=1, user_api="blas"):
            for numbers, batch in _batches(texts):
                if len(self._pipeline.nlp.vocab.strings) - self._strings_at_start > MAX_STRINGS:
                    self._load()
                    gc.collect()
                tokens = self._pipeline.annotate([passage.text for passage in batch])
                for passage_number, sentence in _sentences(tokens, batch):
                    results[numbers[passage_number]].append(sentence)
        return results


def _batches(texts: Sequence[str]) -> Iterator[tuple[list[int], list[RewrittenText]]]:
    """Yield passages, with the number of the text that each comes from."""
    numbers: list[int] = []
    batch: list[RewrittenText] = []
    size = 0
    for number, text in enumerate(texts):
        for passage in passages(text):
            if size >= BATCH_CHARACTERS:
                yield numbers, batch
                numbers, batch, size = [], [], 0
            numbers.append(number)
            batch.append(passage)
            size += len(passage.text)
    if batch:
        yield numbers, batch


def _sentences(tokens: "Tokens", batch: list[RewrittenText]) -> Iterator[tuple[int, Sentence]]:
    """Yield each tree, with the number of its passage."""
    import numpy as np

    tokens.read("IDX", "LENGTH", "HEAD", "SENT_START")
    opens_sentence = tokens["SENT_START"] == 1
    opens_sentence[tokens.bounds[:-1]] = True
    firsts = np.flatnonzero(opens_sentence)
    indexes = np.arange(len(tokens)) - firsts[np.cumsum(opens_sentence) - 1]

    passage_starts = np.cumsum([0, *(len(passage.text) for passage in batch)])
    first_characters = passage_starts[tokens.doc_numbers] + tokens["IDX"].astype(np.int64)
    last_characters = first_characters + tokens["LENGTH"].astype(np.int64) - 1
    starts = np.concatenate([passage.starts for passage in batch])[first_characters]
    ends = np.concatenate([passage.ends for passage in batch])[last_characters]

    words = list(
        map(
            Word,
            indexes.tolist(),
            tokens.strings("ORTH"),
            tokens.strings("ORTH", lower=True),
            tokens.strings("LEMMA", lower=True),
            tokens.strings("TAG"),
            tokens.strings("POS"),
            tokens.strings("DEP"),
            starts.tolist(),
            ends.tolist(),
            tokens.strings("ENT_TYPE"),
        )
    )
    for row, distance in enumerate(tokens["HEAD"].astype(np.int64).tolist()):
        if distance:
            word = words[row]
            word.head = words[row + distance]
            word.head.children.append(word)

    for first, end in pairwise([*firsts.tolist(), len(words)]):
        number = int(tokens.doc_numbers[first])
        opens_paragraph = batch[number].opens_paragraph and bool(first == tokens.bounds[number])
        yield number, Sentence(words[first:end], opens_paragraph)
