"""The four kinds of negative sample (DISCOS, section 4.3). Triples are rows of three numbers."""

import torch
from torch import Tensor

#: Each kind's part in the loss of the negatives, which together weigh as much as the positives.
SHARES = {"RAND": 0.25, "O": 0.15, "I": 0.1, "S": 0.5}

#: Shuffles reuse the nodes of their batch, so several cost little more than one.
_SHUFFLES = 3


class NegativeSampler:
    def __init__(self, known: Tensor, nodes: int) -> None:
        self._nodes = nodes
        self._known = self._keys(known).sort().values

    def sample(self, positives: Tensor) -> dict[str, Tensor]:
        """Negatives of each kind for a batch of positives. None of them is a known triple."""
        drawn = {
            "RAND": self._random(positives),
            "O": _of_other_relations(positives),
            "I": positives.flip(1),
            "S": torch.cat([_shuffled(positives) for _ in range(_SHUFFLES)]),
        }
        return {kind: triples[~self._is_known(triples)] for kind, triples in drawn.items()}

    def _random(self, positives: Tensor) -> Tensor:
        """Any node in place of the head or the tail."""
        end = 2 * torch.randint(2, (len(positives), 1))
        return positives.scatter(1, end, torch.randint(self._nodes, end.shape))

    def _is_known(self, triples: Tensor) -> Tensor:
        keys = self._keys(triples)
        return self._known[torch.searchsorted(self._known, keys).clamp(max=len(self._known) - 1)] == keys

    def _keys(self, triples: Tensor) -> Tensor:
        head, relation, tail = triples.T
        keys: Tensor = (relation * self._nodes + head) * self._nodes + tail
        return keys


def _of_other_relations(positives: Tensor) -> Tensor:
    """Each pair under the relation of another."""
    head, relation, tail = positives.T
    return torch.stack([head, relation[torch.randperm(len(positives))], tail], dim=1)


def _shuffled(positives: Tensor) -> Tensor:
    """Each head with the tail of another triple of its relation."""
    mixed = positives[torch.randperm(len(positives))]
    heads, tails = (triples[triples[:, 1].argsort(stable=True)] for triples in (positives, mixed))
    return torch.cat([heads[:, :2], tails[:, 2:]], dim=1)
