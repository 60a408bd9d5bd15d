"""PinNet's modules as ONNX nodes, with their weights as inputs. pinnet/modules.py is the same in PyTorch.

The discriminator is a graph of its own, run once a prompt:
  states      [1, tokens, width], from the writer's graph
  segments    [tokens]
Outputs: `verdicts`, each reference's chances of each BLEU class, and what PinAttention reads: `judgements` (the
paper's R), `keys` and `values`.
"""

import numpy as np
from onnx import TensorProto

from .graph import Graph
from .layout import (
    BLEU_CLASSES,
    DISCRIMINATOR_LAYERS,
    GATE_SCALE,
    PIN_EPSILON,
    PIN_HEADS,
    PIN_WIDTH,
    QUERIES,
    REFERENCES,
    SUBJECT,
    discriminator_layout,
    pin_layout,
)
from .models import DecoderShape


def norm(g: Graph, x: str) -> str:
    return g.op("LayerNormalization", x, g.constant(np.ones(PIN_WIDTH), np.float32), epsilon=PIN_EPSILON)


def bias_of(g: Graph, is_visible: str) -> str:
    return g.op("Where", is_visible, g.constant(0, np.float32), g.constant(-1e30, np.float32))


def attend(g: Graph, queries: str, keys: str, values: str, bias: str | None) -> str:
    def by_head(x: str, perm: list[int]) -> str:
        return g.op("Transpose", g.reshape(x, 0, 0, PIN_HEADS, -1), perm=perm)

    scores = g.op("MatMul", by_head(queries, [0, 2, 1, 3]), by_head(keys, [0, 2, 3, 1]))
    scores = g.op("Mul", scores, g.constant((PIN_WIDTH // PIN_HEADS) ** -0.5, np.float32))
    weights = g.op("Softmax", g.op("Add", scores, bias) if bias else scores, axis=-1)
    mixed = g.op("MatMul", weights, by_head(values, [0, 2, 1, 3]))
    return g.reshape(g.op("Transpose", mixed, perm=[0, 2, 1, 3]), 0, 0, PIN_WIDTH)


def attention(g: Graph, name: str, x: str, source: str, bias: str | None = None) -> str:
    keys, values = (g.op("MatMul", source, f"{name}.{part}") for part in ("key", "value"))
    return g.op("MatMul", attend(g, g.op("MatMul", x, f"{name}.query"), keys, values, bias), f"{name}.out")


def build_discriminator(g: Graph, shape: DecoderShape) -> None:
    for name, dims in discriminator_layout(shape).items():
        g.input(name, TensorProto.FLOAT, dims)
    states = g.input("states", TensorProto.FLOAT, [1, "tokens", shape.width])
    segments = g.input("segments", TensorProto.INT64, ["tokens"])
    is_own = g.op("Equal", segments, g.constant(np.arange(REFERENCES)[:, None]))
    bias = bias_of(g, g.op("Or", is_own, g.op("Equal", segments, g.constant(SUBJECT))))

    read = norm(g, g.op("MatMul", states, "discriminator.read"))
    read = g.op("Add", read, g.op("Gather", "discriminator.segments", segments))
    x = g.op("Add", "discriminator.queries", "discriminator.ranks")
    for layer in range(DISCRIMINATOR_LAYERS):
        name = f"discriminator.{layer}"
        normed = norm(g, x)
        x = g.op("Add", x, attention(g, f"{name}.self", normed, normed))
        x = g.op("Add", x, attention(g, f"{name}.cross", norm(g, x), read, g.unsqueeze(bias, 1, 2)))
        inner = g.op("Gelu", g.op("MatMul", norm(g, x), f"{name}.widen"))
        x = g.op("Add", x, g.op("MatMul", inner, f"{name}.narrow"))
    x = norm(g, x)
    pooled = g.op("ReduceMean", x, g.constant([1]), keepdims=0)
    logits = g.op("Add", g.op("MatMul", pooled, "discriminator.classes"), "discriminator.prior")
    g.output("verdicts", g.op("Softmax", logits), [REFERENCES, BLEU_CLASSES])

    judgements = g.reshape(x, 1, -1, PIN_WIDTH)
    g.output("judgements", judgements, [1, REFERENCES * QUERIES, PIN_WIDTH])
    by_token = g.op("Transpose", g.op("Gather", bias, g.constant(np.arange(REFERENCES).repeat(QUERIES))))
    keys, values = (norm(g, g.op("MatMul", states, f"discriminator.{part}")) for part in ("keys", "values"))
    keys = norm(g, g.op("Add", keys, attention(g, "discriminator.condition", keys, judgements, by_token)))
    g.output("keys", keys, [1, "tokens", PIN_WIDTH])
    g.output("values", values, [1, "tokens", PIN_WIDTH])


class PinAttention:
    """Adds its inputs to the writer's graph. When `pin_lengths` is empty, none of its nodes run."""

    def __init__(self, g: Graph, shape: DecoderShape) -> None:
        self.g, self.width = g, shape.width
        for name, dims in pin_layout(shape).items():
            g.input(name, TensorProto.FLOAT, [f"{name}.{axis}" for axis in range(len(dims))])
        self.keys, self.values = (
            g.input(f"pin_{part}", TensorProto.FLOAT, ["pinned", "pins", PIN_WIDTH]) for part in ("keys", "values")
        )
        self.judgements = g.input("pin_judgements", TensorProto.FLOAT, ["pinned", REFERENCES * QUERIES, PIN_WIDTH])
        self.lengths = g.input("pin_lengths", TensorProto.INT64, ["pinned"])
        self.is_present = g.op("Greater", g.op("Size", self.lengths), g.constant(0))

    def add_to(self, attended: str, x: str, layer: int, grid: str, places: str) -> str:
        """`grid` lays the tokens of `x` out in rows, and `places` picks those of `attended` from there."""
        g = self.g

        def add() -> str:
            by_row = self._block(g.op("Gather", g.reshape(x, -1, self.width), grid), f"pin.{layer}")
            return g.op("Add", attended, g.op("Gather", g.reshape(by_row, -1, self.width), places))

        return g.when(self.is_present, add, attended)

    def _block(self, x: str, name: str) -> str:
        g = self.g
        queries = norm(g, g.op("MatMul", x, f"{name}.read"))
        queries = norm(g, g.op("Add", queries, attention(g, f"{name}.condition", queries, self.judgements)))
        bias = bias_of(g, g.op("Less", g.indices(self.keys, 1), g.unsqueeze(self.lengths, 1, 2, 3)))
        mixed = attend(g, g.op("MatMul", queries, f"{name}.query"), self.keys, self.values, bias)
        gate = g.op("Mul", f"{name}.gate", g.constant(GATE_SCALE, np.float32))
        return g.op("Mul", g.op("MatMul", mixed, f"{name}.out"), gate)
