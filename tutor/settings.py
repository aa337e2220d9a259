"""An installation's settings, all taken from the environment."""

import os
import re
from ipaddress import ip_address
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

from tutor.errors import TutorError


def home() -> Path:
    """Return the data folder. It holds students' work, so only its owner may read it."""
    folder = Path(os.environ.get("TUTOR_HOME") or user_data_path("latent-tutor")).expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def cache_folder() -> Path:
    """Return the folder for what can be made again. It may not exist yet."""
    return Path(os.environ.get("TUTOR_CACHE") or user_cache_path("latent-tutor")).expanduser()


def marks_cache_folder() -> Path:
    """Return the folder for what a matcher has computed from marked answers. Any erasure empties it."""
    return cache_folder() / "marks"


def regrades_cache_folder() -> Path:
    """Return the folder for what previews of regrades have computed from answers. Any erasure empties it."""
    return cache_folder() / "regrades"


def replies_cache_folder() -> Path:
    """Return the folder for a language model's replies to commands. Any erasure empties it."""
    return cache_folder() / "replies"


def make_private(folder: Path) -> None:
    """Make a folder of the cache, and the cache itself, for this user's eyes alone."""
    for each in (folder.parent, folder):
        each.mkdir(mode=0o700, parents=True, exist_ok=True)


def database_url() -> str:
    return os.environ.get("TUTOR_DATABASE_URL") or f"sqlite:///{home() / 'tutor.db'}"


def default_matcher() -> str:
    """Return the matcher for commands and courses that name none."""
    return os.environ.get("TUTOR_MATCHER") or "semantic"


def public_url() -> str | None:
    """Return the address at which users reach the server, when a reverse proxy stands before it."""
    url = os.environ.get("TUTOR_PUBLIC_URL", "").strip().rstrip("/").lower()
    if url and not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", url):
        raise TutorError("TUTOR_PUBLIC_URL must look like https://tutor.example.edu, with no path after it.")
    return url or None


def trusted_proxy() -> str | None:
    """Return the address of the reverse proxy whose X-Forwarded-For is believed, or * for any."""
    address = os.environ.get("TUTOR_TRUSTED_PROXY", "").strip()
    try:
        return str(ip_address(address)) if address not in ("", "*") else address or None
    except ValueError:
        raise TutorError("TUTOR_TRUSTED_PROXY must be one IP address, such as 127.0.0.1, or *.") from None
