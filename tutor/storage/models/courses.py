"""Courses, their published versions, their reading and their spaces."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint, func
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tutor.script.model import Course, Question
from tutor.storage.models.base import NEVER_REUSE_IDS, Base, BaseWithId

SCRIPTS_KEPT_READY = 256

_scripts: dict[tuple[int, datetime], tuple[Course, dict[str, Question]]] = {}


class StoredSpace(Base):
    __tablename__ = "spaces"

    id: Mapped[str] = mapped_column(primary_key=True)
    corpus_hash: Mapped[str] = mapped_column(index=True)
    archive: Mapped[bytes] = mapped_column(deferred=True)


class StoredCourse(BaseWithId):
    __tablename__ = "courses"

    slug: Mapped[str] = mapped_column(unique=True)
    title: Mapped[str]
    open: Mapped[bool] = mapped_column(default=False)
    """The published script asks for guests to be let in. They still cannot reach an assigned course."""
    bundled: Mapped[bool] = mapped_column(default=False)
    version_number: Mapped[int] = mapped_column(default=0)
    """This is the number of the published version, or 0 until the course is first published."""
    space_id: Mapped[str | None] = mapped_column(ForeignKey("spaces.id"))
    archived: Mapped[bool] = mapped_column(default=False)
    """An archived course is put away by its staff and closed to guests. Its classes keep their work."""
    position: Mapped[int | None]
    """Lists are sorted by this position, or by the id of a course that has never been moved."""

    published: Mapped["CourseVersion | None"] = relationship(
        primaryjoin="and_(foreign(CourseVersion.course_id) == StoredCourse.id,"
        " foreign(CourseVersion.number) == StoredCourse.version_number)",
        viewonly=True,
    )

    @property
    def published_questions(self) -> Sequence[Question]:
        return self.published.script.questions if self.published else ()


COURSE_ORDER = func.coalesce(StoredCourse.position, StoredCourse.id)


class CourseStaff(Base):
    """This is an owner or co-teacher of a course."""

    __tablename__ = "course_staff"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(
        ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True
    )


class CourseVersion(BaseWithId):
    """This is a published script. It never changes, so a dialogue can stay on it."""

    __tablename__ = "course_versions"
    __table_args__ = (UniqueConstraint("course_id", "number"), NEVER_REUSE_IDS)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    number: Mapped[int]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("users.id", ondelete="SET NULL"))
    source: Mapped[str] = mapped_column(deferred=True)
    """This holds the script as JSON."""

    course: Mapped[StoredCourse] = relationship()

    @property
    def script(self) -> Course:
        return self._parsed()[0]

    def question(self, question_id: str) -> Question:
        """Look the question up by its id. A turn does so many times, and a course may have hundreds."""
        script, questions = self._parsed()
        return questions.get(question_id) or script.question(question_id)

    def _parsed(self) -> tuple[Course, dict[str, Question]]:
        key = self.id, self.created_at  # The time tells apart the rows of different databases.
        if not (parsed := _scripts.get(key)):
            if len(_scripts) >= SCRIPTS_KEPT_READY:
                _scripts.clear()
            script = Course.model_validate_json(self.source)
            parsed = _scripts[key] = script, {each.id: each for each in script.questions}
        return parsed


class Reading(BaseWithId):
    """This is a document that feeds the course's space.

    New text makes a new row, so the id can key a cache.
    """

    __tablename__ = "readings"
    __table_args__ = (UniqueConstraint("course_id", "name"), NEVER_REUSE_IDS)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id", ondelete="CASCADE"))
    name: Mapped[str]
    visible: Mapped[bool] = mapped_column(default=False)
    """The tutor may quote a document to students only if it is visible."""
    words: Mapped[int]
    paragraphs: Mapped[list[str]] = mapped_column(deferred=True)
