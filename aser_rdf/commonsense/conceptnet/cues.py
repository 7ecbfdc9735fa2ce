"""The signs that a fact is a general truth: "Wolves howl" is one, "her old wolf was howling" is not."""

from collections.abc import Iterator

from aser_rdf.commonsense.conceptnet.clauses import ConceptPhrase, ConceptTree
from aser_rdf.commonsense.conceptnet.facts import MatchedFact
from aser_rdf.commonsense.conceptnet.patterns import Pattern

_GENERIC_FORMS = ("plural", "indefinite", "bare")
_TIMELESS = ("present", "can", "none")
#: A clause with no more words than its triple and its pattern have, and this many, says little else.
_SPARE_WORDS = 1
_FIRST_PARAGRAPH = 400


def cues_of(
    fact: MatchedFact, pattern: Pattern, head: tuple[int, ConceptPhrase], tail: tuple[int, ConceptPhrase]
) -> Iterator[str]:
    """What one match shows. Each end is a place with its concept."""
    first, second, testimony = fact.first, fact.second, fact.testimony
    yield pattern.name
    yield f"tense:{first.tense}"
    yield testimony.factuality or "asserted"
    if testimony.is_resolved:
        yield "resolved"
    is_generic = first.tense in _TIMELESS and second.tense in _TIMELESS
    named = {*head[1].text.split(), *tail[1].text.split(), *(word for each in pattern.path.words for word in each)}
    for end, clause, (place, _) in (("head", first, head), ("tail", second, tail)):
        noun = place if clause.tokens[place].tag[:1] == "N" else clause.child(place, "dobj")
        if noun is not None and (noun == place or second is not first or noun not in (head[0], tail[0])):
            form = _form(clause, noun)
            yield f"{end}:{form}"
            is_generic &= form in _GENERIC_FORMS
        # What the concept leaves out may be what made the statement true.
        for child in clause.children(place) + ([] if noun in (None, place) else clause.children(noun or 0)):
            token = clause.tokens[child]
            if token.lemma not in named:
                yield f"{end} drops {token.dependency}"
                if token.dependency == "prep":
                    yield f"{end} drops {token.lemma!r}"
        yield f"{end} tag:{clause.tokens[place].tag}"
    if first is second:
        # "The signal causes the heart to contract" does not say that it causes the heart.
        route = first.route(head[0], tail[0])
        for child in (child for place in route[1:-1] for child in first.children(place) if child not in route):
            yield f"path drops {first.tokens[child].dependency}"
    if is_generic:
        yield "generic"
    if len(first.tokens) + (len(second.tokens) if second is not first else 0) <= len(named) + _SPARE_WORDS:
        yield "says little else"
    if any(token.entity or token.tag == "NNP" for token in first.tokens):
        yield "has name"
    if any(token.tag.startswith("PRP") for token in first.tokens):
        yield "has pronoun"
    if second is not first:
        yield from _edge_cues(fact)
    yield from _sentence_cues(fact)


def _sentence_cues(fact: MatchedFact) -> Iterator[str]:
    """A definition opens its article and fills its sentence. A long sentence is often parsed wrongly."""
    start, length, opening = fact.testimony.start, fact.testimony.length, fact.testimony.opening
    if start is not None and start < _FIRST_PARAGRAPH:
        yield "opens document" if start else "is first sentence"
    if length and opening:
        yield f"sentence length:{min(length // 50, 4)}"
        covered = sum(len(clause.surface) for clause in {fact.first, fact.second})
        yield f"share of sentence:{min(4 * covered // length, 3)}"
        if fact.first.surface.startswith(opening[:8], 1):
            yield "opens sentence"


def _edge_cues(fact: MatchedFact) -> Iterator[str]:
    yield f"signal:{fact.testimony.signal}"
    yield f"tail tense:{fact.second.tense}"
    clauses = {"head": fact.first, "tail": fact.second}
    subjects = [None if each.subject is None else each.tokens[each.subject].lemma for each in clauses.values()]
    if None not in subjects:
        yield "same subject" if subjects[0] == subjects[1] else "other subject"
    for end, clause in clauses.items():
        if clause.has_thing_as_subject:
            yield f"{end} subject is a thing"


def _form(clause: ConceptTree, noun: int) -> str:
    if clause.child(noun, "poss") is not None:
        return "possessed"
    if clause.child(noun, "det", "nummod") is not None:
        return "determined"
    if article := clause.article(noun):
        return "definite" if article == "the" else "indefinite"
    return "plural" if clause.tokens[noun].tag.endswith("S") else "bare"
