"""The answers of one spreadsheet, as answers to review."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Select, select, true
from sqlalchemy.orm import Session

from tutor.assessment.result import Assessment
from tutor.classroom.access import managed_courses
from tutor.classroom.sheets.plan import Slot, plan_of
from tutor.grading.answers import WHOLE, Reviewable, as_mark
from tutor.grading.sheets.store import lock_sheet, own_sheet
from tutor.grading.sheets.verdicts import verdict_beside
from tutor.storage.models.courses import Course
from tutor.storage.models.marks import Review
from tutor.storage.models.sheets import SheetAnswer, SheetRow
from tutor.storage.models.users import User

ASSESSMENT = TypeAdapter(Assessment)


def share_of(given: Mapping[str, float]) -> float:
    """The grade that these marks give. A mark on the whole answer stands over those on its ideas."""
    return given[WHOLE] if WHOLE in given else fmean(given.values())


class SheetAnswers:
    def __init__(self, session: Session, user: User, sheet_id: int) -> None:
        self.session, self.user = session, user
        self.sheet = own_sheet(session, user, sheet_id)
        self.plan = plan_of(self.sheet)
        # Marks teach a course only while it is the user's.
        self.course_id = session.scalar(
            managed_courses(user).filter(Course.id == self.sheet.course_id).with_only_columns(Course.id)
        )
        self.sheet_id: int | None = sheet_id

    def select(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        answers = select(*columns).select_from(SheetAnswer)
        return answers.where(SheetAnswer.sheet_id == self.sheet_id, SheetAnswer.text != "")

    def has_credit(self) -> ColumnElement[bool]:
        return SheetAnswer.verdict.in_(["correct", "partial"])

    def bears_on_grade(self) -> ColumnElement[bool]:
        return true()

    def is_beside(self, answer: Reviewable) -> ColumnElement[bool]:
        return SheetAnswer.slot == answer.place

    def load(self, ids: Collection[int]) -> list[Reviewable]:
        given = self._given(ids)
        rows = select(SheetAnswer, SheetRow.line).join(SheetRow).where(self._among(ids))
        return [
            self._reviewable(answer, line, given.get(answer.id))
            for answer, line in self.session.execute(rows.order_by(SheetAnswer.id))
        ]

    def lock(self, ids: Collection[int]) -> None:
        lock_sheet(self.session, self.sheet)

    def settle(self, answers: Sequence[Reviewable]) -> int:
        ids, changed = [each.id for each in answers], 0
        given = self._given(ids)
        for answer in self.session.scalars(select(SheetAnswer).where(self._among(ids))).all():
            before = answer.grade
            answer.mark = share_of(given[answer.id]) if answer.id in given else None
            changed += answer.grade != before
        self.session.flush()
        return changed

    def course_and_version(self, slot: Slot) -> tuple[int | None, int | None]:
        """What marks on a question's answers teach, besides the sheet."""
        return (self.course_id, self.sheet.version_id) if slot.in_course else (None, None)

    def _among(self, ids: Collection[int]) -> ColumnElement[bool]:
        return SheetAnswer.id.in_(ids) & (SheetAnswer.sheet_id == self.sheet_id)

    def _given(self, ids: Collection[int]) -> dict[int | None, Mapping[str, float]]:
        reviews = select(Review.turn_id, Review.given).where(Review.turn_id.in_(ids))
        return dict(self.session.execute(reviews.order_by(Review.id)).all())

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
            lesson=answer.text,
            place=answer.slot,
            number=line,
            grade=answer.grade,
            out_of=slot.out_of,
        )
