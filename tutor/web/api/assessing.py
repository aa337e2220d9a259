"""Assessing answers. Nothing is stored."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from pydantic import Discriminator, Field, Tag

from tutor.assessment.assess import Answer, assess, threshold_for
from tutor.assessment.result import Assessment
from tutor.classroom.assigned import question_to_study
from tutor.classroom.language_model.clients import installed_client
from tutor.classroom.marks import marks_for
from tutor.classroom.tutoring import MAX_TURN_LENGTH
from tutor.errors import TutorError
from tutor.lab.grader import Grader
from tutor.llm.client import calls_through
from tutor.settings import default_matcher
from tutor.web.api.operations import operation
from tutor.web.api.shapes import Identifier, Input, Output, StorableText
from tutor.web.context import db, installation, user

MAX_BATCH = 1000
MAX_BATCH_CHARACTERS = 200_000
MAX_EXPECTATIONS = MAX_WORDINGS = 20

BoundedText = Annotated[StorableText, Field(max_length=MAX_TURN_LENGTH)]
Wordings = Annotated[tuple[BoundedText, ...], Field(min_length=1, max_length=MAX_WORDINGS)]
# A union that picks its branch first reports only the faults of the form that the caller meant.
ClaimOrWordings = Annotated[
    Annotated[BoundedText, Tag("<claim>")] | Annotated[Wordings, Tag("<wordings>")],
    Discriminator(lambda value: "<wordings>" if isinstance(value, list | tuple) else "<claim>"),
]


class CourseQuestion(Input):
    """This names a published question. The course's matcher, strictness and marks apply."""

    course: Identifier
    id: Identifier


class OwnQuestion(Input):
    """This is a question that is in no course."""

    text: BoundedText
    expectations: tuple[ClaimOrWordings, ...] = Field(min_length=1, max_length=MAX_EXPECTATIONS)
    """Each is one claim, or a list of its wordings. They get the ids "1", "2" and so on."""
    matcher: Identifier | None = None


def _kind_of_question(value: object) -> str:
    return "<course>" if isinstance(value, dict) and "course" in value else "<own>"


AskedQuestion = Annotated[
    Annotated[CourseQuestion, Tag("<course>")] | Annotated[OwnQuestion, Tag("<own>")],
    Discriminator(_kind_of_question),
]


class OneAnswer(Input):
    question: AskedQuestion
    answer: BoundedText


class ManyAnswers(Input):
    question: AskedQuestion
    answers: list[BoundedText] = Field(max_length=MAX_BATCH)


class Assessments(Output):
    assessments: list[Assessment]
    """The assessments are in the order of the answers."""


@operation("POST", "/assess")
def assess_answer(body: OneAnswer) -> Assessment:
    """Assess one answer."""
    return _assess(body.question, [body.answer])[0]


@operation("POST", "/assess/batch")
def assess_answers(body: ManyAnswers) -> Assessments:
    """Assess many answers to one question. Each gets the result that it would get alone."""
    if sum(map(len, body.answers)) > MAX_BATCH_CHARACTERS:
        raise TutorError(f"A batch may hold {MAX_BATCH_CHARACTERS:,} characters. Send it in parts.")
    return Assessments(assessments=_assess(body.question, body.answers))


def _assess(asked: CourseQuestion | OwnQuestion, texts: Sequence[str]) -> list[Assessment]:
    if isinstance(asked, OwnQuestion):
        db().commit()  # No transaction stays open while `llm` waits.
        with calls_through(installed_client(installation().database)):
            grader = _grader(asked.text, asked.expectations, asked.matcher or default_matcher())
            return grader.assess_all(texts)
    version = question_to_study(db(), user(), asked.course, asked.id)
    question, settings = version.script.question(asked.id), version.script.settings
    matcher = installation().matcher(settings.matcher_in_use, version.course.space_id)
    marks = marks_for(db(), version.course_id, question)
    answers = [Answer(text, question, marks=marks) for text in texts]
    return assess(matcher, answers, threshold_for(matcher, settings))


@lru_cache(maxsize=32)
def _grader(text: str, expectations: tuple[str | tuple[str, ...], ...], matcher: str) -> Grader:
    return Grader(text, *expectations, matcher=matcher)
