"""Sentence embeddings (Reimers and Gurevych 2019): texts that mean much the same get nearby vectors."""

import threading
from functools import cache, lru_cache

import numpy as np
from tokenizers import Tokenizer

from tutor.matchers.semantic import models
from tutor.matchers.semantic.checkpoint import Array
from tutor.matchers.semantic.encoder import session_of
from tutor.matchers.semantic.manifest import MANIFEST

_REMEMBERED_TEXTS = 20_000


class Embedder:
    def __init__(self) -> None:
        folder = models.obtain(MANIFEST.embedding)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._session = session_of((folder / "onnx" / "model.onnx").read_bytes())
        self.embed = lru_cache(_REMEMBERED_TEXTS)(self._embed)

    def _embed(self, text: str) -> Array:
        """A unit vector. Each text runs alone, so that it does not depend on a batch."""
        text = text.encode(errors="ignore").decode()  # The tokeniser refuses half a character.
        *words, end = self._tokenizer.encode(
            text, encode_special_tokens=True, padding=None, truncation=None
        ).ids
        tokens = np.array([[*words[: MANIFEST.embedding.longest_text - 1], end]], np.int64)
        inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": 0 * tokens}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean))


_loading = threading.Lock()
_embedder = cache(Embedder)


def shared_embedder() -> Embedder:
    """One copy serves every course and thread."""
    with _loading:
        return _embedder()
