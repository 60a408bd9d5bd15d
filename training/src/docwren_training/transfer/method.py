"""Chooses heads, and copies them from the source's weights into the target's. Heads are [tuned layer, head]."""

import torch
from torch import Tensor
from torch.nn import functional

from ..layout import tuned_layers
from ..models import DecoderShape
from ..pinnet.heads import FROZEN_HEADS, HEAD_SCALES, columns_of
from ..pinnet.modules import Weights
from .scores import Scores


def transferable(scores: Scores) -> Tensor:
    """Below their module, as the paper has it, and in their layer's lower half, since nearly all are below it."""
    return scores.heads < torch.minimum(scores.modules, scores.heads.quantile(0.5, -1))[:, None]


def as_many_at_random(heads: Tensor, seed: int) -> Tensor:
    order = torch.randperm(heads.numel(), generator=torch.Generator().manual_seed(seed))
    return heads.flatten()[order].view(heads.shape)


def scales_of(scores: Scores, heads: Tensor) -> Tensor:
    """A softmax of -F1 over each layer's chosen heads, brought to a mean of 1, which the backbone expects."""
    shares = (-scores.heads).masked_fill(~heads, -torch.inf).softmax(-1)
    return torch.where(heads, shares * heads.sum(-1, keepdim=True), 1)


def head_tables(shape: DecoderShape, heads: Tensor, scales: Tensor) -> dict[str, Tensor]:
    """As an adapter holds them: for every layer, and rounded as its file will round them."""
    below = (0, 0, tuned_layers(shape).start, 0)
    return {
        HEAD_SCALES: functional.pad(scales.half().float(), below, value=1),
        FROZEN_HEADS: functional.pad(heads.float(), below),
    }


def transplant(
    shape: DecoderShape, source: Weights, fresh: Weights, heads: Tensor, scales: Tensor
) -> dict[str, Tensor]:
    """The source's `heads`, frozen, with the rest as in `fresh`.

    All of a layer's heads share LoRA's `down`, so the frozen ones keep the source's ranks, and the others get new ones.
    """
    weights = {name: weight.detach().cpu().clone() for name, weight in fresh.items()}
    for layer, chosen in zip(tuned_layers(shape), heads, strict=True):
        if chosen.any():
            down, up = (f"lora.{layer}.qkv.{half}" for half in ("down", "up"))
            weights[down] = torch.cat([source[down].detach().cpu(), weights[down]], 1)
            weights[up] = torch.cat([source[up].detach().cpu() * columns_of(shape, chosen), weights[up]])
    return weights | head_tables(shape, heads, scales)
