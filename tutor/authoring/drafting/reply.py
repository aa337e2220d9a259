"""Read a model's reply, which may have chatter around it, be cut short or be broken in places."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import ValidationError

from tutor.authoring.drafting.shape import WrittenQuestion, WrittenTerm
from tutor.errors import TutorError
from tutor.llm.replies import objects_with, without_reasoning

MAX_REPLY_LENGTH = 500_000

_QUESTION = re.compile(r'"question"\s*:\s*"')
_TRAILING_COMMA = re.compile(r",(?=[ \r]*\n\s*[}\]])")


@dataclass
class Salvage:
    """This holds all that can be used of a reply, and notes on what cannot."""

    questions: list[WrittenQuestion] = field(default_factory=list)
    terms: list[WrittenTerm] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def salvage(reply: str) -> Salvage:
    if len(reply) > MAX_REPLY_LENGTH:
        raise TutorError(f"The reply has over {MAX_REPLY_LENGTH:,} characters. Give one reply at a time.")
    # Copying from a web page turns spaces into no-break spaces, which JSON does not allow between values.
    text = _TRAILING_COMMA.sub("", without_reasoning(reply).replace("\N{NO-BREAK SPACE}", " "))
    found, whole = Salvage(), 0
    for each in objects_with(text, ("question", "term")):
        if not isinstance(each.get("question"), str):
            with suppress(ValidationError):
                found.terms.append(WrittenTerm.model_validate(each))
            continue
        whole += 1
        try:
            found.questions.append(WrittenQuestion.model_validate(each))
        except ValidationError as error:
            fault = error.errors()[0]
            place = " ".join(str(step + 1 if isinstance(step, int) else step) for step in fault["loc"])
            cause = fault["msg"].removeprefix("Value error, ")
            found.notes.append(f"Question {whole} of the reply is left out ({place}: {cause}).")
    if (broken := len(_QUESTION.findall(text)) - whole) > 0:
        subject = "One question of the reply is" if broken == 1 else f"{broken} questions of the reply are"
        found.notes.append(f"{subject} cut short or garbled, and left out.")
    return found


def refuse_useless(reply: str) -> None:
    found = salvage(reply)
    if found.questions:
        return
    if found.notes:
        raise TutorError(f"No whole question is in that reply. {found.notes[0]} Ask the assistant again.")
    if '"$defs"' in reply:
        raise TutorError("That is the request. Paste it into your chat assistant, and paste its reply here.")
    raise TutorError(
        "No question is in that text. Copy the assistant’s whole reply, with the block of code that starts"
        ' {"questions".'
    )
