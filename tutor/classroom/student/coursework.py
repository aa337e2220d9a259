"""Where a student stands: their courses, assignments and questions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property

from sqlalchemy import ColumnElement, Integer, Select, SQLColumnExpression, bindparam, func, select
from sqlalchemy.orm import Session, joinedload

from tutor.accounts.access import own_assignments, studiable_courses
from tutor.classroom.assigned import assigned_versions
from tutor.classroom.classes.counted_attempts import ClassAttempt, counted_in_class
from tutor.classroom.classes.due_dates import own_due
from tutor.classroom.student.recap import supplied
from tutor.script.model import Question
from tutor.storage.models.base import now
from tutor.storage.models.classes import Assignment, CarriedAttempt, Extension, GivenGrade, Retries
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import Role, User

WORTH_RETRYING_BELOW = 0.75


def _is_wanted(course_id: SQLColumnExpression[int]) -> ColumnElement[bool]:
    return course_id == func.coalesce(bindparam("course", type_=Integer), course_id)


def _anyone(role: Role) -> User:
    """Return a user whose id is a parameter, so that a statement for this role is built only once."""
    return User(id=bindparam("user"), role=role)


@cache
def _courses(role: Role | None) -> Select[StoredCourse]:
    return studiable_courses(_anyone(role) if role else None).where(_is_wanted(StoredCourse.id))


@cache
def _assignments() -> Select[Assignment, datetime]:
    """Select the user's assignments, each with the date of their extension if they have one."""
    extension = (Extension.assignment_id == Assignment.id) & (Extension.user_id == bindparam("user"))
    return (
        own_assignments(bindparam("user"))
        .outerjoin(Extension, extension)
        .with_only_columns(Assignment, Extension.due_at)
        .where(_is_wanted(Assignment.course_id))
        .order_by(Assignment.due_at.nulls_last(), Assignment.id)
        .options(
            joinedload(Assignment.course).joinedload(StoredCourse.published),
            joinedload(Assignment.school_class),
        )
    )


_GIVEN = select(GivenGrade).where(GivenGrade.user_id == bindparam("user"), _is_wanted(GivenGrade.course_id))
_CARRIED = select(CarriedAttempt).where(
    CarriedAttempt.user_id == bindparam("user"), _is_wanted(CarriedAttempt.course_id)
)
_ATTEMPTS = (
    select(Dialogue)
    .where(Dialogue.user_id == bindparam("user"), _is_wanted(Dialogue.course_id))
    .order_by(Dialogue.attempt)
)


@dataclass(slots=True)  # A page makes one for each question, and a frozen one takes longer to make.
class QuestionStanding:
    """This is one question, and the student's attempts at it in order."""

    course: StoredCourse
    question: Question
    attempts: Sequence[Dialogue]
    retries: Retries = "first"
    class_id: int | None = None
    frozen: bool = False
    """A standing is frozen if its class is archived."""
    given: GivenGrade | None = None
    carried: Sequence[CarriedAttempt] = ()

    @property
    def given_grade(self) -> float | None:
        return self.given.grade if self.given else None

    @property
    def grade(self) -> float | None:
        return self.counted.grade if self.given_grade is None and self.counted else self.given_grade

    @property
    def counted(self) -> ClassAttempt | None:
        rows: list[Dialogue | CarriedAttempt] = [*self.attempts, *self.carried]
        return counted_in_class([ClassAttempt.of(each) for each in rows], self.retries)

    @property
    def graded(self) -> Dialogue | None:
        """Return the attempt that counts in its class. Outside a class none does."""
        counted = self.counted if self.class_id else None
        return next((each for each in self.attempts if counted and each.id == counted.id), None)

    @property
    def graded_first(self) -> list[Dialogue]:
        graded = self.graded
        return sorted(self.attempts, key=lambda each: each is not graded)

    @property
    def is_carried(self) -> bool:
        """Tell whether the grade that counts was earned in another class."""
        counted = self.counted if self.carried and self.given_grade is None else None
        return bool(counted and counted.carried)

    @property
    def done(self) -> bool:
        return bool(self.finished or (self.carried and self.counted and self.counted.done))

    @property
    def finished(self) -> Dialogue | None:
        return next((each for each in reversed(self.attempts) if each.done), None)

    @property
    def unfinished(self) -> Dialogue | None:
        return next((each for each in self.attempts if not each.done), None)

    @property
    def is_at_stake(self) -> bool:
        """Tell whether an assigned question is unfinished, or has an open attempt that may count."""
        return not self.done or any(self.can_count(each) for each in self.attempts if not each.done)

    def can_count(self, attempt: Dialogue) -> bool:
        """Tell whether the attempt can count. Where the first attempt is graded, later ones are practice."""
        return self.retries != "first" or attempt.attempt == 1

    @property
    def worth_retrying(self) -> bool:
        if self.frozen or not self.finished or self.unfinished or self.finished.grade >= WORTH_RETRYING_BELOW:
            return False
        # What was once told earns nothing again, so a later attempt is judged by what it supplied.
        return self.finished.attempt == 1 or len(supplied(self.finished)) < len(self.finished.outcomes)


@dataclass(frozen=True)
class QuestionSet:
    """This holds the questions of a course, or of one assignment in it."""

    course: StoredCourse
    standings: Sequence[QuestionStanding]
    assignment: Assignment | None = None
    due_at: datetime | None = None

    @property
    def title(self) -> str:
        return (self.assignment or self.course).title

    @property
    def frozen(self) -> bool:
        return bool(self.assignment and self.assignment.school_class.archived)

    @property
    def finished(self) -> int:
        return sum(1 for standing in self.standings if standing.done)

    @property
    def overdue(self) -> int:
        """Return how many questions are left after the due date. One that an instructor has graded is not."""
        if self.frozen or not self.due_at or now() <= self.due_at:
            return 0
        return sum(1 for standing in self.standings if not standing.done and standing.given_grade is None)

    def next_standing(self, after: str = "") -> QuestionStanding | None:
        """Return the first question not yet finished, looking on from the one named."""
        ids = [standing.question.id for standing in self.standings]
        start = ids.index(after) + 1 if after in ids else 0
        ordered = [*self.standings[start:], *self.standings[:start]]
        return next((standing for standing in ordered if not standing.done), None)


class Coursework:
    """This holds all that one student may work on, read in a fixed number of queries."""

    def __init__(self, session: Session, user: User | None, course_id: int | None = None) -> None:
        """Read the user's work in all courses, or only in the one that `course_id` names."""
        self._session, self._user, self._course_id = session, user, course_id
        self._attempts: dict[tuple[int | None, int, str], list[Dialogue]] = defaultdict(list)
        if user:
            for dialogue in session.scalars(_ATTEMPTS, self._whose()):
                self._attempts[dialogue.class_id, dialogue.course_id, dialogue.question_id].append(dialogue)

    @property
    def assignments(self) -> list[QuestionSet]:
        return [each for each in self.all_assignments if not each.frozen]

    @property
    def past_assignments(self) -> list[QuestionSet]:
        return [each for each in self.all_assignments if each.frozen]

    @cached_property
    def all_assignments(self) -> list[QuestionSet]:
        if self._user is None:
            return []
        return [
            QuestionSet(each.course, self._assigned_standings(each), each, own_due(each.due_at, extended))
            for each, extended in self._session.execute(_assignments(), self._whose())
        ]

    @cached_property
    def courses(self) -> list[QuestionSet]:
        courses = self._session.scalars(_courses(self._user.role if self._user else None), self._whose())
        return [QuestionSet(course, self._standings(course)) for course in courses]

    @property
    def attempts(self) -> list[Dialogue]:
        """List the attempts in which the student said something, the newest first."""
        begun = (each for attempts in self._attempts.values() for each in attempts if each.turn_count)
        return sorted(begun, key=lambda each: each.updated_at, reverse=True)

    @property
    def in_progress(self) -> list[QuestionStanding]:
        """List the questions that have an unfinished attempt, starting with the one last worked on."""
        unfinished = [standing for standing in self._all_standings() if standing.unfinished]
        return sorted(unfinished, key=lambda standing: standing.attempts[-1].updated_at, reverse=True)

    @property
    def worth_retrying(self) -> list[QuestionStanding]:
        weak = [standing for standing in self._all_standings() if standing.worth_retrying]
        return sorted(weak, key=lambda standing: standing.attempts[-1].grade)

    def find(self, dialogue: Dialogue) -> tuple[QuestionSet, QuestionStanding] | None:
        """Find where the dialogue's question stands, unless it is removed or no longer the student's."""
        return _place_among(self.all_assignments, dialogue) or _place_among(self.courses, dialogue)

    def _all_standings(self) -> Iterable[QuestionStanding]:
        """Return each question once for each class, though it may be in several assignments."""
        works = self.courses + self.assignments
        return {
            (s.class_id, work.course.id, s.question.id): s for work in works for s in work.standings
        }.values()

    @cached_property
    def _given(self) -> dict[tuple[int, int, str], GivenGrade]:
        given = self._session.scalars(_GIVEN, self._whose())
        return {(each.class_id, each.course_id, each.question_id): each for each in given}

    @cached_property
    def _carried(self) -> dict[tuple[int, int, str], list[CarriedAttempt]]:
        carried = defaultdict(list)
        for each in self._session.scalars(_CARRIED, self._whose()):
            carried[each.class_id, each.course_id, each.question_id].append(each)
        return carried

    def _whose(self) -> dict[str, int | None]:
        return {"user": self._user.id if self._user else None, "course": self._course_id}

    def _standings(self, course: StoredCourse) -> list[QuestionStanding]:
        questions, course_id = course.published_questions, course.id
        return [
            QuestionStanding(course, each, self._attempts.get((None, course_id, each.id), []))
            for each in questions
        ]

    def _assigned_standings(self, assignment: Assignment) -> list[QuestionStanding]:
        course, class_id = assignment.course, assignment.class_id
        return [
            QuestionStanding(
                course,
                version.question(question_id),
                self._attempts.get((class_id, course.id, question_id), []),
                assignment.retries,
                class_id,
                assignment.school_class.archived,
                self._given.get((class_id, course.id, question_id)),
                self._carried.get((class_id, course.id, question_id), ()),
            )
            for question_id, version in assigned_versions(self._session, assignment).items()
        ]


def _place_among(
    works: Iterable[QuestionSet], dialogue: Dialogue
) -> tuple[QuestionSet, QuestionStanding] | None:
    """Find where the dialogue belongs. If several assignments hold it, prefer one in which it counts."""
    places = ((work, each) for work in works for each in work.standings if dialogue in each.attempts)
    return max(places, key=lambda at: (at[1].graded is dialogue, at[1].can_count(dialogue)), default=None)
