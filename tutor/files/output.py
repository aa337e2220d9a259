"""Writing a command's results so that a full disk or a crash leaves the previous ones as they were."""

import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path

from tutor.errors import TutorError


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """Write the files, and replace none of the old ones until all the new ones are safely on the disk."""
    staged: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            if path.exists() and not path.is_file():  # A pipe or a device holds no previous result.
                path.write_bytes(data)
                continue
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            staged[target] = target.with_name(f".tutor-{secrets.token_hex(8)}")
            _stage(staged[target], target, data)
        for path, partial in staged.items():
            partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        for partial in staged.values():
            partial.unlink(missing_ok=True)


def write_new_files(folder: Path, by_name: dict[str, bytes]) -> None:
    """Write files into a folder, or write none if one would replace a file that differs."""
    contents = {folder / name: data for name, data in by_name.items()}
    for path, data in contents.items():
        if path.exists() and path.read_bytes() != data:
            raise TutorError(f"{path}: this file is there already, and differs. Choose another folder.")
    write_whole(contents)


def _stage(partial: Path, target: Path, data: bytes) -> None:
    with partial.open("xb") as file:
        if target.exists():
            shutil.copymode(target, partial)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
