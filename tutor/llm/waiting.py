"""Lets a server use a thread's place for other work while that thread only waits for a language model."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

STAND_ASIDE: ContextVar[Callable[[], AbstractContextManager[None]]] = ContextVar(
    "stand_aside", default=nullcontext
)
"""A server sets it in each thread that serves a request."""


def waiting() -> AbstractContextManager[None]:
    """Return the context to wait in, which raises `Unavailable` if too many requests are waiting already."""
    return STAND_ASIDE.get()()
