"""Load a model into ONNX Runtime. Its graph is built on the first start, and kept for the later ones."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from tutor.matchers.meaning.models import Model
from tutor.settings import cache_folder, make_private

Array = NDArray[Any]
_SEAL = hashlib.sha256().digest_size


class Encoder:
    def __init__(self, model: Model, folder: Path, *, widened: bool) -> None:
        self.config = json.loads((folder / "config.json").read_text("utf-8"))
        self.tensors = _mapped_tensors(folder / "model.safetensors")
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        graph = kept_graph(self.config["model_type"], model.checksums, self.tensors, self.config)
        self.session = session_of(graph, widened=widened)
        self.start, self.end = map(int, self.tokenizer.encode("", padding=None).ids)

    def ids(self, text: str) -> list[int]:
        # A student who types "[SEP]" has written five characters, not a separator.
        return list(
            self.tokenizer.encode(
                text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
            ).ids
        )


def session_of(graph: bytes, *, widened: bool) -> Any:
    """`widened` multiplies in 16 bits: the same result on any processor, at half the speed."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.x64quantprecision", str(int(widened)))
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def overflows(*, widened: bool = False) -> bool:
    """Whether 8-bit products come out wrong here, as they do on x86 processors without VNNI."""
    session = session_of(kept_graph("largest-product", {}), widened=widened)
    width = session.get_inputs()[0].shape[1]
    # A single row takes another route than several do.
    inputs = (np.ones((rows, width), np.float32) for rows in (1, 8))
    return not all(np.allclose(session.run(None, {"words": each})[0], width) for each in inputs)


def kept_graph(kind: str, checksums: Mapping[str, str], *parts: Mapping[str, Any]) -> bytes:
    """The file begins with a seal over the graph, the model and the code, so any change builds it again."""
    file = cache_folder() / "graphs" / kind
    origin = json.dumps(checksums).encode() + files(__package__).joinpath("graph.py").read_bytes()

    def seal(graph: bytes) -> bytes:
        return hashlib.sha256(origin + hashlib.sha256(graph).digest()).digest()

    with suppress(OSError), file.open("rb") as kept:
        sealed, graph = kept.read(_SEAL), kept.read()
        if sealed == seal(graph):
            return graph
    from tutor.matchers.meaning.graph import GRAPHS

    graph = GRAPHS[kind](*parts)
    # A full or read-only disk only makes the next start slower, and a half-written file fails its seal.
    with suppress(OSError):
        make_private(file.parent)
        file.write_bytes(seal(graph) + graph)
    return graph


def _mapped_tensors(file: Path) -> dict[str, Array]:
    """A safetensors file's arrays, left on disk: most of it is a word table, of which little is read."""
    data = np.asarray(np.memmap(file, mode="r"))
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    return {
        name: data[start:][slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
        for name, entry in json.loads(data[8:start].tobytes()).items()
        if entry.get("dtype") == "F32"
    }


def relative_positions(tokens: int, heads: int, buckets: int, longest: int) -> dict[str, Array]:
    """For each pair of tokens, the row of DeBERTa's position table: exact when near, logarithmic when far."""
    distance = np.arange(tokens)[:, None] - np.arange(tokens)
    near = buckets // 2
    far = np.log(np.maximum(np.abs(distance), near) / near) / np.log((longest - 1) / near)
    bucket = np.where(
        np.abs(distance) <= near, distance, np.sign(distance) * (np.ceil(far * (near - 1)) + near)
    )
    rows = np.clip(bucket.astype(np.int64) + buckets, 0, 2 * buckets - 1)
    first = rows.min()
    return {
        "first": np.array([first]),
        "last": np.array([rows.max() + 1]),
        "forward": np.tile(rows - first, (heads, 1, 1)),
        "backward": np.tile(rows.T - first, (heads, 1, 1)),
    }
