"""The one place that mints data IRIs and takes them apart.

An IRI is ``<base><kind>/<id>``. The id is a hash of the thing's content, so the same text gives the same IRI on any
machine, and no text ever needs escaping. Tokens and relations join the ids of what they belong to:

    eventuality/3f0c...            token/3f0c...-0            relation/3f0c...-Reason-91ab...
"""

import hashlib
import json
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from pyoxigraph import NamedNode

from aser_rdf.errors import UsageError
from aser_rdf.graph.declarations import ATTACHED, LAYER_KINDS
from aser_rdf.model import Eventuality

DEFAULT_BASE_IRI = "https://w3id.org/aser-rdf/id/"

#: 80 bits: a billion nodes collide with a probability below one in a million.
ID_LENGTH = 20

#: The kinds of the observed graph and its description, and then those that layers declare.
KINDS = ("eventuality", "token", "word", "relation", "passage", "mention", "document", "field", "dataset", *LAYER_KINDS)

#: DuckDB macros that take apart the terms of an imported file, whose base IRI is in the variable ``file_base``.
FILE_MACROS = f"""
    CREATE MACRO base_of(term) AS regexp_extract(term, '^<(.*[/#:])eventuality/[0-9a-f]{{{ID_LENGTH}}}>$', 1);
    CREATE MACRO path_of(term) AS CASE
        WHEN starts_with(term, '<' || getvariable('file_base')) THEN term[len(getvariable('file_base')) + 2:-2]
    END;
    CREATE MACRO kind_of(term) AS nullif(regexp_extract(path_of(term), '^({"|".join(KINDS)})/', 1), '');
    CREATE MACRO own_id(term, kind) AS
        nullif(regexp_extract(path_of(term), '^' || kind || '/([0-9a-f]{{{ID_LENGTH}}})$', 1), '');
"""

_JSON = json.JSONEncoder(separators=(",", ":"), sort_keys=True)


def content_id(*parts: object) -> str:
    """A hash of any JSON values."""
    return _digest(_JSON.encode(parts))


def eventuality_id(eventuality: Eventuality) -> str:
    """Lemmas and their dependencies identify an eventuality; the label stands in where it has no parse."""
    if not eventuality.tokens:
        return content_id(eventuality.label)
    return content_id(*(token[:3] for token in eventuality.tokens))


@lru_cache(maxsize=1024)
def field_name(column: str) -> str:
    """What follows ``field:`` for a column. It is a name in SPARQL, Turtle and XML alike, whatever the column holds."""
    kept = (each if _is_name_character(each) else " " for each in unicodedata.normalize("NFKC", column))
    name = "_".join(filter(None, (word.strip(".-") for word in "".join(kept).split())))
    if name.count(".") > 1:  # Oxigraph's SPARQL parser takes only one in a prefixed name.
        name = name.replace(".", "_")
    return name if name[:1].isalpha() or name.startswith("_") else f"_{name}"


def _is_name_character(character: str) -> bool:
    is_letter = unicodedata.category(character)[0] in "LM" and ord(character) <= 0xFFFF
    return is_letter or character in "0123456789_.-"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:ID_LENGTH]


@dataclass(frozen=True)
class Iris:
    """The IRIs of one store."""

    base: str = DEFAULT_BASE_IRI

    def __post_init__(self) -> None:
        try:
            NamedNode(self.base)
        except ValueError as error:
            raise UsageError(f"the base IRI {self.base!r} is not an absolute IRI ({error})") from None
        if not self.base.endswith(("/", "#", ":")):
            raise UsageError(f"the base IRI {self.base!r} must end in '/', '#' or ':', as in {self.base}/")

    @classmethod
    def of(cls, iri: str) -> "Iris":
        """Those of the store that minted an IRI, which may be a remote one."""
        return cls(re.sub(r"[a-z]+/[^/]*$", "", iri))

    def mint(self, kind: str, identifier: str) -> NamedNode:
        return NamedNode(f"{self.base}{kind}/{identifier}")

    def eventuality(self, eventuality: Eventuality) -> NamedNode:
        return self.mint("eventuality", eventuality_id(eventuality))

    def word(self, lemma: str) -> NamedNode:
        return self.mint("word", _digest(lemma))

    def edge(self, kind: str, head: NamedNode, relation_type: str, tail: NamedNode) -> NamedNode:
        return self.mint(kind, f"{self.id_of(head)}-{relation_type}-{self.id_of(tail)}")

    @staticmethod
    def id_of(node: NamedNode | str) -> str:
        return (node if isinstance(node, str) else node.value).rpartition("/")[2]

    @classmethod
    def edge_parts(cls, edge: str) -> tuple[str, str, str]:
        """The id of an edge's head, its type, and the id of its tail."""
        identifier = cls.id_of(edge)
        return identifier[:ID_LENGTH], identifier[ID_LENGTH + 1 : -ID_LENGTH - 1], identifier[-ID_LENGTH:]

    def relative(self, iri: str) -> str:
        """An IRI of this store as ``<kind>/<id>``."""
        return iri.removeprefix(self.base)

    def resolve(self, relative: str) -> NamedNode:
        return NamedNode(self.base + relative)

    def is_minted(self, iri: str) -> bool:
        """Whether it is of the graph or a derived layer, rather than of an attached file or another vocabulary."""
        kind, slash, _ = self.relative(iri).partition("/")
        return iri.startswith(self.base) and bool(slash) and kind in KINDS and kind != ATTACHED

    def is_a(self, kind: str, iri: str) -> bool:
        return iri.startswith(f"{self.base}{kind}/")

    @property
    def prefixes(self) -> dict[str, str]:
        return {kind: f"{self.base}{kind}/" for kind in KINDS}

    @property
    def sql_macros(self) -> str:
        """The same scheme for DuckDB, as macros that give N-Triples terms."""
        base = self.base.replace("'", "''")
        return f"""
            CREATE MACRO iri(kind, id) AS '<{base}' || kind || '/' || id || '>';
            CREATE MACRO iri_start(kind) AS '<{base}' || kind || '/';
            CREATE MACRO word_iri(lemma) AS iri('word', left(sha256(lemma), {ID_LENGTH}));
            CREATE MACRO partial_id(head, type, tail) AS
                left(sha256(concat_ws(chr(10), head, type, tail)), {ID_LENGTH});
            CREATE MACRO token_iri(eventuality, place) AS iri('token', eventuality || '-' || place);
            CREATE MACRO mention_iri(eventuality, passage) AS iri('mention', eventuality || '-' || passage);
            CREATE MACRO relation_id(head, type, tail) AS head || '-' || type || '-' || tail;
            CREATE MACRO relation_iri(head, type, tail) AS iri('relation', relation_id(head, type, tail));
            CREATE MACRO instance_iri(concept, eventuality) AS iri('instance', concept || '-' || eventuality);
            -- The ids that an edge's or an instance link's IRI joins.
            CREATE MACRO id_parts(term) AS split(split_part(rtrim(term, '>'), '/', -1), '-');
        """
