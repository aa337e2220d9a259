"""A dialogue as its instructor reads it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, literal, select
from sqlalchemy.orm import Session

from tutor.accounts.access import supervised_dialogue, taught_class_ids
from tutor.classroom.outcomes import JudgedTurn, judged_turns
from tutor.grading.answers import Reviewable
from tutor.grading.dialogues.answers import reviewable
from tutor.storage.models.classes import Assignment, Enrolment, GivenGrade, SchoolClass
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.marks import Marking, Review
from tutor.storage.models.users import User


@dataclass(frozen=True)
class StaffTranscript:
    dialogue: Dialogue
    student: str
    school_class: SchoolClass | None
    enrolled: bool
    """This says whether the student is still in the dialogue's class."""
    assignment: Assignment | None
    """This is an assignment in which the dialogue counts, and on whose page its grade can be set."""
    given: GivenGrade | None
    turns: list[tuple[JudgedTurn, Reviewable]]
    markers: dict[int, User]
    """This is the instructor who gave each marking, by the marking's id."""
    attempts: Sequence[Dialogue]


def student_name(reader: User) -> ColumnElement[str]:
    """Return what the reader calls the student of each dialogue."""
    on_roster = select(func.max(Enrolment.roster_name)).where(
        Enrolment.user_id == Dialogue.user_id, Enrolment.class_id.in_(taught_class_ids(reader))
    )
    of_account = select(User.name).where(User.id == Dialogue.user_id)
    names = (func.nullif(each.correlate(Dialogue).scalar_subquery(), "") for each in (on_roster, of_account))
    return func.coalesce(*names, literal("A guest"))


def transcript(session: Session, reader: User, dialogue_id: int) -> StaffTranscript:
    dialogue = supervised_dialogue(session, reader, dialogue_id)
    turns = judged_turns(session, [dialogue])[dialogue.id]
    reviews: list[Review] = [each.review for each in turns if each.review]
    markers = select(Marking.id, User).join(User).where(Marking.id.in_({each.marking_id for each in reviews}))
    school_class = dialogue.school_class
    place = select(Enrolment.id).filter_by(user_id=dialogue.user_id, class_id=dialogue.class_id)
    attempts = select(Dialogue).filter_by(
        user_id=dialogue.user_id,
        class_id=dialogue.class_id,
        course_id=dialogue.course_id,
        question_id=dialogue.question_id,
    )
    where = {"class_id": dialogue.class_id, "course_id": dialogue.course_id}
    assignments = session.scalars(select(Assignment).filter_by(**where).order_by(Assignment.id)).all()
    given = select(GivenGrade).filter_by(**where, user_id=dialogue.user_id, question_id=dialogue.question_id)
    return StaffTranscript(
        dialogue=dialogue,
        student=session.scalars(select(student_name(reader)).where(Dialogue.id == dialogue.id)).one(),
        school_class=None if school_class and school_class.deleted else school_class,
        enrolled=bool(session.scalar(place)),
        assignment=next((each for each in assignments if dialogue.question_id in each.question_ids), None),
        given=session.scalar(given),
        turns=[(each, reviewable(dialogue, each, turns)) for each in turns],
        markers=dict(session.execute(markers).all()),
        attempts=session.scalars(attempts.order_by(Dialogue.attempt)).all(),
    )
