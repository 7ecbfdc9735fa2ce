"""Tries the constructions on a sentence, and keeps the uses that state their relation."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from aser_rdf.extraction.causes import junctions, participles, prepositions, roles, sequences, verbs
from aser_rdf.extraction.causes.constructions import CONSTRUCTIONS, TEMPORAL, Construction, Form
from aser_rdf.extraction.causes.denials import is_called_off
from aser_rdf.extraction.causes.features import scopes, use_features
from aser_rdf.extraction.causes.statements import CausalStatement, End, Site
from aser_rdf.extraction.eventualities.grammar import has
from aser_rdf.extraction.syntax import Sentence, Word
from aser_rdf.loglinear import LogLinear
from aser_rdf.model import RelationType

SHIPPED = Path(__file__).with_name("weights.tsv")
#: A signal with several uses states its relation from this probability up.
MIN_LIKELIHOOD = 0.5
#: A longer sentence is debris, such as a table or a list.
MAX_WORDS = 150

_MATCHERS: dict[Form, Callable[[Construction, Site], CausalStatement | None]] = {
    Form.VERB: verbs.match_verb,
    Form.CAUSATIVE: verbs.match_causative,
    Form.HINDERING: verbs.match_hindering,
    Form.ATTRIBUTION: verbs.match_attribution,
    Form.PARTICIPLE: participles.match_participle,
    Form.ROLE: roles.match_role,
    Form.COMPOUND: prepositions.match_compound,
    Form.PREPOSITION: prepositions.match_preposition,
    Form.SUBORDINATOR: junctions.match_subordinator,
    Form.INFINITIVE: junctions.match_infinitive,
    Form.DEGREE: junctions.match_degree,
    Form.INVERSION: junctions.match_inversion,
    Form.SEQUENCE: sequences.match_sequence,
}
_VERB_FORMS = (Form.HINDERING, Form.CAUSATIVE, Form.ATTRIBUTION, Form.VERB, Form.PARTICIPLE)


def _index(forms: Sequence[Form]) -> dict[str, list[tuple[str, Construction]]]:
    """Constructions by their first word, each with its second. The form named first, then the longest, comes first."""
    index: dict[str, list[tuple[str, Construction]]] = {}
    rows = [each for each in CONSTRUCTIONS if each.form in forms]
    for each in sorted(rows, key=lambda each: (forms.index(each.form), -each.signal.count(" "))):
        first, second, *_ = f"{each.signal} ".split(" ")
        index.setdefault(first, []).append((second, each))
    return index


_BY_VERB = _index(_VERB_FORMS)
_BY_NOUN = _index([Form.ROLE])
_BY_WORD = _index([form for form in Form if form not in (*_VERB_FORMS, Form.ROLE)][::-1])
[(_, _ANY_PARTICIPLE)] = _BY_VERB.pop("-ing")
[(_, _BARE_SENTENCES)] = _BY_WORD.pop(".")


def find_uses(sentence: Sentence, previous: Sentence | None) -> Iterator[CausalStatement]:
    """Every match of a construction that the sentence does not deny, in the order of the signals."""
    words = sentence.words
    if len(words) > MAX_WORDS:
        return
    root = None if previous is None or sentence.opens_paragraph else next(w for w in previous.words if w.head is None)
    for word, following in zip(words, [*words[1:], words[-1]], strict=True):
        tried = [each for second, each in _BY_WORD.get(word.lower, ()) if second in ("", following.lower)]
        if by_lemma := (_BY_VERB if word.tag[0] == "V" else _BY_NOUN).get(word.lemma):
            tried += [each for _, each in by_lemma]
        if word.tag == "VBG" or (word.tag == "VBD" and has(word, ("this", "which"))):
            tried.append(_ANY_PARTICIPLE)
        if "-" in word.lower:
            tried += [each for _, each in _BY_WORD.get(word.lower[word.lower.rindex("-") :], ())]
        if word.head is None and root:
            tried.append(_BARE_SENTENCES)
        for construction in tried:
            site = Site(word, words, root, sentence.incident)
            statement = _MATCHERS[construction.form](construction, site)
            statement = statement and roles.without_pleonasm(statement, site)
            if statement and statement.head.word is not statement.tail.word and not is_called_off(statement, words):
                yield statement


class CauseFinder:
    """Finds what a sentence says by the constructions of the table, by default with the shipped weights."""

    def __init__(self, weights: LogLinear | None = None, min_likelihood: float = MIN_LIKELIHOOD) -> None:
        self._weights = weights or LogLinear.read(SHIPPED)
        self._min_likelihood = min_likelihood

    def find(
        self, sentence: Sentence, previous: Sentence | None, earlier: Sequence[CausalStatement]
    ) -> list[CausalStatement]:
        """``earlier`` holds the statements of the ``previous`` sentence."""
        found: list[CausalStatement] = []
        taken: set[tuple[Word, bool]] = set()
        for statement in find_uses(sentence, previous):
            if not _claims(statement).isdisjoint(taken):
                continue
            if statement.is_doubtful:
                features = use_features(statement, sentence.words)
                statement.likelihood = self._weights.probability(features, *scopes(statement.construction))
            if statement.likelihood >= self._min_likelihood:
                taken |= _claims(statement)
                found.append(statement)
        return _chained(found, earlier)


def _claims(statement: CausalStatement) -> set[tuple[Word, bool]]:
    """A word signals one relation, but "after" may give both a cause and an order in time."""
    is_timing = statement.type in TEMPORAL and statement.construction.form is not Form.SEQUENCE
    return {(word, is_timing) for word in statement.signal}


def _chained(statements: list[CausalStatement], earlier: Sequence[CausalStatement]) -> list[CausalStatement]:
    """In "it caused a leak, resulting in a fire", the fire comes of the leak, and not of the causing."""
    outcomes: dict[Word, End] = {
        each.anchor: each.head if each.is_reversed else each.tail
        for each in (*earlier, *statements)
        if each.construction.form in (Form.VERB, Form.CAUSATIVE) and each.construction.type is RelationType.RESULT
    }
    # "To prevent burns" is a Prevention, which says more than a Purpose.
    preventing = {each.anchor for each in statements if each.type is RelationType.PREVENTION}
    kept = [each for each in statements if each.type is not RelationType.PURPOSE or each.tail.word not in preventing]
    for statement in kept:
        if statement.type is not RelationType.PURPOSE:
            statement.head = outcomes.get(statement.head.word, statement.head)
    for first, second in pairwise(each for each in kept if each.type is RelationType.RESULT):
        # "It slid, causing him to fall, breaking his arm".
        goes_on = second.is_appended and second.anchor.dependency != "conj" and first.head.word is second.head.word
        if goes_on and first.construction.form is Form.CAUSATIVE:
            second.head = first.tail
    return kept
