"""OpenTutor lessons in JSON: one lesson, or a list of them."""

import re
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from tutor.errors import InputError, Problem
from tutor.files.source import MEGABYTE, check_size, decode, without_fence
from tutor.script.checks import MAX_TITLE_LENGTH
from tutor.script.importers.builder import CourseBuilder, Imported, quoted
from tutor.script.importers.escaping import typed_markdown
from tutor.script.importers.rich_text import RichText, is_formatted
from tutor.script.model import Cue, Expectation, Question

MAX_LESSON_BYTES = 10 * MEGABYTE
MAX_OBJECTS = 100_000

_MAX_PROBLEMS = 50


Item = TypeVar("Item")
# A million bad items must not make a million errors.
_List = Annotated[list[Item], Field(fail_fast=True)]


class _Lenient(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)


class _Hint(_Lenient):
    text: str


class _LessonExpectation(_Lenient):
    expectation: str
    hints: _List[_Hint] | None = None


class _Lesson(_Lenient):
    name: str | None = None
    intro: str | None = None
    question: str
    conclusion: _List[str] | str | None = None
    expectations: _List[_LessonExpectation] = Field(default_factory=list)
    media: object = None
    image: object = None


def import_opentutor(name: str, data: bytes) -> Imported:
    check_size(name, data, MAX_LESSON_BYTES)
    if data.count(b"{") > MAX_OBJECTS:
        raise InputError.at(name, None, f"The file has over the limit of {MAX_OBJECTS:,} JSON objects.")
    builder = CourseBuilder(name)
    lessons = _lessons(name, without_fence(decode(name, data)))
    for lesson in lessons:
        builder.add("", _question(builder, lesson))
    title = lessons[0].name if len(lessons) == 1 else None
    return builder.finish(title=(title or "")[:MAX_TITLE_LENGTH])


def _lessons(name: str, text: str) -> list[_Lesson]:
    try:
        if text.lstrip().startswith("["):
            return TypeAdapter(_List[_Lesson]).validate_json(text)
        return [_Lesson.model_validate_json(text)]
    except ValidationError as error:
        faults = error.errors()[:_MAX_PROBLEMS]
        raise InputError(_problem(name, fault["loc"], fault["msg"]) for fault in faults) from error


def _problem(name: str, path: tuple[int | str, ...], message: str) -> Problem:
    if line := re.search(r"^Invalid JSON.* line (\d+)", message):
        return Problem(f"{message}.", name, int(line[1]))
    place = " > ".join(f"item {step + 1}" if isinstance(step, int) else step for step in path) or "the lesson"
    fault = "is missing" if message == "Field required" else message.removeprefix("Input ")
    return Problem(f"This is not an OpenTutor lesson: {place} {fault}.", name)


def _question(builder: CourseBuilder, lesson: _Lesson) -> Question:
    texts = RichText(builder.name)

    def joined(*parts: str | None) -> str:
        filled = filter(None, parts)
        return "\n\n".join(
            texts.markdown(each) if is_formatted(each) else typed_markdown(each) for each in filled
        )

    label = lesson.name or lesson.question
    if lesson.media or lesson.image:
        builder.skip(None, f"The picture or video of {quoted(label)} is left out.")
    expectations = []
    for number, each in enumerate(lesson.expectations, start=1):
        hints = tuple(Cue(text=joined(hint.text)) for hint in each.hints or [] if hint.text)
        wording = texts.plain(each.expectation) if is_formatted(each.expectation) else each.expectation
        expectations.append(Expectation(id=f"e{number}", answers=(wording,), hints=hints))
    conclusion = lesson.conclusion if isinstance(lesson.conclusion, list) else [lesson.conclusion]
    text, summary = joined(lesson.intro, lesson.question), joined(*conclusion)
    builder.leave_out(None, label, texts.lost)
    return Question(
        id=builder.question_id(label), text=text, summary=summary, expectations=tuple(expectations)
    )
