"""Build an ONNX graph for a BERT or DeBERTa-v3 encoder straight from its published weights.

The graph reads one text at a time, as rows of the word-embedding table. With no padding and no batch mates,
a text's result cannot depend on any other. Matrix products run in 8-bit integers, scaled token by token.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from tutor.matchers.meaning.encoder import Array

Tensors = Mapping[str, Array]

_STEP = np.array(1 / 127, np.float32)
_ZERO = np.array(128, np.uint8)
_MICROSOFT = "com.microsoft"
_PROBE_WIDTH = 64


class _Graph:
    def __init__(self, tensors: Tensors, config: Mapping[str, Any]) -> None:
        self.tensors = tensors
        self.width: int = config["hidden_size"]
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config["layer_norm_eps"]
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []
        self._quantised: dict[str, tuple[str, str]] = {}

    def op(self, kind: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, values: Array) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name

    def dense(self, rows: str, name: str, scale: float = 1.0) -> str:
        weight, bias = self.tensors[f"{name}.weight"], self.tensors[f"{name}.bias"]
        if rows not in self._quantised:
            peak = self.op("ReduceMax", self.op("Abs", rows), axes=[1])
            self._quantised[rows] = self.op("QuantizeLinear", self.op("Div", rows, peak), _STEP, _ZERO), peak
        integers, peak = self._quantised[rows]
        steps = np.abs(weight).max(axis=1) * _STEP
        packed = np.rint(weight / steps[:, None]).astype(np.int8).T
        product = self.op(
            "MatMulIntegerToFloat", integers, packed, _STEP, steps * scale, _ZERO, domain=_MICROSOFT
        )
        return self.op("Add", self.op("Mul", product, peak), bias * scale)

    def normalised(self, rows: str, name: str) -> str:
        gain, bias = self.tensors[f"{name}.weight"], self.tensors[f"{name}.bias"]
        return self.op("LayerNormalization", rows, gain, bias, epsilon=self.epsilon)

    def by_head(self, rows: str, order: Sequence[int] = (1, 0, 2)) -> str:
        shape = np.array([-1, self.heads, self.width // self.heads])
        return self.op("Transpose", self.op("Reshape", rows, shape), perm=list(order))

    def first_token(self, rows: str) -> str:
        return self.op("Slice", rows, np.array([0]), np.array([1]), np.array([-2]))

    def finish_layer(self, rows: str, scores: str, values: str, layer: str) -> str:
        """Everything after the attention scores, which is the same in both kinds of encoder."""
        mixed = self.op("MatMul", self.op("Softmax", scores), values)
        mixed = self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), np.array([-1, self.width]))
        rows = self.op("Add", rows, self.dense(mixed, f"{layer}.attention.output.dense"))
        rows = self.normalised(rows, f"{layer}.attention.output.LayerNorm")
        inner = self.op("Gelu", self.dense(rows, f"{layer}.intermediate.dense"), domain=_MICROSOFT)
        rows = self.op("Add", rows, self.dense(inner, f"{layer}.output.dense"))
        return self.normalised(rows, f"{layer}.output.LayerNorm")

    def serialised(self, output: str, index_inputs: Sequence[str] = ()) -> bytes:
        inputs = [helper.make_tensor_value_info("words", TensorProto.FLOAT, ["tokens", self.width])]
        inputs += [helper.make_tensor_value_info(name, TensorProto.INT64, None) for name in index_inputs]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        sets = [helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)]
        return bytes(helper.make_model(graph, opset_imports=sets, ir_version=8).SerializeToString())


def bert_graph(tensors: Tensors, config: Mapping[str, Any]) -> bytes:
    """From `words`, with position and type embeddings already added, to a state for each token."""
    graph = _Graph(tensors, config)
    rows = graph.normalised("words", "embeddings.LayerNorm")
    for index in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{index}"
        own = f"{layer}.attention.self"
        queries = graph.by_head(graph.dense(rows, f"{own}.query", (graph.width / graph.heads) ** -0.5))
        keys = graph.by_head(graph.dense(rows, f"{own}.key"), (1, 2, 0))
        values = graph.by_head(graph.dense(rows, f"{own}.value"))
        rows = graph.finish_layer(rows, graph.op("MatMul", queries, keys), values, layer)
    return graph.serialised(rows)


def deberta_graph(tensors: Tensors, config: Mapping[str, Any]) -> bytes:
    """From `words` and the inputs of `relative_positions` to the state of the first token."""
    graph = _Graph(tensors, config)
    scale = (3 * graph.width / graph.heads) ** -0.5
    table = tensors["deberta.encoder.rel_embeddings.weight"]
    table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + graph.epsilon)
    table = table * tensors["deberta.encoder.LayerNorm.weight"] + tensors["deberta.encoder.LayerNorm.bias"]

    def against_positions(rows: str, name: str, factor: float, index: str) -> str:
        # The projected positions never change, so they are computed here and not for every text.
        projected = (table @ tensors[f"{name}.weight"].T + tensors[f"{name}.bias"]) * factor
        by_head = projected.reshape(len(table), graph.heads, -1).transpose(1, 2, 0)
        in_reach = graph.op("Slice", by_head, "first", "last", np.array([2]))
        return graph.op("GatherElements", graph.op("MatMul", rows, in_reach), index, axis=2)

    rows = graph.normalised("words", "deberta.embeddings.LayerNorm")
    for index in range(config["num_hidden_layers"]):
        layer = f"deberta.encoder.layer.{index}"
        own = f"{layer}.attention.self"
        queries = graph.by_head(graph.dense(rows, f"{own}.query_proj", scale))
        keys = graph.by_head(graph.dense(rows, f"{own}.key_proj"))
        values = graph.by_head(graph.dense(rows, f"{own}.value_proj"))
        scores = graph.op("MatMul", queries, graph.op("Transpose", keys, perm=[0, 2, 1]))
        scores = graph.op("Add", scores, against_positions(queries, f"{own}.key_proj", 1.0, "forward"))
        backward = against_positions(keys, f"{own}.query_proj", scale, "backward")
        scores = graph.op("Add", scores, graph.op("Transpose", backward, perm=[0, 2, 1]))
        if index == config["num_hidden_layers"] - 1:
            rows, scores = graph.first_token(rows), graph.first_token(scores)
        rows = graph.finish_layer(rows, scores, values, layer)
    return graph.serialised(rows, ["first", "last", "forward", "backward"])


def largest_product_graph() -> bytes:
    """Sums each row of `words`. For rows of ones, every 8-bit factor is the largest that there is."""
    tensors = {
        "sum.weight": np.ones((_PROBE_WIDTH, _PROBE_WIDTH), np.float32),
        "sum.bias": np.zeros(_PROBE_WIDTH, np.float32),
    }
    graph = _Graph(tensors, {"hidden_size": _PROBE_WIDTH, "num_attention_heads": 1, "layer_norm_eps": 0.0})
    return graph.serialised(graph.dense("words", "sum"))


GRAPHS: dict[str, Callable[..., bytes]] = {
    "bert": bert_graph,
    "deberta-v2": deberta_graph,
    "largest-product": largest_product_graph,
}
