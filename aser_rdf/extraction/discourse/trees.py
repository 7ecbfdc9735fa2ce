"""What the discourse parser asks of a dependency tree."""

from aser_rdf.extraction.syntax import Sentence, Word

_VERB_TAGS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD"})
_NOT_CLAUSES = frozenset({"aux", "auxpass", "amod", "compound", "prep"})
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"})
#: A path says nothing more after this many steps up or down.
_LONGEST_PATH = 3


def is_verb(word: Word) -> bool:
    """Whether the word heads a clause."""
    return word.tag in _VERB_TAGS and word.dependency not in _NOT_CLAUSES


def verbs_of(sentence: Sentence) -> list[Word]:
    return [word for word in sentence.words if word.tag in _VERB_TAGS and word.dependency not in _NOT_CLAUSES]


def subject_of(verb: Word) -> Word | None:
    for child in verb.children:
        if child.dependency in _SUBJECTS:
            return child
    return None


def marker_of(verb: Word) -> str:
    """The word that subordinates a clause, such as "because", "when" or "to"; empty for none."""
    for child in verb.children:
        if child.dependency == "mark" or child.tag in ("WRB", "TO"):
            return child.lower
    return ""


def path(source: Word, target: Word) -> str:
    """The labels from one word up to the common ancestor and down to the other: ``mark<advcl<>conj``."""
    climbs = {}
    word: Word | None = source
    up = down = ""
    while word and len(climbs) <= _LONGEST_PATH:
        climbs[word] = up
        up += word.dependency + "<"
        word = word.head
    word = target
    for _ in range(_LONGEST_PATH + 1):
        if word is None:
            break
        if word in climbs:
            return climbs[word] + down
        down = f">{word.dependency}{down}"
        word = word.head
    return "far"
