"""Choosing questions by deep linking, and links that were copied or have none."""

import pytest
from sqlalchemy import select

from tests.learning_platform import TERMS
from tutor.storage.models.classes import Assignment


def assignments(session):
    session.expire_all()
    return session.scalars(select(Assignment).order_by(Assignment.id)).all()


@pytest.mark.both_databases
def test_deep_linking_assigns_a_private_copy_and_asks_for_a_column(linked, visit, course, session, site):
    _, link = linked
    (made,) = assignments(session)
    assert (made.question_ids, made.public_source_id) == (["why-ram", "byte"], course.id)
    assert (link["url"], link["lineItem"]) == (f"{site}/lti/launch", {"scoreMaximum": 100, "label": "Week 1"})
    assert link["window"] == {"targetName": "_blank"}
    assert visit("student-1", "Learner").launch(link).request.path == f"/assignments/{made.id}"


def test_the_picker_keeps_to_its_browser_its_platform_and_the_instructors_courses(
    visit, lms, course, room, session
):
    teacher, stranger = visit("teacher-1", "Instructor"), visit("teacher-2", "Instructor")
    page = teacher.launch()
    picker, form = page.request.path, f"{page.request.path}?course={course.slug}"
    sites = f"{lms.url} https://platform.example"
    assert page.headers["Content-Security-Policy"].endswith(f"frame-ancestors {sites}")
    assert room.course.slug not in page.text
    assert teacher.go("/classes", follow=False).status_code == 302

    stranger.launch()
    assert "another browser" in stranger.go(form, TERMS).text
    assert "no such" in teacher.go(f"{picker}?course={room.course.slug}", TERMS).text
    foreign = room.assign()
    assert "no such" in teacher.go(picker, {"assignment": foreign.id}).text
    refused = teacher.go(form, TERMS | {"question": [], "title": "Kept"})
    assert "Choose at least one" in refused.text and 'value="Kept"' in refused.text

    for _ in range(2):
        page = teacher.go(form, TERMS | {"time_zone": "Europe/Paris", "due": "2027-03-01T12:00"})
    assert f"form-action {sites};" in page.headers["Content-Security-Policy"]
    _, made = assignments(session)
    assert (made.school_class.time_zone, made.due_at.hour) == ("Europe/Paris", 11)


def test_a_return_address_must_be_the_platforms(visit, lms):
    for address in (lms.return_url.replace("localhost", "127.0.0.1"), "javascript:void(0)"):
        lms.return_url = address
        page = visit("teacher-1", "Instructor").launch()
        assert page.status_code == 422 and "gave an address" in page.text


def test_custom_parameters_from_another_course_open_nothing(linked, visit, session):
    _, link = linked
    (made,) = assignments(session)
    outsider = visit("student-1", "Learner")
    outsider.launch({"id": "menu"}, context="course-2")
    for custom in (link["custom"], {"assignment": made.id}, {"course": made.course.slug}):
        page = outsider.launch(link | {"custom": custom}, context="course-2")
        assert "Ask your instructor" in page.text
    for path in (f"/assignments/{made.id}", f"/courses/{made.course.slug}"):
        assert outsider.go(path).status_code == 404

    page = visit("teacher-2", "Instructor").launch(link, context="course-2")
    assert "without any changes" in page.text and made.course.slug not in page.text


@pytest.mark.both_databases
def test_a_copied_course_works_once_its_instructor_confirms_each_link(linked, visit, session):
    teacher, link = linked
    (original,) = assignments(session)
    copy = link | {"id": "link-copy"}
    page = teacher.launch(copy, context="course-2")
    assert "copied from another course" in page.text and "without any changes" not in page.text
    form = f"{page.request.path}?course={original.course.slug}"
    assert teacher.go(form).text.count('" checked>') == 3  # Both questions, and which attempt counts.
    assert "Release grades" in teacher.go(form, TERMS).text

    _, made = assignments(session)
    assert made.class_id != original.class_id
    page = visit("student-1", "Learner").launch(copy, context="course-2")
    assert page.request.path == f"/assignments/{made.id}"


def test_a_link_whose_assignment_was_deleted_can_be_given_another(linked, visit, session):
    teacher, link = linked
    student = visit("student-1", "Learner")
    student.launch(link)
    teacher.add_link(assignments(session)[0].course.slug, title="Week 2")
    first, second = assignments(session)
    session.delete(first)
    session.commit()
    assert "no questions yet" in student.launch(link).text
    teacher.go(teacher.launch(link).request.path, {"assignment": second.id})
    assert "Week 2" in student.launch(link).text
