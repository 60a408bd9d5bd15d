"""The retriever's graph: a BERT encoder, pooled to unit vectors. retriever/model.py is the same in PyTorch.

One tower's weights are inputs, as low-rank pairs. At rank zero the graph is MiniLM as published, mean-pooled.
It has no padding mask: the runner batches only texts of equal length.
"""

from collections.abc import Sequence

from onnx import TensorProto

from .graph import Graph
from .kernels import Kernel
from .layout import TOWERS, stored_name, tower_parts
from .models import EncoderShape


class EncoderBuilder:
    def __init__(self, g: Graph, kernel: Kernel, shape: EncoderShape) -> None:
        self.g, self.kernel, self.shape = g, kernel, shape
        self.parts = tower_parts(shape)
        self.tokens = g.input("tokens", TensorProto.INT64, ["batch", "length"])

    def build(self) -> dict[str, object]:
        """Adds the layers, and returns what the runner must know to feed them."""
        g, shape = self.g, self.shape
        x = self._embed(self.tokens)
        for part, (inputs, outputs) in self.parts.items():
            g.input(f"{part}.down", TensorProto.FLOAT, [inputs, f"{part}.rank"])
            g.input(f"{part}.up", TensorProto.FLOAT, [f"{part}.rank", outputs])
        for layer in range(shape.layers):
            x = self._layer(x, layer)
        pooled = self._pool(x)
        g.output("vectors", g.op("Div", pooled, g.op("ReduceL2", pooled, g.constant([1]))), ["batch", shape.width])
        parts = [
            {"name": part, "inputs": inputs, "outputs": outputs} | {t: stored_name(shape, t, part) for t in TOWERS}
            for part, (inputs, outputs) in self.parts.items()
        ]
        return {"width": shape.width, "parts": parts}

    def _pool(self, x: str) -> str:
        g, width = self.g, self.shape.width
        query = self._low_rank(g.op("Gather", x, g.constant([0]), axis=1), "pool")
        scores = g.scores(query, x, width**-0.5, rank=3)
        pooled = g.reshape(g.op("MatMul", g.op("Softmax", scores, axis=-1), x), -1, width)
        return g.op("Add", pooled, g.op("MatMul", g.op("Gelu", g.op("MatMul", pooled, "head.down")), "head.up"))

    def _low_rank(self, x: str, part: str) -> str:
        return self.g.op("MatMul", self.g.op("MatMul", x, f"{part}.down"), f"{part}.up")

    def _embed(self, tokens: str) -> str:
        g, shape = self.g, self.shape

        def look_up(table: str, rows: int, indices: str) -> str:
            return g.op("Gather", g.floats([f"embeddings.{table}_embeddings.weight"], rows, shape.width), indices)

        places = g.op(
            "Add", look_up("position", shape.positions, g.indices(tokens, 1)), look_up("token_type", 2, g.constant(0))
        )
        x = g.op("Add", look_up("word", shape.vocabulary, tokens), places)
        return g.op("LayerNormalization", x, *self._norm("embeddings"), epsilon=shape.epsilon)

    def _norm(self, module: str) -> list[str]:
        return [self.g.floats([f"{module}.LayerNorm.{part}"], self.shape.width) for part in ("weight", "bias")]

    def _linear(self, x: str, part: str, modules: Sequence[str], inputs: int, outputs: int) -> tuple[str, str]:
        """Returns the product and the bias apart, since the next operator adds it at no cost."""
        product = self.kernel(self.g, x, self.tokens, [f"{module}.weight" for module in modules], inputs, outputs)
        if part in self.parts:
            product = self.g.op("Add", product, self._low_rank(x, part))
        return product, self.g.floats([f"{module}.bias" for module in modules], outputs)

    def _project_and_norm(self, x: str, residual: str, part: str, module: str, inputs: int) -> str:
        product, bias = self._linear(x, part, [f"{module}.dense"], inputs, self.shape.width)
        norm = self._norm(module)
        return self.g.op("SkipLayerNormalization", product, residual, *norm, bias, epsilon=self.shape.epsilon)

    def _layer(self, x: str, index: int) -> str:
        g, shape, layer = self.g, self.shape, f"encoder.layer.{index}"
        modules = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        packed, bias = self._linear(x, f"{index}.qkv", modules, shape.width, 3 * shape.width)
        attended = g.op("MultiHeadAttention", *g.split(packed, [shape.width] * 3), bias, num_heads=shape.heads)
        x = self._project_and_norm(attended, x, f"{index}.out", f"{layer}.attention.output", shape.width)
        widened = self._linear(x, f"{index}.widen", [f"{layer}.intermediate.dense"], shape.width, shape.inner)
        return self._project_and_norm(g.op("BiasGelu", *widened), x, f"{index}.narrow", f"{layer}.output", shape.inner)
