"""The writer's graph: a Llama decoder over a read-only pool of keys and values.

The new tokens of all sequences lie end to end, and the mask says what each may see. So sequences share the slots of
whatever start they have in common, and nothing is padded.
Inputs:
  embeddings, positions the new tokens', each position counted in its own sequence
  past_keys.N, past_values.N    the pool
  visible               the slots of the pool that any new token sees
  mask                  added to each new token's scores: for the visible slots, then for the new tokens
  wanted                the new tokens to give logits for; most of the top layer runs for these alone
  head_scales           a factor on each attention head's output
  lora.N.PART.down, lora.N.PART.up    for the top layers; of any rank, and of rank 0 when untuned
  pin.N.*, pin_*        PinAttention's weights, and what it reads; empty when untuned
Outputs: logits; and for each new token `keys.N`, `values.N`, its state in the middle of the stack (`middle_states`)
and its state as it enters the tuned layers (`states`).
"""

from collections.abc import Sequence

import numpy as np
from onnx import TensorProto

from .graph import Graph
from .kernels import Kernel
from .layout import PIN_WIDTH, discriminator_layout, pin_layout, pinned_layers, tuned_layers
from .models import DecoderShape
from .pin_graphs import PinAttention

EMBEDDINGS = "model.embed_tokens.weight"
BFLOAT16_BYTES = 2


class DecoderBuilder:
    def __init__(self, g: Graph, kernel: Kernel, shape: DecoderShape) -> None:
        self.g, self.kernel, self.shape = g, kernel, shape
        self.loras: list[dict[str, str | int]] = []
        self.embeddings = g.input("embeddings", TensorProto.FLOAT, [1, "tokens", shape.width])
        self.positions = g.input("positions", TensorProto.INT64, [1, "tokens"])
        self.visible = g.input("visible", TensorProto.INT64, ["visible"])
        self.wanted = g.input("wanted", TensorProto.INT64, ["wanted"])
        mask = g.input("mask", TensorProto.FLOAT, ["tokens", "visible + tokens"])
        self.mask = g.op("Tile", mask, g.constant([shape.heads // shape.kv_heads, 1]))
        self.pin_attention = PinAttention(g, shape)
        past_shape = [1, shape.kv_heads, "slots", shape.head_size]
        self.pasts = [
            [g.input(f"past_{part}.{layer}", TensorProto.FLOAT, past_shape) for part in ("keys", "values")]
            for layer in range(shape.layers)
        ]
        self.score_sizes = g.op("Concat", g.op("Shape", self.visible), g.op("Shape", self.positions, start=1), axis=0)
        self.rotation = self._rotation()
        self.head_scales = self._head_scales()

    def build(self) -> dict[str, object]:
        """Adds the layers, and returns what the runner must know to feed them."""
        g, shape = self.g, self.shape
        residual, rows, readers = self.embeddings, self.positions, self.pin_attention.readers
        outputs = {shape.middle_layer: "middle_states", tuned_layers(shape).start: "states"}
        x = self._norm(residual, "layers.0.input_layernorm")
        for layer in range(shape.layers):
            is_top = layer == shape.layers - 1
            if layer in outputs:
                g.output(outputs[layer], x, [1, "tokens", shape.width])
            mixed = self._attention(x, layer)
            if is_top:
                residual, rows, readers, x, mixed = (
                    g.op("Gather", value, self.wanted, axis=1) for value in (residual, rows, readers, x, mixed)
                )
            scaled = g.op("Mul", mixed, self.head_scales[layer])
            attended = self._linear(scaled, rows, layer, "out", ["self_attn.o"], shape.width, shape.width)
            if layer in pinned_layers(shape):
                attended = self.pin_attention.add_to(attended, x, layer, readers)
            # Apart, these two take half the time of the runtime's fused operator.
            residual = g.op("Add", residual, attended)
            x = self._norm(residual, f"layers.{layer}.post_attention_layernorm")
            residual = g.op("Add", residual, self._feed_forward(x, rows, layer))
            x = self._norm(residual, "norm" if is_top else f"layers.{layer + 1}.input_layernorm")
        logits = self.kernel(g, x, rows, [EMBEDDINGS], shape.width, shape.vocabulary)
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
            "pinWeights": pin_layout(shape),
            "discriminatorWeights": discriminator_layout(shape),
        }

    def _rotation(self) -> tuple[str, str, str]:
        """RotaryEmbedding's inputs, with tables of just these positions."""
        g, shape = self.g, self.shape
        frequencies = shape.rope_theta ** (-np.arange(0, shape.head_size, 2) / shape.head_size)
        listed = g.op("Cast", g.reshape(self.positions, -1, 1), to=TensorProto.FLOAT)
        angles = g.op("Mul", listed, g.constant(frequencies, np.float32))
        return g.reshape(g.indices(listed, 0), 1, -1), g.op("Cos", angles), g.op("Sin", angles)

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
        self, x: str, rows: str, layer: int, part: str, modules: Sequence[str], inputs: int, outputs: int
    ) -> str:
        g = self.g
        sources = [f"model.layers.{layer}.{module}_proj.weight" for module in modules]
        y = self.kernel(g, x, rows, sources, inputs, outputs)
        if layer not in tuned_layers(self.shape):
            return y
        name = f"lora.{layer}.{part}"
        self.loras.append({"name": name, "inputs": inputs, "outputs": outputs})
        down = g.input(f"{name}.down", TensorProto.FLOAT, [inputs, f"{name}.rank"])
        up = g.input(f"{name}.up", TensorProto.FLOAT, [f"{name}.rank", outputs])
        return g.op("Add", y, g.op("MatMul", g.op("MatMul", x, down), up))

    def _attention(self, x: str, layer: int) -> str:
        """Returns the heads' outputs side by side, as [1, tokens, width]."""
        g, shape, size = self.g, self.shape, self.shape.head_size
        modules = ["self_attn.q", "self_attn.k", "self_attn.v"]
        counts = [shape.heads, shape.kv_heads, shape.kv_heads]
        packed = self._linear(x, self.positions, layer, "qkv", modules, shape.width, sum(counts) * size)
        by_head = g.op("Transpose", g.reshape(packed, 0, 0, -1, size), perm=[0, 2, 1, 3])
        queries, keys, values = g.split(by_head, counts, axis=1)
        if shape.is_rotated(layer):
            queries, keys = (g.op("RotaryEmbedding", v, *self.rotation) for v in (queries, keys))
        # The heads that share keys become extra rows of queries, so that the keys are never repeated.
        queries = g.reshape(queries, 0, shape.kv_heads, -1, size)
        g.output(f"keys.{layer}", keys, [1, shape.kv_heads, "tokens", size])
        g.output(f"values.{layer}", values, [1, shape.kv_heads, "tokens", size])

        past_keys, past_values = (g.op("Gather", pool, self.visible, axis=2) for pool in self.pasts[layer])
        scores = [g.scores(queries, k, size**-0.5, rank=4) for k in (past_keys, keys)]
        weights = g.op("Softmax", g.op("Add", g.op("Concat", *scores, axis=-1), self.mask), axis=-1)
        on_past, on_new = g.op_with_outputs("Split", [True, True], weights, self.score_sizes, axis=-1)
        mixed = g.op("Add", g.op("MatMul", on_past, past_values), g.op("MatMul", on_new, values))
        by_token = g.op("Transpose", g.reshape(mixed, 0, shape.heads, -1, size), perm=[0, 2, 1, 3])
        return g.reshape(by_token, 0, 0, -1)

    def _feed_forward(self, x: str, rows: str, layer: int) -> str:
        g, shape = self.g, self.shape
        both = self._linear(x, rows, layer, "gate_up", ["mlp.gate", "mlp.up"], shape.width, 2 * shape.inner)
        gate, up = g.split(both, [shape.inner] * 2)
        gated = g.op("Mul", g.op("QuickGelu", gate, alpha=1.0), up)
        return self._linear(gated, rows, layer, "down", ["mlp.down"], shape.inner, shape.width)
