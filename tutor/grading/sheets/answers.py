"""The answers of one spreadsheet, as answers to review."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import asdict, replace
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Select, literal, select, true
from sqlalchemy.orm import Session

from tutor.accounts.access import managed_courses
from tutor.assessment.result import Assessment, Status
from tutor.classroom.stakes import Stake, computed_of, probability_of_credit
from tutor.grading.answers import WHOLE, Asked, Reviewable, as_mark, marks_standing, share_of
from tutor.grading.sheets.plan import Slot, plan_of
from tutor.grading.sheets.store import lock_sheet, own_sheet
from tutor.grading.sheets.verdicts import verdict_beside
from tutor.script.model import Question
from tutor.storage.models.base import Json
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.marks import Review
from tutor.storage.models.sheets import SheetAnswer, SheetRow
from tutor.storage.models.users import User

ASSESSMENT = TypeAdapter(Assessment)
_STATUS_OF: dict[str, Status] = {"correct": "matched", "partial": "partial", "contradictory": "contradicted"}


def stakes_of_whole(assessment: Assessment, score: float, confidence: float) -> Json:
    """Return the stakes of a spreadsheet's answer. It is graded whole, so one mark can change all of it."""
    status = _STATUS_OF.get(verdict_beside(score, assessment.verdict), "missing")
    computed = [each for each in map(computed_of, assessment.expectations) if each is not None]
    is_computed = len(computed) == len(assessment.expectations) and all(computed)
    stake = Stake(
        status,
        probability_of_credit(status, confidence),
        worth=1.0,
        computed=" | ".join(computed) if is_computed else "" if computed else None,
        is_scripted=any(each.status == "matched" for each in assessment.misconceptions),
    )
    return {WHOLE: asdict(stake)}


class SheetAnswers:
    def __init__(self, session: Session, user: User, sheet_id: int, slot: int | None = None) -> None:
        self.session, self.user = session, user
        self.sheet = own_sheet(session, user, sheet_id)
        self.plan = plan_of(self.sheet)
        # Marks teach a course only while it is the user's.
        self.course_id = session.scalar(
            managed_courses(user)
            .filter(StoredCourse.id == self.sheet.course_id)
            .with_only_columns(StoredCourse.id)
        )
        self.sheet_id: int | None = sheet_id
        self._slot = slot

    def select(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        answers = select(*columns).select_from(SheetAnswer)
        answers = answers.where(SheetAnswer.sheet_id == self.sheet_id, SheetAnswer.text != "")
        return answers if self._slot is None else answers.where(SheetAnswer.slot == self._slot)

    def questions(self) -> list[Asked]:
        slots = self.session.scalars(self.select(SheetAnswer.slot).distinct().order_by(SheetAnswer.slot))
        return [Asked(None, str(at), self.plan.slots[at].question) for at in slots]

    def narrowed(self, asked: Asked) -> "SheetAnswers":
        narrowed = copy(self)
        narrowed._slot = int(asked.key)
        return narrowed

    def placed(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        return self.select(
            *columns,
            SheetAnswer.row_id.label("student"),
            SheetAnswer.id.label("work"),
            SheetAnswer.slot.label("version"),
            literal(True).label("counts"),
        )

    def question_in(self, version: int) -> Question:
        return self.plan.slots[version].question

    def grades(self) -> Iterable[tuple[int | None, str, int, float]]:
        grades = self.select(SheetAnswer.slot, SheetAnswer.row_id, SheetAnswer.mark, SheetAnswer.score)
        return (
            (None, str(slot), row_id, score if mark is None else mark)
            for slot, row_id, mark, score in self.session.execute(grades)
        )

    def has_credit(self) -> ColumnElement[bool]:
        return SheetAnswer.verdict.in_(["correct", "partial"])

    def bears_on_grade(self) -> ColumnElement[bool]:
        return true()

    def is_beside(self, answer: Reviewable) -> ColumnElement[bool]:
        return SheetAnswer.slot == answer.place

    def load(self, ids: Collection[int]) -> list[Reviewable]:
        given = marks_standing(self.session, Review.turn_id.in_(ids))
        rows = select(SheetAnswer, SheetRow.line).join(SheetRow).where(self._among(ids))
        return [
            self._reviewable(answer, line, given.get(answer.id))
            for answer, line in self.session.execute(rows.order_by(SheetAnswer.id))
        ]

    def lock(self, ids: Collection[int]) -> None:
        lock_sheet(self.session, self.sheet)

    def settle(self, answers: Sequence[Reviewable]) -> int:
        ids, changed = [each.id for each in answers], 0
        given = marks_standing(self.session, Review.turn_id.in_(ids))
        for answer in self.session.scalars(select(SheetAnswer).where(self._among(ids))).all():
            before = answer.grade
            answer.mark = share_of(given[answer.id]) if answer.id in given else None
            changed += answer.grade != before
        self.session.flush()
        return changed

    def course_and_version(self, slot: Slot) -> tuple[int | None, int | None]:
        """Return the course and version that marks on this question also teach, if there are any."""
        return (self.course_id, self.sheet.version_id) if slot.in_course else (None, None)

    def _among(self, ids: Collection[int]) -> ColumnElement[bool]:
        return SheetAnswer.id.in_(ids) & (SheetAnswer.sheet_id == self.sheet_id)

    def _reviewable(self, answer: SheetAnswer, line: int, given: Mapping[str, float] | None) -> Reviewable:
        assessment, slot = ASSESSMENT.validate_python(answer.assessment), self.plan.slots[answer.slot]
        course_id, version_id = self.course_and_version(slot)
        return Reviewable(
            id=answer.id,
            text=answer.text,
            question=slot.question,
            course_id=course_id,
            version_id=version_id,
            assessment=replace(
                assessment, score=answer.score, verdict=verdict_beside(answer.score, answer.verdict)
            ),
            opinion={each.target: as_mark(each) for each in assessment.expectations},
            given=given,
            marked_words=answer.text,
            place=answer.slot,
            number=line,
            grade=answer.grade,
            out_of=slot.out_of,
        )
