"""Each student's grade for an assignment. Pages, exports, the API and grade passback all read it here."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.orm import Session

from tutor.classroom.classes.counted_attempts import ClassAttempt, counted_in_class
from tutor.classroom.classes.due_dates import own_due
from tutor.classroom.classes.lateness import Cutoff, carried_grade_at, grades_at
from tutor.storage.models.classes import Assignment, CarriedAttempt, Enrolment, Extension, GivenGrade, Retries
from tutor.storage.models.dialogues import Dialogue


class QuestionGrade(NamedTuple):
    """This is a student's grade for one question, from the attempt that counts or from an instructor."""

    dialogue_id: int | None
    """This is the dialogue that counts, or None if the grade rests on no dialogue of this class."""
    grade: float
    on_time: float
    """This is the grade from only the turns sent by the due date."""
    done: bool
    late: bool
    flagged: bool
    """This says whether any attempt was flagged, for gibberish or for pasting."""
    worked_at: datetime | None = None
    """This is the time of the attempt's last turn, or None for a grade that was set with no attempt."""
    given: bool = False
    """This says whether an instructor set the grade."""

    def set_to(self, grade: float) -> "QuestionGrade":
        """Replace the grade. Late work stays late, and what it earned in time is capped at the new grade."""
        return self._replace(
            grade=grade, on_time=min(self.on_time, grade) if self.late else grade, done=True, given=True
        )


_NOT_BEGUN = QuestionGrade(None, 0.0, 0.0, done=False, late=False, flagged=False)


@dataclass(frozen=True)
class StudentGrade:
    """This is one student's grade for an assignment, from 0 to 1. It is None until they answer something."""

    user_id: int
    due_at: datetime | None
    """This is the student's own due date, with any extension."""
    extension: datetime | None
    questions: Mapping[str, QuestionGrade]
    """These are the questions that the student has begun, or for which an instructor has set a grade."""
    out_of: int
    """This says how many questions count. A waived one counts only for those who had begun it."""

    @property
    def grade(self) -> float | None:
        return self._share([each.grade for each in self.questions.values()])

    @property
    def on_time(self) -> float | None:
        return self._share([each.on_time for each in self.questions.values()])

    @property
    def late(self) -> bool:
        return any(each.late for each in self.questions.values())

    @property
    def flagged(self) -> bool:
        return any(each.flagged for each in self.questions.values())

    @property
    def done(self) -> bool:
        return 0 < self.out_of == sum(each.done for each in self.questions.values())

    def _share(self, grades: list[float]) -> float | None:
        return sum(grades) / self.out_of if grades else None


Grades = dict[int, StudentGrade]
"""This is the grade of every student of a class for one assignment, by user id."""


_Work = dict[tuple[int, int], dict[str, list[ClassAttempt]]]
"""This is a class's attempts, by user and course and then by question."""


def assignment_grades(
    session: Session, assignment: Assignment, user_ids: Collection[int] | None = None
) -> Grades:
    """Return the grades of the whole class, or of some of its students."""
    return class_grades(session, [assignment], user_ids)[assignment.id]


def class_grades(
    session: Session, assignments: Sequence[Assignment], user_ids: Collection[int] | None = None
) -> dict[int, Grades]:
    """Return the grades for several assignments of a class, by id, in a fixed number of queries."""
    works = student_work(session, assignments, user_ids)
    earned = grades_at(session, {cutoff for work in works for cutoff in work.cutoffs()})
    return grades_from(assignments, works, earned)


def grades_from(
    assignments: Sequence[Assignment], works: Sequence["StudentWork"], earned: Mapping[Cutoff, float]
) -> dict[int, Grades]:
    """Work out the grades of each assignment. `earned` bears only on the grades by the due date."""
    grades: dict[int, Grades] = {each.id: {} for each in assignments}
    for work in works:
        grades[work.assignment.id][work.user_id] = work.grade(earned)
    return grades


def student_work(
    session: Session, assignments: Sequence[Assignment], user_ids: Collection[int] | None = None
) -> list["StudentWork"]:
    if not assignments:
        return []
    enrolled = select(Enrolment.user_id).where(Enrolment.class_id == assignments[0].class_id)
    if user_ids is not None:
        enrolled = enrolled.where(Enrolment.user_id.in_(user_ids))
    students = session.scalars(enrolled).all()
    extensions = select(Extension).where(Extension.assignment_id.in_(each.id for each in assignments))
    extended = {(each.assignment_id, each.user_id): each.due_at for each in session.scalars(extensions)}
    work, given = _work_on(session, assignments, enrolled), _given_in(session, assignments[0].class_id)
    return [
        StudentWork(
            each,
            student,
            extended.get((each.id, student)),
            work[student, each.course_id],
            given.get((student, each.course_id), {}),
        )
        for each in assignments
        for student in students
    ]


def _work_on(session: Session, assignments: Sequence[Assignment], students: Select[int]) -> _Work:
    def is_begun(model: type[Dialogue | CarriedAttempt]) -> ColumnElement[bool]:
        return (
            (model.class_id == assignments[0].class_id)
            & model.user_id.in_(students)
            & model.question_id.in_({name for each in assignments for name in each.question_ids})
            & (model.turn_count > 0)
        )

    work: _Work = defaultdict(lambda: defaultdict(list))
    facts = (getattr(Dialogue, name) for name in ClassAttempt._fields if name != "carried")
    own = select(Dialogue.user_id, Dialogue.course_id, Dialogue.question_id, *facts).where(is_begun(Dialogue))
    for user_id, course_id, question_id, *rest in session.connection().execute(own).all():
        work[user_id, course_id][question_id].append(ClassAttempt(*rest))
    for each in session.scalars(select(CarriedAttempt).where(is_begun(CarriedAttempt))):
        work[each.user_id, each.course_id][each.question_id].append(ClassAttempt.of(each))
    return work


def _given_in(session: Session, class_id: int) -> dict[tuple[int, int], dict[str, float]]:
    given: dict[tuple[int, int], dict[str, float]] = defaultdict(dict)
    for each in session.scalars(select(GivenGrade).filter_by(class_id=class_id)):
        if each.grade is not None:
            given[each.user_id, each.course_id][each.question_id] = each.grade
    return given


class StudentWork:
    """This holds one student's attempts at the questions of one assignment."""

    def __init__(
        self,
        assignment: Assignment,
        user_id: int,
        extension: datetime | None,
        work: dict[str, list[ClassAttempt]],
        given: Mapping[str, float],
    ) -> None:
        self.assignment, self.user_id, self.extension = assignment, user_id, extension
        self.due_at = own_due(assignment.due_at, extension)
        self.attempts = {name: work[name] for name in assignment.question_ids if name in work}
        self.given = {name: grade for name, grade in given.items() if name in assignment.question_ids}

    def cutoffs(self) -> list[Cutoff]:
        """Return the dialogues that were under way when the due date passed."""
        if (due := self.due_at) is None:
            return []
        attempts = (each for question in self.attempts.values() for each in question if not each.carried)
        return [(each.id, due) for each in attempts if each.created_at <= due < each.updated_at]

    def grade(self, earned: Mapping[Cutoff, float]) -> StudentGrade:
        retries = self.assignment.retries
        questions = {
            name: self._question(counted, attempts, retries, earned)
            for name, attempts in self.attempts.items()
            if (counted := counted_in_class(attempts, retries))
        }
        questions |= {name: questions.get(name, _NOT_BEGUN).set_to(each) for name, each in self.given.items()}
        out_of = len(
            set(self.assignment.question_ids).difference(self.assignment.waived_ids).union(questions)
        )
        return StudentGrade(self.user_id, self.due_at, self.extension, questions, out_of)

    def _question(
        self,
        counted: ClassAttempt,
        attempts: list[ClassAttempt],
        retries: Retries,
        earned: Mapping[Cutoff, float],
    ) -> QuestionGrade:
        on_time, late = counted.grade, False
        if (due := self.due_at) and counted.updated_at > due:
            as_they_stood = [
                each
                if each.updated_at <= due
                else each._replace(grade=min(each.grade, _earned_by(due, each, earned)), done=False)
                for each in attempts
                if each.created_at <= due
            ]
            then = counted_in_class(as_they_stood, retries)
            on_time, late = then.grade if then else 0.0, True
        flagged = any(each.flagged for each in attempts)
        return QuestionGrade(
            None if counted.carried else counted.id,
            counted.grade,
            on_time,
            counted.done,
            late,
            flagged,
            counted.updated_at,
        )


def _earned_by(due: datetime, attempt: ClassAttempt, earned: Mapping[Cutoff, float]) -> float:
    return carried_grade_at(attempt.carried, due) if attempt.carried else earned.get((attempt.id, due), 0)
