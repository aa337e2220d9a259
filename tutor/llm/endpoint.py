"""Where an OpenAI-compatible endpoint is, and how to sign in to it. There is no default."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from tutor.errors import TutorError

AT_ONCE = 4
"""By default, a process has at most this many calls under way."""
MOST_AT_ONCE = 64
_ADDRESS = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w.~%:/-]*)?", re.I | re.A)


@dataclass(frozen=True)
class Endpoint:
    url: str
    """This is the base, to which /chat/completions is added."""
    model: str
    key: str = field(default="", repr=False)
    at_once: int = AT_ONCE
    """This is the most calls that one process has under way."""
    kept_free: int = 0
    """Calls through this object leave this many of those places free for more urgent calls."""

    def __post_init__(self) -> None:
        # No message quotes its value, since a key is easily pasted into the wrong place.
        if not _is_address(self.url):
            raise TutorError(
                "The language model's address (TUTOR_LLM_URL) must look like http://localhost:11434/v1,"
                " with no password in it and no question mark."
            )
        if not (self.model and self.model.isprintable()):
            raise TutorError("Name the language model (TUTOR_LLM_MODEL) as its endpoint does.")
        if not re.fullmatch(r"[!-~]*", self.key):
            raise TutorError("The language model's key (TUTOR_LLM_KEY) has a space or an unusual character.")
        if not 1 <= self.at_once <= MOST_AT_ONCE:
            raise TutorError(f"The calls at once (TUTOR_LLM_AT_ONCE) must be from 1 to {MOST_AT_ONCE}.")

    @property
    def usable_places(self) -> int:
        """Return how many calls this object can have under way.

        Any more would spend their time limit queueing.
        """
        return self.at_once - self.kept_free

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def is_local(self) -> bool:
        return self.host in ("localhost", "127.0.0.1", "::1")


def _is_address(url: str) -> bool:
    try:
        return bool(_ADDRESS.fullmatch(url)) and urlsplit(url).port != 0
    except ValueError:
        return False


def base_url(typed: str) -> str:
    """Return an address without /chat/completions, which some providers' manuals include."""
    return typed.strip().rstrip("/").removesuffix("/chat/completions")


def endpoint_from_environment() -> Endpoint | None:
    url, model, key, at_once = (
        os.environ.get(f"TUTOR_LLM_{name}", "").strip() for name in ("URL", "MODEL", "KEY", "AT_ONCE")
    )
    if not url:
        return None
    calls = int(at_once) if at_once.isdecimal() else 0 if at_once else AT_ONCE
    return Endpoint(base_url(url), model, key, calls)
