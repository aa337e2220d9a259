import json

import pytest
from sqlalchemy import func, select

from tests.fixtures.classes import IDEAS
from tutor.classroom.accounts.personal_data import (
    TEACHING_TABLES,
    erase_account,
    erase_student,
    export_account,
    export_student,
    unenrol,
)
from tutor.classroom.embedding.learners import learner_account
from tutor.storage.models.base import Base
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.marks import StoredMark
from tutor.storage.models.sheets import Sheet, SheetRow
from tutor.storage.models.users import User

OWN_WORDS = "It works like a quokka's pouch."


def marked_answer(room, student, text):
    dialogue = room.answer(student, text)
    room.session.refresh(dialogue)
    place = {"course_id": room.course.id, "question_id": "why-ram", "turn_id": dialogue.turns[1].id}
    room.session.add(StoredMark(**place, answer=text, value=1))
    room.session.commit()


def stored_text(session):
    return repr([session.execute(select(table)).all() for table in Base.metadata.sorted_tables])


@pytest.mark.both_databases
def test_an_export_holds_one_students_work_and_no_secret(room):
    room.assign()
    student = room.join("Student A")
    marked_answer(room, student, OWN_WORDS)
    marked_answer(room, room.join("Student B"), "Someone else wrote this.")

    text = export_student(room.session, room.teacher, room.place(student)).decode()
    data = json.loads(text)
    assert set(data) == {"format", "exported_at", *TEACHING_TABLES}
    assert [data["turns"][1]["text"], data["marks"][0]["answer"]] == [OWN_WORDS] * 2
    for hidden in ("Someone else", "Student B", "argon2", student.session_token, IDEAS["speed"]):
        assert hidden not in text


@pytest.mark.both_databases
def test_erasure_leaves_no_trace(room, home):
    room.assign()
    student = room.join("Quokka Student")
    marked_answer(room, student, OWN_WORDS)
    marked_answer(room, room.join("Student B"), "Someone else wrote this.")
    assert "quokka" in stored_text(room.session)

    erase_student(room.session, room.teacher, room.place(student))

    left = stored_text(room.session)
    assert "quokka" not in left.lower()
    assert "Someone else" in left
    assert not [file for file in home.glob("tutor.db*") if b"quokka" in file.read_bytes().lower()]


@pytest.mark.both_databases
def test_work_for_another_instructor_is_neither_exported_nor_erased(room, make_room):
    other = make_room()
    room.assign()
    other.assign()
    student = other.enrol(room.join("Student A"))
    marked_answer(room, student, OWN_WORDS)
    marked_answer(other, student, "Written for the other class.")

    data = export_student(room.session, room.teacher, room.place(student)).decode()
    assert OWN_WORDS in data
    assert "other class" not in data
    assert len(json.loads(data)["enrolments"]) == 1

    erase_student(room.session, room.teacher, room.place(student))
    assert "quokka" not in stored_text(room.session)
    assert (len(room.students()), len(other.students())) == (0, 1)
    assert room.session.scalar(select(func.count()).select_from(Dialogue)) == 1


def test_only_an_admin_who_does_not_teach_the_student_exports_every_table(make_room, make_user):
    room = make_room(make_user("admin"))
    student = room.join("Student A")
    by_teacher = json.loads(export_account(room.session, room.teacher, student))
    by_other = json.loads(export_account(room.session, make_user("admin"), student))
    assert set(by_teacher) == {"format", "exported_at", *TEACHING_TABLES}
    assert set(by_other) > set(by_teacher)


def test_nothing_can_block_an_erasure():
    reached = {User.__table__}
    for table in Base.metadata.sorted_tables:
        for key in table.foreign_keys:
            if key.column.table in reached:
                assert key.ondelete in ("CASCADE", "SET NULL"), key
                if key.ondelete == "CASCADE":
                    reached.add(table)
    assert {table.name for table in reached} >= TEACHING_TABLES


def test_a_spreadsheet_row_follows_its_student_from_the_roster_to_erasure(room, session):
    room.roster("ID,Name\n1,Student A\n2,Student B\n")
    sheet = Sheet(owner_id=room.teacher.id, name="quiz.csv", columns=["answer"], plan={"roles": ["answer"]})
    session.add(sheet)
    session.flush()
    for place, text in zip(room.students(), [OWN_WORDS, "Never joined."], strict=True):
        session.add(SheetRow(sheet_id=sheet.id, user_id=place.user_id, line=2, cells=[text]))
    unenrol(session, room.students()[1])
    student = room.join("Student A")

    assert OWN_WORDS in export_student(session, room.teacher, room.place(student)).decode()
    erase_student(session, room.teacher, room.place(student))
    assert session.scalars(select(SheetRow.cells)).all() == [["Never joined."]]


def test_an_export_gives_away_no_expected_answer(reviewer, session):
    room = reviewer.room
    room.roster("ID,Name\n1,Student A\n")
    student = room.join("Student A")
    reviewer.mark(room.answer(student, IDEAS["speed"]), holds=0)
    table = f"Student ID,question,reference,answer\n1,What is a bit?,A binary digit.,{OWN_WORDS}\n"
    reviewer.grade_sheet(table, course=False, reference="")

    text = export_student(session, room.teacher, room.place(student)).decode()
    assert "binary digit" not in text
    assert "volatile" not in text, "an idea's id is made from its words"
    assert json.loads(text)["sheet_rows"][0]["cells"][-1] == ["answer", OWN_WORDS]


@pytest.mark.both_databases
def test_the_learners_of_an_embedder_are_erased_with_it(session, make_user, converse):
    owner, other = make_user("instructor"), make_user("instructor")
    converse(learner_account(session, owner, "learner-1"), OWN_WORDS)
    converse(learner_account(session, other, "learner-1"), "Someone else wrote this.")

    erase_account(session, make_user("admin"), owner)
    assert "quokka" not in stored_text(session)
    assert "Someone else" in stored_text(session)
