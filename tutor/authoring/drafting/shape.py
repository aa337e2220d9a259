"""These classes give the form of a reply. The schema asks for every field, but reading is more lenient.

The schema is sent to the model, and a docstring would become part of it. So these classes have none.
"""

import unicodedata
from contextlib import suppress
from typing import Annotated, Any, Self, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    OnErrorOmit,
    SkipValidation,
    ValidationError,
    model_validator,
)

from tutor.script.model import IdeaKind

MAX_TEXT_LENGTH = 2_000
MAX_ITEMS = 8
"""This limit on each list of a question bounds the judge's work, and the page that shows the draft."""

ItemT = TypeVar("ItemT")


def _printable(text: str) -> str:
    if len(text) > MAX_TEXT_LENGTH:
        raise ValueError(f"it has over {MAX_TEXT_LENGTH:,} characters")
    kept = (each for each in text.expandtabs(4) if each == "\n" or unicodedata.category(each)[0] != "C")
    return "".join(kept).strip()


def _filled(value: ItemT) -> ItemT:
    if not value:
        raise ValueError("it is empty")
    return value


def _as_list(value: Any) -> Any:
    return value[:MAX_ITEMS] if isinstance(value, list) else [value]


def _all_required(schema: dict[str, Any]) -> None:
    """Mark every field required, since a server that enforces the schema lets a model skip optional ones."""
    schema["required"] = list(schema["properties"])
    for field in schema["properties"].values():
        field.pop("title", None)
        field.pop("default", None)


PrintableText = Annotated[str, AfterValidator(_printable)]
Filled = Annotated[PrintableText, AfterValidator(_filled)]
Several = Annotated[list[OnErrorOmit[ItemT]], BeforeValidator(_as_list)]


class _Written(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, json_schema_extra=_all_required)

    @model_validator(mode="before")
    @classmethod
    def _as_fields(cls, value: Any) -> Any:
        """A bare text stands for the first field, and a null for a field that was left out."""
        if isinstance(value, str):
            return {next(iter(cls.model_fields)): value}
        if isinstance(value, dict):
            return {key: item for key, item in value.items() if item is not None}
        return value


class WrittenCue(_Written):
    text: Filled
    answer: PrintableText = ""


class WrittenIdea(_Written):
    passage: PrintableText = ""
    kind: PrintableText = Field("", json_schema_extra={"enum": list(get_args(IdeaKind))})
    wordings: Annotated[Several[Filled], AfterValidator(_filled)]
    hints: Several[WrittenCue] = []
    prompts: Several[WrittenCue] = []
    explanation: PrintableText = ""
    samples: Several[Filled] = []


class WrittenMisconception(_Written):
    claim: Filled
    correction: PrintableText = ""
    samples: Several[Filled] = []


class WrittenNearMiss(_Written):
    answer: Filled
    correction: PrintableText = ""


class WrittenQuestion(_Written):
    question: Filled
    # Without one of its ideas a question would pass an incomplete answer, so none is omitted or cut off.
    ideas: list[WrittenIdea] = Field(min_length=1, max_length=MAX_ITEMS)
    misconceptions: Several[WrittenMisconception] = []
    near_misses: Several[WrittenNearMiss] = []
    summary: PrintableText = ""


class WrittenTerm(_Written):
    term: Filled
    meaning: Filled


class WrittenQuestions(_Written):
    # Each question is validated later and alone, so that a bad one costs no other.
    questions: list[SkipValidation[WrittenQuestion]]
    glossary: SkipValidation[list[WrittenTerm]] = []

    @model_validator(mode="after")
    def _has_a_question(self) -> Self:
        for each in self.questions:
            with suppress(ValidationError):
                WrittenQuestion.model_validate(each)
                return self
        raise ValueError("no question has its text, and ideas with wordings")
