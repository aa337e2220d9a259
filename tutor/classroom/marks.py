"""The marks that teach the matcher about a question."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, select
from sqlalchemy.orm import Session, aliased

from tutor.classroom.rewording import lasting_expectations, reworded_cues
from tutor.dialogue.help import derived_help
from tutor.dialogue.state import Pending, State
from tutor.matchers.protocol import Mark
from tutor.script.model import Question
from tutor.storage.models.courses import CourseVersion
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.marks import StoredMark

QUESTIONS_KEPT_READY = 256

_OF_QUESTION = (StoredMark.course_id == bindparam("course")) & (
    StoredMark.question_id == bindparam("question")
)
# Ids are never reused, so these sums change whenever a mark is added, removed or moved to another version.
_STAMP = select(func.count(), func.sum(StoredMark.id), func.sum(StoredMark.version_id)).where(_OF_QUESTION)


class VersionedMarks(NamedTuple):
    marks: tuple[Mark, ...]
    cues: tuple[Pending, ...]
    """These are the derived hints and prompts that marked answers replied to, the most marked first."""
    version: str
    """Each turn that these marks helped to judge stores this digest of them."""

    @classmethod
    def of(cls, marks: tuple[Mark, ...], cues: tuple[Pending, ...]) -> "VersionedMarks":
        digest = hashlib.sha256(repr((marks, cues)).encode()).hexdigest()
        return cls(marks, cues, f"{len(marks)}:{digest[:12]}")


_NO_MARKS = VersionedMarks.of((), ())
_cached: dict[object, tuple[object, VersionedMarks]] = {}


@dataclass(frozen=True)
class MarkCarryOver:
    """This says how marks given on one version of a question apply to another."""

    holding: set[str | None]
    """These expectations have kept their meaning. None stands for the question as a whole."""
    cues: dict[str, str]
    """This maps the old words of a hint or prompt to its new ones."""

    @classmethod
    def between(cls, old: Question, new: Question) -> "MarkCarryOver":
        holding: set[str | None] = {*lasting_expectations(old, new)}
        if len(holding) == len(old.expectations) == len(new.expectations):
            holding.add(None)
        return cls(holding, reworded_cues(old, new))


def marks_for(session: Session, course_id: int, question: Question) -> tuple[Mark, ...]:
    return versioned_marks(session, course_id, question).marks


def versioned_marks(session: Session, course_id: int, question: Question) -> VersionedMarks:
    """Return the question's marks, which are read again only after one is given, undone or erased."""
    which = {"course": course_id, "question": question.id}
    stamp = tuple(session.execute(_STAMP, which).one())
    if not stamp[0]:
        return _NO_MARKS
    key = session.get_bind().engine.url, course_id, question
    known, marks = _cached.get(key, (None, _NO_MARKS))
    if known != stamp:
        if len(_cached) >= QUESTIONS_KEPT_READY:
            _cached.clear()
        stored = (StoredMark.course_id == course_id) & (StoredMark.question_id == question.id)
        marks = VersionedMarks.of(
            tuple(marks_where(session, stored, question)), _marked_cues(session, stored, question)
        )
        _cached[key] = stamp, marks
    return marks


def marks_where(session: Session, which: ColumnElement[bool], question: Question) -> Iterator[Mark]:
    """Yield the selected marks that still hold for the question as it is now worded."""
    columns = StoredMark.answer, StoredMark.value, StoredMark.expectation_id, StoredMark.pending
    rows = session.execute(select(*columns, StoredMark.version_id).where(which).order_by(StoredMark.id)).all()
    versions = select(CourseVersion).where(CourseVersion.id.in_({row.version_id for row in rows} - {None}))
    carried: dict[int | None, MarkCarryOver] = {
        each.id: MarkCarryOver.between(each.script.question(question.id), question)
        for each in session.scalars(versions)
    }
    unedited = MarkCarryOver.between(question, question)
    for answer, value, expectation_id, pending, version_id in rows:
        carry = carried.get(version_id, unedited)
        if expectation_id in carry.holding:
            yield Mark(answer, value, expectation_id, carry.cues.get(pending, pending))


def _marked_cues(session: Session, which: ColumnElement[bool], question: Question) -> tuple[Pending, ...]:
    """Find the derived cues that the selected marks replied to, unless an edit has outdated them.

    A release may put a prompt's gap elsewhere, and a mark on what fills one gap says nothing of another.
    So the marks cannot follow the new words, and the tutor goes on asking in the old ones.
    """
    samples = (
        select(func.min(StoredMark.turn_id).label("turn_id"), func.count().label("marks"))
        .where(which, StoredMark.pending != "")
        .group_by(StoredMark.pending, StoredMark.version_id)
        .subquery()
    )
    before = aliased(Turn)
    replies = (
        select(Dialogue, before.state, samples.c.marks)
        .join_from(samples, Turn, Turn.id == samples.c.turn_id)
        .join(Dialogue, Dialogue.id == Turn.dialogue_id)
        .join(before, (before.dialogue_id == Turn.dialogue_id) & (before.number == Turn.number - 1))
    )
    counts: Counter[Pending] = Counter()
    for dialogue, state, marks in session.execute(replies.order_by(Turn.id)):
        cue = State.model_validate(state).pending
        if cue and _is_derived_alike(cue, dialogue.question, question):
            counts[cue] += marks
    return tuple(cue for cue, _ in counts.most_common())


def _is_derived_alike(cue: Pending, old: Question, new: Question) -> bool:
    """Tell whether the tutor derived the cue, and no edit since bears on what it derives in its place."""
    then, now = (derived_help(each).get(cue.expectation, {}).get(cue.kind) for each in (old, new))
    if then is None or then != now:
        return False
    asked, idea = old.expectation(cue.expectation), new.expectation(cue.expectation)
    return asked.answers[0] == idea.answers[0] and all(each.text != cue.text for each in asked.prompts)
