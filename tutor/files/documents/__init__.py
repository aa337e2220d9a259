"""Reading material as a list of whole paragraphs, without headings, running heads or markup."""

import importlib
from collections.abc import Callable
from pathlib import PurePath

from tutor.errors import InputError
from tutor.files.isolation import run_isolated
from tutor.files.source import MEGABYTE, check_size

MAX_DOCUMENT_BYTES = 200 * MEGABYTE
DOCUMENT_KINDS = "PDF, DOCX, PPTX, EPUB, HTML, Markdown or text"

# Each format is a module with `paragraphs(name, data)`, imported only when a file needs it.
_MODULES = {
    ".txt": "plain",
    ".text": "plain",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".epub": "epub",
    ".docx": "docx",
    ".pptx": "pptx",
    ".pdf": "pdf",
}
DOCUMENT_SUFFIXES = tuple(_MODULES)

# The cost of reading these follows from their size. Any other file is read in a process of its own.
_MOST_BYTES_IN_PROCESS = {"plain": MAX_DOCUMENT_BYTES, "html": MEGABYTE, "markdown": MEGABYTE // 4}


def read_document(name: str, data: bytes) -> list[str]:
    """Return the paragraphs. The name's ending tells the format, and without one it is plain text."""
    check_size(name, data, MAX_DOCUMENT_BYTES)
    suffix = ".pdf" if data.startswith(b"%PDF-") else PurePath(name).suffix.lower() or ".txt"
    if suffix not in _MODULES:
        raise InputError.at(name, None, f"A {suffix} file cannot be read. Save it as {DOCUMENT_KINDS}.")
    module = _MODULES[suffix]
    parser: Callable[[str, bytes], list[str]] = importlib.import_module(f"{__name__}.{module}").paragraphs
    isolated = len(data) > _MOST_BYTES_IN_PROCESS.get(module, 0)
    paragraphs = run_isolated(parser, name, data) if isolated else parser(name, data)
    if not paragraphs:
        raise InputError.at(name, None, "The file holds no text.")
    return paragraphs
