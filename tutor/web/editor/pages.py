"""The editor's pages share this blueprint and these helpers."""

from typing import Any

from flask import Blueprint, render_template

from tutor.accounts.access import managed_course
from tutor.authoring.publishing import DraftStatus
from tutor.storage.models.courses import StoredCourse
from tutor.web.context import db, user
from tutor.web.forms import typed

SAVED = "Saved in the draft. It takes effect when you publish."

blueprint = Blueprint("editor", __name__, url_prefix="/studio")


def own_course(slug: str) -> StoredCourse:
    return managed_course(db(), user(), slug)


def course_page(template: str, course: StoredCourse, status: DraftStatus | None = None, **values: Any) -> str:
    """Render a page under the course's title and tabs."""
    status = status or DraftStatus.of(db(), course)
    return render_template(f"editor/{template}.html", course=course, status=status, **values)


def chosen_action() -> tuple[str, str]:
    """Return the verb of the button that was pressed, and what it is to be done to."""
    verb, _, subject = typed("action").partition(" ")
    return verb, subject
