"""Parts of speech and lemmas by the pipeline's own rules, applied to whole columns instead of token by token."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from spacy.attrs import IDS
from spacy.lookups import Table
from spacy.pipeline import AttributeRuler, Lemmatizer

from aser_rdf.extraction.parser.tokens import Column, Mask, Tokens

_READ = {"LOWER", "TAG", "DEP", "IS_SPACE"}
_WRITTEN = {"TAG", "DEP", "POS", "MORPH", "LEMMA"}
_OPERATORS = {"IN", "NOT_IN", "REGEX"}


class Morphology:
    """Does the work of an attribute ruler and the rule-based lemmatizer after it."""

    @staticmethod
    def fits(ruler: AttributeRuler, lemmatizer: Lemmatizer) -> bool:
        rules: list[Any] = ruler.patterns
        tests = [test for rule in rules for pattern in rule["patterns"] for step in pattern for test in step.items()]
        return (
            lemmatizer.mode == "rule"
            and not lemmatizer.overwrite
            and all(_WRITTEN.issuperset(rule["attrs"]) and rule["index"] >= 0 for rule in rules)
            and all(attribute in _READ for attribute, _ in tests)
            and all(_OPERATORS.issuperset(value) for _, value in tests if isinstance(value, dict))
        )

    def __init__(self, ruler: AttributeRuler, lemmatizer: Lemmatizer) -> None:
        self._rules: list[Any] = ruler.patterns
        self._assignments = [
            {name: attrs[IDS[name]] for name in _WRITTEN if IDS[name] in attrs} for attrs in ruler.attrs
        ]
        self._lemmatizer = lemmatizer
        # The lemmatizer searches its word lists for every new word, which is quick only in a set.
        index = lemmatizer.lookups.get_table("lemma_index", Table())
        for part_of_speech, words in list(index.items()):
            index[part_of_speech] = frozenset(words)
        self._lemmas: dict[tuple[int, ...], int] = {}

    def annotate(self, tokens: Tokens) -> None:
        # Every rule is matched before any is applied, and the later rule wins.
        matches = [
            (_starts(tokens, pattern) + rule["index"], assignments)
            for rule, assignments in zip(self._rules, self._assignments, strict=True)
            for pattern in rule["patterns"]
        ]
        for rows, assignments in matches:
            for attribute, value in assignments.items():
                tokens[attribute][rows] = value
        self._lemmatize(tokens)

    def _lemmatize(self, tokens: Tokens) -> None:
        attributes = ("ORTH", "POS", "MORPH")
        rows = np.flatnonzero(tokens["LEMMA"] == 0)
        examples, kinds = tokens.kinds(attributes, rows)
        keys = list(zip(*(tokens[attribute][examples].tolist() for attribute in attributes), strict=True))
        for row, key in zip(examples.tolist(), keys, strict=True):
            if key not in self._lemmas:
                token = tokens.token(row)
                token.pos = key[1]
                token.set_morph(key[2])  # type: ignore[attr-defined]
                self._lemmas[key] = tokens.vocab.strings.add(self._lemmatizer.lemmatize(token)[0])
        tokens["LEMMA"][rows] = np.array([self._lemmas[key] for key in keys], np.uint64)[kinds]


def _starts(tokens: Tokens, pattern: list[Mapping[str, Any]]) -> Column:
    """The rows at which a pattern of spaCy's Matcher begins."""
    span = len(pattern) - 1
    rows = np.arange(len(tokens) - span)
    for offset, step in enumerate(pattern):
        for attribute, test in step.items():
            rows = rows[_passes(tokens, attribute, test, rows + offset)]
    within_one_doc: Mask = tokens.doc_numbers[rows] == tokens.doc_numbers[rows + span]
    return rows[within_one_doc]


def _passes(tokens: Tokens, attribute: str, test: Any, rows: Column) -> Mask:
    strings, values = tokens.vocab.strings, tokens[attribute][rows]
    if not isinstance(test, dict):
        return np.equal(values, np.uint64(strings[test] if isinstance(test, str) else test))
    passes = np.ones(len(rows), bool)
    for operator, operand in test.items():
        if operator == "REGEX":
            search = re.compile(operand).search
            listed = [value for value in np.unique(values).tolist() if search(strings[value])]
        else:
            listed = [strings[string] for string in operand]
        passes &= np.isin(values, np.array(listed, np.uint64), invert=operator == "NOT_IN")
    return passes
