"""The trained model: it reads a turn once, and then each wording against that turn.

A wording never sees another wording, so what is found for one cannot depend on which others there are.
"""

import os
import threading
from collections import ChainMap
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import TypeVar

import numpy as np
from safetensors.numpy import load_file
from scipy.special import erf, softmax

from tutor.matchers.semantic import models
from tutor.matchers.semantic.checkpoint import Array, Checkpoint
from tutor.matchers.semantic.encoder import Encoder, Past, padded_length
from tutor.matchers.semantic.manifest import ADAPTER_FILE, CONTRADICTED, FOLDER, MANIFEST, SAID, UNSAID
from tutor.matchers.semantic.tokens import Tokeniser, Tokens
from tutor.matchers.versions import digest

WINDOW_TOKENS = 256
"""This is the most tokens of a turn or a wording that the model reads at once.

A longer one is read in windows.
"""
_WINDOW_OVERLAP = 24
_REMEMBERED_CONTEXTS = 64
_REMEMBERED_WORDINGS = 1024
_REMEMBERED_INFERENCES = 256
_REMEMBERED_TURNS = 2
"""A turn takes megabytes, and is wanted again only while it is being judged."""
_BATCH_TOKENS = 128
"""Wordings are read about this many tokens at a time. More would be no faster."""
_LOCATING_LAYERS = slice(1, 6)
"""These are the joint layers whose attention best shows where in a turn a wording is stated."""
_GIST_VALUES = MANIFEST.base.layers - MANIFEST.separate_layers | 1
"""This entry of a turn's past holds the values of the middle joint layer, whose mean is the turn's gist."""
_SURE_LOGIT = 10
_BLANK_TOKENS = 2
"""A turn with no words still has a full stop and the closing token."""
_MODEL_SOURCES = ("manifest.json", "checkpoint.py", "graph.py", "encoder.py", "judge.py")

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Inference:
    """This is what the model makes of a turn and one wording."""

    logits: Array
    state: Array
    """This is the last layer's summary of the pair, which says more than the logits do."""
    gist: Array
    """This is a summary of the turn alone."""
    attention: Array
    """For each token of the turn, this says how much the wording attends to it."""


def sure_logits(label: int) -> Array:
    """Return logits that leave no doubt of the label."""
    return np.asarray(_SURE_LOGIT * np.eye(len(MANIFEST.labels), dtype=np.float32)[label])


class Judge:
    def __init__(self, adapter_file: Path = ADAPTER_FILE) -> None:
        folder = models.obtain(MANIFEST.base)
        self.tokeniser, self._checkpoint = Tokeniser(folder), Checkpoint(folder)
        self.version = digest([adapter_file, *(FOLDER / name for name in _MODEL_SOURCES)])
        self._adapter = load_file(adapter_file)
        self._pooler = self._checkpoint.affine("pooler.dense")
        self._worker = threading.local()
        self._pool = ThreadPoolExecutor(
            _cores(), "semantic", partial(setattr, self._worker, "is_in_pool", True)
        )
        stacks = range(MANIFEST.separate_layers), range(MANIFEST.separate_layers, MANIFEST.base.layers)
        encoder = partial(Encoder, self._checkpoint, self._adapter, version=self.version)
        self._separate, self._joint = map(encoder, stacks)
        self._context = lru_cache(_REMEMBERED_CONTEXTS)(self._read_context)
        self._turn = lru_cache(_REMEMBERED_TURNS)(self._read_turn)
        self._wording = lru_cache(_REMEMBERED_WORDINGS)(self._read_wording)
        self.infer = lru_cache(_REMEMBERED_INFERENCES)(self._infer)

    def map(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Do the work on all cores, unless it is already a share of work that is spread over them."""
        if len(items) < 2 or self._free_cores() == 1:
            return list(map(work, items))
        # A batch queues only a few items at a time, so that a student's turn does not wait for all of it.
        room, futures = threading.Semaphore(_cores() + 1), []
        for item in items:
            room.acquire()
            futures.append(self._pool.submit(work, item))
            futures[-1].add_done_callback(lambda _: room.release())
        return [each.result() for each in futures]

    def map_turns(self, work: Callable[[Item], Result], turns: Sequence[Item]) -> list[Result]:
        """Like `map`, but each core starts at its own place among the turns.

        Neighbours tend to answer one question, which every core would otherwise read at the same time.
        """
        stretch = -(-len(turns) // self._free_cores())
        order = sorted(range(len(turns)), key=lambda at: at % stretch)
        results = dict(zip(order, self.map(work, [turns[at] for at in order]), strict=True))
        return [results[at] for at in range(len(turns))]

    def _free_cores(self) -> int:
        return 1 if hasattr(self._worker, "is_in_pool") else _cores()

    def _read_context(self, context: Tokens) -> tuple[Past, Past]:
        """Return the context's keys and values in the separate layers, and in the joint ones."""
        states, past = self._separate.read(self._checkpoint.embedded(context))
        return past, self._joint.read(states)[1]

    def _read_turn(self, context: Tokens, turn: Tokens) -> Past:
        separate_past, joint_past = self._context(context)
        states, _ = self._separate.read(self._checkpoint.embedded(turn), separate_past)
        return self._joint.read(states, joint_past)[1]

    def _read_wording(self, context: Tokens, wording: Tokens) -> Array:
        """Return the wording's states after the separate layers, which are the same for every turn."""
        return self._separate.read_wordings([self._checkpoint.embedded(wording)], self._context(context)[0])[
            0
        ]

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
        past = self._turn(context, turn)
        own = slice(len(context), len(context) + len(turn) - 1)
        gist = past[_GIST_VALUES][:, 0, own].mean(axis=1).ravel()

        def read(batch: Sequence[Tokens]) -> dict[Tokens, tuple[Array, Array]]:
            found = self._joint.read_wordings([self._wording(context, each) for each in batch], past)
            return dict(zip(batch, zip(*found, strict=True), strict=True))

        by_wording = list(map(_in_windows, wordings))
        batches = _batches({each for windows in by_wording for each in windows}, self._free_cores())
        results = ChainMap(*self.map(read, batches))

        def inference(windows: Sequence[Tokens]) -> Inference:
            """Each window of a long wording counts alike."""
            states, attention = map(np.array, zip(*(results[each] for each in windows), strict=True))
            logits = np.mean(list(map(self._logits, states)), axis=0)
            return Inference(
                logits, states.mean(axis=0), gist, attention[:, _LOCATING_LAYERS, own].sum(axis=(0, 1))
            )

        return list(map(inference, by_wording))

    def _logits(self, state: Array) -> Array:
        # Unlike a matrix product, einsum adds in one order however many threads BLAS has.
        pooled = np.einsum("ij,j->i", self._pooler[0], state) + self._pooler[1]
        pooled *= (1 + erf(pooled / 2**0.5)) / 2
        return np.asarray(
            np.einsum("ij,j->i", self._adapter["head.weight"], pooled) + self._adapter["head.bias"]
        )


shared_judge = models.loaded_once(Judge)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _windows(tokens: int) -> list[slice]:
    """Return the fewest windows of about one length that fit.

    They overlap, so that a cut parts no short claim.
    """
    stride = tokens - _WINDOW_OVERLAP
    count = max(-(-stride // (WINDOW_TOKENS - _WINDOW_OVERLAP)), 1)
    return [slice(stride * at // count, stride * (at + 1) // count + _WINDOW_OVERLAP) for at in range(count)]


def _in_windows(wording: Tokens) -> list[Tokens]:
    """Return the wording's windows, each between its opening and closing tokens."""
    start, *words, end = wording
    return [(start, *words[each], end) for each in _windows(len(words))]


def _batches(wordings: Collection[Tokens], cores: int) -> list[list[Tokens]]:
    """Make batches of one padded length each, largest first, that share the tokens among the cores."""
    ordered = sorted(wordings, key=len)
    lengths = np.array([len(each) for each in ordered])
    shares = cores * np.ceil(lengths.sum() / (cores * _BATCH_TOKENS))
    share_of = dict(zip(ordered, (lengths.cumsum() - lengths / 2) * shares // lengths.sum(), strict=True))
    batches = (
        list(batch) for _, batch in groupby(ordered, lambda each: (share_of[each], padded_length(len(each))))
    )
    return sorted(batches, key=lambda batch: -sum(map(len, batch)))


def _decisive(found: Sequence[Inference], windows: Sequence[slice]) -> Inference:
    """Choose the window of a long turn that contradicts the wording, or else the one that most says it."""
    probabilities = softmax([each.logits for each in found], axis=1)
    denies = probabilities[:, CONTRADICTED]
    at = int(denies.argmax() if denies.max() > 0.5 else probabilities[:, UNSAID].argmin())
    attention = np.zeros(windows[-1].stop, np.float32)
    attention[windows[at]] = found[at].attention
    return Inference(found[at].logits, found[at].state, found[at].gist, attention)
