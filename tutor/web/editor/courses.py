"""These pages list an instructor's courses, and create, copy, move, archive and delete them."""

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from tutor.accounts.access import managed_courses
from tutor.authoring import management
from tutor.storage.models.courses import COURSE_ORDER, StoredCourse
from tutor.web.context import db, user
from tutor.web.editor.pages import blueprint, course_page, own_course
from tutor.web.forms import done, submit, typed
from tutor.web.paging import page_of
from tutor.web.rules import INSTRUCTORS, allow


@blueprint.route("", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def courses() -> ResponseReturnValue:
    def create() -> ResponseReturnValue:
        course = management.create_course(db(), user(), typed("title"))
        first_page = ".new_drafting" if typed("action") == "draft" else ".new_question"
        return redirect(url_for(first_page, slug=course.slug), 303)

    def page() -> str:
        own = db().scalars(managed_courses(user()).order_by(StoredCourse.archived, COURSE_ORDER)).all()
        others = management.open_courses_of_others(db(), user())
        return render_template("editor/courses.html", page=page_of(own), others=others)

    return submit(create, page)


@blueprint.post("/courses/<slug>/copy")
@allow(INSTRUCTORS)
def copy(slug: str) -> ResponseReturnValue:
    made = management.duplicate_course(db(), user(), slug)
    return done("This is your copy. Students cannot see it until you publish it.", ".outline", slug=made.slug)


@blueprint.post("/courses/<slug>/move")
@allow(INSTRUCTORS)
def move(slug: str) -> ResponseReturnValue:
    course = own_course(slug)
    management.move_course(db(), user(), course, typed("direction"))
    return redirect(url_for(".courses", page=typed("page") or None, _anchor=f"course-{course.id}"), 303)


@blueprint.post("/courses/<slug>/archive")
@allow(INSTRUCTORS)
def archive(slug: str) -> ResponseReturnValue:
    archived = bool(typed("archived"))
    management.archive_course(own_course(slug), archived=archived)
    return done("The course is archived." if archived else "The course is back in use.", ".courses")


@blueprint.route("/courses/<slug>/delete", methods=["GET", "POST"])
@allow(INSTRUCTORS)
def delete(slug: str) -> ResponseReturnValue:
    course = own_course(slug)

    def act() -> ResponseReturnValue:
        management.delete_course(db(), course)
        return done("The course is deleted.", ".courses")

    return submit(
        act, lambda: course_page("delete", course, reason=management.why_not_deletable(db(), course))
    )
