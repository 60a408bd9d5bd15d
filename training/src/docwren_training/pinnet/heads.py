"""Attention heads that an adapter holds fixed. ../transfer chooses them, and training/README.md explains."""

import torch
from torch import Tensor

from ..layout import tuned_layers
from ..models import DecoderShape
from .modules import Weights

# An adapter may hold these two, each [layer, head]. Neither is trained.
HEAD_SCALES = "head_scales"
FROZEN_HEADS = "frozen_heads"


def is_trained(name: str) -> bool:
    return name not in (HEAD_SCALES, FROZEN_HEADS)


def columns_of(shape: DecoderShape, heads: Tensor) -> Tensor:
    """Which outputs of a layer's `qkv` these heads read: their queries, and the keys and values that they share."""
    groups = heads.view(shape.kv_heads, -1).any(1)
    return torch.cat([heads, groups, groups]).repeat_interleave(shape.head_size)


def frozen_parts(shape: DecoderShape, w: Weights) -> dict[str, Tensor]:
    """By weight, the entries that must not move: the heads' columns, and whole each rank that feeds one of them."""
    parts: dict[str, Tensor] = {}
    for layer in tuned_layers(shape) if FROZEN_HEADS in w else ():
        name = f"lora.{layer}.qkv"
        columns = columns_of(shape, w[FROZEN_HEADS][layer] > 0)
        ranks = (w[f"{name}.up"][:, columns] != 0).any(1)
        parts |= {f"{name}.down": ranks[None], f"{name}.up": ranks[:, None] | columns}
    return parts
