"""Scoring triples with shipped or trained weights."""

import logging
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from aser_rdf.commonsense.neural.extra import require_extra
from aser_rdf.commonsense.neural.phrases import plain_triple
from aser_rdf.commonsense.neural.triples import checked_triples
from aser_rdf.commonsense.relations import Triple
from aser_rdf.errors import ModelError
from aser_rdf.graph.loading import chunked
from aser_rdf.graph.reader import Graph

if TYPE_CHECKING:
    from aser_rdf.commonsense.neural.model import BertSage

log = logging.getLogger(__name__)

_TRIPLES_AT_ONCE = 10_000


def score_triples(
    triples: Iterable[Sequence[str]], graph: Graph | None = None, *, weights: str | os.PathLike[str] | None = None
) -> list[float]:
    """The plausibility, from 0 to 1, of each head, relation and tail. ``graph`` supplies their neighbours.

    ``weights`` is a file of ``train_scorer``; by default ``$ASER_RDF_WEIGHTS``, else the shipped one, which also scores
    the relations that another was not trained on. Raises ``ModelError`` without the ``neural`` extra.
    """
    require_extra()
    from aser_rdf.commonsense.neural.weights import SHIPPED, read_weights

    checked = checked_triples(triples)
    path = Path(weights or os.environ.get("ASER_RDF_WEIGHTS") or SHIPPED)
    scores = _scores(read_weights(path), checked, graph)
    if rest := [triple for triple in checked if triple not in scores]:
        lacking = ", ".join(sorted({relation for _, relation, _ in rest}))
        log.info("%s was not trained on %s, for which the shipped weights are used", path, lacking)
        scores |= _scores(read_weights(SHIPPED), rest, graph)
    return [scores[triple] for triple in checked]


def _scores(model: "BertSage", triples: Iterable[Triple], graph: Graph | None) -> dict[Triple, float]:
    """Those of the relations that a model knows."""
    from aser_rdf.commonsense.neural.encoder import shared_encoder
    from aser_rdf.commonsense.neural.entailment import shared_pair_encoder
    from aser_rdf.commonsense.neural.nodes import Nodes, ends

    distinct = sorted({triple for triple in triples if triple[1] in model.relations})
    if not distinct:
        return {}
    plain = {triple: plain_triple(*triple) for triple in distinct}
    nodes = Nodes(ends(plain.values()), shared_encoder(model.encoder), graph if model.uses_graph else None)
    if nodes.dimensions != model.dimensions:
        raise ModelError(f"the encoder {model.encoder} is not the one that the weights were trained over; train anew")
    scores = []
    for chunk in chunked(distinct, _TRIPLES_AT_ONCE):
        readings = shared_pair_encoder().read(chunk) if model.entailment else None
        scores += model.scores(nodes, nodes.numbered((plain[triple] for triple in chunk), model.relations), readings)
    return dict(zip(distinct, scores, strict=True))
