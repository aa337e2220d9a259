"""What the queue needs to know of an answer, be it a turn of a dialogue or a cell of a spreadsheet."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Protocol

from sqlalchemy import ColumnElement, Select, exists, select
from sqlalchemy.orm import Session

from tutor.assessment.result import Assessment, Finding
from tutor.classroom.points import rounded
from tutor.dialogue.credit.effect import words_behind
from tutor.matchers.marks import CREDITED
from tutor.script.model import Question
from tutor.storage.models.answers import StoredAnswer
from tutor.storage.models.courses import Course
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


@dataclass(frozen=True)
class Asked:
    """A question that has been answered."""

    course: Course | None
    """None in a spreadsheet."""
    key: str
    """Its id in the course, or its place in the spreadsheet's plan."""
    question: Question


class AnswerSource(Protocol):
    """The answers of one kind that a user may mark."""

    session: Session
    user: User
    sheet_id: int | None

    def select(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        """These columns, for each answer."""

    def questions(self) -> list[Asked]:
        """Those that have answers, the most recently answered first."""

    def narrowed(self, asked: Asked) -> "AnswerSource":
        """Only the answers to this question."""

    def placed(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        """As `select`, and after these columns each answer's `student`, the `work` whose grade it is part
        of, the `version` of its question, and whether that work `counts`."""

    def question_in(self, version: int) -> Question:
        """The question of a narrowed source, as this version words it."""

    def grades(self) -> Iterable[tuple[int | None, str, int, float]]:
        """For each finished first attempt, the course's id, the question's key, the student and the grade."""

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


def marks_standing(session: Session, which: ColumnElement[bool]) -> dict[int, dict[str, float]]:
    """By answer, what these reviews come to. One on some ideas keeps the earlier marks on the others."""
    standing: dict[int, dict[str, float]] = {}
    reviews = select(Review.turn_id, Review.given).where(which).order_by(Review.id)
    for answer_id, given in session.execute(reviews):
        earlier = standing.get(answer_id, {})
        standing[answer_id] = given if WHOLE in given or WHOLE in earlier else earlier | given
    return standing


def share_of(given: Mapping[str, float]) -> float:
    """The grade that these marks give. A mark on the whole answer stands over those on its ideas."""
    return given[WHOLE] if WHOLE in given else fmean(given.values())


def mark_on(idea: str, given: Mapping[str, float] | None) -> float | None:
    return None if not given else share_of(given) if idea == WHOLE else given.get(idea)


def is_disputed() -> ColumnElement[bool]:
    """Disputed, and not marked since."""
    answered = exists().where(
        Review.turn_id == StoredAnswer.id, Review.created_at >= StoredAnswer.disputed_at
    )
    waiting = select(StoredAnswer.id).where(StoredAnswer.disputed_at.is_not(None), ~answered)
    return StoredAnswer.id.in_(waiting.correlate(None))


def as_mark(finding: Finding) -> float:
    """A list with a wrong item may have earned a share, which accepting this mark must not take back."""
    has_part = finding.status in ("partial", "unsure") or (finding.items and finding.support)
    return RIGHT if finding.status == "matched" else PARTLY if has_part else WRONG
