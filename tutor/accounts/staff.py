"""Staff accounts, and what an admin does with accounts."""

from sqlalchemy import Select, delete, or_, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tutor.accounts.names import chosen_username, one_line, username_key
from tutor.accounts.passwords import hash_password
from tutor.errors import NotFound, TutorError
from tutor.storage.models.lti import Identity
from tutor.storage.models.users import AccountLink, Role, User

STAFF_ROLES: tuple[Role, ...] = ("instructor", "researcher", "admin")


def staff_role(typed: str) -> Role:
    for role in STAFF_ROLES:
        if role == typed:
            return role
    raise TutorError(f"Choose a role: {', '.join(STAFF_ROLES)}.")


def new_staff(role: Role, name: str, username: str, password: str) -> User:
    """Return an account that is not yet stored. Hashing is slow, so call this before any write."""
    name, login = one_line(name, "your name"), chosen_username(username)
    return User(role=role, name=name, login=login, password_hash=hash_password(password, name, login))


def store_staff(session: Session, user: User) -> User:
    session.add(user)
    try:
        session.flush()
    except IntegrityError:
        session.rollback()
        raise TutorError("That username is taken. Choose another.") from None
    return user


def accounts(*, staff: bool, search: str = "") -> Select[User]:
    found = select(User).where(User.role.in_(STAFF_ROLES if staff else ["student"]), ~User.placeholder)
    if search := search.strip():
        found = found.where(
            or_(*(each.icontains(search, autoescape=True) for each in (User.name, User.login)))
        )
    return found.order_by(User.name, User.id)


def find_account(session: Session, user_id: int) -> User:
    user = session.get(User, user_id)
    if user is None or user.role == "guest" or user.placeholder:
        raise NotFound("account")
    return user


def account_to_recover(session: Session, username: str | None) -> User:
    """Return the account with this username, or else the only admin."""
    admins = session.scalars(select(User).where(User.role == "admin").order_by(User.login)).all()
    if username is None and len(admins) == 1:
        return admins[0]
    if username and (user := session.scalar(select(User).where(User.login == username_key(username)))):
        return user
    cause = f"No account has the username {username!r}." if username else "Name the account to reset."
    raise TutorError(
        f"{cause} The admins are: {', '.join(each.login or each.name for each in admins) or 'none'}."
    )


def change_role(session: Session, admin: User, user: User, typed_role: str) -> None:
    """Change a colleague's role. Nobody can change their own, so an admin always remains."""
    if user.id == admin.id:
        raise TutorError("You cannot change your own role. Ask another admin.")
    if user.role not in STAFF_ROLES:
        raise TutorError("A student cannot become staff, as their instructor can reset their password.")
    if user.role != (role := staff_role(typed_role)):
        if role != "instructor" and session.scalar(select(Identity.user_id).filter_by(user_id=user.id)):
            raise TutorError(
                f"This account signs in through a learning platform, which cannot sign in the role of {role}."
                " Send its owner an invitation to a second account."
            )
        user.role = role
        session.execute(delete(AccountLink).where(AccountLink.issuer_id == user.id))
