"""The pretrained models of the `semantic` matcher: finding, downloading, checking and sharing them."""

import hashlib
import logging
import os
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from tutor.errors import TutorError
from tutor.matchers.semantic.manifest import Model

FOLDER_VARIABLE = "TUTOR_MODELS"
_REMEDIES = (
    f"Run `tutor models download` with a connection, set {FOLDER_VARIABLE} to a folder made elsewhere with "
    "`tutor models download --to DIR`, or use `--matcher lexical`, which needs no download."
)

Loaded = TypeVar("Loaded")

log = logging.getLogger(__name__)


class ModelsUnavailable(TutorError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The semantic matcher cannot start: {cause} {_REMEDIES}")


def loaded_once(load: Callable[[], Loaded]) -> Callable[[], Loaded]:
    """Wrap a loader so that every course and thread gets the copy of the model that its first call loads."""
    lock, cached = threading.Lock(), cache(load)

    def shared() -> Loaded:
        with lock:
            return cached()

    return shared


def named_folder() -> Path | None:
    """Return the user's own folder of models, or None if they come from the Hugging Face cache."""
    name = os.environ.get(FOLDER_VARIABLE)
    return Path(name).expanduser() if name else None


def folder_of(model: Model, parent: Path | None) -> Path:
    """Return where the model's files belong: under `parent`, or else in the Hugging Face cache."""
    if parent:
        return model.folder_in(parent)
    from huggingface_hub.constants import HF_HUB_CACHE

    return Path(HF_HUB_CACHE, f"models--{model.name.replace('/', '--')}", "snapshots", model.revision)


def faults(model: Model, folder: Path) -> dict[str, str]:
    """Return what is wrong with each of the model's files that cannot be used."""
    found = {}
    for name, checksum in model.checksums.items():
        try:
            with (folder / name).open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != checksum:
                    found[name] = "does not have the checksum that the judge was trained with"
        except FileNotFoundError:
            found[name] = "is missing"
        except OSError as error:
            found[name] = f"cannot be read ({error.strerror})"
    return found


def obtain(model: Model) -> Path:
    """Return the folder of the model's checked files. The network is used only when the cache lacks them."""
    parent = named_folder()
    if not parent:
        return download(model)
    _require_sound(model, model.folder_in(parent))
    return model.folder_in(parent)


def download(model: Model, parent: Path | None = None) -> Path:
    """Fetch whichever of the model's files are missing or damaged."""
    folder = folder_of(model, parent)
    if wanted := faults(model, folder):
        log.warning(
            "Downloading %s (%d MB) from Hugging Face. This happens once.", model.name, model.megabytes
        )
        for name in wanted:
            _fetch(model, name, folder if parent else None, again=(folder / name).exists())
        _require_sound(model, folder)
    return folder


def _fetch(model: Model, name: str, folder: Path | None, again: bool) -> None:
    from huggingface_hub import constants, hf_hub_download

    constants.HF_HUB_DISABLE_TELEMETRY = True
    try:
        hf_hub_download(
            model.name, name, revision=model.revision, local_dir=folder, force_download=again, token=False
        )
    except Exception as error:  # The client raises its HTTP library's errors as well as its own.
        reason = str(error).strip().partition("\n")[0].partition(". ")[0].rstrip(".") or type(error).__name__
        raise ModelsUnavailable(f"{model.name} could not be downloaded ({reason}).") from error


def _require_sound(model: Model, folder: Path) -> None:
    for name, fault in faults(model, folder).items():
        raise ModelsUnavailable(f"{folder / name} {fault}.")
