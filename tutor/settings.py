"""An installation's settings, all taken from the environment."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The data folder. It holds students' work, so only its owner may read it."""
    folder = Path(os.environ.get("TUTOR_HOME") or user_data_path("latent-tutor")).expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def database_url() -> str:
    return os.environ.get("TUTOR_DATABASE_URL") or f"sqlite:///{home() / 'tutor.db'}"


def default_matcher() -> str:
    """The matcher for commands and courses that name none."""
    return os.environ.get("TUTOR_MATCHER") or "semantic"


def public_url() -> str | None:
    """The address at which users reach the server, when a reverse proxy stands before it."""
    return os.environ.get("TUTOR_PUBLIC_URL", "").rstrip("/") or None
