"""A builder for ONNX graphs whose weights lie in a file that the runner fills."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np
from numpy.typing import ArrayLike, DTypeLike
from onnx import GraphProto, ModelProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

WEIGHTS_FILE = "weights.bin"
CONTRIB_DOMAIN = "com.microsoft"
CONTRIB_OPERATORS = {
    "BiasGelu",
    "FusedMatMul",
    "MatMulIntegerToFloat",
    "MatMulNBits",
    "MultiHeadAttention",
    "QuickGelu",
    "RotaryEmbedding",
    "SkipLayerNormalization",
}
# The runtime maps a tensor into memory, and lets it go once packed, in whole pages.
PAGE = 4096

Attribute = int | float | list[int] | GraphProto


@dataclass(frozen=True)
class Weight:
    """Tells the runner to stack the `sources` by rows, encode them, and write the parts at `offsets`."""

    encoding: str
    sources: Sequence[str]
    offsets: Sequence[int]


def _described(name: str, element: int, shape: Sequence[int | str]) -> ValueInfoProto:
    """The shape is only a note. Given shapes, the runtime spends a second as it loads on a plan that gains nothing."""
    return helper.make_tensor_value_info(name, element, None, doc_string=", ".join(map(str, shape)))


class Graph:
    """Values are passed around by name. Names are short because the graphs are committed."""

    def __init__(self, suits_gpu: bool = False) -> None:
        self.suits_gpu = suits_gpu
        self.weights: list[Weight] = []
        self.weights_size = 0
        self._nodes: list[NodeProto] = []
        self._inputs: list[ValueInfoProto] = []
        self._outputs: list[ValueInfoProto] = []
        self._initializers: list[TensorProto] = []
        self._constants: dict[tuple[str, tuple[int, ...], bytes], str] = {}
        self._shared: dict[tuple[str, ...], str] = {}
        self._output_names: dict[str, str] = {}
        self._count = 0

    def input(self, name: str, element: int, shape: Sequence[int | str]) -> str:
        self._inputs.append(_described(name, element, shape))
        return name

    def output(self, name: str, value: str, shape: Sequence[int | str]) -> None:
        """The value is renamed, since an Identity would copy it. No branch of `when` may read it."""
        self._output_names[value] = name
        self._outputs.append(_described(name, TensorProto.FLOAT, shape))

    def op(self, operator: str, *inputs: str, **attributes: Attribute) -> str:
        return self.op_with_outputs(operator, [True], *inputs, **attributes)[0]

    def shared(self, operator: str, *inputs: str) -> str:
        """As `op`, but asking again gives the same node. Not for use within `when`."""
        if (operator, *inputs) not in self._shared:
            self._shared[operator, *inputs] = self.op(operator, *inputs)
        return self._shared[operator, *inputs]

    def op_with_outputs(
        self, operator: str, wanted: Sequence[bool], *inputs: str, **attributes: Attribute
    ) -> list[str]:
        """Adds a node and returns those of its outputs that are `wanted`."""
        outputs = [self._new_name() if is_wanted else "" for is_wanted in wanted]
        domain = CONTRIB_DOMAIN if operator in CONTRIB_OPERATORS else None
        node = helper.make_node(operator, inputs, outputs, domain=domain)
        node.attribute.extend(helper.make_attribute(key, value) for key, value in sorted(attributes.items()))
        self._nodes.append(node)
        return [name for name in outputs if name]

    def when(self, condition: str, build: Callable[[], str], otherwise: str) -> str:
        """The nodes that `build` adds run only when the condition holds."""

        def branch(build: Callable[[], str]) -> GraphProto:
            outer, self._nodes = self._nodes, []
            result = helper.make_tensor_value_info(build(), TensorProto.FLOAT, None)
            nodes, self._nodes = self._nodes, outer
            return helper.make_graph(nodes, result.name, [], [result])

        passing = branch(lambda: self.op("Identity", otherwise))
        return self.op("If", condition, then_branch=branch(build), else_branch=passing)

    def constant(self, value: ArrayLike, dtype: DTypeLike = np.int64) -> str:
        array = np.asarray(value, dtype)
        key = (array.dtype.str, array.shape, array.tobytes())
        if key not in self._constants:
            self._constants[key] = self._new_name()
            self._initializers.append(numpy_helper.from_array(array, self._constants[key]))
        return self._constants[key]

    def scores(self, queries: str, keys: str, scale: float, rank: int) -> str:
        """The scaled product of each query with each key."""
        if not self.suits_gpu:
            return self.op("FusedMatMul", queries, keys, transB=1, alpha=scale)
        # WebGPU lacks that operator, and would send both operands to the processor and back.
        columns = self.op("Transpose", keys, perm=[*range(rank - 2), rank - 1, rank - 2])
        return self.op("MatMul", self.shared("Mul", queries, self.constant(scale, np.float32)), columns)

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.constant(shape))

    def unsqueeze(self, value: str, *axes: int) -> str:
        return self.op("Unsqueeze", value, self.constant(axes))

    def split(self, value: str, sizes: Sequence[int], axis: int = -1) -> list[str]:
        return self.op_with_outputs("Split", [True] * len(sizes), value, self.constant(sizes), axis=axis)

    def indices(self, value: str, axis: int) -> str:
        """0, 1, 2... for the length of one of the value's axes."""
        length = self.op("Gather", self.op("Shape", value), self.constant(axis))
        return self.op("Range", self.constant(0), length, self.constant(1))

    def floats(self, sources: Sequence[str], *shape: int) -> str:
        return self.encoded("float32", sources, (TensorProto.FLOAT, shape))[0]

    def encoded(self, encoding: str, sources: Sequence[str], *parts: tuple[int, Sequence[int]]) -> list[str]:
        """Declares a weight that is stored as several tensors, each given by element type and shape."""
        names: list[str] = []
        offsets: list[int] = []
        for element, shape in parts:
            length = prod(shape) * helper.tensor_dtype_to_np_dtype(element).itemsize
            offset = self._reserve(length)
            tensor = TensorProto(name=self._new_name(), data_type=element, dims=shape)
            tensor.data_location = TensorProto.EXTERNAL
            for key, value in (("location", WEIGHTS_FILE), ("offset", offset), ("length", length)):
                tensor.external_data.add(key=key, value=str(value))
            self._initializers.append(tensor)
            names.append(tensor.name)
            offsets.append(offset)
        self.weights.append(Weight(encoding, sources, offsets))
        return names

    def stored(self, source: str, length: int) -> int:
        """Keeps a tensor as it is, for the runner to read by itself, and returns its offset."""
        offset = self._reserve(length)
        self.weights.append(Weight("stored", [source], [offset]))
        return offset

    def model(self, name: str) -> ModelProto:
        for node in self._nodes:
            for values in (node.input, node.output):
                values[:] = [self._output_names.get(value, value) for value in values]
        graph = helper.make_graph(self._nodes, name, self._inputs, self._outputs, self._initializers)
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(CONTRIB_DOMAIN, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)

    def _reserve(self, length: int) -> int:
        offset = -(-self.weights_size // PAGE) * PAGE
        self.weights_size = offset + length
        return offset

    def _new_name(self) -> str:
        self._count += 1
        return f"{self._count:x}"
