"""Examples with their states as they leave the frozen layers, which every run shares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile
from typing import TypeVar

import torch
from torch import Tensor
from torch.nn import functional

from ..layout import tuned_layers
from ..pinnet.backbone import Backbone
from ..pinnet.config import Config
from ..pinnet.examples import Example
from ..pinnet.modules import Weights
from ..pinnet.state import State
from ..pinnet.trainer import Trainer
from .rows import Rows

PACK = 16

Item = TypeVar("Item")


def packs_of(items: Sequence[Item], size: int = PACK) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def shared_tokens(examples: Sequence[Example]) -> list[int]:
    """The prompt's built-in examples, and whatever else all start with."""
    columns = zip(*(example.tokens[: example.prompt - 1] for example in examples), strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]


def read_tokens(rows: Rows, tokens: Sequence[Sequence[int]]) -> Tensor:
    joined = torch.tensor([token for some in tokens for token in some], device=rows.backbone.device)
    return rows.read(rows.backbone.embed(joined), [len(some) for some in tokens])


def read_prefix(backbone: Backbone, tokens: Sequence[int]) -> tuple[Rows, Tensor]:
    """Through the frozen layers."""
    rows = Rows(backbone, range(tuned_layers(backbone.shape).start), {})
    return rows, read_tokens(rows, [tokens])


def tuned_prefix(backbone: Backbone, w: Weights, states: Tensor) -> Rows:
    rows = Rows(backbone, tuned_layers(backbone.shape), w)
    rows.read(states, [len(states)], wanted=[])
    return rows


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
    """Takes the same steps as the writer's trainer, at a sixth of the cost. It knows nothing of references."""

    def __init__(self, config: Config, backbone: Backbone, state: State, pairs: Pairs) -> None:
        super().__init__(config, backbone, state)
        self.pairs = pairs

    def _summed_losses(self, pack: Sequence[Example], recalled: bool) -> Tensor:
        return functional.pad(self.pairs.summed_loss(self.backbone, self.state.weights, pack)[None], (0, 2))
