"""Signing in and out, joining a class, and the links that make or recover an account."""

import re

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from tutor.accounts import credentials, links
from tutor.accounts.passwords import MIN_PASSWORD_LENGTH
from tutor.accounts.setup import check_setup_token, create_first_admin, has_admin
from tutor.classroom.classes.joining import asks_for_id, class_with_code, join_by_name, join_class
from tutor.classroom.moving_work import adopt_guest, guest_has_work
from tutor.errors import TutorError
from tutor.storage.models.classes import SchoolClass
from tutor.storage.models.users import User
from tutor.web import context
from tutor.web.accounts.guessing import failed, limit_guesses, limit_password_changes
from tutor.web.context import db, user, visitor
from tutor.web.failures import failure
from tutor.web.forms import done, offered, submit, typed
from tutor.web.rules import ACCOUNTS, EVERYONE, INSTRUCTORS, STAFF, allow, caller

# Browsers read a backslash as a slash and drop tabs and line breaks, so those could lead off the site.
_OWN_PATH = re.compile(r"/(?!/)[^\x00-\x1f\x7f\\]*")

blueprint = Blueprint("accounts", __name__)
blueprint.context_processor(lambda: {"shortest_password": MIN_PASSWORD_LENGTH})


@blueprint.route("/sign-in", methods=["GET", "POST"])
@limit_guesses()
@allow(EVERYONE)
def sign_in() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        account = credentials.authenticate(db(), typed("name"), typed("password"))
        _enter(account)
        wanted = request.args.get("next", "")
        return redirect(wanted if _OWN_PATH.fullmatch(wanted) else url_for(_landing(account)), 303)

    def page() -> str:
        return render_template("accounts/sign_in.html", set_up=has_admin(db()), guest_work=_has_guest_work())

    return submit(act, page)


@blueprint.post("/sign-out")
@allow(ACCOUNTS)
def sign_out() -> ResponseReturnValue:
    credentials.end_sessions(user())  # A copy of the cookie would otherwise work for ever.
    session.clear()
    return done("You are signed out.", ".sign_in")


@blueprint.get("/form-token")
@allow(STAFF)
def form_token() -> ResponseReturnValue:
    """Give a fresh CSRF token to a page that was opened before its user signed out and in again."""
    return {"token": generate_csrf()}


@blueprint.route("/join", methods=["GET", "POST"])
@limit_guesses(
    lambda response: response.status_code == 303 or failed(response)
)  # A miss here makes an account.
@allow(EVERYONE)
def join() -> ResponseReturnValue:
    if not (code := request.args.get("code")):
        return render_template("accounts/code.html")
    try:
        school_class = class_with_code(db(), code)
    except TutorError as error:
        flash(str(error), "error")
        return render_template("accounts/code.html"), 422

    def page() -> str:
        return render_template(
            "accounts/join.html",
            school_class=school_class,
            asks_for_id=asks_for_id(db(), school_class),
            guest_work=_has_guest_work(),
        )

    return submit(lambda: _join(school_class), page)


@blueprint.route("/account", methods=["GET", "POST"])
@limit_password_changes
@allow(ACCOUNTS)
def account() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        credentials.change_password(db(), user(), typed("current"), typed("password"))
        _enter(user())
        return done("Your password is changed, and other browsers are signed out.", ".account")

    more = offered(("consent.show", "Taking part in research"), ("tokens.index", "API tokens"))
    return submit(act, lambda: render_template("accounts/account.html", account=user(), more=more))


@blueprint.route("/setup/<token>", methods=["GET", "POST"])
@allow(EVERYONE)
def setup(token: str) -> ResponseReturnValue:
    check_setup_token(db(), token)
    return submit(
        lambda: _welcome(create_first_admin(db(), token, *_staff_details())),
        lambda: render_template("accounts/new_staff.html", role="admin", first=True),
    )


@blueprint.route("/invitation/<token>", methods=["GET", "POST"])
@allow(EVERYONE)
def invitation(token: str) -> ResponseReturnValue:
    role = links.invited_role(db(), token)
    return submit(
        lambda: _welcome(links.accept_invitation(db(), token, *_staff_details())),
        lambda: render_template("accounts/new_staff.html", role=role, first=False),
    )


@blueprint.route("/reset/<token>", methods=["GET", "POST"])
@allow(EVERYONE)
def reset(token: str) -> ResponseReturnValue:
    owner = links.account_to_reset(db(), token)

    def act() -> ResponseReturnValue:
        _enter(links.reset_password(db(), token, typed("password")))
        return done("Your password is changed, and you are signed in.", _landing(owner))

    return submit(act, lambda: render_template("accounts/reset.html", account=owner))


@blueprint.errorhandler(429)
def _too_many_tries(_: Exception) -> ResponseReturnValue:
    way_on = "Wait a minute and try again; after many tries, an hour. A reset link works at once."
    return failure(429, "Too many tries", way_on)


def _join(school_class: SchoolClass) -> ResponseReturnValue:
    message = f"You are in {school_class.name}."
    if caller() in ACCOUNTS:
        join_class(db(), school_class, user(), typed("student_number"))
        return done(message, "study.home")
    student, is_new = join_by_name(
        db(), school_class, typed("name"), typed("password"), typed("student_number")
    )
    _enter(student)
    if is_new:
        return done(
            f"{message} Next time, sign in with your name, {student.name}, and your password.", "study.home"
        )
    return done(f"{message} You already had an account with this name and password.", "study.home")


def _enter(account: User) -> None:
    if caller() == "guest" and typed("keep_guest_work"):
        adopt_guest(db(), user(), account)
    db().commit()
    session.clear()
    context.sign_in(account)


def _welcome(account: User) -> ResponseReturnValue:
    _enter(account)
    return done(f"Welcome. Your username is {account.login}.", _landing(account))


def _staff_details() -> tuple[str, str, str]:
    return typed("name"), typed("username"), typed("password")


def _landing(account: User) -> str:
    if account.role == "researcher":
        return "lab.home"
    return "classes.index" if account.role in INSTRUCTORS else "study.home"


def _has_guest_work() -> bool:
    guest = visitor()
    return guest is not None and guest.role == "guest" and guest_has_work(db(), guest)
