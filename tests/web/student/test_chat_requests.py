import html
import re

from tutor.storage.models.users import User


def test_expected_answers_do_not_reach_the_browser_before_they_are_told(client_for, course):
    client = client_for()
    address = client.post("/courses/memory-basics/start", data={"question": "why-ram"}).location
    replies = [
        client.post(address, data={"number": 1, "ask": "hint"}, headers={"Accept": "application/json"}),
        *(client.get(path) for path in ("/", "/courses/memory-basics", address)),
        client.get(f"{address}/summary", follow_redirects=True),
    ]
    question = course.published.script.questions[0]
    secrets = [question.summary, *(each.answers[0] for each in question.expectations)]
    for reply in replies:
        assert reply.status_code == 200
        assert not [secret for secret in secrets if secret in reply.text]


def test_the_page_recalls_what_was_asked_when_the_reply_only_points_back(client_for, converse, make_user):
    user = make_user()

    def reminders(text):
        page = client_for(user).get(f"/dialogues/{converse(user, text).id}").text
        return re.findall(r'class="reminder.*</strong> (.*)</p>', page)

    assert reminders("hello") == ["Why does a computer need RAM as well as a disk?"]
    assert reminders("hint") == []
    assert reminders("ok") == ["What happens to a program when you open it?"]


def test_student_text_stays_text(client_for, converse, make_user):
    user = make_user()
    typed = "<img src=x onerror=alert(1)> **bold** {{ 7 * 7 }}"
    page = client_for(user).get(f"/dialogues/{converse(user, typed).id}").text
    assert html.escape(typed) in page
    assert "<img src=x" not in page


def test_a_turn_past_the_limit_is_refused_with_the_text_kept(client_for, converse, make_user, session):
    user = make_user()
    dialogue = converse(user)
    typed = "memory " * 715
    reply = client_for(user).post(f"/dialogues/{dialogue.id}", data={"number": 1, "text": typed})
    assert reply.status_code == 422
    assert "5,000" in reply.text
    assert f"{typed}</textarea>" in reply.text
    session.refresh(dialogue)
    assert dialogue.turn_count == 0


def test_another_student_cannot_read_answer_or_dispute_a_dialogue(client_for, converse, make_user):
    address = f"/dialogues/{converse(make_user(), 'It is quick.').id}"
    other = client_for(make_user())
    assert other.get(address).status_code == 404
    assert other.post(address, data={"number": 2, "text": "Mine."}).status_code == 404
    assert other.post(f"{address}/turns/1/dispute").status_code == 404


def test_a_stranger_cannot_reach_a_closed_course_and_leaves_no_guest(client_for, course, session):
    course.open = False
    session.commit()
    client = client_for()
    assert "Memory basics" not in client.get("/").text
    assert client.get("/courses/memory-basics").status_code == 404
    assert client.post("/courses/memory-basics/start", data={"question": "why-ram"}).status_code == 404
    assert session.query(User).count() == 0


def test_a_student_sees_the_grade_that_the_gradebook_holds(room, client_for):
    assignment, student = room.assign(), room.join("student-1")
    address, client = f"/assignments/{assignment.id}", client_for(student)
    assert "Your grade" not in client.get(address).text
    room.answer(student, "A byte is made of 8 bits.", question="byte")
    assert "Your grade so far is 50%." in client.get(address).text
