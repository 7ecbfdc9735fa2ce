"""Reading eventualities as clauses."""

from collections.abc import Iterable
from functools import cache

from pyoxigraph import NamedNode

from aser_rdf.commonsense.atomic.clauses import ClauseParts, analyse, analyse_thing, is_promising
from aser_rdf.commonsense.atomic.implied import lacks_subject, names_ailment, pronoun_for, said_of
from aser_rdf.commonsense.atomic.parsing import parse_sentences
from aser_rdf.concepts.persons import subject_of
from aser_rdf.graph.edges import value_of
from aser_rdf.graph.nodes import read_tokens
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import ScannedEdge
from aser_rdf.graph.vocabulary import ASER, RDFS
from aser_rdf.model import Eventuality, RelationType

_CAUSAL = (RelationType.RESULT, RelationType.REASON, RelationType.PREVENTION)


class ClauseReader:
    """Takes apart those of some eventualities, given with their IRIs, that are asked for."""

    def __init__(self, graph: Graph, eventualities: Iterable[tuple[str, Eventuality]]) -> None:
        given = dict(eventualities)
        # The nodes of an edge list have only a label.
        labels = {iri: each.label for iri, each in given.items() if not each.tokens and is_promising(each.label)}
        parsed = parse_sentences(labels.values(), graph.manifest.settings.model)
        self._parsed = {iri: each for iri, each in given.items() if each.tokens}
        self._parsed |= {iri: parsed[label] for iri, label in labels.items() if label in parsed}
        self.clause, self._said_of = cache(self._clause), cache(self._clause_about)
        self._is_personal = cache(self._has_person_or_ailment)

    def ends(self, edge: ScannedEdge) -> tuple[ClauseParts, ClauseParts] | None:
        """An edge's head and tail, if ATOMIC could hold both. One that names nobody is said of the other's subject."""
        iris = {edge.head, edge.tail}
        if not (iris <= self._parsed.keys() and any(map(self._is_personal, iris))):
            return None
        head, tail = self._end(edge.head, edge.tail, edge.type), self._end(edge.tail, edge.head, edge.type)
        if not head and tail and edge.type is RelationType.PREVENTION:
            head = analyse_thing(self._parsed[edge.head].tokens, self._parsed[edge.head].surface)
        return (head, tail) if head and tail else None

    def _end(self, iri: str, other: str, relation_type: RelationType) -> ClauseParts | None:
        if not self._names_nobody(iri):
            return self.clause(iri)
        if (clause := self.clause(other)) and clause.agent:
            return self._said_of(pronoun_for(clause.agent.person), iri)
        # "Eating raw meat causes diarrhea" is about anybody, unlike "heating water causes expansion".
        is_about_health = any(names_ailment(self._parsed[end].tokens) for end in (iri, other))
        is_general = relation_type in _CAUSAL and self._names_nobody(other) and is_about_health
        return self._said_of("you", iri) if is_general else None

    def _has_person_or_ailment(self, iri: str) -> bool:
        tokens = self._parsed[iri].tokens
        return subject_of(tokens) is not None or names_ailment(tokens)

    def _names_nobody(self, iri: str) -> bool:
        tokens = self._parsed[iri].tokens
        return lacks_subject(tokens) or names_ailment(tokens)

    def _clause(self, iri: str) -> ClauseParts | None:
        said = self._parsed.get(iri)
        return analyse(said.tokens, said.surface) if said else None

    def _clause_about(self, pronoun: str, iri: str) -> ClauseParts | None:
        return said_of(pronoun, self._parsed[iri])


def read_clause(graph: Graph, iri: str) -> ClauseParts | None:
    label, surface = (value_of(graph, iri, predicate) for predicate in (RDFS.label, ASER.surfaceForm))
    eventuality = Eventuality(label or "", tokens=read_tokens(graph, NamedNode(iri)), surface=surface)
    return ClauseReader(graph, [(iri, eventuality)]).clause(iri)
