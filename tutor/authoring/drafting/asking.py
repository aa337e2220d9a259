"""Ask an endpoint for a commission's questions, a few at a time."""

import json
from collections.abc import Iterator, Sequence

from tutor.authoring.drafting.commission import Commission
from tutor.authoring.drafting.proposal import Batch, proposals_in
from tutor.authoring.drafting.reply import salvage
from tutor.authoring.drafting.request import INSTRUCTIONS, Request, request_for
from tutor.authoring.drafting.shape import WrittenQuestions
from tutor.llm.client import Client, Message
from tutor.llm.errors import BadReply
from tutor.progress import Progress

QUESTIONS_IN_A_CALL = 5
"""Five questions take about 4,000 tokens, and many endpoints write no more than twice that."""
MAX_TOKENS = 8_000
SECONDS_FOR_A_CALL = 900


def replies(
    client: Client,
    commission: Commission,
    batches: Sequence[Batch],
    progress: Progress,
    *,
    fresh: bool = False,
) -> Iterator[tuple[int, str]]:
    """Yield each reply with its section's number. The caller adds its batch to `batches` before the next.

    A section is asked for again until it has its questions, or a reply brings no new one.
    """
    for number in range(len(commission.sections)):
        while request := request_for(commission, number, batches, QUESTIONS_IN_A_CALL):
            progress("The model is writing", len(proposals_in(batches)) / commission.wanted)
            yield number, _reply_to(client, request, fresh)
            if not batches[-1].proposals:
                break


def _reply_to(client: Client, request: Request, fresh: bool) -> str:
    messages = [Message(role="system", content=INSTRUCTIONS), Message(role="user", content=request.task)]
    try:
        reply = client.ask(
            messages, WrittenQuestions, max_tokens=MAX_TOKENS, seconds=SECONDS_FOR_A_CALL, fresh=fresh
        )
    except BadReply as error:
        if not salvage(error.text).questions:
            raise
        return error.text
    return json.dumps(dict(reply.value))
