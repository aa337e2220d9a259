"""These pages set an assignment, and show how the class did on it."""

from collections.abc import Callable

from flask import Response, flash, render_template, request
from flask.typing import ResponseReturnValue

from tutor.accounts.access import taught_assignment, taught_class, taught_student
from tutor.classroom.classes import assignments, insights, leaving
from tutor.classroom.classes.assignments import Terms
from tutor.classroom.classes.due_dates import typed_due
from tutor.classroom.classes.export import assignment_sheet
from tutor.classroom.classes.given_grades import give_grade, given_grades
from tutor.classroom.classes.gradebook import StudentGrade, assignment_grades
from tutor.classroom.classes.members import students_of
from tutor.classroom.classes.summary import summary_of
from tutor.classroom.points import as_points
from tutor.errors import NotFound
from tutor.files.tables import TableFormat
from tutor.grading.dialogues.answers import DialogueAnswers
from tutor.grading.review.broken_questions import signs_of_fault
from tutor.grading.review.by_question import QuestionReview
from tutor.storage.models.base import now
from tutor.storage.models.classes import Assignment
from tutor.web.classes.overview import blueprint, download_sheet
from tutor.web.context import db, user
from tutor.web.forms import done, submit, typed
from tutor.web.markup import plain
from tutor.web.paging import page_of
from tutor.web.review.scope import editable_course
from tutor.web.rules import INSTRUCTORS, allow
from tutor.web.stale_forms import StoredFields

IDEAS_SHOWN = 20

_ASSIGNMENT = "/assignments/<int:assignment_id>"
_FILTERS: dict[str, Callable[[StudentGrade], bool]] = {
    "unstarted": lambda each: each.grade is None,
    "unfinished": lambda each: each.grade is not None and not each.done,
    "late": lambda each: each.late,
    "flagged": lambda each: each.flagged,
}


@blueprint.route("/<int:class_id>/assign", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def assign(class_id: int) -> ResponseReturnValue:
    school_class = taught_class(db(), user(), class_id)
    if not (slug := request.args.get("course")):
        choices = assignments.course_choices(db(), user(), school_class)
        return render_template("classes/choose_course.html", school_class=school_class, choices=choices)
    choice = assignments.course_choice(db(), user(), school_class, slug)

    def act() -> ResponseReturnValue:
        made = assignments.assign(db(), user(), school_class, choice, typed_terms())
        _warn_if_overdue(made)
        message = "The questions are assigned" + (
            ", from a private copy of the course." if choice.public else "."
        )
        return done(message, ".assignment", assignment_id=made.id)

    def page() -> str:
        return render_template(
            "classes/terms.html",
            school_class=school_class,
            course=choice.course,
            public=choice.public,
            terms=typed_terms() if request.form else Terms("", []),
            taken=assignments.questions_assigned(db(), school_class.id, choice.course.id),
        )

    return submit(act, page)


@blueprint.get(_ASSIGNMENT)
@allow(INSTRUCTORS)
def assignment(assignment_id: int) -> str:
    found = taught_assignment(db(), user(), assignment_id)
    students = students_of(db(), found.class_id, request.args.get("search", ""))
    grades = assignment_grades(db(), found)
    wanted = _FILTERS.get(request.args.get("show", ""), lambda _: True)
    rows = [(each, grade) for each in students if (grade := grades.get(each.user_id)) and wanted(grade)]
    return render_template(
        "classes/heat_map.html",
        assignment=found,
        columns=assignments.assigned_questions(db(), found),
        page=page_of(rows),
        summary=summary_of(grades),
    )


@blueprint.get(f"{_ASSIGNMENT}/ideas")
@allow(INSTRUCTORS)
def ideas(assignment_id: int) -> str:
    found = taught_assignment(db(), user(), assignment_id)
    questions = [each.question for each in assignments.assigned_questions(db(), found)]
    answers = DialogueAnswers(
        db(), user(), found.course_id, found.class_id, found.question_ids, archived_too=True
    )
    asked = answers.questions()
    reviews = [QuestionReview(answers, each) for each in asked]
    errors = sorted(
        (each for one in reviews for each in one.common_errors()), key=lambda each: -each.students
    )
    return render_template(
        "classes/ideas.html",
        errors=errors[:IDEAS_SHOWN],
        unread=sum(each.unread for each in reviews),
        signs=signs_of_fault(answers, asked),
        editable=editable_course(found.course_id),
        assignment=found,
        ideas=insights.missed_ideas(db(), found, questions)[:IDEAS_SHOWN],
        misconceptions=insights.held_misconceptions(db(), found, questions)[:IDEAS_SHOWN],
    )


@blueprint.route(f"{_ASSIGNMENT}/students/<int:student_id>", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def attempts(assignment_id: int, student_id: int) -> ResponseReturnValue:
    found = taught_assignment(db(), user(), assignment_id)
    student = taught_student(db(), user(), found.class_id, student_id)
    given = given_grades(db(), found, student_id)

    def form_of(question_id: str) -> dict[str, str]:
        own = given.get(question_id)
        grade = as_points(own.grade) if own and own.grade is not None else ""
        return {"grade": grade, "comment": own.comment if own else ""}

    def stored(question_id: str) -> StoredFields:
        return StoredFields(**{name: (f"the {name}", value) for name, value in form_of(question_id).items()})

    def act() -> ResponseReturnValue:
        stored(typed("question")).merge_into_form()
        give_grade(db(), found, student_id, typed("question"), typed("grade"), typed("comment"))
        return done(
            "Saved. The student can see it.", ".attempts", assignment_id=found.id, student_id=student_id
        )

    def page() -> str:
        if not (grade := assignment_grades(db(), found, [student_id]).get(student_id)):
            raise NotFound("student")
        return render_template(
            "classes/attempts.html",
            assignment=found,
            student=student,
            grade=grade,
            columns=assignments.assigned_questions(db(), found),
            attempts=assignments.attempts_by(db(), found, student_id),
            form_of=form_of,
            stored=stored,
        )

    return submit(act, page)


@blueprint.get(f"{_ASSIGNMENT}/grades.<any(csv, xlsx):format>")
@allow(INSTRUCTORS)
def export_assignment(assignment_id: int, format: TableFormat) -> Response:
    found = taught_assignment(db(), user(), assignment_id)
    return download_sheet(
        f"{found.school_class.name} {found.title}", assignment_sheet(db(), found, plain), format
    )


@blueprint.route(f"{_ASSIGNMENT}/edit", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def edit_assignment(assignment_id: int) -> ResponseReturnValue:
    found = taught_assignment(db(), user(), assignment_id)

    due = typed_due(found.due_at, found.school_class.time_zone)
    stored = StoredFields(
        title=("the title", found.title),
        due=("the due date", due),
        retries=("the attempt that counts", found.retries),
        question=("the questions", found.question_ids),
    )

    def act() -> ResponseReturnValue:
        stored.merge_into_form()
        assignments.change_assignment(db(), found, typed_terms())
        if typed("due") != due:
            _warn_if_overdue(found)
        return done("The assignment is saved.", ".assignment", assignment_id=assignment_id)

    def page() -> str:
        return render_template(
            "classes/terms.html",
            school_class=found.school_class,
            course=found.course,
            assignment=found,
            stored=stored,
            terms=typed_terms()
            if request.form
            else Terms(found.title, found.question_ids, due, found.retries),
            taken=assignments.questions_assigned(db(), found.class_id, found.course_id, besides=found.id),
            removed=[each.question for each in assignments.assigned_questions(db(), found) if each.removed],
        )

    return submit(act, page)


@blueprint.route(f"{_ASSIGNMENT}/delete", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def delete_assignment(assignment_id: int) -> ResponseReturnValue:
    found = taught_assignment(db(), user(), assignment_id)

    def act() -> ResponseReturnValue:
        leaving.delete_assignment(db(), found)
        return done(f"{found.title} is deleted.", ".show", class_id=found.class_id)

    return submit(act, lambda: render_template("classes/delete_assignment.html", assignment=found))


def typed_terms() -> Terms:
    return Terms(typed("title"), request.form.getlist("question"), typed("due"), typed("retries"))


def _warn_if_overdue(assignment: Assignment) -> None:
    """Point out a due date in the past, which is allowed but is usually a slip in the month or the year."""
    if assignment.due_at and assignment.due_at < now():
        flash(
            "That due date has passed, so any work from now on is late. You can change it under Edit.",
            "warning",
        )
