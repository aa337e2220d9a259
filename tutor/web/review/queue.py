"""The queue of disputes and other single answers, and transcripts. Every form works without JavaScript."""

from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tutor.authoring.suggestions import add_misconception, add_wording
from tutor.classroom.points import as_points, typed_share
from tutor.errors import NotFound, TutorError
from tutor.grading.answers import RIGHT, WHOLE, WRONG, AnswerSource, share_of
from tutor.grading.dialogues.transcripts import transcript as transcript_of
from tutor.grading.review.marking import mark, undo
from tutor.grading.review.queue import LANES, Queue, QueueCard, QueueLane
from tutor.web.context import db, user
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


@blueprint.get("/queue")
@allow(INSTRUCTORS)
def queue() -> str:
    source = chosen_source()
    waiting = Queue(source)
    if "answer" in request.args:
        group = QueueCard([[one_answer(source, request.args.get("answer", 0, type=int))]])
        return render_template("review/answer.html", **_card(source, group, None))
    counts = waiting.counts()
    asked = next((lane for lane in LANES if lane == request.args.get("lane")), None)
    lane = asked or next((each for each in LANES if counts[each] and each != "rest"), None)
    return render_template(
        "review/queue.html",
        **_card(source, waiting.next_group(lane) if lane else None, lane),
        counts=counts,
        postponed=waiting.postponed(),
        last=marking_to_undo(source),
        **other_sources(),
    )


@blueprint.post("/mark")
@allow(INSTRUCTORS)
def give_marks() -> ResponseReturnValue:
    source, ids = chosen_source(), ids_in(*request.form.getlist("answers"))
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
    flash(report("Marked", effect), "success")
    return redirect(place_of(source, one_answer(source, ids[0])) if "answer" in request.args else here(), 303)


@blueprint.post("/resume")
@allow(INSTRUCTORS)
def resume() -> ResponseReturnValue:
    Queue(chosen_source()).resume()
    return redirect(here(), 303)


@blueprint.post("/marks/<int:marking_id>/undo")
@allow(INSTRUCTORS)
def undo_marks(marking_id: int) -> ResponseReturnValue:
    flash(report("Undid the marks on", undo(db(), user(), marking_id)), "success")
    if "page" in request.form:
        return redirect(url_for(".marks", page=request.form["page"]), 303)
    return redirect(here(), 303)


@blueprint.post("/answers/<int:answer_id>/adopt")
@allow(INSTRUCTORS)
def adopt(answer_id: int) -> ResponseReturnValue:
    answer, text = one_answer(chosen_source(), answer_id), request.form.get("text", "")
    if not (course := editable_course(answer.course_id)):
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
    corrected = corrected_ideas(read.dialogue.question, read.dialogue.course_id)
    return render_template("review/transcript.html", transcript=read, corrected=corrected)


def _card(source: AnswerSource, group: QueueCard | None, lane: QueueLane | None) -> dict[str, Any]:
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
        "corrected": corrected_ideas(head.question, head.course_id),
        "selected": selected,
        "place_of": lambda answer: place_of(source, answer),
        "editable": editable_course(head.course_id),
        "wording": head.words_for(focus),
    }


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


def _given_in_sheet(source: AnswerSource, ids: list[int]) -> dict[str, float]:
    """Read the marks on a spreadsheet's answer. Those on ideas set the points, unless they were typed too."""
    if "decide" in request.form:
        return {WHOLE: request.form.get("decide", -1.0, type=float)}
    ideas = _idea_marks()
    if not ids or "points" not in request.form:
        return ideas
    answer = one_answer(source, ids[0])
    share = typed_share(request.form["points"], answer.out_of, shown=answer.grade)
    ideas_changed = not ideas.items() <= (answer.given or {}).items()
    return ideas if ideas_changed and share == answer.grade else {**ideas, WHOLE: share}
