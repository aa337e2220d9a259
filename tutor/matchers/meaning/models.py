"""The pretrained models of the `semantic` matcher: finding, downloading and checking them."""

import hashlib
import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tutor.errors import TutorError

FOLDER_VARIABLE = "TUTOR_MODELS"
WAY_ON = (
    f"Run `tutor models download` with a connection, set {FOLDER_VARIABLE} to a folder made elsewhere with "
    "`tutor models download --to DIR`, or use `--matcher lexical`, which needs no download."
)

log = logging.getLogger(__name__)


class ModelsUnavailable(TutorError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The semantic matcher cannot start: {cause} {WAY_ON}")


@dataclass(frozen=True)
class Model:
    name: str
    revision: str
    megabytes: int
    checksums: Mapping[str, str]
    """The SHA-256 of each file, as it was when the weights were fitted."""

    @property
    def version(self) -> str:
        return f"{self.name}@{self.revision[:12]}"

    def folder_in(self, parent: Path) -> Path:
        return parent / self.name.partition("/")[2]


EMBEDDING = Model(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    91,
    {
        "config.json": "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
        "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    },
)
ENTAILMENT = Model(
    "cross-encoder/nli-deberta-v3-xsmall",
    "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    292,
    {
        "config.json": "8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342",
        "tokenizer.json": "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
        "model.safetensors": "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
    },
)
MODELS = (EMBEDDING, ENTAILMENT)


def named_folder() -> Path | None:
    """The folder that the user keeps the models in, if they are not to come from the Hugging Face cache."""
    name = os.environ.get(FOLDER_VARIABLE)
    return Path(name).expanduser() if name else None


def folder_of(model: Model, parent: Path | None) -> Path:
    """Where the model's files belong: under `parent`, or else in the Hugging Face cache."""
    if parent:
        return model.folder_in(parent)
    from huggingface_hub.constants import HF_HUB_CACHE

    return Path(HF_HUB_CACHE, f"models--{model.name.replace('/', '--')}", "snapshots", model.revision)


def faults(model: Model, folder: Path) -> dict[str, str]:
    """What is wrong with each of the model's files that cannot be used."""
    found = {}
    for name, checksum in model.checksums.items():
        try:
            with (folder / name).open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != checksum:
                    found[name] = "does not have the checksum that the weights were fitted with"
        except FileNotFoundError:
            found[name] = "is missing"
        except OSError as error:
            found[name] = f"cannot be read ({error.strerror})"
    return found


def obtain(model: Model) -> Path:
    """The folder of the model's checked files. The network is used only when the cache lacks them."""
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
