"""The two ways to multiply by an 8-bit matrix. model-runner/weights/quantize.ts writes their weights."""

from collections.abc import Callable, Sequence

import numpy as np
from onnx import TensorProto

from .graph import Graph

ROTATION_SIZE = 64
BLOCK_SIZE = 32

Kernel = Callable[[Graph, str, Sequence[str], int, int], str]


def hadamard() -> np.ndarray:
    matrix = np.ones((1, 1))
    while len(matrix) < ROTATION_SIZE:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return matrix / np.sqrt(ROTATION_SIZE)


def rotated(g: Graph, x: str, sources: Sequence[str], inputs: int, outputs: int) -> str:
    """Whole-row integer products. The rotation spreads outliers, so that one scale a token is enough."""
    weight, scales = g.encoded(
        "rotated", sources, (TensorProto.INT8, (inputs, outputs)), (TensorProto.FLOAT, (outputs,))
    )
    blocks = g.op("MatMul", g.reshape(x, 0, -1, ROTATION_SIZE), g.constant(hadamard(), np.float32))
    x = g.reshape(blocks, 0, -1, inputs)
    peak = g.op("Max", g.op("ReduceMax", g.op("Abs", x), g.constant([-1])), g.constant(1e-12, np.float32))
    step, zero = g.constant(1 / 127, np.float32), g.constant(128, np.uint8)
    quantized = g.op("QuantizeLinear", g.op("Div", x, peak), step, zero)
    return g.op("Mul", g.op("MatMulIntegerToFloat", quantized, weight, step, scales, zero), peak)


def blockwise(g: Graph, x: str, sources: Sequence[str], inputs: int, outputs: int) -> str:
    """For processors whose uint8 by int8 products saturate."""
    blocks = inputs // BLOCK_SIZE
    weight, scales = g.encoded(
        "blockwise", sources, (TensorProto.UINT8, (outputs, blocks, BLOCK_SIZE)), (TensorProto.FLOAT, (outputs, blocks))
    )
    return g.op("MatMulNBits", x, weight, scales, K=inputs, N=outputs, bits=8, block_size=BLOCK_SIZE, accuracy_level=4)


KERNELS: dict[str, Kernel] = {"rotated": rotated, "blockwise": blockwise}
