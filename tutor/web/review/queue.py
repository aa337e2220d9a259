"""The review queue: one group of like answers at a time. Every form here works without JavaScript."""

from datetime import timedelta
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.authoring.suggestions import add_misconception, add_wording
from tutor.classroom.access import NotFound, managed_courses, open_classes, taught_class
from tutor.classroom.points import as_points, typed_share
from tutor.errors import TutorError
from tutor.grading.answer_keys import as_published, corrections
from tutor.grading.answers import RIGHT, WHOLE, WRONG, Reviewable, Source
from tutor.grading.dialogue_answers import DialogueAnswers
from tutor.grading.history import is_within, past_markings
from tutor.grading.marking import Effect, mark, undo
from tutor.grading.queue import LANES, MAX_GROUP, Group, Lane, Queue
from tutor.grading.regrading import reviewed_course, reviewed_courses
from tutor.grading.sheet_answers import SheetAnswers, share_of
from tutor.grading.sheets.store import own_sheets
from tutor.grading.transcripts import transcript as transcript_of
from tutor.script.model import Expectation, Question
from tutor.storage.models.base import now
from tutor.storage.models.courses import Course
from tutor.storage.models.marks import Marking
from tutor.web.context import db, user
from tutor.web.formatting import counted
from tutor.web.rules import INSTRUCTORS, allow

UNDO_OFFERED_FOR = timedelta(hours=1)
_VIEW_ARGUMENTS = ("course", "class_id", "sheet", "lane", "answer")

blueprint = Blueprint("review", __name__, url_prefix="/review")


@blueprint.get("")
@allow(INSTRUCTORS)
def queue() -> str:
    source = _source()
    waiting = Queue(source)
    if "answer" in request.args:
        group = Group([[_one_answer(source, request.args.get("answer", 0, type=int))]])
        return render_template("review/answer.html", **_card(source, group, None))
    counts = waiting.counts()
    asked = next((lane for lane in LANES if lane == request.args.get("lane")), None)
    lane = asked or next((each for each in LANES if counts[each] and each != "rest"), None)
    recent = (
        Marking.created_at > now() - UNDO_OFFERED_FOR,
        Marking.sheet_id == source.sheet_id,
        ~Marking.imported,
        is_within(source),
    )
    return render_template(
        "review/queue.html",
        **_card(source, waiting.next_group(lane) if lane else None, lane),
        counts=counts,
        postponed=waiting.postponed(),
        last=next(iter(past_markings(db(), user(), 0, 1, *recent)), None),
        courses=db().scalars(reviewed_courses(user())).all(),
        classes=db().scalars(open_classes(user())).all(),
        sheets=[each for each in own_sheets(db(), user()) if each.graded],
    )


@blueprint.post("/mark")
@allow(INSTRUCTORS)
def give_marks() -> ResponseReturnValue:
    source, ids = _source(), _ticked()
    try:
        if "later" in request.form:
            Queue(source).postpone(ids)
            return redirect(here(), 303)
        effect = mark(source, ids, _given_in_sheet(source, ids) if source.sheet_id else _given())
    except NotFound:
        raise
    except TutorError as error:
        db().rollback()
        flash(str(error), "error")
        return redirect(here(), 303)
    flash(_report("Marked", effect), "success")
    return redirect(
        _place_of(source, _one_answer(source, ids[0])) if "answer" in request.args else here(), 303
    )


@blueprint.post("/resume")
@allow(INSTRUCTORS)
def resume() -> ResponseReturnValue:
    Queue(_source()).resume()
    return redirect(here(), 303)


@blueprint.post("/marks/<int:marking_id>/undo")
@allow(INSTRUCTORS)
def undo_marks(marking_id: int) -> ResponseReturnValue:
    flash(_report("Undid the marks on", undo(db(), user(), marking_id)), "success")
    if "page" in request.form:
        return redirect(url_for(".marks", page=request.form["page"]), 303)
    return redirect(here(), 303)


@blueprint.post("/answers/<int:answer_id>/adopt")
@allow(INSTRUCTORS)
def adopt(answer_id: int) -> ResponseReturnValue:
    answer, text = _one_answer(_source(), answer_id), request.form.get("text", "")
    if not (course := _editable_course(answer)):
        raise NotFound("course")
    if idea := request.form.get("idea"):
        added = add_wording(db(), course, answer.question.id, idea, text, user())
    else:
        correction = request.form.get("correction", "").strip()
        added = add_misconception(db(), course, answer.question.id, text, correction, user())
    news = (
        f"Added to the course as a {'wording' if idea else 'misconception'}."
        if added
        else "The course has it already."
    )
    flash(f"{news} To change this answer's grade too, save its marks.", "success")
    # The matcher's old view would now contradict the instructor, so it must not stay selected.
    return redirect(here(adopted=answer_id, idea=idea), 303)


@blueprint.get("/dialogues/<int:dialogue_id>")
@allow(INSTRUCTORS)
def transcript(dialogue_id: int) -> str:
    read = transcript_of(db(), user(), dialogue_id)
    corrected = _corrections(read.dialogue.question, read.dialogue.course_id)
    return render_template("review/transcript.html", transcript=read, corrected=corrected)


def here(endpoint: str = "review.queue", **values: Any) -> str:
    """An address that keeps the queue's filters."""
    kept = {name: request.args.get(name) or None for name in _VIEW_ARGUMENTS}
    return url_for(endpoint, **{**kept, **values})


def _source() -> Source:
    if sheet_id := request.args.get("sheet", type=int):
        return SheetAnswers(db(), user(), sheet_id)
    slug, class_id = request.args.get("course"), request.args.get("class_id", type=int)
    return DialogueAnswers(
        db(),
        user(),
        course_id=reviewed_course(db(), user(), slug).id if slug else None,
        class_id=taught_class(db(), user(), class_id).id if class_id else None,
    )


def _card(source: Source, group: Group | None, lane: Lane | None) -> dict[str, Any]:
    values = {"group": group, "lane": lane, "here": here, "sheet": getattr(source, "sheet", None)}
    if group is None:
        return values
    head, focus = group.head, group.idea_in_doubt(lane)
    selected = head.preselected
    adopted = request.args.get("adopted", type=int) == head.id
    if adopted:
        idea = request.args.get("idea")
        selected |= {idea: RIGHT} if idea else {focus: WRONG}
    if head.grade is not None:
        values["points"] = as_points(share_of(selected) if adopted else head.grade, head.out_of)
        values["full_points"] = as_points(1, head.out_of)
        # The points are what is preselected. Marks on the ideas that nobody gave might not add up to them.
        selected = (
            selected if adopted else {key: each for key, each in (head.given or {}).items() if key != WHOLE}
        )
    return {
        **values,
        "focus": focus,
        "corrected": _corrections(head.question, head.course_id),
        "selected": selected,
        "place_of": lambda answer: _place_of(source, answer),
        "editable": _editable_course(head),
        "wording": head.words_for(focus),
    }


def _corrections(asked: Question, course_id: int | None) -> dict[str, Expectation]:
    return corrections(asked, as_published(asked, db().get(Course, course_id) if course_id else None))


def _one_answer(source: Source, answer_id: int) -> Reviewable:
    if answers := source.load([answer_id]):
        return answers[0]
    raise NotFound("answer")


def _editable_course(answer: Reviewable) -> Course | None:
    return db().scalar(managed_courses(user()).where(Course.id == answer.course_id))


def _place_of(source: Source, answer: Reviewable) -> str:
    if source.sheet_id:
        return url_for("review.sheet_question", sheet_id=source.sheet_id, number=answer.place + 1)
    return url_for("review.transcript", dialogue_id=answer.place, _anchor=f"turn-{answer.number}")


def _ticked() -> list[int]:
    """The form names every answer that it showed, so one that came in since is not marked unseen."""
    ids = " ".join(request.form.getlist("answers")).split()
    if len(ids) > MAX_GROUP or not all(each.isdecimal() and len(each) < 10 for each in ids):
        abort(400, "That is not a list of answers.")
    return list(map(int, ids))


def _idea_marks() -> dict[str, float]:
    return {
        name.removeprefix("idea:"): request.form.get(name, -1.0, type=float)
        for name in request.form
        if name.startswith("idea:")
    }


def _given() -> dict[str, float]:
    given = _idea_marks()
    if "decide" in request.form:
        given[request.form.get("focus", "")] = request.form.get("decide", -1.0, type=float)
    return given


def _given_in_sheet(source: Source, ids: list[int]) -> dict[str, float]:
    """Marks on the ideas set the points, unless the points were changed too."""
    if "decide" in request.form:
        return {WHOLE: request.form.get("decide", -1.0, type=float)}
    ideas = _idea_marks()
    if not ids or "points" not in request.form:
        return ideas
    answer = _one_answer(source, ids[0])
    share = typed_share(request.form["points"], answer.out_of, shown=answer.grade)
    ideas_changed = not ideas.items() <= (answer.given or {}).items()
    return ideas if ideas_changed and share == answer.grade else {**ideas, WHOLE: share}


def _report(verb: str, effect: Effect) -> str:
    grades = counted(effect.grades_changed, "grade") if effect.grades_changed else "No grade"
    return f"{verb} {counted(effect.answers, 'answer')}. {grades} changed."
