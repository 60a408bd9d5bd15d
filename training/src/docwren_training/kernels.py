"""The ways to multiply by a matrix. model-runner/weights/quantize.ts writes their weights."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from onnx import TensorProto

from .graph import Graph

ROTATION_SIZE = 64
BLOCK_SIZE = 32
# Without VNNI, two products are summed in 16 bits. With this many steps a side, the sum all but always fits.
NARROW_LEVELS = 95

# Multiplies `x`, [batch, tokens, inputs]. `rows` is any value of the shape [batch, tokens].
Kernel = Callable[[Graph, str, str, Sequence[str], int, int], str]


def hadamard() -> np.ndarray:
    matrix = np.ones((1, 1))
    while len(matrix) < ROTATION_SIZE:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return matrix / np.sqrt(ROTATION_SIZE)


def rotated(g: Graph, x: str, rows: str, sources: Sequence[str], inputs: int, outputs: int, levels: int = 127) -> str:
    """Whole-row integer products. The rotation spreads outliers, so that one scale a token is enough."""
    weight, scales = g.encoded(
        "rotated", sources, (TensorProto.INT8, (inputs, outputs)), (TensorProto.FLOAT, (outputs,))
    )
    blocks = g.op("MatMul", g.reshape(x, 0, -1, ROTATION_SIZE), g.constant(hadamard(), np.float32))
    x = g.reshape(blocks, 0, -1, inputs)
    # A token of zeros has a step of zero, and so a product of zero, whatever its division gives.
    steps = g.op("Mul", g.op("ReduceMax", g.op("Abs", x), g.constant([2])), g.constant(1 / levels, np.float32))
    zero = g.constant(levels + 1, np.uint8)
    zeros = g.shared("Expand", zero, g.shared("Shape", g.shared("Unsqueeze", rows, g.constant([2]))))
    quantized = g.op("QuantizeLinear", x, steps, zeros, axis=2, block_size=inputs)
    return g.op("MatMulIntegerToFloat", quantized, weight, steps, scales, zero)


def blockwise(g: Graph, x: str, rows: str, sources: Sequence[str], inputs: int, outputs: int) -> str:
    """For a GPU, and for processors of which too little is known."""
    blocks = inputs // BLOCK_SIZE
    weight, scales = g.encoded(
        "blockwise", sources, (TensorProto.UINT8, (outputs, blocks, BLOCK_SIZE)), (TensorProto.FLOAT, (outputs, blocks))
    )
    return g.op("MatMulNBits", x, weight, scales, K=inputs, N=outputs, bits=8, block_size=BLOCK_SIZE, accuracy_level=4)


def float32(g: Graph, x: str, rows: str, sources: Sequence[str], inputs: int, outputs: int) -> str:
    """For measuring what the others lose."""
    return g.op("FusedMatMul", x, g.floats(sources, outputs, inputs), transB=1)


KERNELS: dict[str, Kernel] = {
    "rotated": rotated,
    "narrow": partial(rotated, levels=NARROW_LEVELS),
    "blockwise": blockwise,
    "float32": float32,
}
# A kernel that reads another's weights has no manifest of its own.
SHARED_WEIGHTS = {"narrow": "rotated"}
