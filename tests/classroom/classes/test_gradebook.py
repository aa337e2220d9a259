from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from tests.fixtures.classes import IDEAS, LONG_AGO, WHOLE_ANSWER
from tutor.classroom.attempts import counted_attempt
from tutor.classroom.classes.assignments import Terms, assigned_questions, change_assignment, extend
from tutor.classroom.classes.due_dates import parse_due, typed_due
from tutor.classroom.classes.export import assignment_sheet, class_sheet
from tutor.classroom.classes.manage import change_settings
from tutor.classroom.classes.members import merge_students
from tutor.classroom.courses import publish
from tutor.classroom.dialogues import settle, take_turn
from tutor.errors import TutorError
from tutor.script.model import Credit, Expectation, Question, Topic
from tutor.storage.models.marks import Marking, Review
from tutor.web.markup import plain

DUE = "2020-03-01T12:00"
BEFORE = datetime(2020, 3, 1, 17, 0, 30, tzinfo=UTC)  # Within the due minute in New York.
AFTER = BEFORE + timedelta(seconds=31)


@pytest.mark.both_databases
def test_unstarted_work_is_blank_and_an_unstarted_question_counts_nothing(room):
    assignment = room.assign()
    idle, looked, worked = (room.join(f"student-{n}") for n in "abc")
    room.answer(looked)
    room.answer(worked, WHOLE_ANSWER)

    assert room.grade(assignment, idle).grade is None
    assert room.grade(assignment, looked).grade is None
    grade = room.grade(assignment, worked)
    assert (grade.grade, grade.done, grade.late) == (0.5, False, False)
    room.answer(worked, "A byte is made of 8 bits.", question="byte")
    grade = room.grade(assignment, worked)
    assert (grade.grade, grade.done) == (1, True)


@pytest.mark.both_databases
def test_late_work_is_flagged_and_keeps_the_share_earned_in_time(room):
    assignment, student = room.assign("why-ram", due=DUE), room.join("student-a")
    room.answer(student, IDEAS["holds"], at=[BEFORE])
    assert not room.grade(assignment, student).late

    room.answer(student, f"{IDEAS['volatile']} {IDEAS['speed']}", at=[AFTER])
    grade = room.grade(assignment, student)
    assert grade.late
    assert grade.on_time == pytest.approx(1 / 3)
    assert grade.grade > 0.8

    extend(room.session, assignment, student.id, "2020-03-02T09:00")
    room.session.commit()
    extended = room.grade(assignment, student)
    assert (extended.late, extended.on_time) == (False, grade.grade)


@pytest.mark.both_databases
def test_the_items_of_a_list_earn_their_share_and_only_those_in_time_are_on_time(room):
    script = room.course.published.script
    idea = Expectation(id="parts", answers=("protons, neutrons and electrons",))
    asked = Question(id="atom", text="Name the particles of an atom.", expectations=(idea,))
    topics = (*script.topics, Topic(id="atoms", questions=(asked,)))
    publish(room.session, room.course, script.model_copy(update={"topics": topics}))
    assignment, student = room.assign("atom", due=DUE), room.join("student-a")
    room.answer(student, "protons", "neutrons", "tell me", question="atom", at=[BEFORE, AFTER, AFTER])
    grade = room.grade(assignment, student)
    assert (grade.on_time, grade.grade) == pytest.approx((1 / 3, 2 / 3))


@pytest.mark.parametrize("told", [0.0, 0.25])
def test_the_grade_by_the_due_date_is_what_it_was_then_though_working_was_told(room, told):
    script = room.course.published.script
    ideas = (
        Expectation(id="mass", answers=("44 g",), role="working"),
        Expectation(id="amount", answers=("2 mol",)),
        Expectation(id="volume", answers=("48 L",)),
    )
    asked = Question(id="gas", text="Give the amount and the volume of the gas.", expectations=ideas)
    topics = (*script.topics, Topic(id="gases", questions=(asked,)))
    settings = script.settings.model_copy(update={"credit": Credit(told=told)})
    publish(room.session, room.course, script.model_copy(update={"topics": topics, "settings": settings}))
    assignment, student = room.assign("gas", due=DUE), room.join("student-a")
    dialogue = room.answer(student, "tell me", "yes", "2 mol", question="gas", at=[BEFORE] * 3)
    assert dialogue.outcomes.keys() == {"mass", "amount"} and dialogue.outcomes["mass"] == "told"
    then = dialogue.grade

    room.answer(student, "48 L", question="gas", at=[AFTER])
    grade = room.grade(assignment, student)
    assert grade.on_time == pytest.approx(then) and grade.grade > then


def test_a_question_opened_in_time_but_answered_late_earned_nothing_in_time(room):
    assignment, student = room.assign("why-ram", due=DUE), room.join("student-a")
    room.answer(student).created_at = LONG_AGO
    room.answer(student, WHOLE_ANSWER, at=[AFTER])
    grade = room.grade(assignment, student)
    assert (grade.grade, grade.on_time, grade.late) == (1, 0, True)


@pytest.mark.parametrize(("marked_turn", "on_time"), [(1, 1 / 3), (2, 0)])
def test_a_mark_is_in_time_if_the_turn_that_it_credits_was(room, marked_turn, on_time):
    assignment, student = room.assign("why-ram", due=DUE), room.join("student-a")
    dialogue = room.answer(student, "It is a kind of chip.", "It sits on the board.", at=[BEFORE, AFTER])
    room.session.refresh(dialogue)
    turn = dialogue.turns[marked_turn]
    room.session.add(marking := Marking())
    room.session.flush()
    room.session.add(Review(marking_id=marking.id, turn_id=turn.id, given={"speed": 1}))
    dialogue.overrides = {"speed": "unaided"}
    settle(dialogue, ())
    room.session.commit()
    assert room.grade(assignment, student).on_time == pytest.approx(on_time)


def test_practice_after_the_due_date_is_not_late(room):
    assignment, student = room.assign("why-ram", due=DUE), room.join("student-a")
    room.answer(student, WHOLE_ANSWER, at=[BEFORE])
    room.answer(student, "skip", at=[AFTER])
    grade = room.grade(assignment, student)
    assert (grade.grade, grade.late) == (1, False)


@pytest.mark.parametrize(
    ("retries", "last_grade", "counted"),
    [("first", 0, 1), ("best", 0, 2), ("latest", 0, 3), ("latest", 0.6, 4)],
)
def test_the_retry_rule_picks_the_attempt(retries, last_grade, counted):
    attempts = [
        SimpleNamespace(attempt=number, turn_count=1, grade=grade, done=number < 4)
        for number, grade in enumerate([0.25, 1, 0.5, last_grade], start=1)
    ]
    assert counted_attempt(attempts, retries).attempt == counted


def test_removing_a_question_from_the_course_changes_no_grade_until_it_is_unticked(room, client_for):
    assignment, early, later = room.assign(), room.join("student-a"), room.join("student-b")
    room.answer(early, WHOLE_ANSWER)
    room.answer(later, "A byte is made of 8 bits.", question="byte")
    room.remove_from_course("why-ram")

    assert [room.grade(assignment, each).grade for each in (early, later)] == [0.5, 0.5]
    columns = assigned_questions(room.session, assignment)
    assert [(each.question.id, each.removed) for each in columns] == [("byte", False), ("why-ram", True)]
    client, start = client_for(later), f"/courses/{room.course.slug}/start"
    assert "need RAM" in client.get(f"/assignments/{assignment.id}").text
    assert "need RAM" in client.post(start, data={"question": "why-ram"}, follow_redirects=True).text

    change_assignment(room.session, assignment, Terms("Renamed", ["why-ram", "byte"]))
    assert set(assignment.question_ids) == {"why-ram", "byte"}
    change_assignment(room.session, assignment, Terms("Renamed", ["byte"]))
    room.session.commit()
    assert room.grade(assignment, later).grade == 1
    assert client.post(start, data={"question": "why-ram"}).status_code == 404


def test_gibberish_is_flagged(room):
    assignment, student = room.assign(), room.join("student-a")
    while not room.answer(student, "jkl jkl qqq").done:
        pass
    grade = room.grade(assignment, student)
    assert (grade.grade, grade.flagged) == (0, True)


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("2027-03-13T23:59", "2027-03-14 04:59"),
        ("2027-03-14T23:59", "2027-03-15 03:59"),
        ("2027-11-07T01:30", "2027-11-07 06:30"),  # The second time that the clocks show it.
    ],
)
def test_a_due_date_follows_daylight_saving(typed, utc):
    due = parse_due(typed, "America/New_York")
    assert f"{due:%Y-%m-%d %H:%M}" == utc
    assert typed_due(due, "America/New_York") == typed


@pytest.mark.parametrize("typed", ["2027-03-14T02:30", "soon", "0027-03-01T10:00", "2027-03-01T10:00+02:00"])
def test_a_due_date_that_is_no_time_on_the_clock_is_refused(typed):
    with pytest.raises(TutorError):
        parse_due(typed, "America/New_York")


def test_a_new_time_zone_keeps_the_time_on_the_clock(room):
    assignment, student = room.assign(due=DUE), room.join("student-a")
    extend(room.session, assignment, student.id, "2020-07-01")
    change_settings(room.session, room.school_class, "Moved", "Europe/Paris", research_allowed=False)
    room.session.commit()
    assert typed_due(assignment.due_at, "Europe/Paris") == DUE
    assert typed_due(room.grade(assignment, student).due_at, "Europe/Paris") == "2020-07-01T23:59"


def test_an_extension_never_shortens_a_students_time(room):
    assignment, student = room.assign(due=DUE), room.join("student-a")
    with pytest.raises(TutorError, match="after"):
        extend(room.session, assignment, student.id, "2020-02-01")
    extend(room.session, assignment, student.id, "2020-03-05")
    change_assignment(room.session, assignment, Terms("Week 1", ["byte"], "2020-04-01"))
    room.session.commit()
    assert room.grade(assignment, student).due_at == assignment.due_at

    for due in ("", DUE):
        change_assignment(room.session, assignment, Terms("Week 1", ["byte"], due))
        room.session.commit()
    assert typed_due(room.grade(assignment, student).due_at, "America/New_York") == "2020-03-05T23:59"


def test_the_sheets_hold_ids_grades_and_blanks(room):
    room.roster("Student ID,Name\n007,Student A\n008,Student B\n")
    assignment = room.assign(due=DUE)
    room.assign("byte")
    student = room.join("student a")
    room.answer(student, WHOLE_ANSWER, at=[AFTER])

    columns, rows = class_sheet(room.session, room.school_class)
    assert columns[3:] == [
        "Week 1 (%)",
        "Week 1: late",
        "Week 1: by due date (%)",
        "Week 1 #2 (%)",
        "Unfinished",
    ]
    assert rows == [
        ["007", "Student A", student.login, 50, "late", 0, None, "Week 1"],
        ["008", "Student B", *[None] * 6],
    ]
    room.answer(room.join("student b"), IDEAS["speed"])
    columns, rows = assignment_sheet(room.session, assignment, plain)
    assert (columns[-1], [row[-1] for row in rows]) == ("Unfinished", [None, "Q1"])
    assert dict(zip([name[:25] for name in columns[-3:-1]], rows[0][-3:-1], strict=True)) == {
        "Q1: Why does a computer n": 100,
        "Q2: A byte can hold 2^8 v": None,
    }


@pytest.mark.parametrize(("retries", "grade"), [("first", 1.75 / 3), ("best", 2 / 3), ("latest", 2 / 3)])
def test_a_retry_that_counts_wins_back_a_hint_but_not_what_was_told(room, retries, grade):
    assignment, student = room.assign("why-ram", retries=retries), room.join("student-a")
    first = room.answer(student, IDEAS["speed"], "Give me a hint.")
    hinted = IDEAS[first.state["pending"]["expectation"]]
    while not room.answer(student, hinted if first.turn_count == 2 else "skip").done:
        pass
    assert sorted(first.outcomes.values()) == ["hint", "skipped", "unaided"]
    second = room.answer(student, WHOLE_ANSWER)
    assert room.grade(assignment, student).grade == pytest.approx(grade)
    assert second.grade == pytest.approx(grade)


def test_a_retry_begun_late_does_not_cost_the_grade_by_the_due_date(room):
    assignment, student = room.assign("why-ram", due=DUE, retries="latest"), room.join("student-a")
    room.answer(student, IDEAS["speed"], WHOLE_ANSWER, at=[BEFORE, AFTER])
    room.answer(student, WHOLE_ANSWER)
    assert room.grade(assignment, student).on_time == pytest.approx(1 / 3)


def test_after_a_merge_what_one_account_was_told_earns_the_other_nothing(room):
    assignment, kept, other = room.assign("why-ram"), room.join("student-a"), room.join("student-b")
    first = room.answer(kept, IDEAS["speed"])
    while not room.answer(other, "skip").done:
        pass
    merge_students(room.session, room.teacher, room.place(other), room.place(kept))
    room.session.commit()

    take_turn(room.installation, room.session, first, 2, WHOLE_ANSWER)
    assert room.grade(assignment, kept).grade == pytest.approx(1 / 3)
