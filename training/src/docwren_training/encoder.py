"""The retriever's graph: a BERT encoder, mean-pooled to unit vectors.

It has no padding mask: the runner batches only texts of equal length.
"""

from collections.abc import Sequence

from onnx import TensorProto

from .graph import Graph
from .kernels import Kernel
from .models import EncoderShape


class EncoderBuilder:
    def __init__(self, g: Graph, kernel: Kernel, shape: EncoderShape) -> None:
        self.g, self.kernel, self.shape = g, kernel, shape

    def build(self) -> dict[str, object]:
        """Adds the layers, and returns what the runner must know to feed them."""
        g, shape = self.g, self.shape
        x = self._embed(g.input("tokens", TensorProto.INT64, ["batch", "length"]))
        for layer in range(shape.layers):
            x = self._layer(x, f"encoder.layer.{layer}")
        mean = g.op("ReduceMean", x, g.constant([1]), keepdims=0)
        g.output("vectors", g.op("Div", mean, g.op("ReduceL2", mean, g.constant([1]))), ["batch", shape.width])
        return {"width": shape.width}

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

    def _linear(self, x: str, modules: Sequence[str], inputs: int, outputs: int) -> tuple[str, str]:
        """Returns the product and the bias apart, since the next operator adds it at no cost."""
        product = self.kernel(self.g, x, [f"{module}.weight" for module in modules], inputs, outputs)
        return product, self.g.floats([f"{module}.bias" for module in modules], outputs)

    def _project_and_norm(self, x: str, residual: str, module: str, inputs: int) -> str:
        product, bias = self._linear(x, [f"{module}.dense"], inputs, self.shape.width)
        norm = self._norm(module)
        return self.g.op("SkipLayerNormalization", product, residual, *norm, bias, epsilon=self.shape.epsilon)

    def _layer(self, x: str, layer: str) -> str:
        g, shape = self.g, self.shape
        modules = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        packed, bias = self._linear(x, modules, shape.width, 3 * shape.width)
        attended = g.op("MultiHeadAttention", *g.split(packed, [shape.width] * 3), bias, num_heads=shape.heads)
        x = self._project_and_norm(attended, x, f"{layer}.attention.output", shape.width)
        inner = g.op("BiasGelu", *self._linear(x, [f"{layer}.intermediate.dense"], shape.width, shape.inner))
        return self._project_and_norm(inner, x, f"{layer}.output", shape.inner)
