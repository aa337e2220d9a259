"""Adding the tutor to a platform with little typing: Canvas's JSON, and dynamic registration for Moodle."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from itsdangerous import BadData, URLSafeTimedSerializer
from pydantic import BaseModel, Field, ValidationError
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from tutor.errors import TutorError
from tutor.lti.addresses import PlatformRequests, check_address, origin_of
from tutor.lti.claims import SCORE_SCOPE, Id
from tutor.lti.platforms import PlatformDetails, save_platform
from tutor.storage.models.lti import Platform
from tutor.storage.models.system import Submission
from tutor.storage.models.users import new_token

LINK_LIFE = timedelta(hours=1)

_LINK_IS_USED = "This registration link has been used. Make another under Learning platforms."
_TOOL_NAME = "Latent Tutor"
_TOOL_DESCRIPTION = "Students explain things in their own words, and a tutor replies."
_TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"


@dataclass(frozen=True)
class ToolAddresses:
    launch: str
    login: str
    deep_link: str
    keys: str


@dataclass(frozen=True)
class RegistrationLink:
    site: str
    key: str
    """The key is stored when the site has registered, so that the link works only once."""


class _Configuration(BaseModel):
    issuer: Id
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    registration_endpoint: str


class _Deployment(BaseModel):
    deployment_id: Id


class _Registered(BaseModel):
    client_id: Id
    tool: _Deployment = Field(alias=_TOOL_CONFIGURATION)


def canvas_configuration(tool: ToolAddresses) -> dict[str, Any]:
    picker = {"message_type": "LtiDeepLinkingRequest", "target_link_uri": tool.deep_link}
    placements = [{"placement": each, **picker} for each in ("assignment_selection", "link_selection")]
    return {
        "title": _TOOL_NAME,
        "description": _TOOL_DESCRIPTION,
        "oidc_initiation_url": tool.login,
        "target_link_uri": tool.launch,
        "public_jwk_url": tool.keys,
        "scopes": [SCORE_SCOPE],
        "custom_fields": {},
        "extensions": [
            {
                "platform": "canvas.instructure.com",
                "domain": urlsplit(tool.launch).netloc,
                "privacy_level": "name_only",
                "settings": {
                    "text": _TOOL_NAME,
                    "selection_width": 900,
                    "selection_height": 700,
                    "placements": placements,
                },
            }
        ],
    }


def registration_link_token(secret: str, address: str) -> str:
    """Make a token with which the platform at this address, and no other, can register itself once."""
    if (site := origin_of(address.strip())) is None:
        raise TutorError("The platform's address must be a whole address that starts with https://.")
    return _signer(secret).dumps({"site": site, "key": new_token()})


def read_registration_link(secret: str, token: str) -> RegistrationLink:
    try:
        return RegistrationLink(**_signer(secret).loads(token, max_age=int(LINK_LIFE.total_seconds())))
    except BadData:
        raise TutorError(
            "This registration link has expired. Make another under Learning platforms."
        ) from None


def register_site(
    session: Session, link: RegistrationLink, tool: ToolAddresses, configuration_url: str, token: str
) -> Platform:
    """Carry out 1EdTech's Dynamic Registration. Each address that it names must be on the invited site."""
    if session.get(Submission, link.key):
        raise TutorError(_LINK_IS_USED)
    site = link.site
    if origin_of(configuration_url) != site:
        raise TutorError(f"This link works only in the learning platform at {site}. Paste it there.")
    if not (token.isascii() and token.isprintable()):
        raise TutorError("The platform's registration token is malformed.")
    name = urlsplit(site).netloc
    invited = Platform(name=name, issuer=site, login_url="", token_url="", keys_url="", sites=[])
    try:
        with PlatformRequests(invited) as requests:
            found = _Configuration.model_validate_json(requests.get(configuration_url).content)
            for address in found.model_dump().values():
                check_address(invited, address)
            if not configuration_url.startswith(found.issuer.rstrip("/") + "/"):
                raise TutorError(f"{name} named an issuer that its configuration does not belong to.")
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            reply = requests.post(found.registration_endpoint, json=_request(tool), headers=headers)
        if not reply.ok:
            raise TutorError(
                f"{name} refused the registration (HTTP {reply.status_code}). Start again there."
            )
        registered = _Registered.model_validate_json(reply.content)
    except ValidationError:
        raise TutorError(f"{name} gave a reply that we could not read. Register it by hand.") from None
    details = PlatformDetails(
        name=name,
        issuer=found.issuer,
        client_id=registered.client_id,
        deployment_ids=registered.tool.deployment_id,
        login_url=found.authorization_endpoint,
        token_url=found.token_endpoint,
        keys_url=found.jwks_uri,
    )
    save_platform(session, platform := Platform(), details)
    _use_up(session, link)
    return platform


def _use_up(session: Session, link: RegistrationLink) -> None:
    """Mark the link as used in the transaction that saves the platform, so that only one request can win."""
    session.add(Submission(key=link.key, location=link.site))
    try:
        session.flush()
    except IntegrityError:
        session.rollback()
        raise TutorError(_LINK_IS_USED) from None


def _request(tool: ToolAddresses) -> dict[str, Any]:
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "client_name": _TOOL_NAME,
        "initiate_login_uri": tool.login,
        "redirect_uris": [tool.launch],
        "jwks_uri": tool.keys,
        "scope": SCORE_SCOPE,
        _TOOL_CONFIGURATION: {
            "domain": urlsplit(tool.launch).netloc,
            "description": _TOOL_DESCRIPTION,
            "target_link_uri": tool.launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name"],
            "messages": [{"type": "LtiDeepLinkingRequest", "target_link_uri": tool.deep_link}],
        },
    }


def _signer(secret: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(secret, salt="register a platform")
