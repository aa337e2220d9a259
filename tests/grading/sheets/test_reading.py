import re
from pathlib import Path

import pytest

from tests.fixtures.review import FORM_EXPORT
from tutor.errors import TutorError
from tutor.files.tables import read_table
from tutor.grading.sheets.columns import guess_plan
from tutor.grading.sheets.reading import marks_of, sheet_questions


def read(text, encoding="utf-8", out_of=None):
    table = read_table("quiz.csv", text.encode(encoding))
    return {
        each.text: (
            list(each.references),
            [cell.text for cell in each.cells],
            marks_of(each, out_of or each.out_of(table)),
        )
        for each in sheet_questions(table, guess_plan(table))
    }


def test_a_google_forms_export_is_read():
    first, second = read(FORM_EXPORT).items()
    assert first[0].startswith("Why does") and first[1][2] == [pytest.approx(2 / 3), None, None, None]
    assert second[0] == "What does a router do?" and second[1][2] == [None, 1, None, None]
    roles = guess_plan(read_table("quiz.csv", FORM_EXPORT.encode())).roles
    assert roles[:5] == ("other", "other", "other", "student", "other")


def test_a_microsoft_forms_export_with_semicolons_and_decimal_commas_is_read():
    text = (
        "ID;Start time;Email;Name;Total points;Quiz feedback;"
        "Define cache;Points - Define cache;Feedback - Define cache\n"
        "1;3/2/26 9:01;s1@example.org;student one of many;1,5;;mémoire rapide;1,5;Say a little more\n"
    )
    assert read(text, "windows-1252", out_of=2) == {"Define cache": ([], ["mémoire rapide"], [0.75])}


def test_a_moodle_responses_export_is_read():
    text = (
        "Last name,First name,State,Grade/10.00,"
        "Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2\n"
        "One,Student,Finished,5.00,What is RAM?,Memory,Working memory,What is a bit?,-,A binary digit\n"
    )
    assert read(text) == {
        "What is RAM?": (["Working memory"], ["Memory"], [None]),
        "What is a bit?": (["A binary digit"], [""], [None]),
    }


def test_a_sheet_with_one_answer_a_row_is_read_and_its_ids_stay_text():
    text = (
        "Quiz 3\n\nAnswer_ID,QUESTION,Question ID,Reference,Answer,Mark\n"
        "1,What is RAM?,1.1,Working memory,Memory,50%\n\n2,,1.1,Main memory,A disk,0/2\n"
        "3,What is a bit?,1.10,A digit,1,\n"
    )
    assert read(text) == {
        "What is RAM?": (["Working memory", "Main memory"], ["Memory", "A disk"], [0.5, 0]),
        "What is a bit?": (["A digit"], ["1"], [None]),
    }


def test_answers_beside_a_question_column_are_found_under_an_unknown_header():
    assert read("Question,Text\nWhy?,Because it is fast\n") == {"Why?": ([], ["Because it is fast"], [None])}


def test_a_row_may_hold_the_reference_answers():
    text = "Name,Question 1,Question 2\nAnswer key,Working memory,A binary digit\nstudent-1,Memory,A digit\n"
    assert read(text) == {
        "Question 1": (["Working memory"], ["Memory"], [None]),
        "Question 2": (["A binary digit"], ["A digit"], [None]),
    }


def test_the_manuals_example_sheets_are_read():
    manual = (Path(__file__).parents[3] / "docs" / "curriculum.md").read_text("utf-8")
    section = manual.partition("### Answer sheets")[2]
    by_answer, by_student = map(read, re.findall(r"```csv\n(.*?)```", section, re.DOTALL))
    assert by_answer == {
        "What is a bit?": (["A binary digit."], ["It is a 0 or a 1.", "A small byte."], [1, None])
    }
    assert [(len(references), marks) for references, _, marks in by_student.values()] == [
        (1, [2 / 3]),
        (1, [None]),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("question,answer\nWhy?,Because\n,So\n", "line 3: There is an answer, but 'question' is blank"),
        ("question,answer,score\nWhy?,Because,2\n", "line 2 is 2. Say what it is out of"),
        ("question,answer,score\nWhy?,Because,4 / 3\n", "line 2: The score 4 / 3 is not between"),
        ("question,answer,score\nWhy?,Because,good\n", "line 2: In score, 'good' is not a number"),
        ("question,answer,score,mark\nWhy?,Because,1,1\n", "Both 'score' and 'mark'"),
        ("question,answer\nWhy?,\n", "columns of answers are empty"),
        ("name,age\nstudent-1,20\n", "which column holds the students' answers"),
        ("question,answer\n" + "".join(f"{n},a\n" for n in range(201)), "may hold 200 questions"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(TutorError, match=message):
        read(text)


def test_two_questions_under_one_id_are_not_graded_as_one():
    header = "question_id,question,reference,answer\n"
    with pytest.raises(TutorError, match=r"line 4: .*'1\.1' has another text.*1\.10"):
        read(header + "1.1,Why RAM?,It is fast.,a\n1.1,why  RAM?,,b\n1.1,Why a disk?,It keeps files.,c\n")


@pytest.mark.parametrize(
    "question",
    [
        "Explain why programmers write comments",
        "Total internal reflection needs two conditions. Name them",
        "Feedback loops keep the body warm. Explain how",
        "Points on a circle share what",
        "Describe how a server delivers email",
        "Response",
    ],
)
def test_a_word_in_a_question_does_not_decide_its_column(question):
    text = (
        f"Timestamp,Total score,{question},Describe a router,Any other comments\n"
        "3/2/26,1,It has a good reason,It forwards the packets,I liked this quiz\n"
    )
    assert list(read(text)) == [question, "Describe a router"]


def test_a_student_with_no_attempt_in_moodle_makes_no_question():
    text = (
        "Last name,State,Question 1,Response 1,Right answer 1\n"
        "One,Finished,What is RAM?,Memory,Working memory\nTwo,-,-,-,-\n"
    )
    assert read(text) == {"What is RAM?": (["Working memory"], ["Memory"], [None])}


@pytest.mark.parametrize("about", ["name,id,sis_id,", ""])
def test_a_student_analysis_from_canvas_is_read(about):
    text = (
        f"{about}section,section_id,submitted,attempt,"
        "811: What is RAM?,2.0,812: Name a unit of data,2.0,n correct,n incorrect,score\n"
        f"{'Student One,7,0041,' if about else ''}Introduction to Computers,3,2027-01-02 10:00:00 UTC,1,"
        "Working memory,1.0,bit,2.0,1,1,3.0\n"
    )
    assert read(text) == {
        "811: What is RAM?": ([], ["Working memory"], [0.5]),
        "812: Name a unit of data": ([], ["bit"], [1]),
    }
    assert guess_plan(read_table("quiz.csv", text.encode())).columns("student") == ([2] if about else [])


@pytest.mark.parametrize("points", ["2", '"2,0"', "2.0E+00", "２．０"])
def test_the_points_in_a_header_from_canvas_are_read_as_any_other_number(points):
    text = f"name,811: What is RAM?,{points},score\nStudent One,Working memory,1.0,1.0\n"
    assert read(text) == {"811: What is RAM?": ([], ["Working memory"], [0.5])}
