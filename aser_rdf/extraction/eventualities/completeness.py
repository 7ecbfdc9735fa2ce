"""Giving a verb's dependents their standard roles, and refusing a clause that has lost part of its meaning."""

from aser_rdf.extraction.eventualities import lexicon
from aser_rdf.extraction.eventualities.grammar import child, has, is_negative
from aser_rdf.extraction.eventualities.trees import Node
from aser_rdf.extraction.syntax import Word

COMPLEMENTS = ("dobj", "attr", "acomp", "oprd", "xcomp", "ccomp")


class IncompleteError(Exception):
    """The clause cannot be made into a complete eventuality."""


def settle_roles(verb: Node) -> None:
    """Give each role the one label that the patterns know it by."""
    objects = [c for c in verb.children if c.dependency in ("dobj", "dative")]
    predicates = [c for c in verb.children if c.dependency in ("attr", "acomp", "oprd")]
    if len(objects) > 2 or len(predicates) > 1 or (verb.lemma == "be" and len(objects + predicates) > 1):
        raise IncompleteError
    if len(objects) == 2 and verb.lemma not in lexicon.DITRANSITIVE and objects[0].dependency != "dative":
        raise IncompleteError
    for node, dependency in zip(reversed(objects), ("attr" if verb.lemma == "be" else "dobj", "dative"), strict=False):
        node.dependency = dependency
    for node in predicates:
        if verb.lemma != "be" and node.dependency != "acomp":
            second = objects or verb.child("auxpass")
            node.dependency = "oprd" if second else "acomp" if node.tag[0] in "JV" else "dobj"


def settle_auxiliaries(verb: Node) -> None:
    """Read "'s eaten it" as a perfect, "has got" as "has", "is going to" as "will" and "is tired" as an adjective."""
    auxiliary = verb.child("auxpass") or verb.child("aux")
    infinitive = verb.child("xcomp")
    if verb.lemma == "get" and infinitive and any(c.text == "ta" for c in infinitive.children):
        verb.lemma = "have"
    if auxiliary is None:
        return
    if auxiliary.text.lower() in ("'s", "s") and verb.tag == "VBN" and (verb.lemma == "get" or verb.child("dobj")):
        auxiliary.lemma, auxiliary.dependency = "have", "aux"
    if verb.lemma == "get" and auxiliary.lemma == "have" and auxiliary.tag in ("VBP", "VBZ"):
        if infinitive or (verb.child("dobj") and not verb.child("prt", "oprd")):
            verb.lemma = "have"
    elif verb.lemma == "go" and verb.tag == "VBG" and infinitive and auxiliary.lemma == "be":
        to = infinitive.child("aux")
        if to and not any(verb.position < c.position < to.position for c in verb.children):
            to.lemma, to.text = "", f"{verb.text} {to.text}"
            auxiliary.lemma, auxiliary.tag = "would" if auxiliary.tag == "VBD" else "will", "MD"
            verb.children.remove(infinitive)
            verb.become(infinitive)
    elif auxiliary.dependency == "auxpass" and _is_state(verb.text.lower()) and not verb.child("dobj"):
        state = Node(verb.text.lower(), "acomp", "JJ", verb.position, verb.text)
        state.children = [c for c in verb.children if c.position > verb.position]
        verb.children = [c for c in verb.children if c.position < verb.position and c is not auxiliary] + [state]
        verb.become(auxiliary)


def _is_state(participle: str) -> bool:
    return participle in lexicon.STATES or (participle.startswith("un") and not participle.startswith("under"))


def require_complete(node: Node, verb: Word) -> None:
    """Refuse "she want", "he say" and the like."""
    if node.child(*COMPLEMENTS):
        return
    followed = any(c.position > node.position and c.dependency != "neg" for c in node.children)
    if node.child("auxpass"):
        complete = followed or node.lemma not in lexicon.NEED_PREDICATE
    elif node.lemma in lexicon.SPEECH and _frames_quotation(verb):
        complete = False
    elif node.lemma in lexicon.NEED_OBJECT:
        complete = node.child("prt") is not None
    elif node.lemma == "know":
        complete = followed or (is_negative(verb) and not child(verb, "ccomp", "advcl"))
    else:
        complete = followed or node.lemma not in lexicon.NEED_COMPLEMENT
    if not complete:
        raise IncompleteError


def _frames_quotation(verb: Word) -> bool:
    quoted = any(c.tag in ("``", "''") for c in verb.children) and not child(verb, "aux")
    return quoted or child(verb, "ccomp") is not None


def needs_its_clause(noun: Word) -> bool:
    """Whether a noun says too little, or too much, once the clause that describes it is cut off."""
    if noun.lemma in lexicon.LIGHT_NOUNS and not child(noun, "amod", "compound"):
        return True
    if noun.dependency == "attr" and noun.head and not child(noun, "amod", "compound", "poss", "prep"):
        # "It was the noise that woke him" does not say that it was a noise.
        return not child(noun.head, "expl")
    return has(noun, ("no", "only", "any", "every", "first", "last", "same"))
