"""Builds ONNX graphs of DeBERTa-v3's layers from the published weights, with the adapter merged into them.

A graph reads one or more texts after a shared past, which is the keys and values of the tokens before them.
Products with weights take all the texts' tokens at once, unpadded, in integers that are scaled token by
token. Attention is computed text by text. So a text's result is the same to the bit in any batch.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from tutor.matchers.semantic.checkpoint import ADAPTED, Affine, Array, Checkpoint, exact_product
from tutor.matchers.semantic.manifest import MANIFEST

_FLOAT_INPUTS = (
    "states",  # This has a row for each token of each text.
    "mask",  # This is texts by 1 by past and padded tokens. It is minus infinity where a token is hidden.
)
_INDEX_INPUTS = (
    "padded",  # This is texts by padded tokens, and gives rows of the states.
    "unpadded",  # This gives each row of the states its place among all the padded tokens.
    "past_length",
    # These two bound the rows of the table of relative positions that are needed.
    "first_position",
    "end_position",
    # These are heads by texts by tokens by the tokens that they meet, and give rows within those bounds.
    "query_positions",
    "past_key_positions",
    "own_key_positions",
)

_BASE = MANIFEST.base
_INPUT_STEP = np.array(1 / 127, np.float32)
_INPUT_ZERO = np.array(128, np.uint8)
_LARGEST_WEIGHT = 64
"""Processors without VNNI add two products in 16 bits, which larger weights could overflow."""
_MICROSOFT = "com.microsoft"
_TO_THE_END = np.array([np.iinfo(np.int64).max])


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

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

    def quantised(self, rows: str) -> tuple[str, str]:
        """Return the rows as integers, and the largest magnitude of each, by which it was scaled."""
        highest, lowest = (self.op(kind, rows, axes=[1]) for kind in ("ReduceMax", "ReduceMin"))
        peak = self.op("Max", highest, self.op("Neg", lowest))
        return self.op("QuantizeLinear", self.op("Div", rows, peak), _INPUT_STEP, _INPUT_ZERO), peak

    def dense(self, quantised: tuple[str, str], weight: Array, bias: Array | str) -> str:
        integers, peak = quantised
        steps = np.abs(weight).max(axis=1) / _LARGEST_WEIGHT
        packed = np.rint(weight / steps[:, None]).astype(np.int8).T
        product = self.op(
            "MatMulIntegerToFloat", integers, packed, _INPUT_STEP, steps, _INPUT_ZERO, domain=_MICROSOFT
        )
        return self.op("Add", self.op("Mul", product, peak), bias)

    def dense_with_outliers(self, rows: str, affine: Affine, outliers: Sequence[int]) -> str:
        """Outliers would swamp the integers' few steps, so they go in floats (Dettmers et al. 2022)."""
        weight, bias = affine
        others = np.isin(np.arange(weight.shape[1]), outliers, invert=True).astype(np.float32)
        in_floats = self.op(
            "Gemm", self.op("Gather", rows, np.array(outliers), axis=1), weight[:, outliers].T, bias
        )
        return self.dense(self.quantised(self.op("Mul", rows, others)), weight * others, in_floats)

    def added(self, rows: str, update: str, norm: Affine) -> str:
        return self.op("LayerNormalization", self.op("Add", rows, update), *norm, epsilon=_BASE.epsilon)

    def sliced(self, tensor: str | Array, start: str | Array, end: str | Array, axis: int) -> str:
        return self.op("Slice", tensor, start, end, np.array([axis]))

    def first(self, tensor: str, axis: int) -> str:
        return self.sliced(tensor, np.array([0]), np.array([1]), axis)

    def transposed(self, by_head: str) -> str:
        return self.op("Transpose", by_head, perm=[0, 1, 3, 2])

    def by_head(self, rows: str, padded: str) -> str:
        """Rearrange rows as heads by texts by padded tokens by head width."""
        split = self.op("Reshape", self.op("Gather", rows, padded), np.array([0, 0, _BASE.heads, -1]))
        return self.op("Transpose", split, perm=[2, 0, 1, 3])

    def in_reach(self, projected_positions: Array) -> str:
        """Return the positions that are needed, cut out as whole rows, which are quicker to copy."""
        by_position = projected_positions[:, None].swapaxes(2, 3)
        return self.sliced(by_position, "first_position", "end_position", 2)

    def against_positions(self, by_head: str, projected_positions: str, rows: str) -> str:
        products = self.op("MatMul", by_head, self.transposed(projected_positions))
        return self.op("GatherElements", products, rows, axis=3)

    def serialised(self, pasts: Sequence[str], outputs: Sequence[str]) -> bytes:
        def described(names: Sequence[str], kind: int) -> list[Any]:
            return [helper.make_tensor_value_info(name, kind, None) for name in names]

        inputs = described([*_FLOAT_INPUTS, *pasts], TensorProto.FLOAT) + described(
            _INDEX_INPUTS, TensorProto.INT64
        )
        graph = helper.make_graph(
            self._nodes, "layers", inputs, described(outputs, TensorProto.FLOAT), self._constants
        )
        sets = [helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)]
        return bytes(helper.make_model(graph, opset_imports=sets, ir_version=8).SerializeToString())


def layers_graph(checkpoint: Checkpoint, adapter: Mapping[str, Array], indices: range) -> bytes:
    """Return a graph of these layers. Its further inputs `past0`, `past1`... are their keys and values
    in turn.

    Its outputs are the new states; the attention to the past, as layers by texts by padded tokens by past
    tokens; and the texts' own keys and values. The model's last layer computes only each text's first token,
    which is all that is classified, and its attention is left out.
    """
    graph, states = _Graph(), "states"
    pasts, presents, attention = [f"past{at}" for at in range(2 * len(indices))], [], []
    for index, past_keys, past_values in zip(indices, pasts[::2], pasts[1::2], strict=True):
        published = checkpoint.layer(index)
        layer, is_last = _merged(published, adapter, index), index == _BASE.layers - 1
        to_queries, *to_others = zip(*(np.split(each, 3) for each in layer["attention"]), strict=True)
        quantised = graph.quantised(states)
        keys, values = (graph.by_head(graph.dense(quantised, *each), "padded") for each in to_others)
        if is_last:
            first_rows = graph.op("Gather", "padded", np.array(0), axis=1)
            states = graph.op("Gather", states, first_rows)
            rows = graph.dense(graph.quantised(states), *to_queries)
            queries = graph.op("Reshape", rows, np.array([0, 1, _BASE.heads, -1]))
            queries = graph.op("Transpose", queries, perm=[2, 0, 1, 3])
        else:
            queries = graph.by_head(graph.dense(quantised, *to_queries), "padded")
        scores = _scores(graph, queries, past_keys, keys, checkpoint.position_projections(published), is_last)
        shares = graph.op("Softmax", scores)
        on_past = graph.sliced(shares, np.array([0]), "past_length", 3)
        on_own = graph.sliced(shares, "past_length", _TO_THE_END, 3)
        mixed = graph.op("Add", graph.op("MatMul", on_past, past_values), graph.op("MatMul", on_own, values))
        mixed = graph.op(
            "Reshape", graph.op("Transpose", mixed, perm=[1, 2, 0, 3]), np.array([-1, _BASE.width])
        )
        if not is_last:
            mixed = graph.op("Gather", mixed, "unpadded")
            attention.append(graph.op("ReduceMean", on_past, axes=[0]))
        presents += [keys, values]
        states = graph.added(states, graph.dense(graph.quantised(mixed), *layer["mix"]), layer["mix_norm"])
        inner = graph.dense_with_outliers(states, layer["expand"], _BASE.outlier_dimensions)
        inner = graph.op("Gelu", inner, domain=_MICROSOFT)
        inner = graph.dense_with_outliers(inner, layer["contract"], _BASE.outlier_neurons[index])
        states = graph.added(states, inner, layer["contract_norm"])
    return graph.serialised(pasts, [states, graph.op("Concat", *attention, axis=0), *presents])


def _scores(
    graph: _Graph, queries: str, past_keys: str, keys: str, positions: tuple[Array, Array], first_only: bool
) -> str:
    """Return DeBERTa's attention logits: content to content, content to position, and position to content."""

    def for_queries(indices: str, axis: int) -> str:
        return graph.first(indices, axis) if first_only else indices

    def against_keys(own: str, rows: str) -> str:
        by_position = graph.against_positions(own, position_queries, for_queries(rows, 3))
        return graph.op(
            "Add", graph.op("MatMul", queries, graph.transposed(own)), graph.transposed(by_position)
        )

    position_queries = graph.in_reach(positions[0] * _BASE.attention_scale)
    queries = graph.op("Mul", queries, np.array(_BASE.attention_scale, np.float32))
    scores = graph.op(
        "Concat",
        against_keys(past_keys, "past_key_positions"),
        against_keys(keys, "own_key_positions"),
        axis=3,
    )
    by_position = graph.against_positions(
        queries, graph.in_reach(positions[1]), for_queries("query_positions", 2)
    )
    return graph.op("Add", graph.op("Add", scores, by_position), "mask")


def _merged(layer: Mapping[str, Affine], adapter: Mapping[str, Array], index: int) -> dict[str, Affine]:
    merged = dict(layer)
    for name in ADAPTED if index >= MANIFEST.separate_layers else ():
        up, down = (adapter[f"{index}.{name}.{part}"].astype(np.float64) for part in ("up", "down"))
        merged[name] = layer[name][0] + exact_product(up, down), layer[name][1]
    return merged
