"""One extractor for each process, because loading a parser takes seconds."""

from functools import lru_cache

from aser_rdf.extraction.extractor import Extractor


def shared_extractor(model: str | None = None, gpu: bool = False) -> Extractor:
    return _load(model, gpu)


@lru_cache(maxsize=1)
def _load(model: str | None, gpu: bool) -> Extractor:
    return Extractor(model, gpu=gpu)
