"""What in a graph can be linked: its words, its phrases, its names and the categories in its concepts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from pyoxigraph import NamedNode

from aser_rdf import progress
from aser_rdf.concepts.wordnet import PartOfSpeech, part_of_speech
from aser_rdf.graph.iris import content_id
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import load_query
from aser_rdf.graph.sparql import python_rows, python_value
from aser_rdf.graph.tables import connect
from aser_rdf.graph.vocabulary import ASER

#: A word's parts of speech are read from this many of its tokens, since "be" alone may have millions.
TOKENS_SAMPLED = 40

Kind = Literal["word", "phrase", "name", "category"]


@dataclass(frozen=True, slots=True)
class Entry:
    """A text to look up, in lower case and uninflected, and the nodes that get its links."""

    kind: Kind
    text: str
    part_of_speech: PartOfSpeech
    #: The word or the phrase; for a category, the concepts that hold it.
    nodes: tuple[NamedNode, ...]
    #: How much of a word's use is in this part of speech.
    share: float = 1.0
    #: A name's OntoNotes type.
    entity_type: str = ""
    #: The ids of the eventualities that hold a phrase or a name.
    eventualities: tuple[str, ...] = ()


def find_entries(graph: Graph, min_frequency: int, scratch: Path) -> list[Entry]:
    """The entries that at least ``min_frequency`` eventualities or concepts hold, in a fixed order."""
    with progress.task("Finding words and phrases"):
        entries = [
            *_words(graph, min_frequency),
            *_phrases(graph, min_frequency, scratch),
            *_categories(graph, min_frequency),
        ]
    return sorted(entries, key=lambda entry: (entry.text, entry.kind, entry.part_of_speech, entry.entity_type))


def _words(graph: Graph, min_frequency: int) -> Iterator[Entry]:
    find = graph.database.quads_for_pattern
    for word, label in graph.select("SELECT ?word ?label { ?word a aser:Word ; rdfs:label ?label }"):
        tokens = [quad.subject for quad in islice(find(None, ASER.word, word), max(TOKENS_SAMPLED, min_frequency))]
        if len(tokens) < min_frequency:
            continue
        tags = [python_value(quad.object) for token in tokens for quad in find(token, ASER.tag, None)]
        # A proper noun is linked as part of its name.
        uses = Counter(part_of_speech(tag) for tag in tags if not tag.startswith("NNP"))
        for use, count in uses.items():
            if use:
                yield Entry("word", label.value, use, (word,), count / len(tags))


def _phrases(graph: Graph, min_frequency: int, scratch: Path) -> Iterator[Entry]:
    arcs = " UNION ".join(
        f'{{ ?head aser:{label} ?token BIND ("{label}" AS ?label) }}' for label in ("amod", "compound", "nummod", "prt")
    )
    queries = {
        "labels": "SELECT ?node ?label { ?node a aser:Eventuality ; rdfs:label ?label }",
        "arcs": f"SELECT ?head ?token ?label {{ {arcs} }}",
        "of_phrases": 'SELECT ?head ?of ?token { ?word rdfs:label "of" . ?of aser:word ?word ; aser:pobj ?token .'
        " ?head aser:prep ?of ; aser:tag ?tag FILTER (?tag IN ('NN', 'NNS')) }",
        "entities": "SELECT ?token ?type { ?token aser:entityType ?type }",
    }
    with connect(scratch) as database:
        for table, query in queries.items():
            load_query(database, graph, table, query)
        sql = Path(__file__).with_name("phrases.sql").read_text(encoding="utf-8")
        for text, use, entity_type, holders in database.execute(sql, [min_frequency]).fetchall():
            node = graph.iris.mint("phrase", content_id(text, use, entity_type))
            kind: Kind = "name" if entity_type else "phrase"
            yield Entry(kind, text, use, (node,), entity_type=entity_type, eventualities=tuple(holders))


def _categories(graph: Graph, min_frequency: int) -> Iterator[Entry]:
    """The capitalised words of concepts' labels, such as ``Beverage`` and ``Fast-Food``."""
    holders: dict[str, set[str]] = defaultdict(set)
    query = "SELECT ?concept ?label { ?concept a aser:ConceptualizedEventuality ; rdfs:label ?label }"
    for concept, label in python_rows(graph.select(query)):
        for word in label.split():
            if word[0].isupper() and not re.fullmatch(r"Person[A-Z]\d*", word):
                holders[word.lower().replace("-", " ")].add(concept)
    for text, concepts in holders.items():
        if len(concepts) >= min_frequency:
            yield Entry("category", text, "n", tuple(map(NamedNode, sorted(concepts))))
