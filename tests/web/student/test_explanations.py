"""What a student's pages say so that a grade, a time or a heading cannot be misread."""

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tutor.classroom.dialogues import dispute

COST = "A hint can cost some credit"


def test_a_grade_says_when_a_question_that_is_not_begun_lowers_it(room, client_for):
    address, student = f"/assignments/{room.assign().id}", room.join("Student A")
    room.answer(student, WHOLE_ANSWER)
    assert "not begun counts as 0%" in client_for(student).get(address).text
    room.answer(student, "8 bits", question="byte")
    assert "not begun counts as 0%" not in client_for(student).get(address).text


def test_practice_names_no_cost_and_its_summary_quotes_an_answer_once(room, client_for):
    room.assign()
    client = client_for(student := room.join("Student A"))
    first = room.answer(student, IDEAS["speed"], "skip this question", "yes")
    retry = room.answer(student, WHOLE_ANSWER)
    assert [COST in client.get(f"/dialogues/{each.id}").text for each in (first, retry)] == [True, False]
    summary = client.get(f"/dialogues/{retry.id}/summary").text
    assert (summary.count(WHOLE_ANSWER), summary.count("In the same answer")) == (1, 1)


def test_a_summary_says_that_a_dispute_is_waiting(room, session, client_for):
    room.assign()
    student = room.join("Student A")
    dialogue = room.answer(student, "It is a workbench.", "skip this question", "yes")
    address = f"/dialogues/{dialogue.id}/summary"
    assert "still waiting" not in client_for(student).get(address).text
    dispute(session, dialogue, 1)
    session.commit()
    assert "1 answer that you sent for marking is still waiting" in client_for(student).get(address).text


def test_daily_review_tells_an_assigned_copy_from_its_open_original(room, converse, client_for):
    room.assign("byte")
    student = room.join("Student A")
    room.answer(student, "8 bits", question="byte")
    converse(student, WHOLE_ANSWER)
    page = client_for(student).get("/daily").text
    assert (page.count(">Assigned</span>"), page.count(">Open course</span>")) == (1, 1)


def test_a_student_sees_times_in_their_class_s_zone(clock, room, client_for):
    page = client_for(room.join("Student A")).post("/my-data/request", follow_redirects=True)
    assert "10:00 EST" in page.text
