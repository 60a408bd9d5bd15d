"""The backbone over a batch of rows that follow one prefix, which is read only once."""

import copy
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile

import torch
from torch import Tensor

from ..layout import tuned_layers
from .backbone import Backbone
from .examples import Example
from .modules import Weights


class Rows:
    """What some of the layers have read of each row."""

    def __init__(
        self, backbone: Backbone, layers: range, w: Weights, count: int = 1, prefix: "Rows | None" = None
    ) -> None:
        self.backbone, self.layers, self.w, self.prefix = backbone, layers, w, prefix
        self.is_filled = torch.zeros(count, 0, dtype=torch.bool, device=backbone.device)
        self.cache: dict[int, tuple[Tensor, Tensor]] = {}
        """By layer, the keys and the values, each [key-value head, row, slot, size]."""

    def followed_by(self, count: int) -> "Rows":
        return Rows(self.backbone, self.layers, self.w, count, self)

    def only(self, rows: Tensor) -> "Rows":
        """A copy with just these rows."""
        kept = copy.copy(self)
        kept.is_filled = self.is_filled[rows]
        kept.cache = {n: (k.index_select(1, rows), v.index_select(1, rows)) for n, (k, v) in self.cache.items()}
        return kept

    def read(
        self,
        residual: Tensor,
        lengths: Sequence[int],
        wanted: Sequence[int] | None = None,
        heads: dict[int, Tensor] | None = None,
        beside: Callable[[int, Tensor], Tensor | None] | None = None,
    ) -> Tensor:
        """Takes each row's new states, end to end, and returns the `wanted` ones as they leave the last layer.

        `heads` is given each layer's heads' outputs, side by side, before their projection. `beside` takes a layer and
        its attention's input, and may return something more to add to the residual.
        """
        backbone, shape = self.backbone, self.backbone.shape
        steps = torch.arange(max(lengths), device=backbone.device)
        is_new = steps < steps.new_tensor(lengths)[:, None]
        before = self.is_filled.sum(1, keepdim=True) + (self.prefix.is_filled.shape[1] if self.prefix else 0)
        positions, slots = (before + steps)[is_new], is_new.flatten().nonzero()[:, 0]
        cos, sin = backbone.cos[positions], backbone.sin[positions]
        is_earlier = (steps <= steps[:, None]).expand(len(lengths), -1, -1)
        is_visible = torch.cat([self.is_filled[:, None].expand(-1, len(steps), -1), is_earlier], -1)
        bias = torch.where(is_visible, 0, -torch.inf).to(backbone.dtype)
        bias = bias.repeat_interleave(shape.heads // shape.kv_heads, 1)
        self.is_filled = torch.cat([self.is_filled, is_new], 1)

        for layer in self.layers:
            x = backbone.attention_input(residual, layer)
            if beside and (added := beside(layer, x)) is not None:
                residual = residual + added
            packed = backbone.linear(x, layer, "qkv", self.w)
            turned, values = packed.unflatten(-1, (-1, shape.head_size)).split(shape.heads + shape.kv_heads, 1)
            if shape.is_rotated(layer):
                turned = turned * cos + turned.roll(shape.head_size // 2, -1) * sin
            packed = torch.cat([turned.to(backbone.dtype), values.to(backbone.dtype)], 1)
            padded = packed.new_zeros(is_new.numel(), *packed.shape[1:]).index_copy(0, slots, packed)
            mixed = self._attend(padded.unflatten(0, is_new.shape), layer, bias).index_select(0, slots)
            if heads is not None:
                heads[layer] = mixed
            if layer == self.layers[-1] and wanted is not None:
                mixed, residual = mixed[list(wanted)], residual[list(wanted)]
            residual = residual + backbone.project_heads(mixed, layer, self.w)
            residual = residual + backbone.feed_forward(residual, layer, self.w)
        return residual

    def _attend(self, padded: Tensor, layer: int, bias: Tensor) -> Tensor:
        shape, (rows, steps) = self.backbone.shape, padded.shape[:2]
        queries, keys, values = (
            part.unflatten(2, (shape.kv_heads, -1)).permute(2, 0, 1, 3, 4).flatten(2, 3).contiguous()
            for part in padded.split([shape.heads, shape.kv_heads, shape.kv_heads], 2)
        )
        if layer in self.cache:
            keys, values = (torch.cat(pair, 2) for pair in zip(self.cache[layer], (keys, values), strict=True))
        self.cache[layer] = keys, values
        queries = queries * shape.head_size**-0.5
        # Spelt out, since PyTorch's fused attention is three times slower than this on a CPU with bfloat16.
        scores = queries @ keys.mT + bias
        if self.prefix is None:
            mixed = scores.softmax(-1) @ values
        else:
            shared_keys, shared_values = (part[:, 0] for part in self.prefix.cache[layer])
            shared = (queries.flatten(1, 2) @ shared_keys.mT).unflatten(1, (rows, -1))
            on_shared, on_own = torch.cat([shared, scores], -1).softmax(-1).split([shared.shape[-1], keys.shape[2]], -1)
            mixed = (on_shared.flatten(1, 2).contiguous() @ shared_values).view(queries.shape)
            mixed = mixed + on_own.contiguous() @ values
        return mixed.unflatten(2, (steps, -1)).permute(1, 2, 0, 3, 4).reshape(rows * steps, shape.width)


def shared_tokens(examples: Sequence[Example]) -> tuple[int, ...]:
    """What all start with before their symbols: the prompt's rules and built-in examples."""
    columns = zip(*(example.opening for example in examples), strict=False)
    return tuple(column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns))


def read_tokens(rows: Rows, tokens: Sequence[Sequence[int]]) -> Tensor:
    joined = torch.tensor([token for some in tokens for token in some], device=rows.backbone.device)
    return rows.read(rows.backbone.embed(joined), [len(some) for some in tokens])


@lru_cache(maxsize=4)
@torch.no_grad()
def read_prefix(backbone: Backbone, tokens: tuple[int, ...]) -> tuple[Rows, Tensor]:
    """Through the frozen layers, which give the same at every step."""
    rows = Rows(backbone, range(tuned_layers(backbone.shape).start), {})
    return rows, read_tokens(rows, [tokens])


def tuned_prefix(backbone: Backbone, w: Weights, states: Tensor) -> Rows:
    rows = Rows(backbone, tuned_layers(backbone.shape), w)
    rows.read(states, [len(states)], wanted=[])
    return rows
