"""Calling the libraries that decode documents, so that each failure is an InputError about the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from aser_rdf.corpus.inputs import Input
from aser_rdf.errors import AserError, InputError
from aser_rdf.extras import install_command


def library(name: str, source: Input) -> Any:
    """A module of the ``documents`` extra."""
    try:
        return import_module(name)
    except ImportError:
        raise InputError(
            f"{source}: reading this format needs the documents extra; run: {install_command('documents')}"
        ) from None


@contextmanager
def read_as(format_name: str, source: Input) -> Iterator[None]:
    """Report a damaged file. On one, these libraries raise whatever their insides happen to."""
    try:
        yield
    except (AserError, MemoryError):
        raise
    except Exception as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else " ".join(str(error).split())[:200]
        raise InputError(f"{source}: is damaged, or not {format_name} ({cause}); save or fetch it again") from None
