"""The marks that an instructor has given, and regrades by what the matcher has learned from them."""

from functools import partial

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import selectinload

from tutor.accounts.access import managed_course
from tutor.grading.regrades import changes
from tutor.grading.regrades.preview import rewritten_ideas
from tutor.grading.review.history import count_markings, keep_marks, lapsed_marks, past_markings
from tutor.grading.sheets.store import own_sheet
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.regrades import Regrade
from tutor.storage.models.sheets import Sheet
from tutor.storage.models.system import Job
from tutor.web.context import db, user
from tutor.web.forms import done, submit, typed
from tutor.web.jobs.pages import shown_here
from tutor.web.paging import fetched_page
from tutor.web.review.scope import blueprint
from tutor.web.rules import INSTRUCTORS, allow


@blueprint.get("/marks")
@allow(INSTRUCTORS)
def marks() -> str:
    return render_template(
        "review/marks.html",
        page=fetched_page(count_markings(db(), user()), partial(past_markings, db(), user())),
        lapsed=lapsed_marks(db(), user()),
    )


@blueprint.post("/marks/keep")
@allow(INSTRUCTORS)
def keep() -> ResponseReturnValue:
    course = managed_course(db(), user(), typed("course"))
    keep_marks(db(), course, typed("question"), typed("idea") or None, request.form.getlist("version", int))
    return done("Those marks teach the matcher again.", ".marks")


@blueprint.get("/regrades")
@allow(INSTRUCTORS)
def regrades() -> str:
    courses = changes.reviewed_courses(user()).options(selectinload(StoredCourse.published))
    return render_template(
        "review/regrades.html",
        courses=db().scalars(courses).all(),
        recent=changes.recent_regrades(db(), user()),
    )


@blueprint.post("/regrades")
@allow(INSTRUCTORS)
def preview_regrade() -> ResponseReturnValue:
    of: StoredCourse | Sheet
    if sheet_id := request.form.get("sheet", type=int):
        of = own_sheet(db(), user(), sheet_id)
    else:
        of = changes.reviewed_course(db(), user(), typed("course"))
    asked = changes.request_regrade(
        db(), user(), of, typed("question") or None, corrected_key=bool(typed("corrected_key"))
    )
    return redirect(url_for(".regrade", regrade_id=asked.id), 303)


@blueprint.get("/regrades/<int:regrade_id>")
@allow(INSTRUCTORS)
def regrade(regrade_id: int) -> str:
    asked = changes.own_regrade(db(), user(), regrade_id)
    tally = changes.count_changes(db(), user(), asked)
    return render_template(
        "review/regrade.html",
        regrade=asked,
        of=_subject(asked),
        job=shown_here(db().get(Job, asked.job_id)) if asked.job_id else None,
        tally=tally,
        rewritten=[] if asked.applied_at else rewritten_ideas(db(), user(), asked),
        page=fetched_page(tally.total, partial(changes.changes_page, db(), user(), asked)),
    )


@blueprint.post("/regrades/<int:regrade_id>")
@allow(INSTRUCTORS)
def apply_regrade(regrade_id: int) -> ResponseReturnValue:
    """Save the page's ticks, so that turning the page loses none, and apply the regrade if that was asked."""
    asked = changes.own_regrade(db(), user(), regrade_id)

    def act() -> ResponseReturnValue:
        changes.tick(db(), asked, request.form.getlist("shown", int), ticked=False)
        changes.tick(db(), asked, request.form.getlist("ticked", int), ticked=True)
        if "all" in request.form:
            changes.tick(db(), asked, None, ticked=typed("all") == "yes")
        elif "page" not in request.form:
            changes.apply_regrade(db(), user(), asked)
        return redirect(url_for(".regrade", regrade_id=regrade_id, page=request.form.get("page")), 303)

    return submit(act, lambda: regrade(regrade_id=regrade_id))


@blueprint.post("/regrades/<int:regrade_id>/undo")
@allow(INSTRUCTORS)
def undo_regrade(regrade_id: int) -> ResponseReturnValue:
    changes.undo_regrade(db(), user(), changes.own_regrade(db(), user(), regrade_id))
    return redirect(url_for(".regrade", regrade_id=regrade_id), 303)


def _subject(asked: Regrade) -> StoredCourse | Sheet:
    return (
        db().get_one(Sheet, asked.sheet_id) if asked.sheet_id else db().get_one(StoredCourse, asked.course_id)
    )
