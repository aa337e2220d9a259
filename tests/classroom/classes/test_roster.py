import pytest

from tutor.classroom.classes.roster import read_roster
from tutor.errors import InputError, TutorError
from tutor.files.tables import write_table

WANTED = [("Étudiant A", "007"), ("Student B", "008")]


@pytest.mark.parametrize(
    "data",
    [
        "Student ID,Name\n007,Étudiant A\n008,Student B\n".encode(),
        "Class list;\r\n;\r\nSTUDENT_ID;NAME\r\n007;Étudiant A\r\n;\r\n008;Student  B \r\n".encode("cp1252"),
        "First name\tSurname\tID number\nÉtudiant\tA\t007\nStudent\tB\t008\n".encode("utf-16"),
        "Name,Surname,ID\nÉtudiant,A,007\nStudent,B,008\nStudent,B,008\n".encode("utf-8-sig"),
        "Student,ID,SIS User ID\n  Points Possible,,\n"
        'Étudiant A,1,007\nStudent B,2,008\n"Student, Test",3,\n'.encode(),
        "Student,ID,SIS User ID,Quiz (7)\n,,,Manual Posting\n  Points Possible,,,10.00\n"
        "Étudiant A,1,007,2.5\nStudent B,2,008,\n".encode(),
        write_table(["Name", "Student number"], WANTED, "xlsx"),
    ],
    ids=["clean", "windows", "moodle", "name-and-surname", "canvas", "canvas-manual-posting", "xlsx"],
)
def test_a_list_reads_the_same_however_it_was_saved(data):
    assert read_roster("list", data) == WANTED


def test_an_id_that_a_program_saved_as_a_decimal_is_the_same_id():
    text = "ID,Name\n9001.0,Student A\n9001,Student A\n24.10,Student B\n"
    assert read_roster("list.csv", text.encode()) == [("Student A", "9001"), ("Student B", "24.10")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ID,Name\n1,Student A\n01,Student B\n", "line 3: Student B has the same student id as Student A"),
        ("ID,Name\n1,Student A\n2,\n", "line 3: Enter the student's name"),
        ("ID,Name\n,Student A\n,student a\n", "line 3: student a is also on line 2"),
        ("1,Student A\n2,Student B\n", "no column 'name'"),
        ("ID,Name\n", "no students"),
    ],
)
def test_a_faulty_list_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_roster("list.csv", text.encode())


@pytest.mark.both_databases
def test_an_import_matches_those_who_joined_and_can_be_repeated(room):
    joined, unlisted = room.join("a student"), room.join("Visitor")
    text = 'ID,Name\n1,"Student, A"\n2,Student B\n3,Student B\n'
    first, again = room.roster(text), room.roster(text)

    assert (first.added, first.matched, first.unlisted) == (2, 1, 1)
    assert (again.added, again.matched) == (0, 3)
    assert (room.place(joined).name, room.place(joined).student_number) == ("Student, A", "1")
    assert room.place(unlisted).student_number == ""


def test_an_import_does_not_guess_between_namesakes(room):
    joined = room.join("Student B")
    room.roster("ID,Name\n2,Student B\n3,Student B\n")
    assert room.place(joined).student_number == ""


def test_an_import_never_gives_a_students_work_to_another_name(room):
    room.roster("ID,Name\n1,Student B\n")
    with pytest.raises(TutorError, match="belongs to Student B"):
        room.roster("ID,Name\n1,Pupil A\n2,Student B\n")
