"""These pages manage a course's reading, and show the progress of the work that follows an upload."""

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from tutor.authoring import reading as material
from tutor.authoring.background import latest_job, request_rebuild
from tutor.files.documents import DOCUMENT_KINDS, DOCUMENT_SUFFIXES
from tutor.web.context import db, user
from tutor.web.editor.pages import blueprint, course_page, own_course
from tutor.web.forms import done, submit, typed
from tutor.web.jobs.pages import shown_here
from tutor.web.paging import page_of
from tutor.web.rules import INSTRUCTORS, allow


@blueprint.route("/courses/<slug>/reading", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def reading(slug: str) -> ResponseReturnValue:
    course = own_course(slug)

    def upload() -> ResponseReturnValue:
        files = [(file.filename, file.read()) for file in request.files.getlist("files") if file.filename]
        material.upload_reading(db(), course, user(), files, visible=bool(typed("visible")))
        return redirect(url_for(".reading", slug=slug), 303)

    def page() -> str:
        return course_page(
            "reading",
            course,
            # The jobs are read first, so that the list is never older than a job that is shown as done.
            reading_job=shown_here(latest_job(db(), course, "read_material")),
            rebuild_job=shown_here(latest_job(db(), course, "rebuild_space")),
            readings=material.readings(db(), course),
            kinds=DOCUMENT_KINDS,
            suffixes=DOCUMENT_SUFFIXES,
        )

    return submit(upload, page)


@blueprint.route("/courses/<slug>/reading/<int:reading_id>", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def document(slug: str, reading_id: int) -> ResponseReturnValue:
    course = own_course(slug)
    found = material.find_reading(db(), course, reading_id)
    if request.method == "GET":
        return course_page("document", course, reading=found, page=page_of(found.paragraphs))
    if typed("action") == "remove":
        if not typed("confirmed"):
            return course_page("remove_reading", course, reading=found)
        material.remove_reading(db(), course, user(), found)
        return done(f"{found.name} is removed.", ".reading", slug=slug)
    found.visible = typed("action") == "show"
    return done(
        f"{found.name} is now {'visible to' if found.visible else 'hidden from'} students.",
        ".reading",
        slug=slug,
    )


@blueprint.post("/courses/<slug>/rebuild")
@allow(INSTRUCTORS)
def rebuild(slug: str) -> ResponseReturnValue:
    request_rebuild(db(), own_course(slug), user().id)
    return redirect(url_for(".reading", slug=slug), 303)
