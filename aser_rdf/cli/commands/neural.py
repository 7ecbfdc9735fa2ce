"""``train`` and ``score``."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

import aser_rdf
from aser_rdf.cli.groups import main
from aser_rdf.cli.options import count_option, encoding_option
from aser_rdf.cli.output import printable

log = logging.getLogger(__name__)

_FILE = click.Path(dir_okay=False, path_type=Path)

store_option = click.option(
    "--store", type=click.Path(path_type=Path), metavar="DIR", help="Take each phrase's neighbours from this store."
)
no_store_option = click.option("--no-store", is_flag=True, help="Use no neighbours, as is the default.")


@main.command()
@click.argument("file")
@click.option("--weights", type=_FILE, help="What `train` wrote.  [default: $ASER_RDF_WEIGHTS, else the shipped ones]")
@store_option
@no_store_option
@encoding_option
def score(file: str, weights: Path | None, store: Path | None, no_store: bool, encoding: str) -> None:
    """Say how plausible ConceptNet or ATOMIC triples are, by BERTSAGE and a model of entailment.

    FILE is TSV with a head, a relation and a tail on each line, or - for standard input. Every row is printed, in
    order, with a score from 0 to 1 appended. Needs the neural extra.
    """
    from aser_rdf.commonsense.neural.extra import require_extra
    from aser_rdf.commonsense.neural.triples import read_triples
    from aser_rdf.corpus import Input, spreadsheet_safe

    require_extra()
    if not (rows := list(read_triples(file, encoding))):
        log.warning("%s holds no triples", Input.of(file))
    with _optional_graph(store, no_store) as graph:
        scores = aser_rdf.score_triples((triple for triple, _ in rows), graph, weights=weights)
    for (_, cells), plausibility in zip(rows, scores, strict=True):
        print(*(spreadsheet_safe(printable(cell)) for cell in cells), f"{plausibility:.6f}", sep="\t")


@main.command()
@click.option("--atomic", metavar="FILE", multiple=True, help="Known triples: TSV, or ATOMIC v4's CSV.")
@click.option("--conceptnet", metavar="FILE", multiple=True, help="Known triples: TSV, Li et al. 2016 or the dump.")
@click.option("--judged", metavar="FILE", multiple=True, help="Rows of head, relation, tail and label, as in CKBP.")
@click.option("-o", "--output", type=_FILE, default="bertsage.safetensors", show_default=True, help="The weights.")
@store_option
@no_store_option
@click.option(
    "--encoder",
    metavar="NAME",
    help="A Hugging Face model or its folder.  [default: sentence-transformers/all-MiniLM-L6-v2]",
)
@click.option("--entailment", is_flag=True, help="Add the model that tells opposites apart. It is much slower.")
@count_option("--epochs", "[default: 5, and more for few triples]")
@count_option("--max-triples", "Train on a sample of the known triples.")
@click.option("--seed", type=click.IntRange(0, 2**63), metavar="N", default=0, show_default=True, help="For sampling.")
@click.option("--cache", type=_FILE, help="Keep the encoder's embeddings here for the next run.")
@encoding_option
def train(
    atomic: tuple[str, ...],
    conceptnet: tuple[str, ...],
    judged: tuple[str, ...],
    output: Path,
    store: Path | None,
    no_store: bool,
    encoding: str,
    **options: Any,
) -> None:
    """Train BERTSAGE on your own triples, on a GPU if there is one.

    Each kind of file may be repeated. `score --weights` takes the result, and the converters take it from
    $ASER_RDF_WEIGHTS. Needs the neural extra.
    """
    from aser_rdf.commonsense.neural.extra import require_extra
    from aser_rdf.commonsense.neural.triples import read_judged, read_known

    require_extra()
    if not (atomic or conceptnet):
        raise click.UsageError("name the triples to learn from with --atomic FILE or --conceptnet FILE")
    known, rows = read_known(atomic, conceptnet, encoding), read_judged(judged, encoding)
    with _optional_graph(store, no_store) as graph:
        report = aser_rdf.train_scorer(known, output, judged=rows, graph=graph, **options)
    print(f"Trained on {report.known:,} known and {report.judged:,} judged triples, on the {report.device}.")
    print(f"Wrote {printable(str(output))}, for {', '.join(report.relations)}.")


@contextmanager
def _optional_graph(store: Path | None, no_store: bool) -> Iterator["aser_rdf.Graph | None"]:
    """Neighbours have shown no gain, so the default store is not asked for them."""
    if store and no_store:
        raise click.UsageError("--store and --no-store exclude each other")
    if not store:
        yield None
        return
    with aser_rdf.open_graph(store) as graph:
        log.info("Taking neighbours from %s", graph.path)
        yield graph
