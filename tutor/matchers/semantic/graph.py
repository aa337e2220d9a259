"""Build ONNX graphs of DeBERTa-v3's layers from the published weights, with the adapter merged into them.

A graph reads one text, after the keys and values of the texts before it. With no padding and no batch mates,
a text's result cannot depend on any other. Matrix products run in integers, scaled token by token.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from tutor.matchers.semantic.checkpoint import ADAPTED, Affine, Array, Checkpoint, exact_product
from tutor.matchers.semantic.manifest import MANIFEST

_BASE = MANIFEST.base
_INPUT_STEP = np.array(1 / 127, np.float32)
_INPUT_ZERO = np.array(128, np.uint8)
_LARGEST_WEIGHT = 64
"""Processors without VNNI add two products in 16 bits, which larger weights could overflow."""
_MICROSOFT = "com.microsoft"


class _Graph:
    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, values: Array) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name

    def split_dense(self, rows: str, affine: Affine, outliers: Sequence[int]) -> str:
        """Outliers would swamp the integers' few steps, so they go in floats (Dettmers et al. 2022)."""
        weight, bias = affine
        others = np.isin(np.arange(weight.shape[1]), outliers, invert=True).astype(np.float32)
        in_floats = self.op(
            "Gemm", self.op("Gather", rows, np.array(outliers), axis=1), weight[:, outliers].T, bias
        )
        return self.dense(self.op("Mul", rows, others), weight * others, in_floats)

    def dense(self, rows: str, weight: Array, bias: Array | str) -> str:
        peak = self.op("ReduceMax", self.op("Abs", rows), axes=[1])
        integers = self.op("QuantizeLinear", self.op("Div", rows, peak), _INPUT_STEP, _INPUT_ZERO)
        steps = np.abs(weight).max(axis=1) / _LARGEST_WEIGHT
        packed = np.rint(weight / steps[:, None]).astype(np.int8).T
        product = self.op(
            "MatMulIntegerToFloat", integers, packed, _INPUT_STEP, steps, _INPUT_ZERO, domain=_MICROSOFT
        )
        return self.op("Add", self.op("Mul", product, peak), bias)

    def normalised(self, rows: str, norm: Affine) -> str:
        return self.op("LayerNormalization", rows, *norm, epsilon=_BASE.epsilon)

    def first_token(self, rows: str) -> str:
        return self.op("Slice", rows, np.array([0]), np.array([1]), np.array([-2]))

    def transposed(self, by_head: str) -> str:
        return self.op("Transpose", by_head, perm=[0, 2, 1])

    def against_positions(self, by_head: str, projected: Array, rows: str) -> str:
        in_reach = self.op("Slice", projected, "first", "last", np.array([2]))
        return self.op("GatherElements", self.op("MatMul", by_head, in_reach), rows, axis=2)

    def serialised(self, inputs: Sequence[str], outputs: Sequence[str]) -> bytes:
        described = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in inputs]
        described += [
            helper.make_tensor_value_info(name, TensorProto.INT64, None)
            for name in ("first", "last", "forward", "backward")
        ]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "layers", described, results, self._constants)
        sets = [helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)]
        return bytes(helper.make_model(graph, opset_imports=sets, ir_version=8).SerializeToString())


def layers_graph(checkpoint: Checkpoint, adapter: Mapping[str, Array], indices: range) -> bytes:
    """From `states`, `past0`, `past1`... and the rows of the position table, to the new states, the text's
    attention to each token, and each layer's keys and values with the text's own added."""
    graph, states = _Graph(), "states"
    scale = (3 * _BASE.width / _BASE.heads) ** -0.5
    pasts, presents, attention = [f"past{at}" for at in range(2 * len(indices))], [], []
    for at, index in enumerate(indices):
        published = checkpoint.layer(index)
        as_queries, as_keys = checkpoint.position_projections(published)
        layer = _merged(published, adapter, index)
        shape = np.array([-1, 3, _BASE.heads, _BASE.width // _BASE.heads])
        projected = graph.op("Reshape", graph.dense(states, *layer["attention"]), shape)
        projected = graph.op("Transpose", projected, perm=[1, 2, 0, 3])
        queries, keys, values = (graph.op("Gather", projected, np.array(part)) for part in range(3))
        queries = graph.op("Mul", queries, np.array(scale, np.float32))
        keys = graph.op("Concat", pasts[2 * at], keys, axis=1)
        values = graph.op("Concat", pasts[2 * at + 1], values, axis=1)
        presents += [keys, values]
        scores = graph.op(
            "Add",
            graph.op("MatMul", queries, graph.transposed(keys)),
            graph.against_positions(queries, as_keys, "forward"),
        )
        scores = graph.op(
            "Add", scores, graph.transposed(graph.against_positions(keys, as_queries * scale, "backward"))
        )
        if index == _BASE.layers - 1:
            states, scores = graph.first_token(states), graph.first_token(scores)
        shares = graph.op("Softmax", scores)
        attention.append(graph.op("ReduceMean", shares, axes=[0, 1]))
        mixed = graph.op("Transpose", graph.op("MatMul", shares, values), perm=[1, 0, 2])
        mixed = graph.dense(graph.op("Reshape", mixed, np.array([-1, _BASE.width])), *layer["mix"])
        states = graph.normalised(graph.op("Add", states, mixed), layer["mix_norm"])
        inner = graph.op(
            "Gelu", graph.split_dense(states, layer["expand"], _BASE.outlier_dimensions), domain=_MICROSOFT
        )
        inner = graph.split_dense(inner, layer["contract"], _BASE.outlier_neurons[index])
        states = graph.normalised(graph.op("Add", states, inner), layer["contract_norm"])
    return graph.serialised(["states", *pasts], [states, graph.op("Concat", *attention, axis=0), *presents])


def _merged(layer: Mapping[str, Affine], adapter: Mapping[str, Array], index: int) -> dict[str, Affine]:
    merged = dict(layer)
    for name in ADAPTED if index >= MANIFEST.separate_layers else ():
        up, down = (adapter[f"{index}.{name}.{part}"].astype(np.float64) for part in ("up", "down"))
        merged[name] = layer[name][0] + exact_product(up, down), layer[name][1]
    return merged
