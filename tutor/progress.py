"""How long work reports its progress, to a terminal or to a background job."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""This is called with the stage and the share of it that is done, from 0 to 1. It raises to cancel."""


def no_progress(stage: str, share: float) -> None:
    """Report to nobody."""
