"""A corpus: the paragraphs of some files and folders, in a fixed order."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from tutor.errors import InputError
from tutor.files.documents import DOCUMENT_KINDS, DOCUMENT_SUFFIXES, MAX_DOCUMENT_BYTES, read_document
from tutor.files.source import read_bytes
from tutor.progress import Progress, no_progress


def read_corpus(paths: Iterable[Path | str], progress: Progress = no_progress) -> list[str]:
    documents = corpus_files(paths)
    paragraphs: list[str] = []
    for done, file in enumerate(documents):
        progress("Reading the corpus", done / len(documents))
        paragraphs += read_document(str(file), read_bytes(file, MAX_DOCUMENT_BYTES))
    return paragraphs


def corpus_files(paths: Iterable[Path | str]) -> list[Path]:
    """List the files once each. A folder gives its documents by name, except for hidden ones."""
    return list({file.resolve(): file for path in paths for file in _documents(Path(path))}.values())


def bundled_files() -> dict[str, Path]:
    """Return the paths of the bundled primers, by file name."""
    folder = Path(str(files("tutor.corpus")))
    return {path.name: path for path in sorted(folder.glob("*.md")) if path.name != "README.md"}


def bundled_corpus() -> list[str]:
    """Return the paragraphs of the bundled primer on computers, which is the default corpus.

    Example:
        >>> paragraphs = bundled_corpus()
        >>> round(sum(len(each.split()) for each in paragraphs), -4)
        30000
    """
    return read_corpus(bundled_files().values())


def _documents(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in DOCUMENT_SUFFIXES
        and not any(part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(path).parts)
        and file.is_file()
        and file.stat().st_size
    ]
    if not found:
        raise InputError.at(str(path), None, f"The folder holds no {DOCUMENT_KINDS} file.")
    return found
