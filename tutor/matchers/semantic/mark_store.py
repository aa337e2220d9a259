"""Keeps what the model made of each marked answer, so that no process works it out twice.

A file holds numbers and no text, and its name is a hash.
"""

import hashlib
import io
import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count

import numpy as np

from tutor.files.pruning import prune
from tutor.matchers.semantic.checkpoint import Array
from tutor.settings import make_private, marks_cache_folder

MAX_BYTES = 2**29
"""This holds about 40,000 marks on ideas that have three wordings."""
WRITES_BETWEEN_PRUNINGS = 1000
"""Pruning looks at every file, so it is done only at a process's first write and then this seldom."""
_writes = count()


def kept(key: object, compute: Callable[[], Array]) -> Array:
    """Return the array that was stored under the key, or else what `compute` gives, which is then stored."""
    file = marks_cache_folder() / hashlib.sha256(repr(key).encode()).hexdigest()
    with suppress(OSError, ValueError, EOFError):
        stored = np.asarray(np.load(file))
        with suppress(OSError):
            os.utime(file)
        return stored
    values, buffer = compute(), io.BytesIO()
    np.save(buffer, values)
    # A full or read-only disk only costs time, and a half-written file is too short to load.
    with suppress(OSError):
        make_private(file.parent)
        file.write_bytes(buffer.getvalue())
    if next(_writes) % WRITES_BETWEEN_PRUNINGS == 0:
        prune(file.parent, MAX_BYTES)
    return values
