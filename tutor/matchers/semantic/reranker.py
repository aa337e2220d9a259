"""How well a passage answers a question, by a cross-encoder (Nogueira and Cho 2019).

Embeddings cannot tell a sentence that answers a question from one that only shares its subject. The model is
a BERT of six narrow layers that reads a dozen short passages for a question, so NumPy runs it fast enough.
"""

import numpy as np
from scipy.special import softmax

from tutor.matchers.semantic import models
from tutor.matchers.semantic.checkpoint import Affine, Array, layer_norm, mapped_tensors
from tutor.matchers.semantic.manifest import MANIFEST
from tutor.matchers.semantic.tokens import Vocabulary

QUESTION_TOKENS = 64
PASSAGE_TOKENS = 192
"""Only this many tokens of a question and of a passage are read."""

_MODEL = MANIFEST.reranker


class Reranker:
    def __init__(self) -> None:
        folder = models.obtain(_MODEL)
        self._vocabulary, self._weights = Vocabulary(folder), mapped_tensors(folder / "model.safetensors")

    def relevance(self, question: str, passage: str) -> float:
        """Return a logit, from about -11 for a passage on another subject to 11 for a direct answer."""
        first = self._vocabulary.framed(question, QUESTION_TOKENS)
        second = self._vocabulary.framed(passage, PASSAGE_TOKENS)[1:]
        tables = {
            "word": [*first, *second],
            "position": list(range(len(first) + len(second))),
            "token_type": [0] * len(first) + [1] * len(second),
        }
        rows = [self._weights[f"bert.embeddings.{name}_embeddings.weight"][at] for name, at in tables.items()]
        states = self._normalised(np.sum(rows, axis=0), "bert.embeddings")
        for layer in range(_MODEL.layers):
            states = self._layer(states, f"bert.encoder.layer.{layer}")
        return float(self._dense(np.tanh(self._dense(states[0], "bert.pooler.dense")), "classifier")[0])

    def _layer(self, states: Array, name: str) -> Array:
        queries, keys, values = (
            self._dense(states, f"{name}.attention.self.{part}")
            .reshape(len(states), _MODEL.heads, -1)
            .swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        shares = softmax(queries @ keys.swapaxes(1, 2) / queries.shape[-1] ** 0.5, axis=-1)
        mixed = (shares @ values).swapaxes(0, 1).reshape(states.shape)
        states = self._added(states, mixed, f"{name}.attention.output")
        return self._added(states, _gelu(self._dense(states, f"{name}.intermediate.dense")), f"{name}.output")

    def _added(self, states: Array, update: Array, name: str) -> Array:
        return self._normalised(states + self._dense(update, f"{name}.dense"), name)

    def _dense(self, rows: Array, name: str) -> Array:
        weight, bias = self._affine(name)
        return np.asarray(rows @ weight.T + bias)

    def _normalised(self, rows: Array, name: str) -> Array:
        return layer_norm(rows, self._affine(f"{name}.LayerNorm"), _MODEL.epsilon)

    def _affine(self, name: str) -> Affine:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]


def _gelu(rows: Array) -> Array:
    """Return the GELU activation, in the approximation of Hendrycks and Gimpel (2016)."""
    return np.asarray(rows / 2 * (1 + np.tanh(0.7978846 * rows * (1 + 0.044715 * rows * rows))))


shared_reranker = models.loaded_once(Reranker)
