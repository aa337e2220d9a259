"""The files of a stored comparison: its inputs and, once it has run, its report."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tutor.errors import NotFound, TutorError
from tutor.lab.dataset import InputFile
from tutor.storage.models.lab import Comparison, ComparisonFile

MAX_CORPUS_FILES = 200
QUESTIONS, ANSWERS, CORPUS = "data/questions/", "data/answers/", "data/corpus/"
"""The inputs go in these folders of the report, so that a download can be rerun as it is."""


def add_tables(session: Session, comparison: Comparison, questions: InputFile, answers: InputFile) -> None:
    tables = {
        QUESTIONS + _plain(questions.name): questions.data,
        ANSWERS + _plain(answers.name): answers.data,
    }
    add_files(session, comparison.id, tables)


def add_files(session: Session, comparison_id: int, files: Mapping[str, bytes]) -> None:
    session.add_all(
        ComparisonFile(comparison_id=comparison_id, path=path, data=files[path]) for path in files
    )
    session.flush()


def set_corpus(session: Session, comparison: Comparison, documents: Sequence[InputFile]) -> None:
    """Replace a comparison's corpus. With no documents, it uses the bundled primer."""
    if len(documents) > MAX_CORPUS_FILES:
        raise TutorError(f"A corpus has at most {MAX_CORPUS_FILES} files here. Join some of them.")
    old = delete(ComparisonFile).filter_by(comparison_id=comparison.id)
    session.execute(old.where(ComparisonFile.path.startswith(CORPUS)))
    numbered = {f"{CORPUS}{at:03}/{_plain(each.name)}": each.data for at, each in enumerate(documents, 1)}
    add_files(session, comparison.id, numbered)


def paths_of(session: Session, comparison: Comparison) -> list[str]:
    return sorted(session.scalars(select(ComparisonFile.path).filter_by(comparison_id=comparison.id)))


def files_of(session: Session, comparison: Comparison, prefix: str = "") -> dict[str, bytes]:
    files = select(ComparisonFile.path, ComparisonFile.data).filter_by(comparison_id=comparison.id)
    return dict(session.execute(files.where(ComparisonFile.path.startswith(prefix, autoescape=True))).all())


def file_of(session: Session, comparison: Comparison, path: str) -> bytes:
    data = session.scalar(select(ComparisonFile.data).filter_by(comparison_id=comparison.id, path=path))
    if data is None:
        raise NotFound("file")
    return data


def inputs(session: Session, comparison: Comparison, prefix: str) -> list[InputFile]:
    if not (files := files_of(session, comparison, prefix)):
        raise NotFound("file")
    return [InputFile(PurePosixPath(path).name, data) for path, data in files.items()]


def zipped(files: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as writer:
        for path in sorted(files):
            writer.writestr(path, files[path])
    return archive.getvalue()


def _plain(name: str) -> str:
    """Make an uploaded file's name safe: it names no folder, and keeps the ending that tells its format."""
    return re.sub(r"[^\w.()\- ]", "_", re.split(r"[/\\]", name)[-1])[-60:].strip(". ") or "file"
