"""Holding dialogues and reading them back."""

from datetime import datetime
from typing import Annotated

from flask import abort
from pydantic import Field
from sqlalchemy import select
from sqlalchemy.orm import joinedload, undefer

from tutor.accounts import learners
from tutor.assessment.result import Assessment
from tutor.classroom.assigned import question_to_study
from tutor.classroom.dialogues import OutOfTurn, begin_or_resume, take_turn
from tutor.classroom.second_opinions.courses import endpoint_for
from tutor.classroom.tutoring import MAX_TURN_LENGTH
from tutor.dialogue.state import Outcome, Reply
from tutor.privacy import erasure
from tutor.storage.models.api import Learner
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.web.api.operations import operation
from tutor.web.api.shapes import Identifier, Input, Output, StorableText
from tutor.web.context import db, installation, user

PAGE_SIZE = 200


class Start(Input):
    course: Identifier
    question: Identifier
    learner: Identifier
    """This is your own key for the person. Their ability and what they were told carry over."""


class Said(Input):
    text: Annotated[StorableText, Field(min_length=1, max_length=MAX_TURN_LENGTH)]


class Filters(Input):
    course: StorableText = ""
    learner: StorableText = ""
    after: int = Field(default=0, ge=0, lt=10**9)
    """To get the following page, pass the `next` of the previous one."""


class WhichLearner(Input):
    learner: Identifier


class TurnResult(Output):
    number: int
    text: str
    reply: Reply
    """Show the learner `reply.text` alone."""
    assessment: Assessment | None
    """Keep this from the learner, since it can give the expected answers away."""


class DialogueResult(Output):
    id: int
    course: str
    question: str
    learner: str | None
    """This is your key for the learner, or null for a dialogue that your tokens did not start."""
    user_id: int
    attempt: int
    next_turn: int
    done: bool
    grade: float
    outcomes: dict[str, Outcome]
    updated_at: datetime


class Transcript(DialogueResult):
    turns: list[TurnResult]
    """Turn 0 holds the opening question."""
    sent_to: str | None
    """If this names a host, tell the learner that their turns may go there for a second opinion."""


class DialoguePage(Output):
    dialogues: list[DialogueResult]
    next: int | None
    """Pass this as `after` to get the next page. It is null on the last page."""


@operation("POST", "/dialogues")
def start_dialogue(body: Start) -> Transcript:
    """Start a dialogue, or resume the learner's unfinished one on this question."""
    version = question_to_study(db(), user(), body.course, body.question)
    learner = learners.learner_account(db(), user(), body.learner)
    return _transcript(begin_or_resume(installation(), db(), learner, version, body.question))


@operation("PUT", "/dialogues/<int:dialogue_id>/turns/<int:number>")
def put_turn(dialogue_id: int, number: int, body: Said) -> TurnResult:
    """Take the learner's next turn.

    Turns count from 1. The same number with the same text gets the stored reply, so it is safe to retry.
    """
    dialogue = learners.dialogue_where(db(), dialogue_id, learners.is_driven_by(user()))
    try:
        return _turn(take_turn(installation(), db(), dialogue, number, body.text))
    except OutOfTurn:
        following = "has ended" if dialogue.done else f"awaits turn {dialogue.turn_count + 1}"
        abort(409, f"The dialogue {following}, and has no turn {number} with this text.")


@operation("GET", "/dialogues/<int:dialogue_id>")
def read_dialogue(dialogue_id: int) -> Transcript:
    """Read a dialogue and its grade."""
    return _transcript(learners.dialogue_where(db(), dialogue_id, learners.is_readable_by(user())))


@operation("GET", "/dialogues")
def list_dialogues(query: Filters) -> DialoguePage:
    """List the dialogues of your learners, classes and courses, oldest first."""
    wanted = select(Dialogue).where(learners.is_readable_by(user()), Dialogue.id > query.after)
    if query.course:
        wanted = wanted.where(Dialogue.course.has(StoredCourse.slug == query.course))
    if query.learner:
        wanted = wanted.where(Dialogue.user_id.in_(learners.learner_ids(user(), query.learner)))
    page = (
        db().scalars(wanted.options(joinedload(Dialogue.course)).order_by(Dialogue.id).limit(PAGE_SIZE)).all()
    )
    return DialoguePage(dialogues=_results(list(page)), next=page[-1].id if len(page) == PAGE_SIZE else None)


@operation("DELETE", "/learners")
def erase_learner(query: WhichLearner) -> None:
    """Erase one of your learners, with all their dialogues."""
    erasure.erase_learner(db(), user(), query.learner)


def _results(dialogues: list[Dialogue]) -> list[DialogueResult]:
    theirs = Learner.owner_id == user().id, Learner.user_id.in_({each.user_id for each in dialogues})
    keys = dict(db().execute(select(Learner.user_id, Learner.key).where(*theirs)).all())
    return [
        DialogueResult(
            id=each.id,
            course=each.course.slug,
            question=each.question_id,
            learner=keys.get(each.user_id),
            user_id=each.user_id,
            attempt=each.attempt,
            next_turn=each.turn_count + 1,
            done=each.done,
            grade=each.grade,
            outcomes=each.outcomes,
            updated_at=each.updated_at,
        )
        for each in dialogues
    ]


def _transcript(dialogue: Dialogue) -> Transcript:
    turns = select(Turn).filter_by(dialogue_id=dialogue.id).options(undefer(Turn.observation))
    results = [_turn(turn) for turn in db().scalars(turns.order_by(Turn.number))]
    endpoint = endpoint_for(db(), dialogue)
    return Transcript(
        **dict(_results([dialogue])[0]), turns=results, sent_to=endpoint.host if endpoint else None
    )


def _turn(turn: Turn) -> TurnResult:
    assessment = turn.observation and turn.observation["assessment"]
    return TurnResult.model_validate(
        {"number": turn.number, "text": turn.text, "reply": turn.reply, "assessment": assessment}
    )
