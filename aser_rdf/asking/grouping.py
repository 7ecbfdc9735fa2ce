"""``group``: the events that share a gist, and the edges between them, written as the ``groups`` layer."""

import logging
from dataclasses import asdict, dataclass
from pathlib import Path

from aser_rdf.asking.gists import Gist
from aser_rdf.asking.index import Index, open_index
from aser_rdf.asking.vocabulary import Vocabulary
from aser_rdf.corpus.inputs import Input, InputLike
from aser_rdf.english.spelling import terms
from aser_rdf.errors import InputError
from aser_rdf.graph.folder import StorePath
from aser_rdf.graph.groups import LAYER, sum_groups
from aser_rdf.graph.iris import content_id
from aser_rdf.graph.layers import LayerWriter, stage_layer
from aser_rdf.graph.rdf_files import read_quads
from aser_rdf.graph.reader import Graph
from aser_rdf.graph.scans import scan_tables
from aser_rdf.graph.tables import count_rows, create_table, fetch_rows, run_script
from aser_rdf.graph.transaction import transaction

log = logging.getLogger(__name__)

_WORDS = "SELECT DISTINCT unnest(split(label, ' ')) FROM eventualities"
_MEMBERS = "SELECT id, key FROM events JOIN frames ON frames.number = events.frame"
_WORDINGS = "SELECT key, wording FROM groups JOIN events ON events.number = groups.event"


@dataclass(frozen=True)
class GroupReport:
    """What ``group`` made."""

    eventualities: int
    groups: int
    #: The edges between groups.
    relations: int


def group(*, store: StorePath = None, vocabulary: InputLike | None = None, encoding: str = "utf-8") -> GroupReport:
    """Add the layer of groups, each of which holds the wordings of one event, in place of any earlier one.

    ``vocabulary`` is an RDF file. The labels of each of its SKOS concepts count as one word, here and in ``ask``.
    Raises ``InputError`` if it has no concept with several English labels.
    """
    source = None if vocabulary is None else Input.of(vocabulary)
    with transaction(store) as change:
        graph = change.graph
        used = _read_vocabulary(source, encoding, graph) if source else Vocabulary()
        index = open_index(graph, used)
        settings = {"vocabulary": source and source.name, "labels": used.concepts, "encoder": bool(index.encoder)}
        with stage_layer(change, LAYER, settings) as writer:
            report = _write(writer, graph, index)
        change.commit()
    return report


def _read_vocabulary(source: Input, encoding: str, graph: Graph) -> Vocabulary:
    """Only the concepts that the corpus speaks of, since the store keeps them and a thesaurus may be huge."""
    whole = Vocabulary.from_quads(read_quads(source, encoding))
    if not whole.concepts:
        raise InputError(f"{source}: has no concept with both an English skos:prefLabel and a skos:altLabel to merge")
    with scan_tables(graph) as database:
        used = whole.within({term for (word,) in fetch_rows(database, _WORDS) for term in terms(word)})
    level = logging.INFO if used.concepts else logging.WARNING
    sizes = len(used.concepts), len(whole.concepts)
    log.log(level, "%s: the events use %d of its %d concepts with several labels", source, *sizes)
    return used


def _write(writer: LayerWriter, graph: Graph, index: Index) -> GroupReport:
    members = [(identifier, content_id(key)) for identifier, key in index.rows(_MEMBERS)]
    groups = [(content_id(key), wording, Gist.from_key(key).negated) for key, wording in index.rows(_WORDINGS)]
    with scan_tables(graph, writer.scratch) as database:
        create_table(database, "members", members, id=str, of_group=str)
        create_table(database, "groups", groups, id=str, label=str, negated=bool)
        sum_groups(database)
        run_script(database, Path(__file__).with_suffix(".sql"))
        report = GroupReport(*(count_rows(database, table) for table in ("members", "groups", "group_relations")))
        writer.add_rows(database, "FROM group_triples")
    writer.layer.counts = asdict(report)
    return report
