"""Opens ONNX graphs in ONNX Runtime, and keeps those that we build for the next start."""

import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tutor.files.pruning import prune
from tutor.matchers.versions import digest
from tutor.settings import cache_folder, make_private

MAX_BYTES = 300 * 2**20
"""There is room for the graphs of two releases."""
_GRAPH, _WEIGHTS, _CHECKSUM = "graph.onnx", "graph.onnx.data", "checksum"


def session_of(graph: Path | bytes) -> Any:
    """Return a session that runs on one thread, since texts are spread over the cores.

    Prefer a path: a session keeps the bytes that it is given, beside its own copy of the weights.
    """
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.enable_cpu_mem_arena = False  # An arena would hold for ever what the longest texts once needed.
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def kept_session(name: str, build: Callable[[], bytes]) -> Any:
    """Open a session of the graph that is cached under this name, building it if there is none."""
    graph = _kept_graph(name, build)
    if isinstance(graph, bytes):
        return session_of(graph)
    try:
        return session_of(graph)
    except Exception:  # ONNX Runtime's errors have no narrower base.
        # Another process may have pruned or replaced the files since they were checked.
        return session_of(build())


def _kept_graph(name: str, build: Callable[[], bytes]) -> Path | bytes:
    """Return the graph's file in the cache, which is built if it is missing or damaged.

    The name must change whenever the graph does. The weights are in a second file, which ONNX Runtime maps
    into memory. If the disk is full or read-only, the graph itself is returned.
    """
    folder = cache_folder() / "graphs" / name
    if _is_sound(folder):
        with suppress(OSError):
            os.utime(folder)
        return folder / _GRAPH
    graph = build()
    with suppress(OSError):
        _save(graph, folder)
    return folder / _GRAPH if _is_sound(folder) else graph


def _is_sound(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / _CHECKSUM).read_bytes() == _checksum(folder)
    return False


def _checksum(folder: Path) -> bytes:
    return digest([folder / _GRAPH, folder / _WEIGHTS]).encode()


def _save(graph: bytes, folder: Path) -> None:
    """Write the folder aside and rename it, since other processes may have the old files mapped."""
    import onnx

    make_private(folder.parent)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        staging = Path(scratch, folder.name)
        staging.mkdir()
        model = onnx.load_from_string(graph)
        onnx.save_model(model, staging / _GRAPH, save_as_external_data=True, location=_WEIGHTS)
        (staging / _CHECKSUM).write_bytes(_checksum(staging))
        if not _is_sound(folder):  # Another process may have built it meanwhile.
            shutil.rmtree(folder, ignore_errors=True)
            staging.rename(folder)
    prune(folder.parent, MAX_BYTES)
