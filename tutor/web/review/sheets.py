"""Grading a spreadsheet: upload it, say what its columns hold and what is right, then read the grades."""

from functools import partial
from pathlib import PurePath
from typing import get_args

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import selectinload

from tutor.accounts.access import managed_course, managed_courses, unarchived_classes
from tutor.classroom.points import as_points
from tutor.errors import NotFound, TutorError
from tutor.files.tables import TABLE_SUFFIXES, TableFormat
from tutor.grading.review.queue import Queue
from tutor.grading.sheets import results, setup, store, suggestions
from tutor.grading.sheets.answers import SheetAnswers
from tutor.grading.sheets.columns import name_columns
from tutor.grading.sheets.plan import ColumnRole, Plan, QuestionChoice, plan_of
from tutor.grading.sheets.points import change_points
from tutor.grading.sheets.reading import sheet_questions
from tutor.grading.sheets.repeats import repeats_in
from tutor.storage.models.courses import COURSE_ORDER, StoredCourse
from tutor.storage.models.system import Job
from tutor.web.context import db, user
from tutor.web.forms import done, submit, typed
from tutor.web.jobs.pages import shown_here
from tutor.web.paging import fetched_page, page_of
from tutor.web.review.scope import blueprint
from tutor.web.rules import INSTRUCTORS, allow
from tutor.web.transfer import download, uploaded

ROWS_PREVIEWED = 200
_SHEET = "/sheets/<int:sheet_id>"


@blueprint.route("/sheets", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def sheets() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        added = store.add_sheet(db(), user(), *uploaded())
        return redirect(url_for(".sheet_columns", sheet_id=added.id), 303)

    def page() -> str:
        listed = page_of(store.own_sheets(db(), user()))
        return render_template("review/sheets.html", listed=listed, suffixes=TABLE_SUFFIXES)

    return submit(act, page)


@blueprint.route(f"{_SHEET}/columns", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def sheet_columns(sheet_id: int) -> ResponseReturnValue:
    sheet = store.own_sheet(db(), user(), sheet_id)

    def act() -> ResponseReturnValue:
        course = managed_course(db(), user(), typed("course")) if typed("course") else None
        setup.choose_columns(db(), user(), sheet, _typed_plan(len(sheet.columns)), course)
        return redirect(url_for(".sheet_references", sheet_id=sheet_id), 303)

    def page() -> str:
        plan, table = plan_of(sheet), store.table_of(db(), sheet, ROWS_PREVIEWED)
        published = managed_courses(user()).where(StoredCourse.version_number > 0).order_by(COURSE_ORDER)
        courses = db().scalars(published.options(selectinload(StoredCourse.published))).all()
        course = setup.course_of(db(), user(), sheet)
        return render_template(
            "review/sheet_columns.html",
            sheet=sheet,
            plan=plan,
            table=table,
            class_id=plan.class_id or suggestions.likely_class(db(), user(), table, plan),
            course=course if course or plan.slots else suggestions.likely_course(courses, table, plan),
            courses=[(each.slug, f"The questions of {each.title}") for each in courses],
            classes=[(str(each.id), each.name) for each in db().scalars(unarchived_classes(user()))],
        )

    return submit(act, page)


@blueprint.route(f"{_SHEET}/questions", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def sheet_references(sheet_id: int) -> ResponseReturnValue:
    sheet = store.own_sheet(db(), user(), sheet_id)

    def act() -> ResponseReturnValue:
        setup.start_grading(db(), user(), sheet, _typed_choices(), bool(typed("scores_are_marks")))
        return redirect(url_for(".sheet", sheet_id=sheet_id), 303)

    def page() -> str:
        plan, table = plan_of(sheet), store.table_of(db(), sheet)
        course = setup.course_of(db(), user(), sheet)
        found = sheet_questions(table, plan)
        choices = {**suggestions.suggest(table, plan, found, course), **_typed_choices()}
        return render_template(
            "review/sheet_questions.html", sheet=sheet, plan=plan, found=found, choices=choices, course=course
        )

    return submit(act, page)


@blueprint.get(_SHEET)
@allow(INSTRUCTORS)
def sheet(sheet_id: int) -> ResponseReturnValue:
    source = SheetAnswers(db(), user(), sheet_id)
    found = source.sheet
    if not (found.graded or found.job_id):
        return redirect(url_for(".sheet_columns", sheet_id=sheet_id))
    return render_template(
        "review/sheet.html",
        sheet=found,
        job=shown_here(db().get(Job, found.job_id)) if found.job_id else None,
        results=results.question_results(db(), found),
        postponed=Queue(source).postponed(),
        repeats=repeats_in(db(), found),
        can_change=not setup.has_own_marks(db(), found),
    )


@blueprint.get(f"{_SHEET}/questions/<int:number>")
@allow(INSTRUCTORS)
def sheet_question(sheet_id: int, number: int) -> str:
    found = store.own_sheet(db(), user(), sheet_id)
    result = next((each for each in results.question_results(db(), found) if each.number == number), None)
    if result is None:
        raise NotFound("question")
    return render_template(
        "review/sheet_answers.html",
        sheet=found,
        result=result,
        as_points=as_points,
        who=name_columns(found.columns)[0] or plan_of(found).columns("student"),
        page=fetched_page(result.answers, partial(results.answers_page, db(), found, number - 1)),
    )


@blueprint.post(f"{_SHEET}/questions/<int:number>")
@allow(INSTRUCTORS)
def set_points(sheet_id: int, number: int) -> ResponseReturnValue:
    change_points(db(), store.own_sheet(db(), user(), sheet_id), number - 1, typed("out_of"))
    message = "The points are saved. Each answer keeps its share of them."
    return done(message, ".sheet_question", sheet_id=sheet_id, number=number)


@blueprint.get(f"{_SHEET}/grades.<any(csv, xlsx):format>")
@allow(INSTRUCTORS)
def export_sheet(sheet_id: int, format: TableFormat) -> Response:
    found = store.own_sheet(db(), user(), sheet_id)
    if not found.graded:
        raise TutorError("This spreadsheet has not been graded yet.")
    return download(f"{PurePath(found.name).stem} graded.{format}", results.export_sheet(db(), found, format))


@blueprint.route(f"{_SHEET}/delete", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def delete_sheet(sheet_id: int) -> ResponseReturnValue:
    found = store.own_sheet(db(), user(), sheet_id)
    if request.method == "GET":
        return render_template("review/sheet_delete.html", sheet=found)
    store.delete_sheet(db(), found)
    return done("The spreadsheet is deleted.", ".sheets")


def _typed_plan(width: int) -> Plan:
    known = {role: role for role in get_args(ColumnRole)}
    line = typed("key_line").strip()
    if line and not (line.isdecimal() and len(line) < 10):
        raise TutorError("Give the row of reference answers as a line number, or leave it blank.")
    return Plan(
        roles=tuple(known.get(typed(f"role-{at}"), "other") for at in range(width)),
        key_line=int(line) if line else None,
        class_id=request.form.get("class_id", type=int),
    )


def _typed_choices() -> dict[str, QuestionChoice]:
    return {
        key: QuestionChoice(*(typed(f"{name}-{at}") for name in ("against", "reference", "out-of", "asked")))
        for at, key in enumerate(request.form.getlist("key"))
    }
