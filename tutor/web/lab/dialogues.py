"""Dialogue data, for researchers alone: exports, and turns judged again by another matcher."""

from functools import partial

from flask import Blueprint, Response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import delete as deletion

from tutor.files.tables import parse_number
from tutor.lab.dialogue_data import stored
from tutor.lab.dialogue_data.datashop import export_datashop
from tutor.lab.dialogue_data.export import export_csv
from tutor.lab.dialogue_data.rescoring import rescored_csv
from tutor.lab.dialogue_data.shared import participants, research_course, research_courses
from tutor.matchers.registry import local_matcher_names
from tutor.storage.jobs import cancel_job
from tutor.storage.models.research import Rescoring
from tutor.web.context import db, user
from tutor.web.forms import done, submit, typed
from tutor.web.paging import fetched_page
from tutor.web.rules import Caller, allow
from tutor.web.transfer import download

RESEARCHERS: tuple[Caller, ...] = ("researcher",)

blueprint = Blueprint("dialogue_data", __name__, url_prefix="/lab/dialogues")


@blueprint.route("", methods=["GET", "POST"])
@allow(RESEARCHERS)
def index() -> ResponseReturnValue:
    def rescore() -> ResponseReturnValue:
        course, threshold = research_course(db(), user(), typed("course")), parse_number(typed("threshold"))
        rescoring = stored.request_rescoring(db(), user(), course, typed("matcher"), threshold)
        return redirect(url_for(".rescored", rescoring_id=rescoring.id), 303)

    def page() -> str:
        return render_template(
            "lab/dialogues.html",
            courses=db().scalars(research_courses(user())).all(),
            participants=participants(db()),
            rescorings=db().scalars(stored.own_rescorings(user())).all(),
            matchers=local_matcher_names(),
        )

    return submit(rescore, page)


@blueprint.get("/export/<slug>/<any(csv, datashop):format>")
@allow(RESEARCHERS)
def export(slug: str, format: str) -> Response:
    course = research_course(db(), user(), slug)
    if format == "csv":
        return download(f"{slug}-turns.csv", export_csv(db(), course))
    return download(f"{slug}-datashop.txt", export_datashop(db(), course))


@blueprint.get("/rescored/<int:rescoring_id>")
@allow(RESEARCHERS)
def rescored(rescoring_id: int) -> str:
    rescoring = stored.own_rescoring(db(), user(), rescoring_id)
    tally = stored.tally(db(), rescoring)
    page = fetched_page(tally["any"], partial(stored.differing_rows, db(), rescoring))
    return render_template("lab/rescored.html", rescoring=rescoring, tally=tally, page=page)


@blueprint.get("/rescored/<int:rescoring_id>/table")
@allow(RESEARCHERS)
def rescored_table(rescoring_id: int) -> Response:
    rows = stored.stored_rows(db(), stored.own_rescoring(db(), user(), rescoring_id))
    return download(f"rescored-{rescoring_id}.csv", rescored_csv(rows))


@blueprint.post("/rescored/<int:rescoring_id>/delete")
@allow(RESEARCHERS)
def delete(rescoring_id: int) -> ResponseReturnValue:
    if job_id := stored.own_rescoring(db(), user(), rescoring_id).job_id:
        cancel_job(db(), job_id)
    db().execute(deletion(Rescoring).filter_by(id=rescoring_id))
    return done("The result is deleted.", ".index")
