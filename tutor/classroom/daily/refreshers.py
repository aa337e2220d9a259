"""Beginning a refresher and taking its turns. The tutor is that of an attempt, but nothing is graded."""

from dataclasses import replace

from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tutor.classroom.daily.aiming import question_of, required_ids
from tutor.classroom.daily.embargo import Embargo
from tutor.classroom.daily.schedule import ScheduledQuestion
from tutor.classroom.dialogues import hold_user, out_of_turn, visible_reading
from tutor.classroom.installation import Installation
from tutor.classroom.marks import versioned_marks
from tutor.classroom.student.coursework import Coursework
from tutor.classroom.tutoring import Tutor
from tutor.dialogue.state import History, State
from tutor.dialogue.step import opening
from tutor.errors import NotFound, TutorError
from tutor.script.model import Topic
from tutor.storage.models.base import now
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.refreshers import Refresher, RefresherTurn
from tutor.storage.models.users import User


def begin_refresher(session: Session, subject: ScheduledQuestion) -> Refresher:
    """Begin and commit one on the subject's due ideas, or resume one that aims at the same."""
    assert subject.attempt
    earlier = select(Refresher).filter_by(dialogue_id=subject.attempt.id)
    latest = earlier.order_by(Refresher.number.desc()).limit(1)
    last = session.scalar(latest)
    if last and not last.done and (last.version, last.idea_ids) == (subject.version, subject.due_ids):
        return last

    state, reply = opening(subject.question)
    refresher = Refresher(
        dialogue_id=subject.attempt.id,
        number=last.number + 1 if last else 1,
        version_id=subject.version.id,
        idea_ids=subject.due_ids,
        state=state.model_dump(mode="json"),
        turns=[RefresherTurn(number=0, reply=reply.model_dump(mode="json"))],
    )
    session.add(refresher)
    try:
        session.commit()
    except IntegrityError:  # A double click, or the student has just been erased.
        session.rollback()
        if began := session.scalar(latest):
            return began
        raise NotFound("learner") from None
    return refresher


def own_refresher(session: Session, user: User, refresher_id: int) -> Refresher:
    own = select(Refresher).join(Refresher.dialogue).where(Dialogue.user_id == user.id)
    if refresher := session.scalar(own.where(Refresher.id == refresher_id)):
        return refresher
    raise NotFound("daily review")


def take_refresher_turn(
    installation: Installation, session: Session, refresher: Refresher, number: int, text: str
) -> RefresherTurn:
    """Judge and commit the student's turn `number`. Sent again, the same turn gets the stored reply."""
    if number != refresher.turn_count + 1 or refresher.done:
        return _stored_turn(refresher, number, text)

    attempt, course_id = refresher.dialogue, refresher.version.course_id
    question = refresher.version.script.question(attempt.question_id)
    embargo = Embargo(Coursework(session, attempt.user))
    if embargo.covers(course_id, question):  # It may have been assigned since the refresher began.
        raise TutorError(
            "This question is in an assignment that you have yet to finish. Answer it there first."
        )
    tutor = _tutor_for(installation, session, refresher, with_reading=not embargo.covers_reading(course_id))
    state, history = State.model_validate(refresher.state), History(seed=refresher.id, graded=False)
    marks, marked_cues, _ = versioned_marks(session, course_id, question)
    step = tutor.respond(question.id, state, text, history, marks, marked_cues=marked_cues)
    asked = required_ids(tutor.course.question(question.id))

    hold_user(session, attempt.user_id)
    claim = update(Refresher).filter_by(id=refresher.id, turn_count=number - 1)
    taken = claim.values(
        turn_count=number,
        state=step.state.model_dump(mode="json"),
        done=step.state.done,
        outcomes={key: each for key, each in step.state.outcomes.items() if key in asked},
        updated_at=now(),
    )
    if session.scalar(taken.returning(Refresher.id), execution_options={"synchronize_session": False}):
        reply = step.reply.model_dump(mode="json")
        session.add(RefresherTurn(refresher_id=refresher.id, number=number, text=text, reply=reply))
    session.commit()
    if not session.get(Refresher, refresher.id, populate_existing=True):
        raise NotFound("daily review")
    return _stored_turn(refresher, number, text)


def _tutor_for(
    installation: Installation, session: Session, refresher: Refresher, *, with_reading: bool
) -> Tutor:
    version = refresher.version
    whole = installation.tutor(
        version.id,
        version.script.settings.matcher_in_use,
        version.course.space_id,
        visible_reading(session, version.course_id) if with_reading else (),
    )
    topics = (Topic(id="refresher", questions=(question_of(refresher),)),)
    return replace(whole, course=whole.course.model_copy(update={"topics": topics}))


def _stored_turn(refresher: Refresher, number: int, text: str) -> RefresherTurn:
    if 0 < number < len(refresher.turns) and refresher.turns[number].text == text:
        return refresher.turns[number]
    raise out_of_turn(has_ended=refresher.done)
