import json

import pytest
from sqlalchemy import func, select

from tests.fixtures.classes import IDEAS
from tutor.accounts.consent import opt_in
from tutor.accounts.learners import learner_account
from tutor.classroom.classes.given_grades import give_grade
from tutor.classroom.classes.leaving import unenrol
from tutor.grading.sheets.store import add_sheet
from tutor.privacy.erasure import erase_account, erase_student
from tutor.privacy.personal_data import TEACHING_TABLES, export_account, export_own, export_student
from tutor.privacy.sheet_rows import loose_rows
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
    assert set(data) == {"format", "exported_at", "sheet_answers", *TEACHING_TABLES}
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


def test_an_instructors_part_includes_their_comments_in_a_class_that_the_student_left(room, make_room):
    session, earlier, other = room.session, room.next_term(), make_room()
    student = other.enrol(earlier.enrol(room.join("Student A")))
    give_grade(session, earlier.assign(), student.id, "byte", "40", "Not a quokka.")
    give_grade(session, other.assign(), student.id, "byte", "60", "Not a wombat.")
    unenrol(session, earlier.place(student))

    exported = export_student(session, room.teacher, room.place(student)).decode()
    erase_student(session, room.teacher, room.place(student))
    left = stored_text(session)
    assert ("quokka" in exported, "quokka" in left) == (True, False)
    assert ("wombat" in exported, "wombat" in left) == (False, True)


@pytest.mark.parametrize(
    ("header", "row", "sure"),
    [
        ("Name", '"quokka, ada"', [True]),
        ("First name,Last name", "Ada,Quokka", [True]),
        ("Email Address", "ada.quokka@example.org", [True]),
        ("Student ID", "004711", [True]),
        ("Student ID,What is your name?", "4711,Ada Q.", [True]),
        ("Student ID,Name", "4711,Student B", [False]),
        ("Student ID,Name", "9999,Ada Quokka", [False]),
        ("Name", "Ada Wombat", []),
        ("Group", "Ada Quokka", []),
    ],
)
def test_a_row_tied_to_no_account_is_known_by_its_name_or_id(room, session, header, row, sure):
    room.roster("ID,Name\n4711,Ada Quokka\n4712,Student B\n")
    student = room.join("Ada Quokka")
    add_sheet(session, room.teacher, "quiz.csv", f"{header},Answer\n{row},{OWN_WORDS}\n".encode())

    assert [each.sure for each in loose_rows(session, room.teacher, student)] == sure
    exported = export_student(session, room.teacher, room.place(student)).decode()
    assert (OWN_WORDS in exported) == any(sure)


def test_a_row_that_could_be_a_namesakes_is_not_exported(room, make_room, session):
    student = room.join("Student A")
    make_room(room.teacher).join("Student A", "another long phrase")
    add_sheet(session, room.teacher, "quiz.csv", f"Name,Answer\nStudent A,{OWN_WORDS}\n".encode())
    assert [each.sure for each in loose_rows(session, room.teacher, student)] == [False]


@pytest.mark.both_databases
@pytest.mark.parametrize("by_admin", [False, True])
def test_erasure_reaches_the_ticked_rows_and_their_marks(reviewer, session, client_for, make_user, by_admin):
    room = reviewer.room
    student = room.join("Ada Quokka")
    table = f"Name,Answer,Score\nAda Quokka,{OWN_WORDS},1/2\nStudent B,Someone else wrote this.,2/2\n"
    reviewer.grade_sheet(table, course=False, scores=True)
    own, other = session.scalars(select(SheetRow.id).order_by(SheetRow.id))
    client = client_for(make_user("admin") if by_admin else room.teacher)
    page = f"{'/admin/accounts' if by_admin else f'{room.url}/students'}/{student.id}/erase"

    assert f'name="rows" value="{own}" checked' in client.get(page).text
    assert client.post(page, data={"rows": [own, other]}).status_code == 303
    assert "quokka" not in stored_text(session).lower()
    assert "Someone else" in stored_text(session)


def test_no_admins_export_shows_who_opted_in(room, session, make_user):
    student = room.join("Student A")
    room.school_class.research_allowed = True
    opt_in(session, student, room.id)
    assert "pseudonym" not in export_account(session, make_user("admin"), student).decode()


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
    student = room.join("Student A", student_number="1")

    assert OWN_WORDS in export_student(session, room.teacher, room.place(student)).decode()
    erase_student(session, room.teacher, room.place(student))
    assert session.scalars(select(SheetRow.cells)).all() == [["Never joined."]]


def test_a_student_who_also_teaches_is_exported_without_their_own_spreadsheets(reviewer, make_room, session):
    reviewer.grade_sheet(f"Answer\n{OWN_WORDS}\n", course=False)
    other = make_room()
    place = other.place(other.enrol(reviewer.user))
    assert b"quokka" not in export_student(session, other.teacher, place)
    assert b"quokka" not in export_own(session, reviewer.user)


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
