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
from .frozen import Frozen, read_frozen
from .modules import Reading, Weights, discriminate, pin_attention
from .rows import Rows, tuned_prefix


class Prediction(NamedTuple):
    logits: Tensor
    """For each scored token, in order."""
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


def predict(
    backbone: Backbone,
    w: Weights,
    examples: Sequence[Example],
    frozen: Frozen | None = None,
    shared: Rows | None = None,
) -> Prediction:
    """Most of a prompt is the same in all of them, and is read once. `shared` is that part, if it has been already."""
    shape, device = backbone.shape, backbone.device
    prefix, own = frozen or read_frozen(backbone, examples)
    residual, lengths = torch.cat(list(own)), [len(states) for states in own]
    # Each with what turns its own positions into those of `residual`.
    placed = list(zip(accumulate(lengths, initial=-len(prefix)), examples, strict=False))

    readings: list[Reading] = []
    if "discriminator.read" in w:
        states = backbone.attention_input(residual, tuned_layers(shape).start)
        for at, e in placed:
            segments = torch.tensor(e.segments, device=device)
            readings.append(discriminate(w, states[at + e.start : at + e.prompt - 1], segments))
    written = [range(at + e.prompt - 1, at + len(e.tokens)) for at, e in placed]
    pinned = torch.tensor([position for span in written for position in span], device=device)

    def pin(layer: int, x: Tensor) -> Tensor | None:
        if not readings or layer not in pinned_layers(shape):
            return None
        parts = zip(x[pinned].split([len(span) for span in written]), readings, strict=True)
        return torch.zeros_like(x).index_copy(0, pinned, torch.cat([pin_attention(w, layer, *part) for part in parts]))

    scored = [at + position - 1 for at, e in placed for position in e.scored]
    shared = shared or tuned_prefix(backbone, w, prefix)
    last = shared.followed_by(len(examples)).read(residual, lengths, scored, beside=pin)
    verdicts = [reading.verdicts[: len(e.classes)] for reading, e in zip(readings, examples, strict=False)]
    return Prediction(backbone.logits(last), torch.cat([last.new_zeros(0, BLEU_CLASSES), *verdicts]))


def summed_losses(
    backbone: Backbone,
    w: Weights,
    examples: Sequence[Example],
    frozen: Frozen | None = None,
    shared: Rows | None = None,
) -> Tensor:
    """Cross-entropy of the scored tokens, and of the references' classes."""
    logits, verdicts = predict(backbone, w, examples, frozen, shared)
    targets = [example.tokens[position] for example in examples for position in example.scored]
    classes = [value for example in examples for value in example.classes][: len(verdicts)]

    def loss(logits: Tensor, truth: list[int]) -> Tensor:
        return functional.cross_entropy(logits, logits.new_tensor(truth, dtype=torch.long), reduction="sum")

    return torch.stack([loss(logits, targets), loss(verdicts, classes)])
