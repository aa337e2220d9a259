from datetime import date
from io import BytesIO
from pathlib import Path

import pytest
import xlsxwriter

from tutor.errors import InputError, TutorError
from tutor.files.tables import write_table
from tutor.lab.dataset import InputFile, read_answers, read_marks, read_questions
from tutor.matchers.protocol import Mark
from tutor.script.bundled import bundled_course
from tutor.script.importers import export_spreadsheet, import_course

HEADER = "question_id,question,reference,expectation\n"
QUESTIONS = (
    HEADER + "1.10,Why RAM?,It is fast.,speed\n1.10,,It is quick.,speed\n1.10,Why RAM?,It holds.,holds\n"
)


def upload(text, name="table.csv"):
    return InputFile(name, text.encode())


@pytest.fixture
def questions():
    return read_questions(upload(QUESTIONS + "Disk,Why a disk?,It keeps files.,\n", "questions.csv"))


def test_rows_are_wordings_of_one_expectation_unless_their_expectations_differ(questions):
    assert [(each.id, each.answers) for each in questions.questions["1.10"].expectations] == [
        ("speed", ("It is fast.", "It is quick.")),
        ("holds", ("It holds.",)),
    ]


def test_a_blank_expectation_goes_with_the_one_above_as_in_a_course():
    table = upload(HEADER + "1,Why RAM?,It is fast.,speed\n1,,It is quick.,\n1,,It holds.,holds\n")
    (imported,) = import_course(table.name, table.data).course.questions
    assert read_questions(table).questions["1"].expectations == imported.expectations


def test_a_script_serves_as_questions():
    questions = read_questions(Path(__file__).parents[1] / "data" / "memory-basics.yaml")
    assert questions.topics["why-ram"] == "Hardware"
    assert "RAM is faster than a disk." in questions.documents()


def test_columns_may_have_other_names():
    table = upload("Nr;Prompt;Key\n7;Why?;Because.\n")
    questions = read_questions(table, {"question_id": "nr", "question": "Prompt", "reference": "Key"})
    assert questions.questions["7"].expectations[0].answers == ("Because.",)
    with pytest.raises(TutorError, match="'key' is not a standard column"):
        read_questions(table, {"key": "Key"})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1.1,Why?,A.,\n1.1,How?,B.,\n", "line 3: Question '1.1' has another text on line 2"),
        ("1,Why?,,\n", "line 2: Question '1' has no reference answer"),
        ("1,,A.,\n", "line 2: Question '1' has no text"),
        (",Why?,A.,\n", "line 2: The question id is blank"),
        ("", "no rows"),
    ],
)
def test_a_bad_question_is_named_with_its_line(rows, message):
    with pytest.raises(InputError, match=message):
        read_questions(upload(HEADER + rows))


def test_an_id_that_a_spreadsheet_rounded_is_not_guessed(questions):
    with pytest.raises(InputError, match=r"line 3: There is no question '1\.1'.*There is '1\.10'") as raised:
        read_answers(upload("question_id,answer\n1.10,a\n1.1,b\n1.1,c\n"), questions)
    assert len(raised.value.problems) == 1


def test_a_blank_answer_is_an_answer_and_an_id_may_differ_in_case(questions):
    answers = read_answers(upload("question_id,answer\ndisk,\n1.10, fast \n"), questions)
    assert answers.texts == ["", "fast"]
    assert [each.id for each in answers.questions] == ["Disk", "1.10"]


def test_in_one_table_of_both_the_students_answers_never_pass_for_the_references():
    both = upload("question_id,question,key,answer\n1,Why?,Because.,No idea.\n")
    with pytest.raises(InputError, match="cannot hold both"):
        read_answers(both, read_questions(both))
    assert read_answers(both, read_questions(both, {"reference": "key"})).texts == ["No idea."]


def test_marks_are_grouped_by_question_and_blank_ones_skipped(questions):
    table = "question_id;answer;mark;expectation\n1.10;fast;0,5;speed\n1.10;slow;;\nDisk;files;4/5;\n"
    assert read_marks(upload(table), questions) == {
        "1.10": (Mark("fast", 0.5, "speed"),),
        "Disk": (Mark("files", 0.8),),
    }


def test_every_bad_mark_is_reported(questions):
    table = "question_id,answer,mark,expectation\n1.10,a,4,\n1.10,b,1,size\n"
    with pytest.raises(InputError, match=r"line 2: A mark is from 0 to 1, not 4.*\n.*line 3: .*'size'"):
        read_marks(upload(table), questions)


def test_a_workbooks_number_that_fits_two_questions_is_refused():
    both = read_questions(upload(QUESTIONS + "1.1,Why a disk?,It keeps files.,\n2,Why a bus?,It links.,\n"))

    def answers(*ids):
        workbook = write_table(["question_id", "answer"], [[each, "a"] for each in ids], "xlsx")
        return [each.id for each in read_answers(InputFile("answers.xlsx", workbook), both).questions]

    assert answers("1.1", "1.10", 2) == ["1.1", "1.10", "2"]
    with pytest.raises(InputError, match=r"line 3: .*number 1\.1.*'1\.10' or '1\.1'.*as text"):
        answers("1.1", 1.1, 1.1)


def test_merged_cells_and_other_column_names_read_as_in_a_course():
    table = upload(
        "Topic,ID,Question,Model answer\nMemory,1,Why?,It is fast.\n,,,It is quick.\n,2,How?,So.\n"
    )
    read = read_questions(table)
    assert read.questions["1"].expectations[0].answers == ("It is fast.", "It is quick.")
    assert read.topics == {"1": "Memory", "2": "Memory"}


def test_an_exported_course_serves_as_questions():
    course = bundled_course()
    read = read_questions(InputFile("course.csv", export_spreadsheet(course, "csv"))).questions
    assert list(read) == [each.id for each in course.questions]
    first = course.questions[0]
    assert [each.answers for each in read[first.id].expectations] == [
        each.answers for each in first.expectations
    ]


def test_an_answer_that_a_workbook_took_for_a_date_is_not_scored(questions):
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "m/d"}) as workbook:
        cells = workbook.add_worksheet()
        cells.write_row(0, 0, ["question_id", "submitted", "answer"])
        cells.write_row(1, 0, ["Disk", date(2027, 1, 1), "a half"])
        cells.write_row(2, 0, ["Disk", date(2027, 1, 1), date(2027, 1, 2)])
    with pytest.raises(InputError, match="stored as the date") as caught:
        read_answers(InputFile("answers.xlsx", file.getvalue()), questions)
    assert [problem.line for problem in caught.value.problems] == [3]
