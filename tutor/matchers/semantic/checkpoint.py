"""The base model's published tensors, in the form that both training and judging use."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor.matchers.semantic.manifest import MANIFEST

Array = NDArray[Any]
Affine = tuple[Array, Array]
"""This is a weight and a bias."""

ADAPTED = ("attention", "mix", "expand", "contract")
"""These name the four matrix products of a layer, each of which the adapter adjusts."""
_FLOATS = {"F16": "<f2", "F32": "<f4"}
_WORD_TABLE = "deberta.embeddings.word_embeddings.weight"
_PUBLISHED_NAMES = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "contract_norm": "output.LayerNorm",
}


def mapped_tensors(file: Path) -> dict[str, Array]:
    """Return the floating-point tensors of a safetensors file, as read-only views of it.

    Only the parts that are used take memory, and all processes share them. The library itself gives copies.
    """
    data = np.asarray(np.memmap(file, mode="r"))
    header, body = np.split(data[8:], [int.from_bytes(data[:8].tobytes(), "little")])
    return {
        name: body[slice(*entry["data_offsets"])].view(_FLOATS[entry["dtype"]]).reshape(entry["shape"])
        for name, entry in json.loads(header.tobytes()).items()
        if entry.get("dtype") in _FLOATS
    }


class Checkpoint:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "model.safetensors"
        self._words = mapped_tensors(self._file)[_WORD_TABLE]
        self._word_norm = self.affine("deberta.embeddings.LayerNorm")

    def _tensor(self, name: str) -> Array:
        # The file is mapped anew, so that the pages of a tensor that is read only once are let go.
        return mapped_tensors(self._file)[name].astype(np.float32)

    def affine(self, name: str) -> Affine:
        return self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def embedded(self, tokens: tuple[int, ...]) -> Array:
        """Return the input of the first layer, with a row for each token."""
        return layer_norm(
            self._words[list(tokens)].astype(np.float32), self._word_norm, MANIFEST.base.epsilon
        )

    def layer(self, index: int) -> dict[str, Affine]:
        """Return a layer's weights by name.

        Those of `attention` give queries, keys and values side by side.
        """
        prefix = f"deberta.encoder.layer.{index}"
        parts = [self.affine(f"{prefix}.attention.self.{each}_proj") for each in ("query", "key", "value")]
        weight, bias = map(np.concatenate, zip(*parts, strict=True))
        others = {name: self.affine(f"{prefix}.{published}") for name, published in _PUBLISHED_NAMES.items()}
        return {"attention": (weight, bias), **others}

    def position_projections(self, layer: Mapping[str, Affine]) -> tuple[Array, Array]:
        """Return the relative positions as queries and as keys, each heads by head width by positions."""
        table = self._tensor("deberta.encoder.rel_embeddings.weight")
        table = layer_norm(table, self.affine("deberta.encoder.LayerNorm"), MANIFEST.base.epsilon)
        weight, bias = (each[: 2 * MANIFEST.base.width] for each in layer["attention"])
        projected = exact_product(table, weight.T) + bias
        queries, keys = projected.reshape(len(table), 2, MANIFEST.base.heads, -1).transpose(1, 2, 3, 0)
        return np.ascontiguousarray(queries), np.ascontiguousarray(keys)


def exact_product(left: Array, right: Array) -> Array:
    """Return a matrix product that is the same to the bit whatever library or number of threads computes it.

    The factors are rounded to integers so small that double precision adds their products without error.
    """
    steps = [np.abs(each).max(initial=1e-9).astype(np.float64) / 2**20 for each in (left, right)]
    integers = np.rint(left / steps[0]) @ np.rint(right / steps[1])
    return np.asarray(integers * (steps[0] * steps[1]), np.float32)


def position_rows(query_positions: Array, key_positions: Array) -> Array:
    """Find each pair of tokens' row in DeBERTa's position table: exact when near, logarithmic when far."""
    buckets = MANIFEST.base.position_buckets
    distance, near = query_positions[:, None] - key_positions, buckets // 2
    far = np.log(np.maximum(np.abs(distance), near) / near) / np.log(
        (MANIFEST.base.farthest_position - 1) / near
    )
    bucket = np.where(
        np.abs(distance) <= near, distance, np.sign(distance) * (np.ceil(far * (near - 1)) + near)
    )
    return np.asarray(np.clip(bucket.astype(np.int64) + buckets, 0, 2 * buckets - 1))


def layer_norm(rows: Array, norm: Affine, epsilon: float) -> Array:
    spread = np.sqrt(rows.var(axis=1, keepdims=True) + epsilon)
    return np.asarray((rows - rows.mean(axis=1, keepdims=True)) / spread * norm[0] + norm[1])
