import json
import re

import pytest
from bs4 import BeautifulSoup
from sqlalchemy import select

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tutor.classroom.classes.assignments import extend
from tutor.classroom.classes.leaving import delete_assignment, unenrol
from tutor.classroom.student.recap import recap
from tutor.storage.models.courses import Reading
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import User
from tutor.web.student.own_data import ERASURES_A_MINUTE

MISSED = "It works like a quokka's pouch."


@pytest.fixture
def read(client_for):
    def get(user, url):
        response = client_for(user).get(url)
        assert response.status_code == 200
        return BeautifulSoup(response.text, "lxml").main

    return get


def words(page):
    return " ".join(page.get_text().split())


def links(page, selector):
    return [each["href"] for each in page.select(selector)]


def finish(room, student, *texts):
    dialogue = room.answer(student, *texts)
    while not dialogue.done:
        room.answer(student, "I don't know.")
    return dialogue


@pytest.mark.parametrize(("retries", "graded"), [("first", 0), ("latest", 1)])
def test_every_attempt_is_reachable_and_the_graded_one_comes_first(room, make_user, read, retries, graded):
    assignment, student = room.assign("why-ram", retries=retries), room.enrol(make_user())
    done = [f"/dialogues/{room.answer(student, WHOLE_ANSWER).id}/summary" for _ in range(2)]
    expected = [done[graded], done[1 - graded], f"/dialogues/{room.answer(student, IDEAS['holds']).id}"]

    page = read(student, f"/assignments/{assignment.id}")
    assert links(page, ".question-row") == expected[:1]
    assert links(page, ".attempt-links a") == links(read(student, done[1]), ".attempt-links a") == expected
    assert ("will not change your grade" in words(read(student, expected[2]))) == (retries == "first")

    delete_assignment(room.session, assignment)
    room.session.commit()
    assert set(links(read(student, "/attempts"), ".question-row")) == set(expected)
    assert "does not count" in words(read(student, expected[2]))


def test_work_is_overdue_after_ones_own_due_date_until_it_is_finished(room, make_user, read, clock):
    assignment = room.assign("why-ram", due="2027-02-02")
    late, extended = room.enrol(make_user()), room.enrol(make_user())
    extend(room.session, assignment, extended.id, "2027-02-09")
    room.session.commit()
    assert "Overdue" not in words(read(late, "/"))
    clock.advance(days=3)
    assert "Overdue: Week 1 has 1 question left" in words(read(late, "/"))
    assert "Overdue" not in words(read(extended, "/"))
    room.answer(late, WHOLE_ANSWER)
    assert "Overdue" not in words(read(late, "/"))


def test_the_home_page_tells_what_became_of_a_dispute(reviewer, read, clock):
    dialogue = reviewer.student_says(MISSED)
    reviewer.dispute(dialogue)
    assert "Waiting to be marked" in words(read(dialogue.user, "/"))
    clock.advance(days=20)
    reviewer.mark(dialogue, holds=1)
    assert "agrees with you" in words(read(dialogue.user, "/"))
    clock.advance(days=15)
    assert "quokka" not in words(read(dialogue.user, "/"))


def test_a_summarys_counts_agree_with_its_total_after_marks(reviewer, room, make_user, read, session):
    dialogue = finish(room, room.enrol(make_user()), MISSED, IDEAS["speed"])
    for number, marks, total in ((1, {"holds": 1, "volatile": 1}, 3), (2, {"speed": 0}, 2)):
        reviewer.mark(dialogue, number, **marks)
        page = read(dialogue.user, f"/dialogues/{dialogue.id}/summary")
        assert f"{total} of 3 ideas covered" in words(page)
        assert sum(int(each.text.split()[0]) for each in page.select(".recap .badge")) == total
    assert [(each.text, each.ideas) for each in recap(session, dialogue).alone] == [(MISSED, 2)]


def test_an_open_original_says_that_it_does_not_count(room, course, make_user, converse, read):
    assignment = room.assign()
    assignment.public_source_id = course.id
    student, guest = room.enrol(make_user()), make_user("guest")
    opened = f"/dialogues/{converse(student, WHOLE_ANSWER).id}"
    for url in ("/", f"/courses/{course.slug}", opened, f"{opened}/summary"):
        assert links(read(student, url), ".notice.warning a") == [f"/assignments/{assignment.id}"]
    assert not read(student, f"/dialogues/{room.answer(student).id}").select(".notice.warning")
    assert not read(guest, f"/dialogues/{converse(guest).id}").select(".notice.warning")


def test_maths_is_typeset_wherever_a_question_is_shown(reviewer, room, read):
    reviewer.publish("as well as a disk?", r"when $\\frac{SA}{V}$ falls?")
    dialogue = reviewer.student_says(MISSED)
    reviewer.mark(dialogue, holds=0)
    student, assigned = dialogue.user, reviewer.assignment.id
    finish(room, room.enrol(reviewer.make_user()))
    of_class = f"/classes/assignments/{assigned}"
    pages = {
        student: ["/", "/attempts", f"/assignments/{assigned}", f"/dialogues/{dialogue.id}"],
        room.teacher: [
            of_class,
            *(f"{of_class}/{each}" for each in ("ideas", "edit", f"students/{student.id}")),
        ],
    }
    for user, urls in pages.items():
        for url in urls:
            page = read(user, url)
            assert page.select("mfrac") and "\\frac" not in str(page.parent.parent), url
    assert read(student, f"/dialogues/{dialogue.id}").select(".reminder mfrac")


@pytest.mark.parametrize("role", ["student", "guest"])
def test_what_to_read_shows_no_more_than_the_paragraphs_around_an_offered_passage(
    course, make_user, converse, read, client_for, session, role
):
    document, *others = session.scalars(select(Reading).filter_by(course_id=course.id))
    fillers = [f"Filler {number}." for number in range(20)]
    document.paragraphs = [*fillers[:10], WHOLE_ANSWER, *fillers[10:]]
    for each in others:
        each.visible = False
    session.commit()
    learner = make_user(role)
    opened = f"/dialogues/{converse(learner, WHOLE_ANSWER).id}"
    (url,) = links(read(learner, f"{opened}/summary"), "figcaption a")
    shown = read(learner, url).select(".reading-text p")
    assert [each.text for each in shown] == [*fillers[8:10], WHOLE_ANSWER, *fillers[10:12]]

    for query in ("passage=0", "passage=2", "passage=-1", "passage=x", f"name={document.name}"):
        assert client_for(learner).get(f"{opened}/reading?{query}").status_code == 404
    assert client_for(learner).get(f"/dialogues/{converse(learner).id}/reading?passage=1").status_code == 404


def test_what_to_read_opens_once_the_work_is_finished_and_while_it_is_visible(
    room, make_user, read, client_for, session
):
    room.assign()
    student = room.enrol(make_user())
    opened = f"/dialogues/{room.answer(student, WHOLE_ANSWER).id}"
    summary = read(student, f"{opened}/summary")
    assert summary.blockquote and not links(summary, "figcaption a")
    assert client_for(student).get(f"{opened}/reading?passage=1").status_code == 404

    room.answer(student, "A byte is made of 8 bits.", question="byte")
    url, _, anchor = links(read(student, f"{opened}/summary"), "figcaption a")[0].partition("#")
    assert words(read(student, url).find(id=anchor)) == words(summary.blockquote)

    assert client_for(room.enrol(make_user())).get(url).status_code == 404
    for document in session.scalars(select(Reading).filter_by(course_id=room.course.id)):
        document.visible = False
    session.commit()
    assert client_for(student).get(url).status_code == 404


def test_a_download_holds_ones_own_words_and_no_answer_or_spreadsheet(reviewer, room, client_for, session):
    room.roster("ID,Name\n0041,Ada Quokka\n0042,B B\n0043,C C\n0044,D D\n")
    student = room.join("Ada Quokka")
    reviewer.grade_sheet(), reviewer.student_says("Someone else wrote this.")
    room.answer(student, MISSED).outcomes = {"volatile": "skipped"}
    session.commit()

    text = client_for(student).get("/my-data/data.json").text
    assert json.loads(text)["turns"][1]["text"] == MISSED
    assert not re.search(f"Someone else|argon2|{student.session_token}|volatile|faster|packets", text)
    assert (
        "forwards packets" in client_for(room.teacher).get(f"{room.url}/students/{student.id}/data.json").text
    )


def test_a_guest_erases_their_own_data_and_nobody_elses(make_user, converse, client_for, session, home):
    guest, other = make_user("guest"), make_user("guest")
    converse(guest, MISSED)
    kept = converse(other, IDEAS["holds"])
    client = client_for(guest)
    assert "quokka" in client.get("/my-data/data.json").text
    assert "are erased" in client.post("/my-data/erase", follow_redirects=True).text
    assert (session.scalars(select(User)).all(), session.scalars(select(Dialogue)).all()) == ([other], [kept])
    assert not [file for file in home.glob("tutor.db*") if b"quokka" in file.read_bytes()]


def test_a_request_for_erasure_reaches_whoever_can_act_on_it(room, make_room, make_user, client_for, read):
    student, admin, asked = (
        room.join("Ada Quokka"),
        make_user("admin"),
        "has asked for their data to be erased",
    )
    client = client_for(student)
    for _ in range(2):
        client.post("/my-data/request")
    assert "You asked for erasure" in words(read(student, "/my-data"))
    for url in ("/classes", room.url, f"{room.url}/students", f"{room.url}/students/{student.id}"):
        assert words(read(room.teacher, url)).count(asked) == 1
    assert asked not in words(read(make_room().teacher, "/classes"))

    unenrol(room.session, room.place(student))
    room.session.commit()
    assert asked not in words(read(room.teacher, "/classes"))
    assert asked in words(read(admin, "/classes"))
    client.post("/my-data/request", data={"withdraw": "yes"})
    assert asked not in words(read(admin, "/classes"))


@pytest.mark.both_databases
@pytest.mark.parametrize("both_ask", [True, False])
def test_a_merge_never_ends_a_request_for_erasure(room, client_for, read, both_ask):
    asking, other = room.join("Ada Quokka"), room.join("Ada Wombat")
    for each in (asking, other) if both_ask else (asking,):
        client_for(each).post("/my-data/request")
    teacher, kept = client_for(room.teacher), other
    answer = teacher.post(f"{room.url}/students/{asking.id}/merge?into={other.id}")
    if not both_ask:
        assert answer.status_code == 422 and "Ada Quokka has asked for erasure" in answer.text
        assert "You asked for erasure" not in words(read(other, "/my-data"))
        answer, kept = teacher.post(f"{room.url}/students/{other.id}/merge?into={asking.id}"), asking
    assert answer.status_code == 303
    assert "You asked for erasure" in words(read(kept, "/my-data"))


@pytest.mark.parametrize("rules", [("first", "latest"), ("latest", "first"), ("first", "first")])
def test_a_retry_is_called_practice_only_if_it_counts_in_no_assignment(room, make_user, read, rules):
    for number, retries in enumerate(rules):
        room.assign("why-ram", title=f"Week {number}", retries=retries)
    student = room.enrol(make_user())
    room.answer(student, WHOLE_ANSWER)
    opened, is_practice = f"/dialogues/{room.answer(student).id}", "latest" not in rules
    assert ("will not change your grade" in words(read(student, opened))) == is_practice
    room.answer(student, WHOLE_ANSWER)
    assert ("was practice" in words(read(student, f"{opened}/summary"))) == is_practice


def test_erasures_by_guests_are_limited_for_each_address(make_user, client_for, session):
    for _ in range(ERASURES_A_MINUTE):
        assert client_for(make_user("guest")).post("/my-data/erase").status_code == 303
    client = client_for(last := make_user("guest"))
    assert client.post("/my-data/erase").status_code == 429
    assert session.scalars(select(User)).all() == [last]
    assert client.post("/my-data/erase", environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 303


def test_erasing_a_guest_who_typed_nothing_leaves_the_log_alone(make_user, client_for, session, home):
    assert client_for(make_user("guest")).post("/my-data/erase").status_code == 303
    assert (home / "tutor.db-wal").stat().st_size and not session.scalars(select(User)).all()
