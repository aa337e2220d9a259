"""Load a model into ONNX Runtime. Its graph is built on the first start, and kept for the later ones."""

import hashlib
import json
import os
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from tutor.matchers.meaning.models import Model
from tutor.settings import cache_folder

Array = NDArray[Any]
_SEAL = hashlib.sha256().digest_size


class Encoder:
    def __init__(self, model: Model, folder: Path) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        self.config = json.loads((folder / "config.json").read_text("utf-8"))
        self.tensors = _mapped_tensors(folder / "model.safetensors")
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        # Processors without VNNI would otherwise overflow in 8-bit products.
        options.add_session_config_entry("session.x64quantprecision", "1")
        self.session = onnxruntime.InferenceSession(
            kept_graph(model, self.tensors, self.config), options, providers=["CPUExecutionProvider"]
        )
        self.start, self.end = map(int, self.tokenizer.encode("", padding=None).ids)

    def ids(self, text: str) -> list[int]:
        # A student who types "[SEP]" has written five characters, not a separator.
        return list(
            self.tokenizer.encode(
                text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
            ).ids
        )


def kept_graph(model: Model, tensors: dict[str, Array], config: dict[str, Any]) -> bytes:
    """The file begins with a seal over the graph, the model and the code, so any change builds it again."""
    file = model.folder_in(cache_folder() / "graphs")
    origin = json.dumps(model.checksums).encode() + files(__package__).joinpath("graph.py").read_bytes()

    def seal(graph: bytes) -> bytes:
        return hashlib.sha256(origin + hashlib.sha256(graph).digest()).digest()

    with suppress(OSError), file.open("rb") as kept:
        sealed, graph = kept.read(_SEAL), kept.read()
        if sealed == seal(graph):
            return graph
    from tutor.matchers.meaning.graph import GRAPHS

    graph = GRAPHS[config["model_type"]](tensors, config)
    # A full or read-only disk only makes the next start slower, and a half-written file fails its seal.
    with suppress(OSError):
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        file.parent.mkdir(mode=0o700, exist_ok=True)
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
