"""The marks that teach the matcher about a question."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, select
from sqlalchemy.orm import Session

from tutor.classroom.rewording import lasting_expectations, reworded_cues
from tutor.matchers.protocol import Mark
from tutor.script.model import Question
from tutor.storage.models.courses import CourseVersion
from tutor.storage.models.marks import StoredMark

QUESTIONS_KEPT_READY = 256

_OF_QUESTION = (StoredMark.course_id == bindparam("course")) & (
    StoredMark.question_id == bindparam("question")
)
_STAMP = select(func.count(), func.sum(StoredMark.id), func.sum(StoredMark.version_id)).where(_OF_QUESTION)


class Taught(NamedTuple):
    marks: tuple[Mark, ...]
    version: str
    """Stored with each turn that these marks helped to judge."""

    @classmethod
    def by(cls, marks: tuple[Mark, ...]) -> "Taught":
        return cls(marks, f"{len(marks)}:{hashlib.sha256(repr(marks).encode()).hexdigest()[:12]}")


_NOTHING = Taught.by(())
_ready: dict[object, tuple[object, Taught]] = {}


@dataclass(frozen=True)
class Carried:
    """How marks given on one version of a question apply to another."""

    holding: set[str | None]
    """The expectations that mean what they did. With None, so does the question as a whole."""
    cues: dict[str, str]

    @classmethod
    def between(cls, old: Question, new: Question) -> "Carried":
        holding: set[str | None] = {*lasting_expectations(old, new)}
        if len(holding) == len(old.expectations) == len(new.expectations):
            holding.add(None)
        return cls(holding, reworded_cues(old, new))


def marks_for(session: Session, course_id: int, question: Question) -> tuple[Mark, ...]:
    return taught_for(session, course_id, question).marks


def taught_for(session: Session, course_id: int, question: Question) -> Taught:
    """The same tuple until a mark is given, undone or erased, which one look at an index shows."""
    which = {"course": course_id, "question": question.id}
    stamp = tuple(session.execute(_STAMP, which).one())
    if not stamp[0]:
        return _NOTHING
    key = session.get_bind().engine.url, course_id, question
    known, taught = _ready.get(key, (None, _NOTHING))
    if known != stamp:
        if len(_ready) >= QUESTIONS_KEPT_READY:
            _ready.clear()
        stored = (StoredMark.course_id == course_id) & (StoredMark.question_id == question.id)
        taught = Taught.by(tuple(marks_where(session, stored, question)))
        _ready[key] = stamp, taught
    return taught


def marks_where(session: Session, which: ColumnElement[bool], question: Question) -> Iterator[Mark]:
    """Those of these stored marks that hold for the question as it is worded here."""
    columns = StoredMark.answer, StoredMark.value, StoredMark.expectation_id, StoredMark.pending
    rows = session.execute(select(*columns, StoredMark.version_id).where(which).order_by(StoredMark.id)).all()
    versions = select(CourseVersion).where(CourseVersion.id.in_({row.version_id for row in rows} - {None}))
    carried: dict[int | None, Carried] = {
        each.id: Carried.between(each.script.question(question.id), question)
        for each in session.scalars(versions)
    }
    unedited = Carried.between(question, question)
    for answer, value, expectation_id, pending, version_id in rows:
        carry = carried.get(version_id, unedited)
        if expectation_id in carry.holding:
            yield Mark(answer, value, expectation_id, carry.cues.get(pending, pending))
