"""The constructions that join two clauses in ways that the discourse parser does not know."""

from aser_rdf.extraction.causes.arguments import (
    doer_of,
    is_one_event,
    is_past,
    means_of,
    verb_above,
)
from aser_rdf.extraction.causes.constructions import Construction
from aser_rdf.extraction.causes.meanings import CONTROLLING, STATIVE, TAKE_INFINITIVE
from aser_rdf.extraction.causes.mishaps import is_misfortune
from aser_rdf.extraction.causes.statements import CausalStatement, End, Site
from aser_rdf.extraction.causes.subjects import clause_end, subject_end
from aser_rdf.extraction.eventualities import embedding
from aser_rdf.extraction.eventualities.grammar import (
    child,
    has,
    is_finite,
    is_infinitive,
    is_negative,
    is_progressive,
    is_verb,
    subject_of,
)
from aser_rdf.extraction.eventualities.participles import is_agent
from aser_rdf.extraction.syntax import Word
from aser_rdf.model import RelationType

#: The "that" of "so ... that" is at most this many words away.
_DEGREE_REACH = 12
#: The object of these does what the infinitive says: "hired a plumber to fix it".
_ENGAGING = frozenset({"appoint", "contract", "dispatch", "employ", "engage", "hire", "pay", "retain", "send"})


def _clause(verb: Word) -> End:
    return End(verb, doer_of(verb))


def match_subordinator(construction: Construction, site: Site) -> CausalStatement | None:
    """ "He was hurt when the ladder slipped", "I whispered so that she could sleep", "that is why he left"."""
    if not (signal := site.run(construction.signal)):
        return None
    verb = signal[-1].head
    if verb is None or verb.index < signal[-1].index or not is_verb(verb) or not is_finite(verb):
        return None
    if construction.type is RelationType.RESULT:
        cause, route = subject_end(signal[1], site.previous)
        return (
            CausalStatement(construction, signal, cause, _clause(verb), signal[1], route, signal[1]) if cause else None
        )
    if construction.type is RelationType.PURPOSE and not _is_aimed_at(verb, signal, site):
        return None
    main = verb_above(verb)
    if main is None or (construction.is_ambiguous and (verb.dependency != "advcl" or has(verb, ("if", "though")))):
        return None
    if construction.signal == "as" and site.words[site.word.index - 1].tag in ("RB", "JJ"):
        # "As soon as", "as fast as".
        return None
    if main.lemma == "be" and not child(main, "attr", "acomp", "prep"):
        # "This is because ...".
        effect, route = subject_end(main, site.previous)
        is_reason = effect is not None and construction.signal == "because"
        return (
            CausalStatement(construction, signal, effect, _clause(verb), main, route) if effect and is_reason else None
        )
    if construction.is_ambiguous and (is_progressive(main) or is_progressive(verb) or is_infinitive(main)):
        # "He was cutting wood when the saw kicked back" only sets the scene.
        return None
    if construction.signal == "after" and site.words[signal[0].index + 1].lower == "which":
        return None
    head = clause_end(main, site.previous)
    is_evident = construction.signal != "as" and is_one_event(main) and is_one_event(verb) and is_misfortune(main)
    return head and CausalStatement(
        construction, signal, head, _clause(verb), signal[0], "clause", is_evident=is_evident
    )


def _is_aimed_at(verb: Word, signal: list[Word], site: Site) -> bool:
    """Whether the clause after "so" or "so that" is a goal. After a comma, a bare "so" gives a result."""
    modal = next((c for c in verb.children if c.tag == "MD"), None)
    if modal is None or len(signal) > 1:
        return modal is not None
    is_joined = (
        signal[0].dependency == "mark" and signal[0].index > 0 and site.words[signal[0].index - 1].tag[0].isalpha()
    )
    is_joined &= site.words[signal[0].index - 1].tag != "CC"
    return (
        is_joined
        and modal.lower in ("can", "could", "may", "might", "would", "wo")
        and not is_negative(verb.head or verb)
    )


def match_infinitive(construction: Construction, site: Site) -> CausalStatement | None:
    """ "She went to the store to buy milk"."""
    if not (signal := site.run(construction.signal)):
        return None
    to, verb = signal[-1], signal[-1].head
    if to.dependency != "aux" or verb is None or verb.head is None or verb.tag != "VB":
        return None
    main = verb_above(verb)
    if main is None or verb.dependency not in ("advcl", "xcomp", "acl", "relcl") or main.lemma in STATIVE:
        return None
    if construction.is_ambiguous and _completes_something(verb, main, site):
        return None
    head = means_of(main)
    is_undergone = child(main, "auxpass") or main.lemma in ("receive", "undergo")
    is_unnamed = is_undergone or main.dependency == "acl" or (head.subject and not is_agent(head.subject))
    helper = child(main, "dobj") if main.lemma in _ENGAGING else None
    doer = subject_of(verb) or (helper if helper and is_agent(helper) else None if is_unnamed else head.subject)
    top = signal[0] if len(signal) > 1 and signal[0].dependency == "prep" else verb
    is_evident = _is_free_infinitive(verb, main, site)
    return CausalStatement(
        construction, signal, head, End(verb, doer), top, verb.dependency, top, is_evident=is_evident
    )


def _completes_something(verb: Word, main: Word, site: Site) -> bool:
    """Whether an infinitive belongs to a verb, a noun or a degree before it, and so is no purpose."""
    to = site.word
    before = site.words[max(to.index - 3, 0) : to.index]
    if not before or to.index < main.index:
        return False
    if before[-1].lemma in TAKE_INFINITIVE or any(
        word.lower in ("too", "enough", "how", "sufficiently") for word in before
    ):
        return True
    if before[-1].head and before[-1].head.lower == "for" and before[-1].head in before and not has(main, ("to",)):
        # "A place for mould to grow".
        return True
    if any(c.dependency == "prep" and not c.children for c in verb.children):
        # "A chair to sit on".
        return True
    if verb.lemma in ("discover", "find") and not (child(main, "dobj", "auxpass") or has(verb, ("out",))):
        # "He woke to find the house empty".
        return True
    if before[-1].lower == "as":
        # "So hard as to break it".
        return True
    if main.lemma == "stop" and before[-1] is main:
        return False
    if main.lemma == "use":
        # "She used to sing", "he is used to it".
        doer = doer_of(main)
        return not child(main, "dobj") and (not child(main, "auxpass") or (doer is not None and is_agent(doer)))
    return main.lemma in CONTROLLING and (before[-1] is main or verb.dependency == "xcomp" or not main.children[1:])


def _is_free_infinitive(verb: Word, main: Word, site: Site) -> bool:
    """Whether an infinitive is added to somebody's complete act, of which it can only be the purpose."""
    if verb.head is not main or verb.lemma in STATIVE or is_misfortune(main) or subject_of(verb):
        return False
    doer = doer_of(main)
    is_act = child(main, "auxpass") is not None or doer is None or is_agent(doer)
    if site.word.index < main.index:
        return is_act and verb.dependency == "advcl" and verb.lemma not in ("begin", "say", "sum", "tell")
    is_complete = main.lemma not in CONTROLLING - {"stop"} or (
        main.lemma in ("come", "go") and verb.dependency == "advcl"
    )
    return is_act and is_complete and site.words[site.word.index - 1].tag[0] not in "J,"


def match_degree(construction: Construction, site: Site) -> CausalStatement | None:
    """ "So tired that she slept", "too tired to walk"."""
    degree = site.word
    measured = degree.head
    if measured is None or not 0 < measured.index - degree.index <= 3 or degree.dependency == "mark":
        return None
    is_measure = measured.tag[0] == "N" if degree.lower == "such" else measured.index == degree.index + 1
    main = measured if is_verb(measured) and measured.dependency != "acomp" else verb_above(measured)
    is_measure &= measured.dependency != "conj"
    if not is_measure or main is None or is_negative(main) or measured.lower in ("as", "far", "long", "that"):
        return None
    if degree.lower == "so" and (bare := child(measured, "ccomp")) and subject_of(bare) and not child(bare, "mark"):
        # "So heavy he dropped it", but not "so glad you came".
        is_result = measured.lemma not in embedding.THAT and is_past(bare) and bare.index > measured.index
        return CausalStatement(construction, [degree], _clause(main), _clause(bare), degree) if is_result else None
    is_noun = measured.tag[0] == "N" and main.lemma == "be" and has(main, ("it", "there"))
    cause = End(measured) if is_noun else _clause(main)
    wanted = "to" if degree.lower == "too" else "that"
    for link in site.words[measured.index + 1 : measured.index + _DEGREE_REACH]:
        verb = link.head
        if link.tag in (":", "CC") or link.lower == "as":
            break
        if link.lower != wanted or verb is None or verb.index < link.index or not is_verb(verb):
            continue
        if wanted == "that":
            stands_free = link.dependency in ("mark", "dobj") and verb_above(verb) is main
            tail = _clause(verb) if stands_free and subject_of(verb) else None
            return tail and CausalStatement(construction, [degree, link], cause, tail, degree)
        # In "too heavy to lift", it is not the subject that lifts.
        doer = subject_of(verb) or doer_of(main)
        acts = subject_of(verb) or (doer and doer.lower in ("i", "you", "he", "she", "we")) or child(verb, "dobj")
        if acts and verb.head in (measured, main):
            return CausalStatement(construction, [degree, link], _clause(main), End(verb, doer), degree, absorbed=verb)
        break
    return None


def match_inversion(construction: Construction, site: Site) -> CausalStatement | None:
    """ "Had the nurse checked the label, the patient would have lived"."""
    operator = site.word
    verb = operator.head if operator.dependency in ("aux", "auxpass") else operator
    if verb is None or verb.dependency not in ("advcl", "ccomp") or (main := verb.head) is None:
        return None
    subject = subject_of(verb)
    if subject is None or subject.index < operator.index or verb.children[0].index < operator.index:
        return None
    is_consequent = operator.lower == "should" or any(c.tag == "MD" for c in main.children)
    return CausalStatement(construction, [operator], _clause(main), _clause(verb), main) if is_consequent else None
