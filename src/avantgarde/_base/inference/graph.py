"""Just enough to write a transformer as an ONNX graph, in float32 or with 8-bit products."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from avantgarde._base.inference import Weights

Operand = str | np.ndarray

# Fused kernels that only ONNX Runtime has.
_RUNTIME_DOMAIN = "com.microsoft"
_RUNTIME_OPERATORS = {"DynamicQuantizeMatMul", "Gelu", "MatMulIntegerToFloat", "MultiHeadAttention"}
_HEADROOM = 1.4
"""Over the usual reach of queries and keys."""


@dataclass(frozen=True)
class Dense:
    """y = x @ weight + bias, in float64 while constants are folded into it."""

    weight: np.ndarray
    bias: np.ndarray

    @classmethod
    def load(cls, tensors: dict[str, np.ndarray], *names: str) -> "Dense":
        """One or more PyTorch linear layers, side by side."""
        weight = np.concatenate([tensors[f"{name}.weight"] for name in names]).T
        bias = np.concatenate([tensors[f"{name}.bias"] for name in names])
        return cls(weight.astype(np.float64), bias.astype(np.float64))

    def rescaled(self, shift: np.ndarray | float, scale: np.ndarray | float) -> "Dense":
        """The layer that gives (y - shift) / scale."""
        return Dense(self.weight / scale, (self.bias - shift) / scale)

    def expecting(self, shift: np.ndarray, scale: np.ndarray) -> "Dense":
        """The layer that gives the same y from (x - shift) / scale."""
        return Dense(self.weight * scale[:, None], self.bias + shift @ self.weight)

    def smoothing(self, reach: np.ndarray) -> np.ndarray:
        """A scale for each input channel that shares its range evenly between activation and weight.

        A few channels are far larger than the rest and would leave those only a few of the 256 levels
        (Xiao et al., "SmoothQuant").
        """
        importance = np.sqrt(np.mean((self.weight / np.linalg.norm(self.weight, axis=0)) ** 2, axis=1))
        scale = np.sqrt(np.maximum(reach, 1e-3 * np.median(reach)) / importance)
        return np.asarray(scale / np.median(scale))


def byte_query_and_key(
    query: Dense, key: Dense, query_reach: np.ndarray, key_centre: np.ndarray, key_reach: np.ndarray, heads: int
) -> tuple[Dense, Dense, np.ndarray]:
    """The layers scaled to fill a byte, and each head's gain, for `Graph.byte_attention`.

    Only their products count, so a channel's range can move from one to the other; and centring the keys adds the same
    to all of a query's logits, which the softmax ignores.
    """
    head_width = len(query_reach) // heads
    shared = np.sqrt(query_reach / key_reach)
    steps = np.sqrt(query_reach * key_reach).reshape(heads, -1).max(axis=1) * _HEADROOM / 127
    step = steps.repeat(head_width)
    return query.rescaled(0, step * shared), key.rescaled(key_centre, step / shared), steps**2 / head_width**0.5


class Graph:
    """Collects nodes. An operand is the name of a value, or an array that becomes a constant."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._weight_zero = np.array(128, np.uint8) if weights == "unsigned" else np.array(0, np.int8)
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._inputs: list[Any] = []
        self._outputs: list[Any] = []

    def input(self, name: str, dtype: type, shape: list[int | str]) -> str:
        self._inputs.append(
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape)
        )
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(helper.make_empty_tensor_value_info(name))

    def op(self, operator: str, *operands: Operand, **attributes: Any) -> str:
        return self._add(operator, operands, 1, attributes)[0]

    def distinct(self, values: str) -> tuple[str, str]:
        """Two columns: for each value the number of its kind, and for each kind how many there are, as floats."""
        _, _, kinds, counts = self._add("Unique", [values], 4, {})
        return self.reshape(kinds, -1, 1), self.reshape(self.to_float(counts), -1, 1)

    def to_float(self, value: str) -> str:
        return self.op("Cast", value, to=TensorProto.FLOAT)

    def reshape(self, value: Operand, *shape: int) -> str:
        return self.op("Reshape", value, np.array(shape, np.int64))

    def tokens(self, value: str, start: int, stop: int) -> str:
        """A run of tokens from a [1, tokens, width] value."""
        return self.op("Slice", value, *(np.array([number], np.int64) for number in (start, stop, 1)))

    def attention(self, query: str, key: str, value: str, heads: int) -> str:
        return self.op("MultiHeadAttention", query, key, value, num_heads=heads)

    def byte_attention(self, query: str, key: str, value: str, gains: np.ndarray, width: int) -> str:
        """With the first product in 8 bits. Queries and keys come scaled to lie within 127 of 0, and each head's
        gain turns their products back into logits. The second product is too delicate for 8 bits."""

        def by_head(part: str, order: list[int]) -> str:
            return self.op("Transpose", self.reshape(part, -1, len(gains), width // len(gains)), perm=order)

        one, middle, zero = np.array(1.0), np.array(128, np.uint8), self._weight_zero
        queries = by_head(self.op("QuantizeLinear", query, one, middle), [1, 0, 2])
        keys = by_head(self.op("QuantizeLinear", key, one, zero), [1, 2, 0])
        scales = self.op("Expand", gains[:, None, None], self.op("Shape", keys, start=2))
        logits = self.op("MatMulIntegerToFloat", queries, keys, one, scales, middle, zero)
        attended = self.op("MatMul", self.op("Softmax", logits), by_head(value, [1, 0, 2]))
        return self.reshape(self.op("Transpose", attended, perm=[1, 0, 2]), 1, -1, width)

    def exact_dense(self, value: str, layer: Dense) -> str:
        return self.op("Add", self.op("MatMul", value, layer.weight), layer.bias)

    def dense(self, value: str, layer: Dense, usual: np.ndarray | None = None) -> str:
        """In 8 bits unless the graph is float. The activations' scale comes from this one input alone.

        Given the `usual` input, the bias makes up for what rounding the weights does to it. That error is the same for
        every token, so no mean over tokens would shrink it.
        """
        if self._weights == "float":
            return self.exact_dense(value, layer)
        step = np.abs(layer.weight).max(axis=0) / 127
        rounded = np.round(layer.weight / step)
        bias = layer.bias if usual is None else layer.bias + usual @ (layer.weight - rounded * step)
        levels = (rounded + self._weight_zero).astype(self._weight_zero.dtype)
        return self.op("DynamicQuantizeMatMul", value, levels, step, self._weight_zero, bias)

    def fine_dense(self, value: str, layer: Dense) -> str:
        """A second 8-bit pass takes up what rounding the input lost, at about half the cost of float32."""
        if self._weights == "float":
            return self.exact_dense(value, layer)
        levels, step, zero = self._add("DynamicQuantizeLinear", [value], 3, {})
        lost = self.op("Sub", value, self.op("DequantizeLinear", levels, step, zero))
        return self.op("Add", self.dense(value, layer), self.dense(lost, Dense(layer.weight, 0 * layer.bias)))

    def serialized(self) -> bytes:
        graph = helper.make_graph(self._nodes, "avantgarde", self._inputs, self._outputs, self._constants)
        versions = [helper.make_opsetid("", 19), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        return bytes(helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString())

    def _add(self, operator: str, operands: Any, results: int, attributes: dict[str, Any]) -> list[str]:
        inputs = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        outputs = [f"value{len(self._nodes)}_{index}" for index in range(results)]
        domain = _RUNTIME_DOMAIN if operator in _RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, inputs, outputs, domain=domain, **attributes))
        return outputs

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array.astype("f4") if array.dtype.kind == "f" else array, name))
        return name
