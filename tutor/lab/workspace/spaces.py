"""The spaces that a user may explore: the primer's, their courses' and those that they built."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tutor.accounts.access import managed_course, managed_courses
from tutor.accounts.names import one_line
from tutor.classroom.installation import Installation
from tutor.classroom.spaces import cached_space, reading_paragraphs, store_space
from tutor.errors import NotFound, TutorError
from tutor.files.corpus import bundled_corpus, bundled_files
from tutor.files.documents import read_document
from tutor.lab.dataset import InputFile
from tutor.lab.spaces.explorer import NearPassage, nearest_passages
from tutor.lab.workspace.files import MAX_CORPUS_FILES
from tutor.lsa.cache import space_of
from tutor.lsa.space import Space
from tutor.progress import Progress
from tutor.script.model import Course
from tutor.storage.jobs import request_job
from tutor.storage.models.courses import COURSE_ORDER, StoredCourse
from tutor.storage.models.lab import LabSpace
from tutor.storage.models.system import Job, Upload
from tutor.storage.models.users import User

PRIMER = "primer"
_PASSAGES_CONSIDERED = 200
"""A course's own passages are picked from this many of its space's nearest ones."""
_kept_open = lru_cache(maxsize=4)(cached_space)
"""A few spaces stay open, since loading a large one takes far longer than a look into it."""


@dataclass(frozen=True)
class OpenSpace:
    """This is a space that is being explored, with its course if it has one."""

    space: Space
    course: StoredCourse | None = None

    def passages(self, session: Session, text: str, n: int) -> list[NearPassage]:
        """Return the nearest passages. For a course, they come only from its own texts.

        A copied course shares its source's space at first, with reading that its staff may not see.
        """
        if not self.course:
            return nearest_passages(self.space, text, n)
        script = self.course.published.script.documents() if self.course.published else []
        own = {*(reading_paragraphs(session, self.course.id) or bundled_corpus()), *script}
        near = nearest_passages(self.space, text, _PASSAGES_CONSIDERED)
        return [each for each in near if each.text in own][:n]


def own_spaces(session: Session, user: User) -> Sequence[LabSpace]:
    return session.scalars(select(LabSpace).filter_by(owner_id=user.id).order_by(LabSpace.id)).all()


def space_choices(session: Session, user: User) -> list[tuple[str, str]]:
    """List the key and title of each space. A course's holds its answers, so only its staff get it."""
    courses = session.scalars(
        managed_courses(user).where(StoredCourse.space_id.is_not(None)).order_by(COURSE_ORDER)
    )
    return [
        (PRIMER, "The bundled primer on computers"),
        *((f"own:{each.id}", each.title) for each in own_spaces(session, user)),
        *((f"course:{each.slug}", f"Course: {each.title}") for each in courses),
    ]


def open_space(installation: Installation, session: Session, user: User, key: str) -> OpenSpace:
    if key == PRIMER:
        return OpenSpace(_primer_space())
    course = managed_course(session, user, key.removeprefix("course:")) if key.startswith("course:") else None
    own = {f"own:{each.id}": each.space_id for each in own_spaces(session, user)}
    if not (space_id := course.space_id if course else own.get(key)):
        raise NotFound("space")
    return OpenSpace(_kept_open(installation.database, installation.home / "spaces", space_id), course)


def request_space(
    session: Session, user: User, title: str, documents: Sequence[InputFile], return_to: str = ""
) -> Job:
    title = one_line(title, "a name for the space")
    if not 1 <= len(documents) <= MAX_CORPUS_FILES:
        raise TutorError(f"Choose from 1 to {MAX_CORPUS_FILES} files.")
    uploads = [Upload(owner_id=user.id, name=each.name, data=each.data) for each in documents]
    session.add_all(uploads)
    session.flush()
    arguments = {"title": title, "upload_ids": [each.id for each in uploads]}
    return request_job(session, "build_lab_space", arguments, user.id, return_to=return_to)


def build_own_space(
    installation: Installation, owner_id: int, title: str, upload_ids: Sequence[str], progress: Progress
) -> None:
    with installation.database.writing() as session:
        paragraphs: list[str] = []
        for done, upload_id in enumerate(upload_ids):
            if not (upload := session.get(Upload, upload_id)):
                return
            progress(f"Reading {upload.name}", done / len(upload_ids))
            paragraphs += read_document(upload.name, upload.data)
        space_id = store_space(session, Course(course=""), paragraphs, progress)
        session.add(LabSpace(owner_id=owner_id, title=title, space_id=space_id))
        session.execute(delete(Upload).where(Upload.id.in_(upload_ids)))


def delete_space(session: Session, user: User, lab_space_id: int) -> None:
    session.execute(delete(LabSpace).filter_by(id=lab_space_id, owner_id=user.id))


@cache
def _primer_space() -> Space:
    return space_of(bundled_files().values())
