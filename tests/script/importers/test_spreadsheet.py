from datetime import date
from io import BytesIO

import pytest
import xlsxwriter

from tutor.errors import InputError
from tutor.script.bundled import bundled_course
from tutor.script.importers import export_spreadsheet, import_course, spreadsheet_template
from tutor.script.model import Settings


def sheet(text):
    return import_course("my_course.csv", text.encode())


def wordings(question):
    return {each.id: each.answers for each in question.expectations}


def test_the_template_is_a_finished_course():
    imported = import_course("template.xlsx", spreadsheet_template())
    (question,) = imported.course.questions
    assert (imported.skipped, imported.notes) == ([], [])
    assert [len(each.answers) for each in question.expectations] == [2, 1]
    assert question.misconceptions[0].correction == "Water evaporates at any temperature."


@pytest.mark.parametrize("format", ["xlsx", "csv", "tsv"])
def test_an_export_imports_as_the_same_course(format):
    settings = Settings(matcher="lsa", threshold=0.125, credit={"hint": 0.6})
    course = bundled_course().model_copy(update={"settings": settings, "title": "=<b>A</b> &lt;"})
    assert import_course(f"c.{format}", export_spreadsheet(course, format)).course == course


def test_a_questions_table_is_a_course():
    imported = sheet(
        "question_id,question,reference,points\n1.10,Why?,<b>a</b>,3\n1.1,How?,a < b,\n1.10,Why?,c,\n"
    )
    assert (imported.course.course, imported.course.title) == ("my-course", "My course")
    assert wordings(imported.course.question("1.10")) == {"e1": ("a", "c")}
    assert wordings(imported.course.question("1.1")) == {"e1": ("a < b",)}
    assert "points" in imported.skipped[0].cause


def test_blank_cells_go_with_the_row_above():
    course = sheet(
        "Topic;Question;Expectation\nMemory;;\n;Why?;It is fast\n;;It is small\nmemory;How?;A\nB;If?;C\n"
    ).course
    assert [(topic.title, len(topic.questions)) for topic in course.topics] == [("Memory", 2), ("B", 1)]
    assert wordings(course.questions[0]) == {"it-is-fast": ("It is fast",), "it-is-small": ("It is small",)}


def test_every_bad_row_is_named():
    text = "id,question,answer,prompt answer,setting,value\n"
    text += ",,lost\nq,Why?,a\nq,How?,b\n,,c,word\n,,,,tone,loud\n,,,,x,1"
    with pytest.raises(InputError) as caught:
        sheet(text)
    assert [problem.line for problem in caught.value.problems] == [2, 4, 5, 6, 7]


def workbook_with_answer(value, number_format):
    file = BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        cells = workbook.add_worksheet()
        cells.write_row(0, 0, ["question", "answer"])
        cells.write(1, 0, "How much?")
        cells.write(1, 1, value, workbook.add_format({"num_format": number_format}))
    return import_course("course.xlsx", file.getvalue())


def test_an_answer_that_a_workbook_took_for_a_date_is_refused():
    with pytest.raises(InputError, match="line 2: The answer is stored as the date"):
        workbook_with_answer(date(2027, 1, 2), "m/d")


def test_an_answer_that_a_workbook_may_show_otherwise_is_named():
    assert "line 2 is read as 3.1" in workbook_with_answer(3.10, "0.00").notes[0]
    assert workbook_with_answer(7, "0").notes == []


@pytest.mark.parametrize(("typed", "weight"), [("1,5", 1.5), ("１．５", 1.5), ("1.5e0", 1.5), ("n/a", 1)])
def test_a_weight_is_read_as_any_other_number_in_a_table(typed, weight):
    text = f"question;reference;expectation_weight;ideas_needed\nWhy?;So.;{typed};1,0\n"
    (question,) = import_course("c.csv", text.encode()).course.questions
    assert (question.expectations[0].weight, question.ideas_needed) == (weight, 1)


@pytest.mark.parametrize("odd", ["SEA", "Sea.", "Ｓｅａ"])
def test_a_topic_or_expectation_that_is_typed_otherwise_once_is_the_same_one(odd):
    rows = "".join(f"{name},Why?,{name},Wording {n}.\n" for n, name in enumerate([odd, "Sea", "Sea"]))
    (topic,) = import_course("c.csv", f"topic,question,expectation,reference\n{rows}".encode()).course.topics
    (idea,) = topic.questions[0].expectations
    assert (topic.title, idea.id, len(idea.answers)) == ("Sea", "Sea", 3)


def test_a_bad_setting_is_refused_in_the_words_that_a_script_gets():
    with pytest.raises(InputError, match=r"line 2: The setting open should be true or false\.$"):
        import_course("c.csv", b"question,answer,setting,value\nWhy?,So.,open,sometimes")
