"""Where a student opts in to research, and withdraws."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from tutor.accounts import consent
from tutor.privacy.erasure import commit_erasure
from tutor.web.context import db, user, visitor
from tutor.web.forms import done
from tutor.web.rules import Caller, allow

STUDENTS: tuple[Caller, ...] = ("student",)

blueprint = Blueprint("consent", __name__, url_prefix="/research")


@blueprint.get("")
@allow(STUDENTS)
def show() -> str:
    classes = consent.research_classes(db(), user())
    of_admins = {each.id for each, _ in classes if consent.is_taught_by_admin(db(), each.id)}
    return render_template("consent/show.html", classes=classes, of_admins=of_admins)


@blueprint.post("/<int:class_id>/opt-in")
@allow(STUDENTS)
def opt_in(class_id: int) -> ResponseReturnValue:
    consent.opt_in(db(), user(), class_id)
    return done("Thank you. You can withdraw here at any time.", ".show")


@blueprint.post("/<int:class_id>/withdraw")
@allow(STUDENTS)
def withdraw(class_id: int) -> ResponseReturnValue:
    consent.withdraw(db(), user(), class_id)
    commit_erasure(db(), all_replies=False)  # The lab sends no dialogue to a language model.
    return done("You have withdrawn. Your answers have left the research samples and results here.", ".show")


def is_asked_about_research() -> bool:
    """Tell whether to mention research. It ignores the student's choice, as others may see their screen."""
    account = visitor()
    return bool(account and account.role == "student" and consent.research_classes(db(), account))
