"""The lab's first page, and a comparison from upload to report."""

from pathlib import PurePosixPath

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.accounts.access import managed_course
from tutor.classroom.spaces import reading_paragraphs
from tutor.errors import NotFound
from tutor.files.documents import DOCUMENT_KINDS
from tutor.lab.comparison.study import PAPER_MATCHERS
from tutor.lab.dataset import InputFile
from tutor.lab.report.wording import suggestion
from tutor.lab.thresholds import NOT_FOR_GRADING, apply_threshold, suggested_threshold
from tutor.lab.workspace import comparisons, files
from tutor.lab.workspace.columns import answer_columns, question_columns
from tutor.lab.workspace.comparisons import own_comparison
from tutor.lab.workspace.files import ANSWERS, CORPUS, QUESTIONS
from tutor.lsa.settings import WEIGHTINGS
from tutor.matchers.registry import REMOTE, matcher_names
from tutor.storage.models.lab import Comparison
from tutor.web.context import db, user
from tutor.web.forms import done, submit, typed
from tutor.web.lab import study_form
from tutor.web.lab.fields import own_courses, sent_files, sent_tables
from tutor.web.paging import page_of
from tutor.web.rules import INSTRUCTORS, STAFF, allow
from tutor.web.transfer import download

REPORT_POLICY = (
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)
"""A report quotes uploaded text, so it can run no script and does not count as a page of this site."""

blueprint = Blueprint("lab", __name__, url_prefix="/lab")


@blueprint.route("", methods=["GET", "POST"])
@allow(STAFF)
def home() -> ResponseReturnValue:
    def upload() -> ResponseReturnValue:
        return _go(".set_up", comparisons.new_comparison(db(), user(), *sent_tables(), {}))

    def page() -> str:
        own = db().scalars(comparisons.own_comparisons(user())).all()
        return render_template("lab/home.html", page=page_of(own), courses=own_courses())

    return submit(upload, page)


@blueprint.post("/example")
@allow(STAFF)
def example() -> ResponseReturnValue:
    return _go(".show", comparisons.example_comparison(db(), user()))


@blueprint.route("/comparisons/<int:comparison_id>/settings", methods=["GET", "POST"])
@allow(STAFF)
def set_up(comparison_id: int) -> ResponseReturnValue:
    comparison = own_comparison(db(), user(), comparison_id)
    if comparison.outcome or not files.paths_of(db(), comparison):
        return _go(".show", comparison)
    questions = question_columns(*files.inputs(db(), comparison, QUESTIONS))
    answers = answer_columns(*files.inputs(db(), comparison, ANSWERS))

    def run() -> ResponseReturnValue:
        _keep_corpus(comparison)
        settings = study_form.typed_settings(questions, answers)
        comparisons.check_settings(db(), comparison, settings)
        comparisons.start(db(), comparison, settings)
        return _go(".show", comparison)

    def page() -> str:
        stored = study_form.form_values(comparison.title, comparison.settings["study"], questions, answers)
        paths = files.paths_of(db(), comparison)
        return render_template(
            "lab/set_up.html",
            comparison=comparison,
            form=request.form or stored,
            questions=questions,
            answers=answers,
            corpus=[PurePosixPath(each).name for each in paths if each.startswith(CORPUS)],
            courses=own_courses(),
            choices=study_form,
            matchers=study_form.MATCHERS
            | {name: "" for name in matcher_names() if name not in study_form.MATCHERS},
            weightings=WEIGHTINGS,
            kinds=DOCUMENT_KINDS,
        )

    return submit(run, page)


@blueprint.get("/comparisons/<int:comparison_id>")
@allow(STAFF)
def show(comparison_id: int) -> ResponseReturnValue:
    comparison = own_comparison(db(), user(), comparison_id)
    paths = files.paths_of(db(), comparison)
    if paths and not (comparison.job or comparison.outcome):
        return _go(".set_up", comparison)
    curves = comparisons.curves_of(db(), comparison)
    usable = [each.matcher for each in curves if not each.no_threshold_reason and each.matcher != REMOTE]
    return render_template(
        "lab/comparison.html",
        curves=curves,
        usable=usable,
        suggestion=suggestion,
        comparison=comparison,
        paths=paths,
        courses=own_courses(),
        caution=NOT_FOR_GRADING if set(usable) & set(PAPER_MATCHERS) else "",
    )


@blueprint.get("/comparisons/<int:comparison_id>/report")
@allow(STAFF)
def report(comparison_id: int) -> Response:
    page = files.file_of(db(), own_comparison(db(), user(), comparison_id), "report.html")
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": REPORT_POLICY})


@blueprint.get("/comparisons/<int:comparison_id>/files/<path:name>")
@allow(STAFF)
def file(comparison_id: int, name: str) -> Response:
    data = files.file_of(db(), own_comparison(db(), user(), comparison_id), name)
    response = download(PurePosixPath(name).name, data)
    response.mimetype = "application/octet-stream"  # An upload named .js must not pass for our script.
    return response


@blueprint.get("/comparisons/<int:comparison_id>/archive")
@allow(STAFF)
def archive(comparison_id: int) -> Response:
    if not (stored := files.files_of(db(), own_comparison(db(), user(), comparison_id))):
        raise NotFound("file")
    return download(f"comparison-{comparison_id}.zip", files.zipped(stored))


@blueprint.post("/comparisons/<int:comparison_id>/copy")
@allow(STAFF)
def copy(comparison_id: int) -> ResponseReturnValue:
    source = own_comparison(db(), user(), comparison_id)
    return _go(".set_up", comparisons.copy_comparison(db(), user(), source))


@blueprint.route("/comparisons/<int:comparison_id>/delete", methods=["GET", "POST"])
@allow(STAFF)
def delete(comparison_id: int) -> ResponseReturnValue:
    comparison = own_comparison(db(), user(), comparison_id)
    if request.method == "POST":
        comparisons.delete_comparison(db(), comparison)
        return done("The comparison is deleted.", ".home")
    loss = "Its uploaded files and its report go with it."
    back = url_for(".show", comparison_id=comparison_id)
    return render_template("lab/delete.html", title=comparison.title, loss=loss, back=back)


@blueprint.post("/comparisons/<int:comparison_id>/threshold")
@allow(INSTRUCTORS)
def use_threshold(comparison_id: int) -> ResponseReturnValue:
    comparison = own_comparison(db(), user(), comparison_id)
    if not (typed("course") and typed("matcher")):
        flash("Choose the matcher and the course first.", "error")
        return redirect(url_for(".show", comparison_id=comparison_id), 303)
    course, matcher = managed_course(db(), user(), typed("course")), typed("matcher")
    threshold = suggested_threshold(comparisons.curves_of(db(), comparison), matcher)
    number = apply_threshold(db(), course, matcher, threshold, user().id).number
    message = f"Version {number} of {course.title} uses {matcher} at the threshold {threshold:g}."
    return done(message, ".show", comparison_id=comparison_id)


def _keep_corpus(comparison: Comparison) -> None:
    """Store the chosen corpus at once, so that a mistake elsewhere in the form does not lose the upload."""
    documents, source = sent_files("documents"), typed("corpus")
    if not documents and source.startswith("course:"):
        course = managed_course(db(), user(), source.removeprefix("course:"))
        reading = "\n\n".join(reading_paragraphs(db(), course.id))
        documents = [InputFile(f"{course.slug}.txt", reading.encode())] if reading else []
    if documents or source != "kept":
        files.set_corpus(db(), comparison, documents)
        db().commit()


def _go(endpoint: str, comparison: Comparison) -> ResponseReturnValue:
    return redirect(url_for(endpoint, comparison_id=comparison.id), 303)
