"""The discriminator and PinAttention. ../pin_graphs.py is the same in ONNX, and ../layout.py lists the weights."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ..layout import DISCRIMINATOR_LAYERS, GATE_SCALE, PIN_EPSILON, PIN_HEADS, PIN_WIDTH, QUERIES, REFERENCES, SUBJECT

Weights = Mapping[str, Tensor]


class Reading(NamedTuple):
    """All that is kept of a prompt, besides the backbone's own cache."""

    verdicts: Tensor
    """Logits, [reference, BLEU class]."""
    judgements: Tensor
    """The paper's R."""
    keys: Tensor
    values: Tensor


def norm(x: Tensor) -> Tensor:
    return functional.layer_norm(x, [PIN_WIDTH], eps=PIN_EPSILON)


def attend(queries: Tensor, keys: Tensor, values: Tensor, is_visible: Tensor | None = None) -> Tensor:
    by_head = (x.unflatten(-1, (PIN_HEADS, -1)).transpose(1, 2) for x in (queries, keys, values))
    queries, keys, values = (x.expand(len(queries), -1, -1, -1) for x in list(by_head))
    return functional.scaled_dot_product_attention(queries, keys, values, is_visible).transpose(1, 2).flatten(2)


def attention(w: Weights, name: str, x: Tensor, source: Tensor, is_visible: Tensor | None = None) -> Tensor:
    keys, values = source @ w[f"{name}.key"], source @ w[f"{name}.value"]
    return attend(x @ w[f"{name}.query"], keys, values, is_visible) @ w[f"{name}.out"]


def discriminate(w: Weights, states: Tensor, segments: Tensor) -> Reading:
    """Each reference has its own queries, which see that reference and the symbol. An absent one's see the symbol."""
    states = states[None]
    is_visible = (segments == torch.arange(REFERENCES, device=segments.device)[:, None]) | (segments == SUBJECT)
    read = norm(states @ w["discriminator.read"]) + functional.embedding(segments, w["discriminator.segments"])
    x = w["discriminator.queries"] + w["discriminator.ranks"]
    for layer in range(DISCRIMINATOR_LAYERS):
        name = f"discriminator.{layer}"
        normed = norm(x)
        x = x + attention(w, f"{name}.self", normed, normed)
        x = x + attention(w, f"{name}.cross", norm(x), read, is_visible[:, None, None])
        x = x + functional.gelu(norm(x) @ w[f"{name}.widen"]) @ w[f"{name}.narrow"]
    x = norm(x)
    verdicts = x.mean(1) @ w["discriminator.classes"] + w["discriminator.prior"]

    judgements = x.reshape(1, -1, PIN_WIDTH)
    keys, values = (norm(states @ w[f"discriminator.{part}"]) for part in ("keys", "values"))
    by_token = is_visible.repeat_interleave(QUERIES, 0).T
    keys = norm(keys + attention(w, "discriminator.condition", keys, judgements, by_token))
    return Reading(verdicts, judgements, keys, values)


def pin_attention(w: Weights, layer: int, x: Tensor, reading: Reading) -> Tensor:
    name = f"pin.{layer}"
    queries = norm(x[None] @ w[f"{name}.read"])
    queries = norm(queries + attention(w, f"{name}.condition", queries, reading.judgements))
    mixed = attend(queries @ w[f"{name}.query"], reading.keys, reading.values)
    return mixed[0] @ w[f"{name}.out"] * (w[f"{name}.gate"] * GATE_SCALE)
