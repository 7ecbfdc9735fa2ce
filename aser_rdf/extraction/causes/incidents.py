"""The mishap that a report is about. Its findings come last, and say "the root cause" without naming it again."""

from collections import Counter
from collections.abc import Sequence

from aser_rdf.extraction.causes.mishaps import UNSPECIFIC_MISHAPS, names_mishap
from aser_rdf.extraction.syntax import Sentence, Word

#: How many sentences back a mishap is looked for.
REACH = 40


def note_incidents(sentences: Sequence[Sentence]) -> None:
    """Set the ``incident`` of each sentence that speaks of a cause."""
    for number, sentence in enumerate(sentences):
        if any(word.lower == "cause" for word in sentence.words):
            earlier = sentences[max(number - REACH, 0) : number]
            sentence.incident = _main_mishap([word for each in earlier for word in each.words if names_mishap(word)])


def _main_mishap(mentions: list[Word]) -> Word | None:
    """The one that is named most often, and of those the latest. "Leak" says more than "incident"."""
    counts = Counter(word.lemma for word in mentions)
    return max(
        mentions, key=lambda word: (word.lemma not in UNSPECIFIC_MISHAPS, counts[word.lemma], word.start), default=None
    )
