"""What the queue needs to know of an answer, be it a turn of a dialogue or a cell of a spreadsheet."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from sqlalchemy import ColumnElement, Select, exists, select
from sqlalchemy.orm import Session

from tutor.assessment.result import Assessment, Finding
from tutor.classroom.rounding import rounded
from tutor.dialogue.judgement import words_behind
from tutor.matchers.marks import CREDITED
from tutor.script.model import Question
from tutor.storage.models.answers import StoredAnswer
from tutor.storage.models.marks import Review
from tutor.storage.models.users import User

RIGHT, PARTLY, WRONG = 1.0, 0.5, 0.0
WHOLE = ""
"""The key of a mark on the whole answer."""


@dataclass(frozen=True)
class Reviewable:
    id: int
    text: str
    question: Question
    course_id: int | None
    version_id: int | None
    assessment: Assessment
    opinion: dict[str, float]
    """The matcher's, by expectation, as a mark."""
    given: Mapping[str, float] | None
    """The marks that it has now."""
    lesson: str
    """The words that a mark teaches the matcher about. Blank if it should learn nothing."""
    place: int
    """Its dialogue's id, or its question's slot in the spreadsheet."""
    number: int
    """Its turn's number, or its line in the spreadsheet."""
    pending: str = ""
    disputed: bool = False
    copied: bool = False
    earlier_halves: Mapping[str, str] | None = None
    """By expectation, the student's earlier words with which this turn was read."""
    stands_alone: bool = False
    """Whether its meaning depends on its own dialogue, so that it is like no other answer."""
    moot: Collection[str] = ()
    """The expectations whose credit no mark on it could change."""
    grade: float | None = None
    """For an answer in a spreadsheet, which is graded as a whole: its share of the question's points."""
    out_of: float | None = None

    @property
    def context(self) -> object:
        """Equal for answers that one set of marks can serve."""
        ideas = tuple((each.id, each.answers[0]) for each in self.question.expectations)
        return self.course_id, self.question.id, self.question.text, self.pending, ideas

    def can_take(self, given: Mapping[str, float]) -> bool:
        """Each idea needs a mark, unless the answer is graded as a whole and has a mark on the whole."""
        ideas = set(self.opinion)
        forms = [ideas] if self.grade is None else [ideas, {WHOLE}, {*ideas, WHOLE}]
        return set(given) in forms and all(0 <= each <= 1 for each in given.values())

    @property
    def credited(self) -> set[str]:
        return {key for key, value in self.opinion.items() if value > CREDITED}

    @property
    def preselected(self) -> dict[str, float]:
        given = self.given or {}
        values = {key: given.get(key, given.get(WHOLE, value)) for key, value in self.opinion.items()}
        return {key: rounded(value * 2) / 2 for key, value in values.items()}

    def words_for(self, expectation_id: str) -> str:
        """Its claims, without those that earned another expectation."""
        others = [
            each for each in self.assessment.expectations if each.target in self.credited - {expectation_id}
        ]
        taken = {words_behind(each, self.assessment) for each in others}
        claims = [act.text for act in self.assessment.acts if act.kind == "assertion"]
        return " ".join([each for each in claims if each not in taken] or claims)


class Source(Protocol):
    """The answers of one kind that a user may mark."""

    session: Session
    user: User
    sheet_id: int | None

    def select(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        """These columns, for each answer."""

    def has_credit(self) -> ColumnElement[bool]: ...

    def bears_on_grade(self) -> ColumnElement[bool]:
        """Settling what is in doubt about it could change a grade."""

    def is_beside(self, answer: Reviewable) -> ColumnElement[bool]:
        """To the same question, and the same hint or prompt."""

    def load(self, ids: Collection[int]) -> list[Reviewable]:
        """In order of id, leaving out those that the user may not see."""

    def lock(self, ids: Collection[int]) -> None:
        """Hold off other changes to these answers' grades until the session commits."""

    def settle(self, answers: Sequence[Reviewable]) -> int:
        """Bring the grades in line with the reviews, and return how many changed."""


def is_disputed() -> ColumnElement[bool]:
    """Disputed, and not marked since."""
    answered = exists().where(
        Review.turn_id == StoredAnswer.id, Review.created_at >= StoredAnswer.disputed_at
    )
    waiting = select(StoredAnswer.id).where(StoredAnswer.disputed_at.is_not(None), ~answered)
    return StoredAnswer.id.in_(waiting.correlate(None))


def as_mark(finding: Finding) -> float:
    return (
        RIGHT if finding.status == "matched" else PARTLY if finding.status in ("partial", "unsure") else WRONG
    )
