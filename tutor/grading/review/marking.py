"""Giving marks and undoing them. Each changes the answers' grades and what the matcher knows, together."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, exists, insert, select
from sqlalchemy.orm import Session

from tutor.errors import NotFound, TutorError
from tutor.grading.answers import WHOLE, AnswerSource, Reviewable, mark_on, marks_standing
from tutor.grading.dialogues.answers import DialogueAnswers
from tutor.grading.review.queue import MAX_GROUP
from tutor.grading.sheets.answers import SheetAnswers
from tutor.grading.sheets.imported_scores import undo_scores
from tutor.grading.sheets.store import own_sheet
from tutor.matchers.marks import CREDITED_ABOVE
from tutor.storage.models.marks import Marking, Review, StoredMark
from tutor.storage.models.users import User

Given = Mapping[str, float]
"""These are the marks on one answer: for each expectation, a number from 0 to 1."""


@dataclass(frozen=True)
class MarkingResult:
    answers: int
    grades_changed: int


def source_of(session: Session, user: User, sheet_id: int | None) -> AnswerSource:
    return SheetAnswers(session, user, sheet_id) if sheet_id else DialogueAnswers(session, user)


def mark(source: AnswerSource, ids: Collection[int], given: Given) -> MarkingResult:
    """Give these very answers the same marks. Sent twice, it is stored once."""
    if not 0 < len(ids) <= MAX_GROUP:
        raise TutorError(f"Tick at least one wording, and at most {MAX_GROUP} answers.")
    source.lock(ids)
    if not (answers := source.load(ids)):
        raise NotFound("answer")
    if len({each.context for each in answers}) > 1:
        raise TutorError("These answers reply to different questions or hints. Mark them one at a time.")
    if not all(each.can_take(given) for each in answers):
        raise TutorError("Give each idea a mark: right, partly right or wrong.")
    changing = [each for each in answers if each.given != given or each.disputed]
    if not changing:
        return MarkingResult(len(answers), 0)
    return MarkingResult(len(answers), _record(source, [(each, given) for each in changing]))


def mark_idea(source: AnswerSource, idea: str, marks: Mapping[int, float]) -> MarkingResult:
    """Give each of these answers its mark on one idea, or in a spreadsheet on the whole, as one marking.

    An answer that has been marked on the idea or disputed since it was shown is left as it is.
    """
    if not 0 < len(marks) <= MAX_GROUP or not all(0 <= each <= 1 for each in marks.values()):
        raise TutorError(f"Mark from 1 to {MAX_GROUP} answers right, partly right or wrong.")
    source.lock(marks)
    if not (answers := source.load(marks)):
        raise NotFound("answer")
    if not all(idea == WHOLE if source.sheet_id else idea in each.opinion for each in answers):
        raise TutorError("These answers were not given on that idea.")
    waiting = [each for each in answers if not each.disputed and mark_on(idea, each.given) is None]
    marked = [(each, {idea: marks[each.id]}) for each in waiting]
    return MarkingResult(len(marked), _record(source, marked) if marked else 0)


def _record(source: AnswerSource, marked: Sequence[tuple[Reviewable, Given]]) -> int:
    """Store the marks as one marking, and return how many grades changed."""
    marking = Marking(author_id=source.user.id, sheet_id=source.sheet_id)
    source.session.add(marking)
    source.session.flush()
    reviews = [
        {
            "marking_id": marking.id,
            "turn_id": answer.id,
            "given": dict(given),
            "credits_more": any(
                value > CREDITED_ABOVE and key not in answer.credited for key, value in given.items()
            ),
        }
        for answer, given in marked
    ]
    source.session.execute(insert(Review), reviews)
    return _follow_reviews(source, [answer for answer, _ in marked])


def undo(session: Session, user: User, marking_id: int) -> MarkingResult:
    """Take back one of the user's own markings. An earlier mark on the same answer counts again."""
    marking = session.scalar(select(Marking).filter_by(id=marking_id, author_id=user.id))
    if marking is None:
        raise NotFound("mark")
    if marking.imported and marking.sheet_id:
        return MarkingResult(*undo_scores(session, own_sheet(session, user, marking.sheet_id), marking))
    source = source_of(session, user, marking.sheet_id)
    its_own = Review.marking_id == marking_id
    ids = session.scalars(select(Review.turn_id).where(its_own)).all()
    source.lock(ids)
    answers = source.load(ids)
    session.execute(delete(Review).where(its_own, Review.turn_id.in_([each.id for each in answers])))
    session.execute(delete(Marking).where(Marking.id == marking_id, ~exists().where(its_own)))
    return MarkingResult(len(answers), _follow_reviews(source, answers))


def _follow_reviews(source: AnswerSource, answers: Sequence[Reviewable]) -> int:
    session, ids = source.session, [each.id for each in answers]
    standing = marks_standing(session, Review.turn_id.in_(ids))
    markers = select(Review.turn_id, Marking.author_id).join(Marking).where(Review.turn_id.in_(ids))
    authors = dict(session.execute(markers.order_by(Review.id)).all())
    session.execute(delete(StoredMark).where(StoredMark.turn_id.in_(ids)))
    stored = [
        {"turn_id": each.id, "author_id": authors[each.id], **columns}
        for each in answers
        if each.id in standing and each.marked_words
        for columns in _stored_marks(each, standing[each.id])
    ]
    if stored:
        session.execute(insert(StoredMark), stored, execution_options={"render_nulls": True})
    return source.settle(answers)


def _stored_marks(answer: Reviewable, given: Given) -> Iterator[dict[str, Any]]:
    for key, value in given.items():
        if key not in (answer.earlier_halves or ()):  # Half a claim is not right for those who say only that.
            yield {
                "course_id": answer.course_id,
                "version_id": answer.version_id,
                "question_id": answer.question.id,
                "expectation_id": None if key == WHOLE else key,
                "pending": answer.pending,
                "answer": answer.marked_words,
                "value": value,
            }
