"""How well a passage answers a question, by a cross-encoder (Nogueira and Cho 2019).

Embeddings cannot tell a sentence that answers a question from one that only shares its subject. The model is
a BERT of six narrow layers that reads a dozen short passages for a question, so NumPy runs it fast enough.
"""

import threading
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from tutor.matchers.embeddings import Embeds
from tutor.matchers.protocol import Matcher
from tutor.matchers.semantic import models
from tutor.matchers.semantic.manifest import Model

if TYPE_CHECKING:
    from tutor.matchers.semantic.checkpoint import Array

MODEL = Model(
    name="cross-encoder/ms-marco-MiniLM-L6-v2",
    revision="233902d25c440f23af6f7d6e94d2946bac0bee0a",
    licence="Apache-2.0",
    megabytes=91,
    checksums={
        "tokenizer.json": "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
        "model.safetensors": "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
    },
)
LONGEST_QUESTION = 64
LONGEST_PASSAGE = 192
"""In tokens. The rest is not read."""

_LAYERS, _HEADS, _EPSILON = 6, 12, 1e-12


class Reranker:
    def __init__(self) -> None:
        from safetensors.numpy import load_file
        from tokenizers import Tokenizer

        folder = models.obtain(MODEL)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._weights = load_file(folder / "model.safetensors")

    def relevance(self, question: str, passage: str) -> float:
        """A logit, from about -11 for a passage on another subject to 11 for a direct answer."""
        first, second = self._tokens(question, LONGEST_QUESTION), self._tokens(passage, LONGEST_PASSAGE)[1:]
        tables = {
            "word": [*first, *second],
            "position": list(range(len(first) + len(second))),
            "token_type": [0] * len(first) + [1] * len(second),
        }
        rows = [self._weights[f"bert.embeddings.{name}_embeddings.weight"][at] for name, at in tables.items()]
        states = self._normalised(np.sum(rows, axis=0), "bert.embeddings")
        for layer in range(_LAYERS):
            states = self._layer(states, f"bert.encoder.layer.{layer}")
        return float(self._dense(np.tanh(self._dense(states[0], "bert.pooler.dense")), "classifier")[0])

    def _tokens(self, text: str, limit: int) -> list[int]:
        *words, end = self._tokenizer.encode(
            text, encode_special_tokens=True, padding=None, truncation=None
        ).ids
        return [*words[: limit - 1], end]

    def _layer(self, states: "Array", name: str) -> "Array":
        queries, keys, values = (
            self._dense(states, f"{name}.attention.self.{part}")
            .reshape(len(states), _HEADS, -1)
            .swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = queries @ keys.swapaxes(1, 2) / queries.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed = (shares / shares.sum(axis=-1, keepdims=True) @ values).swapaxes(0, 1).reshape(states.shape)
        states = self._added(states, mixed, f"{name}.attention.output")
        return self._added(states, _gelu(self._dense(states, f"{name}.intermediate.dense")), f"{name}.output")

    def _added(self, states: "Array", update: "Array", name: str) -> "Array":
        return self._normalised(states + self._dense(update, f"{name}.dense"), name)

    def _dense(self, rows: "Array", name: str) -> "Array":
        return np.asarray(rows @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])

    def _normalised(self, rows: "Array", name: str) -> "Array":
        scaled = (rows - rows.mean(axis=-1, keepdims=True)) / np.sqrt(
            rows.var(axis=-1, keepdims=True) + _EPSILON
        )
        return np.asarray(
            scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]
        )


def _gelu(rows: "Array") -> "Array":
    """The approximation of Hendrycks and Gimpel (2016)."""
    return np.asarray(rows / 2 * (1 + np.tanh(0.7978846 * rows * (1 + 0.044715 * rows * rows))))


_loading = threading.Lock()
_reranker = cache(Reranker)


def reranker_for(matcher: Matcher) -> Reranker | None:
    """One copy serves every course and thread. A matcher that needs no download gets none."""
    if not isinstance(matcher, Embeds):
        return None
    with _loading:
        return _reranker()
