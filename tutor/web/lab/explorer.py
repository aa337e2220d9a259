"""The space explorer."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.errors import NotFound, TutorError
from tutor.files.documents import DOCUMENT_KINDS
from tutor.lab.spaces import explorer
from tutor.lab.workspace import spaces
from tutor.lab.workspace.spaces import OpenSpace
from tutor.web.context import db, installation, user
from tutor.web.forms import done, submit, typed
from tutor.web.lab.fields import sent_files
from tutor.web.rules import STAFF, allow

MAX_CHARACTERS = 100_000
MAX_OTHERS = 500
MAX_MATRIX_LINES = 40
TERMS_SHOWN, PASSAGES_SHOWN = 20, 5

blueprint = Blueprint("explorer", __name__, url_prefix="/lab/spaces")


def _lines(field: str, least: int, most: int) -> list[str]:
    lines = [each.strip() for each in typed(field).splitlines() if each.strip()]
    if not least <= len(lines) <= most:
        raise TutorError(f"Enter from {least} to {most} texts, one on each line.")
    return lines


def _nearest(opened: OpenSpace) -> dict[str, Any]:
    return {
        "terms": opened.space.neighbors(typed("text"), TERMS_SHOWN),
        "passages": opened.passages(db(), typed("text"), PASSAGES_SHOWN),
    }


def _one_to_many(opened: OpenSpace) -> dict[str, Any]:
    others = _lines("others", 1, MAX_OTHERS)
    cosines = explorer.one_to_many(opened.space, typed("text"), others, as_words=bool(typed("as_words")))
    ranked = sorted(zip(others, cosines, strict=True), key=lambda pair: -pair[1])
    # A text with no term has no direction, which is not a cosine of 0.
    has_terms = bool(opened.space.rows(typed("text")))
    pairs = [(text, cosine if has_terms and opened.space.rows(text) else None) for text, cosine in ranked]
    return {"pairs": sorted(pairs, key=lambda pair: pair[1] is None)}


def _matrix(opened: OpenSpace) -> dict[str, Any]:
    texts = _lines("text", 2, MAX_MATRIX_LINES)
    cosines = explorer.similarity_matrix(opened.space, texts, as_words=bool(typed("as_words")))
    known = cosines.diagonal() > 0  # A text with no term has no direction, which is not a cosine of 0.
    shown = [
        [each if first and second else None for each, second in zip(row, known, strict=True)]
        for row, first in zip(cosines.tolist(), known, strict=True)
    ]
    return {"texts": texts, "cosines": shown}


def _coherence(opened: OpenSpace) -> dict[str, Any]:
    return {"coherence": explorer.coherence(opened.space, typed("text"))}


TOOLS: dict[str, tuple[str, Callable[[OpenSpace], dict[str, Any]]]] = {
    "nearest": ("Nearest terms and passages", _nearest),
    "one-to-many": ("One to many", _one_to_many),
    "matrix": ("Similarity matrix", _matrix),
    "coherence": ("Coherence", _coherence),
}


@blueprint.route("", methods=["GET", "POST"])
@allow(STAFF)
def explore() -> ResponseReturnValue:
    tool = request.args.get("tool", "") if request.args.get("tool") in TOOLS else "nearest"
    key = request.values.get("space", spaces.PRIMER)

    def page(**found: Any) -> str:
        choices = spaces.space_choices(db(), user())
        return render_template("lab/explorer.html", tools=TOOLS, tool=tool, key=key, choices=choices, **found)

    def look() -> str:
        opened, text = (
            spaces.open_space(installation(), db(), user(), key),
            f"{typed('text')}\n{typed('others')}",
        )
        if not typed("text").strip():
            raise TutorError("Enter a text first.")
        if len(text) > MAX_CHARACTERS:
            raise TutorError(f"Keep the texts within {MAX_CHARACTERS:,} characters in all.")
        unknown = explorer.unknown_words(opened.space, text)
        return page(space=opened.space, unknown=unknown, **TOOLS[tool][1](opened))

    return submit(look, page)


@blueprint.route("/own", methods=["GET", "POST"])
@allow(STAFF)
def own() -> ResponseReturnValue:
    def build() -> ResponseReturnValue:
        job = spaces.request_space(db(), user(), typed("title"), sent_files("documents"), url_for(".own"))
        return redirect(url_for("jobs.show", job_id=job.id), 303)

    def page() -> str:
        return render_template(
            "lab/spaces.html", spaces=spaces.own_spaces(db(), user()), kinds=DOCUMENT_KINDS
        )

    return submit(build, page)


@blueprint.route("/own/<int:lab_space_id>/delete", methods=["GET", "POST"])
@allow(STAFF)
def delete(lab_space_id: int) -> ResponseReturnValue:
    if request.method == "POST":
        spaces.delete_space(db(), user(), lab_space_id)
        return done("The space is deleted.", ".own")
    if not (
        space := next((each for each in spaces.own_spaces(db(), user()) if each.id == lab_space_id), None)
    ):
        raise NotFound("space")
    loss = "You would need its documents to build it again."
    return render_template("lab/delete.html", title=space.title, loss=loss, back=url_for(".own"))
