"""Read a question from its form, blank rows and all. A field's name is its path in the question."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, takewhile
from typing import Any

from flask import request
from pydantic import ValidationError

from tutor.script.model import Cue, Expectation, Misconception, Part, Question
from tutor.script.yaml_shape import field_adapter
from tutor.web.editor.pages import form_text


def typed_question(question_id: str) -> Question:
    ideas = [
        Expectation(
            id=form_text(f"{path}.id"),
            answers=_wordings(path),
            hints=_cues(f"{path}.hints"),
            prompts=_cues(f"{path}.prompts"),
            elaboration=form_text(f"{path}.elaboration"),
            tolerance=form_text(f"{path}.tolerance"),
            **_chosen(
                Expectation,
                path + ".",
                ("kind", "form", "items_needed", "ordered", "case_sensitive", "weight", "role"),
            ),
        )
        for path in _items("expectations", ".id")
    ]
    misconceptions = [
        Misconception(
            id=form_text(f"{path}.id"), answers=_wordings(path), correction=form_text(f"{path}.correction")
        )
        for path in _items("misconceptions", ".id")
    ]
    return Question(
        id=question_id,
        text=form_text("text"),
        summary=form_text("summary"),
        expectations=tuple(ideas),
        misconceptions=tuple(misconceptions),
        **_chosen(Question, "", ("ideas_needed",)),
    )


def _chosen(model: type[Part], prefix: str, names: tuple[str, ...]) -> dict[str, Any]:
    """Return the fields that were filled in. Browsers refuse a value out of range, so one is left unset."""
    chosen = {}
    for name in filter(lambda name: form_text(prefix + name), names):
        with suppress(ValidationError):
            chosen[name] = field_adapter(model, name).validate_python(form_text(prefix + name))
    return chosen


def _items(path: str, first_field: str = "") -> Iterator[str]:
    return takewhile(lambda item: item + first_field in request.form, (f"{path}.{n}" for n in count()))


def _wordings(path: str) -> tuple[str, ...]:
    return tuple(map(form_text, _items(f"{path}.answers")))


def _cues(path: str) -> tuple[Cue, ...]:
    return tuple(
        Cue(text=form_text(f"{item}.text"), answer=form_text(f"{item}.answer"))
        for item in _items(path, ".text")
    )
