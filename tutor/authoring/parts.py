"""Add, copy, move and remove the parts of a question that is being written."""

import re
from typing import Any, TypeVar

from tutor.authoring.identity import fresh_id
from tutor.errors import TutorError
from tutor.script.model import Expectation, Misconception, Question

ItemT = TypeVar("ItemT")

VERBS = ("add", "copy", "up", "down", "remove")

_KINDS = {"expectations": "idea", "misconceptions": "misconception"}
_PATH = re.compile(
    r"(expectations|misconceptions)(?:\.(\d{1,4})\.(answers|hints|prompts))?(?:\.(\d{1,4}))?", re.ASCII
)


def targets(question: Question) -> list[Expectation | Misconception]:
    return [*question.expectations, *question.misconceptions]


def rearranged(question: Question, verb: str, path: str) -> tuple[Question, str]:
    """Return the changed question, and the path of the part that should get the focus next.

    A path names a list, such as `expectations.0.hints`, or an item of it, such as `expectations.0.hints.1`.
    """
    whole = question.model_dump(mode="json")
    items, key, place = _locate(whole, path)
    if verb == "add":
        items.append(_blank(key))
        return Question(**whole), f"{path}.{len(items) - 1}"
    if place is None or place >= len(items):
        raise TutorError("That part is no longer in the question.")
    if verb == "remove":
        del items[place]
        place = min(place, len(items) - 1)
    elif verb == "copy":
        original, place = items[place], place + 1
        items.insert(place, original | {"id": fresh_id("", _KINDS[key])} if key in _KINDS else original)
    else:
        place = move(items, place, verb)
    list_path = path.rpartition(".")[0]
    return Question(**whole), f"{list_path}.{place}" if items else list_path


def move(items: list[ItemT], place: int, direction: str) -> int:
    """Move an item one step up or down, and return its new place."""
    target = min(max(place + (-1 if direction == "up" else 1), 0), len(items) - 1)
    items.insert(target, items.pop(place))
    return target


def _locate(whole: dict[str, Any], path: str) -> tuple[list[Any], str, int | None]:
    if named := _PATH.fullmatch(path):
        outer, owner, inner, place = named.groups()
        items = whole[outer]
        if inner:
            items = items[int(owner)].get(inner) if int(owner) < len(items) else None
        if items is not None:
            return items, inner or outer, None if place is None else int(place)
    raise TutorError("That part is no longer in the question.")


def _blank(key: str) -> Any:
    if key in _KINDS:
        return {"id": fresh_id("", _KINDS[key]), "answers": [""]}
    return "" if key == "answers" else {"text": ""}
