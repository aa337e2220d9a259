"""The page on which staff make and revoke their API tokens."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from tutor.accounts.api_tokens import issue_token, revoke_token, tokens_of
from tutor.web.context import db, user
from tutor.web.forms import done, show_once, shown_once, submit, typed
from tutor.web.rules import STAFF, allow

blueprint = Blueprint("tokens", __name__, url_prefix="/account/tokens")


@blueprint.route("", methods=["GET", "POST"])
@allow(STAFF)
def index() -> ResponseReturnValue:
    def page() -> str:
        return render_template("api/tokens.html", tokens=tokens_of(db(), user()), token=shown_once())

    return submit(lambda: show_once(issue_token(db(), user(), typed("name")), ".index"), page)


@blueprint.post("/<int:token_id>/revoke")
@allow(STAFF)
def revoke(token_id: int) -> ResponseReturnValue:
    revoke_token(db(), user(), token_id)
    return done("The token is revoked.", ".index")
