"""From known and judged triples to a weights file."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from aser_rdf.commonsense.datasets import Judgement
from aser_rdf.commonsense.neural.contrasts import contrasts
from aser_rdf.commonsense.neural.extra import require_extra
from aser_rdf.commonsense.neural.phrases import plain_triple
from aser_rdf.commonsense.neural.triples import checked_triples
from aser_rdf.commonsense.relations import Triple
from aser_rdf.errors import UsageError
from aser_rdf.graph.reader import Graph

log = logging.getLogger(__name__)

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class TrainingReport:
    #: How many distinct known triples, and how many judged ones, were trained on.
    known: int
    judged: int
    relations: tuple[str, ...]
    #: ``cpu`` or ``cuda``.
    device: str


def train_scorer(
    known: Iterable[Sequence[str]],
    output: str | os.PathLike[str],
    *,
    judged: Iterable[Judgement] = (),
    graph: Graph | None = None,
    encoder: str | None = None,
    epochs: int | None = None,
    max_triples: int | None = None,
    seed: int = 0,
    cache: str | os.PathLike[str] | None = None,
    entailment: bool = False,
) -> TrainingReport:
    """Train BERTSAGE on true triples of head, relation and tail, and write weights that ``score_triples`` can use.

    ``judged`` rows, such as ``read_ckbp`` gives, then correct its output layer. ``graph`` supplies neighbours; weights
    trained without one never use any. ``encoder`` is a Hugging Face model or its folder, and is not changed. ``cache``
    is a file that keeps its embeddings for the next run. ``entailment`` adds the model that tells opposites apart, as
    the shipped weights do, and makes scoring much slower.
    """
    require_extra()
    from aser_rdf.commonsense.neural.encoder import PhraseEncoder, best_device
    from aser_rdf.commonsense.neural.entailment import PairEncoder
    from aser_rdf.commonsense.neural.fitting import fit_correction, fit_known, fit_reader, judged_rows
    from aser_rdf.commonsense.neural.weights import write_weights

    for name, value in (("epochs", epochs), ("max_triples", max_triples)):
        if value is not None and value < 1:
            raise UsageError(f"{name} must be at least 1, not {value}")
    path = _writable(Path(output))
    rows = list(judged)
    labelled = list(zip(checked_triples(row[:3] for row in rows), (row.plausible for row in rows), strict=True))
    worded = {plain_triple(*triple): triple for triple in sorted(checked_triples(known))}
    # A triple that is also judged would make the first steps look surer to the last than they are.
    positives = _sampled(worded.keys() - {plain_triple(*triple) for triple, _ in labelled}, max_triples, seed)
    labelled = _of_relations(labelled, {relation for _, relation, _ in positives})
    kept = Path(cache) if cache else None
    model = fit_known(positives, PhraseEncoder(_lasting_name(encoder or ENCODER), kept), graph, epochs, seed)
    if entailment:
        fit_reader(model, contrasts([worded[triple] for triple in positives], seed), PairEncoder(kept))
    if labelled:
        model.correction.copy_(fit_correction(*judged_rows(model, labelled, graph, kept), len(model.relations)))
    write_weights(model, path)
    return TrainingReport(len(positives), len(labelled), tuple(model.relations), best_device().type)


def _writable(path: Path) -> Path:
    """Fail before the training rather than after it."""
    if (path.exists() and not path.is_file()) or not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise UsageError(f"cannot write {path}; name a plain file in a folder that exists and that you may write to")
    return path


def _lasting_name(encoder: str) -> str:
    """A folder must be found again from wherever the weights are used."""
    return str(Path(encoder).resolve()) if Path(encoder).is_dir() else encoder


def _sampled(triples: set[Triple], limit: int | None, seed: int) -> list[Triple]:
    if not triples:
        raise UsageError("there is nothing to train on; give known triples, other than those that are judged")
    return Random(seed).sample(sorted(triples), min(limit or len(triples), len(triples)))


def _of_relations(labelled: list[tuple[Triple, bool]], relations: set[str]) -> list[tuple[Triple, bool]]:
    if others := sorted({relation for (_, relation, _), _ in labelled} - relations):
        log.info("Left out the judged triples of %s, which no known triple has", ", ".join(others))
    return [(triple, plausible) for triple, plausible in labelled if triple[1] in relations]
