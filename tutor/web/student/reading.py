"""A passage that a summary offers, with the paragraphs around it. Students are never shown a whole file."""

from flask import Blueprint, render_template, request

from tutor.accounts.access import own_dialogue
from tutor.classroom.daily.embargo import Embargo
from tutor.classroom.dialogues import tutor_for
from tutor.classroom.passages.search import reading_title
from tutor.classroom.passages.suggesting import further_reading
from tutor.classroom.student.coursework import Coursework
from tutor.errors import NotFound
from tutor.storage.models.dialogues import Dialogue
from tutor.web.context import db, installation, user
from tutor.web.rules import LEARNERS, allow

PARAGRAPHS_EACH_SIDE = 2

blueprint = Blueprint("reading", __name__)


@blueprint.get("/dialogues/<int:dialogue_id>/reading")
@allow(LEARNERS)
def show(dialogue_id: int) -> str:
    """Show a passage. The address gives only its place in the summary, so no other can be asked for."""
    dialogue = own_dialogue(db(), user(), dialogue_id)
    reading = tutor_for(installation(), db(), dialogue).reading if may_read_around(dialogue) else {}
    offered = dict(enumerate(further_reading(dialogue.question, dialogue.outcomes, reading), start=1))
    passage = offered.get(request.args.get("passage", 0, type=int))
    for name, paragraphs in reading.items():
        if passage and reading_title(name) == passage.source and passage.text in paragraphs:
            at = paragraphs.index(passage.text)
            return render_template(
                "student/reading.html",
                dialogue=dialogue,
                before=paragraphs[max(at - PARAGRAPHS_EACH_SIDE, 0) : at],
                passage=passage,
                after=paragraphs[at + 1 : at + 1 + PARAGRAPHS_EACH_SIDE],
            )
    raise NotFound("reading")


def may_read_around(dialogue: Dialogue) -> bool:
    """Allow it only once the course's assigned work is done, since the next paragraph may hold an answer."""
    coursework = Coursework(db(), user())
    return bool(dialogue.done and coursework.find(dialogue)) and not Embargo(coursework).covers_reading(
        dialogue.course_id
    )
