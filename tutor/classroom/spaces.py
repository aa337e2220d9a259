"""Each course's space: built from its reading and script, kept in the database and cached on disk."""

import hashlib
import shutil
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session

from tutor.files.corpus import bundled_corpus
from tutor.lsa.build import build_space
from tutor.lsa.space import Space
from tutor.lsa.store import DamagedSpace, load_space, pack_space, unpack_space
from tutor.progress import Progress, no_progress
from tutor.script.model import Course
from tutor.storage.database import Database, insert_if_absent
from tutor.storage.models.courses import Reading, StoredSpace


def reading_paragraphs(session: Session, course_id: int) -> list[str]:
    documents = select(Reading.paragraphs).where(Reading.course_id == course_id).order_by(Reading.name)
    return [paragraph for paragraphs in session.scalars(documents) for paragraph in paragraphs]


def store_space(
    session: Session, script: Course, reading: list[str], progress: Progress = no_progress
) -> str:
    """Return the id of the space for this script and reading, built unless it is already stored.

    Building is slow, so call this before the session writes anything else.
    """
    documents = (reading or bundled_corpus()) + script.documents()
    corpus_hash = hashlib.sha256("\0".join(documents).encode()).hexdigest()
    if known := session.scalar(select(StoredSpace.id).where(StoredSpace.corpus_hash == corpus_hash)):
        return known
    space = build_space(documents, progress=progress)
    insert_if_absent(session, StoredSpace, id=space.id, corpus_hash=corpus_hash, archive=pack_space(space))
    return space.id


def cached_space(database: Database, cache: Path, space_id: str) -> Space:
    """Open the copy on disk, fetching it from the database if it is missing or damaged."""
    folder = cache / space_id
    if folder.exists():
        try:
            return load_space(folder)
        except DamagedSpace:
            shutil.rmtree(folder, ignore_errors=True)
    with database.reading() as session:
        unpack_space(session.get_one(StoredSpace, space_id).archive, folder)
    return load_space(folder)
