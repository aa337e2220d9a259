"""Our signing key, and each platform's public keys. Both are kept in the database."""

from datetime import timedelta
from typing import Any

from jwcrypto.jwk import JWK
from pydantic import BaseModel, ValidationError
from pylti1p3.registration import Registration
from sqlalchemy.orm import Session

from tutor.lti.addresses import PlatformRequests, Unreachable
from tutor.storage.database import insert_if_absent
from tutor.storage.models.base import Json, now
from tutor.storage.models.lti import Platform
from tutor.storage.models.system import Setting

KEYS_TRUSTED_FOR = timedelta(minutes=10)
"""A key that the platform has withdrawn may still be accepted for this long."""
MIN_FETCH_INTERVAL = timedelta(seconds=5)
"""Keys are fetched at most this often, because anyone can send tokens that name an unknown key."""

_SIGNING_KEY_SETTING = "lti-key"


class _KeySet(BaseModel):
    keys: list[dict[str, Any]]


def own_key_set(session: Session) -> Json:
    return {"keys": [Registration.get_jwk(_own_key(session).export_to_pem().decode())]}


def signing_registration(session: Session, platform: Platform) -> Registration:
    """Gather what the library needs in order to sign a message to this platform."""
    key = _own_key(session)
    return (
        Registration()
        .set_issuer(platform.issuer)
        .set_client_id(platform.client_id)
        .set_auth_token_url(platform.token_url)
        .set_auth_audience(platform.token_audience)
        .set_tool_private_key(key.export_to_pem(private_key=True, password=None).decode())
        .set_tool_public_key(key.export_to_pem().decode())
    )


def refresh_keys(session: Session, platform: Platform, older_than: timedelta) -> bool:
    """Fetch and commit the platform's keys if ours are that old. Returns whether it did."""
    if platform.keys_fetched_at and now() - platform.keys_fetched_at < older_than:
        return False
    with PlatformRequests(platform) as requests:
        reply = requests.get(platform.keys_url)
    try:
        platform.key_set = _KeySet.model_validate_json(reply.content).model_dump()
    except ValidationError:
        raise Unreachable(
            f"{platform.name} did not give its public keys (HTTP {reply.status_code}). Try again, or ask an"
            " admin to check their address."
        ) from None
    platform.keys_fetched_at = now()
    session.commit()
    return True


def _own_key(session: Session) -> JWK:
    """Return our signing key, which is made and committed on first use."""
    if session.get(Setting, _SIGNING_KEY_SETTING) is None:
        made = JWK.generate(kty="RSA", size=2048).export_private()
        insert_if_absent(session, Setting, key=_SIGNING_KEY_SETTING, value=made)
        session.commit()
    return JWK.from_json(session.get_one(Setting, _SIGNING_KEY_SETTING).value)
