"""A class of 500 students with 20,000 dialogues takes as many queries as one of two."""

from datetime import timedelta

import pytest
from sqlalchemy import func, insert, select

from tutor.classroom.courses import publish
from tutor.files.tables import read_table
from tutor.storage.models.dialogues import Dialogue, Turn

QUESTIONS = [f"q{number}" for number in range(40)]


def fill(room, assignments, students):
    """Each student answers every question. One in five is still at it when the due date passes."""
    room.roster("ID,Name\n" + "".join(f"{number},student-{number}\n" for number in range(1, students + 1)))
    room.session.query(Dialogue).delete()
    due, hour = assignments[0].due_at, timedelta(hours=1)
    same = {
        "class_id": room.id,
        "course_id": room.course.id,
        "version_id": room.course.published.id,
        "space_id": room.course.space_id,
        "matcher": "lexical",
        "state": {},
        "outcomes": {"holds": "unaided", "volatile": "hint", "speed": "told"},
        "created_at": due - 2 * hour,
    }
    dialogues = [
        {"user_id": student.user_id, "question_id": question, "updated_at": due + (-hour if at % 5 else hour)}
        for at, student in enumerate(room.students())
        for question in QUESTIONS
    ]
    same |= {"attempt": 1, "turn_count": 1, "done": True, "grade": 1.75 / 3}
    room.session.execute(insert(Dialogue), [each | same for each in dialogues])
    reply = {"covered": ["holds"], "misconceptions": ["permanent"]}
    turn = {
        "number": 1,
        "text": "An answer.",
        "state": {},
        "reply": reply,
        "rule": "",
        "created_at": due - hour,
    }
    ids = room.session.scalars(select(Dialogue.id)).all()
    room.session.execute(insert(Turn), [turn | {"dialogue_id": each} for each in ids])
    room.session.commit()


@pytest.mark.both_databases
def test_pages_take_a_constant_number_of_queries(query_counts, client_for, room):
    script = room.course.published.script
    questions = tuple(script.question("why-ram").model_copy(update={"id": each}) for each in QUESTIONS)
    topic = script.topics[0].model_copy(update={"questions": questions})
    publish(room.session, room.course, script.model_copy(update={"topics": (topic,)}))
    assignments = [room.assign(*QUESTIONS, due="2020-03-01")]
    fill(room, assignments, 2)
    student, first = room.students()[0].user_id, f"/classes/assignments/{assignments[0].id}"
    urls = [
        "/classes",
        *(
            room.url + each
            for each in ["", "/students", "/gradebook", "/gradebook.csv", f"/students/{student}"]
        ),
        *(
            first + each
            for each in ["", "?page=2", "?show=late", "/ideas", "/grades.csv", f"/students/{student}"]
        ),
    ]
    client = client_for(room.teacher)
    small = query_counts(client, urls)

    assignments += [room.assign(*QUESTIONS[at : at + 5], due="2020-03-01") for at in (0, 5, 10)]
    fill(room, assignments, 500)
    assert room.session.scalar(select(func.count(Dialogue.id))) == 20_000
    assert query_counts(client, urls) == small

    page = client.get(f"{first}?page=10").text
    assert "Page 10 of 10" in page
    assert page.count('class="level level-2" href') == 50 * 40
    rows = read_table("grades.csv", client.get(f"{first}/grades.csv").data).rows
    assert len(rows) == 500
    assert {(row["Grade: late"], row["Grade: by due date (%)"]) for row in rows} == {
        ("", "58.33"),
        ("late", "33.33"),
    }
