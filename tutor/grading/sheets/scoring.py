"""Scoring the answers of a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from tutor.assessment.assess import Answer, assess, threshold_for
from tutor.assessment.result import Assessment
from tutor.classroom.installation import Installation
from tutor.classroom.marks import marks_for, marks_where
from tutor.classroom.spaces import store_space
from tutor.grading.sheets.answers import ASSESSMENT, SheetAnswers, stakes_of_whole
from tutor.grading.sheets.imported_scores import record_scores
from tutor.grading.sheets.plan import Slot, plan_of
from tutor.grading.sheets.reading import AnswerCell, marks_of, sheet_questions
from tutor.grading.sheets.store import lock_sheet, table_of
from tutor.matchers.protocol import Mark, Matcher
from tutor.progress import Progress
from tutor.script.model import Course, Question, Topic
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.marks import StoredMark
from tutor.storage.models.sheets import Sheet, SheetAnswer, SheetRow
from tutor.storage.models.users import User
from tutor.text.terms import terms

STORED_AT_ONCE = 2000
CONFIDENCE_IF_UNRELATED = 0.7
"""This confidence is low enough to put an answer among the review queue's least sure."""
LEAST_RELATED_SIMILARITY = 0.25
"""An irrelevant answer that is less similar than this to every idea may have nothing in common with them."""


@dataclass(frozen=True)
class _PlacedCell:
    slot: int
    cell: AnswerCell
    mark: float | None


def grade_sheet(installation: Installation, sheet_id: int, job_id: int, progress: Progress) -> None:
    """Grade the sheet's answers, and store all of the grades or none."""
    with installation.database.writing() as session:
        sheet = session.get(Sheet, sheet_id)
        if sheet is None or sheet.graded or sheet.job_id != job_id:
            return
        plan = plan_of(sheet)
        found = {each.key: each for each in sheet_questions(table_of(session, sheet), plan)}
        entries: list[_PlacedCell] = []
        answers: list[Answer] = []
        for at, slot in enumerate(plan.slots):
            if not (question := found.get(slot.key)):  # Its only rows were erased.
                continue
            scores = (
                marks_of(question, slot.out_of) if plan.scores_are_marks else [None] * len(question.cells)
            )
            own = [_PlacedCell(at, cell, mark) for cell, mark in zip(question.cells, scores, strict=True)]
            entries += own
            answers += _with_marks(own, slot.question, marks_of_slot(session, sheet, slot, slot.question))
        script, space_id = script_and_space(session, sheet, progress)
        matcher = installation.matcher(script.settings.matcher_in_use, space_id)
        results = scores_for(matcher, script, answers, progress)
        progress("Storing the grades", 0)
        lock_sheet(session, sheet)
        if not sheet.graded and sheet.job_id == job_id:
            _store(session, sheet, entries, results)


def marks_of_slot(session: Session, sheet: Sheet, slot: Slot, question: Question) -> tuple[Mark, ...]:
    if slot.in_course and sheet.course_id:
        return marks_for(session, sheet.course_id, question)
    here = StoredMark.turn_id.in_(select(SheetAnswer.id).filter_by(sheet_id=sheet.id))
    return tuple(marks_where(session, here & (StoredMark.question_id == question.id), question))


def script_and_space(session: Session, sheet: Sheet, progress: Progress) -> tuple[Course, str]:
    """Return the script and space id of the sheet's course.

    A sheet without one gets its own, and this commits.
    """
    course = session.get(StoredCourse, sheet.course_id) if sheet.course_id else None
    if course and course.published and course.space_id:
        return course.published.script, course.space_id
    questions = tuple(each.question for each in plan_of(sheet).slots)
    script = Course(course="sheet", topics=(Topic(id="sheet", questions=questions),))
    sheet.space_id = space_id = sheet.space_id or store_space(session, script, [], progress)
    session.commit()
    return script, space_id


def scores_for(
    matcher: Matcher, script: Course, answers: Sequence[Answer], progress: Progress
) -> Iterator[dict[str, Any]]:
    """Assess the answers now, and yield each one's columns on demand, since JSON takes far more memory."""
    assessments = assess(matcher, answers, threshold_for(matcher, script.settings), progress)
    return map(_scored, answers, assessments)


def _scored(answer: Answer, assessment: Assessment) -> dict[str, Any]:
    """Return the columns of a `SheetAnswer` that hold an assessment.

    Here a score is a grade, so an answer with nothing in common gets none at all. It is queued for a look,
    because it may be right in other words.
    """
    is_unrelated = _shares_nothing(answer, assessment)
    score = 0.0 if is_unrelated else round(assessment.score, 4)
    confidence = (
        min(assessment.confidence, CONFIDENCE_IF_UNRELATED) if is_unrelated else assessment.confidence
    )
    return {
        "score": score,
        "verdict": assessment.verdict,
        "confidence": confidence,
        "stakes": stakes_of_whole(assessment, score, confidence),
        "assessment": ASSESSMENT.dump_python(assessment, mode="json"),
    }


def _shares_nothing(answer: Answer, assessment: Assessment) -> bool:
    related = (
        each.status != "missing" or each.similarity >= LEAST_RELATED_SIMILARITY
        for each in assessment.expectations
    )
    if assessment.verdict != "irrelevant" or any(related):
        return False
    wordings = (text for each in answer.question.expectations for text in each.answers)
    return set(terms(answer.text)).isdisjoint(terms(" ".join([answer.question.text, *wordings])))


def _with_marks(entries: Sequence[_PlacedCell], question: Question, known: tuple[Mark, ...]) -> list[Answer]:
    """Attach the marks. An answer with a score is judged without the sheet's, so an undo restores it."""
    held = (Mark(each.cell.text, each.mark) for each in entries if each.mark is not None and each.cell.text)
    taught = (*known, *held)
    return [
        Answer(each.cell.text, question, marks=taught if each.mark is None else known) for each in entries
    ]


def _store(
    session: Session, sheet: Sheet, entries: Sequence[_PlacedCell], results: Iterable[dict[str, Any]]
) -> None:
    row_ids = dict(session.execute(select(SheetRow.line, SheetRow.id).filter_by(sheet_id=sheet.id)).all())
    rows = (
        {
            **result,
            "kind": "sheet",
            "sheet_id": sheet.id,
            "row_id": row_id,
            "position": each.cell.column.position,
            "slot": each.slot,
            "text": each.cell.text,
            "mark": each.mark,
        }
        for each, result in zip(entries, results, strict=True)
        if (row_id := row_ids.get(each.cell.row.line))  # Its student may have been erased meanwhile.
    )
    while batch := list(islice(rows, STORED_AT_ONCE)):
        session.connection().execute(insert(SheetAnswer), batch)
    sheet.graded = True
    record_scores(SheetAnswers(session, session.get_one(User, sheet.owner_id), sheet.id))
