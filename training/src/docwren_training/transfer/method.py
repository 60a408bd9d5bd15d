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
    return scores.heads < scores.modules[:, None]


def as_many_at_random(heads: Tensor, seed: int) -> Tensor:
    order = torch.randperm(heads.numel(), generator=torch.Generator().manual_seed(seed))
    return heads.flatten()[order].view(heads.shape)


def scales_of(scores: Scores, heads: Tensor) -> Tensor:
    """A softmax of -F1 over each layer's chosen heads, brought to a mean of 1, which the backbone expects."""
    shares = (-scores.heads).masked_fill(~heads, -torch.inf).softmax(-1)
    return torch.where(heads, shares * heads.sum(-1, keepdim=True), 1)


def transplant(
    shape: DecoderShape, source: Weights, fresh: Weights, heads: Tensor, scales: Tensor, keep_rest: bool = False
) -> dict[str, Tensor]:
    """The source's `heads`, frozen, with the rest as in `fresh` or, with `keep_rest`, as in the source.

    All of a layer's heads share LoRA's `down`, so the frozen ones keep the source's ranks, and the others get new ones.
    """
    weights = {name: weight.detach().cpu().clone() for name, weight in (source if keep_rest else fresh).items()}
    for layer, chosen in zip(tuned_layers(shape), heads, strict=True):
        if chosen.any():
            down, up = (f"lora.{layer}.qkv.{half}" for half in ("down", "up"))
            copied = source[up].detach().cpu() * (1 if keep_rest else columns_of(shape, chosen))
            weights[down] = torch.cat([source[down].detach().cpu(), fresh[down]], 1)
            weights[up] = torch.cat([copied, torch.zeros_like(fresh[up])])
    below = (0, 0, tuned_layers(shape).start, 0)
    # Rounded as the adapter's file will round them.
    weights[HEAD_SCALES] = functional.pad(scales.half().float(), below, value=1)
    weights[FROZEN_HEADS] = functional.pad(heads.float(), below)
    return weights
