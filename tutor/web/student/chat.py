"""The dialogue and its closing page. Every form here works without JavaScript."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial

from flask import (
    Blueprint,
    Response,
    get_template_attribute,
    jsonify,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from tutor.accounts.access import own_dialogue
from tutor.classroom.assigned import question_to_study
from tutor.classroom.daily.aiming import AimedDialogue
from tutor.classroom.dialogues import begin_or_resume, dispute, take_turn, tutor_for
from tutor.classroom.passages.suggesting import further_reading
from tutor.classroom.student.coursework import Coursework
from tutor.classroom.student.recap import recap
from tutor.dialogue.help import summary_of
from tutor.errors import NotFound, TutorError
from tutor.storage.models.base import now
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.refreshers import RefresherTurn
from tutor.storage.models.users import User
from tutor.web.context import db, installation, sign_in, user, visitor
from tutor.web.failures import wants_json
from tutor.web.forms import typed
from tutor.web.markup import plain
from tutor.web.protection import limiter
from tutor.web.rules import EVERYONE, LEARNERS, allow
from tutor.web.student.reading import may_read_around

TURNS_A_MINUTE = 60
DOUBLE_CLICK = timedelta(seconds=1)
BUTTON_WORDS = {
    "hint": "Give me a hint.",
    "skip": "Skip this.",
    "yes": "Yes.",
    "no": "No.",
    "finish": "Okay.",
}

blueprint = Blueprint("chat", __name__)


@blueprint.post("/courses/<slug>/start")
@allow(EVERYONE)
def start(slug: str) -> ResponseReturnValue:
    question_id, class_id = request.form["question"], request.args.get("class_id", type=int) or None
    version = question_to_study(db(), visitor(), slug, question_id, class_id)
    if visitor() is None:
        guest = User(role="guest")
        db().add(guest)
        db().commit()
        sign_in(guest)
    dialogue = begin_or_resume(installation(), db(), user(), version, question_id, class_id)
    return redirect(url_for(".show", dialogue_id=dialogue.id), 303)


@blueprint.get("/dialogues/<int:dialogue_id>")
@allow(LEARNERS)
def show(dialogue_id: int) -> str:
    return _chat_page(own_dialogue(db(), user(), dialogue_id))


@blueprint.post("/dialogues/<int:dialogue_id>")
@limiter.limit(f"{TURNS_A_MINUTE}/minute")
@allow(LEARNERS)
def send(dialogue_id: int) -> ResponseReturnValue:
    dialogue = own_dialogue(db(), user(), dialogue_id)
    return respond(
        dialogue, partial(take_turn, installation(), db(), dialogue), partial(_chat_page, dialogue)
    )


def respond(
    dialogue: Dialogue | AimedDialogue,
    take: Callable[[int, str], Turn | RefresherTurn],
    page: Callable[[str, str], str],
) -> ResponseReturnValue:
    """Act on the chat form. `take` gets the turn's number and text, and `page` the text and a problem."""
    number = request.form.get("number", 0, type=int)
    text = typed("text")
    asked = BUTTON_WORDS.get(request.form.get("ask", ""))
    problem, turn = "", None
    try:
        if not (asked or text.strip()):
            raise TutorError("Type an answer first, or ask for a hint.")
        # A quick reply can arrive between two clicks, and the second then bears the next turn's number.
        if not (asked and number > dialogue.turn_count and _was_just_sent(asked, dialogue.turns[-1])):
            turn = take(number, asked or text)
    except NotFound:
        raise
    except TutorError as error:
        problem = str(error)

    status = 422 if problem else 200
    if wants_json():
        unseen = [turn] if turn and number == dialogue.turn_count else dialogue.turns[max(number, 1) :]
        return _unseen_turns_as_json(dialogue, unseen, problem), status
    if problem or (asked and text):  # A redirect would drop what the student typed.
        return page(text, problem), status
    return redirect(f"{request.script_root}{request.path}#turn-{min(number, dialogue.turn_count)}", 303)


@blueprint.post("/dialogues/<int:dialogue_id>/turns/<int:number>/dispute")
@allow(LEARNERS)
def object_to(dialogue_id: int, number: int) -> ResponseReturnValue:
    dialogue = own_dialogue(db(), user(), dialogue_id)
    dispute(db(), dialogue, number)
    if wants_json():
        return jsonify(html=get_template_attribute("student/parts.html", "disputed")())
    if text := typed("text"):
        return _chat_page(dialogue, text)
    return redirect(url_for(".show", dialogue_id=dialogue.id, _anchor=f"turn-{number}"), 303)


@blueprint.get("/dialogues/<int:dialogue_id>/summary")
@allow(LEARNERS)
def summary(dialogue_id: int) -> ResponseReturnValue:
    dialogue = own_dialogue(db(), user(), dialogue_id)
    if not dialogue.done:
        return redirect(url_for(".show", dialogue_id=dialogue.id))
    work, standing = Coursework(db(), user(), dialogue.course_id).find(dialogue) or (None, None)
    reading = tutor_for(installation(), db(), dialogue).reading
    return render_template(
        "student/summary.html",
        dialogue=dialogue,
        recap=recap(db(), dialogue),
        summary=summary_of(dialogue.question),
        passages=further_reading(dialogue.question, dialogue.outcomes, reading),
        may_read_around=may_read_around(dialogue),
        work=work,
        standing=standing,
    )


def _was_just_sent(text: str, last: Turn | RefresherTurn) -> bool:
    return last.text == text and now() - last.created_at < DOUBLE_CLICK


def _chat_page(dialogue: Dialogue, typed: str = "", problem: str = "") -> str:
    work, standing = Coursework(db(), user(), dialogue.course_id).find(dialogue) or (None, None)
    return render_template(
        "student/chat.html",
        dialogue=dialogue,
        typed=typed,
        problem=problem,
        work=work,
        standing=standing,
    )


def _unseen_turns_as_json(
    dialogue: Dialogue | AimedDialogue, turns: Sequence[Turn | RefresherTurn], problem: str
) -> Response:
    """Send the turns that the page lacks, including any that were taken in another tab."""
    exchange = get_template_attribute("student/parts.html", "exchange")
    return jsonify(
        turns=[exchange(dialogue, turn) for turn in turns],
        ideas=get_template_attribute("student/parts.html", "ideas")(dialogue),
        reply=plain(turns[-1].reply["text"]) if turns else "",
        number=dialogue.turn_count + 1,
        done=dialogue.done,
        error=problem,
    )
