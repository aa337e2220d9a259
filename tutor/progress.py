"""How long work reports its progress, to a terminal or to a background job."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with the current stage and the share of it that is done, 0 to 1. It raises to cancel the work."""


def no_progress(stage: str, share: float) -> None:
    """Report to nobody."""
