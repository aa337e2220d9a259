"""The turns of the dialogues that an instructor supervises, as answers to review."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, func, select, update
from sqlalchemy.orm import Session, object_session, selectinload

from tutor.accounts.access import is_supervised_by
from tutor.classroom.dialogues import settle
from tutor.classroom.grade_changes import grades_changed, is_frozen, refuse_any_archived
from tutor.classroom.outcomes import Credited, JudgedTurn, judged_turns, overrides_from
from tutor.classroom.stakes import counts_for_nothing, moot_ideas, note_stakes
from tutor.grading.answer_keys import as_published
from tutor.grading.answers import Asked, Reviewable, as_mark, is_disputed
from tutor.matchers.marks import CREDITED_ABOVE
from tutor.script.model import Question
from tutor.storage.models.classes import SchoolClass
from tutor.storage.models.courses import CourseVersion, StoredCourse
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.marks import Review
from tutor.storage.models.users import User


@dataclass
class DialogueAnswers:
    session: Session
    user: User
    course_id: int | None = None
    class_id: int | None = None
    question_ids: Sequence[str] | None = None
    archived_too: bool = False
    """This says whether to include archived classes.

    Their grades cannot change, so this is for reading only.
    """
    sheet_id: int | None = field(default=None, init=False)

    def select(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        dialogues = select(Dialogue.id).where(self._is_ours()).correlate(None)
        # The opening question has no confidence, and the queue's index has no turn number.
        answers = select(*columns).select_from(Turn).where(Turn.confidence.is_not(None))
        # A turn that claims nothing, such as "skip", has no compatibility and needs no mark.
        answers = answers.where(Turn.compatibility.is_not(None) | is_disputed())
        return answers.where(Turn.dialogue_id.in_(dialogues))

    def questions(self) -> list[Asked]:
        asked = Dialogue.course_id, Dialogue.question_id
        answered = select(*asked, func.max(Dialogue.version_id)).where(
            self._is_ours(), Dialogue.turn_count > 0
        )
        newest = answered.group_by(*asked).order_by(func.max(Dialogue.updated_at).desc(), *asked)
        rows = self.session.execute(newest).all()
        versions = select(CourseVersion).where(CourseVersion.id.in_({version for *_, version in rows}))
        with_courses = versions.options(
            selectinload(CourseVersion.course).selectinload(StoredCourse.published)
        )
        found = {each.id: each for each in self.session.scalars(with_courses)}
        return [
            Asked(found[at].course, key, as_published(found[at].script.question(key), found[at].course))
            for _, key, at in rows
        ]

    def narrowed(self, asked: Asked) -> "DialogueAnswers":
        return replace(self, course_id=asked.course.id if asked.course else None, question_ids=[asked.key])

    def placed(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        places = (
            Dialogue.user_id.label("student"),
            Dialogue.id.label("work"),
            Dialogue.version_id.label("version"),
            (~counts_for_nothing()).label("counts"),
        )
        return self.select(*columns, *places).join(Dialogue)

    def question_in(self, version: int) -> Question:
        (question_id,) = self.question_ids or ()
        return self.session.get_one(CourseVersion, version).script.question(question_id)

    def grades(self) -> Iterable[tuple[int | None, str, int, float]]:
        grades = select(Dialogue.course_id, Dialogue.question_id, Dialogue.user_id, Dialogue.grade)
        return self.session.execute(grades.where(self._is_ours(), Dialogue.done, Dialogue.attempt == 1))

    def has_credit(self) -> ColumnElement[bool]:
        return Turn.compatibility > 0

    def bears_on_grade(self) -> ColumnElement[bool]:
        return ~Turn.moot & Turn.dialogue_id.not_in(
            select(Dialogue.id).where(counts_for_nothing()).correlate(None)
        )

    def is_beside(self, answer: Reviewable) -> ColumnElement[bool]:
        dialogues = select(Dialogue.id).filter_by(course_id=answer.course_id, question_id=answer.question.id)
        return and_(Turn.dialogue_id.in_(dialogues), Turn.pending == answer.pending)

    def load(self, ids: Collection[int]) -> list[Reviewable]:
        dialogues = load_dialogues(
            self.session, Dialogue.id.in_(_dialogues_of(ids)), is_supervised_by(self.user)
        )
        turns, wanted = judged_turns(self.session, dialogues), set(ids)
        found = (
            reviewable(one, each, turns[one.id])
            for one in dialogues
            for each in turns[one.id]
            if each.turn.id in wanted
        )
        return sorted(found, key=lambda answer: answer.id)

    def lock(self, ids: Collection[int]) -> None:
        theirs = Dialogue.id.in_(_dialogues_of(ids)) & is_supervised_by(self.user)
        lock_dialogues(self.session, theirs)
        refuse_any_archived(self.session, SchoolClass.id.in_(select(Dialogue.class_id).where(theirs)))

    def settle(self, answers: Sequence[Reviewable]) -> int:
        formerly: dict[int, dict[int, Collection[str]]] = defaultdict(dict)
        for each in answers:
            marks = each.preselected
            formerly[each.place][each.number] = [key for key in marks if marks[key] > CREDITED_ABOVE]
        dialogues = load_dialogues(self.session, Dialogue.id.in_(formerly))
        return settle_dialogues(self.session, dialogues, formerly)

    def _is_ours(self) -> ColumnElement[bool]:
        ours = is_supervised_by(self.user)
        if not self.archived_too:
            ours &= ~is_frozen()
        if self.course_id:
            ours &= Dialogue.course_id == self.course_id
        if self.class_id:
            ours &= Dialogue.class_id == self.class_id
        return ours if self.question_ids is None else ours & Dialogue.question_id.in_(self.question_ids)


def settle_dialogues(
    session: Session, dialogues: Sequence[Dialogue], formerly: Mapping[int, Credited]
) -> int:
    """Bring the dialogues' grades in line with their marks and regrades, and return how many changed."""
    turns, changed = judged_turns(session, dialogues), 0
    for dialogue in dialogues:
        before = dialogue.grade
        dialogue.overrides = overrides_from(dialogue, turns[dialogue.id], formerly.get(dialogue.id))
        settle(dialogue, turns[dialogue.id])
        note_stakes(dialogue, turns[dialogue.id])
        changed += dialogue.grade != before
    session.flush()
    for course_id in sorted({each.course_id for each in dialogues}):
        grades_changed(session, course_id)
    return changed


def reviewable(dialogue: Dialogue, judged: JudgedTurn, turns: Sequence[JudgedTurn]) -> Reviewable:
    turn, seen, review = judged.turn, judged.seen, judged.review
    findings = judged.assessment.expectations
    halves = {key: judged.before.fragments.get(key, "") for key in seen.completed}
    return Reviewable(
        id=turn.id,
        text=turn.text,
        question=judged.question,
        course_id=dialogue.course_id,
        version_id=dialogue.version_id,
        assessment=judged.assessment,
        opinion={each.target: as_mark(each) for each in findings},
        given=judged.given or None,
        marked_words=judged.own_words.strip() if judged.has_context else "",
        place=dialogue.id,
        number=turn.number,
        pending=turn.pending,
        disputed=bool(turn.disputed_at) and not _answers_dispute(turn, review),
        copied=seen.echoed,
        earlier_halves=halves,
        moot=moot_ideas(judged, turns),
        stands_alone=judged.stands_alone,
    )


def load_dialogues(session: Session, *which: ColumnElement[bool]) -> Sequence[Dialogue]:
    """Load these dialogues as they are stored now, whatever the session read earlier."""
    dialogues = select(Dialogue).where(*which).options(selectinload(Dialogue.version))
    return session.scalars(dialogues.order_by(Dialogue.id).execution_options(populate_existing=True)).all()


def lock_dialogues(session: Session, which: ColumnElement[bool]) -> None:
    """Lock these dialogues with an empty update. A student's turn updates its dialogue too, and so waits."""
    in_order = select(Dialogue.id).where(which).order_by(Dialogue.id).with_for_update(key_share=True)
    touch = update(Dialogue).where(Dialogue.id.in_(in_order.correlate(None)))
    session.execute(touch.values(attempt=Dialogue.attempt), execution_options={"synchronize_session": False})


def dispute_outcome(turn: Turn) -> str:
    """Return what to tell the student about a disputed turn, or a blank while it waits."""
    session = object_session(turn)
    latest = select(Review).filter_by(turn_id=turn.id).order_by(Review.id.desc()).limit(1)
    review = session.scalar(latest) if session and turn.disputed_at else None
    if not (review and _answers_dispute(turn, review)):
        return ""
    return "Marked: your instructor agrees with you" if review.credits_more else "Marked: no further credit"


def _answers_dispute(turn: Turn, review: Review | None) -> bool:
    return bool(review and turn.disputed_at and review.created_at >= turn.disputed_at)


def _dialogues_of(turn_ids: Collection[int]) -> Select[int]:
    return select(Turn.dialogue_id).where(Turn.id.in_(turn_ids))
