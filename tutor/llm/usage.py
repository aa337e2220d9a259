"""What a piece of work cost in tokens and time."""

from typing import Any

from pydantic import BaseModel

from tutor.llm.client import ModelReply


class Usage(BaseModel):
    """A reply from the cache counts what it first cost, so a run that was resumed gives the same totals."""

    model: str
    requests: int = 0
    from_cache: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0
    """This is the sum of the requests' times, which exceeds the time that passed when several run at once."""

    def add(self, reply: ModelReply[Any]) -> None:
        self.requests += 1
        self.from_cache += reply.cached
        self.input_tokens += reply.input_tokens
        self.output_tokens += reply.output_tokens
        self.seconds += reply.seconds

    def __str__(self) -> str:
        return (
            f"The language model {self.model} read {self.input_tokens:,} tokens and wrote"
            f" {self.output_tokens:,}, and took {self.seconds / max(self.requests, 1):.2f} seconds a request."
            f" Requests: {self.requests:,}, of which the cache answered {self.from_cache:,}."
        )
