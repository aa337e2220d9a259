"""Which dialogues research may use, and who may have them. Every other module here starts from this one."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from sqlalchemy import ColumnElement, Select, exists, false, func, select
from sqlalchemy.orm import Session, defer, selectinload

from tutor.dialogue.state import State
from tutor.errors import NotFound
from tutor.storage.models.classes import Assignment, ClassStaff, Enrolment, SchoolClass
from tutor.storage.models.courses import COURSE_ORDER, CourseStaff, StoredCourse
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.research import Consent
from tutor.storage.models.users import User

DIALOGUES_AT_ONCE = 200


@dataclass(frozen=True)
class SharedDialogue:
    """This is a dialogue that its student lets research use.

    Its texts are as typed, with any names still in them.
    """

    dialogue: Dialogue
    consent: Consent
    class_id: int

    @cached_property
    def label(self) -> str:
        """This pseudonym replaces the dialogue's id, which instructors see in their pages' addresses."""
        salted = f"{self.consent.created_at.timestamp()} {self.consent.pseudonym} {self.dialogue.id}"
        return f"d-{hashlib.sha256(salted.encode()).hexdigest()[:12]}"

    def turns(self) -> Iterator[tuple[State, Turn]]:
        """Yield each of the student's turns, with the state that it met."""
        for earlier, turn in pairwise(self.dialogue.turns):
            yield State.model_validate(earlier.state), turn


def is_taught_by(user: User) -> ColumnElement[bool]:
    """Return the condition that the user is on the staff of a course, or of a class that takes it.

    It holds whatever the user's role is now, since they could still tell a student by their words.
    """
    of_class = exists().where(
        Assignment.course_id == StoredCourse.id,
        ClassStaff.class_id == Assignment.class_id,
        ClassStaff.user_id == user.id,
    )
    of_course = exists().where(CourseStaff.course_id == StoredCourse.id, CourseStaff.user_id == user.id)
    return of_class.correlate(StoredCourse) | of_course.correlate(StoredCourse)


def courses_open_to(user: User | None) -> Select[StoredCourse]:
    """Return a query for the courses whose dialogue data a user may have.

    Instructors and admins get none: they read dialogues by name, so the same text would show them who opted
    in. None stands for the command line, whose user holds the database anyway.
    """
    if user is None:
        return select(StoredCourse)
    return select(StoredCourse).where(~is_taught_by(user) if user.role == "researcher" else false())


def research_courses(user: User | None) -> Select[StoredCourse]:
    """Return a query for the courses that are assigned in a class that allows research.

    Args:
        user: The researcher, who gets no course that they teach, or None for all such courses.

    Example:
        In an installation with one such class:

        >>> from tutor.classroom.installation import open_installation
        >>> with open_installation().database.reading() as session:
        ...     [course.title for course in session.scalars(research_courses(None))]
        ['Memory basics']
    """
    allowing = select(Assignment.course_id).join(SchoolClass).where(SchoolClass.research_allowed)
    return courses_open_to(user).where(StoredCourse.id.in_(allowing)).order_by(COURSE_ORDER)


def research_course(session: Session, user: User | None, slug: str) -> StoredCourse:
    if course := session.scalar(research_courses(user).where(StoredCourse.slug == slug)):
        return course
    raise NotFound("course in a class that allows research")


def participants(session: Session) -> dict[int, int]:
    """Count the students who take part, by course id."""
    counts = _consents().with_only_columns(Assignment.course_id, func.count(Enrolment.user_id.distinct()))
    return dict(session.execute(counts.group_by(Assignment.course_id)).all())


def count_shared(session: Session, course: StoredCourse) -> int:
    return len(_permissions(session, course))


def shared_dialogues(
    session: Session, course: StoredCourse, *, observed: bool = False
) -> Iterator[SharedDialogue]:
    """Yield a course's shared dialogues by pseudonym and then by time, which hides who joined first.

    With `observed`, the turns come with their stored scores, which are most of their size.
    """
    permitted = _permissions(session, course)
    ids = sorted(permitted, key=lambda each: (permitted[each][0].pseudonym, each))
    with_turns = selectinload(Dialogue.turns).undefer(Turn.state)
    if observed:
        with_turns = with_turns.undefer(Turn.observation)
    for start in range(0, len(ids), DIALOGUES_AT_ONCE):
        batch = ids[start : start + DIALOGUES_AT_ONCE]
        loading = select(Dialogue).where(Dialogue.id.in_(batch)).options(with_turns, defer(Dialogue.state))
        found = {each.id: each for each in session.scalars(loading)}
        yield from (SharedDialogue(found[each], *permitted[each]) for each in batch if each in found)


def _consents() -> Select[Consent]:
    placed = select(Consent).join_from(Consent, Enrolment).join_from(Enrolment, SchoolClass)
    return placed.join_from(SchoolClass, Assignment).where(SchoolClass.research_allowed)


def _permissions(session: Session, course: StoredCourse) -> dict[int, tuple[Consent, int]]:
    """Map each shared dialogue's id to its consent and class. Consent covers work in that class only."""
    own = (Dialogue.user_id == Enrolment.user_id) & (Dialogue.course_id == Assignment.course_id)
    own &= Dialogue.class_id == Assignment.class_id
    rows = (
        _consents()
        .join_from(Assignment, Dialogue, own)
        .add_columns(SchoolClass.id, Dialogue.id, Dialogue.question_id, Assignment.question_ids)
        .where(Assignment.course_id == course.id, Dialogue.turn_count > 0)
        .order_by(Consent.id.desc())
    )
    return {
        dialogue_id: (consent, class_id)
        for consent, class_id, dialogue_id, question_id, assigned in session.execute(rows)
        if question_id in assigned
    }
