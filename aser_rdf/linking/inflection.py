"""The forms that an entry may have in another graph's labels."""

import re
import unicodedata

from aser_rdf.commonsense.atomic.wording import third_person
from aser_rdf.linking.entries import Entry

_IRREGULAR_ENDINGS = {
    "child": "children", "foot": "feet", "goose": "geese", "louse": "lice", "man": "men", "mouse": "mice", "ox": "oxen",
    "person": "people", "tooth": "teeth", "fe": "ves", "f": "ves", "is": "es", "us": "i", "um": "a", "on": "a",
    "a": "ae", "ex": "ices", "ix": "ices", "o": "os",
}  # fmt: skip


def folded(label: str) -> str:
    """A label without what tells spellings apart: letter case, hyphens, spacing and the way accents are encoded."""
    return " ".join(re.sub(r"[-_]", " ", unicodedata.normalize("NFC", label).casefold()).split())


def forms(entry: Entry) -> list[str]:
    """The entry's own text first. A form that English lacks does little harm, since no label has it."""
    words = folded(entry.text).split()
    if entry.kind == "name" or entry.part_of_speech not in ("n", "v") or not words:
        return [" ".join(words)]
    is_verb = entry.part_of_speech == "v"
    # "Picks up" and "cups of tea" inflect their first part.
    head = 0 if is_verb else words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1
    inflected = _verb_forms(words[head]) if is_verb else _plurals(words[head])
    return [" ".join([*words[:head], word, *words[head + 1 :]]) for word in dict.fromkeys([words[head], *inflected])]


def _plurals(noun: str) -> list[str]:
    # A Latin ending on a short word makes another English one: "bus" and "bi", "son" and "sa".
    # A regular plural is spelled as a verb's third person is.
    endings = (
        (one, many) for one, many in _IRREGULAR_ENDINGS.items() if len(noun) > 4 or len(many) > 2 or one == "man"
    )
    return [third_person(noun), *(noun.removesuffix(one) + many for one, many in endings if noun.endswith(one))]


def _verb_forms(verb: str) -> list[str]:
    stem = verb[:-1] if re.search(r"[^e]e$", verb) and len(verb) > 3 else verb
    if re.fullmatch(r"[^aeiou]+[aeiou][bdgmnprt]", verb):
        stem += verb[-1]
    past = verb[:-1] + "ied" if re.search(r"[^aeiou]y$", verb) else stem.removesuffix("e") + "ed"
    return [third_person(verb), stem + "ing", past]
