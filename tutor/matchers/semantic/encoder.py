"""Run a stack of layers in ONNX Runtime. Its graph is built on the first start, and kept for later ones."""

import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from tutor.matchers.semantic.checkpoint import Array, position_rows
from tutor.matchers.semantic.manifest import MANIFEST
from tutor.settings import cache_folder, make_private

_SEAL_BYTES = hashlib.sha256().digest_size


@dataclass(frozen=True, slots=True)
class Encoded:
    states: Array
    """A row for each token. The model's last layer gives only the first."""
    attention: Array
    """Layers by the tokens before and in the text: how much the text attends to each."""
    past: Sequence[Array]
    """Each layer's keys and values, for a text that follows this one."""


def session_of(graph: bytes) -> Any:
    """It runs on one thread, since texts are spread over the cores."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


class Encoder:
    def __init__(self, graph: bytes, layers: int) -> None:
        self._session = session_of(graph)
        heads = MANIFEST.base.heads
        self._no_past = [np.zeros((heads, 0, MANIFEST.base.width // heads), np.float32)] * (2 * layers)

    def read(self, states: Array, past: Sequence[Array] = ()) -> Encoded:
        """A text that follows the past."""
        past = past or self._no_past
        return self._run(states, past, np.arange(past[0].shape[1] + len(states)))

    def read_wording(self, states: Array, headless_past: Sequence[Array]) -> Encoded:
        """A wording's first token takes the place of the past's, where the base model expects it."""
        before = headless_past[0].shape[1]
        positions = np.insert(np.arange(1, before + len(states)), before, 0)
        return self._run(states, headless_past, positions)

    def _run(self, states: Array, past: Sequence[Array], positions: Array) -> Encoded:
        rows = position_rows(positions[-len(states) :], positions)
        first, by_head = rows.min(), (MANIFEST.base.heads, 1, 1)
        inputs = {
            "states": states,
            "first": np.array([first]),
            "last": np.array([rows.max() + 1]),
            "forward": np.tile(rows - first, by_head),
            "backward": np.tile(rows.T - first, by_head),
            **{f"past{at}": each for at, each in enumerate(past)},
        }
        new_states, attention, *present = self._session.run(None, inputs)
        return Encoded(new_states, attention[:, 0], present)


def headless(past: Sequence[Array]) -> list[Array]:
    """Without its first token."""
    return [np.ascontiguousarray(each[:, 1:]) for each in past]


def kept_graph(name: str, version: str, build: Callable[[], bytes]) -> bytes:
    """The file begins with a seal over the graph and the version, so any change builds it again."""
    file = cache_folder() / "graphs" / name

    def seal(graph: bytes) -> bytes:
        return hashlib.sha256(version.encode() + hashlib.sha256(graph).digest()).digest()

    with suppress(OSError), file.open("rb") as kept:
        sealed, graph = kept.read(_SEAL_BYTES), kept.read()
        if sealed == seal(graph):
            return graph
    graph = build()
    # A full or read-only disk only makes the next start slower, and a half-written file fails its seal.
    with suppress(OSError):
        make_private(file.parent)
        file.write_bytes(seal(graph) + graph)
    return graph
