"""The writer's graph: a Llama decoder over a read-only key-value cache.

Each row of a batch reads its own number of new tokens. They lie end to end; only attention sees padded rows.
Inputs:
  embeddings            the new tokens' embeddings
  grid                  each row's new tokens, by index; a short row repeats its last
  places                where each new token is in the flattened grid
  lengths               how many of each row's cache slots are filled
  wanted                the new tokens to give logits for; most of the top layer runs for these alone
  past_keys.N, past_values.N
  head_scales           a factor on each attention head's output
  lora.N.PART.down, lora.N.PART.up    for the top layers; of any rank, and of rank 0 when untuned
  judged                the new tokens to give `states` for, which the discriminator reads
  pin.N.*, pin_*        PinAttention's weights, and the discriminator's outputs for each row; empty when untuned
Outputs: logits, states, and the new tokens' keys and values, as in the grid, in `keys.N` and `values.N`.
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
        self.embeddings = g.input("embeddings", TensorProto.FLOAT, [1, "tokens", shape.width])
        self.grid = g.input("grid", TensorProto.INT64, ["batch", "new"])
        self.places = g.input("places", TensorProto.INT64, [1, "tokens"])
        self.wanted = g.input("wanted", TensorProto.INT64, ["wanted"])
        self.judged = g.input("judged", TensorProto.INT64, ["judged"])
        self.pin_attention = PinAttention(g, shape)
        lengths = g.input("lengths", TensorProto.INT64, ["batch"])
        past_shape = ["batch", shape.kv_heads, "slots", shape.head_size]
        self.pasts = [
            [g.input(f"past_{part}.{layer}", TensorProto.FLOAT, past_shape) for part in ("keys", "values")]
            for layer in range(shape.layers)
        ]
        positions = g.op("Add", g.unsqueeze(lengths, 1), g.indices(self.grid, 1))
        self.mask = self._mask(lengths, positions)
        self.score_sizes = g.op(
            "Concat", g.op("Shape", self.pasts[0][0], start=2, end=3), g.op("Shape", self.grid, start=1), axis=0
        )
        self.rotation = self._rotation(positions)
        self.heads_by_row = self._heads_by_row()
        self.head_scales = self._head_scales()

    def build(self) -> dict[str, object]:
        """Adds the layers, and returns what the runner must know to feed them."""
        g, shape = self.g, self.shape
        residual, places = self.embeddings, self.places
        heads_by_token = self._heads_by_token(places)
        x = self._norm(residual, "layers.0.input_layernorm")
        for layer in range(shape.layers):
            is_top = layer == shape.layers - 1
            if layer == tuned_layers(shape).start:
                g.output("states", g.op("Gather", x, self.judged, axis=1), [1, "judged", shape.width])
            mixed = self._attention(x, layer)
            if is_top:
                residual, places, heads_by_token = (
                    g.op("Gather", value, self.wanted, axis=1) for value in (residual, places, heads_by_token)
                )
            by_token = g.reshape(g.op("Gather", mixed, heads_by_token), 1, -1, shape.width)
            scaled = g.op("Mul", by_token, self.head_scales[layer])
            attended = self._linear(scaled, places, layer, "out", ["self_attn.o"], shape.width, shape.width)
            if layer in pinned_layers(shape):
                attended = self.pin_attention.add_to(attended, x, layer, self.grid, places)
            # Apart, these two take half the time of the runtime's fused operator.
            residual = g.op("Add", residual, attended)
            x = self._norm(residual, f"layers.{layer}.post_attention_layernorm")
            residual = g.op("Add", residual, self._feed_forward(x, places, layer))
            x = self._norm(residual, "norm" if is_top else f"layers.{layer + 1}.input_layernorm")
        logits = self.kernel(g, x, places, [EMBEDDINGS], shape.width, shape.vocabulary)
        g.output("logits", logits, [1, "wanted", shape.vocabulary])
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

    def _mask(self, lengths: str, positions: str) -> str:
        """[batch, 1, group * new, slots + new]: filled slots, then the new tokens up to one's own."""
        g = self.g
        slots = g.indices(self.pasts[0][0], 2)
        is_filled = g.op("Less", slots, g.unsqueeze(lengths, 1))
        slot_positions = g.op("Where", is_filled, slots, g.constant(self.shape.positions))
        key_positions = g.op("Concat", slot_positions, positions, axis=1)
        query_positions = g.op("Tile", positions, g.constant([1, self.group]))
        return bias_of(g, g.op("LessOrEqual", g.unsqueeze(key_positions, 1, 2), g.unsqueeze(query_positions, 1, 3)))

    def _rotation(self, positions: str) -> tuple[str, str, str]:
        """RotaryEmbedding's inputs, with tables of just these positions."""
        g, shape = self.g, self.shape
        frequencies = shape.rope_theta ** (-np.arange(0, shape.head_size, 2) / shape.head_size)
        listed = g.op("Cast", g.reshape(positions, -1, 1), to=TensorProto.FLOAT)
        angles = g.op("Mul", listed, g.constant(frequencies, np.float32))
        return g.op("Reshape", g.indices(listed, 0), g.op("Shape", positions)), g.op("Cos", angles), g.op("Sin", angles)

    def _heads_by_row(self) -> list[str]:
        """For queries, keys and values, [batch, heads, new]: where each head is among the packed product's."""
        g, shape = self.g, self.shape
        packed = np.arange(shape.heads + 2 * shape.kv_heads)
        firsts = g.op("Mul", g.unsqueeze(self.grid, 1), g.constant(len(packed)))
        parts = np.split(packed, [shape.heads, shape.heads + shape.kv_heads])
        return [g.op("Add", firsts, g.constant(part[:, None])) for part in parts]

    def _heads_by_token(self, places: str) -> str:
        """[1, tokens, heads]: where each head is among attention's, which are [batch, heads, new]."""
        g, queries = self.g, self.heads_by_row[0]
        numbered = g.op("Reshape", g.indices(g.reshape(queries, -1), 0), g.op("Shape", queries))
        return g.op("Gather", g.reshape(g.op("Transpose", numbered, perm=[0, 2, 1]), -1, self.shape.heads), places)

    def _head_scales(self) -> list[str]:
        g, shape = self.g, self.shape
        scales = g.input("head_scales", TensorProto.FLOAT, [shape.layers, shape.heads])
        spread = g.op("Tile", g.unsqueeze(scales, 2), g.constant([1, 1, shape.head_size]))
        by_layer = g.reshape(spread, shape.layers, shape.width)
        # One Split would have more outputs than a WebGPU shader may.
        return [g.op("Gather", by_layer, g.constant(layer)) for layer in range(shape.layers)]

    def _norm(self, x: str, norm: str) -> str:
        gain = self.g.floats([f"model.{norm}.weight"], self.shape.width)
        return self.g.op("SimplifiedLayerNormalization", x, gain, axis=-1, epsilon=self.shape.epsilon)

    def _linear(
        self, x: str, places: str, layer: int, part: str, modules: Sequence[str], inputs: int, outputs: int
    ) -> str:
        g = self.g
        sources = [f"model.layers.{layer}.{module}_proj.weight" for module in modules]
        y = self.kernel(g, x, places, sources, inputs, outputs)
        if layer not in tuned_layers(self.shape):
            return y
        name = f"lora.{layer}.{part}"
        self.loras.append({"name": name, "inputs": inputs, "outputs": outputs})
        down = g.input(f"{name}.down", TensorProto.FLOAT, [inputs, f"{name}.rank"])
        up = g.input(f"{name}.up", TensorProto.FLOAT, [f"{name}.rank", outputs])
        return g.op("Add", y, g.op("MatMul", g.op("MatMul", x, down), up))

    def _attention(self, x: str, layer: int) -> str:
        """Returns each head's output, as [batch * heads * new, head_size]."""
        g, shape, size = self.g, self.shape, self.shape.head_size
        modules = ["self_attn.q", "self_attn.k", "self_attn.v"]
        packed = self._linear(
            x, self.places, layer, "qkv", modules, shape.width, shape.width + 2 * shape.kv_heads * size
        )
        heads = g.reshape(packed, -1, size)
        queries, keys, values = (g.op("Gather", heads, indices) for indices in self.heads_by_row)
        queries, keys = (g.op("RotaryEmbedding", v, *self.rotation) for v in (queries, keys))
        # The heads that share keys become extra rows of queries, so that the cache is never repeated.
        queries = g.reshape(queries, 0, shape.kv_heads, -1, size)
        g.output(f"keys.{layer}", keys, ["batch", shape.kv_heads, "new", size])
        g.output(f"values.{layer}", values, ["batch", shape.kv_heads, "new", size])

        past_keys, past_values = self.pasts[layer]
        scores = [g.op("FusedMatMul", queries, k, transB=1, alpha=size**-0.5) for k in (past_keys, keys)]
        weights = g.op("Softmax", g.op("Add", g.op("Concat", *scores, axis=-1), self.mask), axis=-1)
        on_past, on_new = g.op_with_outputs("Split", [True, True], weights, self.score_sizes, axis=-1)
        mixed = g.op("Add", g.op("MatMul", on_past, past_values), g.op("MatMul", on_new, values))
        return g.reshape(mixed, -1, size)

    def _feed_forward(self, x: str, places: str, layer: int) -> str:
        g, shape = self.g, self.shape
        both = self._linear(x, places, layer, "gate_up", ["mlp.gate", "mlp.up"], shape.width, 2 * shape.inner)
        gate, up = g.split(both, [shape.inner] * 2)
        gated = g.op("Mul", g.op("QuickGelu", gate, alpha=1.0), up)
        return self._linear(gated, places, layer, "down", ["mlp.down"], shape.inner, shape.width)
