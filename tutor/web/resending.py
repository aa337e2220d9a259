"""A staff form that is sent twice, by a double click or a retry, is acted on once."""

import hashlib
from collections.abc import Callable
from copy import deepcopy
from datetime import timedelta
from typing import Any

from flask import Flask, flash, redirect, request, session
from sqlalchemy import delete
from sqlalchemy.exc import IntegrityError
from werkzeug import Response
from werkzeug.datastructures import FileStorage

from tutor.storage.models.base import now
from tutor.storage.models.system import Submission
from tutor.storage.models.users import new_token, token_digest
from tutor.web.context import db, user

REMEMBERED_FOR = timedelta(days=1)


def act_once(view: Callable[[], Any]) -> Any:
    """Run the view unless this form was acted on. If two requests race, one's transaction is rolled back."""
    if request.method != "POST" or not request.form.get("form_id"):
        return view()
    files = [(each.filename, _checksum(each)) for _, each in request.files.items(multi=True)]
    key = token_digest(ascii((user().id, request.full_path, list(request.form.lists()), files)))
    if earlier := db().get(Submission, key):
        return _done_already(earlier)
    cookie = deepcopy(dict(session))
    response = view()
    if not (isinstance(response, Response) and response.status_code == 303):
        return response
    db().execute(delete(Submission).where(Submission.created_at < now() - REMEMBERED_FOR))
    db().add(Submission(key=key, location=response.location))
    try:
        db().flush()
    except IntegrityError:
        db().rollback()
        session.clear()  # Its messages would tell of what has just been rolled back.
        session.update(cookie)
        return _done_already(db().get_one(Submission, key))
    return response


def _checksum(file: FileStorage) -> str:
    """Tell a corrected file from the last one of its name, since Back can bring up the very same form."""
    digest = hashlib.sha256()
    while block := file.stream.read(2**20):
        digest.update(block)
    file.stream.seek(0)
    return digest.hexdigest()


def _done_already(earlier: Submission) -> Response:
    flash("That form was sent twice, and was acted on once.", "success")
    return redirect(earlier.location, 303)


def register(app: Flask) -> None:
    app.add_template_global(new_token, "new_form_id")
