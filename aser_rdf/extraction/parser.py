"""Dependency parsing with spaCy."""

import re
from collections.abc import Sequence

from aser_rdf.extraction.syntax import Sentence, Word


class Parser:
    def __init__(self, model: str | None = None, *, gpu: bool = False) -> None:
        import spacy
        from thinc.api import NumpyOps, set_current_ops

        set_current_ops(NumpyOps(use_blis=False))
        self._nlp = spacy.load(model or "en_core_web_md")

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        results: list[list[Sentence]] = [[] for _ in texts]
        table = str.maketrans("’‘“”\n", "''\"\" ")
        paragraphs = [
            (match[0].translate(table), (number, match.start()))
            for number, text in enumerate(texts)
            for match in re.finditer(r"\S(?:[^\n]|\n(?!\s*\n))*", text)
        ]
        for doc, (number, offset) in self._nlp.pipe(paragraphs, as_tuples=True):
            for sentence in doc.sents:
                tokens = [t for t in sentence if not t.is_space]
                words = {
                    t.i: Word(
                        i, t.text, t.lower_, t.lemma_.lower(), t.tag_, t.pos_, t.dep_,
                        offset + t.idx, offset + t.idx + len(t), t.ent_type_,
                    )
                    for i, t in enumerate(tokens)
                }  # fmt: skip
                for t in tokens:
                    if t.head.i != t.i and t.head.i in words:
                        words[t.i].head = words[t.head.i]
                        words[t.head.i].children.append(words[t.i])
                if words:
                    results[number].append(Sentence(list(words.values()), sentence.start == 0))
        return results
