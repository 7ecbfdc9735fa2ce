"""The steps of training: BERTSAGE and the reader on known triples against false ones, then on judged triples."""

import math
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import softplus

from aser_rdf import progress
from aser_rdf.commonsense.neural.encoder import PhraseEncoder, best_device
from aser_rdf.commonsense.neural.entailment import VERDICTS, PairEncoder
from aser_rdf.commonsense.neural.model import BertSage
from aser_rdf.commonsense.neural.negatives import SHARES, NegativeSampler
from aser_rdf.commonsense.neural.neighbours import sample_events
from aser_rdf.commonsense.neural.nodes import Nodes, ends
from aser_rdf.commonsense.neural.phrases import plain_triple
from aser_rdf.commonsense.relations import Triple
from aser_rdf.graph.reader import Graph

EPOCHS = 5
#: A small training set gets more epochs, up to this many steps.
FEWEST_STEPS = 200
BATCH = 512
RATE = 4e-3
WEIGHT_DECAY = 0.1
#: For so many known triples, one event of the graph joins the nodes that random negatives are drawn from.
TRIPLES_PER_EVENT = 50

#: The L2 penalties of the weights that all relations share in a regression, and of each one's own.
SHARED_PENALTY, OWN_PENALTY = 4.0, 8.0
#: What the pair encoder's own verdict adds to the fitted weights. It knows negation, which known triples seldom hold.
_VERDICT_WEIGHTS = {"entailment": 0.2, "contradiction": -0.2}


def fit_known(
    known: Sequence[Triple], encoder: PhraseEncoder, graph: Graph | None, epochs: int | None, seed: int
) -> BertSage:
    """A model that tells plain triples from negative samples."""
    events = sample_events(graph, len(known) // TRIPLES_PER_EVENT) if graph else []
    nodes = Nodes([*ends(known), *events], encoder, graph)
    relations = sorted({relation for _, relation, _ in known})
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        model = BertSage(encoder.name, nodes.dimensions, relations, uses_graph=bool(graph)).to(best_device())
        _descend(model, nodes, nodes.numbered(known, relations), epochs)
    return model.eval()


def _descend(model: BertSage, nodes: Nodes, positives: Tensor, epochs: int | None) -> None:
    batches = math.ceil(len(positives) / BATCH)
    epochs = epochs or max(EPOCHS, math.ceil(FEWEST_STEPS / batches))
    sampler = NegativeSampler(positives, len(nodes))
    optimiser = torch.optim.AdamW(model.parameters(), RATE, weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, epochs * batches)
    with progress.task("Training", epochs * batches) as advance:
        for _ in range(epochs):
            for batch in positives[torch.randperm(len(positives))].tensor_split(batches):
                optimiser.zero_grad()
                _loss(model, nodes, batch, sampler.sample(batch)).backward()
                optimiser.step()
                schedule.step()
                advance(1)


def _loss(model: BertSage, nodes: Nodes, positives: Tensor, negatives: dict[str, Tensor]) -> Tensor:
    """Cross-entropy, in which each kind of negative has its share."""
    groups = [positives, *negatives.values()]
    true, *false = model(nodes, torch.cat(groups)).split([len(group) for group in groups])
    losses = (SHARES[kind] * softplus(each).mean() for kind, each in zip(negatives, false, strict=True) if len(each))
    return sum(losses, softplus(-true).mean())


def fit_reader(model: BertSage, contrasts: Sequence[tuple[Triple, bool]], pairs: PairEncoder) -> None:
    """Gives a model the weights by which the pair encoder's readings tell true triples from false ones."""
    triples, true = zip(*contrasts, strict=True)
    readings = pairs.read(triples)
    relations = torch.tensor([model.relations.index(relation) for _, relation, _ in triples])
    model.add_entailment()
    model.centre.copy_(readings.mean(dim=0))
    features = model.centred(readings).cpu()
    start = torch.zeros(1, features.shape[1])
    model.reader.copy_(_regression(features, relations, torch.tensor(true), len(model.relations), start))
    for verdict, weight in _VERDICT_WEIGHTS.items():
        model.reader[:, VERDICTS.index(verdict)] += weight


def judged_rows(
    model: BertSage, judged: Sequence[tuple[Triple, bool]], graph: Graph | None, cache: Path | None
) -> tuple[Tensor, Tensor, Tensor]:
    """The features, the relations' numbers and the labels of triples that were judged."""
    triples, plausible = zip(*judged, strict=True)
    plain = [plain_triple(*triple) for triple in triples]
    nodes = Nodes(ends(plain), PhraseEncoder(model.encoder, cache), graph if model.uses_graph else None)
    numbered = nodes.numbered(plain, model.relations)
    readings = PairEncoder(cache).read(triples) if model.entailment else None
    return model.features(nodes, numbered, readings).cpu(), numbered[:, 1], torch.tensor(plausible)


def fit_correction(features: Tensor, relations: Tensor, plausible: Tensor, count: int) -> Tensor:
    """``BertSage.correction`` for ``count`` relations. One without judgements gets none."""
    return _regression(features, relations, plausible, count, unchanged=torch.eye(1, features.shape[1]))


def _regression(features: Tensor, relations: Tensor, plausible: Tensor, count: int, unchanged: Tensor) -> Tensor:
    """Each relation's weights by logistic regression, with a penalty for leaving ``unchanged``."""
    judged, places = relations.unique(return_inverse=True)
    shared = torch.zeros_like(unchanged, requires_grad=True)
    own = torch.zeros(len(judged), features.shape[1], requires_grad=True)
    signs, weights = 1 - 2 * plausible.float(), _balancing(relations, plausible)
    optimiser = torch.optim.LBFGS([shared, own], max_iter=200, history_size=20, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        log_odds = (features @ (unchanged + shared + own).T).gather(1, places[:, None])[:, 0]
        penalty = SHARED_PENALTY * shared.square().sum() + OWN_PENALTY * own.square().sum()
        total = weights @ softplus(signs * log_odds) + penalty / 2
        total.backward()
        return total

    optimiser.step(loss)
    return unchanged.repeat(count, 1).index_add(0, judged, (shared + own).detach())


def _balancing(relations: Tensor, plausible: Tensor) -> Tensor:
    """Row weights under which both labels of a relation weigh the same.

    How often a relation was accepted says more about how its rows were drawn than about any triple.
    """
    groups = 2 * relations + plausible
    sizes = groups.bincount(minlength=int(groups.max()) + 2)
    return 2 * sizes[groups ^ 1] / (sizes[groups] + sizes[groups ^ 1])
