"""This page shows what publishing would change, with the results of the checks, and publishes."""

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue

from tutor.authoring import publishing
from tutor.authoring.background import latest_job
from tutor.authoring.checking import QuestionCheck, due_checks, run_checks
from tutor.authoring.drafts import clashes
from tutor.authoring.identity import fingerprint
from tutor.authoring.management import is_assigned
from tutor.authoring.publishing import DraftStatus
from tutor.errors import TutorError
from tutor.script.importers import language_notes
from tutor.storage.jobs import request_job
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.system import Job
from tutor.web.context import db, installation, user
from tutor.web.editor.pages import blueprint, course_page, own_course
from tutor.web.forms import done, submit, typed
from tutor.web.jobs.pages import shown_here
from tutor.web.paging import page_of
from tutor.web.rules import INSTRUCTORS, allow

CHECKED_WHILE_WAITING = 3
"""Up to this many questions are checked while the page loads. Any more are checked in the background."""


@blueprint.route("/courses/<slug>/publish", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def publish(slug: str) -> ResponseReturnValue:
    course = own_course(slug)

    def act() -> ResponseReturnValue:
        publishing.publish_draft(db(), course, user(), typed("reviewed"))
        return done(f"Version {course.version_number} is published.", ".outline", slug=slug)

    def page() -> str:
        status = DraftStatus.of(db(), course)
        errors = status.errors()
        checks, job = _checks(course, status) if status.changes and not errors else ([], None)
        return course_page(
            "publish",
            course,
            status,
            errors=errors,
            checks=checks,
            job=shown_here(job),
            page=page_of(status.changes),
            notes=language_notes(status.publishable),
            clashes=clashes(db(), course),
            assigned=is_assigned(db(), course),
            assigned_but_removed=publishing.assigned_but_removed(db(), course, status),
        )

    return submit(act, page)


def _checks(course: StoredCourse, status: DraftStatus) -> tuple[list[QuestionCheck], Job | None]:
    checks = due_checks(db(), course, status)
    waiting = [check.fingerprint for check in checks if check.result is None]
    try:
        if len(waiting) <= CHECKED_WHILE_WAITING:
            return run_checks(installation(), db(), course, status.draft, checks), None
        job = latest_job(db(), course, "check_course")
        arguments = {"course_id": course.id, "checks": fingerprint([each.fingerprint for each in checks])}
        # A job that failed or was cancelled is shown as such, until its author asks again.
        if not job or job.arguments != arguments or job.status == "done":
            job = request_job(db(), "check_course", arguments, user().id, unless_queued=True)
            db().commit()
    except TutorError as error:
        db().rollback()
        flash(f"The checks could not run. {error}", "warning")
        return checks, None
    return checks, job


@blueprint.post("/courses/<slug>/check")
@allow(INSTRUCTORS)
def check_again(slug: str) -> ResponseReturnValue:
    if job := latest_job(db(), own_course(slug), "check_course"):
        request_job(db(), job.kind, job.arguments, user().id, unless_queued=True)
    return redirect(url_for(".publish", slug=slug), 303)
