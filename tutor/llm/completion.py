"""One chat completion: retries, the parameters that some servers refuse, and what each status means."""

import time
from dataclasses import dataclass
from typing import Any

from tutor.llm.endpoint import Endpoint
from tutor.llm.errors import BadReply, LlmError, RequestRefused, Unavailable
from tutor.llm.transport import Response, post

MOST_RETRIES = 3
FIRST_PAUSE_SECONDS = 0.5
CHARACTERS_IN_A_TOKEN = 4
_TRANSIENT_STATUSES = frozenset({408, 429, 500, 502, 503, 504, 529})


@dataclass(frozen=True)
class Completion:
    text: str
    input_tokens: int
    output_tokens: int
    cut_short: bool


def complete(endpoint: Endpoint, request: dict[str, Any], deadline: float) -> Completion:
    retries = 0
    while (response := post(endpoint, request, deadline)).status != 200:
        if response.status in (400, 422) and (plainer := _adapted(request, _complaint(response))):
            request = plainer
            continue
        pause = max(FIRST_PAUSE_SECONDS * 2**retries, response.retry_after)
        if (
            response.status not in _TRANSIENT_STATUSES
            or retries == MOST_RETRIES
            or time.monotonic() + pause > deadline
        ):
            raise _failure(endpoint, response)
        time.sleep(pause)
        retries += 1
    return _completion(request, response.body)


def estimated_input_tokens(request: dict[str, Any]) -> int:
    return sum(len(each["content"]) for each in request["messages"]) // CHARACTERS_IN_A_TOKEN


def _adapted(request: dict[str, Any], complaint: str) -> dict[str, Any] | None:
    """Return the request without the parameter that the server names, or None if it names none."""
    rest = dict(request)
    if "max_completion_tokens" in complaint and "max_tokens" in rest:
        rest["max_completion_tokens"] = rest.pop("max_tokens")
    elif "temperature" in complaint:
        rest.pop("temperature", None)
    elif any(word in complaint.lower() for word in ("response_format", "schema", "grammar")):
        rest.pop("response_format", None)
    return rest if rest != request else None


def _complaint(response: Response) -> str:
    match response.body:
        case {"error": {"message": said}} | {"error": said} | {"message": said} | {"detail": said}:
            # It may be stored, and a database takes neither a null nor half a character.
            return "".join(filter(str.isprintable, " ".join(str(said).split())))
    return ""


def _failure(endpoint: Endpoint, response: Response) -> LlmError:
    status, subject = response.status, f"The language model at {endpoint.host}"
    if status in (401, 403):  # Its own words are left out, since they often quote a part of the key.
        return RequestRefused(
            f"{subject} {'refused the key' if endpoint.key else 'needs a key'} (HTTP {status})."
        )
    if 300 <= status < 400:
        return RequestRefused(
            f"{subject} redirects elsewhere, and no redirect is followed. Give the final address."
        )
    said = _complaint(response)
    if endpoint.key:
        said = " ".join("[key]" if _shows(endpoint.key, word) else word for word in said.split())
    detail = f"(HTTP {status}: {said[:200]})" if said else f"(HTTP {status})"
    if status == 429:
        return Unavailable(f"{subject} is limiting the rate of calls {detail}.")
    if status in _TRANSIENT_STATUSES:
        return Unavailable(f"{subject} failed {detail}.")
    advice = " Check the model's name, and that the address ends in /v1." if status == 404 else ""
    return RequestRefused(f"{subject} refused the request {detail}.{advice}")


def _shows(key: str, word: str) -> bool:
    """Tell whether the word reveals the key, which services quote whole or by its two ends."""
    return key[:6] in word or key[-4:] in word


def _completion(request: dict[str, Any], body: Any) -> Completion:
    match body:
        case {"choices": [{"message": {"content": str() | None as content}} as choice, *_]}:
            text = content or ""
        case _:
            raise BadReply("The reply is not a chat completion. Check that the address ends in /v1.")
    match body:
        case {"usage": {"prompt_tokens": int(read), "completion_tokens": int(written)}} if (
            0 < read < 10**8 and 0 <= written < 10**8
        ):
            pass
        case _:  # A budget must hold even where the server counts nothing.
            read = estimated_input_tokens(request)
            written = len(text) // CHARACTERS_IN_A_TOKEN
    return Completion(text, read, written, choice.get("finish_reason") == "length")
