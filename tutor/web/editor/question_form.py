"""Read a question from its form, blank rows and all. A field's name is its path in the question."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, takewhile
from typing import Any

from flask import request
from pydantic import ValidationError

from tutor.script.model import Cue, Expectation, Misconception, Part, Question
from tutor.script.yaml_shape import field_adapter
from tutor.web.forms import typed


def typed_question(question_id: str) -> Question:
    ideas = [
        Expectation(
            id=typed(f"{path}.id"),
            answers=_wordings(path),
            hints=_cues(f"{path}.hints"),
            prompts=_cues(f"{path}.prompts"),
            elaboration=typed(f"{path}.elaboration"),
            tolerance=typed(f"{path}.tolerance"),
            **_chosen(
                Expectation,
                path + ".",
                ("kind", "form", "items_needed", "ordered", "case_sensitive", "weight", "role"),
            ),
        )
        for path in _items("expectations", ".id")
    ]
    misconceptions = [
        Misconception(id=typed(f"{path}.id"), answers=_wordings(path), correction=typed(f"{path}.correction"))
        for path in _items("misconceptions", ".id")
    ]
    return Question(
        id=question_id,
        text=typed("text"),
        summary=typed("summary"),
        expectations=tuple(ideas),
        misconceptions=tuple(misconceptions),
        **_chosen(Question, "", ("ideas_needed",)),
    )


def _chosen(model: type[Part], prefix: str, names: tuple[str, ...]) -> dict[str, Any]:
    """Return the fields that were filled in. Browsers refuse a value out of range, so one is left unset."""
    chosen = {}
    for name in filter(lambda name: typed(prefix + name), names):
        with suppress(ValidationError):
            chosen[name] = field_adapter(model, name).validate_python(typed(prefix + name))
    return chosen


def _items(path: str, first_field: str = "") -> Iterator[str]:
    return takewhile(lambda item: item + first_field in request.form, (f"{path}.{n}" for n in count()))


def _wordings(path: str) -> tuple[str, ...]:
    return tuple(map(typed, _items(f"{path}.answers")))


def _cues(path: str) -> tuple[Cue, ...]:
    return tuple(
        Cue(text=typed(f"{item}.text"), answer=typed(f"{item}.answer")) for item in _items(path, ".text")
    )
