"""Run the sentence-embedding and entailment models. One copy of each serves every course and thread."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import TypeVar

import numpy as np
from scipy.special import erf

from tutor.matchers.meaning import models
from tutor.matchers.meaning.encoder import Array, Encoder, overflows, relative_positions

WINDOW = 256
"""The most tokens that a model reads at once. A longer text is read window by window."""
REMEMBERED_TEXTS = 2048

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Embedding:
    """Unit vectors: one for a text, and one for each of its tokens in context."""

    text: Array
    tokens: Array


@dataclass(frozen=True, slots=True)
class Inference:
    """What the entailment model makes of a premise and a hypothesis."""

    logits: Array
    """Contradiction, entailment, neither."""
    state: Array
    """The last layer's summary of the pair, which says more than the three logits do."""


class Networks:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_cores(), thread_name_prefix="semantic")
        folders = [models.obtain(model) for model in models.MODELS]
        load = partial(Encoder, widened=overflows())
        self._embedder, self._inferrer = self._pool.map(load, models.MODELS, folders)
        self.embed = lru_cache(REMEMBERED_TEXTS)(self._embed)
        self.infer = lru_cache(REMEMBERED_TEXTS)(self._infer)

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Do the work on all cores: the models run outside the interpreter's lock."""
        return list(self._pool.map(work, items))

    def _embed(self, text: str) -> Embedding:
        ids = self._embedder.ids(text)
        states = [self._token_states(window) for window in _windows(ids, WINDOW)]
        tokens = np.concatenate([each[1:-1] for each in states])
        return Embedding(_unit(np.concatenate(states).mean(axis=0)), _unit(tokens))

    def _token_states(self, ids: list[int]) -> Array:
        encoder, tensors = self._embedder, self._embedder.tensors
        words = tensors["embeddings.word_embeddings.weight"][[encoder.start, *ids, encoder.end]]
        words += tensors["embeddings.position_embeddings.weight"][: len(words)]
        words += tensors["embeddings.token_type_embeddings.weight"][0]
        return np.asarray(encoder.session.run(None, {"words": words})[0])

    def _infer(self, premise: str, hypothesis: str) -> Inference:
        """Each window of the hypothesis counts alike, and is judged by the premise's most decisive one."""
        premises = _windows(self._inferrer.ids(premise), WINDOW)
        parts = [
            min((self._infer_window(first, second) for first in premises), key=lambda each: each.logits[2])
            for second in _windows(self._inferrer.ids(hypothesis), WINDOW - 3)
        ]
        return Inference(
            np.mean([each.logits for each in parts], 0), np.mean([each.state for each in parts], 0)
        )

    def _infer_window(self, premise: list[int], hypothesis: list[int]) -> Inference:
        encoder, tensors, config = self._inferrer, self._inferrer.tensors, self._inferrer.config
        ids = [encoder.start, *premise, encoder.end, *hypothesis, encoder.end]
        positions = relative_positions(
            len(ids),
            config["num_attention_heads"],
            config["position_buckets"],
            config["max_position_embeddings"],
        )
        words = tensors["deberta.embeddings.word_embeddings.weight"][ids]
        state = encoder.session.run(None, {"words": words, **positions})[0][0].copy()
        pooled = np.einsum("ij,j->i", tensors["pooler.dense.weight"], state) + tensors["pooler.dense.bias"]
        pooled *= (1 + erf(pooled / 2**0.5)) / 2
        return Inference(tensors["classifier.weight"] @ pooled + tensors["classifier.bias"], state)


_loading = threading.Lock()
_networks = cache(Networks)


def shared_networks() -> Networks:
    with _loading:
        return _networks()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _windows(ids: list[int], longest: int) -> list[list[int]]:
    """The fewest pieces of about one length that fit."""
    count = max(-(-len(ids) // longest), 1)
    return [ids[len(ids) * index // count : len(ids) * (index + 1) // count] for index in range(count)]


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))
