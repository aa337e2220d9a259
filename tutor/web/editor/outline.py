"""This page lists and arranges a course's topics and questions."""

from itertools import groupby

from flask import abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from tutor.authoring import outline as arranging
from tutor.authoring.drafting.store import model_written
from tutor.authoring.drafts import clashes, draft_of
from tutor.authoring.publishing import DraftStatus
from tutor.script.model import Course, Question, Topic
from tutor.storage.models.courses import StoredCourse
from tutor.web.context import db
from tutor.web.editor.pages import blueprint, chosen_action, course_page, own_course
from tutor.web.forms import submit, typed
from tutor.web.paging import PAGE_SIZE, page_of
from tutor.web.rules import INSTRUCTORS, allow

OutlineRow = tuple[Topic, Question | None]
"""A topic without questions has one row of its own."""

_VERBS = ("up", "down", "copy", "remove")


@blueprint.route("/courses/<slug>", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def outline(slug: str) -> ResponseReturnValue:
    course = own_course(slug)

    def page() -> str:
        status = DraftStatus.of(db(), course)
        shown = page_of(_rows(status.draft, request.args.get("search", "")))
        topics = [
            (topic, [question for _, question in rows if question])
            for topic, rows in groupby(shown.items, key=lambda row: row[0])
        ]
        return course_page(
            "outline",
            course,
            status,
            page=shown,
            topics=topics,
            clashes=clashes(db(), course),
            model_written=model_written(db(), course),
        )

    return submit(lambda: _arrange(course), page)


def outline_url(course: StoredCourse, part_id: str) -> str:
    """Return the address of the page of the outline that shows this topic or question."""
    rows = _rows(draft_of(db(), course))
    places = (
        n for n, (topic, question) in enumerate(rows) if part_id in (topic.id, question and question.id)
    )
    page = next(places, 0) // PAGE_SIZE + 1
    return url_for(".outline", slug=course.slug, page=page if page > 1 else None, _anchor=f"at-{part_id}")


def _arrange(course: StoredCourse) -> ResponseReturnValue:
    verb, subject = chosen_action()
    kind, _, part_id = subject.partition(" ")
    if verb == "add":
        part_id = arranging.add_topic(db(), course, typed("new_topic"))
    elif verb == "rename":
        arranging.rename_topic(db(), course, part_id, typed("title"))
    elif verb in _VERBS:
        (arranging.arrange_topic if kind == "topic" else arranging.arrange_question)(
            db(), course, verb, part_id
        )
    else:
        abort(400)
    if verb == "remove":
        flash(
            "Removed from the draft. Students’ work is kept, and you can put questions back from History.",
            "success",
        )
        return redirect(request.full_path, 303)
    return redirect(outline_url(course, part_id), 303)


def _rows(script: Course, search: str = "") -> list[OutlineRow]:
    rows: list[OutlineRow] = [
        (topic, question) for topic in script.topics for question in topic.questions or [None]
    ]
    if not (words := search.casefold().split()):
        return rows
    texts = (" ".join(question.documents()).casefold() if question else "" for _, question in rows)
    return [row for row, text in zip(rows, texts, strict=True) if all(word in text for word in words)]
