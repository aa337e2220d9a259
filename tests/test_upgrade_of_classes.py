"""A database that release 0.2.0 wrote, and the grades that it showed. Never write those files again.

One course was assigned to Fall and then to Spring, under different instructors. `resumer` went on in Spring
with a dialogue from Fall, and `repeater` made a second attempt and answered a further question. `removed` was
taken out of Fall, and a third class was deleted. Last, the question `byte` was removed from the course.
"""

import json

import pytest
from flask import url_for
from sqlalchemy import MetaData, delete, select

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tests.releases import DATA, copied_release, crawl, gradebooks, named
from tutor.accounts.access import is_supervised_by
from tutor.classroom.classes.gradebook import assignment_grades
from tutor.classroom.classes.lateness import carried_grade_at, grades_at
from tutor.classroom.dialogues import begin_or_resume, take_turn
from tutor.classroom.student.coursework import Coursework
from tutor.storage.models.classes import Assignment, CarriedAttempt, Enrolment, SchoolClass
from tutor.storage.models.dialogues import Dialogue, Turn
from tutor.storage.models.users import User

GRADES = json.loads((DATA / "release-0.2.0-grades.json").read_text())

LATER = "'2030-01-01 00:00:00.000000'"
JOINS_SPRING = (
    "INSERT INTO enrolments (class_id, user_id, student_number, roster_name, created_at)"
    f" VALUES (3, 7, '', '', {LATER})"
)
REJUDGED = {"turns": {"1": {"holds": False, "speed": True}, "2": {"speed": False}}}
TWO_SECTIONS = [
    "UPDATE classes SET created_at = '2020-01-01 00:00:00.000000'",
    "INSERT INTO class_staff (class_id, user_id) VALUES (3, 1)",
    f"INSERT INTO past_teaching (user_id, course_id, instructor_id, created_at) VALUES (7, 2, 1, {LATER})",
]

pytestmark = pytest.mark.both_databases


@pytest.fixture
def edits():
    """Statements that make another situation of the release's rows."""
    return []


@pytest.fixture(autouse=True)
def released(database_url, tmp_path, monkeypatch, edits):
    monkeypatch.setenv("TUTOR_MATCHER", "lexical")
    with copied_release("0.2.0", tmp_path / "released.db", database_url, ";".join(edits)) as source:
        yield source


def test_every_turn_and_every_gradebook_stands(released, installation, session):
    tables = MetaData()
    tables.reflect(released.engine)

    def rows(database):
        with database.connect() as connection:
            wanted = (tables.tables[name] for name in ("turns", "reviews", "marks"))
            kept = ([column for column in each.c if column.name != "sheet_answer_id"] for each in wanted)
            return [connection.execute(select(*each).order_by("id")).all() for each in kept]

    assert all(rows(released))
    assert rows(installation.database) == rows(released)
    assert gradebooks(session, "Fall", "Spring") == GRADES


@pytest.mark.parametrize(
    ("instructor", "students"),
    [
        ("fall-teacher", ["repeater", "fall-only", "removed", "spring-teacher"]),
        ("spring-teacher", ["resumer", "repeater", "repeater", "spring-only", "spring-teacher"]),
        ("summer-teacher", ["of-deleted-class", "spring-teacher"]),
    ],
)
def test_a_dialogue_is_read_in_the_class_that_it_was_made_in(session, instructor, students):
    readable = select(Dialogue).where(is_supervised_by(named(session, User, instructor)))
    assert [each.user.name for each in session.scalars(readable.order_by(Dialogue.id))] == students


@pytest.fixture
def answer(installation, session):
    def answer(name, class_name, text, question="why-ram"):
        student, class_id = named(session, User, name), named(session, SchoolClass, class_name).id
        version = session.get_one(Assignment, 2).course.published
        dialogue = begin_or_resume(installation, session, student, version, question, class_id)
        take_turn(installation, session, dialogue, dialogue.turn_count + 1, text)
        return dialogue

    return answer


def test_work_after_the_upgrade_counts_in_one_class(session, answer):
    answer("resumer", "Spring", WHOLE_ANSWER)
    assert gradebooks(session, "Fall") == GRADES[:6]
    assert gradebooks(session, "Spring")[0][3] > 0.9


@pytest.mark.parametrize("retries", ["first", "best", "latest"])
def test_only_a_better_attempt_replaces_a_carried_grade(session, answer, retries):
    assignment, student = session.get_one(Assignment, 2), named(session, User, "resumer")
    assignment.retries = retries
    session.commit()
    for text, grade in [(IDEAS["speed"], 2 / 3), (WHOLE_ANSWER, 1)]:
        answer("resumer", "Fall", text)
        row = gradebooks(session, "Fall")[0]
        (work,) = (each for each in Coursework(session, student).assignments if each.assignment == assignment)
        assert row[3] == work.standings[0].grade == pytest.approx(grade, abs=0.1)
        assert row[4] == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    "edits",
    [
        [
            "UPDATE dialogues SET grade = 0.9, done = 1 WHERE id = 6",
            "UPDATE assignments SET retries = 'latest'",
        ]
    ],
)
def test_a_worse_retry_keeps_a_carried_grade_that_stood_over_an_own_attempt(session, answer):
    dialogue = answer("repeater", "Fall", IDEAS["holds"])
    dialogue.done = True
    session.commit()
    assert gradebooks(session, "Fall")[1][2:4] == ["repeater", 0.9]


@pytest.mark.parametrize("edits", [[], ["UPDATE dialogues SET grade = 1 WHERE id = 3"]])
def test_students_see_the_grades_of_the_gradebook(session):
    for name in ("resumer", "repeater"):
        student = named(session, User, name)
        for work in Coursework(session, student).assignments:
            counted = assignment_grades(session, work.assignment)[student.id].questions
            shown = {each.question.id: each.grade for each in work.standings if each.grade is not None}
            asked = counted.keys() - work.assignment.waived_ids
            assert shown == {key: counted[key].grade for key in asked}


@pytest.mark.parametrize("edits", [["UPDATE dialogues SET grade = 1, done = 1 WHERE id = 2"]])
def test_a_carried_grade_is_on_the_students_page(session, client_for, answer):
    client = client_for(named(session, User, "resumer"))
    with client.application.test_request_context():
        address = url_for("study.assignment", assignment_id=2)
    page = client.get(address).text
    assert "Done · 100%" in page and "1 of 1 question finished" in page
    answer("resumer", "Fall", "Give me a hint")
    assert "Your grade of 100% is carried from another class." in client.get(address).text


def test_a_carried_grade_by_the_due_date_outlasts_the_dialogue(session):
    session.execute(delete(Dialogue).filter_by(class_id=named(session, SchoolClass, "Spring").id))
    session.commit()
    assert gradebooks(session, "Fall") == GRADES[:6]


@pytest.mark.parametrize(
    "edits",
    [
        # The student with a marked dialogue joins Spring. In the second, a regrade has also been applied.
        [JOINS_SPRING],
        [
            JOINS_SPRING,
            f"INSERT INTO regrades (id, course_id, created_at) VALUES (90, 2, {LATER})",
            "INSERT INTO regrade_changes"
            " (regrade_id, dialogue_id, before, after, detail, applied, created_at)"
            f" VALUES (90, 2, 0, 0, '{json.dumps(REJUDGED)}', 1, {LATER})",
        ],
    ],
)
def test_a_carried_attempt_knows_what_it_had_earned_at_any_time(session):
    carried = session.scalars(select(CarriedAttempt)).all()
    assert {2, 4} <= {each.dialogue_id for each in carried}
    for each in carried:
        for due in session.scalars(select(Turn.created_at).filter_by(dialogue_id=each.dialogue_id)).all():
            (earned,) = grades_at(session, [(each.dialogue_id, due)]).values()
            assert carried_grade_at(each, due) == pytest.approx(earned)


@pytest.mark.parametrize(
    "edits",
    [
        [*TWO_SECTIONS, f"UPDATE assignments SET created_at = {LATER} WHERE class_id = 1"],
        [*TWO_SECTIONS, f"UPDATE enrolments SET created_at = {LATER} WHERE user_id = 7"],
    ],
)
def test_work_stays_in_the_section_that_set_it_again_or_took_the_student_back(session):
    assert session.get_one(Dialogue, 4).school_class.name == "Fall"


def test_a_student_who_was_removed_gets_their_work_back_on_rejoining(session):
    fall, student = named(session, SchoolClass, "Fall"), named(session, User, "removed")
    session.add(Enrolment(class_id=fall.id, user_id=student.id))
    session.commit()
    assert gradebooks(session, "Fall")[3][2:4] == ["removed", pytest.approx(1 / 3)]


@pytest.mark.parametrize("name", ["fall-teacher", "repeater"])
def test_every_page_opens(session, client_for, name):
    statuses = crawl(client_for(named(session, User, name)))
    assert len(statuses) > 8
    assert not {address: status for address, status in statuses.items() if status != 200}
