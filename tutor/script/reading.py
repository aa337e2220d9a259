"""The reading that a script names."""

from pathlib import Path

from tutor.errors import InputError, Problem
from tutor.files.corpus import bundled_files, read_corpus
from tutor.script.checks import Flaw
from tutor.script.model import Course


def read_reading(course: Course, folder: Path | None) -> dict[str, list[str]]:
    """Read the paragraphs of each name in `reading`: a file or folder in `folder`, or else a bundled primer.

    An uploaded script has no folder, and so reaches nothing on the server but the primers.
    """
    paths = {name: _locate(name, folder) for name in course.reading}
    if flaws := reading_problems(course, folder):
        raise InputError(Problem(flaw.message) for flaw in flaws)
    return {name: read_corpus([path]) for name, path in paths.items() if path}


def reading_problems(course: Course, folder: Path | None) -> list[Flaw]:
    place = f"in {folder.resolve()} or " if folder else ""
    primers = ", ".join(bundled_files())
    return [
        Flaw(
            ("reading", position), f"The reading {name!r} is not {place}among the bundled files ({primers})."
        )
        for position, name in enumerate(course.reading)
        if not _locate(name, folder)
    ]


def _locate(name: str, folder: Path | None) -> Path | None:
    relative = name.replace("\\", "/")
    if folder and (folder / relative).exists():
        return folder / relative
    return bundled_files().get(name)
