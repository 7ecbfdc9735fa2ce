"""The tokens of many spaCy documents as one table, which NumPy reads far faster than Python reads `Token`s."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Token

Column = NDArray[Any]
Mask = NDArray[np.bool_]


class Tokens:
    """A row for each token, and a column for each spaCy attribute. Strings are held as spaCy's hashes."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self.vocab = docs[0].vocab
        lengths = [len(doc) for doc in docs]
        #: The row at which each document starts, and then the number of rows.
        self.bounds = np.cumsum([0, *lengths])
        #: The document of each row.
        self.doc_numbers = np.repeat(np.arange(len(docs)), lengths)
        self._columns: dict[str, Column] = {}

    def __len__(self) -> int:
        return len(self.doc_numbers)

    def __getitem__(self, attribute: str) -> Column:
        self.read(attribute)
        return self._columns[attribute]

    def __setitem__(self, attribute: str, column: Column) -> None:
        self._columns[attribute] = column

    def read(self, *attributes: str) -> None:
        """Copy from the documents any columns that are not here yet. Reading several at once is the quicker way."""
        if missing := [attribute for attribute in attributes if attribute not in self._columns]:
            table = np.concatenate([doc.to_array([*missing]) for doc in self.docs]).reshape(len(self), -1)
            self._columns.update(zip(missing, table.T.copy(), strict=True))

    def token(self, row: int) -> Token:
        number = int(self.doc_numbers[row])
        return self.docs[number][int(row - self.bounds[number])]

    def strings(self, attribute: str, *, lower: bool = False) -> list[str]:
        """A column as text."""
        hashes, inverse = np.unique(self[attribute], return_inverse=True)
        strings = [self.vocab.strings[int(value)] for value in hashes.tolist()]
        result: list[str] = np.array([s.lower() for s in strings] if lower else strings, np.object_)[inverse].tolist()
        return result

    def among(self, attribute: str, values: Sequence[str]) -> Mask:
        """Which rows have one of the values."""
        return np.isin(self[attribute], np.array([self.vocab.strings[value] for value in values], np.uint64))

    def kinds(self, attributes: Sequence[str], rows: Column) -> tuple[Column, Column]:
        """Group rows that agree on the attributes. Return one row of each kind, and the kind of each row."""
        key = np.zeros(len(rows), np.uint64)
        for attribute in attributes:
            key = (key ^ self[attribute][rows]) * np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing.
        _, first, inverse = np.unique(key, return_index=True, return_inverse=True)
        return rows[first], inverse


def widen(mask: Mask, margin: int = 1) -> Mask:
    """Add the neighbours on both sides of each chosen row."""
    wider = mask.copy()
    for distance in range(1, margin + 1):
        wider[distance:] |= mask[:-distance]
        wider[:-distance] |= mask[distance:]
    return wider
