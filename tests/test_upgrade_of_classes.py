"""A database that release 0.2.0 wrote, and the grades that it showed. Never write those files again.

One course was assigned to Fall and then to Spring, under different instructors. `resumer` went on in Spring
with a dialogue from Fall, and `repeater` made a second attempt and answered a further question. `removed` was
taken out of Fall, and a third class was deleted. Last, the question `byte` was removed from the course.
"""

import json
import lzma
from pathlib import Path

import pytest
from sqlalchemy import MetaData, select

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tests.test_upgrade import crawl
from tutor.classroom.access import is_supervised_by
from tutor.classroom.classes.gradebook import assignment_grades
from tutor.classroom.dialogues import begin_or_resume, take_turn
from tutor.storage.copying import copy_rows, tables_of
from tutor.storage.database import Database, sqlite_file
from tutor.storage.models.classes import Assignment, Enrolment, SchoolClass
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import User
from tutor.storage.revisions import changing_schema, upgrade

DATA = Path(__file__).parent / "data"
GRADES = json.loads((DATA / "release-0.2.0-grades.json").read_text())

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def released(database_url, tmp_path, monkeypatch):
    """Puts the release's rows in the test's database, at the release's revision."""
    monkeypatch.setenv("TUTOR_MATCHER", "lexical")
    path = tmp_path / "released.db"
    path.write_bytes(lzma.decompress((DATA / "release-0.2.0.db.xz").read_bytes()))
    with sqlite_file(path) as source, Database(database_url) as target, source.connect() as reading:
        with changing_schema(target) as writing:
            upgrade(writing, "0002")
            copy_rows(tables_of(reading), reading, writing, lambda *_: None)
        yield source


def named(session, model, name):
    return session.scalars(select(model).filter_by(name=name)).one()


def gradebooks(session, *classes):
    session.expire_all()
    return [
        [
            assignment.school_class.name,
            assignment.title,
            session.get_one(User, user_id).name,
            *(grade.grade, grade.on_time, grade.late, grade.done),
            {key: each.grade for key, each in grade.questions.items()},
        ]
        for assignment in session.scalars(select(Assignment).order_by(Assignment.id))
        for user_id, grade in sorted(assignment_grades(session, assignment).items())
        if assignment.school_class.name in classes
    ]


def test_every_turn_and_every_gradebook_stands(released, installation, session):
    tables = MetaData()
    tables.reflect(released.engine)

    def rows(database):
        with database.connect() as connection:
            wanted = (tables.tables[name] for name in ("turns", "reviews", "marks"))
            return [connection.execute(select(each).order_by(each.c.id)).all() for each in wanted]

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


def test_work_after_the_upgrade_counts_in_one_class(installation, session):
    def answer(name, class_name, text):
        student, class_id = named(session, User, name), named(session, SchoolClass, class_name).id
        version = session.get_one(Assignment, 2).course.published
        dialogue = begin_or_resume(installation, session, student, version, "why-ram", class_id)
        take_turn(installation, session, dialogue, dialogue.turn_count + 1, text)

    answer("resumer", "Spring", WHOLE_ANSWER)
    assert gradebooks(session, "Fall") == GRADES[:6]
    assert gradebooks(session, "Spring")[0][3] > 0.9

    answer("resumer", "Fall", IDEAS["speed"])  # A class's own work replaces what was carried into it.
    assert gradebooks(session, "Fall")[0][3] == pytest.approx(1 / 3)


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
