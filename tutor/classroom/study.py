"""Where a student stands: their courses, assignments and questions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from tutor.classroom.access import own_assignments, studiable_courses
from tutor.classroom.attempts import counted_attempt
from tutor.classroom.recap import supplied
from tutor.script.model import Question
from tutor.storage.models.classes import Assignment, Extension, Retries
from tutor.storage.models.courses import Course
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import User

WORTH_RETRYING_BELOW = 0.75


@dataclass(frozen=True)
class Standing:
    """One question, and the student's attempts at it in order."""

    course: Course
    question: Question
    attempts: Sequence[Dialogue]
    retries: Retries

    @property
    def counted(self) -> Dialogue | None:
        return counted_attempt(self.attempts, self.retries)

    @property
    def finished(self) -> Dialogue | None:
        return next((each for each in reversed(self.attempts) if each.done), None)

    @property
    def unfinished(self) -> Dialogue | None:
        return next((each for each in self.attempts if not each.done), None)

    @property
    def worth_retrying(self) -> bool:
        if not self.finished or self.unfinished or self.finished.grade >= WORTH_RETRYING_BELOW:
            return False
        # What was once told earns nothing again, so a later attempt is judged by what it supplied.
        return self.finished.attempt == 1 or len(supplied(self.finished)) < len(self.finished.outcomes)


@dataclass(frozen=True)
class Work:
    """The questions of a course, or of one assignment in it."""

    course: Course
    standings: Sequence[Standing]
    assignment: Assignment | None = None
    due_at: datetime | None = None

    @property
    def title(self) -> str:
        return (self.assignment or self.course).title

    @property
    def finished(self) -> int:
        return sum(1 for standing in self.standings if standing.finished)

    def next_standing(self, after: str = "") -> Standing | None:
        """The first question not yet finished, looking on from the one named."""
        ids = [standing.question.id for standing in self.standings]
        start = ids.index(after) + 1 if after in ids else 0
        ordered = [*self.standings[start:], *self.standings[:start]]
        return next((standing for standing in ordered if not standing.finished), None)


class Study:
    """All that one student may work on, read in a fixed number of queries."""

    def __init__(self, session: Session, user: User | None) -> None:
        self._attempts: dict[tuple[int, str], list[Dialogue]] = defaultdict(list)
        self.assignments: list[Work] = []
        if user:
            own = select(Dialogue).where(Dialogue.user_id == user.id).order_by(Dialogue.attempt)
            for dialogue in session.scalars(own):
                self._attempts[dialogue.course_id, dialogue.question_id].append(dialogue)
            self.assignments = self._read_assignments(session, user)
        courses = session.scalars(studiable_courses(user))
        self.courses = [Work(course, self._standings(course)) for course in courses]

    @property
    def in_progress(self) -> list[Standing]:
        """The question last worked on comes first."""
        unfinished = [standing for standing in self._all_standings() if standing.unfinished]
        return sorted(unfinished, key=lambda standing: standing.attempts[-1].updated_at, reverse=True)

    @property
    def worth_retrying(self) -> list[Standing]:
        weak = [standing for standing in self._all_standings() if standing.worth_retrying]
        return sorted(weak, key=lambda standing: standing.attempts[-1].grade)

    def find(self, dialogue: Dialogue) -> tuple[Work, Standing] | None:
        """Where the dialogue's question stands, unless it has been removed or is no longer the student's."""
        for work in self.assignments + self.courses:
            for standing in work.standings:
                if dialogue in standing.attempts:
                    return work, standing
        return None

    def _all_standings(self) -> Iterable[Standing]:
        """Each question once, though it may be in several assignments."""
        works = self.courses + self.assignments
        return {(work.course.id, s.question.id): s for work in works for s in work.standings}.values()

    def _read_assignments(self, session: Session, user: User) -> list[Work]:
        extensions = select(Extension.assignment_id, Extension.due_at).where(Extension.user_id == user.id)
        extended = dict(session.execute(extensions).all())
        assignments = own_assignments(user).order_by(Assignment.due_at.nulls_last(), Assignment.id)
        loads = (
            joinedload(Assignment.course).joinedload(Course.published),
            joinedload(Assignment.school_class),
        )
        return [
            Work(each.course, self._standings(each.course, each), each, extended.get(each.id, each.due_at))
            for each in session.scalars(assignments.options(*loads))
        ]

    def _standings(self, course: Course, assignment: Assignment | None = None) -> list[Standing]:
        questions = course.published.script.questions if course.published else []
        retries = assignment.retries if assignment else "first"
        return [
            Standing(course, question, self._attempts.get((course.id, question.id), []), retries)
            for question in questions
            if assignment is None or question.id in assignment.question_ids
        ]
