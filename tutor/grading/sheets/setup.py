"""The two choices before a spreadsheet is graded: what its columns hold, and what is right."""

from collections.abc import Mapping

from sqlalchemy import delete, exists, select, update
from sqlalchemy.orm import Session

from tutor.accounts.access import managed_courses, taught_class
from tutor.accounts.names import id_key
from tutor.errors import TutorError
from tutor.files.tables import Table
from tutor.grading.sheets.plan import OF_COURSE, SKIP, Plan, QuestionChoice, Slot, plan_of
from tutor.grading.sheets.reading import SheetQuestion, marks_of, positive_number, sheet_questions
from tutor.grading.sheets.store import lock_sheet, table_of
from tutor.script.model import Expectation, Question
from tutor.storage.jobs import cancel_job, request_job
from tutor.storage.models.classes import Enrolment
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.marks import Marking, Review
from tutor.storage.models.regrades import Regrade
from tutor.storage.models.sheets import Sheet, SheetAnswer, SheetRow
from tutor.storage.models.system import Job
from tutor.storage.models.users import User

MAX_IDEAS = 20
MAX_REFERENCES = 30
MAX_REFERENCE_LENGTH = 5000


def choose_columns(
    session: Session, user: User, sheet: Sheet, plan: Plan, course: StoredCourse | None
) -> None:
    table = table_of(session, sheet)
    sheet_questions(table, plan)
    if plan.class_id:
        taught_class(session, user, plan.class_id)
        if not plan.columns("student"):
            raise TutorError("To match rows to a class, say which column holds the student ids.")
    _start_over(session, sheet)
    kept = plan.model_copy(update={"slots": plan_of(sheet).slots})
    sheet.plan, sheet.course_id = kept.model_dump(mode="json"), course.id if course else None
    _link_students(session, sheet, table, plan)


def course_of(session: Session, user: User, sheet: Sheet) -> StoredCourse | None:
    return session.scalar(
        managed_courses(user).where(StoredCourse.id == sheet.course_id, StoredCourse.version_number > 0)
    )


def start_grading(
    session: Session, user: User, sheet: Sheet, choices: Mapping[str, QuestionChoice], scores_are_marks: bool
) -> Job:
    plan, course = plan_of(sheet), course_of(session, user, sheet)
    slots: list[Slot] = []
    for found in sheet_questions(table_of(session, sheet), plan):
        choice = choices.get(found.key, QuestionChoice(SKIP))
        if choice.against == SKIP:
            continue
        in_course = choice.against.startswith(OF_COURSE)
        question = _course_question(course, choice) if in_course else _own_question(found, choice, len(slots))
        out_of = positive_number(choice.out_of, f"The full score of {found.text[:60]!r}")
        if scores_are_marks:
            marks_of(found, out_of)
        slots.append(Slot(key=found.key, question=question, in_course=in_course, out_of=out_of))
    if not slots:
        raise TutorError("Choose at least one question to grade.")
    _start_over(session, sheet)
    plan = plan.model_copy(update={"slots": tuple(slots), "scores_are_marks": scores_are_marks})
    sheet.plan = plan.model_dump(mode="json")
    sheet.course_id, sheet.version_id = (
        (course.id, course.published.id) if course and course.published else (None, None)
    )
    job = request_job(session, "grade_sheet", {"sheet_id": sheet.id}, user.id)
    sheet.job_id = job.id
    return job


def has_own_marks(session: Session, sheet: Sheet) -> bool:
    by_hand = Marking.sheet_id == sheet.id, ~Marking.imported, Review.marking_id == Marking.id
    return bool(session.scalar(select(exists().where(*by_hand))))


def _start_over(session: Session, sheet: Sheet) -> None:
    lock_sheet(session, sheet)
    if has_own_marks(session, sheet):
        raise TutorError("You have marked answers in this sheet. Undo those marks first, or upload it again.")
    if sheet.job_id:
        cancel_job(session, sheet.job_id)
    for model in (SheetAnswer, Marking, Regrade):
        session.execute(delete(model).filter_by(sheet_id=sheet.id))
    sheet.graded, sheet.job_id, sheet.space_id = False, None, None


def _link_students(session: Session, sheet: Sheet, table: Table, plan: Plan) -> None:
    roster = select(Enrolment.student_number, Enrolment.user_id).filter_by(class_id=plan.class_id)
    students = {id_key(number): user_id for number, user_id in session.execute(roster) if number}
    owners = {row.line: students.get(id_key(row[at])) for at in plan.columns("student") for row in table.rows}
    rows = session.execute(select(SheetRow.id, SheetRow.line, SheetRow.user_id).filter_by(sheet_id=sheet.id))
    changes = [
        {"id": row.id, "user_id": owners.get(row.line)} for row in rows if row.user_id != owners.get(row.line)
    ]
    if changes:
        session.execute(update(SheetRow), changes)


def _course_question(course: StoredCourse | None, choice: QuestionChoice) -> Question:
    if not (course and course.published):
        raise TutorError("That course is no longer yours to grade with. Choose the columns again.")
    return course.published.script.question(choice.against.removeprefix(OF_COURSE))


def _own_question(found: SheetQuestion, choice: QuestionChoice, slot: int) -> Question:
    name = repr(found.text[:60])
    typed: list[tuple[str, ...]] = [(line.strip(),) for line in choice.reference.splitlines() if line.strip()]
    ideas = typed or ([tuple(found.references)] if found.references else [])
    if not ideas:
        raise TutorError(f"Type a reference answer for {name}, or choose not to grade it.")
    if len(ideas) > MAX_IDEAS or any(len(text) > MAX_REFERENCE_LENGTH for idea in ideas for text in idea):
        raise TutorError(
            f"Keep the reference for {name} within {MAX_IDEAS} lines of {MAX_REFERENCE_LENGTH:,} characters."
        )
    if len(ideas[0]) > MAX_REFERENCES:
        raise TutorError(
            f"The sheet has over {MAX_REFERENCES} reference answers for {name}. Check the columns."
        )
    asked = (choice.asked.strip() or found.asked)[:MAX_REFERENCE_LENGTH]
    expectations = (Expectation(id=f"idea-{at}", answers=idea) for at, idea in enumerate(ideas, start=1))
    return Question(id=f"#{slot + 1}", text=asked, expectations=tuple(expectations))
