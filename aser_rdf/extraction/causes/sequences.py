"""What a bare "and", or the gap between two sentences, tells of two events in the past."""

from aser_rdf.extraction.causes.arguments import doer_of, is_one_event, is_past, latest_event
from aser_rdf.extraction.causes.constructions import Construction
from aser_rdf.extraction.causes.meanings import meaning_of
from aser_rdf.extraction.causes.mishaps import is_aftermath, is_injury, is_misfortune, is_mishap
from aser_rdf.extraction.causes.statements import CausalStatement, End, Site
from aser_rdf.extraction.eventualities.grammar import child, has, is_finite, is_progressive, is_verb, subject_of
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

#: The discourse parser gives these their edge.
_ADVERBS = ("also", "later", "subsequently", "then")
#: Two verbs of these classes describe one moment: "praised the song and called it a hit".
_UNORDERED = ("verb.cognition", "verb.communication", "verb.emotion", "verb.perception", "verb.stative")
#: Whoever does one of these may well fall.
_MISSTEPS = frozenset({"miss", "misstep", "overreach", "step"})


def match_sequence(construction: Construction, site: Site) -> CausalStatement | None:
    """ "He slipped and fell", "He fell. He broke his arm.", "She rose and left the room"."""
    word = site.word
    if construction.signal == ".":
        if site.previous is None or not is_verb(site.previous):
            return None
        signal, first, second = [], latest_event(site.previous, word.start).word, word
    else:
        later = (c for c in (word.head.children if word.head else ()) if c.index > word.index)
        conjunct = next((c for c in later if c.dependency == "conj"), None)
        if conjunct is None or conjunct.head is None or not is_verb(conjunct.head):
            return None
        signal, first, second = [word], _told_before(conjunct.head), conjunct
    if not is_one_event(second) or second.lemma in ("cause", "result"):
        return None
    if construction.type is RelationType.RESULT:
        first = _accident_behind(first, second)
        fits = is_one_event(first) and _explains(first, second, is_joined=bool(signal))
    elif construction.type is RelationType.SYNCHRONOUS:
        # "He was cutting wood and lacerated his thumb".
        fits = is_progressive(first) and is_past(first) and (is_mishap(second) or is_injury(second))
    else:
        fits = is_one_event(first) and _may_follow(first, second)
    if not fits or first.lemma == second.lemma:
        return None
    ends = End(first, doer_of(first)), End(second, doer_of(second))
    return CausalStatement(construction, signal, *ends, second, "and" if signal else "sentences")


def _told_before(verb: Word) -> Word:
    """The parser joins "broke" to "working" in "he fell while working and broke his arm"."""
    return verb.head if verb.dependency == "advcl" and verb.head and not is_finite(verb) else verb


def _accident_behind(first: Word, second: Word) -> Word:
    """In "he fell, broke an arm and sprained a wrist", both injuries come of the fall."""
    is_listed = first.dependency == "conj" and is_injury(first) and is_injury(second)
    return first.head if is_listed and first.head else first


def _explains(first: Word, second: Word, *, is_joined: bool) -> bool:
    if is_aftermath(second):
        return is_mishap(first) or (is_injury(first) and first.lemma != "kill")
    if is_injury(second):
        return is_mishap(first) or first.lemma == "land" or (is_joined and not is_misfortune(first) and _touches(first))
    if not is_mishap(second) or not (is_joined or second.lemma == "fall"):
        return False
    return is_mishap(first) or (is_joined and first.lemma in _MISSTEPS and second.lemma == "fall")


def _touches(verb: Word) -> bool:
    return verb.lemma in ("bump", "contact", "drop", "grab", "hit", "jump", "kick", "step", "strike", "touch")


def _may_follow(first: Word, second: Word) -> bool:
    """False for two injuries, which come at once, and for "sang and danced", which tells no order."""
    if subject_of(second) or has(second, _ADVERBS) or (is_injury(first) and is_injury(second)):
        return False
    if meaning_of(first).kind in _UNORDERED and meaning_of(second).kind in _UNORDERED:
        return False
    is_listed = second.index == first.index + 2 and (not second.children or child(first, "auxpass") is not None)
    return not is_listed
