"""The reading behind a summary's passages. Only documents that are visible to students can be opened."""

from collections.abc import Mapping, Sequence

from flask import Blueprint, render_template, request, url_for
from sqlalchemy import select

from tutor.classroom.access import NotFound, own_dialogue
from tutor.classroom.lookup import title_of
from tutor.classroom.study import Study
from tutor.storage.models.courses import Reading
from tutor.web.context import db, user
from tutor.web.paging import PAGE_SIZE, page_of
from tutor.web.rules import LEARNERS, allow

blueprint = Blueprint("reading", __name__)


@blueprint.get("/dialogues/<int:dialogue_id>/reading")
@allow(LEARNERS)
def show(dialogue_id: int) -> str:
    dialogue = own_dialogue(db(), user(), dialogue_id)
    visible = select(Reading).filter_by(course_id=dialogue.course_id, visible=True)
    document = db().scalar(visible.filter_by(name=request.args.get("name", "")))
    if not (document and dialogue.done and Study(db(), user(), dialogue.course_id).find(dialogue)):
        raise NotFound("reading")
    page = page_of(list(enumerate(document.paragraphs)))
    return render_template(
        "student/reading.html", dialogue=dialogue, title=title_of(document.name), page=page
    )


def reading_url(dialogue_id: int, reading: Mapping[str, Sequence[str]], passage: str) -> str:
    """The address of the paragraph that holds the passage."""
    for name, paragraphs in reading.items():
        for number, paragraph in enumerate(paragraphs):
            if passage in paragraph:
                page, anchor = number // PAGE_SIZE + 1, f"paragraph-{number}"
                return url_for("reading.show", dialogue_id=dialogue_id, name=name, page=page, _anchor=anchor)
    return ""
