"""A platform's addresses, and requests that can go nowhere else."""

import re
import time
from typing import Any

import requests

from tutor.errors import TutorError
from tutor.storage.models.lti import Platform

TIMEOUT_SECONDS = 8
MAX_REPLY_BYTES = 2**20

# The pattern is narrow because an origin goes into a header, and URL parsers disagree about unusual ones.
_ADDRESS = re.compile(
    r"(https?)://([a-z0-9.-]+)(?::([0-9]{1,5}))?(?:[/?#][!-\[\]-~]*)?", re.IGNORECASE | re.ASCII
)
_LOOPBACK = ("localhost", "127.0.0.1")
_USUAL_PORTS = {"http": "80", "https": "443"}


class Unreachable(TutorError):
    """The platform gave no usable reply."""


def origin_of(url: str) -> str | None:
    """Return the scheme, host and port of an address that is https or on this machine, and otherwise None."""
    if not (parts := _ADDRESS.fullmatch(url)):
        return None
    scheme, host, port = parts[1].lower(), parts[2].lower(), parts[3]
    if scheme == "http" and host not in _LOOPBACK:
        return None
    return f"{scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[scheme]) else f":{port}")


def origins(platform: Platform) -> list[str]:
    urls = [platform.issuer, platform.login_url, platform.token_url, platform.keys_url, *platform.sites]
    return sorted(set(filter(None, map(origin_of, urls))))


def check_address(platform: Platform, url: str) -> None:
    if (origin := origin_of(url)) is None:
        raise TutorError(f"{platform.name} gave an address that is not a plain https address.")
    if origin not in origins(platform):
        raise TutorError(
            f"{platform.name} gave an address at {origin}, which is not one of its registered sites."
            " An admin can add it under Learning platforms."
        )


class PlatformRequests(requests.Session):
    """This calls only the platform's origins, follows no redirect, and limits a reply's time and size."""

    def __init__(self, platform: Platform) -> None:
        super().__init__()
        self._platform = platform
        self.headers["User-Agent"] = "latent-tutor"

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        check_address(self._platform, request.url or "")
        deadline = time.monotonic() + TIMEOUT_SECONDS
        options.update(timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True)
        try:
            with super().send(request, **options) as response:
                if 300 <= response.status_code < 400:
                    raise Unreachable(f"{self._platform.name} redirected us. Check its registered addresses.")
                response._content = self._body(response, deadline)
                return response
        except requests.exceptions.SSLError as error:
            raise Unreachable(f"The certificate of {self._platform.name} could not be checked.") from error
        except requests.RequestException as error:
            raise Unreachable(f"{self._platform.name} did not answer.") from error

    def _body(self, response: requests.Response, deadline: float) -> bytes:
        body = bytearray()
        for chunk in response.iter_content(1024):
            body += chunk
            if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                raise Unreachable(f"The reply from {self._platform.name} was too long or too slow.")
        return bytes(body)
