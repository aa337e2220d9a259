"""These pages show and restore a course's earlier versions, and the questions that were set aside."""

from functools import partial

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from tutor.authoring.differences import changes, question_change
from tutor.authoring.drafts import version_script
from tutor.authoring.history import (
    count_set_aside,
    put_back,
    restore_version,
    restored_draft,
    set_aside_questions,
    versions,
)
from tutor.authoring.publishing import DraftStatus
from tutor.script.model import Question
from tutor.web.context import db
from tutor.web.editor.pages import blueprint, course_page, own_course
from tutor.web.forms import done, submit, typed
from tutor.web.paging import PAGE_SIZE, fetched_page, page_of
from tutor.web.rules import INSTRUCTORS, allow


@blueprint.get("/courses/<slug>/history")
@allow(INSTRUCTORS)
def history(slug: str) -> str:
    course = own_course(slug)
    # The versions and the questions that were set aside share one pager.
    total = max(course.version_number, count_set_aside(db(), course))
    page = fetched_page(total, partial(set_aside_questions, db(), course))
    newest = course.version_number - (page.number - 1) * PAGE_SIZE
    return course_page(
        "history",
        course,
        versions=versions(db(), course, newest, PAGE_SIZE),
        set_aside=[
            (row, question_change(None, Question.model_validate_json(row.source))) for row in page.items
        ],
        page=page,
    )


@blueprint.route("/courses/<slug>/history/<int(min=1):number>", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def version(slug: str, number: int) -> ResponseReturnValue:
    course = own_course(slug)
    script = version_script(db(), course, number)

    def restore() -> ResponseReturnValue:
        restore_version(db(), course, number, keep=not typed("discard"))
        return done(f"Version {number} is restored to the draft.", ".publish", slug=slug)

    def page() -> str:
        status, with_draft = DraftStatus.of(db(), course), "draft" in request.args
        scripts = status.draft, status.published, script
        restored = restored_draft(*scripts)
        before, after = (
            (status.draft, restored) if with_draft else (version_script(db(), course, number - 1), script)
        )
        return course_page(
            "version",
            course,
            status,
            number=number,
            script=script,
            page=page_of(changes(before, after)),
            with_draft=with_draft,
            keeps=restored != restored_draft(*scripts, keep=False),
        )

    return submit(restore, page)


@blueprint.post("/courses/<slug>/set-aside/<int:set_aside_id>")
@allow(INSTRUCTORS)
def bring_back(slug: str, set_aside_id: int) -> ResponseReturnValue:
    question = put_back(db(), own_course(slug), set_aside_id)
    flash("This question is back in the draft.", "success")
    return redirect(url_for(".question", slug=slug, question_id=question.id), 303)
