"""This page plays the draft as a student. The dialogue travels in the form, so none of it is stored."""

from flask import current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeSerializer
from pydantic import BaseModel

from tutor.authoring.drafts import find_question
from tutor.authoring.identity import fingerprint
from tutor.authoring.publishing import DraftStatus
from tutor.authoring.trying import Rehearsal, rehearse
from tutor.dialogue.grading import grade
from tutor.dialogue.state import Reply, State
from tutor.errors import TutorError
from tutor.web.context import db, installation
from tutor.web.editor.pages import blueprint, own_course
from tutor.web.forms import typed
from tutor.web.rules import INSTRUCTORS, allow
from tutor.web.student.chat import BUTTON_WORDS


class Play(BaseModel):
    question: str
    """This is the fingerprint of the question as it was when the dialogue began."""
    state: State
    turns: list[tuple[str, Reply]]


@blueprint.get("/courses/<slug>/play")
@allow(INSTRUCTORS)
def play_first(slug: str) -> ResponseReturnValue:
    if ready := _ready(DraftStatus.of(db(), own_course(slug))):
        return redirect(url_for(".play", slug=slug, question_id=ready[0]))
    flash("Finish a question first. Each needs its text and at least one idea.", "warning")
    return redirect(url_for(".outline", slug=slug))


@blueprint.route("/courses/<slug>/play/<question_id>", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def play(slug: str, question_id: str) -> ResponseReturnValue:
    course = own_course(slug)
    status = DraftStatus.of(db(), course)
    question = find_question(status.draft, question_id)
    if question_id in status.unfinished:
        flash("Finish this question before you play it.", "warning")
        return redirect(url_for(".question", slug=slug, question_id=question_id))
    rehearsal = rehearse(installation(), db(), course, status.draft, question)
    so_far, unsent = _resumed(rehearsal), typed("text")
    if so_far and not so_far.state.done:
        unsent = _take_turn(rehearsal, so_far, unsent)
    if so_far is None:
        opening = rehearsal.begin()
        so_far = Play(
            question=fingerprint(rehearsal.question), state=opening.state, turns=[("", opening.reply)]
        )
    ready = _ready(status)
    return render_template(
        "editor/play.html",
        course=course,
        question=question,
        play=so_far,
        sealed=_seal().dumps(so_far.model_dump(mode="json")),
        unsent=unsent,
        grade=grade(question, so_far.state.outcomes, status.draft.settings.credit, so_far.state.shares),
        ready=ready,
        place=ready.index(question_id),
    )


def _ready(status: DraftStatus) -> list[str]:
    return [each.id for each in status.draft.questions if each.id not in status.unfinished]


def _seal() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="play")


def _resumed(rehearsal: Rehearsal) -> Play | None:
    if request.method != "POST":
        return None
    try:
        so_far = Play.model_validate(_seal().loads(typed("play")))
    except BadData:
        return None
    if so_far.question == fingerprint(rehearsal.question):
        return so_far
    flash("The question has been edited, so the dialogue starts again.", "warning")
    return None


def _take_turn(rehearsal: Rehearsal, so_far: Play, text: str) -> str:
    """Add a turn to the dialogue, and return the text that should stay in the answer box."""
    asked = BUTTON_WORDS.get(typed("ask"))
    try:
        if not (asked or text.strip()):
            raise TutorError("Type an answer first, or ask for a hint.")
        step = rehearsal.respond(asked or text, so_far.state)
    except TutorError as error:
        flash(str(error), "error")
        return text
    so_far.state = step.state
    so_far.turns.append((asked or text, step.reply))
    return text if asked else ""
