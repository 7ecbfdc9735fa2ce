"""Gathering a verb's words along its required edges and the optional edges of Algorithm 1."""

from collections.abc import Callable

from aser_rdf.extraction.eventualities import dependents, lexicon
from aser_rdf.extraction.eventualities.completeness import (
    COMPLEMENTS,
    IncompleteError,
    is_complete,
    is_debris,
    needs_its_clause,
    settle_auxiliaries,
    settle_roles,
)
from aser_rdf.extraction.eventualities.frames import Frame
from aser_rdf.extraction.eventualities.grammar import (
    MAX_DEPENDENTS,
    SUBJECTS,
    Stance,
    child,
    conjuncts,
    coordinator,
    has,
    is_activity,
    is_complement,
    is_finite,
    is_forgone,
    is_infinitive,
    is_negative,
    is_set_off,
    is_verb,
    stance,
)
from aser_rdf.extraction.eventualities.lemmas import normal_lemma
from aser_rdf.extraction.eventualities.trees import Node
from aser_rdf.extraction.syntax import Word

#: A longer eventuality would never be seen twice. The limit also bounds the recursion.
MAX_WORDS = 20
_NUMERIC_ENTITIES = frozenset({"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"})
_NOT = ("not", "n't", "nt", "never")


class Phrases:
    """Builds one reading of a clause, which takes one choice from each of its coordinations."""

    def __init__(self, verb: Word, frame: Frame, choices: dict[Word, Word]) -> None:
        self._verb, self._frame, self._choices = verb, frame, choices
        #: The sentence's words that have been used so far.
        self.words: list[Word] = []
        #: The groups of conjuncts that were met, each of which gives further readings.
        self.coordinations: list[list[Word]] = []
        #: Whether an argument denies the clause, as "coffee" does in "neither tea nor coffee".
        self.denied = False

    def node(self, word: Word, dependency: str) -> Node:
        self.words.append(word)
        tag = word.tag
        lemma = normal_lemma(word.lower, word.lemma, tag, word.dependency)
        if len(self.words) > MAX_WORDS or len(word.children) > MAX_DEPENDENTS or is_debris(word, lemma):
            raise IncompleteError
        entity = word.entity if word.entity in _NUMERIC_ENTITIES or tag.startswith("NNP") else ""
        return Node(lemma, dependency, tag, word.index, word.text, entity)

    def verb(self, word: Word, dependency: str, auxiliaries: list[Node] | None = None) -> Node:
        """A verb with everything but its subject."""
        node = self.node(word, dependency)
        node.children += auxiliaries or []
        for dependent in word.children:
            if dependent.dependency not in ("punct", "nsubj", "prep"):
                node.children += self._verb_dependent(node, word, dependent)
        if word is self._frame.gap:
            node.children.append(self._antecedent("dobj", word))
        elif distant := dependents.distant_object(word):
            node.children.append(self.argument(distant, "dobj"))
        for dependent in word.children:
            if dependent.dependency in ("prep", "npadvmod", "advcl"):
                node.children += self._adjunct(node, word, dependent)
        settle_roles(node)
        # In "all you need" and "hard to believe" the missing object is the word described.
        describes = dependency == "relcl" or (dependency == "xcomp" and word.head and not is_verb(word.head))
        if not describes and not is_complete(node, word):
            raise IncompleteError
        settle_auxiliaries(node)
        return node

    def _verb_dependent(self, node: Node, verb: Word, word: Word) -> list[Node]:
        dependency = word.dependency
        earlier = (c for c in verb.children if c.dependency in COMPLEMENTS and verb.index < c.index < word.index)
        afterthought = word.index > verb.index + 1 and (
            is_set_off(word, verb) or any(is_set_off(word, c) for c in earlier)
        )
        if word.lower in _NOT or dependency == "neg":
            stray = afterthought and node.child(*COMPLEMENTS)
            return [] if stray or dependents.denies_nothing(word, verb) else [self.node(word, "neg")]
        match dependency:
            case "aux" | "auxpass":
                auxiliary = self.node(word, dependency)
                if word.lower == "'d" and verb.tag in ("VBN", "VBD") and not has(verb, ("be", "have", "get")):
                    auxiliary.lemma, auxiliary.dependency = "have", "aux"
                return [auxiliary]
            case "prt" | "expl":
                return [self.node(word, dependency)]
            case "agent" | "dative" if word.tag in ("IN", "TO"):
                return self._optional(self._preposition, word, "agent" if dependency == "agent" else "prep")
            case "dobj" | "dative" | "attr" | "acomp" | "oprd" if not afterthought or not node.child(*COMPLEMENTS):
                return [self.argument(word, dependency)]
            case "advmod" if not afterthought:
                return self._adverb(verb, word)
            case "xcomp" if word.index > verb.index:
                return self._complement(word, verb)
            case "ccomp" | "advcl" if is_complement(word, verb):
                return self._complement(word, verb)
        return []

    def _adverb(self, verb: Word, word: Word) -> list[Node]:
        idiom = word.lower in ("well", "far", "long", "all", "least") and has(word, ("as", "so", "at"))
        if idiom or word.tag == "WRB" or word.lower == "only":
            return []
        if (verb.lemma, word.lower, word.index) == ("do", "so", verb.index + 1):
            return [self.node(word, "advmod")]
        negation = next((c for c in word.children if c.lower == "no" or c.lower in _NOT), None)
        if word.lower in lexicon.DISCOURSE_ADVERBS and not (word.lower == "rather" and has(verb, ("would", "'d"))):
            return [Node("not", "neg", "RB", negation.index, "not")] if negation else []
        fronted = word.index < (child(verb, *SUBJECTS) or verb).index
        if negation or word.lower in lexicon.HEDGES:
            return [] if word.lower == "no" and fronted else [self._nominal(word, "advmod")]
        return [] if fronted else self._optional(lambda: [self._nominal(word, "advmod")])

    def _complement(self, word: Word, governor: Word) -> list[Node]:
        """An infinitive, a small clause ("make him happy") or a clause that is not stated ("hope you win")."""
        subject = child(word, *SUBJECTS)
        if is_finite(word):
            return self._embedded(word, subject, stance(word, governor))
        if is_set_off(word, governor):
            return []
        if is_verb(word):
            to = child(word, "aux")
            chosen = self._choose(word)
            shared = [self.node(to, "aux")] if to and not child(chosen, "aux") else []
            node = self.verb(chosen, "xcomp", shared)
            node.children += [self.node(c, "mark") for c in word.children if c.tag == "WRB"]
            if any(c.tag[0] == "W" and c.position < governor.index for c in node.children):
                raise IncompleteError
        else:
            node = self.argument(word, "oprd")
        return [self.argument(subject, "dobj"), node] if subject else [node]

    def _embedded(self, verb: Word, subject: Word | None, standing: Stance) -> list[Node]:
        if standing is Stance.SEPARATE:
            return []
        if standing is Stance.REPORTED or not (subject or child(verb, "expl")):
            raise IncompleteError
        if any(c.tag == "WP" and c.dependency == "pobj" for c in verb.children):
            raise IncompleteError
        node = self.verb(verb, "ccomp")
        if subject:
            node.children.append(self._clause_subject(subject, node))
        node.children += [self.node(c, "mark") for c in verb.children if c.tag == "WRB" or c.lower in ("if", "whether")]
        return [node]

    def _adjunct(self, node: Node, verb: Word, word: Word) -> list[Node]:
        """One of the first prepositional phrases, or a time or purpose where the verb would otherwise stand bare."""
        after = [c for c in node.children if c.position > node.position and c.dependency != "neg"]
        if word.dependency == "prep" and self._frame.gap in (word, *word.children):
            return self._preposition(word, "prep")
        if word.dependency == "prep" and dependents.is_denial(word):
            self.denied |= not node.child("neg")
            return []
        if word.index < verb.index and word.dependency == "prep" and any(has(c, ("no",)) for c in word.children):
            # Leaving out "for no reason" might lose a negation.
            raise IncompleteError
        if word.index < verb.index or is_set_off(word, verb):
            return []
        if word.dependency == "npadvmod":
            bare = not after or (node.lemma in lexicon.DITRANSITIVE and [c.tag for c in after] == ["PRP"])
            kept = word.lower == "home" or (bare and word.tag in ("NN", "NNS"))
            return [self.argument(word, "npadvmod")] if kept else []
        if word.dependency == "advcl":
            goes_on = node.lemma == "go" and [c.lemma for c in after] == ["on"]
            purpose = is_infinitive(word) and (not after or goes_on or node.lemma in ("take", "try", "use"))
            return self._optional(self._complement, word, verb) if purpose or is_activity(word, verb) else []
        if not after:
            return self._preposition(word, "prep")
        room = sum(c.dependency in ("prep", "dobj", "attr", "xcomp") for c in after) < 2
        return self._optional(self._preposition, word, "prep") if room else []

    def _optional(self, build: Callable[..., list[Node]], *arguments: object) -> list[Node]:
        """A phrase that the clause can do without, if it cannot be built."""
        words, coordinations = len(self.words), len(self.coordinations)
        try:
            return build(*arguments)
        except IncompleteError:
            del self.words[words:], self.coordinations[coordinations:]
            return []

    def _preposition(self, word: Word, dependency: str) -> list[Node]:
        target = child(word, "pobj", "pcomp", "prep", "amod")
        if dependents.is_aside(word):
            return []
        node = self.node(word, dependency)
        node.lemma = word.lower
        if word is self._frame.gap:
            node.children.append(self._antecedent("pobj", word))
        elif target is None:
            if not dependents.can_stand_alone(word):
                raise IncompleteError
            node.dependency = "prt"
        elif target.dependency == "prep" or target.tag == "IN":
            node.children += self._preposition(target, "prep")
        elif target.index < word.index or child(target, *SUBJECTS) or is_finite(target):
            raise IncompleteError
        elif target.dependency == "pcomp" and is_verb(target):
            node.children.append(self.verb(self._choose(target), "pcomp"))
        else:
            node.children.append(self.argument(target, "pobj", together=word.lower in ("between", "among")))
        if target and not node.children:
            raise IncompleteError
        node.children += [self.node(c, "neg") for c in word.children if c.dependency == "neg" and c.index < word.index]
        return [node]

    def argument(self, word: Word, dependency: str, *, together: bool = False) -> Node:
        """A noun or adjective phrase: one conjunct of it, unless only the whole is stated."""
        if word is self._frame.gap:
            return self._antecedent(dependency, word)
        group = conjuncts(word) if word.children else []
        if len(group) < 2:
            return self._nominal(word, dependency)
        link = coordinator(group[-1])
        negative = self._frame.denied or is_negative(self._verb) or has(word, ("no",))
        if link and (
            together or has(self._verb, ("respectively",)) or link.lower == "&" or (link.lower == "or" and not negative)
        ):
            node = self._nominal(word, dependency)
            node.children += [self.node(link, "cc"), *(self._nominal(other, "conj") for other in group[1:])]
            return node
        chosen = self._choose(word)
        node = self._nominal(chosen, dependency)
        if link and link.lower == "nor":
            self.denied |= not negative
        elif chosen is not word:
            excluded = any(c.lower == "not" and c.index > word.index for c in (chosen.head or word).children)
            self.denied |= excluded or is_forgone(chosen) or node.child("neg") is not None
            node.children = [c for c in node.children if c.dependency != "neg"]
        if chosen is not word and chosen.tag in ("NN", "NNS") and not child(chosen, "det", "poss", "nummod"):
            shared = [c for c in word.children if c.tag == "PRP$" or c.lower == "no"]
            node.children += [self.node(c, c.dependency) for c in shared]
        return node

    def _choose(self, word: Word) -> Word:
        group = conjuncts(word)
        if len(group) > 1:
            self.coordinations.append(group)
        return self._choices.get(word, word)

    def _antecedent(self, dependency: str, place: Word) -> Node:
        noun = self._frame.antecedent
        if noun is None or noun.lemma in lexicon.LIGHT_NOUNS or has(noun, ("no", "any", "only", "every")):
            raise IncompleteError
        node = self._nominal(noun, dependency, described=True)
        node.children = [c for c in node.children if c.dependency not in ("neg", "case")]
        node.move_to(max(place.index, self._verb.index if dependency in COMPLEMENTS else 0) + 0.5)
        return node

    def _nominal(self, word: Word, dependency: str, *, described: bool = False) -> Node:
        node = self.node(word, dependency)
        if word.tag[0] == "V" and dependency != "xcomp":
            node.lemma = word.lower
        for dependent in word.children:
            role = dependent.dependency
            match role:
                case "det" | "predet" | "case" | "quantmod" | "prt":
                    node.children.append(self.node(dependent, role))
                case "neg" if dependent.index < word.index and not dependents.denies_nothing(dependent, word):
                    node.children.append(self.node(dependent, role))
                case "poss" if dependent is self._frame.gap:
                    owner = self._antecedent(role, dependent)
                    if owner.child("prep"):
                        raise IncompleteError
                    owner.children.append(Node("'s", "case", "POS", owner.position + 0.1, "'s"))
                    node.children.append(owner)
                case "nummod":
                    node.children += self._optional(self._modifier, dependent)
                case "compound" | "poss" | "amod" | "nmod" | "npadvmod":
                    if dependents.is_kept_modifier(dependent, word):
                        node.children.append(self._nominal(dependent, role))
                case "advmod" if dependents.is_kept_degree(dependent, word):
                    node.children.append(self._nominal(dependent, role))
                case "prep" if dependents.is_denial(dependent):
                    self.denied = True
                case "prep" if dependents.belongs_to(dependent, word, dependency) and not node.child("prep"):
                    if dependent.lower == "of" and (word.lemma in lexicon.PARTITIVES or dependency in COMPLEMENTS):
                        node.children += self._preposition(dependent, role)
                    else:
                        node.children += self._optional(self._preposition, dependent, role)
                case "xcomp" | "ccomp" if dependency in ("acomp", "oprd"):
                    node.children += self._clausal(dependent, word)
                case "acl" | "relcl" if dependency in COMPLEMENTS and is_infinitive(dependent):
                    node.children += self._optional(self._clausal, dependent, word)
                case "acl" | "relcl" if not described and needs_its_clause(word):
                    node.children.append(self._description(dependent))
        return node

    def _modifier(self, word: Word) -> list[Node]:
        return [self.argument(word, word.dependency, together=True)]

    def _description(self, clause: Word) -> Node:
        """The relative clause of a noun that means little without it: "someone who cares"."""
        subject = child(clause, *SUBJECTS)
        if not is_verb(clause) or child(clause, "conj", "ccomp") or (is_finite(clause) and not subject):
            raise IncompleteError
        if clause.head and clause.head.index < self._verb.index < clause.index:
            raise IncompleteError
        node = self.verb(clause, "relcl")
        if subject:
            node.children.append(self._clause_subject(subject, node))
        node.children += [self.node(c, "mark") for c in clause.children if c.tag == "WRB"]
        return node

    def _clause_subject(self, subject: Word, verb: Node) -> Node:
        return self.argument(subject, "nsubjpass" if verb.child("auxpass") else "nsubj", together=True)

    def _clausal(self, clause: Word, word: Word) -> list[Node]:
        """The clause that completes an adjective or noun: "able to swim"."""
        nodes = self._complement(clause, word)
        if len(nodes) > 1:
            raise IncompleteError
        return nodes
