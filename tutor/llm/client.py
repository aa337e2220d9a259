"""Asks a language model for a reply of a given shape."""

import hashlib
import json
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypedDict

from pydantic import BaseModel

from tutor.errors import TutorError
from tutor.llm.completion import complete, estimated_input_tokens
from tutor.llm.endpoint import Endpoint, endpoint_from_environment
from tutor.llm.errors import BadReply, TooSlow
from tutor.llm.ledger import FileLedger, Ledger
from tutor.llm.replies import Shape, format_instruction, read_reply
from tutor.llm.waiting import waiting

TRIES_FOR_A_VALID_REPLY = 2


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class ModelReply(Generic[Shape]):
    """This is a validated reply and its cost.

    One from the cache has the cost of the call that first got it.
    """

    value: Shape
    input_tokens: int
    output_tokens: int
    seconds: float
    cached: bool = False


class _StoredReply(BaseModel):
    text: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0

    def read(self, shape: type[Shape], *, cached: bool) -> ModelReply[Shape]:
        value = read_reply(self.text, shape)
        return ModelReply(value, self.input_tokens, self.output_tokens, self.seconds, cached)


@dataclass(frozen=True)
class Client:
    """This calls one endpoint, with a cache and a budget. It is safe to share between threads."""

    endpoint: Endpoint
    ledger: Ledger = field(default_factory=FileLedger)

    def ask(
        self,
        messages: Sequence[Message],
        shape: type[Shape],
        *,
        max_tokens: int = 2000,
        seconds: float = 120,
        fresh: bool = False,
    ) -> ModelReply[Shape]:
        """Return a validated reply within `seconds`, retries included, or raise an `LlmError` that says why.

        The shape's schema is added to the system message. A reply that does not fit it is sent back once,
        with the fault. `fresh` asks again whatever the cache holds. The ledger may write to the database,
        so the caller must have no write uncommitted.
        """
        request = self._request(messages, shape, max_tokens)
        digest = hashlib.sha256(json.dumps([self.endpoint.url, request]).encode()).hexdigest()
        if not fresh and (stored := self.ledger.recall(digest)):
            with suppress(ValueError, BadReply):
                return _StoredReply.model_validate_json(stored).read(shape, cached=True)

        began, kept, tries = time.monotonic(), _StoredReply(), 0
        self.ledger.reserve(digest)
        while True:
            self.ledger.check_budget()
            try:
                with waiting():
                    completion = complete(self.endpoint, request, began + seconds)
            except TooSlow:
                self.ledger.spend(estimated_input_tokens(request), 0)
                raise
            self.ledger.spend(completion.input_tokens, completion.output_tokens)
            tries += 1
            kept = _StoredReply(
                text=completion.text.encode(errors="replace").decode(),  # JSON can hold half a character.
                input_tokens=kept.input_tokens + completion.input_tokens,
                output_tokens=kept.output_tokens + completion.output_tokens,
                seconds=time.monotonic() - began,
            )
            try:
                reply = kept.read(shape, cached=False)
            except BadReply as fault:
                if completion.cut_short:
                    raise BadReply(
                        f"The language model's reply was cut short after {completion.output_tokens:,} tokens."
                        " Its context may be too small.",
                        kept.text,
                    ) from None
                if tries == TRIES_FOR_A_VALID_REPLY:
                    raise BadReply(f"The language model gave no usable reply. {fault}", kept.text) from None
                request["messages"] += [
                    Message(role="assistant", content=kept.text or "(nothing)"),
                    Message(role="user", content=f"{fault} Reply again, with the JSON object alone."),
                ]
            else:
                self.ledger.keep(digest, kept.model_dump_json())
                return reply

    def _request(
        self, messages: Sequence[Message], shape: type[BaseModel], max_tokens: int
    ) -> dict[str, Any]:
        # Many chat templates take only one system message, and only at the start.
        system = [each["content"] for each in messages if each["role"] == "system"]
        schema = {"name": re.sub(r"\W", "_", shape.__name__), "schema": shape.model_json_schema()}
        return {
            "model": self.endpoint.model,
            "messages": [
                Message(role="system", content="\n\n".join([*system, format_instruction(shape)])),
                *(each for each in messages if each["role"] != "system"),
            ],
            "temperature": 0,
            "max_tokens": max_tokens,
            "response_format": {"type": "json_schema", "json_schema": schema},
        }


def client_from_environment() -> Client | None:
    """Return the client of a command with no installation.

    It keeps replies in the cache, and has no budget.
    """
    endpoint = endpoint_from_environment()
    return Client(endpoint) if endpoint else None


_chosen: ContextVar[Client | None] = ContextVar("client", default=None)


@contextmanager
def calls_through(client: Client | None) -> Iterator[None]:
    """Make `llm` use this client within the block, since a matcher is made from its name alone."""
    token = _chosen.set(client)
    try:
        yield
    finally:
        _chosen.reset(token)


def current_client() -> Client:
    if client := _chosen.get() or client_from_environment():
        return client
    raise TutorError(
        "No language model is connected. Set TUTOR_LLM_URL and TUTOR_LLM_MODEL, and TUTOR_LLM_KEY if it"
        " needs a key. For a server, an admin can also set them under Admin."
    )
