"""Review by question: one group of answers that say the same at a time. It works without JavaScript."""

from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.accounts.access import taught_assignment
from tutor.authoring.suggestions import add_misconception
from tutor.errors import NotFound
from tutor.grading.answers import AnswerSource
from tutor.grading.review.broken_questions import signs_of_fault
from tutor.grading.review.by_question import QuestionReview
from tutor.grading.review.groups import WORDINGS_IN_A_GROUP, AnswerGroup
from tutor.grading.review.marking import mark_idea
from tutor.grading.review.queue import MAX_GROUP, Queue
from tutor.grading.sheets.store import own_sheets
from tutor.web.context import db, user
from tutor.web.forms import typed
from tutor.web.paging import page_of
from tutor.web.review.scope import (
    blueprint,
    chosen_source,
    corrected_ideas,
    editable_course,
    here,
    ids_in,
    marking_to_undo,
    one_answer,
    other_sources,
    place_of,
    report,
)
from tutor.web.rules import INSTRUCTORS, allow

QUESTIONS_ON_A_PAGE = 12
ERRORS_SHOWN = 5


@blueprint.get("")
@allow(INSTRUCTORS)
def questions() -> str:
    source = chosen_source()
    page = page_of(source.questions(), QUESTIONS_ON_A_PAGE)
    reviews = [QuestionReview(source, each) for each in page.items]
    return render_template(
        "review/questions.html",
        page=page,
        reviews=sorted(reviews, key=lambda each: (not each.in_doubt, -each.may_be_wrong)),
        signs=signs_of_fault(source, page.items),
        disputes=Queue(source).disputes(),
        sheet=getattr(source, "sheet", None),
        here=here,
        sheets=[each for each in own_sheets(db(), user()) if each.graded],
        **other_sources(),
    )


@blueprint.get("/groups")
@allow(INSTRUCTORS)
def groups() -> ResponseReturnValue:
    if not (request.args.get("question") and (request.args.get("course") or request.args.get("sheet"))):
        return redirect(here(".questions", question=None))
    review, sure_too = _review(), bool(request.args.get("sure"))
    waiting = review.waiting(sure_too=sure_too)
    # It stays with one idea while that has answers waiting, since each change of idea costs a reader time.
    idea = next((each for each in waiting if each == request.args.get("on")), next(iter(waiting), None))
    found = [] if idea is None else review.groups(idea, sure_too=sure_too)
    return render_template(
        "review/groups.html",
        **(_card(review.source, found[0]) if found else _summing_up(review)),
        review=review,
        waiting=waiting,
        idea=idea,
        groups=found,
        last=marking_to_undo(review.source),
        sheet=getattr(review.source, "sheet", None),
        here=here,
    )


@blueprint.post("/groups")
@allow(INSTRUCTORS)
def mark_group() -> ResponseReturnValue:
    """Mark a group. A wording that was pulled out keeps its own mark, even if the rest is left for later."""
    source, left = chosen_source(), []
    marks: dict[int, float] = {}
    for at, wording in enumerate(request.form.getlist("answers")[:WORDINGS_IN_A_GROUP]):
        field = f"own-{at}" if typed(f"own-{at}") else "decide"
        if typed(field) == "later":
            left += ids_in(wording)
        else:
            marks |= dict.fromkeys(ids_in(wording), request.form.get(field, -1.0, type=float))
    if marks or not left:
        flash(report("Marked", mark_idea(source, typed("idea"), marks)), "success")
    Queue(source).postpone(left)
    return redirect(here(".groups", on=typed("idea") or None), 303)


@blueprint.post("/answers/<int:answer_id>/misconception")
@allow(INSTRUCTORS)
def script_misconception(answer_id: int) -> ResponseReturnValue:
    answer = one_answer(chosen_source(), answer_id)
    if not (course := editable_course(answer.course_id)):
        raise NotFound("course")
    back = here()
    if assignment_id := request.form.get("assignment", type=int):
        back = url_for("classes.ideas", assignment_id=taught_assignment(db(), user(), assignment_id).id)
    added = add_misconception(db(), course, answer.question.id, typed("text"), typed("correction"), user())
    flash("The tutor now knows this misconception." if added else "The course has it already.", "success")
    return redirect(back, 303)


def _review() -> QuestionReview:
    source = chosen_source()
    if asked := next((each for each in source.questions() if each.key == request.args["question"]), None):
        return QuestionReview(source, asked)
    raise NotFound("question")


def _card(source: AnswerSource, group: AnswerGroup) -> dict[str, Any]:
    shown = {each.id: each for each in source.load([each.head.id for each in group.wordings])}
    head = shown[group.wordings[0].head.id]
    room = MAX_GROUP // len(group.wordings)
    return {
        "head": head,
        "wordings": [(shown[each.head.id], each.entries[:room]) for each in group.wordings],
        "corrected": corrected_ideas(head.question, head.course_id),
        "place_of": lambda answer: place_of(source, answer),
    }


def _summing_up(review: QuestionReview) -> dict[str, Any]:
    errors = review.common_errors()[:ERRORS_SHOWN]
    course_id = one_answer(review.source, errors[0].group.entries[0].id).course_id if errors else None
    return {"errors": errors, "editable": editable_course(course_id), "sure": review.waiting(sure_too=True)}
