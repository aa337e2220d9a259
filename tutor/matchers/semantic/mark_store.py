"""Keeps what the model made of each marked answer, so that no process works it out twice.

A file holds numbers and no text, and its name is a hash.
"""

import hashlib
import io
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from tutor.matchers.semantic.checkpoint import Array
from tutor.settings import make_private, marks_cache_folder


def kept(key: object, compute: Callable[[], Array]) -> Array:
    file = marks_cache_folder() / hashlib.sha256(repr(key).encode()).hexdigest()
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(file))
    values, buffer = compute(), io.BytesIO()
    np.save(buffer, values)
    # A full or read-only disk only costs time, and a half-written file is too short to load.
    with suppress(OSError):
        make_private(file.parent)
        file.write_bytes(buffer.getvalue())
    return values
