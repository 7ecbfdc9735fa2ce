"""Which of a verb's dependents belong to its eventuality."""

from aser_rdf.extraction.eventualities import lexicon
from aser_rdf.extraction.eventualities.grammar import (
    SUBJECTS,
    child,
    conjuncts,
    coordinator,
    is_adverbial_gerund,
    is_finite,
    is_reported,
    is_verb,
)
from aser_rdf.extraction.eventualities.lemmas import normal_lemma
from aser_rdf.extraction.eventualities.trees import Node
from aser_rdf.extraction.syntax import Word

#: A longer eventuality would never be seen twice. The limit also bounds the recursion.
MAX_WORDS = 24
MAX_DEPENDENTS = 40
MAX_PREPOSITIONS = 2
_NUMERIC_ENTITIES = frozenset({"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"})
_DEBRIS_TAGS = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP", "XX", "LS", "ADD", "SYM", "UH"})
_COMPLEMENTS = frozenset({"dobj", "attr", "acomp", "oprd", "xcomp", "ccomp"})


class IncompleteError(Exception):
    """The clause cannot be made into a complete eventuality."""


class Phrases:
    """Builds one reading of a clause: one choice from each of its coordinations."""

    def __init__(self, choices: dict[Word, Word], antecedent: Word | None, gap: Word | None) -> None:
        #: The conjunct to use in place of each first conjunct.
        self._choices = choices
        #: In a relative clause, the noun described, and its pronoun or else the word that lacks an object.
        self._antecedent, self._gap = antecedent, gap
        self.words: list[Word] = []
        self.coordinations: list[list[Word]] = []
        #: Set by "neither ... nor" between arguments.
        self.denied = False
        #: Whether "or" distributes, as it does under negation.
        self.negative = False
        self.collective = False

    def node(self, word: Word, dependency: str) -> Node:
        self.words.append(word)
        tag = word.tag
        lemma = normal_lemma(word.lower, word.lemma, tag, word.dependency)
        if len(self.words) > MAX_WORDS or len(word.children) > MAX_DEPENDENTS or tag in _DEBRIS_TAGS:
            raise IncompleteError
        if not lemma.isalpha() and not _is_wordlike(lemma):
            raise IncompleteError
        entity = word.entity if word.entity in _NUMERIC_ENTITIES or tag.startswith("NNP") else ""
        return Node(lemma, dependency, tag, word.index, word.text, entity)

    def verb(self, word: Word, dependency: str) -> Node:
        """A verb with everything but its subject."""
        node = self.node(word, dependency)
        adjuncts = []
        for dependent in word.children:
            if dependent.dependency in ("prep", "npadvmod", "advcl"):
                adjuncts.append(dependent)
            elif dependent.dependency not in SUBJECTS:
                node.children += self._verb_dependent(word, dependent)
        if word is self._gap and self._antecedent:
            node.children.append(self._moved(self._antecedent, "attr" if node.lemma == "be" else "dobj", word))
        self._add_adjuncts(node, word, adjuncts)
        _repair_roles(node)
        _require_complete(node, word)
        return node

    def _verb_dependent(self, verb: Word, word: Word) -> list[Node]:
        dependency = word.dependency
        if word.lower in ("not", "n't", "nt", "never"):
            return [] if _is_not_only(word, verb) else [self.node(word, "neg")]
        match dependency:
            case "aux" | "auxpass":
                perfect = word.lower == "'d" and verb.tag == "VBN" and child(verb, "aux", "auxpass") is word
                node = self.node(word, dependency)
                if perfect and sum(c.dependency.startswith("aux") for c in verb.children) == 1:
                    node.lemma = "have"
                return [node]
            case "prt" | "expl" | "neg":
                return [self.node(word, dependency)]
            case "agent" | "dative" if word.tag in ("IN", "TO"):
                return self._preposition(word, "agent" if dependency == "agent" else "prep")
            case "dobj" | "dative" | "attr" | "acomp" | "oprd":
                return [self.argument(word, dependency)]
            case "advmod":
                return self._adverb(verb, word)
            case "xcomp" if word.index > verb.index:
                return self._complement(word)
            case "ccomp" if word.index > verb.index and not _is_spliced(word, verb):
                return self._complement(word)
        return []

    def _adverb(self, verb: Word, word: Word) -> list[Node]:
        if word.tag == "WRB":
            return []
        negation = next((c for c in word.children if c.lower in ("no", "not", "n't", "never")), None)
        if negation and word.lower == "only":
            return []
        if not negation and word.lower not in lexicon.HEDGES:
            subject = child(verb, *SUBJECTS)
            fronted = word.index < (subject or verb).index
            if fronted or word.lower in lexicon.DISCOURSE_ADVERBS or _is_set_off(word, verb):
                return []
            if word.lower == "well" and any(c.lower == "as" for c in word.children):
                return []
        if negation and word.lower in lexicon.DISCOURSE_ADVERBS:
            return [self.node(negation, "neg")]
        return [self._nominal(word, "advmod")]

    def _complement(self, word: Word) -> list[Node]:
        """An infinitive, a small clause ("make him happy") or a clause that is not asserted ("hope you win")."""
        subject = child(word, *SUBJECTS)
        if not is_verb(word):
            predicate = self.argument(word, "oprd" if subject else "acomp" if word.tag.startswith("J") else "dobj")
            return [self.argument(subject, "dobj"), predicate] if subject else [predicate]
        if is_finite(word):
            if is_reported(word) or not (subject or child(word, "expl")):
                raise IncompleteError
            node = self.verb(word, "ccomp")
            if subject:
                node.children.append(self.argument(subject, subject.dependency))
            for c in word.children:
                if c.tag == "WRB" or c.lower in ("if", "whether"):
                    node.children.append(self.node(c, "mark"))
            return [node]
        node = self.verb(self._choose(word), "xcomp")
        if (to := child(word, "aux")) and to.tag == "TO" and not node.child("aux"):
            node.children.append(self.node(to, "aux"))
        node.children += [self.node(c, "mark") for c in word.children if c.tag == "WRB"]
        return [self.argument(subject, "dobj"), node] if subject else [node]

    def _add_adjuncts(self, node: Node, verb: Word, adjuncts: list[Word]) -> None:
        """Add the first prepositional phrases, and a time or purpose where the verb would otherwise stand bare."""
        room = MAX_PREPOSITIONS
        for word in adjuncts:
            if word.dependency != "prep" or not room:
                continue
            holds_gap = self._gap in word.children
            inverted = node.lemma == "be" and not node.child("acomp", "attr", "prep")
            if holds_gap or inverted or (word.index > verb.index and not _is_set_off(word, verb)):
                phrase = self._preposition(word, "prep")
                node.children += phrase
                room -= len(phrase)
            elif _holds_negation(word) and word.index < verb.index:
                raise IncompleteError
        for word in adjuncts:
            if word.index < verb.index or _is_set_off(word, verb):
                continue
            bare = not any(c.position > node.position for c in node.children)
            if word.dependency == "npadvmod" and (bare or word.lower == "home") and not word.tag.startswith("NNP"):
                node.children.append(self.argument(word, "npadvmod"))
            elif word.dependency == "advcl" and (bare or node.lemma == "use") and _is_infinitive(word):
                node.children += self._complement(word)
            elif word.dependency == "advcl" and node.lemma in ("look", "seem", "sound", "feel") and bare:
                raise IncompleteError

    def _preposition(self, word: Word, dependency: str) -> list[Node]:
        target = child(word, "pobj", "pcomp", "prep", "amod", "advmod") if word.children else None
        if target and target.dependency == "advmod":
            target = child(word, "pobj", "pcomp", "prep", "amod")
        if word.lower in lexicon.CONNECTIVE_PREPOSITIONS and word.lower != "upon" and not _is_predicate(word):
            return []
        if any(c.lower in ("instead", "rather", "such") for c in word.children):
            return []
        if word is self._gap and self._antecedent:
            inner = [self._moved(self._antecedent, "pobj", word)]
        elif target is None:
            if word.head and (child(word.head, "auxpass") or word.lower in lexicon.PARTICLES):
                return [self.node(word, "prt")]
            raise IncompleteError
        elif (word.lower, target.lower) in lexicon.DISCOURSE_PHRASES:
            return []
        elif target.dependency == "prep":
            inner = self._preposition(target, "prep")
        elif target.dependency == "pcomp" and is_verb(target):
            if is_adverbial_gerund(target):
                return []
            if is_finite(target) or child(target, *SUBJECTS):
                raise IncompleteError
            inner = [self.verb(self._choose(target), "pcomp")]
        else:
            inner = [self.argument(target, "pobj", together=word.lower in ("between", "among"))]
            inner[0].position = max(inner[0].position, word.index + 0.5)
        node = self.node(word, dependency)
        node.lemma = word.lower
        node.children = inner + [self.node(c, "neg") for c in word.children if c.dependency == "neg"]
        return [node] if inner else []

    def argument(self, word: Word, dependency: str, *, together: bool = False) -> Node:
        """A noun or adjective phrase: one conjunct of it, unless only the whole is asserted."""
        if word is self._gap and self._antecedent:
            return self._moved(self._antecedent, dependency, word)
        if not word.children:
            return self._nominal(word, dependency)
        link = coordinator(word)
        together |= self.collective and dependency in SUBJECTS
        if link and (together or (link.lower == "or" and not self.negative)):
            node = self._nominal(word, dependency)
            node.children.append(self.node(link, "cc"))
            node.children += [self._nominal(other, "conj") for other in conjuncts(word)[1:]]
            return node
        self.denied |= link is not None and link.lower == "nor" and not self.negative
        node = self._nominal(self._choose(word), dependency)
        node.position = min(node.position, word.index) if not node.children else node.position
        return node

    def _choose(self, word: Word) -> Word:
        group = conjuncts(word)
        if len(group) > 1:
            self.coordinations.append(group)
        return self._choices.get(word, word)

    def _moved(self, antecedent: Word, dependency: str, place: Word) -> Node:
        if antecedent.lower in lexicon.LIGHT_NOUNS or any(c.lower in ("no", "any", "only") for c in antecedent.children):
            raise IncompleteError
        node = self._nominal(antecedent, dependency, described=True)
        _shift(node, place.index + 0.5)
        return node

    def _nominal(self, word: Word, dependency: str, *, described: bool = False) -> Node:
        node = self.node(word, dependency)
        if is_verb(word) and dependency in ("acomp", "amod", "oprd", "compound"):
            node.lemma = word.lower
        adjectival = word.tag[0] in "JRV"
        for dependent in word.children:
            match dependent.dependency:
                case "det" | "predet" | "case" | "quantmod":
                    node.children.append(self.node(dependent, dependent.dependency))
                case "neg" if not _is_not_only(dependent, word):
                    node.children.append(self.node(dependent, "neg"))
                case "poss" if dependent is self._gap and self._antecedent:
                    owner = self._moved(self._antecedent, "poss", dependent)
                    owner.children.append(Node("'s", "case", "POS", dependent.index + 0.9, "'s"))
                    node.children.append(owner)
                case "compound" | "nummod" | "poss" | "amod" | "nmod" | "npadvmod" | "prt":
                    if dependent.dependency != "npadvmod" or dependent.index < word.index:
                        node.children.append(self._nominal(dependent, dependent.dependency))
                case "advmod" if dependent.lower in lexicon.DEGREES or dependency == "amod":
                    if dependent.lower not in lexicon.DISCOURSE_ADVERBS or dependent.index < word.index:
                        node.children += self._degree(dependent, word)
                case "prep" if _needs_phrase(word, dependent, dependency) and not node.child("prep"):
                    node.children += self._preposition(dependent, "prep")
                case "xcomp" | "ccomp" if adjectival and dependency in ("acomp", "oprd"):
                    if dependent.dependency == "xcomp" or not _is_result(word):
                        node.children += self._adjective_complement(dependent)
                case "acl" | "relcl" if dependency in _COMPLEMENTS and _is_infinitive(dependent):
                    node.children += self._adjective_complement(dependent)
                case "acl" | "relcl" if not described and _is_vacuous(word, dependency):
                    raise IncompleteError
        return node

    def _degree(self, adverb: Word, word: Word) -> list[Node]:
        if adverb.lower == "as" and not any(c.lower == "as" for c in word.children if c.dependency == "prep"):
            return []
        if adverb.lower in lexicon.DISCOURSE_ADVERBS and adverb.lower not in lexicon.DEGREES:
            return []
        return [self.node(adverb, "advmod")]

    def _adjective_complement(self, word: Word) -> list[Node]:
        nodes = self._complement(word)
        if len(nodes) > 1:
            raise IncompleteError
        return nodes


def _is_wordlike(lemma: str) -> bool:
    return lemma in ("$", "%", "£", "€", "&") or (
        any(map(str.isalnum, lemma)) and all(c.isalnum() or c in "-'.,:/&" for c in lemma) and "--" not in lemma
    )


def _shift(node: Node, position: float) -> None:
    """Move a phrase among its new siblings, keeping its inner order."""
    for dependent in node.children:
        dependent.position += position - node.position
        _keep_order(dependent, position - node.position)
    node.position = position


def _keep_order(node: Node, distance: float) -> None:
    for dependent in node.children:
        dependent.position += distance
        _keep_order(dependent, distance)


def _is_infinitive(word: Word) -> bool:
    return word.tag == "VB" and any(c.tag == "TO" for c in word.children) and not child(word, "mark", *SUBJECTS)


def _is_not_only(negation: Word, head: Word) -> bool:
    near = (*negation.children, *head.children)
    return negation.dependency == "preconj" or any(c.lower == "only" and c.index == negation.index + 1 for c in near)


def _is_set_off(word: Word, verb: Word) -> bool:
    """Whether punctuation stands between a verb and a later dependent."""
    return any(c.tag in (",", ":", "-LRB-") and verb.index < c.index < word.index for c in verb.children)


def _is_spliced(clause: Word, verb: Word) -> bool:
    """Whether a "complement" is really the next sentence, joined by a comma."""
    return _is_set_off(clause, verb) and verb.lemma not in lexicon.SPEECH and is_finite(clause)


def _is_predicate(preposition: Word) -> bool:
    verb = preposition.head
    return verb is not None and verb.lemma in ("be", "look", "run") and not child(verb, "acomp", "attr")


def _is_result(adjective: Word) -> bool:
    return any(c.lower == "so" for c in adjective.children) and adjective.lemma not in lexicon.REPORTING


def _holds_negation(preposition: Word) -> bool:
    target = child(preposition, "pobj")
    return target is not None and any(c.lower == "no" for c in target.children)


def _needs_phrase(word: Word, preposition: Word, dependency: str) -> bool:
    if preposition.index < word.index or _is_set_off(preposition, word):
        return False
    if preposition.lower in ("of", "than") or dependency in ("acomp", "advmod", "oprd"):
        return True
    return dependency in ("dobj", "attr")


def _is_vacuous(noun: Word, dependency: str) -> bool:
    """Whether a noun says too little, or too much, without the clause that describes it."""
    if noun.lemma in lexicon.LIGHT_NOUNS:
        return True
    return any(c.lower in ("no", "only", "any", "every") or (c.tag == "JJS" and dependency == "attr") for c in noun.children)


def _repair_roles(verb: Node) -> None:
    """Give each role the one label that the patterns know it by."""
    objects = [c for c in verb.children if c.dependency in ("dobj", "dative")]
    if len(objects) > 2:
        raise IncompleteError
    for node, dependency in zip(reversed(objects), ("dobj", "dative"), strict=False):
        node.dependency = dependency
    for node in verb.children:
        if node.dependency == "attr" and verb.lemma != "be":
            node.dependency = "dobj"
        elif node.dependency == "dobj" and verb.lemma == "be":
            node.dependency = "attr"
        elif node.dependency == "oprd" and not objects and not verb.child("auxpass"):
            node.dependency = "acomp" if node.tag[0] in "JV" else "dobj"


def _require_complete(node: Node, verb: Word) -> None:
    roles = {c.dependency for c in node.children}
    if roles & _COMPLEMENTS or "auxpass" in roles:
        return
    if node.lemma in lexicon.NEED_OBJECT and "prt" not in roles:
        raise IncompleteError
    if node.lemma in lexicon.SPEECH and any(c.tag in ("``", "''") or c.dependency == "ccomp" for c in verb.children):
        raise IncompleteError
    if node.lemma in lexicon.NEED_COMPLEMENT and not any(
        c.position > node.position and c.dependency != "neg" and c.lemma not in lexicon.HEDGES for c in node.children
    ):
        raise IncompleteError
