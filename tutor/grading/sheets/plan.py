"""How a spreadsheet is to be read and graded."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict

from tutor.script.model import Question
from tutor.storage.models.sheets import Sheet

ColumnRole = Literal["other", "answer", "question", "reference", "score", "student"]

OWN, SKIP = "own", "skip"
OF_COURSE = "course:"


@dataclass(frozen=True)
class QuestionChoice:
    """This is what one question is graded against: `OWN`, `SKIP`, or `OF_COURSE` and a question's id."""

    against: str
    reference: str = ""
    """This is the typed reference, with one idea on each line. If it is blank, the sheet's own are used."""
    out_of: str = ""
    asked: str = ""
    """This is the question's text, where the sheet has only a label for it."""


class Slot(BaseModel):
    """This is one question of the sheet, and what its answers are graded against."""

    model_config = ConfigDict(frozen=True)

    key: str
    """This is the key of the question among those that are read from the sheet."""
    question: Question
    in_course: bool = False
    out_of: float | None = None


class Plan(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    roles: tuple[ColumnRole, ...]
    """This says what each column holds."""
    key_line: int | None = None
    """This is the line of the row whose answers are the reference answers, if the sheet has one."""
    class_id: int | None = None
    scores_are_marks: bool = False
    slots: tuple[Slot, ...] = ()

    def columns(self, role: ColumnRole) -> list[int]:
        return [position for position, each in enumerate(self.roles) if each == role]


def plan_of(sheet: Sheet) -> Plan:
    return Plan.model_validate(sheet.plan)
