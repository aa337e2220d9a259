"""Sentence embeddings (Reimers and Gurevych 2019): texts that mean much the same get nearby vectors."""

from functools import lru_cache

import numpy as np

from tutor.matchers.semantic import models
from tutor.matchers.semantic.checkpoint import Array
from tutor.matchers.semantic.manifest import MANIFEST
from tutor.matchers.semantic.runtime import session_of
from tutor.matchers.semantic.tokens import Vocabulary

_REMEMBERED_TEXTS = 20_000


class Embedder:
    def __init__(self) -> None:
        folder = models.obtain(MANIFEST.embedding)
        self._vocabulary, self._session = Vocabulary(folder), session_of(folder / "onnx" / "model.onnx")
        self.embed = lru_cache(_REMEMBERED_TEXTS)(self._embed)

    def _embed(self, text: str) -> Array:
        """Return the text's unit vector. Each text runs alone, so that it does not depend on a batch."""
        tokens = np.array([self._vocabulary.framed(text, MANIFEST.embedding.longest_text)], np.int64)
        inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": 0 * tokens}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean))


shared_embedder = models.loaded_once(Embedder)
