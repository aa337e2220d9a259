"""The trained model: it reads a turn once, and then each wording against that turn.

A wording never sees another wording, so what is found for one cannot depend on which others there are.
"""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from tutor.matchers.semantic import models
from tutor.matchers.semantic.checkpoint import Array, Checkpoint
from tutor.matchers.semantic.encoder import Encoder, headless, kept_graph
from tutor.matchers.semantic.manifest import ADAPTER_FILE, CONTRADICTED, FOLDER, MANIFEST, SAID, UNSAID
from tutor.matchers.semantic.tokens import Tokeniser, Tokens
from tutor.matchers.versions import digest

WINDOW = 256
"""The most tokens of a turn or a wording that the model reads at once. A longer one is read in windows."""
_WINDOW_OVERLAP = 24
_REMEMBERED_CONTEXTS = 64
_REMEMBERED_WORDINGS = 1024
_REMEMBERED_TURNS = 256
_LOCATING_LAYERS = slice(1, 6)
"""Of the layers that see both texts, those whose attention best shows where a turn states a wording."""
_SURE_LOGIT = 10
_BLANK_TOKENS = 2
"""A full stop and the closing token."""
_MODEL_SOURCES = ("manifest.json", "checkpoint.py", "graph.py", "encoder.py", "judge.py")

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Inference:
    """What the model makes of a turn and one wording."""

    logits: Array
    state: Array
    """The last layer's summary of the pair, which says more than the logits do."""
    gist: Array
    """A summary of the turn alone."""
    attention: Array
    """For each token of the turn, how much the wording attends to it."""


def sure_logits(label: int) -> Array:
    return np.asarray(_SURE_LOGIT * np.eye(len(MANIFEST.labels), dtype=np.float32)[label])


class Judge:
    def __init__(self, adapter_file: Path = ADAPTER_FILE) -> None:
        folder = models.obtain(MANIFEST.base)
        self.tokeniser, self._checkpoint = Tokeniser(folder), Checkpoint(folder)
        self.version = digest([adapter_file, *(FOLDER / name for name in _MODEL_SOURCES)])
        self._adapter = load_file(adapter_file)
        self._pooler = self._checkpoint.affine("pooler.dense")
        self._worker = threading.local()
        self._pool = ThreadPoolExecutor(_cores(), "semantic", partial(setattr, self._worker, "is_one", True))
        stacks = range(MANIFEST.separate_layers), range(MANIFEST.separate_layers, MANIFEST.base.layers)
        self._separate, self._joint = self.map(self._encoder, stacks)
        self._context = lru_cache(_REMEMBERED_CONTEXTS)(self._read_context)
        self._wording = lru_cache(_REMEMBERED_WORDINGS)(self._read_wording)
        self.infer = lru_cache(_REMEMBERED_TURNS)(self._infer)

    def map(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Do the work on all cores, unless it is already a share of work that is spread over them."""
        if len(items) < 2 or hasattr(self._worker, "is_one"):
            return list(map(work, items))
        # A batch queues only a few items at a time, so that a student's turn does not wait for all of it.
        room, futures = threading.Semaphore(_cores() + 1), []
        for item in items:
            room.acquire()
            futures.append(self._pool.submit(work, item))
            futures[-1].add_done_callback(lambda _: room.release())
        return [each.result() for each in futures]

    def _encoder(self, layers: range) -> Encoder:
        def build() -> bytes:
            from tutor.matchers.semantic.graph import layers_graph  # Importing ONNX is slow.

            return layers_graph(self._checkpoint, self._adapter, layers)

        return Encoder(kept_graph(f"layers-from-{layers.start}", self.version, build), len(layers))

    def _read_context(self, context: Tokens) -> tuple[Sequence[Array], Sequence[Array]]:
        lower = self._separate.read(self._checkpoint.embedded(context))
        return lower.past, self._joint.read(lower.states).past

    def _read_wording(self, context: Tokens, wording: Tokens) -> Array:
        past = headless(self._context(context)[0])
        return self._separate.read_wording(self._checkpoint.embedded(wording), past).states

    def _infer(self, context: Tokens, turn: Tokens, wordings: tuple[Tokens, ...]) -> list[Inference]:
        windows = _windows(len(turn) - 1)
        by_window = [self._infer_window(context, (*turn[each], turn[-1]), wordings) for each in windows]
        inferences = (_decisive(found, windows) for found in zip(*by_window, strict=True))
        # The model can doubt a wording that seems a poor answer to its question, but the author has the say.
        return [
            replace(each, logits=sure_logits(SAID))
            if wording[1:] == turn and len(turn) > _BLANK_TOKENS
            else each
            for wording, each in zip(wordings, inferences, strict=True)
        ]

    def _infer_window(self, context: Tokens, turn: Tokens, wordings: Sequence[Tokens]) -> list[Inference]:
        separate_past, joint_past = self._context(context)
        lower = self._separate.read(self._checkpoint.embedded(turn), separate_past)
        past = headless(self._joint.read(lower.states, joint_past).past)
        own = slice(len(context) - 1, len(context) + len(turn) - 2)
        gist = past[len(past) // 2 | 1][:, own].mean(axis=1).ravel()

        def infer(wording: Tokens) -> Inference:
            """Each window of a long wording counts alike."""
            words = wording[1:-1]
            pieces = ((wording[0], *words[each], wording[-1]) for each in _windows(len(words)))
            reads = [self._joint.read_wording(self._wording(context, each), past) for each in pieces]
            states = [each.states[0] for each in reads]
            attention = np.sum([each.attention[_LOCATING_LAYERS, own] for each in reads], axis=(0, 1))
            return Inference(
                np.mean(list(map(self._logits, states)), axis=0), np.mean(states, axis=0), gist, attention
            )

        return self.map(infer, wordings)

    def _logits(self, state: Array) -> Array:
        # Unlike a matrix product, einsum adds in one order however many threads BLAS has.
        pooled = np.einsum("ij,j->i", self._pooler[0], state) + self._pooler[1]
        pooled *= (1 + erf(pooled / 2**0.5)) / 2
        return np.asarray(
            np.einsum("ij,j->i", self._adapter["head.weight"], pooled) + self._adapter["head.bias"]
        )


_loading = threading.Lock()
_judge = cache(Judge)


def shared_judge() -> Judge:
    """One copy serves every course and thread."""
    with _loading:
        return _judge()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _windows(tokens: int) -> list[slice]:
    """The fewest pieces of about one length that fit. They overlap, so that a cut parts no short claim."""
    stride = tokens - _WINDOW_OVERLAP
    count = max(-(-stride // (WINDOW - _WINDOW_OVERLAP)), 1)
    return [slice(stride * at // count, stride * (at + 1) // count + _WINDOW_OVERLAP) for at in range(count)]


def _decisive(found: Sequence[Inference], windows: Sequence[slice]) -> Inference:
    """A window that contradicts the wording takes back what another says. Else the clearest one counts."""
    probabilities = softmax([each.logits for each in found], axis=1)
    denies = probabilities[:, CONTRADICTED]
    at = int(denies.argmax() if denies.max() > 0.5 else probabilities[:, UNSAID].argmin())
    attention = np.zeros(windows[-1].stop, np.float32)
    attention[windows[at]] = found[at].attention
    return Inference(found[at].logits, found[at].state, found[at].gist, attention)
