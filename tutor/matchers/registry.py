"""Finding matchers by name. Built-in ones register just as an installed package's do."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING

from tutor.errors import TutorError

if TYPE_CHECKING:
    from tutor.lsa.space import Space
    from tutor.matchers.protocol import Matcher

ENTRY_POINT_GROUP = "latent_tutor.matchers"
REMOTE = "llm"
"""This is the one built-in matcher that sends answers away from the machine."""


def matcher_names() -> list[str]:
    """Return the installed matchers, none of which is imported to find out."""
    return sorted(_registered())


def local_matcher_names() -> list[str]:
    """Return the names of the matchers that may judge a stored course."""
    return [name for name in matcher_names() if name != REMOTE]


def refuse_remote(name: str | None) -> None:
    """Refuse `llm` for a course, since students' work may leave the server only for a second opinion."""
    if name == REMOTE:
        raise TutorError(
            f"The matcher {REMOTE!r} cannot judge a course's dialogues by itself. Choose another, and turn on"
            " second opinions in the course's settings."
        )


def matcher_class(name: str) -> "type[Matcher]":
    """Return a matcher's class. Asking for it first refuses a mistyped name before any long work."""
    entry = _registered().get(name)
    if entry is None:
        raise TutorError(f"There is no matcher {name!r}. Choose from {', '.join(matcher_names())}.")
    try:
        loaded: type[Matcher] = entry.load()
    except (ImportError, AttributeError) as error:
        raise TutorError(f"The matcher {name!r} ({entry.value}) could not be loaded: {error}") from error
    return loaded


def create_matcher(name: str, space: "Space") -> "Matcher":
    return matcher_class(name)(space)


@cache
def _registered() -> dict[str, EntryPoint]:
    # Ours come last, so that installing a package never changes what a built-in name grades with.
    entries = sorted(
        entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.module.startswith("tutor.")
    )
    return {entry.name: entry for entry in entries}
