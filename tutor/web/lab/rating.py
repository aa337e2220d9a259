"""A rater's page. The personal link stands in for an account."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.lab.rating.design import Design
from tutor.lab.rating.raters import position_of, rate, rater_with
from tutor.web.context import db, visitor
from tutor.web.rules import EVERYONE, allow

blueprint = Blueprint("rating", __name__, url_prefix="/rate")


@blueprint.get("/<token>")
@allow(EVERYONE)
def show(token: str) -> str:
    rater = rater_with(db(), token, visitor())
    place = position_of(db(), rater, request.args.get("answer", type=int))
    design = Design.model_validate(rater.sample.design)
    return render_template("lab/rate.html", rater=rater, place=place, design=design, token=token)


@blueprint.post("/<token>/<int:item_id>")
@allow(EVERYONE)
def save(token: str, item_id: int) -> ResponseReturnValue:
    rate(db(), rater_with(db(), token, visitor()), item_id, request.form["point"] or None)
    return redirect(url_for(".show", token=token), 303)
