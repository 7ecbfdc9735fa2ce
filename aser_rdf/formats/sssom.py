"""The links as SSSOM TSV (https://w3id.org/sssom/): a YAML header, then one mapping a row."""

import csv
import json
import re

from aser_rdf.corpus import spreadsheet_safe
from aser_rdf.formats.output import Export, text_output
from aser_rdf.graph.reader import Graph
from aser_rdf.linking.conceptnet import CONCEPTNET
from aser_rdf.linking.links import SEMAPV, read_links
from aser_rdf.linking.synsets import INTERLINGUAL_INDEX, PRINCETON, WIKIDATA

COLUMNS = (
    "subject_id", "subject_label", "predicate_id", "object_id", "object_label", "mapping_justification", "confidence",
    "comment",
)  # fmt: skip

_KNOWN_PREFIXES = {
    "pwn30": PRINCETON,
    "ili": INTERLINGUAL_INDEX,
    "wd": WIKIDATA,
    "dbr": "http://dbpedia.org/resource/",
    "conceptnet": f"{CONCEPTNET}/c/en/",
    "conceptnet_assertion": f"{CONCEPTNET}/a/",
    "semapv": SEMAPV.iri,
}


class _Curies:
    """SSSOM wants a prefix for every IRI, so one is made up for each namespace that has none."""

    def __init__(self, prefixes: dict[str, str]) -> None:
        self._prefixes = {namespace: prefix for prefix, namespace in prefixes.items()}
        self._known = re.compile("|".join(map(re.escape, sorted(self._prefixes, key=len, reverse=True))))
        self.used: dict[str, str] = {}

    def __call__(self, iri: str) -> str:
        known = self._known.match(iri)
        namespace = known[0] if known else re.sub(r"[^/#:]*[/#:]?$", "", iri) or iri
        prefix = self._prefixes.setdefault(namespace, f"ns{len(self.used) + 1}")
        self.used[prefix] = namespace
        return f"{prefix}:{iri.removeprefix(namespace)}"


def write_sssom(graph: Graph, export: Export) -> None:
    links = [each for each in read_links(graph) if each.confidence >= (export.min_score or 0)]
    links.sort(key=lambda each: (each.subject_label, -each.confidence, each.subject, each.object))
    curie = _Curies(graph.prefixes | _KNOWN_PREFIXES)
    rows = [
        (
            curie(each.subject),
            _cell(each.subject_label),
            curie(each.predicate),
            curie(each.object),
            _cell(each.object_label),
            curie(SEMAPV[each.justification].value),
            each.confidence,
            "ambiguous" if each.ambiguous else "",
        )
        for each in links
    ]
    # A JSON string is a YAML string too.
    header = [
        "curie_map:",
        *(f"  {prefix}: {json.dumps(namespace)}" for prefix, namespace in sorted(curie.used.items())),
        f"mapping_set_id: {json.dumps(graph.iris.mint('dataset', 'links').value)}",
        "license: https://w3id.org/sssom/license/unspecified",
        "mapping_tool: aser-rdf",
    ]
    with text_output(export.path) as output:
        output.writelines(f"# {line}\n" for line in header)
        csv.writer(output, dialect="excel-tab", lineterminator="\n").writerows([COLUMNS, *rows])


def _cell(label: str) -> str:
    return spreadsheet_safe(" ".join(label.split()))
