"""Whether a course is complete enough to be taught. Checks that need a matcher are in `authoring`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pydantic_core import ErrorDetails

from tutor.script.ids import MAX_ID_LENGTH, is_id
from tutor.script.model import Course, Cue, Expectation, Misconception, Question

MAX_QUESTIONS = 5_000
MAX_PARTS = 50
"""This limits the expectations or misconceptions of a question, and the hints or prompts of an idea."""
MAX_WORDINGS = 200
MAX_TEXT_LENGTH = 10_000
MAX_TITLE_LENGTH = 200

Location = tuple[str | int, ...]
"""This is a path of keys and positions from the course, such as ("topics", 0, "questions", 2, "text")."""

TOLERANCE = re.compile(r"±? ?((?:\d{1,20}\.?\d{0,20}|\.\d{1,20})(?:[eE][-+]?\d{1,2})?) ?(%?)", re.ASCII)

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


@dataclass(frozen=True)
class Flaw:
    path: Location
    message: str
    unfinished: bool = False
    """This says whether the flaw is only that something is yet to be written, as is usual in a draft."""

    def __str__(self) -> str:
        return self.message


def structure_problems(course: Course) -> list[Flaw]:
    """List everything that stops the course from being published."""
    flaws = [*_course_flaws(course), *_setting_flaws(course)]
    questions: list[tuple[Location, str]] = []
    for t, topic in enumerate(course.topics):
        flaws += _text(
            ("topics", t, "title"), topic.title, f"The title of topic {topic.id!r}", MAX_TITLE_LENGTH
        )
        for q, question in enumerate(topic.questions):
            path = ("topics", t, "questions", q)
            questions.append((path, question.id))
            flaws += _question_flaws(path, question)
    flaws += _ids("topic", ((("topics", t), topic.id) for t, topic in enumerate(course.topics)))
    flaws += _ids("question", questions)
    return flaws


def broken_rule(fault: ErrorDetails) -> str:
    """Say what a refused value should be, in words that follow its name: "should be greater than 0"."""
    rule = fault["msg"].removeprefix("Input ").split(", unable")[0]
    return rule.replace("a valid boolean", "true or false")


def _course_flaws(course: Course) -> Iterator[Flaw]:
    yield from _id(("course",), course.course, "course")
    yield from _text(("title",), course.title, "The course's title", MAX_TITLE_LENGTH)
    yield from _text(("description",), course.description, "The course's description")
    if not course.questions:
        yield Flaw(
            ("topics",), "The course has no questions. Add a topic with at least one.", unfinished=True
        )
    yield from _count(("topics",), len(course.questions), MAX_QUESTIONS, "The course", "questions")
    for term, meaning in course.glossary.items():
        yield from _required(("glossary", term), term, "A glossary term")
        yield from _required(("glossary", term), meaning, f"The meaning of {term!r} in the glossary")
    for position, name in enumerate(course.reading):
        yield from _required(("reading", position), name, "The name of a reading")


def _setting_flaws(course: Course) -> Iterator[Flaw]:
    credit = course.settings.credit
    if not credit.unaided >= credit.hint >= credit.prompt >= credit.told:
        yield Flaw(
            ("settings", "credit"),
            f"More help must not earn more credit, but unaided is {credit.unaided:g}, "
            f"hint {credit.hint:g}, prompt {credit.prompt:g} and told {credit.told:g}.",
        )


def _question_flaws(path: Location, question: Question) -> Iterator[Flaw]:
    name = f"question {question.id!r}"
    yield from _required((*path, "text"), question.text, f"The text of {name}")
    yield from _text((*path, "summary"), question.summary, f"The summary of {name}")
    if not question.expectations:
        message = (
            f"Question {question.id!r} has no expectations. Add at least one thing that a good answer says."
        )
        yield Flaw((*path, "expectations"), message, unfinished=True)
    yield from _rubric_flaws(path, question)
    parts: list[tuple[Location, str]] = []
    kinds: dict[str, Sequence[Expectation | Misconception]] = {
        "expectations": question.expectations,
        "misconceptions": question.misconceptions,
    }
    for key, targets in kinds.items():
        yield from _count((*path, key), len(targets), MAX_PARTS, f"Question {question.id!r}", key)
        for position, target in enumerate(targets):
            parts.append(((*path, key, position), target.id))
            yield from _target_flaws((*path, key, position), target, f"{key[:-1]} {target.id!r} of {name}")
    yield from _ids(f"expectation or misconception of {name}", parts)


def _rubric_flaws(path: Location, question: Question) -> Iterator[Flaw]:
    roles = [each.role for each in question.expectations]
    required = roles.count("required")
    if roles and not required:
        message = f"Question {question.id!r} has no required idea, so nothing could earn credit."
        yield Flaw((*path, "expectations", 0, "role"), message, unfinished=True)
    elif roles and (question.ideas_needed or 0) > required:
        message = (
            f"Question {question.id!r} needs {question.ideas_needed} ideas, but has {required} that count."
        )
        yield Flaw((*path, "ideas_needed"), message, unfinished=True)
    for position, each in enumerate(question.expectations):
        place = (*path, "expectations", position)
        if required and each.role == "working" and "required" not in roles[position:]:
            message = "Working must come before the required idea that is its result."
            yield Flaw((*place, "role"), message, unfinished=True)
        if each.tolerance and not TOLERANCE.fullmatch(each.tolerance):
            message = f"The tolerance {each.tolerance[:30]!r} must be a share like 2% or an amount like 0.5."
            yield Flaw((*place, "tolerance"), message)


def _target_flaws(path: Location, target: Expectation | Misconception, name: str) -> Iterator[Flaw]:
    if not target.answers:
        yield Flaw(
            (*path, "answers"), f"The {name} has no answers. Add at least one wording of it.", unfinished=True
        )
    yield from _count((*path, "answers"), len(target.answers), MAX_WORDINGS, f"The {name}", "wordings")
    for position, answer in enumerate(target.answers):
        yield from _required((*path, "answers", position), answer, f"Wording {position + 1} of {name}")
    if isinstance(target, Misconception):
        yield from _text((*path, "correction"), target.correction, f"The correction of {name}")
        return
    yield from _text((*path, "elaboration"), target.elaboration, f"The elaboration of {name}")
    yield from _cue_flaws((*path, "hints"), target.hints, "Hint", name)
    yield from _cue_flaws((*path, "prompts"), target.prompts, "Prompt", name)


def _cue_flaws(path: Location, cues: tuple[Cue, ...], kind: str, owner: str) -> Iterator[Flaw]:
    yield from _count(path, len(cues), MAX_PARTS, f"The {owner}", f"{kind.lower()}s")
    for position, cue in enumerate(cues):
        name = f"{kind} {position + 1} of {owner}"
        yield from _required((*path, position, "text"), cue.text, name)
        yield from _text(
            (*path, position, "answer"), cue.answer, f"The answer to {name[0].lower()}{name[1:]}"
        )
        if kind == "Prompt" and not cue.answer.replace("|", "").strip():
            yield Flaw(
                (*path, position, "answer"),
                f"{name} has no answer. Give the word that it asks for.",
                unfinished=True,
            )


def _ids(kind: str, parts: Iterable[tuple[Location, str]]) -> Iterator[Flaw]:
    seen = set()
    for path, part_id in parts:
        yield from _id((*path, "id"), part_id, kind)
        if part_id and part_id in seen:
            yield Flaw((*path, "id"), f"Duplicate id: another {kind} is already called {part_id!r}.")
        seen.add(part_id)


def _id(path: Location, value: str, kind: str) -> Iterator[Flaw]:
    if not value.strip():
        yield Flaw(path, f"The id of this {kind} is blank.")
    elif len(value) > MAX_ID_LENGTH:
        yield Flaw(path, f"The id {value[:30]!r}... is over the limit of {MAX_ID_LENGTH} characters.")
    elif not is_id(value):
        yield Flaw(
            path, f"The id {value!r} must start with a letter or digit and hold only those and - _ or ."
        )


def _required(path: Location, text: str, what: str) -> Iterator[Flaw]:
    if not text.strip():
        yield Flaw(path, f"{what} is blank.", unfinished=True)
    yield from _text(path, text, what)


def _text(path: Location, text: str, what: str, limit: int = MAX_TEXT_LENGTH) -> Iterator[Flaw]:
    if len(text) > limit:
        yield Flaw(path, f"{what} has {len(text):,} characters. The limit is {limit:,}.")
    elif control := _CONTROL.search(text):
        yield Flaw(path, f"{what} holds the invisible character {control[0]!r}. Remove it.")


def _count(path: Location, count: int, limit: int, owner: str, things: str) -> Iterator[Flaw]:
    if count > limit:
        yield Flaw(path, f"{owner} has {count:,} {things}. The limit is {limit:,}.")
