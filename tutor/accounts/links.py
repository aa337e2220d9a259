"""Invitations and password resets. A link works once, and only its hash is stored."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tutor.accounts.authority import has_charge_of
from tutor.accounts.consent import end_consents
from tutor.accounts.credentials import new_password_hash, set_password
from tutor.accounts.names import one_line
from tutor.accounts.staff import new_staff, staff_role, store_staff
from tutor.errors import NotFound, TutorError
from tutor.storage.models.base import now
from tutor.storage.models.classes import Enrolment
from tutor.storage.models.users import AccountLink, Role, User, new_token, token_digest

INVITATION_DAYS = 14
RESET_DAYS = 2


class DeadLink(NotFound):
    def __init__(self, way_on: str = "Ask for a new one.") -> None:
        TutorError.__init__(self, f"This link has been used, has expired or is incomplete. {way_on}")


def invite(session: Session, admin: User, role: str, note: str = "") -> str:
    """Return the path of a link that makes one staff account."""
    link = AccountLink(role=staff_role(role), note=one_line(note, "the note", required=False), issuer=admin)
    return f"/invitation/{_issue(session, link, INVITATION_DAYS)}"


def open_invitations(session: Session) -> Sequence[AccountLink]:
    unused = select(AccountLink).where(AccountLink.role.is_not(None), AccountLink.expires_at > now())
    return session.scalars(unused.order_by(AccountLink.id)).all()


def revoke_link(session: Session, link_id: int) -> None:
    session.execute(delete(AccountLink).where(AccountLink.id == link_id))


def invited_role(session: Session, token: str) -> Role:
    if role := _live_link(session, token).role:
        return role
    raise DeadLink


def accept_invitation(session: Session, token: str, name: str, username: str, password: str) -> User:
    user = new_staff(invited_role(session, token), name, username, password)
    _use_up(session, token)
    return store_staff(session, user)


def reset_refusal(session: Session, issuer: User | None, user: User) -> str:
    """Say why the issuer may not reset this password, or return a blank. The command line has no issuer."""
    if user.placeholder:
        return "This student has not joined yet, and so has no password. Give them the class code."
    if user.login is None:
        return "This account has no password. Its owner signs in through the learning platform."
    if issuer and not has_charge_of(session, issuer, user):
        return "This account also has work or classes that are not yours, so only an admin can reset it."
    return ""


def issue_reset(session: Session, issuer: User | None, user: User) -> str:
    """Return the path of a link that sets a new password. It replaces any earlier one."""
    if refusal := reset_refusal(session, issuer, user):
        raise TutorError(refusal)
    session.execute(delete(AccountLink).where(AccountLink.user_id == user.id))
    return f"/reset/{_issue(session, AccountLink(user=user, issuer=issuer), RESET_DAYS)}"


def account_to_reset(session: Session, token: str) -> User:
    link = _live_link(session, token)
    # The student may have joined someone else's class since the link was made.
    if link.user is None or reset_refusal(session, link.issuer, link.user):
        raise DeadLink
    return link.user


def reset_password(session: Session, token: str, password: str) -> User:
    user = account_to_reset(session, token)
    password_hash = new_password_hash(user, password)
    issuer_id = _live_link(session, token).issuer_id
    _use_up(session, token)
    if issuer_id:  # Whoever made the link can use it, and must not find out what the student chose.
        end_consents(session, Enrolment.user_id == user.id)
    set_password(session, user, password_hash)
    return user


def _issue(session: Session, link: AccountLink, days: int) -> str:
    token = new_token()
    link.token_hash, link.expires_at = token_digest(token), now() + timedelta(days=days)
    session.add(link)
    session.execute(delete(AccountLink).where(AccountLink.expires_at < now()))
    return token


def _live_link(session: Session, token: str) -> AccountLink:
    live = select(AccountLink).where(
        AccountLink.token_hash == token_digest(token), AccountLink.expires_at > now()
    )
    if link := session.scalar(live):
        return link
    raise DeadLink


def _use_up(session: Session, token: str) -> None:
    """Delete the link. If two requests bring it at once, one of them gets `DeadLink`."""
    deletion = delete(AccountLink).where(AccountLink.token_hash == token_digest(token))
    if not session.scalar(deletion.returning(AccountLink.id)):
        raise DeadLink
