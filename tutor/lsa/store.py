"""A space as a folder of arrays and JSON, or as the bytes of that folder."""

import io
import json
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

import numpy as np
from scipy.sparse import csr_array

from tutor.errors import TutorError
from tutor.lsa.passages import Passages
from tutor.lsa.settings import SpaceSettings
from tutor.lsa.space import Space

FORMAT = "latent-tutor-space"
FORMAT_VERSION = 1
_MANIFEST, _TERMS = "space.json", "terms.json"
_ARRAYS = (
    *("weights", "u", "singular_values"),
    *("matrix_data", "matrix_indices", "matrix_indptr", "passage_utf8", "passage_offsets"),
)
_FILES = frozenset({_MANIFEST, _TERMS, *(f"{name}.npy" for name in _ARRAYS)})


class DamagedSpace(TutorError):
    """This is a stored space with a part that is missing, unreadable or changed."""


def save_space(space: Space, folder: Path | str) -> None:
    """Write a space to a folder that is new, empty or holds only another space, which it replaces.

    The folder then holds the whole text of the space's corpus.

    Example:
        >>> from tutor.lsa.build import build_space
        >>> save_space(build_space(["Cats purr.", "Cats purr.", "Dogs bark.", "Dogs bark."]), "pets")
        >>> from pathlib import Path
        >>> print(Path("pets/terms.json").read_text())
        ["bark", "cats", "dogs", "purr"]
    """
    with _staged(Path(folder)) as staging:
        _write(space, lambda name: (staging / name).open("wb"))


def pack_space(space: Space) -> bytes:
    """Return the files of `save_space` as one ZIP archive."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        _write(space, lambda name: archive.open(zipfile.ZipInfo(name), "w", force_zip64=True))
    return packed.getvalue()


def unpack_space(data: bytes, folder: Path | str) -> None:
    """Write a packed space as `save_space` would."""
    with _staged(Path(folder)) as staging:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                archive.extractall(staging, _FILES)
        except (zipfile.BadZipFile, KeyError, ValueError, EOFError) as error:
            raise DamagedSpace(f"The stored space is damaged ({error}). Build it again.") from error


def load_space(folder: Path | str) -> Space:
    """Open a saved space, memory-mapped, and check it against its hash.

    Example:
        >>> from tutor.lsa.build import build_space
        >>> from tutor.lsa.store import save_space
        >>> space = build_space(["Cats purr.", "Cats purr.", "Dogs bark.", "Dogs bark."])
        >>> save_space(space, "pets")
        >>> load_space("pets").id == space.id
        True
    """
    folder = Path(folder)
    if not (folder / _MANIFEST).exists():
        raise DamagedSpace(f"{folder}: there is no space here. Make one with `tutor space build`.")
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        if manifest["format_version"] <= FORMAT_VERSION:
            return _read(folder, manifest)
    except (PermissionError, MemoryError):
        raise
    except Exception as error:  # NumPy reads a header as Python source, which can fail in any way.
        raise DamagedSpace(f"{folder}: this space is damaged ({error}). Build it again.") from error
    raise TutorError(f"{folder}: a later release of Latent Tutor made this space. Upgrade to open it.")


def check_destination(folder: Path | str) -> None:
    """Raise if saving a space to this folder would destroy anything other than a space."""
    folder = Path(folder)
    if not folder.exists():
        return
    if not folder.is_dir():
        raise TutorError(f"{folder}: this is a file, and a space is a folder. Choose another name.")
    names = {entry.name for entry in folder.iterdir() if not entry.name.startswith(".")}
    if names and not (names <= _FILES and _was_a_space(folder, names)):
        raise TutorError(
            f"{folder}: this folder holds other files than a space's. Choose a new or empty one."
        )


def _was_a_space(folder: Path, names: set[str]) -> bool:
    """Tell a space from a user's own files, even if it has lost any one file, such as its manifest."""
    nearly_whole = len(names) >= len(_FILES) - 1
    return nearly_whole or (_MANIFEST in names and FORMAT.encode() in (folder / _MANIFEST).read_bytes())


@contextmanager
def _staged(folder: Path) -> Iterator[Path]:
    """Yield a folder to write in. Its files then replace those of `folder`, each whole, and the
    manifest last.

    Processes that have the old files mapped keep them, and several may write the same space at once.
    """
    folder.parent.mkdir(parents=True, exist_ok=True)
    check_destination(folder)
    same_disk = folder if folder.exists() else folder.parent
    with tempfile.TemporaryDirectory(dir=same_disk, prefix=".space-") as scratch:
        staging = Path(scratch, "space")
        staging.mkdir()
        yield staging
        if not folder.exists():
            try:
                staging.rename(folder)
                return
            except OSError:
                check_destination(folder)  # Another process has just made it.
        for name in [*(_FILES - {_MANIFEST}), _MANIFEST]:
            (staging / name).replace(folder / name)


def _write(space: Space, create: Callable[[str], AbstractContextManager[IO[bytes]]]) -> None:
    manifest = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "id": space.id,
        "corpus_hash": space.corpus_hash,
        "settings": asdict(space.settings),
        "documents": len(space.passages),
        "terms": len(space.terms),
        "dims": space.dims,
    }
    for name, array in space.arrays().items():
        with create(f"{name}.npy") as file:
            np.save(file, array, allow_pickle=False)
    for name, text in ((_TERMS, json.dumps(space.terms)), (_MANIFEST, json.dumps(manifest, indent=2))):
        with create(name) as file:
            file.write(text.encode())


def _read(folder: Path, manifest: dict[str, Any]) -> Space:
    arrays = {name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in _ARRAYS}
    terms = tuple(json.loads((folder / _TERMS).read_bytes()))
    passages = Passages(arrays["passage_utf8"], arrays["passage_offsets"])
    cells = arrays["matrix_data"], arrays["matrix_indices"], arrays["matrix_indptr"]
    matrix = csr_array(cells, shape=(len(terms), len(passages)))
    matrix.check_format(full_check=True)
    settings = SpaceSettings(**manifest["settings"])
    space = Space(
        settings, terms, arrays["weights"], matrix, arrays["u"], arrays["singular_values"], passages
    )
    if space.id != manifest["id"]:
        raise ValueError("its content does not match its hash")
    return space
