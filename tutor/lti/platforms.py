"""Registering a platform, and finding the one that a launch comes from."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tutor.accounts.names import one_line
from tutor.errors import NotFound, TutorError
from tutor.lti.addresses import origin_of
from tutor.storage.models.lti import Platform

MAX_ID_LENGTH = 255


@dataclass(frozen=True)
class PlatformDetails:
    """This is a registration as an admin types it. A list has an item on each line."""

    name: str = ""
    issuer: str = ""
    client_id: str = ""
    deployment_ids: str = ""
    sites: str = ""
    login_url: str = ""
    token_url: str = ""
    keys_url: str = ""
    token_audience: str = ""


def details_of(platform: Platform) -> PlatformDetails:
    values = {name: getattr(platform, name) for name in PlatformDetails.__dataclass_fields__}
    return PlatformDetails(
        **{name: each if isinstance(each, str) else "\n".join(each) for name, each in values.items()}
    )


def all_platforms(session: Session) -> Sequence[Platform]:
    return session.scalars(select(Platform).order_by(Platform.name, Platform.id)).all()


def find_platform(session: Session, platform_id: int) -> Platform:
    if platform := session.get(Platform, platform_id):
        return platform
    raise NotFound("platform")


def launching_platform(session: Session, issuer: str, client_id: str) -> Platform:
    """Find the platform. It need not send its client id, unless its issuer is registered more than once."""
    found = select(Platform).where(Platform.issuer == issuer)
    platforms = session.scalars(found.where(Platform.client_id == client_id) if client_id else found).all()
    if len(platforms) > 1:
        raise TutorError("This platform is registered more than once, so it must send its client id.")
    if not platforms:
        raise TutorError(
            "This learning platform is not registered with the tutor. An admin can compare its issuer and"
            " client id with those under Learning platforms."
        )
    return platforms[0]


def save_platform(session: Session, platform: Platform, typed: PlatformDetails) -> None:
    """Check and store a registration. The issuer cannot change, as it is half of every user's identity."""
    platform.name = one_line(typed.name, "a name")
    platform.issuer = platform.issuer or _id(typed.issuer, "the issuer")
    platform.client_id = _id(typed.client_id, "the client id")
    deployments = typed.deployment_ids.replace(",", " ").split() or [""]
    platform.deployment_ids = [_id(each, "a deployment id") for each in deployments]
    platform.login_url = _url(typed.login_url, "The authentication address")
    platform.token_url = _url(typed.token_url, "The access token address")
    platform.keys_url = _url(typed.keys_url, "The public keys address")
    platform.token_audience = typed.token_audience.strip()
    platform.sites = [_url(each, "Each site") for each in typed.sites.replace(",", " ").split()]
    platform.key_set = platform.keys_fetched_at = None
    session.add(platform)
    try:
        session.flush()
    except IntegrityError:
        session.rollback()
        raise TutorError("That issuer and client id are registered already. Edit that platform.") from None


def _id(typed: str, what: str) -> str:
    if not (text := typed.strip()):
        raise TutorError(f"Enter {what}.")
    if len(text) > MAX_ID_LENGTH:
        raise TutorError(f"Keep {what} within {MAX_ID_LENGTH} characters.")
    return text


def _url(typed: str, what: str) -> str:
    if origin_of(url := typed.strip()) is None:
        raise TutorError(f"{what} must be a whole address that starts with https://.")
    return url
