"""The curriculum script: what a course asks, expects and says."""

import re
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from tutor.errors import TutorError
from tutor.settings import default_matcher

_OR = re.compile(r" \| |(?<=[^\W\d]{3})\|(?=[^\W\d]{3})")
"""This matches a bar between alternatives, and not one in code or maths such as `a||b` or `P(A|B)`."""


class Part(BaseModel):
    """This is the base of a course and of everything in it.

    A part cannot change, and refuses unknown keys.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")


class Cue(Part):
    """This is a hint or a prompt, and the short reply that would answer it."""

    text: str
    answer: str = ""

    @property
    def replies(self) -> list[str]:
        """List the equally right replies, which `answer` holds as `running | in use`."""
        return alternatives(self.answer)


def alternatives(answer: str) -> list[str]:
    return [each.strip() for each in _OR.split(answer)]


IdeaKind = Literal["number", "formula", "term", "list", "example", "claim"]
Form = Literal["any", "factorised", "expanded", "simplified", "solved"]
IdeaRole = Literal["required", "optional", "working"]


class Expectation(Part):
    """This is one idea of a full answer. `answers` are alternative wordings of it."""

    id: str
    answers: tuple[str, ...]
    kind: IdeaKind | None = None
    """This says how the idea is checked. It and the four fields below are inferred when they are unset."""
    tolerance: str = ""
    """A number may be out by this share, such as "2%", or this amount in its own unit, such as "0.5"."""
    form: Form | None = None
    """A formula or a fraction must be written in this form."""
    items_needed: int | None = Field(default=None, ge=1)
    """This many items of a list are enough."""
    ordered: bool | None = None
    """This says whether the items of a list must come in the order given."""
    case_sensitive: bool = False
    """This says whether the words of a wording must be typed in its own capitals and small letters."""
    weight: float = Field(default=1.0, gt=0, le=100)
    role: IdeaRole = "required"
    """An optional idea is never asked for. Working comes free with the next required idea, its result."""
    hints: tuple[Cue, ...] = ()
    prompts: tuple[Cue, ...] = ()
    elaboration: str = ""


class Misconception(Part):
    id: str
    answers: tuple[str, ...]
    correction: str = ""


class Question(Part):
    id: str
    text: str
    summary: str = ""
    ideas_needed: int | None = Field(default=None, ge=1)
    """This many of the expectations are enough. None means that all are needed."""
    expectations: tuple[Expectation, ...] = ()
    misconceptions: tuple[Misconception, ...] = ()

    def __hash__(self) -> int:
        """Much is worked out once for each question and then looked up, so only telling fields are hashed."""
        ideas = [(each.answers, len(each.hints), len(each.prompts)) for each in self.expectations]
        return hash((self.id, self.text, self.summary, *ideas))

    def expectation(self, expectation_id: str) -> Expectation:
        return next(each for each in self.expectations if each.id == expectation_id)

    def documents(self) -> Iterator[str]:
        """Yield each text of the question, as a document for building a space."""
        items = [self.text, self.summary]
        for expectation in self.expectations:
            cues = expectation.hints + expectation.prompts
            items += [*expectation.answers, expectation.elaboration]
            items += [f"{cue.text} {cue.answer}".strip() for cue in cues]
        for misconception in self.misconceptions:
            items += [*misconception.answers, misconception.correction]
        return filter(str.strip, items)


class Topic(Part):
    id: str
    title: str = ""
    questions: tuple[Question, ...] = ()


class Credit(Part):
    """This is what an expectation is worth after each level of help."""

    unaided: float = Field(default=1.0, ge=0, le=1)
    hint: float = Field(default=0.75, ge=0, le=1)
    prompt: float = Field(default=0.5, ge=0, le=1)
    told: float = Field(default=0.0, ge=0, le=1)


Strictness = Literal["lenient", "normal", "strict"]


class Settings(Part):
    matcher: str | None = None
    """This names the course's matcher. None stands for the installation's default."""
    strictness: Strictness = "normal"
    threshold: float | None = Field(default=None, ge=0, le=1)
    """When set, it replaces the threshold that the matcher and the strictness imply."""
    credit: Credit = Credit()
    tone: Literal["plain", "gentle"] = "plain"

    @property
    def matcher_in_use(self) -> str:
        return self.matcher or default_matcher()


class Course(Part):
    """This is a course of the right shape.

    A draft may be incomplete; `checks` says whether it can be taught.
    """

    course: str
    title: str = ""
    description: str = ""
    open: bool = False
    reading: tuple[str, ...] = ()
    settings: Settings = Settings()
    glossary: dict[str, str] = Field(default_factory=dict)
    topics: tuple[Topic, ...] = ()

    @property
    def questions(self) -> list[Question]:
        return [question for topic in self.topics for question in topic.questions]

    def question(self, question_id: str) -> Question:
        for question in self.questions:
            if question.id == question_id:
                return question
        known = ", ".join(question.id for question in self.questions[:40])
        raise TutorError(f"The course {self.course} has no question {question_id!r}. It has: {known}.")

    def documents(self) -> list[str]:
        """List each text of the course, as a document for building a space."""
        definitions = [f"{term}: {meaning}" for term, meaning in self.glossary.items()]
        return [item for question in self.questions for item in question.documents()] + definitions
