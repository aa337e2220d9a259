"""The question as the form has it, blank rows and all. A field's name is its path in the question."""

from collections.abc import Iterator
from itertools import count, takewhile

from flask import request

from tutor.script.model import Cue, Expectation, Misconception, Question
from tutor.web.editor.pages import written


def typed_question(question_id: str) -> Question:
    ideas = [
        Expectation(
            id=written(f"{path}.id"),
            answers=_wordings(path),
            hints=_cues(f"{path}.hints"),
            prompts=_cues(f"{path}.prompts"),
            elaboration=written(f"{path}.elaboration"),
        )
        for path in _items("expectations", ".id")
    ]
    misconceptions = [
        Misconception(
            id=written(f"{path}.id"), answers=_wordings(path), correction=written(f"{path}.correction")
        )
        for path in _items("misconceptions", ".id")
    ]
    return Question(
        id=question_id,
        text=written("text"),
        summary=written("summary"),
        expectations=tuple(ideas),
        misconceptions=tuple(misconceptions),
    )


def _items(path: str, first_field: str = "") -> Iterator[str]:
    return takewhile(lambda item: item + first_field in request.form, (f"{path}.{n}" for n in count()))


def _wordings(path: str) -> tuple[str, ...]:
    return tuple(map(written, _items(f"{path}.answers")))


def _cues(path: str) -> tuple[Cue, ...]:
    return tuple(
        Cue(text=written(f"{item}.text"), answer=written(f"{item}.answer")) for item in _items(path, ".text")
    )
