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
    """Adds its inputs to the writer's graph. When `pin_key_owners` is empty, none of its nodes run.

    The discriminator's outputs for several prompts lie end to end. `pin_key_owners` and `pin_judgement_owners` number
    the prompt of each, and `pin_readers` that of each new token, or hold -1 for a token that reads none.
    """

    def __init__(self, g: Graph, shape: DecoderShape) -> None:
        self.g = g
        for name, dims in pin_layout(shape).items():
            g.input(name, TensorProto.FLOAT, [f"{name}.{axis}" for axis in range(len(dims))])
        self.keys, self.values = (
            g.input(f"pin_{part}", TensorProto.FLOAT, [1, "pins", PIN_WIDTH]) for part in ("keys", "values")
        )
        self.judgements = g.input("pin_judgements", TensorProto.FLOAT, [1, "judgements", PIN_WIDTH])
        self.key_owners = g.input("pin_key_owners", TensorProto.INT64, ["pins"])
        self.judgement_owners = g.input("pin_judgement_owners", TensorProto.INT64, ["judgements"])
        self.readers = g.input("pin_readers", TensorProto.INT64, [1, "tokens"])
        self.is_present = g.op("Greater", g.op("Size", self.key_owners), g.constant(0))

    def add_to(self, attended: str, x: str, layer: int, readers: str) -> str:
        g = self.g
        return g.when(self.is_present, lambda: g.op("Add", attended, self._block(x, f"pin.{layer}", readers)), attended)

    def _block(self, x: str, name: str, readers: str) -> str:
        g = self.g
        readers = g.unsqueeze(readers, 2)
        on_judgements, on_keys = (
            bias_of(g, g.op("Equal", readers, owners)) for owners in (self.judgement_owners, self.key_owners)
        )
        queries = norm(g, g.op("MatMul", x, f"{name}.read"))
        condition = attention(g, f"{name}.condition", queries, self.judgements, on_judgements)
        queries = norm(g, g.op("Add", queries, condition))
        mixed = attend(g, g.op("MatMul", queries, f"{name}.query"), self.keys, self.values, on_keys)
        reads = g.op("Cast", g.op("GreaterOrEqual", readers, g.constant(0)), to=TensorProto.FLOAT)
        gate = g.op("Mul", f"{name}.gate", g.constant(GATE_SCALE, np.float32))
        return g.op("Mul", g.op("MatMul", g.op("Mul", mixed, reads), f"{name}.out"), gate)
