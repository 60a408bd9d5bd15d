"""How well each attention module, and each of its heads alone, tells the source language from the target."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from ..layout import tuned_layers
from ..pinnet.backbone import Backbone
from ..pinnet.examples import Example, packs_within
from ..pinnet.frozen import PACK, StateCache
from ..pinnet.modules import Weights
from ..pinnet.rows import tuned_prefix
from .classifier import fit, macro_f1

# The classifier reads this many tokens from the end of each piece of masked code.
WINDOW = 16


class Scores(NamedTuple):
    """F1, for the tuned layers."""

    modules: Tensor
    """[layer]"""
    heads: Tensor
    """[layer, head]"""


@torch.no_grad()
def head_outputs(cache: StateCache, w: Weights, examples: Sequence[Example]) -> Tensor:
    """[layer, example, token, width]"""
    outputs: list[Tensor] = []
    for pack in packs_within(examples, 2 * PACK):
        prefix, own = cache.read(pack)
        lengths = [len(states) for states in own]
        heads: dict[int, Tensor] = {}
        tuned_prefix(cache.backbone, w, prefix).followed_by(len(pack)).read(torch.cat(list(own)), lengths, [], heads)
        outputs += [some[:, -WINDOW:] for some in torch.stack(list(heads.values())).split(lengths, 1)]
    return torch.stack(outputs, 1)


@torch.no_grad()
def score_heads(backbone: Backbone, w: Weights, languages: Sequence[Tensor], seed: int) -> Scores:
    """From each language's `head_outputs`. The seed picks the half that fits the classifiers, and how they start."""
    shape, device = backbone.shape, backbone.device
    outputs = torch.cat(list(languages), 1)
    labels = torch.cat([torch.full([some.shape[1]], at, device=device) for at, some in enumerate(languages)])
    seen, unseen = torch.randperm(len(labels), generator=torch.Generator().manual_seed(seed)).chunk(2)

    def f1s(layer: int, mixed: Tensor) -> list[float]:
        # Most of a head's output is the same for all code. Left in, it drives some classifiers to a single answer.
        mixed = mixed - mixed[seen].mean((0, 1))
        projection = backbone.project_heads(torch.eye(shape.width, device=device), layer, w)
        # To repeat a head's output to the module's width is to add up the projection's blocks.
        repeated = projection.unflatten(0, (shape.heads, -1)).sum(0)
        parts = [(mixed, projection), *((head, repeated) for head in mixed.split(shape.head_size, -1))]
        projected = ((part @ matrix.to(part.dtype)).float() for part, matrix in parts)
        return [macro_f1(fit(x[seen], labels[seen], seed)(x[unseen]).argmax(-1), labels[unseen]) for x in projected]

    table = torch.tensor([f1s(layer, mixed) for layer, mixed in zip(tuned_layers(shape), outputs, strict=True)])
    return Scores(table[:, 0], table[:, 1:])


def mean_of(runs: Sequence[Scores]) -> Scores:
    return Scores(*(torch.stack(tables).mean(0) for tables in zip(*runs, strict=True)))


def rank_agreement(first: Scores, second: Scores) -> float:
    """Spearman's correlation between two scorings of the heads. Equal scores share their mean rank."""
    columns = (scores.heads.flatten() for scores in (first, second))
    ranks = [(f1s[:, None] - f1s).sign().sum(1) for f1s in columns]
    return torch.corrcoef(torch.stack(ranks))[0, 1].item()
