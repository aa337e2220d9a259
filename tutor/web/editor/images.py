"""This route serves the images in questions."""

from flask import Blueprint, Response

from tutor.authoring.images import find_image
from tutor.web.context import db
from tutor.web.rules import EVERYONE, allow

CACHE_SECONDS = 30 * 24 * 3600

blueprint = Blueprint("images", __name__)


@blueprint.get("/images/<token>")
@allow(EVERYONE)
def show(token: str) -> Response:
    image = find_image(db(), token)
    headers = {
        "Cache-Control": f"private, max-age={CACHE_SECONDS}, immutable",
        "Content-Security-Policy": "default-src 'none'; sandbox",
    }
    return Response(image.data, mimetype=image.media_type, headers=headers)
