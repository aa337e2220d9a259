"""Invitations and accounts."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import func, select

from tutor.accounts import links, staff
from tutor.classroom.classes.manage import classes_with
from tutor.privacy.erasure import erase_account
from tutor.privacy.personal_data import export_account
from tutor.privacy.sheet_rows import loose_rows
from tutor.web.context import db, user
from tutor.web.forms import done, full_url, offered, show_once, shown_once, submit, typed
from tutor.web.paging import fetched_page
from tutor.web.rules import ADMINS, allow
from tutor.web.transfer import download

blueprint = Blueprint("admin", __name__, url_prefix="/admin")
blueprint.context_processor(lambda: {"roles": [(role, role.capitalize()) for role in staff.STAFF_ROLES]})


@blueprint.app_template_global()
def admin_tabs() -> list[tuple[str, str]]:
    return offered(
        ("admin.home", "Staff"),
        ("admin.invitations", "Invitations"),
        ("admin.students", "Students"),
        ("lti_admin.platforms", "Learning platforms"),
        ("admin.language_model", "Language model"),
    )


@blueprint.get("")
@allow(ADMINS)
def home() -> str:
    return _accounts_page(of_staff=True)


@blueprint.get("/students")
@allow(ADMINS)
def students() -> str:
    return _accounts_page(of_staff=False)


@blueprint.route("/invitations", methods=["GET", "POST"])
@allow(ADMINS)
def invitations() -> ResponseReturnValue:
    def page() -> str:
        waiting = links.open_invitations(db())
        return render_template(
            "admin/invitations.html", link=shown_once(), waiting=waiting, days=links.INVITATION_DAYS
        )

    def invite() -> ResponseReturnValue:
        return show_once(full_url(links.invite(db(), user(), typed("role"), typed("note"))), ".invitations")

    return submit(invite, page)


@blueprint.post("/invitations/<int:link_id>/revoke")
@allow(ADMINS)
def revoke(link_id: int) -> ResponseReturnValue:
    links.revoke_link(db(), link_id)
    return done("The invitation no longer works.", ".invitations")


@blueprint.get("/accounts/<int:user_id>")
@allow(ADMINS)
def account(user_id: int) -> str:
    return _account_page(user_id)


@blueprint.post("/accounts/<int:user_id>/role")
@allow(ADMINS)
def change_role(user_id: int) -> ResponseReturnValue:
    staff.change_role(db(), user(), staff.find_account(db(), user_id), typed("role"))
    return done("The role is changed.", ".account", user_id=user_id)


@blueprint.post("/accounts/<int:user_id>/reset")
@allow(ADMINS)
def reset(user_id: int) -> ResponseReturnValue:
    path = links.issue_reset(db(), user(), staff.find_account(db(), user_id))
    return show_once(full_url(path), ".account", user_id=user_id)


@blueprint.get("/accounts/<int:user_id>/data.json")
@allow(ADMINS)
def export(user_id: int) -> Response:
    found = staff.find_account(db(), user_id)
    return download(f"{found.name} data.json", export_account(db(), user(), found))


@blueprint.route("/accounts/<int:user_id>/erase", methods=["GET", "POST"])
@allow(ADMINS)
def erase(user_id: int) -> ResponseReturnValue:
    found = staff.find_account(db(), user_id)

    def act() -> ResponseReturnValue:
        erase_account(db(), user(), found, request.form.getlist("rows", int))
        return done("The account is erased.", ".students" if found.role == "student" else ".home")

    def page() -> str:
        return render_template("admin/erase.html", account=found, loose=loose_rows(db(), user(), found))

    return submit(act, page)


def _accounts_page(*, of_staff: bool) -> str:
    found = staff.accounts(staff=of_staff, search=request.args.get("search", ""))
    total = db().scalar(select(func.count()).select_from(found.subquery())) or 0
    page = fetched_page(total, lambda offset, limit: db().scalars(found.offset(offset).limit(limit)).all())
    return render_template("admin/accounts.html", page=page, of_staff=of_staff)


def _account_page(user_id: int) -> str:
    found = staff.find_account(db(), user_id)
    return render_template(
        "admin/account.html",
        account=found,
        classes=classes_with(db(), found),
        refusal=links.reset_refusal(db(), user(), found),
        link=shown_once(),
        days=links.RESET_DAYS,
    )
