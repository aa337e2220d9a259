"""Registering learning platforms."""

from dataclasses import asdict, fields

from flask import Blueprint, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.lti.platforms import PlatformDetails, all_platforms, details_of, find_platform, save_platform
from tutor.lti.registration import registration_link_token
from tutor.storage.models.lti import Platform
from tutor.web.context import db
from tutor.web.forms import done, submit, typed
from tutor.web.rules import ADMINS, allow
from tutor.web.stale_forms import StoredFields

blueprint = Blueprint("lti_admin", __name__, url_prefix="/admin/platforms")


@blueprint.get("")
@allow(ADMINS)
def platforms() -> str:
    return render_template("lti/platforms.html", platforms=all_platforms(db()))


@blueprint.post("")
@allow(ADMINS)
def invite() -> ResponseReturnValue:
    def act() -> str:
        token = registration_link_token(str(current_app.secret_key), typed("site"))
        link = url_for("lti.register", token=token, _external=True)
        return render_template("lti/platforms.html", platforms=all_platforms(db()), link=link)

    return submit(act, platforms)


@blueprint.route("/new", methods=["GET", "POST"])
@allow(ADMINS)
def add() -> ResponseReturnValue:
    return _form(None)


@blueprint.route("/<int:platform_id>", methods=["GET", "POST"])
@allow(ADMINS)
def edit(platform_id: int) -> ResponseReturnValue:
    return _form(find_platform(db(), platform_id))


@blueprint.route("/<int:platform_id>/remove", methods=["GET", "POST"])
@allow(ADMINS)
def remove(platform_id: int) -> ResponseReturnValue:
    platform = find_platform(db(), platform_id)

    def act() -> ResponseReturnValue:
        db().delete(platform)
        return done(f"{platform.name} is removed.", ".platforms")

    return submit(act, lambda: render_template("lti/remove.html", platform=platform))


def _form(platform: Platform | None) -> ResponseReturnValue:
    saved = asdict(details_of(platform)) if platform else {}
    stored = StoredFields(**{name: (f"the {name.replace('_', ' ')}", value) for name, value in saved.items()})

    def typed_details() -> PlatformDetails:
        return PlatformDetails(**{each.name: typed(each.name) for each in fields(PlatformDetails)})

    def act() -> ResponseReturnValue:
        stored.merge_into_form()
        save_platform(db(), platform or Platform(), typed_details())
        return done("The platform is saved.", ".platforms")

    def page() -> str:
        details = details_of(platform) if platform and request.method != "POST" else typed_details()
        return render_template("lti/platform.html", platform=platform, details=details, stored=stored)

    return submit(act, page)
