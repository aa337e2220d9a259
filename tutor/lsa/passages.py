"""A corpus's documents as two arrays, which can be memory-mapped and read one at a time."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Passages:
    utf8: NDArray[np.uint8]
    offsets: NDArray[np.int64]

    @classmethod
    def of(cls, documents: Sequence[str]) -> "Passages":
        encoded = [document.encode(errors="replace") for document in documents]
        offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, number: int) -> str:
        number = range(len(self))[number]
        return self.utf8[self.offsets[number] : self.offsets[number + 1]].tobytes().decode()

    def digest(self) -> str:
        digest = hashlib.sha256(self.offsets.data)
        digest.update(self.utf8.data)
        return digest.hexdigest()
