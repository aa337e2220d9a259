import io
import re

import pytest
from sqlalchemy import func, select

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tutor.classroom.classes.assignments import assignments_of
from tutor.classroom.classes.insights import held_misconceptions, missed_ideas
from tutor.classroom.courses import load_bundled_courses
from tutor.files.tables import read_table
from tutor.storage.models.courses import StoredCourse
from tutor.storage.models.users import User

TERMS = {"title": "Week 1", "question": ["why-ram"], "retries": "first"}


def test_another_instructor_finds_nothing_of_the_class(app, client_for, room, make_room):
    ids = {
        "class_id": room.id,
        "assignment_id": room.assign().id,
        "student_id": room.join("Student A").id,
        "user_id": room.teacher.id,
        "format": "csv",
    }
    other = make_room()
    stranger, routes = client_for(other.teacher), app.url_map.bind("")
    rules = [
        rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("classes.") and rule.arguments
    ]
    assert len(rules) > 20
    for rule in rules:
        values = {name: ids[name] for name in rule.arguments}
        tries = (
            [values, values | {"class_id": other.id}]
            if values.keys() >= {"class_id", "student_id"}
            else [values]
        )
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            for each in tries:
                assert stranger.open(routes.build(rule.endpoint, each), method=method).status_code == 404, (
                    rule
                )
    assert stranger.post(f"{other.url}/assign?course={room.course.slug}", data=TERMS).status_code == 404


@pytest.mark.both_databases
def test_assigning_an_open_course_makes_one_private_copy(client_for, room, course, session):
    client, url = client_for(room.teacher), f"{room.url}/assign?course={course.slug}"
    assert "answers are public" in client.get(url).text
    courses = session.scalar(select(func.count(StoredCourse.id)))
    assert client.post(url, data=TERMS | {"question": []}).status_code == 422
    assert session.scalar(select(func.count(StoredCourse.id))) == courses

    assert "answers are public" in client.post(url, data=TERMS, follow_redirects=True).text
    copy = assignments_of(session, room.id)[0].course
    assert copy.id != course.id
    assert client_for().get(f"/courses/{course.slug}").status_code == 200
    assert client_for().get(f"/courses/{copy.slug}").status_code == 404

    offered = re.findall(r'href="\?course=([^"]+)"', client.get(f"{room.url}/assign").text)
    assert sorted(offered) == sorted([copy.slug, room.course.slug])
    again = client.post(f"{room.url}/assign?course={copy.slug}", data=TERMS, follow_redirects=True)
    assert "answers are public" in again.text
    assert session.scalar(select(func.count(StoredCourse.id))) == courses + 1


def test_a_due_date_in_the_past_is_pointed_out_when_it_is_set(client_for, room, session):
    client = client_for(room.teacher)

    def is_pointed_out(url, due):
        page = client.post(url, data=TERMS | {"due": due}, follow_redirects=True)
        assert page.status_code == 200
        return "due date has passed" in page.text

    assert is_pointed_out(f"{room.url}/assign?course={room.course.slug}", "2020-01-01T10:00")
    edit = f"/classes/assignments/{assignments_of(session, room.id)[0].id}/edit"
    dates = ["2020-01-01T10:00", "2150-01-01T10:00", "", "2021-01-01T10:00"]
    assert [is_pointed_out(edit, each) for each in dates] == [False, False, False, True]


@pytest.mark.parametrize("grade", ["B+", "150", "1/0"])
def test_a_grade_that_cannot_be_read_is_asked_for_in_percent(client_for, room, grade):
    url = f"/classes/assignments/{room.assign().id}/students/{room.join('Student A').id}"
    page = client_for(room.teacher).post(url, data={"question": "why-ram", "grade": grade})
    assert page.status_code == 422 and "Give a number from 0 to 100." in page.text


def test_a_refused_assignment_keeps_what_was_typed(client_for, room):
    data = TERMS | {"due": "2027-03-14T02:30", "retries": "best"}
    page = client_for(room.teacher).post(f"{room.url}/assign?course={room.course.slug}", data=data)
    assert page.status_code == 422
    for kept in (
        'value="Week 1"',
        'value="2027-03-14T02:30"',
        'value="why-ram" checked',
        'value="best" checked',
    ):
        assert kept in page.text


def test_a_co_teacher_shares_the_class_until_removed(client_for, room, make_staff):
    assignment, student = room.assign(), room.join("Student A")
    transcript = f"/classes/assignments/{assignment.id}/students/{student.id}"
    colleague = make_staff("instructor", "instructor-b")
    owner, other = client_for(room.teacher), client_for(colleague)
    assert owner.post(f"{room.url}/instructors", data={"username": student.login}).status_code == 422
    assert owner.post(f"{room.url}/instructors/{room.teacher.id}/remove").status_code == 422
    owner.post(f"{room.url}/instructors", data={"username": "Instructor-B"})
    assert other.get(transcript).status_code == 200
    assert other.post(f"{room.url}/assign?course={room.course.slug}", data=TERMS).status_code == 303
    owner.post(f"{room.url}/instructors/{colleague.id}/remove")
    assert other.get(transcript).status_code == 404


def test_the_class_page_says_when_students_cannot_reach_it(app, client_for, room):
    client = client_for(room.teacher)
    assert "cannot reach" not in client.get(room.url).text
    app.config["LOOPBACK_ONLY"] = True
    assert "tutor serve --host" in client.get(room.url).text


def test_closing_or_renewing_the_code_ends_the_old_one(client_for, room):
    client = client_for(room.teacher)
    for data in ({}, {"close": "yes"}):
        room.session.expire_all()
        url = f"/join?code={room.school_class.join_code}"
        assert client_for().get(url).status_code == 200
        client.post(f"{room.url}/code", data=data)
        assert client_for().get(url).status_code == 422


def test_a_faulty_roster_imports_nobody(client_for, room):
    file = (io.BytesIO(b"ID,Name\n1,Student A\n1,Student B\n"), "list.csv")
    page = client_for(room.teacher).post(f"{room.url}/students", data={"file": file})
    assert "list.csv, line 3" in page.text
    assert not room.students()


def test_a_removed_student_loses_access_and_regains_their_work_by_rejoining(client_for, room):
    assignment, student = room.assign(), room.join("Student A")
    room.answer(student, WHOLE_ANSWER)
    client_for(room.teacher).post(f"{room.url}/students/{student.id}/remove")
    assert client_for(student).get(f"/assignments/{assignment.id}").status_code == 404
    assert room.grade(assignment, room.join("Student A")).grade == 0.5


@pytest.mark.both_databases
def test_deleting_a_class_keeps_accounts_but_not_roster_rows(client_for, room, session):
    assignment = room.assign()
    room.join("Student A")
    room.roster("Name\nStudent B\n")
    client = client_for(room.teacher)
    assert client.post(f"/classes/assignments/{assignment.id}/delete").status_code == 303
    room.assign()
    assert client.post(f"{room.url}/delete").status_code == 303
    assert session.scalars(select(User.name).where(User.role == "student")).all() == ["Student A"]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_name_never_becomes_a_formula_or_markup(client_for, room, format):
    name = '=SUM(1,2)&"<b>x</b>"'
    assignment = room.assign()
    room.answer(room.join(name), WHOLE_ANSWER)
    client = client_for(room.teacher)
    assert "<b>x" not in client.get(f"{room.url}/gradebook").text
    for url in (f"{room.url}/gradebook.{format}", f"/classes/assignments/{assignment.id}/grades.{format}"):
        data = client.get(url).data
        row = read_table("grades", data).rows[0]
        assert (row["Name"], row.number(3)) == (name, 50)
        assert format == "xlsx" or b"\"'=SUM" in data


@pytest.mark.both_databases
def test_missed_ideas_and_misconceptions_count_this_classs_students_once_each(room):
    assignment, questions = room.assign(), room.course.published.script.questions
    for name in "AB":
        student = room.join(f"Student {name}")
        wrong = "RAM stores files permanently."
        dialogue = room.answer(student, wrong, wrong, f"{IDEAS['holds']} {IDEAS['volatile']}")
        while not dialogue.done:
            room.answer(student, "skip")
    room.answer(room.join("Student C"), WHOLE_ANSWER)
    room.answer(room.teacher, "RAM stores files permanently.")

    worst = missed_ideas(room.session, assignment, questions)[0]
    assert (worst.expectation.id, worst.missed, worst.students) == ("speed", 2, 3)
    (held,) = held_misconceptions(room.session, assignment, questions)
    assert len(held.user_ids) == 2
    assert [each.text for each in held.examples.values()] == [wrong]


def test_the_bundled_course_is_copied_and_stays_open(installation, client_for, room, session):
    load_bundled_courses(installation)
    bundled = session.scalar(select(StoredCourse).where(StoredCourse.bundled))
    question = bundled.published.script.questions[0].id
    url = f"{room.url}/assign?course={bundled.slug}"
    page = client_for(room.teacher).post(url, data=TERMS | {"question": question}, follow_redirects=True)
    assert "answers are public" in page.text
    assert not assignments_of(session, room.id)[0].course.bundled
    assert client_for().get(f"/courses/{bundled.slug}").status_code == 200


def test_a_class_page_counts_its_own_disputes_until_they_are_marked(client_for, reviewer, make_room):
    client, here = client_for(reviewer.user), f"/classes/{reviewer.room.id}"
    other = make_room(reviewer.user, "Computing 102")
    dialogue = reviewer.student_says("Zippy chips leave platters in the dust.")
    assert "disputed" not in client.get(here).text
    reviewer.dispute(dialogue)
    assert "1 disputed answer is waiting" in client.get(here).text
    assert "disputed" not in client.get(f"/classes/{other.id}").text
    reviewer.mark(dialogue)
    assert "disputed" not in client.get(here).text


def test_a_course_is_carried_through_the_choice_of_a_class(client_for, room):
    client, slug = client_for(room.teacher), room.course.slug
    (link,) = re.findall(r'href="(/classes/\d+[^"]*)"', client.get(f"/classes?course={slug}").text)
    assert f"Assign from {room.course.title}" in client.get(link).text
    made = client.post(f"/classes?course={slug}", data={"name": "New", "time_zone": "UTC"})
    assert f"Assign from {room.course.title}" in client.get(made.location).text
