"""One HTTP exchange with an endpoint, bounded in time, in size and in how many are under way."""

import json
import queue
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from tutor.llm.endpoint import Endpoint
from tutor.llm.errors import BadReply, TooSlow, Unavailable

CONNECT_SECONDS = 10
MAX_RESPONSE_BYTES = 4 * 2**20
_places: dict[tuple[str, int], threading.Semaphore] = {}


@dataclass(frozen=True)
class Response:
    status: int
    body: Any
    """This is the decoded JSON, or None if it is not JSON."""
    retry_after: float = 0.0


def post(endpoint: Endpoint, request: dict[str, Any], deadline: float) -> Response:
    """Send the request by `deadline`, a time of `time.monotonic`. Waiting for other calls counts too."""
    places = _take_places(endpoint, deadline)
    outcome: queue.SimpleQueue[Response | Exception] = queue.SimpleQueue()

    def run() -> None:
        try:
            outcome.put(_exchange(endpoint, request, deadline))
        except Exception as error:
            outcome.put(error)
        finally:
            places.close()

    # A socket's time-out bounds each read, and neither their sum nor the look-up of a name.
    threading.Thread(target=run, daemon=True).start()
    try:
        result = outcome.get(timeout=_left(deadline))
    except queue.Empty:
        raise _too_slow(endpoint) from None
    if isinstance(result, Exception):
        raise result
    return result


def _take_places(endpoint: Endpoint, deadline: float) -> ExitStack:
    """Wait until the endpoint has room for another call, and return what gives that place back.

    A call that must leave places free first waits among such calls, so it holds no shared place meanwhile.
    """
    with ExitStack() as taken:
        for limit in sorted({endpoint.usable_places, endpoint.at_once}):
            places = _places.setdefault((endpoint.url, limit), threading.Semaphore(limit))
            if not places.acquire(timeout=_left(deadline)):
                raise Unavailable(f"The language model at {endpoint.host} is busy with other calls.")
            taken.callback(places.release)
        return taken.pop_all()


def _exchange(endpoint: Endpoint, request: dict[str, Any], deadline: float) -> Response:
    import requests
    from urllib3.exceptions import HTTPError, ReadTimeoutError

    def sign(prepared: requests.PreparedRequest) -> requests.PreparedRequest:
        if endpoint.key:
            prepared.headers["Authorization"] = f"Bearer {endpoint.key}"
        return prepared

    try:
        with requests.Session() as session:
            session.trust_env = not endpoint.is_local  # A local model's calls go through no proxy.
            with session.post(
                f"{endpoint.url}/chat/completions",
                json=request,
                auth=sign,  # As a plain header, the key would give way to a password in ~/.netrc.
                timeout=(CONNECT_SECONDS, _left(deadline)),
                allow_redirects=False,
                stream=True,
            ) as response:
                data = bytearray()
                while chunk := response.raw.read1(2**16, decode_content=True):
                    data += chunk
                    if len(data) > MAX_RESPONSE_BYTES:
                        raise BadReply(f"The reply is larger than {MAX_RESPONSE_BYTES // 2**20} MB.")
                    if time.monotonic() > deadline:
                        raise _too_slow(endpoint)
    except (requests.ReadTimeout, ReadTimeoutError):
        raise _too_slow(endpoint) from None
    except requests.exceptions.SSLError:
        raise Unavailable(
            f"No secure connection to {endpoint.host} could be made. Check its certificate, and that it"
            " serves https."
        ) from None
    except (OSError, HTTPError):
        raise Unavailable(
            f"The language model at {endpoint.host} cannot be reached. Check the address, and that its server"
            " is running."
        ) from None
    return Response(response.status_code, _decoded(data), _seconds(response.headers.get("Retry-After", "")))


def _decoded(data: bytearray) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _seconds(retry_after: str) -> float:
    """Return the wait that a Retry-After header asks for, which it gives in seconds or as a date."""
    try:
        date = parsedate_tz(retry_after)
        return mktime_tz(date) - time.time() if date else float(retry_after)
    except (ValueError, OverflowError):
        return 0.0


def _left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0.001)


def _too_slow(endpoint: Endpoint) -> TooSlow:
    return TooSlow(f"The language model at {endpoint.host} did not answer in time.")
