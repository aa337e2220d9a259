"""Asking for JSON of a given shape, and finding it in whatever a model or a chat assistant wrote."""

import json
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tutor.llm.errors import BadReply

Shape = TypeVar("Shape", bound=BaseModel)

MOST_OBJECTS_TRIED = 200
MOST_OBJECTS_ENTERED = 500
"""These bound the time that a reply with a great many braces can take."""
_OPENING = re.compile(r'\{\s*"')
_DECODER = json.JSONDecoder(strict=False)  # Models put real line breaks inside strings.


def format_instruction(shape: type[BaseModel]) -> str:
    """Put the schema in words, for servers that ignore `response_format` and for a copied request."""
    schema = json.dumps(shape.model_json_schema(), ensure_ascii=False, separators=(",", ":"))
    return f"Reply with one JSON object that follows this JSON Schema, and with nothing else.\n{schema}"


def without_reasoning(text: str) -> str:
    """Return the reply after its last closing tag of reasoning, which may quote any tag or JSON of a
    student's.

    Some chat templates write the opening tag themselves, so a reply may have only the closing one.
    """
    if text.lstrip().startswith("{"):
        return text
    rest = text.rpartition("</think>")[2]
    return "" if rest.lstrip().startswith("<think>") else rest


def read_reply(text: str, shape: type[Shape]) -> Shape:
    """Return the JSON object of this shape in a text that may have reasoning, code fences and chatter
    around it.

    Of several that fit, the longest is taken, since chatter may quote a small example.

    >>> class Sum(BaseModel):
    ...     total: int
    >>> read_reply('Sure! ```json {"total": 4} ``` Anything else?', Sum)
    Sum(total=4)
    """
    text, faults = without_reasoning(text), []
    for _, found in sorted(islice(_objects(text), MOST_OBJECTS_TRIED), key=lambda each: -each[0]):
        if isinstance(found, json.JSONDecodeError):
            faults.append(f"The reply's JSON is broken or cut short at line {found.lineno}.")
            break  # Anything shorter may be a mere part of it.
        try:
            return shape.model_validate(found)
        except ValidationError as error:
            faults.append(f"The reply's JSON is not of the form that was asked for: {_faults_in(error)}.")
    raise BadReply(faults[0] if faults else "The reply has no JSON in it.")


def objects_with(text: str, keys: Collection[str]) -> Iterator[dict[str, Any]]:
    """Yield each whole object that has one of these keys, even where the JSON around it is broken or
    cut short.

    >>> list(objects_with('{"sums": [{"total": 4}, {"total": oops}, {"total": 5}, {"tot', ["total"]))
    [{'total': 4}, {'total': 5}]
    """
    position, tries = 0, 0
    while tries < MOST_OBJECTS_ENTERED and (opening := _OPENING.search(text, position)):
        try:
            found, end = _DECODER.raw_decode(text, opening.start())
        except (RecursionError, ValueError):
            found = {}
        if any(key in found for key in keys):
            yield found
            position = end
        else:
            position, tries = opening.end(), tries + 1


def _objects(text: str) -> Iterator[tuple[int, object]]:
    """Yield each outermost object, or the error in it, with the number of characters that were read."""
    position = 0
    while opening := _OPENING.search(text, position):
        try:
            found, position = _DECODER.raw_decode(text, opening.start())
        except json.JSONDecodeError as error:
            found, position = error, max(error.pos, opening.end())
        except (RecursionError, ValueError):
            raise BadReply("The reply's JSON is nested too deeply, or has too long a number.") from None
        yield position - opening.start(), found


def _faults_in(error: ValidationError) -> str:
    return "; ".join(
        f"{'.'.join(map(str, each['loc'])) or 'the whole'}: {each['msg']}" for each in error.errors()[:3]
    )
