import json
from datetime import date
from io import BytesIO

import pytest
import xlsxwriter
from sqlalchemy import func, select

from tutor.assessment.assess import Answer
from tutor.assessment.findings import CONFIDENT_FROM
from tutor.assessment.result import Assessment, Finding
from tutor.classroom.classes.leaving import unenrol
from tutor.errors import InputError, TutorError
from tutor.files.tables import read_table
from tutor.grading.review.marking import MarkingResult, mark, undo
from tutor.grading.review.queue import Queue
from tutor.grading.sheets.answers import SheetAnswers
from tutor.grading.sheets.plan import OWN, QuestionChoice, plan_of
from tutor.grading.sheets.results import export_sheet
from tutor.grading.sheets.scoring import _scored, grade_sheet
from tutor.grading.sheets.setup import start_grading
from tutor.grading.sheets.store import add_sheet, delete_sheet
from tutor.privacy.erasure import erase_student
from tutor.privacy.personal_data import export_student
from tutor.progress import no_progress
from tutor.script.model import Expectation, Question
from tutor.storage.models.marks import Marking, StoredMark
from tutor.storage.models.sheets import SheetAnswer, SheetRow

RAM, ROUTER = "Why does a computer need RAM as well as a disk?", "What does a router do?"
ANALOGY = "It is the post office of the internet."
BY_ROWS = f"""question,reference,answer,grade
{ROUTER},It forwards packets.,It forwards packets.,
{ROUTER},It forwards packets.,{ANALOGY},
{ROUTER},It forwards packets.,{ANALOGY},
"""


def downloaded(session, sheet, format="csv"):
    return read_table(f"graded.{format}", export_sheet(session, sheet, format))


def test_an_answer_with_nothing_in_common_earns_nothing(reviewer, session):
    answers = ["=1+1", "jkl jkl qqq", "The French Revolution began in 1789.", "It passes packets on."]
    rows = "".join(f"{ROUTER},It forwards packets.,{each}\n" for each in answers)
    sheet = reviewer.grade_sheet(f"question,reference,answer\n{rows}", course=False, reference="")
    assert [each > 0 for each in downloaded(session, sheet).numbers("grade")] == [False, False, False, True]


@pytest.mark.parametrize(
    ("text", "grade", "doubted"), [("infinite", 0, True), ("a class has lots", 0.4, False)]
)
def test_a_zero_for_other_words_is_queued_for_a_look(text, grade, doubted):
    idea = Expectation(id="idea", answers=("Unlimited number.",))
    answer = Answer(
        text, Question(id="q", text="How many constructors can a class have?", expectations=(idea,))
    )
    finding = Finding("idea", "missing", 0.0, 0.1, 0.0, 0.9, None, ())
    stored = _scored(answer, Assessment((), (), (finding,), (), 0.0, 0.0, 0.4, "irrelevant", 0.9))
    assert (stored["score"], stored["confidence"] < CONFIDENT_FROM) == (grade, doubted)


@pytest.mark.both_databases
def test_a_forms_scores_become_marks_and_teach_the_rest(reviewer, session):
    sheet = reviewer.grade_sheet(scores=True)
    table = downloaded(session, sheet)

    assert table.columns[: len(sheet.columns)] == tuple(sheet.columns)
    assert table.texts("Student ID") == ["0041", "0042", "0043", "0044"]
    assert table.numbers(f"{RAM} [points]")[0] == 2
    assert table.texts(f"{ROUTER} [graded by]") == ["matcher", "instructor", "matcher", "matcher"]
    assert table.numbers(f"{ROUTER} [grade]")[1:] == [1, 0, 1]
    assert table.numbers("total points")[0] == pytest.approx(2 + table.numbers(f"{ROUTER} [points]")[0])
    assert [(each.expectation, each.value) for each in reviewer.marks()] == [(None, pytest.approx(2 / 3))]
    assert b",'=1+1," in export_sheet(session, sheet, "csv")
    assert downloaded(session, sheet, "xlsx").texts(RAM)[2] == "=1+1"

    reviewer.undo()
    assert reviewer.marks() == ()
    assert downloaded(session, sheet).numbers(f"{ROUTER} [grade]")[1] < 0.65


@pytest.mark.both_databases
def test_undoing_a_sheets_scores_keeps_the_marks_given_since(reviewer, session):
    sheet = reviewer.grade_sheet(scores=True)
    scored = select(SheetAnswer.id, SheetAnswer.mark).where(SheetAnswer.mark.is_not(None))
    scores = session.scalars(select(Marking.id)).one()
    remarked = session.scalars(scored.filter_by(mark=1)).one()
    mark(SheetAnswers(session, reviewer.user, sheet.id), [remarked], {"idea-1": 0.5})

    assert undo(session, reviewer.user, scores) == MarkingResult(answers=2, grades_changed=1)
    assert session.execute(scored).all() == [(remarked, 0.5)]
    assert session.scalars(select(StoredMark.value)).all() == [0.5]


def test_scores_are_not_marks_unless_asked(reviewer, session):
    sheet = reviewer.grade_sheet()
    assert set(downloaded(session, sheet).texts(f"{ROUTER} [graded by]")) == {"matcher"}
    assert session.scalars(select(StoredMark)).all() == []


@pytest.mark.both_databases
def test_a_sheet_with_its_own_references_is_reviewed_and_regraded(reviewer, session, installation):
    sheet = reviewer.grade_sheet(BY_ROWS, course=False, reference="")
    grade_sheet(installation, sheet.id, sheet.job_id, no_progress)  # A job may run twice.
    right, first, second = session.scalars(select(SheetAnswer).order_by(SheetAnswer.id))
    assert right.grade > 0.8 > first.grade

    source = SheetAnswers(session, reviewer.user, sheet.id)
    assert sum(Queue(source).counts().values()) == 3
    assert [each.id for each in Queue(source).group_of(*source.load([first.id])).answers] == [
        first.id,
        second.id,
    ]
    mark(source, [first.id], {"idea-1": 1.0})
    regrade = reviewer.preview(sheet)
    assert first.grade == 1 > second.grade
    reviewer.apply(regrade)
    assert downloaded(session, sheet).numbers("grade (tutor)")[1:] == [1, 1]

    with pytest.raises(TutorError, match="You have marked answers"):
        start_grading(session, reviewer.user, sheet, {f"named {ROUTER}": QuestionChoice(OWN, "Other")}, False)


def test_marks_of_one_sheet_do_not_teach_another(reviewer, session):
    first = reviewer.grade_sheet(BY_ROWS, reference="")
    answer_id = session.scalar(select(SheetAnswer.id).filter_by(text=ANALOGY))
    mark(SheetAnswers(session, reviewer.user, first.id), [answer_id], {"idea-1": 1.0})
    second = reviewer.grade_sheet(BY_ROWS, reference="")
    assert downloaded(session, second).numbers("grade (tutor)")[1] < 0.65


@pytest.mark.both_databases
def test_erasing_a_student_spares_a_former_instructors_grades(reviewer, session, make_room):
    first, second = reviewer.room, make_room()
    first.roster("name,student id\nstudent a,41\nstudent b,42\nstudent c,43\n")
    student = second.enrol(first.join("student a", student_number="41"))
    sheet = reviewer.grade_sheet()
    unenrol(session, first.place(student))

    erase_student(session, second.teacher, second.place(student))
    assert downloaded(session, sheet).texts("Student ID")[0] == "0041"
    assert not second.students()


@pytest.mark.both_databases
def test_a_row_follows_the_student_whose_id_it_bears(reviewer, session):
    room = reviewer.room
    room.roster("name,student id\nstudent a,41\nstudent b,42\nstudent c,43\n")
    sheet = reviewer.grade_sheet(scores=True)
    joined = room.join("student a", student_number="41")
    export = json.loads(export_student(session, reviewer.user, room.place(joined)))
    assert [dict(row["cells"])["Student ID"] for row in export["sheet_rows"]] == ["0041"]

    unenrol(session, next(each for each in room.students() if each.student_number == "43"))
    erase_student(session, reviewer.user, room.place(joined))
    assert downloaded(session, sheet).texts("Student ID") == ["0042", "0043", "0044"]
    assert reviewer.marks() == ()

    delete_sheet(session, sheet)
    assert [session.scalar(select(func.count(each.id))) for each in (SheetRow, SheetAnswer, StoredMark)] == [
        0
    ] * 3


def workbook_of(*answers):
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "m/d"}) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["answer", *answers])
    return file.getvalue()


def test_a_date_among_answers_is_refused_and_a_column_of_dates_is_not_graded_unasked(reviewer, session):
    day = date(2027, 1, 2)
    with pytest.raises(InputError, match="stored as the date") as caught:
        add_sheet(session, reviewer.user, "quiz.xlsx", workbook_of("a half", day))
    assert [problem.line for problem in caught.value.problems] == [3]
    for answers, columns in [((day, day), 0), (("a half", "half"), 1)]:
        sheet = add_sheet(session, reviewer.user, "quiz.xlsx", workbook_of(*answers))
        assert len(plan_of(sheet).columns("answer")) == columns
