"""What review needs to know of an answer, be it a turn of a dialogue or a cell of a spreadsheet."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Protocol

from sqlalchemy import ColumnElement, Select, exists, select
from sqlalchemy.orm import Session

from tutor.assessment.result import Assessment, Finding
from tutor.classroom.points import rounded
from tutor.dialogue.credit.effect import words_behind
from tutor.matchers.marks import CREDITED_ABOVE
from tutor.script.model import Question
from tutor.storage.models.answers import StoredAnswer
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.marks import Review
from tutor.storage.models.users import User

RIGHT, PARTLY, WRONG = 1.0, 0.5, 0.0
WHOLE = ""
"""This is the key of a mark on the whole answer."""


@dataclass(frozen=True)
class Reviewable:
    id: int
    text: str
    question: Question
    course_id: int | None
    version_id: int | None
    assessment: Assessment
    opinion: dict[str, float]
    """This is the matcher's judgement of each expectation, expressed as a mark."""
    given: Mapping[str, float] | None
    """These are the marks that the answer has now, by expectation or under `WHOLE`."""
    marked_words: str
    """These are the words that the matcher learns a mark for. They are blank if it should learn nothing."""
    place: int
    """This is the id of the answer's dialogue, or the slot of its question in the spreadsheet."""
    number: int
    """This is the number of the answer's turn, or its line in the spreadsheet."""
    pending: str = ""
    disputed: bool = False
    copied: bool = False
    earlier_halves: Mapping[str, str] | None = None
    """This maps each expectation to the student's earlier words with which this turn was read."""
    stands_alone: bool = False
    """An answer stands alone, and is like no other, if its meaning depends on its own dialogue."""
    moot: Collection[str] = ()
    """These are the expectations whose credit no mark on this answer could change."""
    grade: float | None = None
    """This is the share of its question's points that a spreadsheet's answer earns. A turn has none."""
    out_of: float | None = None

    @property
    def context(self) -> object:
        """Return a key that is equal for answers that can be given the same marks together."""
        ideas = tuple((each.id, each.answers[0]) for each in self.question.expectations)
        return self.course_id, self.question.id, self.question.text, self.pending, ideas

    def can_take(self, given: Mapping[str, float]) -> bool:
        """Say whether the marks cover every idea, or else the whole of an answer that is graded whole."""
        ideas = set(self.opinion)
        forms = [ideas] if self.grade is None else [ideas, {WHOLE}, {*ideas, WHOLE}]
        return set(given) in forms and all(0 <= each <= 1 for each in given.values())

    @property
    def credited(self) -> set[str]:
        return {key for key, value in self.opinion.items() if value > CREDITED_ABOVE}

    @property
    def preselected(self) -> dict[str, float]:
        given = self.given or {}
        values = {key: given.get(key, given.get(WHOLE, value)) for key, value in self.opinion.items()}
        return {key: rounded(value * 2) / 2 for key, value in values.items()}

    def words_for(self, expectation_id: str) -> str:
        """Return the answer's claims, without those that earned another expectation."""
        others = [
            each for each in self.assessment.expectations if each.target in self.credited - {expectation_id}
        ]
        taken = {words_behind(each, self.assessment) for each in others}
        claims = [act.text for act in self.assessment.acts if act.kind == "assertion"]
        return " ".join([each for each in claims if each not in taken] or claims)


@dataclass(frozen=True)
class Asked:
    """This is a question that has been answered."""

    course: StoredCourse | None
    """This is the question's course, or None for a question of a spreadsheet."""
    key: str
    """This is the question's id in its course, or its slot in the spreadsheet's plan."""
    question: Question


class AnswerSource(Protocol):
    """This holds the answers of one kind that a user may mark."""

    session: Session
    user: User
    sheet_id: int | None

    def select(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        """Select these columns for each answer."""

    def questions(self) -> list[Asked]:
        """List the questions that have answers, with the most recently answered first."""

    def narrowed(self, asked: Asked) -> "AnswerSource":
        """Return a source that has only the answers to this question."""

    def placed(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        """Select these columns for each answer, followed by four that place it.

        They are its `student`, the `work` whose grade it is part of, the `version` of its question, and
        whether that work `counts` for a grade.
        """

    def question_in(self, version: int) -> Question:
        """Return the question of a narrowed source, as this version words it."""

    def grades(self) -> Iterable[tuple[int | None, str, int, float]]:
        """Give the course id, question key, student and grade of each finished first attempt."""

    def has_credit(self) -> ColumnElement[bool]: ...

    def bears_on_grade(self) -> ColumnElement[bool]:
        """Match the answers on which settling the matcher's doubt could change a grade."""

    def is_beside(self, answer: Reviewable) -> ColumnElement[bool]:
        """Match the answers to the same question, and the same hint or prompt, as this one."""

    def load(self, ids: Collection[int]) -> list[Reviewable]:
        """Load these answers in order of id, leaving out those that the user may not see."""

    def lock(self, ids: Collection[int]) -> None:
        """Hold off other changes to these answers' grades until the session commits."""

    def settle(self, answers: Sequence[Reviewable]) -> int:
        """Bring the grades in line with the reviews, and return how many changed."""


def marks_standing(session: Session, which: ColumnElement[bool]) -> dict[int, dict[str, float]]:
    """Return each answer's current marks. A review of some ideas keeps the earlier marks on the others."""
    standing: dict[int, dict[str, float]] = {}
    reviews = select(Review.turn_id, Review.given).where(which).order_by(Review.id)
    for answer_id, given in session.execute(reviews):
        earlier = standing.get(answer_id, {})
        standing[answer_id] = given if WHOLE in given or WHOLE in earlier else earlier | given
    return standing


def share_of(given: Mapping[str, float]) -> float:
    """Return the grade that these marks give. A mark on the whole answer overrides those on its ideas."""
    return given[WHOLE] if WHOLE in given else fmean(given.values())


def mark_on(idea: str, given: Mapping[str, float] | None) -> float | None:
    return None if not given else share_of(given) if idea == WHOLE else given.get(idea)


def is_disputed() -> ColumnElement[bool]:
    """Match the answers that are disputed and have not been marked since."""
    answered = exists().where(
        Review.turn_id == StoredAnswer.id, Review.created_at >= StoredAnswer.disputed_at
    )
    waiting = select(StoredAnswer.id).where(StoredAnswer.disputed_at.is_not(None), ~answered)
    return StoredAnswer.id.in_(waiting.correlate(None))


def as_mark(finding: Finding) -> float:
    """Express a finding as a mark. A list that has earned a share is partly right, whatever its status."""
    has_part = finding.status in ("partial", "unsure") or (finding.items and finding.support)
    return RIGHT if finding.status == "matched" else PARTLY if has_part else WRONG
