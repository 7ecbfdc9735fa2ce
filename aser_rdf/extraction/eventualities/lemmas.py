"""One spelling for each word, so that the same event is one node whichever parser read it."""

from functools import lru_cache

_PRONOUNS = {"me": "i", "him": "he", "her": "she", "us": "we", "them": "they", "'em": "they", "em": "they",
             "whom": "who", "thee": "you", "thou": "you", "ye": "you", "ya": "you", "u": "you"}  # fmt: skip
_CONTRACTIONS = {"n't": "not", "nt": "not", "'m": "be", "'re": "be", "'ve": "have", "ve": "have", "'ll": "will",
                 "hath": "have", "hast": "have", "doth": "do", "dost": "do", "shalt": "shall"}  # fmt: skip
#: Forms of verbs that lemmatisers leave as they are, at least when the tense is mistagged.
_VERB_FORMS = {"ca": "can", "wo": "will", "sha": "shall", "'d": "would", "d": "would", "ll": "will", "ai": "be",
               "m": "be", "re": "be", "'s": "be", "s": "be", "gon": "go", "wanna": "want", "having": "have",
               "ate": "eat", "beheld": "behold", "bore": "bear", "drank": "drink", "fell": "fall", "felt": "feel",
               "forgot": "forget", "got": "get", "hid": "hide", "ran": "run", "rang": "ring", "sang": "sing",
               "sank": "sink", "saw": "see", "slept": "sleep", "swam": "swim", "ringing": "ring", "singing": "sing",
               "springing": "spring", "stinging": "sting", "swinging": "swing"}  # fmt: skip
_PLURALS = {"leaves": "leaf", "lives": "life", "means": "means", "clothes": "clothes", "data": "data", "media": "media",
            "geese": "goose", "lice": "louse", "mice": "mouse", "oxen": "ox", "teeth": "tooth"}  # fmt: skip
#: Names, possessives, modals and degrees of comparison mean something else without their ending.
_UNINFLECTED_TAGS = frozenset({"NNP", "NNPS", "PRP", "PRP$", "JJR", "JJS", "RBR", "RBS", "DT", "CD", "RB"})


@lru_cache(maxsize=1 << 16)
def normal_lemma(written: str, lemma: str, tag: str, dependency: str = "") -> str:
    """The lemma that stands in a label for a word, given a parser's lemma and Penn tag.

    >>> normal_lemma("him", "him", "PRP"), normal_lemma("her", "she", "PRP$"), normal_lemma("ca", "ca", "MD")
    ('he', 'her', 'can')
    """
    written = written.lower()
    if written in _CONTRACTIONS:
        return _CONTRACTIONS[written]
    if tag == "POS":
        return "'s"
    if tag == "TO":
        return "to"
    if tag == "PRP" and dependency != "poss":
        return "we" if written == "'s" else _PRONOUNS.get(written, written)
    if tag == "MD" or tag.startswith("V"):
        if written == "'d" and dependency != "aux" and tag != "MD":
            return "have"
        return _VERB_FORMS.get(written, written if tag == "MD" else lemma.lower())
    if tag in ("NN", "NNS") and written in _PLURALS:
        return _PLURALS[written]
    return written if tag in _UNINFLECTED_TAGS or written[:1].isdigit() else lemma.lower()
