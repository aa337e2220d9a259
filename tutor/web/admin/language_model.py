"""Connecting a language model, and its use."""

from flask import flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from tutor.classroom.language_model import budget, connection
from tutor.classroom.language_model.clients import installed_client
from tutor.classroom.second_opinions.asking import SECONDS_IN_A_TURN
from tutor.classroom.second_opinions.courses import advised_courses, opinions_owed
from tutor.errors import TutorError
from tutor.llm.endpoint import AT_ONCE, MOST_AT_ONCE, endpoint_from_environment
from tutor.matchers.llm.trial import try_out
from tutor.web.admin.pages import blueprint
from tutor.web.context import db, installation
from tutor.web.forms import done, submit, typed
from tutor.web.rules import ADMINS, allow


@blueprint.route("/language-model", methods=["GET", "POST"])
@allow(ADMINS)
def language_model() -> ResponseReturnValue:
    def save() -> ResponseReturnValue:
        before = connection.saved_endpoint(db())
        key = typed("key").strip() or ("" if typed("no_key") else None)
        connection.save_endpoint(
            db(), typed("url"), typed("model"), key, _whole_number("at_once", "calls at once")
        )
        after = connection.saved_endpoint(db())
        if key is None and before and before.key and after and not after.key:
            flash(
                "The address changed, so the key was removed. Enter one if the new address needs it.",
                "warning",
            )
        return done("Saved. Test the connection next.", ".language_model")

    return submit(save, _page)


@blueprint.post("/language-model/test")
@allow(ADMINS)
def test_language_model() -> ResponseReturnValue:
    def test() -> ResponseReturnValue:
        if not (client := installed_client(installation().database)):
            raise TutorError("Save an address and a model first.")
        db().commit()  # No transaction stays open during the wait.
        trial = try_out(client)
        seconds = trial.usage.seconds / trial.usage.requests
        if trial.judged_rightly:
            flash(
                f"It works. The model judged two sample answers rightly, in {seconds:.1f} seconds each.",
                "success",
            )
        else:
            flash(
                "The connection works, but the model misjudged an easy sample answer. Do not grade with it.",
                "warning",
            )
        if seconds > SECONDS_IN_A_TURN:
            flash(
                f"A turn waits only {SECONDS_IN_A_TURN:g} seconds. Test again once the model has loaded.",
                "warning",
            )
        return redirect(url_for(".language_model"), 303)

    return submit(test, _page)


@blueprint.post("/language-model/budget")
@allow(ADMINS)
def set_token_budget() -> ResponseReturnValue:
    def save() -> ResponseReturnValue:
        budget.save_daily_budget(db(), _whole_number("tokens", "tokens a day"))
        return done("The budget is saved.", ".language_model")

    return submit(save, _page)


@blueprint.post("/language-model/remove")
@allow(ADMINS)
def remove_language_model() -> ResponseReturnValue:
    connection.remove_endpoint(db())
    return done("The saved address, model and key are removed.", ".language_model")


def _whole_number(field: str, what: str) -> int:
    text = typed(field).strip()
    if not (text.isdecimal() and len(text) <= 12):
        raise TutorError(f"Give the {what} as a whole number, of up to 12 digits.")
    return int(text)


def _page() -> str:
    return render_template(
        "admin/language_model.html",
        saved=connection.saved_endpoint(db()),
        from_environment=endpoint_from_environment(),
        at_once=AT_ONCE,
        most_at_once=MOST_AT_ONCE,
        budget=budget.daily_budget(db()),
        today=budget.tokens_today(db()),
        days=budget.recent_use(db()),
        courses=advised_courses(db()),
        owed=opinions_owed(db()),
    )
