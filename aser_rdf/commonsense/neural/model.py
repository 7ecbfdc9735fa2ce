"""BERTSAGE above its encoder: one GraphSAGE layer, and an output layer for each relation (DISCOS, section 4.3)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from aser_rdf.commonsense.neural.entailment import READING_SIZE
from aser_rdf.commonsense.neural.nodes import Nodes

HIDDEN = 384
RANK = 128
DROPOUT = 0.15
#: How often a node is trained on without its neighbours, so that the same weights serve without a store.
ISOLATION = 0.5
#: The weight of BERTSAGE's log-odds beside those of a triple's reading.
BESIDE_READING = 0.2


class BertSage(nn.Module):
    #: For each relation, the weights of ``features``. People's judgements set them; before that, only the first counts.
    correction: Tensor
    #: For each relation, the weights of a centred reading and a constant. Only a model with ``entailment`` has them.
    reader: Tensor
    centre: Tensor

    def __init__(self, encoder: str, dimensions: int, relations: Sequence[str], uses_graph: bool) -> None:
        super().__init__()
        self.encoder, self.dimensions, self.relations, self.uses_graph = encoder, dimensions, relations, uses_graph
        self.entailment = False
        self.sage = nn.Linear(2 * dimensions, HIDDEN)
        self.roles = nn.Linear(HIDDEN, 2 * RANK)
        # The weights of head × tail, of the head and of the tail; then of their embeddings' cosine, and a bias.
        self.output = nn.Embedding(len(relations), 3 * RANK + 2)
        with torch.no_grad():
            self.output.weight.zero_()[:, :RANK] = 1
        self.register_buffer("correction", torch.eye(1, 2 * dimensions + 3).repeat(len(relations), 1))

    def forward(self, nodes: Nodes, triples: Tensor) -> Tensor:
        """The log-odds that numbered triples are known ones rather than negative samples."""
        triples = triples.to(self.correction.device)
        numbers, places = triples[:, ::2].unique(return_inverse=True)
        embeddings = nodes.embeddings(numbers)
        as_head, as_tail = self.roles(self._represent(embeddings, nodes.aggregates(numbers))).chunk(2, dim=1)
        head, tail = as_head.index_select(0, places[:, 0]), as_tail.index_select(0, places[:, 1])
        cosine = _cosine(embeddings[places[:, 0]], embeddings[places[:, 1]])
        pair = torch.cat([head * tail, head, tail, cosine, torch.ones_like(cosine)], dim=1)
        return torch.sum(pair * self.output(triples[:, 1]), dim=-1)

    def add_entailment(self) -> None:
        """Makes room for the weights of the pair encoder's readings. Any correction is lost."""
        self.entailment = True
        count, device = len(self.relations), self.correction.device
        self.register_buffer("centre", torch.zeros(READING_SIZE, device=device))
        self.register_buffer("reader", torch.zeros(count, READING_SIZE + 1, device=device))
        self.correction = torch.eye(1, READING_SIZE + 2, device=device).repeat(count, 1)

    def centred(self, readings: Tensor) -> Tensor:
        """What ``reader`` weighs."""
        return torch.cat([readings - self.centre, torch.ones_like(readings[:, :1])], dim=1)

    @torch.no_grad()
    def features(self, nodes: Nodes, triples: Tensor, readings: Tensor | None) -> Tensor:
        """What ``correction`` weighs: the log-odds, the reading or else both embeddings and their cosine, and 1."""
        log_odds = self(nodes, triples)[:, None]
        if readings is not None:
            centred = self.centred(readings)
            read = torch.linalg.vecdot(centred, self.reader[triples[:, 1]])[:, None]
            return torch.cat([read + BESIDE_READING * log_odds, centred], dim=1)
        head, tail = nodes.embeddings(triples[:, 0]), nodes.embeddings(triples[:, 2])
        return torch.cat([log_odds, head, tail, _cosine(head, tail), torch.ones_like(log_odds)], dim=1)

    def scores(self, nodes: Nodes, triples: Tensor, readings: Tensor | None) -> list[float]:
        """The plausibility of numbered triples, from 0 to 1."""
        features = self.features(nodes, triples, readings)
        log_odds: Tensor = torch.linalg.vecdot(features, self.correction[triples[:, 1]])
        return log_odds.double().sigmoid().tolist()

    def _represent(self, embeddings: Tensor, aggregates: Tensor) -> Tensor:
        """Eq. 2."""
        if self.training:
            aggregates = aggregates * (torch.rand_like(aggregates[:, :1]) >= ISOLATION)
        # A linear layer expects components near 1 in size, and these are unit vectors.
        joined = torch.cat([embeddings, aggregates], dim=1) * self.dimensions**0.5
        return nn.functional.dropout(self.sage(joined).relu(), DROPOUT, self.training)


def _cosine(heads: Tensor, tails: Tensor) -> Tensor:
    """Stretched to about the range of log-odds."""
    return 5 * torch.sum(heads * tails, dim=-1, keepdim=True)
