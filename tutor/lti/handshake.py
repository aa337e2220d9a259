"""The OpenID Connect exchange that proves who is launching.

The library checks the message. State and nonce are checked here, since it would accept each more than once
and would not tie one to the other. So are the token's audience and times, which it checks only in part.
"""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

import jwt
from jwcrypto.common import JWException
from pydantic import ValidationError
from pylti1p3.exception import LtiException, LtiKeyException
from pylti1p3.message_launch import MessageLaunch
from pylti1p3.tool_config.dict import ToolConfDict
from sqlalchemy import delete
from sqlalchemy.orm import Session

from tutor.errors import TutorError
from tutor.lti.claims import Claims
from tutor.lti.keys import KEYS_TRUSTED_FOR, MIN_FETCH_INTERVAL, refresh_keys
from tutor.lti.platforms import launching_platform
from tutor.storage.models.base import Json, now
from tutor.storage.models.lti import PendingLogin, Platform
from tutor.storage.models.users import token_digest

LOGIN_LIFE = timedelta(minutes=10)
CLOCK_SKEW = timedelta(seconds=60)

_MESSAGES = ("LtiResourceLinkRequest", "LtiDeepLinkingRequest")
_REASONS: dict[type[Exception], str] = {
    jwt.ExpiredSignatureError: "It has expired. If this keeps happening, a server's clock is wrong.",
    jwt.ImmatureSignatureError: "It is dated in the future, so a server's clock is wrong.",
    jwt.InvalidAudienceError: "It is addressed to another tool.",
    jwt.InvalidIssuerError: "It comes from another platform.",
    jwt.InvalidSignatureError: "Its signature is not the platform's.",
    LtiKeyException: "It is signed with a key that the platform does not list.",
}


class LaunchRefused(TutorError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"The launch was refused. {reason}")


def begin_login(session: Session, asked: Mapping[str, str], browser: str, launch_url: str) -> str:
    """Return the address at which the platform signs the launch. `browser` is the secret in our cookie."""
    platform = launching_platform(session, asked.get("iss", ""), asked.get("client_id", ""))
    if not asked.get("login_hint"):
        raise LaunchRefused("The platform sent no login hint.")
    session.execute(delete(PendingLogin).where(PendingLogin.expires_at < now()))
    login = PendingLogin(
        platform_id=platform.id, browser_hash=token_digest(browser), expires_at=now() + LOGIN_LIFE
    )
    session.add(login)
    session.flush()
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": login.state,
        "nonce": login.nonce,
        **{name: asked[name] for name in ("login_hint", "lti_message_hint") if name in asked},
    }
    return platform.login_url + ("&" if "?" in platform.login_url else "?") + urlencode(query)


def finish_login(session: Session, state: str, id_token: str, browser: str) -> tuple[Platform, Claims]:
    """Check a launch. Its state and nonce are used up, and that is committed, whether or not it passes."""
    own = delete(PendingLogin).filter_by(state=state, browser_hash=token_digest(browser))
    live = own.where(PendingLogin.expires_at > now())
    login = session.execute(live.returning(PendingLogin.platform_id, PendingLogin.nonce)).first()
    session.commit()
    if login is None:
        raise LaunchRefused("It was used already, took too long, or began in another browser.")
    platform = session.get_one(Platform, login.platform_id)
    try:
        message = _signed_message(session, platform, id_token)
        if message.body["nonce"] != login.nonce:
            raise LaunchRefused("Its nonce belongs to another launch.")
        return platform, message.claims()
    except ValidationError as error:
        claim = str(error.errors()[0]["loc"][0]).rpartition("/")[2]
        raise LaunchRefused(f"Its “{claim}” claim is missing or malformed.") from None
    except (jwt.PyJWTError, LtiException, JWException) as error:
        raise LaunchRefused(
            _REASONS.get(type(error), f"It is not a valid LTI 1.3 message: {error}")
        ) from None


def _signed_message(session: Session, platform: Platform, id_token: str) -> "_SignedLaunch":
    refresh_keys(session, platform, older_than=KEYS_TRUSTED_FOR)
    try:
        return _SignedLaunch(platform, id_token)
    except (LtiKeyException, jwt.InvalidSignatureError):  # The platform may have rotated its key.
        if not refresh_keys(session, platform, older_than=MIN_FETCH_INTERVAL):
            raise
        return _SignedLaunch(platform, id_token)


class _SignedLaunch(MessageLaunch[Any, Any, Any, Any]):
    """This is a token that this platform has signed for us, and that is in date."""

    def __init__(self, platform: Platform, id_token: str) -> None:
        settings: Any = {
            "client_id": platform.client_id,
            "auth_login_url": platform.login_url,
            "auth_token_url": platform.token_url,
            "key_set": platform.key_set,
            "deployment_ids": platform.deployment_ids,
        }
        config, unused = ToolConfDict({platform.issuer: settings}), object()
        super().__init__(unused, config, session_service=unused, cookie_service=unused)
        self._id_token = id_token
        self._registration = config.find_registration_by_issuer(platform.issuer)
        jwt.get_unverified_header(id_token)  # The library trusts the header to be an object.
        self.set_auto_validation(False).validate_jwt_format()
        self.body: Json = jwt.decode(
            id_token,
            self.get_public_key()[0],
            algorithms=["RS256"],
            issuer=platform.issuer,
            audience=platform.client_id,
            leeway=CLOCK_SKEW,
            options={"require": ["exp", "iat", "nonce"]},
        )
        alone = self.body["aud"] in (platform.client_id, [platform.client_id])
        if not alone or self.body.get("azp", platform.client_id) != platform.client_id:
            raise jwt.InvalidAudienceError

    def claims(self) -> Claims:
        claims = Claims.model_validate(self.body)
        if claims.message_type not in _MESSAGES:
            raise LaunchRefused("The tutor takes only resource link and deep linking messages.")
        if not claims.wants_new_link and claims.link is None:
            raise LaunchRefused("Its “resource_link” claim is missing.")
        try:
            self.validate_deployment()
        except LtiException:
            raise LaunchRefused(
                f"Its deployment id, {claims.deployment_id}, is not registered. An admin can add it under"
                " Learning platforms."
            ) from None
        self.validate_message()
        return claims

    def _get_request_param(self, key: str) -> str:
        return {"id_token": self._id_token}[key]
