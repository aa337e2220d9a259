"""What the pages of review share: whose answers they show, and the way back to them."""

from datetime import timedelta
from typing import Any

from flask import Blueprint, abort, request, url_for

from tutor.accounts.access import managed_courses, taught_class, unarchived_classes
from tutor.errors import NotFound
from tutor.grading.answer_keys import as_published, corrections
from tutor.grading.answers import AnswerSource, Reviewable
from tutor.grading.dialogues.answers import DialogueAnswers
from tutor.grading.regrades.changes import reviewed_course, reviewed_courses
from tutor.grading.review.history import PastMarking, is_within, past_markings
from tutor.grading.review.marking import MarkingResult
from tutor.grading.review.queue import MAX_GROUP
from tutor.grading.sheets.answers import SheetAnswers
from tutor.script.model import Expectation, Question
from tutor.storage.models.base import now
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.marks import Marking
from tutor.web.context import db, user
from tutor.web.formatting import counted

UNDO_OFFERED_FOR = timedelta(hours=1)
_VIEW_ARGUMENTS = ("course", "class_id", "sheet", "lane", "answer", "question", "on", "sure")

blueprint = Blueprint("review", __name__, url_prefix="/review")


def here(endpoint: str = "", **values: Any) -> str:
    """Return an address that keeps the filters. By default it is that of the page which the form was on."""
    kept = {name: request.args.get(name) or None for name in _VIEW_ARGUMENTS}
    return url_for(
        endpoint or ("review.groups" if kept["question"] else "review.queue"), **{**kept, **values}
    )


def chosen_source() -> AnswerSource:
    if sheet_id := request.args.get("sheet", type=int):
        slot = request.args.get("question", type=int)
        return SheetAnswers(db(), user(), sheet_id, slot)
    slug, class_id = request.args.get("course"), request.args.get("class_id", type=int)
    question_id = request.args.get("question")
    return DialogueAnswers(
        db(),
        user(),
        course_id=reviewed_course(db(), user(), slug).id if slug else None,
        class_id=taught_class(db(), user(), class_id).id if class_id else None,
        question_ids=[question_id] if question_id else None,
    )


def other_sources() -> dict[str, Any]:
    return {
        "courses": db().scalars(reviewed_courses(user())).all(),
        "classes": db().scalars(unarchived_classes(user())).all(),
    }


def marking_to_undo(source: AnswerSource) -> PastMarking | None:
    recent = Marking.created_at > now() - UNDO_OFFERED_FOR, Marking.sheet_id == source.sheet_id
    return next(iter(past_markings(db(), user(), 0, 1, *recent, ~Marking.imported, is_within(source))), None)


def corrected_ideas(asked: Question, course_id: int | None) -> dict[str, Expectation]:
    return corrections(asked, as_published(asked, db().get(StoredCourse, course_id) if course_id else None))


def one_answer(source: AnswerSource, answer_id: int) -> Reviewable:
    if answers := source.load([answer_id]):
        return answers[0]
    raise NotFound("answer")


def editable_course(course_id: int | None) -> StoredCourse | None:
    return db().scalar(managed_courses(user()).where(StoredCourse.id == course_id))


def place_of(source: AnswerSource, answer: Reviewable) -> str:
    if source.sheet_id:
        return url_for("review.sheet_question", sheet_id=source.sheet_id, number=answer.place + 1)
    return url_for("review.transcript", dialogue_id=answer.place, _anchor=f"turn-{answer.number}")


def ids_in(*fields: str) -> list[int]:
    """Read the ids of the answers that a form showed, so that no later answer is marked unseen."""
    ids = " ".join(fields).split()
    if len(ids) > MAX_GROUP or not all(each.isdecimal() and len(each) < 10 for each in ids):
        abort(400, "That is not a list of answers.")
    return list(map(int, ids))


def report(verb: str, effect: MarkingResult) -> str:
    grades = counted(effect.grades_changed, "grade") if effect.grades_changed else "No grade"
    return f"{verb} {counted(effect.answers, 'answer')}. {grades} changed."
