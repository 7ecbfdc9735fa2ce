"""The layers that a store can have. Everything that lists, orders or names layers reads this table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from aser_rdf.errors import UsageError

ATTACHED = "attached"
#: A layer's name becomes part of a file's name and of an IRI.
MEMBER_NAME = re.compile(r"[\w-]{1,50}")


@dataclass(frozen=True)
class LayerDeclaration:
    name: str
    #: What follows ``aser-rdf`` to make the layer.
    command: str
    #: The layers that it always reads, beside the observed graph. It is stale once any of these changes.
    reads: tuple[str, ...] = ()
    #: The kinds of IRI that its nodes have. Each is a prefix in queries and exports, and a path of the server.
    kinds: tuple[str, ...] = ()
    #: Whether it is derived from the observed graph, and so goes stale with it.
    is_derived: bool = True
    #: Whether a store can have any number of it, each named ``<name>-<member>``.
    is_family: bool = False
    #: Whether it may say anything of any node. The triples of the other layers are theirs alone, and name no token.
    is_open: bool = False

    def covers(self, name: str) -> bool:
        family, _, member = name.partition("-")
        return family == self.name and bool(MEMBER_NAME.fullmatch(member)) if self.is_family else name == self.name


#: A layer stands after every one that it may read.
_DECLARATIONS = (
    LayerDeclaration(ATTACHED, "attach FILE", kinds=(ATTACHED,), is_derived=False, is_family=True, is_open=True),
    LayerDeclaration("concepts", "conceptualize", kinds=("concept", "instance")),
    LayerDeclaration("groups", "group", kinds=("group",)),
    LayerDeclaration("partial", "aggregate", kinds=("partial",)),
    LayerDeclaration("conceptnet", "convert conceptnet", kinds=("assertion",)),
    LayerDeclaration("atomic", "convert atomic", kinds=("assertion",)),
    LayerDeclaration("links", "link", reads=("concepts",), kinds=("link", "phrase")),
    LayerDeclaration("entailments", "reason", reads=("concepts",), kinds=("derived", "rule"), is_open=True),
    LayerDeclaration("predictions", "reason --predict", kinds=("derived", "rule")),
)

LAYERS = {layer.name: layer for layer in _DECLARATIONS}
LAYER_NAMES = ", ".join(f"{layer.name}-NAME" if layer.is_family else layer.name for layer in _DECLARATIONS)
LAYER_KINDS = tuple(dict.fromkeys(kind for layer in _DECLARATIONS for kind in layer.kinds))


def declaration_of(name: str) -> LayerDeclaration:
    for layer in _DECLARATIONS:
        if layer.covers(name):
            return layer
    raise UsageError(f"unknown layer {name!r}; the layers are {LAYER_NAMES}")


def check_layer_name(name: str) -> str:
    declaration_of(name)
    return name


def in_order(names: Iterable[str]) -> list[str]:
    """Each layer after those that it may have read."""
    return sorted(names, key=lambda name: (_DECLARATIONS.index(declaration_of(name)), name))


def layers_before(name: str) -> list[str]:
    """The layers and families that this one may read."""
    return list(LAYERS)[: list(LAYERS).index(name)]
