"""These pages import questions from a file, with a preview, and export a course."""

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import delete

from tutor.accounts.access import managed_courses, own_upload
from tutor.assessment.checkers.rules import rules_of
from tutor.authoring import importing
from tutor.authoring.course_zip import CourseZip, pack_course
from tutor.authoring.drafts import by_id, draft_of, version_script
from tutor.authoring.image_links import tokens_not_on_site
from tutor.authoring.images import store_images
from tutor.authoring.publishing import DraftStatus
from tutor.errors import NotFound, TutorError
from tutor.script.importers import IMPORT_SUFFIXES, export_spreadsheet, spreadsheet_template
from tutor.script.model import Course, Topic
from tutor.script.yaml_io import dump_script
from tutor.storage.models.courses import COURSE_ORDER, StoredCourse
from tutor.storage.models.system import Upload
from tutor.web.context import db, user
from tutor.web.editor.pages import blueprint, own_course
from tutor.web.formatting import counted
from tutor.web.forms import done, submit, typed
from tutor.web.rules import INSTRUCTORS, allow
from tutor.web.transfer import download, uploaded

MOST_PREVIEWED = 200


@blueprint.route("/import", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def choose_import() -> ResponseReturnValue:
    course = _destination()

    def act() -> ResponseReturnValue:
        name, data = uploaded()
        upload = Upload(owner_id=user().id, name=name, data=data)
        db().add(upload)
        db().flush()
        return redirect(url_for(".preview_import", upload_id=upload.id, into=typed("into") or None), 303)

    return submit(act, lambda: _import_page(course))


@blueprint.get("/import/<upload_id>")
@allow(INSTRUCTORS)
def preview_import(upload_id: str) -> ResponseReturnValue:
    """Show what a file would bring in. The page has its own address, so that Back and Reload work."""
    course = _destination()
    try:
        upload = own_upload(db(), user(), upload_id)
    except NotFound:
        flash("That file is no longer waiting. If you have not imported it, choose it again.", "warning")
        return _import_page(course), 404
    try:
        return _preview_page(upload, course)
    except TutorError as error:
        # A file that was chosen by mistake may hold anything, so it is not kept.
        db().execute(delete(Upload).filter_by(id=upload_id))
        flash(str(error), "error")
        return _import_page(course), 422


@blueprint.post("/import/<upload_id>")
@allow(INSTRUCTORS)
def confirm_import(upload_id: str) -> ResponseReturnValue:
    upload, course = own_upload(db(), user(), upload_id), _destination()
    script = importing.read_import(upload.name, upload.data).course
    if typed("split"):
        script = importing.with_answers_split(script)
    # The images are decoded first, because students' turns would wait for as long as this request writes.
    packed = CourseZip.open(upload.name, upload.data)
    images = packed.images(tokens_not_on_site(db(), script)) if packed else []
    if course:
        importing.import_into(db(), course, script, replacing=typed("existing") == "replace")
    else:
        course = importing.import_as_course(db(), user(), script)
    store_images(db(), course, images)
    # The second request of a double click finds the file gone, and its import is rolled back.
    if not db().scalar(delete(Upload).filter_by(id=upload_id).returning(Upload.id)):
        raise NotFound("file")
    message = f"The file’s {counted(len(script.questions), 'question is', 'questions are')} in the draft."
    return done(message, ".outline", slug=course.slug)


def _destination() -> StoredCourse | None:
    return own_course(slug) if (slug := request.values.get("into")) else None


def _import_page(course: StoredCourse | None) -> str:
    own = db().scalars(managed_courses(user()).where(~StoredCourse.archived).order_by(COURSE_ORDER)).all()
    return render_template("editor/import.html", courses=own, course=course, suffixes=IMPORT_SUFFIXES)


def _preview_page(upload: Upload, course: StoredCourse | None) -> str:
    imported = importing.read_import(upload.name, upload.data)
    script = imported.course
    existing = importing.counterparts(draft_of(db(), course), script) if course else {}
    # A file that was exported from this course has its ideas as the author wants them, so none is split.
    split = not course or script.course != course.slug
    as_offered = importing.with_answers_split(script) if split and existing else script
    shown = Topic(id="shown", questions=tuple(script.questions[:MOST_PREVIEWED]))
    in_parts = importing.with_answers_split(script.model_copy(update={"topics": (shown,)}))
    if lacking := _lacking_images(upload, script):
        imported.notes.append(
            f"The file links to {counted(len(lacking), 'image')} that this site does not have."
            " To bring images along, export the course as a zip file."
        )
    return render_template(
        "editor/preview.html",
        name=upload.name,
        imported=imported,
        course=course,
        existing=existing,
        differing=importing.differing(as_offered, existing),
        split=split,
        most=MOST_PREVIEWED,
        in_parts=by_id(in_parts),
        rules_of=rules_of,
        splittable=importing.whole_answers(script),
        unfinished=DraftStatus(script, Course(course=script.course)).unfinished,
        action=url_for(".confirm_import", upload_id=upload.id),
    )


def _lacking_images(upload: Upload, script: Course) -> set[str]:
    """Return the tokens of the linked images that neither this site nor the file has."""
    lacking = tokens_not_on_site(db(), script)
    if packed := CourseZip.open(upload.name, upload.data):
        packed.check_images(lacking)
        lacking.difference_update(packed.members_by_token)
    return lacking


@blueprint.get("/template.xlsx")
@allow(INSTRUCTORS)
def template() -> ResponseReturnValue:
    return download("questions-template.xlsx", spreadsheet_template())


@blueprint.get("/courses/<slug>/export")
@allow(INSTRUCTORS)
def export(slug: str) -> ResponseReturnValue:
    """Download the draft, or the version that the query names."""
    course, number = own_course(slug), request.args.get("version", type=int)
    script = version_script(db(), course, number) if number else draft_of(db(), course)
    name = f"{slug}-version-{number}" if number else slug
    match request.args.get("format", "yaml"):
        case "yaml":
            return download(f"{name}.yaml", dump_script(script).encode())
        case "xlsx":
            return download(f"{name}.xlsx", export_spreadsheet(script))
        case "zip":
            return download(f"{name}.zip", pack_course(db(), script))
    abort(400, "A course is exported as yaml, xlsx or zip.")
