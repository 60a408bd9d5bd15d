"""How well each attention module, and each of its heads alone, tells the source language from the target."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from ..layout import tuned_layers
from ..pinnet.backbone import Backbone
from ..pinnet.modules import Weights
from ..pinnet.rows import tuned_prefix
from .classifier import fit, macro_f1
from .pairs import Pairs, packs_of

# The classifier reads this many tokens from the end of the symbol, so that length tells it nothing.
WINDOW = 16
# Of each language, to fit a classifier, and again to score it.
EXAMPLES = 100


class Scores(NamedTuple):
    """F1, for the tuned layers."""

    modules: Tensor
    """[layer]"""
    heads: Tensor
    """[layer, head]"""


def head_outputs(backbone: Backbone, w: Weights, languages: Sequence[Pairs]) -> tuple[Tensor, Tensor]:
    """[layer, example, token, width], and each example's language. No summary is read."""
    outputs: list[Tensor] = []
    labels: list[int] = []
    for language, pairs in enumerate(languages):
        prefix = tuned_prefix(backbone, w, pairs.prefix)
        examples = [example for example in pairs.examples if example.prompt - len(pairs.prefix) > WINDOW]
        for pack in packs_of(examples[:EXAMPLES]):
            states = [pairs.states[example.id][: example.prompt - 1 - len(pairs.prefix)] for example in pack]
            lengths = [len(some) for some in states]
            heads: dict[int, Tensor] = {}
            prefix.followed_by(len(pack)).read(torch.cat(states), lengths, [], heads)
            outputs += [some[:, -WINDOW:] for some in torch.stack(list(heads.values())).split(lengths, 1)]
            labels += [language] * len(pack)
    return torch.stack(outputs, 1), torch.tensor(labels, device=backbone.device)


@torch.no_grad()
def score_heads(backbone: Backbone, w: Weights, fitting: Sequence[Pairs], held_out: Sequence[Pairs]) -> Scores:
    """`fitting` and `held_out` each hold the source's pairs and the target's."""
    shape = backbone.shape
    (seen, seen_labels), (unseen, labels) = (head_outputs(backbone, w, pairs) for pairs in (fitting, held_out))

    def f1(layer: int, columns: Tensor) -> float:
        def projected(outputs: Tensor) -> Tensor:
            mixed = outputs[layer - tuned_layers(shape).start][..., columns]
            return backbone.project_heads(mixed.flatten(0, 1), layer, w).view(mixed.shape).float()

        return macro_f1(fit(projected(seen), seen_labels)(projected(unseen)).argmax(-1), labels)

    whole = torch.arange(shape.width)
    alone = [head.repeat(shape.heads) for head in whole.split(shape.head_size)]
    table = torch.tensor([[f1(layer, columns) for columns in (whole, *alone)] for layer in tuned_layers(shape)])
    return Scores(table[:, 0], table[:, 1:])
