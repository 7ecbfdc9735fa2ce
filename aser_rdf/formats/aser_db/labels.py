"""ASER's labels and ours. Theirs are CoreNLP's: UD v1 enhanced++ dependencies, lemmas and entity types."""

#: Each UD v1 label with ours. A subtype that is not listed counts as its main type, and anything else as ``dep``.
#: Read backwards, the first of equals wins. ``cop``, ``case`` and ``mwe`` change the tree's shape instead.
DEPENDENCIES = {
    "nsubj": "nsubj", "nsubjpass": "nsubjpass", "csubj": "csubj", "csubjpass": "csubjpass", "expl": "expl",
    "dobj": "dobj", "iobj": "dative", "xcomp": "xcomp", "ccomp": "ccomp",
    "aux": "aux", "auxpass": "auxpass", "neg": "neg", "mark": "mark", "compound:prt": "prt",
    "advmod": "advmod", "advcl": "advcl", "acl": "acl", "acl:relcl": "relcl", "appos": "appos",
    "nmod": "prep", "nmod:agent": "agent", "nmod:tmod": "npadvmod", "nmod:npmod": "npadvmod", "nmod:poss": "poss",
    "case": "case", "amod": "amod", "nummod": "nummod", "compound": "compound", "name": "compound",
    "det": "det", "det:predet": "predet", "cc": "cc", "cc:preconj": "preconj", "conj": "conj", "discourse": "intj",
    "dep": "dep",
}  # fmt: skip

#: Our labels that UD does not tell from another.
MERGED_DEPENDENCIES = {
    "acomp": "xcomp", "attr": "xcomp", "oprd": "xcomp", "nmod": "compound", "quantmod": "advmod",
    "prep": "compound:prt", "agent": "compound:prt", "pobj": "nmod", "pcomp": "advcl",
}  # fmt: skip

#: CoreNLP's lemma of each possessive pronoun that it changes.
POSSESSIVES = {"you": "your", "he": "his", "she": "her", "we": "our", "they": "their"}

#: Each of CoreNLP's entity types with OntoNotes'. Read backwards, the first of equals wins.
ENTITY_TYPES = {
    "PERSON": "PERSON", "ORGANIZATION": "ORG", "LOCATION": "LOC", "CITY": "GPE", "COUNTRY": "GPE",
    "STATE_OR_PROVINCE": "GPE", "NATIONALITY": "NORP", "RELIGION": "NORP", "IDEOLOGY": "NORP", "DATE": "DATE",
    "DURATION": "DATE", "SET": "DATE", "TIME": "TIME", "MONEY": "MONEY", "PERCENT": "PERCENT", "NUMBER": "CARDINAL",
    "ORDINAL": "ORDINAL",
}  # fmt: skip


def backwards(table: dict[str, str]) -> dict[str, str]:
    return {ours: theirs for theirs, ours in reversed(table.items())}
