"""The writer's graph: a Llama decoder over a read-only key-value cache.

Inputs, for a batch of rows that each read the same number of new tokens:
  embeddings            the new tokens' embeddings
  lengths               how many of each row's cache slots are filled
  wanted                the new positions to give logits for
  past_keys.N, past_values.N
  head_scales           a factor on each attention head's output
  lora.N.PART.down, lora.N.PART.up    for the top layers; of any rank, and of rank 0 when untuned
  judged                the new positions to give `states` for, which the discriminator reads
  pin.N.*, pin_*        PinAttention's weights, and the discriminator's outputs for each row; empty when untuned
Outputs: logits, states, and the new tokens' keys and values, in `keys.N` and `values.N`.
"""

from collections.abc import Sequence

import numpy as np
from onnx import TensorProto

from .graph import Graph
from .kernels import Kernel
from .layout import PIN_WIDTH, QUERIES, REFERENCES, discriminator_layout, pin_layout, pinned_layers, tuned_layers
from .models import DecoderShape
from .pin_graphs import PinAttention, bias_of

EMBEDDINGS = "model.embed_tokens.weight"
BFLOAT16_BYTES = 2


class DecoderBuilder:
    def __init__(self, g: Graph, kernel: Kernel, shape: DecoderShape) -> None:
        self.g, self.kernel, self.shape = g, kernel, shape
        self.group = shape.heads // shape.kv_heads
        self.loras: list[dict[str, str | int]] = []
        self.embeddings = g.input("embeddings", TensorProto.FLOAT, ["batch", "new", shape.width])
        self.wanted = g.input("wanted", TensorProto.INT64, ["wanted"])
        self.judged = g.input("judged", TensorProto.INT64, ["judged"])
        self.pin_attention = PinAttention(g, shape)
        lengths = g.input("lengths", TensorProto.INT64, ["batch"])
        past_shape = ["batch", shape.kv_heads, "slots", shape.head_size]
        self.pasts = [
            [g.input(f"past_{part}.{layer}", TensorProto.FLOAT, past_shape) for part in ("keys", "values")]
            for layer in range(shape.layers)
        ]
        self.positions = g.op("Add", g.unsqueeze(lengths, 1), g.indices(self.embeddings, 1))
        self.mask = self._mask(lengths)
        self.score_sizes = g.op(
            "Concat", g.op("Shape", self.pasts[0][0], start=2, end=3), g.op("Shape", self.positions, start=1), axis=0
        )
        self.rotary_tables = self._rotary_tables()
        self.head_scales = self._head_scales()

    def build(self) -> dict[str, object]:
        """Adds the layers, and returns what the runner must know to feed them."""
        g, shape = self.g, self.shape
        residual = self.embeddings
        gain = g.floats(["model.layers.0.input_layernorm.weight"], shape.width)
        x = g.op("SimplifiedLayerNormalization", residual, gain, axis=-1, epsilon=shape.epsilon)
        for layer in range(shape.layers):
            if layer == tuned_layers(shape).start:
                g.output("states", g.op("Gather", x, self.judged, axis=1), ["batch", "judged", shape.width])
            attended = self._attention(x, layer)
            if layer in pinned_layers(shape):
                attended = self.pin_attention.add_to(attended, x, layer)
            x, residual = self._add_and_norm(attended, residual, f"layers.{layer}.post_attention_layernorm")
            next_norm = f"layers.{layer + 1}.input_layernorm" if layer + 1 < shape.layers else "norm"
            x, residual = self._add_and_norm(self._feed_forward(x, layer), residual, next_norm)
        logits = self.kernel(g, g.op("Gather", x, self.wanted, axis=1), [EMBEDDINGS], shape.width, shape.vocabulary)
        g.output("logits", logits, ["batch", "wanted", shape.vocabulary])
        return {
            "layers": shape.layers,
            "heads": shape.heads,
            "kvHeads": shape.kv_heads,
            "headSize": shape.head_size,
            "vocabulary": shape.vocabulary,
            "embeddingsOffset": g.stored(EMBEDDINGS, shape.vocabulary * shape.width * BFLOAT16_BYTES),
            "loras": self.loras,
            "pinWidth": PIN_WIDTH,
            "judgements": REFERENCES * QUERIES,
            "pinWeights": pin_layout(shape),
            "discriminatorWeights": discriminator_layout(shape),
        }

    def _mask(self, lengths: str) -> str:
        """[batch, 1, new * group, slots + new]: filled slots, then the new tokens up to one's own."""
        g = self.g
        slots, new = g.indices(self.pasts[0][0], 2), g.indices(self.embeddings, 1)
        is_filled = g.op("Less", slots, g.unsqueeze(lengths, 1))
        slot_positions = g.op("Where", is_filled, slots, g.constant(self.shape.positions))
        key_positions = g.op("Concat", slot_positions, self.positions, axis=1)
        repeated = g.op("Tile", g.unsqueeze(new, 1), g.constant([1, self.group]))
        query_positions = g.op("Add", g.unsqueeze(lengths, 1, 2, 3), g.reshape(repeated, -1, 1))
        is_visible = g.op("LessOrEqual", g.unsqueeze(key_positions, 1, 2), query_positions)
        return bias_of(g, is_visible)

    def _rotary_tables(self) -> tuple[str, str]:
        """Computed by the runtime as it loads the graph."""
        g, shape = self.g, self.shape
        frequencies = shape.rope_theta ** (-np.arange(0, shape.head_size, 2) / shape.head_size)
        positions = g.op("Range", *(g.constant(bound, np.float32) for bound in (0, shape.positions, 1)))
        angles = g.op("Mul", g.unsqueeze(positions, 1), g.constant(frequencies, np.float32))
        return g.op("Cos", angles), g.op("Sin", angles)

    def _head_scales(self) -> list[str]:
        g, shape = self.g, self.shape
        scales = g.input("head_scales", TensorProto.FLOAT, [shape.layers, shape.heads])
        spread = g.op("Tile", g.unsqueeze(scales, 2), g.constant([1, 1, shape.head_size]))
        by_layer = g.reshape(spread, shape.layers, shape.width)
        # One Split would have more outputs than a WebGPU shader may.
        return [g.op("Gather", by_layer, g.constant(layer)) for layer in range(shape.layers)]

    def _add_and_norm(self, x: str, residual: str, norm: str) -> list[str]:
        gain = self.g.floats([f"model.{norm}.weight"], self.shape.width)
        return self.g.op_with_outputs(
            "SkipSimplifiedLayerNormalization",
            [True, False, False, True],
            x,
            residual,
            gain,
            epsilon=self.shape.epsilon,
        )

    def _linear(self, x: str, layer: int, part: str, modules: Sequence[str], inputs: int, outputs: int) -> str:
        g = self.g
        y = self.kernel(g, x, [f"model.layers.{layer}.{module}_proj.weight" for module in modules], inputs, outputs)
        if layer not in tuned_layers(self.shape):
            return y
        name = f"lora.{layer}.{part}"
        self.loras.append({"name": name, "inputs": inputs, "outputs": outputs})
        down = g.input(f"{name}.down", TensorProto.FLOAT, [inputs, f"{name}.rank"])
        up = g.input(f"{name}.up", TensorProto.FLOAT, [f"{name}.rank", outputs])
        return g.op("Add", y, g.op("MatMul", g.op("MatMul", x, down), up))

    def _by_kv_head(self, x: str, per_head: int) -> str:
        """[batch, new, kv_heads * per_head] to [batch, kv_heads, new, per_head]."""
        return self.g.op("Transpose", self.g.reshape(x, 0, 0, self.shape.kv_heads, per_head), perm=[0, 2, 1, 3])

    def _attention(self, x: str, layer: int) -> str:
        g, shape, size = self.g, self.shape, self.shape.head_size
        widths = [shape.width, shape.kv_heads * size, shape.kv_heads * size]
        modules = ["self_attn.q", "self_attn.k", "self_attn.v"]
        queries, keys, values = g.split(self._linear(x, layer, "qkv", modules, shape.width, sum(widths)), widths)
        queries, keys = (g.op("RotaryEmbedding", v, self.positions, *self.rotary_tables) for v in (queries, keys))
        # The heads that share keys become extra rows of queries, so that the cache is never repeated.
        queries = g.reshape(self._by_kv_head(queries, self.group * size), 0, 0, -1, size)
        keys, values = self._by_kv_head(keys, size), self._by_kv_head(values, size)
        g.output(f"keys.{layer}", keys, ["batch", shape.kv_heads, "new", size])
        g.output(f"values.{layer}", values, ["batch", shape.kv_heads, "new", size])

        past_keys, past_values = self.pasts[layer]
        scores = [g.op("FusedMatMul", queries, k, transB=1, alpha=size**-0.5) for k in (past_keys, keys)]
        weights = g.op("Softmax", g.op("Add", g.op("Concat", *scores, axis=-1), self.mask), axis=-1)
        on_past, on_new = g.op_with_outputs("Split", [True, True], weights, self.score_sizes, axis=-1)
        mixed = g.op("Add", g.op("MatMul", on_past, past_values), g.op("MatMul", on_new, values))
        by_token = g.op("Transpose", g.reshape(mixed, 0, 0, -1, self.group * size), perm=[0, 2, 1, 3])
        scaled = g.op("Mul", g.reshape(by_token, 0, 0, shape.width), self.head_scales[layer])
        return self._linear(scaled, layer, "out", ["self_attn.o"], shape.width, shape.width)

    def _feed_forward(self, x: str, layer: int) -> str:
        g, shape = self.g, self.shape
        both = self._linear(x, layer, "gate_up", ["mlp.gate", "mlp.up"], shape.width, 2 * shape.inner)
        gate, up = g.split(both, [shape.inner] * 2)
        gated = g.op("Mul", g.op("QuickGelu", gate, alpha=1.0), up)
        return self._linear(gated, layer, "down", ["mlp.down"], shape.inner, shape.width)
