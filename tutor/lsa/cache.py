"""Spaces that commands have built, kept so that the next start on the same texts builds nothing."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from tutor.errors import TutorError
from tutor.files.corpus import corpus_files, read_corpus
from tutor.files.documents import MAX_DOCUMENT_BYTES
from tutor.files.pruning import prune
from tutor.files.source import read_bytes
from tutor.lsa.build import build_space
from tutor.lsa.settings import DEFAULT_SETTINGS, SpaceSettings
from tutor.lsa.space import Space
from tutor.lsa.store import load_space, save_space
from tutor.progress import Progress, no_progress
from tutor.settings import cache_folder, make_private

MAX_CACHE_BYTES = 2**30
_PACKAGES_THAT_BUILD = "files", "text", "lsa"


def space_of(
    corpus: Iterable[Path | str],
    documents: Sequence[str] = (),
    settings: SpaceSettings = DEFAULT_SETTINGS,
    progress: Progress = no_progress,
) -> Space:
    """Return the space of the paragraphs in these files and folders, followed by these documents."""
    files = corpus_files(corpus)
    if not all(file.is_file() for file in files):  # A pipe can be read only once.
        return build_space([*read_corpus(files, progress), *documents], settings, progress)
    folder = cache_folder() / "spaces" / _key(files, documents, settings)
    with suppress(TutorError, OSError):
        space = load_space(folder)
        with suppress(OSError):
            os.utime(folder)
        return space
    space = build_space([*read_corpus(files, progress), *documents], settings, progress)
    # A full or read-only disk only makes the next start slower.
    with suppress(TutorError, OSError):
        make_private(folder.parent)
        shutil.rmtree(folder, ignore_errors=True)
        save_space(space, folder)
        prune(folder.parent, MAX_CACHE_BYTES)
    return space


def _key(files: Sequence[Path], documents: Sequence[str], settings: SpaceSettings) -> str:
    contents = [
        (file.suffix, hashlib.sha256(read_bytes(file, MAX_DOCUMENT_BYTES)).hexdigest()) for file in files
    ]
    # Like Python's own cache, this one does not outlive a change to the code or to its word lists.
    package = Path(__file__).parents[1]
    code = [file for name in _PACKAGES_THAT_BUILD for file in sorted((package / name).rglob("*"))]
    changed = [file.stat().st_mtime_ns for file in code if file.suffix in (".py", ".toml", ".txt")]
    return hashlib.sha256(json.dumps([contents, documents, asdict(settings), changed]).encode()).hexdigest()
