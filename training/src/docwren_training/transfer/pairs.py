"""Examples with their states as they leave the frozen layers, which every run shares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TypeVar

import torch
from torch import Tensor
from torch.nn import functional

from ..pinnet.backbone import Backbone
from ..pinnet.config import Config
from ..pinnet.examples import Example
from ..pinnet.modules import Weights
from ..pinnet.rows import read_prefix, read_tokens, shared_tokens, tuned_prefix
from ..pinnet.state import State
from ..pinnet.trainer import Trainer

PACK = 16

Item = TypeVar("Item")


def packs_of(items: Sequence[Item], size: int = PACK) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


@dataclass(frozen=True)
class Pairs:
    examples: Sequence[Example]
    prefix: Tensor
    states: dict[str, Tensor]
    """By an example's id: from the prefix's end to its last token but one."""

    @classmethod
    @torch.no_grad()
    def read(cls, backbone: Backbone, examples: Sequence[Example]) -> "Pairs":
        rows, prefix = read_prefix(backbone, shared_tokens(examples))
        states: dict[str, Tensor] = {}
        for pack in packs_of(sorted(examples, key=lambda example: len(example.tokens))):
            tokens = [example.tokens[len(prefix) : -1] for example in pack]
            parts = read_tokens(rows.followed_by(len(pack)), tokens).split([len(some) for some in tokens])
            states |= {example.id: part for example, part in zip(pack, parts, strict=True)}
        return cls(examples, prefix, states)

    def summed_loss(self, backbone: Backbone, w: Weights, pack: Sequence[Example]) -> Tensor:
        states = [self.states[example.id] for example in pack]
        lengths = [len(some) for some in states]
        starts = zip(accumulate(lengths, initial=-len(self.prefix)), pack, strict=False)
        scored = [start + position - 1 for start, example in starts for position in example.scored]
        rows = tuned_prefix(backbone, w, self.prefix).followed_by(len(pack))
        logits = backbone.logits(rows.read(torch.cat(states), lengths, scored))
        targets = [example.tokens[position] for example in pack for position in example.scored]
        return functional.cross_entropy(logits, logits.new_tensor(targets, dtype=torch.long), reduction="sum")


class PairTrainer(Trainer):
    """Takes the same steps as the writer's trainer, without the frozen layers' work. It knows nothing of references."""

    def __init__(self, config: Config, backbone: Backbone, state: State, pairs: Pairs) -> None:
        super().__init__(config, backbone, state)
        self.pairs = pairs

    def _summed_losses(self, pack: Sequence[Example]) -> Tensor:
        return functional.pad(self.pairs.summed_loss(self.backbone, self.state.weights, pack)[None], (0, 1))
