"""What a platform fetches to add the tutor to itself."""

from flask import Response, current_app, jsonify, request, url_for

from tutor.lti.registration import (
    ToolAddresses,
    canvas_configuration,
    read_registration_link,
    register_site,
)
from tutor.web.context import db
from tutor.web.lti.framing import framed_page
from tutor.web.lti.launching import blueprint
from tutor.web.rules import EVERYONE, allow


@blueprint.get("/canvas.json")
@allow(EVERYONE)
def canvas() -> Response:
    return jsonify(canvas_configuration(_addresses()))


@blueprint.get("/register/<token>")
@allow(EVERYONE)
def register(token: str) -> Response:
    """The platform opens this in a frame, which has no session. An admin's token stands in for one."""
    link = read_registration_link(str(current_app.secret_key), token)
    asked = (request.args.get(name, "") for name in ("openid_configuration", "registration_token"))
    platform = register_site(db(), link, _addresses(), *asked)
    db().commit()
    return framed_page("lti/registered.html", [link.site], platform=platform, site=link.site)


def _addresses() -> ToolAddresses:
    names = ("launch", "login", "deep_link", "keys")
    return ToolAddresses(**{name: url_for(f"lti.{name}", _external=True) for name in names})
