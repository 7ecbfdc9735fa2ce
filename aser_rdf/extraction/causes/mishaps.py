"""What goes wrong, and the harm that comes of it. A report that tells the one after the other tells a cause."""

from aser_rdf.english.spelling import word_set
from aser_rdf.extraction.causes.arguments import doer_of, listed_with
from aser_rdf.extraction.causes.meanings import meaning_of
from aser_rdf.extraction.eventualities.grammar import child, has, is_negative
from aser_rdf.extraction.eventualities.lexicon import BODY_PARTS
from aser_rdf.extraction.eventualities.participles import is_agent
from aser_rdf.extraction.syntax import Word

#: Whoever or whatever does these has met with an accident.
_ACCIDENTS = word_set("""
    collapse collide crash derail explode faint fall overturn rupture skid slip stumble topple trip tumble
""")
#: These are accidents when a thing does them.
_FAILURES = word_set("""
    arc blow break buckle burst catch contact corrode crack dislodge drop fail flash flip freeze hit ignite jam jerk
    kick leak malfunction overheat pinch pop recoil roll seize shatter shift slide snag snap spill splash spray stall
    stick strike sway swing tilt tip twist wobble
""")
#: These are accidents for whoever or whatever undergoes them.
_BLOWS = word_set("""
    attack bite bump catch eject entangle hit kick knock pin pinch pull shoot splash spray stab sting strike throw trap
""")
#: Accidents that take a second word to name.
_PHRASES = {
    "become": word_set("caught disoriented dizzy entangled lightheaded light-headed loose stuck unstable"),
    "come": word_set("apart loose"),
    "feel": word_set("dizzy faint lightheaded light-headed"),
    "give": word_set("way out"),
    "lose": word_set("balance consciousness control footing grip power traction"),
    "miss": word_set("rung stair step"),
    "pass": word_set("out"),
}
_UNMEANT = word_set("accidentally inadvertently mistakenly unexpectedly unintentionally")

UNSPECIFIC_MISHAPS = word_set("accident incident mishap")
#: Nouns for what a report may be about.
_MISHAPS = UNSPECIFIC_MISHAPS | word_set("""
    blackout blast blowout breakdown collapse collision crash derailment explosion failure fire flood leak malfunction
    outage release rupture shutdown spill
""")

_ALWAYS_HARM = word_set("amputate dislocate electrocute fracture injure kill lacerate sprain wound")
#: These do harm when they are done to a body.
_BODILY = word_set("""
    break bruise burn chip crack crush cut gash hurt jam pierce pinch puncture roll rupture scald scrape sever shatter
    shock slice smash strain tear twist
""")
_INJURIES = word_set("amputation burn cut fracture headache pain shock")
#: The classes of WordNet that hold illnesses.
_AILMENTS = frozenset({"disorder", "ill health", "symptom"})
_UNDERGOING = word_set("experience incur receive suffer sustain")
_AFTERMATH = word_set("die drown hospitalise hospitalize perish")
#: What one event may do to a thing: "which crashed the server".
BREAKING = _ACCIDENTS | _FAILURES | _BLOWS | _BODILY | word_set("block delay disable flood halt stop")
#: Verbs and adjectives for what somebody or something undergoes, and nobody sets out to do.
HARMS = _ALWAYS_HARM | _AFTERMATH | word_set("""
    break bruise burn collapse crush damage destroy explode fall hurt ignite puncture rupture sever shatter suffer
    sustain
""")  # fmt: skip


def is_mishap(verb: Word) -> bool:
    """Whether a clause tells of an accident, rather than of the injury that it did."""
    lemma = verb.lemma
    if is_injury(verb):
        return False
    if lemma in _ACCIDENTS:
        return not has(verb, ("asleep", "ill", "silent")) and (lemma != "slip" or not child(verb, "dobj"))
    if has(verb, _UNMEANT) or has(verb, _PHRASES.get(lemma, ())):
        return True
    if _is_passive(verb):
        return lemma in _BLOWS
    if lemma not in _FAILURES or child(verb, "xcomp"):
        return False
    doer = doer_of(verb)
    return (doer is not None and not is_agent(doer)) or _is_body(child(verb, "dobj"))


def is_injury(verb: Word) -> bool:
    """Whether a clause tells of harm to a body."""
    patient = doer_of(verb) if _is_passive(verb) else child(verb, "dobj")
    if verb.lemma in _UNDERGOING:
        return patient is not None and (verb.lemma in ("suffer", "sustain") or is_ailment(patient))
    if verb.lemma in _BODILY:
        return patient is not None and (_is_body(patient) or is_agent(patient))
    return verb.lemma in _ALWAYS_HARM


def is_aftermath(verb: Word) -> bool:
    """Whether a clause tells what came of an injury."""
    return verb.lemma in _AFTERMATH or (verb.lemma == "require" and has(verb, ("surgery", "hospitalization")))


def is_misfortune(verb: Word) -> bool:
    return is_mishap(verb) or is_injury(verb) or is_aftermath(verb)


def names_mishap(noun: Word) -> bool:
    """True for "a leak", but not in "no leak" or "the leak survey"."""
    is_head = noun.tag in ("NN", "NNS") and noun.dependency not in ("compound", "nmod")
    return noun.lemma in _MISHAPS and is_head and not any(map(is_negative, listed_with(noun)))


def _is_passive(verb: Word) -> bool:
    return child(verb, "auxpass") is not None or (verb.tag == "VBN" and not child(verb, "dobj", "aux"))


def _is_body(noun: Word | None) -> bool:
    if noun is None:
        return False
    parts = [noun, *(c for word in noun.children if word.lower == "of" for c in word.children)]
    return any((part.stands_for or part).lemma in BODY_PARTS or meaning_of(part).kind == "noun.body" for part in parts)


def is_ailment(noun: Word) -> bool:
    """Whether a noun names an injury or an illness."""
    return noun.lemma in _INJURIES or not _AILMENTS.isdisjoint(meaning_of(noun).lineage)
