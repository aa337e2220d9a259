"""Stored dialogues: starting one, taking a turn and disputing it."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import set_committed_value

from tutor.classroom.assigned import assignments_asking
from tutor.classroom.attempts import IS_IN_CLASS, other_attempts
from tutor.classroom.grade_changes import grades_changed, is_frozen, refuse_archived
from tutor.classroom.installation import Installation
from tutor.classroom.marks import versioned_marks
from tutor.classroom.outcomes import JudgedTurn, judged_turns_ending_with, overrides_from, shares_from
from tutor.classroom.second_opinions.asking import Consultation, ask_about_dispute
from tutor.classroom.stakes import note_stakes_after_turn
from tutor.classroom.tutoring import Step, Tutor
from tutor.dialogue.grading import ability, grade
from tutor.dialogue.state import History, State
from tutor.errors import NotFound, TutorError
from tutor.matchers.protocol import Matcher
from tutor.matchers.versions import release_version
from tutor.storage.models.base import now
from tutor.storage.models.courses import CourseVersion, Reading
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.users import User

GRADES_BEHIND_ABILITY = 20

# Every turn runs these, and building a statement takes longer than running it.
_VISIBLE_READING = (
    select(Reading.id).where(Reading.course_id == bindparam("course"), Reading.visible).order_by(Reading.id)
)
_RECENT_GRADES = (
    select(Dialogue.grade)
    .filter_by(user_id=bindparam("user"), course_id=bindparam("course"), done=True, attempt=1)
    .where(IS_IN_CLASS)
    .order_by(Dialogue.updated_at.desc())
    .limit(GRADES_BEHIND_ABILITY)
)
_LAST_ATTEMPT = (
    select(Dialogue)
    .filter_by(user_id=bindparam("user"), course_id=bindparam("course"), question_id=bindparam("question"))
    .where(IS_IN_CLASS)
    .order_by(Dialogue.attempt.desc())
    .limit(1)
)
_HOLD_USER = select(User.id).where(User.id == bindparam("user")).with_for_update(read=True, key_share=True)
_CLAIM_TURN = (
    update(Dialogue)
    .where(Dialogue.id == bindparam("dialogue"), Dialogue.turn_count == bindparam("taken"), ~is_frozen())
    .values(turn_count=Dialogue.turn_count + 1)
    .returning(Dialogue.turn_count, Dialogue.user_id, Dialogue.overrides, Dialogue.outcomes, Dialogue.grade)
)


class OutOfTurn(TutorError):
    """The text answers something other than what the tutor last said."""


def begin_or_resume(
    installation: Installation,
    session: Session,
    user: User,
    version: CourseVersion,
    question_id: str,
    class_id: int | None = None,
) -> Dialogue:
    """Resume the user's unfinished attempt at a question, or begin a new one. The caller checks access.

    Unless a class is named, it is work for the newest of the user's classes that is assigned the question.
    """
    course = version.course
    if class_id is None:
        class_id = next(
            (each.class_id for each in assignments_asking(session, user, course.id, question_id)), None
        )
    refuse_archived(session, class_id)
    whose = {"user": user.id, "course": course.id, "question": question_id, "class": class_id}
    last = session.scalar(_LAST_ATTEMPT, whose)
    if last and not last.done:
        return last

    dialogue = Dialogue(
        user_id=user.id,
        course_id=course.id,
        question_id=question_id,
        class_id=class_id,
        attempt=last.attempt + 1 if last else 1,
        version_id=version.id,
        version=version,
        overrides={},
        space_id=course.space_id,
        matcher=version.script.settings.matcher_in_use,
    )
    step = tutor_for(installation, session, dialogue).begin(question_id, history_of(session, dialogue))
    dialogue.state = step.state.model_dump(mode="json")
    dialogue.turns.append(_record(0, step))
    settle(dialogue, ())
    session.add(dialogue)
    try:
        session.commit()
    except IntegrityError:  # A double click: the other request began the attempt.
        session.rollback()
        if began := session.scalar(_LAST_ATTEMPT, whose):
            return began
        raise NotFound("learner") from None  # Or they have just been erased.
    return dialogue


def take_turn(
    installation: Installation, session: Session, dialogue: Dialogue, number: int, text: str
) -> Turn:
    """Judge and commit the student's turn `number`. Sent again, the same turn gets the stored reply."""
    if number != dialogue.turn_count + 1 or dialogue.done:
        return _stored_turn(session, dialogue, number, text)

    state = State.model_validate(dialogue.state)
    marks, marked_cues, marks_version = versioned_marks(session, dialogue.course_id, dialogue.question)
    tutor = tutor_for(installation, session, dialogue)
    history = history_of(session, dialogue)
    consultation = Consultation.about(installation, session, dialogue)
    adviser = consultation.advise if consultation else None
    step = tutor.respond(dialogue.question_id, state, text, history, marks, adviser, marked_cues)

    if not _claim_turn(session, dialogue, number):
        return _stored_turn(session, dialogue, number, text)
    turn = _record(number, step)
    turn.dialogue_id, turn.text, turn.pending = dialogue.id, text, state.pending_text
    matcher = installation.matcher(dialogue.matcher, dialogue.space_id)
    turn.versions = turn_versions(dialogue.matcher, matcher, marks_version)
    turns, earlier_grade = judged_turns_ending_with(session, dialogue, turn), dialogue.grade

    dialogue.state = turn.state
    dialogue.done, dialogue.flagged, dialogue.updated_at = step.state.done, step.state.flagged, now()
    if dialogue.overrides or history.marked:  # A later turn can earn back an idea that was marked wrong.
        dialogue.overrides = overrides_from(dialogue, turns)
    settle(dialogue, turns)
    note_stakes_after_turn(dialogue, turns)
    session.add(turn)
    session.expire(dialogue, ["turns"])

    if consultation:
        consultation.record(turn)
    for disputed in step.state.disputed[len(state.disputed) :]:
        dispute(session, dialogue, disputed)
    if number == 1 or dialogue.done or dialogue.grade != earlier_grade:
        grades_changed(session, dialogue.course_id, dialogue.user_id)
    session.commit()
    return turn


def _claim_turn(session: Session, dialogue: Dialogue, number: int) -> bool:
    """Lock the dialogue and count the turn, or return False if another request has taken this number."""
    hold_user(session, dialogue.user_id)
    which = {"dialogue": dialogue.id, "taken": number - 1}
    if not (claimed := session.connection().execute(_CLAIM_TURN, which).first()):
        if not session.get(Dialogue, dialogue.id, populate_existing=True):
            raise NotFound("dialogue")
        refuse_archived(session, dialogue.class_id)
        return False
    # Meanwhile an instructor may have marked a turn, or merged the student's account into another.
    for column, value in claimed._asdict().items():
        set_committed_value(dialogue, column, value)
    return True


def turn_versions(name: str, matcher: Matcher, marks_version: str) -> dict[str, str]:
    """Return what a turn stores of all that judged it.

    A regrade passes over a turn for which these still hold.
    """
    return {**matcher.versions(), "matcher": name, "marks": marks_version, "release": release_version()}


def hold_user(session: Session, user_id: int) -> None:
    """Lock the user before their dialogue. An erasure locks in that order too, so the two cannot deadlock."""
    session.connection().execute(_HOLD_USER, {"user": user_id})


def settle(dialogue: Dialogue, turns: Sequence[JudgedTurn]) -> None:
    """Work out the grade. An instructor's word on an expectation stands over the tutor's."""
    state, credit = State.model_validate(dialogue.state), dialogue.version.script.settings.credit
    dialogue.outcomes = {**state.outcomes, **dialogue.overrides}
    dialogue.grade = grade(dialogue.question, dialogue.outcomes, credit, shares_from(turns))


def dispute(session: Session, dialogue: Dialogue, number: int) -> None:
    """Send one of the student's turns to the instructor's review queue."""
    turn = session.scalar(select(Turn).filter_by(dialogue_id=dialogue.id, number=number))
    if turn is None or number == 0:
        raise NotFound("turn")
    refuse_archived(session, dialogue.class_id)
    turn.disputed_at = turn.disputed_at or now()
    ask_about_dispute(session, dialogue, turn)


def tutor_for(installation: Installation, session: Session, dialogue: Dialogue, matcher: str = "") -> Tutor:
    reading_ids = visible_reading(session, dialogue.course_id)
    return installation.tutor(
        dialogue.version_id, matcher or dialogue.matcher, dialogue.space_id, reading_ids
    )


def visible_reading(session: Session, course_id: int) -> tuple[int, ...]:
    return tuple(session.scalars(_VISIBLE_READING, {"course": course_id}))


def history_of(session: Session, dialogue: Dialogue) -> History:
    whose = {"user": dialogue.user_id, "course": dialogue.course_id, "class": dialogue.class_id}
    return History(
        ability=ability(session.scalars(_RECENT_GRADES, whose).all()[::-1]),
        seed=dialogue.user_id + dialogue.attempt,
        earlier=other_attempts(session, dialogue),
        marked=dialogue.overrides,
        can_dispute=True,
    )


def _record(number: int, step: Step) -> Turn:
    turn = Turn(
        number=number,
        state=step.state.model_dump(mode="json"),
        reply=step.reply.model_dump(mode="json"),
        rule=step.reply.rule,
        compatibility=step.reply.compatibility,
    )
    if step.observation:
        turn.observation = step.observation.model_dump(mode="json")
        turn.verdict = step.observation.assessment.verdict
        turn.confidence = step.observation.assessment.confidence
    return turn


def _stored_turn(session: Session, dialogue: Dialogue, number: int, text: str) -> Turn:
    turn = session.scalar(select(Turn).filter_by(dialogue_id=dialogue.id, number=number))
    if turn and number > 0 and turn.text == text:
        return turn
    raise out_of_turn(has_ended=dialogue.done)


def out_of_turn(*, has_ended: bool) -> OutOfTurn:
    if has_ended:
        return OutOfTurn("This dialogue has ended, so your text was not sent.")
    return OutOfTurn(
        "The dialogue has moved on, perhaps in another tab. Read the tutor's last message, then send again."
    )
