"""Daily review: what a student remembers, and the refreshers that bring fading ideas back."""

from datetime import date
from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.classroom.daily.aiming import AimedDialogue
from tutor.classroom.daily.refreshers import begin_refresher, own_refresher, take_refresher_turn
from tutor.classroom.daily.schedule import Schedule
from tutor.classroom.daily.tally import StrengthCounts
from tutor.classroom.student.coursework import Coursework
from tutor.storage.models.refreshers import Refresher
from tutor.web.context import db, installation, user
from tutor.web.protection import limiter
from tutor.web.rules import LEARNERS, allow
from tutor.web.student.chat import TURNS_A_MINUTE, respond

blueprint = Blueprint("daily", __name__, url_prefix="/daily")


@blueprint.get("")
@allow(LEARNERS)
def overview() -> str:
    return render_template("daily/overview.html", schedule=_schedule(), no_ideas=StrengthCounts())


@blueprint.post("")
@allow(LEARNERS)
def start() -> ResponseReturnValue:
    """Go to the next refresher of today's round, or with `more` to the next of any that are due."""
    schedule = _schedule()
    subjects = schedule.due if request.form.get("more") else schedule.round.subjects
    if not subjects:
        return redirect(url_for(".overview"), 303)
    return redirect(url_for(".show", refresher_id=begin_refresher(db(), subjects[0]).id), 303)


@blueprint.get("/<int:refresher_id>")
@allow(LEARNERS)
def show(refresher_id: int) -> str:
    return _page(own_refresher(db(), user(), refresher_id))


@blueprint.post("/<int:refresher_id>")
@limiter.limit(f"{TURNS_A_MINUTE}/minute")
@allow(LEARNERS)
def send(refresher_id: int) -> ResponseReturnValue:
    refresher = own_refresher(db(), user(), refresher_id)
    take = partial(take_refresher_turn, installation(), db(), refresher)
    return respond(AimedDialogue(refresher), take, partial(_page, refresher))


def from_today(day: date, today: date) -> str:
    days = (day - today).days
    return "today" if days <= 0 else "tomorrow" if days == 1 else f"in {days} days"


def _schedule() -> Schedule:
    return Schedule(db(), user(), Coursework(db(), user()))


def _page(refresher: Refresher, typed: str = "", problem: str = "") -> str:
    dialogue = AimedDialogue(refresher)
    return render_template("daily/refresher.html", dialogue=dialogue, typed=typed, problem=problem)
