"""PinNet's writer, computing what the runner computes.

The runner reads all of a prompt but its last token, gives those tokens' states to the discriminator, and only then
goes on. So PinAttention acts from the prompt's last token, and nothing that it reads depends on the summary.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ..layout import BLEU_CLASSES, Layout, discriminator_layout, lora_layout, pin_layout, pinned_layers, tuned_layers
from ..models import DecoderShape
from .backbone import Backbone
from .examples import Example
from .modules import Reading, Weights, discriminate, pin_attention


class Prediction(NamedTuple):
    logits: Tensor
    """For each scored token, in order, and then for each of the references' summaries', if they were asked for."""
    verdicts: Tensor
    """Logits of the BLEU classes, for each reference. Empty with no discriminator."""


def layout_of(shape: DecoderShape, rank: int, discriminator: bool) -> Layout:
    return lora_layout(shape, rank) | (discriminator_layout(shape) | pin_layout(shape) if discriminator else {})


def opens_from_zero(name: str) -> bool:
    """With these at zero, the model is the backbone."""
    return name.endswith((".up", ".gate"))


def initial_weights(layout: Layout, seed: int) -> dict[str, Tensor]:
    generator = torch.Generator().manual_seed(seed)

    def initial(name: str, dims: tuple[int, ...]) -> Tensor:
        if opens_from_zero(name) or name.endswith((".classes", ".prior")):
            return torch.zeros(dims)
        is_embedding = name.endswith((".segments", ".queries", ".ranks"))
        return torch.randn(dims, generator=generator) * (0.5 if is_embedding else dims[0] ** -0.5)

    return {name: initial(name, dims) for name, dims in layout.items()}


def predict(backbone: Backbone, w: Weights, examples: Sequence[Example], recalled: bool = False) -> Prediction:
    shape, device = backbone.shape, backbone.device
    lengths = [len(example.tokens) for example in examples]
    starts = [0, *accumulate(lengths)][:-1]
    top = tuned_layers(shape)
    residual = backbone.embed(torch.tensor([token for example in examples for token in example.tokens], device=device))
    with torch.no_grad():
        for layer in range(top.start):
            residual += backbone.attention(backbone.attention_input(residual, layer), layer, lengths, w)
            residual += backbone.feed_forward(residual, layer, w)

    readings: list[Reading] = []
    if "discriminator.read" in w:
        for example, states in zip(examples, backbone.attention_input(residual, top.start).split(lengths), strict=True):
            judged = states[example.prompt - 1 - len(example.segments) : example.prompt - 1]
            readings.append(discriminate(w, judged, torch.tensor(example.segments, device=device)))
    written = [range(at + e.prompt - 1, at + len(e.tokens)) for at, e in zip(starts, examples, strict=True)]
    pinned = torch.tensor([position for span in written for position in span], device=device)
    scored = [at + position - 1 for at, e in zip(starts, examples, strict=True) for position in e.scored]
    if recalled:
        scored += [at + position - 1 for at, e in zip(starts, examples, strict=True) for position in e.recalled]

    for layer in top:
        x = backbone.attention_input(residual, layer)
        residual = residual + backbone.attention(x, layer, lengths, w)
        if readings and layer in pinned_layers(shape):
            parts = zip(x[pinned].split([len(span) for span in written]), readings, strict=True)
            residual = residual.index_add(0, pinned, torch.cat([pin_attention(w, layer, *part) for part in parts]))
        if layer == top[-1]:
            residual = residual[scored]
        residual = residual + backbone.feed_forward(residual, layer, w)

    verdicts = [reading.verdicts[: len(e.classes)] for reading, e in zip(readings, examples, strict=False)]
    return Prediction(backbone.logits(residual), torch.cat([residual.new_zeros(0, BLEU_CLASSES), *verdicts]))


def summed_losses(backbone: Backbone, w: Weights, examples: Sequence[Example], recalled: bool = False) -> Tensor:
    """Cross-entropy of the scored tokens, of the references' classes, and of their summaries if `recalled`."""
    logits, verdicts = predict(backbone, w, examples, recalled)
    targets = [example.tokens[position] for example in examples for position in example.scored]
    quoted = [example.tokens[position] for example in examples for position in example.recalled if recalled]
    classes = [value for example in examples for value in example.classes][: len(verdicts)]

    def loss(logits: Tensor, truth: list[int]) -> Tensor:
        return functional.cross_entropy(logits, logits.new_tensor(truth, dtype=torch.long), reduction="sum")

    own, others = logits.split([len(targets), len(quoted)])
    return torch.stack([loss(own, targets), loss(verdicts, classes), loss(others, quoted)])
