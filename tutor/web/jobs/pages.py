"""A job's progress, for the user who asked for it."""

from flask import (
    Blueprint,
    flash,
    get_template_attribute,
    jsonify,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from tutor.accounts.access import own_upload
from tutor.errors import NotFound
from tutor.jobs.kinds import find_kind
from tutor.storage.jobs import cancel_job
from tutor.storage.models.system import Job
from tutor.web.context import db, user
from tutor.web.failures import wants_json
from tutor.web.rules import ACCOUNTS, allow
from tutor.web.transfer import download

blueprint = Blueprint("jobs", __name__, url_prefix="/jobs")


@blueprint.get("/<int:job_id>")
@allow(ACCOUNTS)
def show(job_id: int) -> ResponseReturnValue:
    job = _own_job(job_id)
    if wants_json():
        return jsonify(finished=job.finished, html=get_template_attribute("jobs/parts.html", "state")(job))
    result = job.result or {}
    onward = result.get("next") or job.return_to
    if job.status == "done" and onward and "upload_id" not in result:
        if "message" in result:
            flash(result["message"], "success")
        return redirect(onward, 303)
    return render_template("jobs/show.html", job=job, title=find_kind(job.kind).title, result=result)


@blueprint.post("/<int:job_id>/cancel")
@allow(ACCOUNTS)
def cancel(job_id: int) -> ResponseReturnValue:
    cancel_job(db(), _own_job(job_id).id)
    return redirect(url_for(".show", job_id=job_id), 303)


@blueprint.get("/<int:job_id>/file")
@allow(ACCOUNTS)
def file(job_id: int) -> ResponseReturnValue:
    upload = own_upload(db(), user(), (_own_job(job_id).result or {}).get("upload_id", ""))
    return download(upload.name, upload.data)


def shown_here(job: Job | None) -> Job | None:
    """Note that this page shows the job, so that the job's own page can lead back here after a cancel."""
    if job and not job.finished and not job.return_to:
        job.return_to = request.path
    return job


def _own_job(job_id: int) -> Job:
    job = db().get(Job, job_id)
    if job is None or job.owner_id != user().id:
        raise NotFound("task")
    return job
