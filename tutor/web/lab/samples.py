"""Drawing a sample, inviting its raters and following them."""

from pathlib import PurePath
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.accounts.access import own_upload
from tutor.errors import TutorError
from tutor.lab.dataset import InputFile
from tutor.lab.dialogue_data.shared import research_course
from tutor.lab.rating import drawing, samples
from tutor.lab.rating.design import Design
from tutor.lab.rating.raters import has_rater, invite_rater
from tutor.lab.workspace.columns import answer_columns, question_columns
from tutor.lab.workspace.comparisons import delete_sample, sample_comparison
from tutor.lab.workspace.files import zipped
from tutor.storage.models.lab import RatingSample
from tutor.storage.models.system import Upload
from tutor.web.context import db, user
from tutor.web.forms import done, full_url, show_once, shown_once, submit, typed
from tutor.web.lab.dialogues import RESEARCHERS
from tutor.web.lab.fields import column_values, own_courses, picked_columns, sent_tables
from tutor.web.paging import page_of
from tutor.web.rules import STAFF, allow
from tutor.web.transfer import download

blueprint = Blueprint("samples", __name__, url_prefix="/lab/ratings")


@blueprint.route("", methods=["GET", "POST"])
@allow(STAFF)
def index() -> ResponseReturnValue:
    def upload() -> ResponseReturnValue:
        questions, answers = (
            Upload(owner_id=user().id, name=each.name, data=each.data) for each in sent_tables()
        )
        db().add_all([questions, answers])
        db().flush()
        return redirect(url_for(".from_tables", questions_id=questions.id, answers_id=answers.id), 303)

    def page() -> str:
        own = db().scalars(samples.own_samples(user())).all()
        return render_template("lab/samples.html", page=page_of(own), courses=own_courses())

    return submit(upload, page)


@blueprint.route("/from-tables/<questions_id>/<answers_id>", methods=["GET", "POST"])
@allow(STAFF)
def from_tables(questions_id: str, answers_id: str) -> ResponseReturnValue:
    uploads = [own_upload(db(), user(), each) for each in (questions_id, answers_id)]
    questions, answers = (InputFile(each.name, each.data) for each in uploads)
    columns = question_columns(questions), answer_columns(answers)

    def draw() -> ResponseReturnValue:
        picked: dict[str, Any] = picked_columns(columns[0])
        sample = drawing.sample_table(
            db(), typed("title"), questions, answers, _design(), owner=user(), **picked
        )
        for each in uploads:
            db().delete(each)
        return _drawn(sample)

    start = {"title": PurePath(answers.name).stem, **column_values(*columns, {})}
    return submit(draw, lambda: _draw_page(start, questions=columns[0], answers=columns[1]))


@blueprint.route("/from-dialogues/<slug>", methods=["GET", "POST"])
@allow(RESEARCHERS)
def from_dialogues(slug: str) -> ResponseReturnValue:
    course = research_course(db(), user(), slug)
    return submit(
        lambda: _drawn(drawing.sample_dialogues(db(), typed("title"), course, _design(), owner=user())),
        lambda: _draw_page({"title": course.title}, course=course),
    )


@blueprint.route("/<int:sample_id>", methods=["GET", "POST"])
@allow(STAFF)
def show(sample_id: int) -> ResponseReturnValue:
    sample = samples.own_sample(db(), user(), sample_id)

    def page() -> str:
        return render_template(
            "lab/sample.html",
            sample=sample,
            design=Design.model_validate(sample.design),
            size=samples.sample_size(db(), sample),
            raters=samples.rater_progress(db(), sample),
            link=shown_once(),
        )

    def invite() -> ResponseReturnValue:
        if has_rater(db(), sample, typed("name")) and not typed("again"):
            raise TutorError("That rater is invited already. If their link is lost, make a new one below.")
        path = invite_rater(db(), sample, typed("name"), typed("group"))
        return show_once(full_url(path), ".show", sample_id=sample_id, rater=typed("name"))

    return submit(invite, page)


@blueprint.post("/<int:sample_id>/compare")
@allow(STAFF)
def compare(sample_id: int) -> ResponseReturnValue:
    comparison = sample_comparison(db(), user(), samples.own_sample(db(), user(), sample_id))
    return redirect(url_for("lab.set_up", comparison_id=comparison.id), 303)


@blueprint.get("/<int:sample_id>/tables")
@allow(STAFF)
def tables(sample_id: int) -> Response:
    found = samples.tables_of(db(), samples.own_sample(db(), user(), sample_id))
    files = {each.name: each.data for each in (found.questions, found.answers)}
    return download(f"ratings-{sample_id}.zip", zipped(files))


@blueprint.route("/<int:sample_id>/delete", methods=["GET", "POST"])
@allow(STAFF)
def delete(sample_id: int) -> ResponseReturnValue:
    sample = samples.own_sample(db(), user(), sample_id)
    if request.method == "POST":
        delete_sample(db(), sample)
        return done("The sample is deleted.", ".index")
    loss = "Its ratings, its raters’ links and the comparisons made from it go with it."
    back = url_for(".show", sample_id=sample_id)
    return render_template("lab/delete.html", title=sample.title, loss=loss, back=back)


def _design() -> Design:
    names = "scale", "per_question", "min_words", "seed", "instructions"
    return Design.of(**{name: typed(name) for name in names if typed(name).strip()})


def _draw_page(start: dict[str, str], **source: Any) -> str:
    return render_template("lab/draw.html", form=request.form or start, usual=drawing.USUAL_DESIGN, **source)


def _drawn(sample: RatingSample) -> ResponseReturnValue:
    return done("The sample is drawn. Now invite its raters.", ".show", sample_id=sample.id)
