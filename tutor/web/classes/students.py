"""These pages list a class's students, and hold what an instructor can do for one of them."""

from flask import Response, flash, render_template, request
from flask.typing import ResponseReturnValue

from tutor.accounts import links
from tutor.accounts.access import taught_assignment, taught_class, taught_student
from tutor.classroom.classes import leaving, members, sections
from tutor.classroom.classes.assignments import assignments_of, extend
from tutor.classroom.classes.due_dates import typed_due
from tutor.classroom.classes.gradebook import StudentGrade, assignment_grades, class_grades
from tutor.classroom.classes.joining import asks_for_id
from tutor.classroom.classes.roster import import_roster, read_roster
from tutor.errors import NotFound
from tutor.privacy import erasure, personal_data
from tutor.privacy.sheet_rows import loose_rows
from tutor.storage.models.classes import Assignment, Enrolment
from tutor.web.classes.overview import blueprint
from tutor.web.context import db, user
from tutor.web.formatting import counted
from tutor.web.forms import done, full_url, show_once, shown_once, submit, typed
from tutor.web.paging import page_of
from tutor.web.rules import INSTRUCTORS, allow
from tutor.web.stale_forms import StoredFields
from tutor.web.transfer import download, uploaded

_STUDENT = "/<int:class_id>/students/<int:student_id>"


@blueprint.route("/<int:class_id>/students", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def students(class_id: int) -> ResponseReturnValue:
    school_class = taught_class(db(), user(), class_id)

    def act() -> ResponseReturnValue:
        result = import_roster(db(), school_class, read_roster(*uploaded()))
        if result.without_id:
            flash(
                f"{counted(result.without_id, 'row')} had no value in a column named “Student ID”.", "warning"
            )
        message = f"Added {counted(result.added, 'student')}."
        if result.matched:
            message += f" Matched {counted(result.matched, 'student')} already here."
        if result.unlisted:
            message += f" Kept {counted(result.unlisted, 'student')} not in the file."
        return done(message, ".students", class_id=class_id)

    def page() -> str:
        found = members.students_of(db(), class_id, request.args.get("search", ""))
        waiting = sum(each.user.placeholder for each in found)
        has_ids = asks_for_id(db(), school_class)
        return render_template(
            "classes/students.html",
            school_class=school_class,
            page=page_of(found),
            waiting=waiting,
            has_ids=has_ids,
        )

    return submit(act, page)


@blueprint.route(_STUDENT, methods=["GET", "POST"])
@allow(INSTRUCTORS)
def student(class_id: int, student_id: int) -> ResponseReturnValue:
    enrolment = taught_student(db(), user(), class_id, student_id)

    def act() -> ResponseReturnValue:
        _stored_details(enrolment).merge_into_form()
        members.correct_details(db(), enrolment, typed("name"), typed("student_number"))
        return done("The details are saved.", ".student", class_id=class_id, student_id=student_id)

    return submit(act, lambda: _student_page(enrolment))


@blueprint.post(f"{_STUDENT}/extension")
@allow(INSTRUCTORS)
def extension(class_id: int, student_id: int) -> ResponseReturnValue:
    enrolment = taught_student(db(), user(), class_id, student_id)
    assignment = taught_assignment(db(), user(), request.form.get("assignment", 0, type=int))
    if assignment.class_id != class_id:
        raise NotFound("assignment")

    def act() -> ResponseReturnValue:
        _stored_extension(
            assignment, assignment_grades(db(), assignment, [student_id])[student_id]
        ).merge_into_form()
        extend(db(), assignment, student_id, typed("due"))
        message = "The extension is saved." if typed("due") else "The class's due date applies."
        return done(message, ".student", class_id=class_id, student_id=student_id)

    return submit(act, lambda: _student_page(enrolment))


@blueprint.post(f"{_STUDENT}/reset")
@allow(INSTRUCTORS)
def reset(class_id: int, student_id: int) -> ResponseReturnValue:
    enrolment = taught_student(db(), user(), class_id, student_id)
    path = links.issue_reset(db(), user(), enrolment.user)
    return show_once(full_url(path), ".student", class_id=class_id, student_id=student_id)


@blueprint.route(f"{_STUDENT}/merge", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def merge(class_id: int, student_id: int) -> ResponseReturnValue:
    enrolment = taught_student(db(), user(), class_id, student_id)
    if not (other_id := request.args.get("into", type=int)):
        others = members.merge_candidates(db(), enrolment, request.args.get("search", ""))
        return render_template("classes/merge_with.html", student=enrolment, page=page_of(others))
    dropped, kept = members.plan_merge(
        db(), user(), enrolment, taught_student(db(), user(), class_id, other_id)
    )

    def act() -> ResponseReturnValue:
        merged = members.merge_students(db(), user(), dropped, kept)
        return done("The two are now one account.", ".student", class_id=class_id, student_id=merged.id)

    return submit(
        act, lambda: render_template("classes/merge.html", student=enrolment, dropped=dropped, kept=kept)
    )


@blueprint.route(f"{_STUDENT}/remove", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def remove(class_id: int, student_id: int) -> ResponseReturnValue:
    enrolment = taught_student(db(), user(), class_id, student_id)

    def act() -> ResponseReturnValue:
        message = f"{enrolment.name} is no longer in this class."
        leaving.remove_student(db(), enrolment)
        return done(message, ".students", class_id=class_id)

    return submit(act, lambda: render_template("classes/remove.html", student=enrolment))


@blueprint.route(f"{_STUDENT}/move", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def move(class_id: int, student_id: int) -> ResponseReturnValue:
    enrolment = taught_student(db(), user(), class_id, student_id)

    def act() -> ResponseReturnValue:
        name, chosen = enrolment.name, request.form.get("section", 0, type=int)
        section = sections.move_to_section(db(), user(), enrolment, chosen)
        return done(f"{name} is now in {section.name}.", ".student", class_id=chosen, student_id=student_id)

    def page() -> str:
        others = [(each.id, each.name) for each in sections.other_sections(db(), user(), enrolment)]
        managed = sections.is_managed_by_platform(db(), class_id)
        return render_template("classes/move.html", student=enrolment, sections=others, managed=managed)

    return submit(act, page)


@blueprint.get(f"{_STUDENT}/data.json")
@allow(INSTRUCTORS)
def export_student(class_id: int, student_id: int) -> Response:
    enrolment = taught_student(db(), user(), class_id, student_id)
    return download(f"{enrolment.name} data.json", personal_data.export_student(db(), user(), enrolment))


@blueprint.route(f"{_STUDENT}/erase", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def erase(class_id: int, student_id: int) -> ResponseReturnValue:
    enrolment = taught_student(db(), user(), class_id, student_id)
    whole = erasure.erases_whole_account(db(), user(), enrolment.user)

    def act() -> ResponseReturnValue:
        erasure.erase_student(db(), user(), enrolment, request.form.getlist("rows", int))
        message = "The account and its data are erased." if whole else "The student's work for you is erased."
        return done(message, ".students", class_id=class_id)

    def page() -> str:
        loose = loose_rows(db(), user(), enrolment.user)
        return render_template("classes/erase.html", student=enrolment, whole=whole, loose=loose)

    return submit(act, page)


def _stored_details(enrolment: Enrolment) -> StoredFields:
    return StoredFields(
        name=("the name", enrolment.name), student_number=("the student id", enrolment.student_number)
    )


def _stored_extension(assignment: Assignment, grade: StudentGrade) -> StoredFields:
    return StoredFields(due=("the extension", typed_due(grade.extension, assignment.school_class.time_zone)))


def _student_page(enrolment: Enrolment) -> str:
    assignments = assignments_of(db(), enrolment.class_id)
    grades = class_grades(db(), assignments, [enrolment.user_id])
    return render_template(
        "classes/student.html",
        student=enrolment,
        grades=[(each, grades[each.id][enrolment.user_id]) for each in assignments],
        refusal=links.reset_refusal(db(), user(), enrolment.user),
        link=shown_once(),
        details=_stored_details(enrolment),
        extensions={
            each.id: _stored_extension(each, grades[each.id][enrolment.user_id]) for each in assignments
        },
        days=links.RESET_DAYS,
    )
