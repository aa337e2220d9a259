from collections import defaultdict
from datetime import date, timedelta
from itertools import pairwise

import pytest
from fsrs import Card, Rating, Scheduler
from sqlalchemy import insert, select

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tutor.classroom.courses import publish
from tutor.classroom.daily.class_memory import class_memory
from tutor.classroom.daily.memory import Recall, memory_after
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.users import User

BYTE = "A byte is made of 8 bits."


def get_told(room, student, **question):
    while not (dialogue := room.answer(student, "I don't know.", **question)).done:
        pass
    return dialogue


def due(room, student):
    return {key for each in room.schedule(student).due for key in each.due_ids}


def strengths(room, student):
    schedule = room.schedule(student)
    return {
        key: memory.strength(schedule.today)
        for subject in schedule.subjects
        for key, memory in subject.memories.items()
    }


def repeat_question(room, times):
    script = room.course.published.script
    model = script.question("why-ram")
    questions = tuple(model.model_copy(update={"id": f"q{number}"}) for number in range(times))
    topic = script.topics[0].model_copy(update={"questions": questions})
    publish(room.session, room.course, script.model_copy(update={"topics": (topic,)}))
    return [each.id for each in questions]


def finish_all(room, students, question_ids, at):
    same = {"class_id": room.id, "course_id": room.course.id, "version_id": room.course.published.id}
    same |= {"space_id": room.course.space_id, "matcher": "lexical", "state": {"recalled": []}}
    same |= {"attempt": 1, "turn_count": 1, "done": True, "updated_at": at}
    same["outcomes"] = {"holds": "unaided", "volatile": "hint", "speed": "told"}
    rows = [same | {"user_id": user.id, "question_id": each} for user in students for each in question_ids]
    room.session.execute(insert(Dialogue), rows)
    room.session.commit()


@pytest.fixture
def student(room, make_user, clock):
    room.assign()
    return room.enrol(make_user())


def test_the_days_are_those_that_the_library_gives(clock):
    scheduler, card, recalls = (
        Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False),
        Card(),
        [],
    )
    ratings = {"unaided": Rating.Good, "hint": Rating.Hard, "prompt": Rating.Again, "told": Rating.Again}
    for outcome, late in [
        ("told", 0),
        ("hint", 3),
        ("unaided", 0),
        ("prompt", 9),
        ("unaided", 0),
        ("hint", 1),
    ]:
        card, _ = scheduler.review_card(card, ratings[outcome], clock.moment)
        recalls.append(Recall(clock.moment.date(), outcome))
        assert memory_after(recalls).due == card.due.date()
        clock.moment = card.due + timedelta(late)


def test_saying_it_again_on_the_same_day_proves_nothing():
    told = Recall(date(2027, 2, 1), "told")
    assert memory_after([told, told._replace(outcome="unaided")]) == memory_after([told])


def test_sixty_days_of_a_student_who_keeps_forgetting_one_idea(room, student, clock):
    room.answer(student, WHOLE_ANSWER)
    get_told(room, student, question="byte")
    assert set(strengths(room, student).values()) == {"new"}
    assert not due(room, student)

    came_back = defaultdict(list)
    for day in range(1, 61):
        clock.advance(days=1)
        while room.schedule(student).round.ideas:
            refresher = room.refresh(student)
            for key in refresher.idea_ids:
                came_back[key].append(day)
            known = [IDEAS.get(key, BYTE) for key in refresher.idea_ids if key != "speed" or day > 20]
            room.refresh(student, *([" ".join(known)] if known else []))
            while not refresher.done:
                room.refresh(student, "I don't know.")
        assert "fading" not in strengths(room, student).values()

    assert came_back["holds"] == came_back["volatile"] == [2, 13, 59]
    assert came_back["speed"][:20] == list(range(2, 22))
    for days in (came_back["size"], came_back["speed"][19:]):
        gaps = [later - earlier for earlier, later in pairwise(days)]
        assert gaps == sorted(gaps) and gaps[-1] > gaps[0]
    assert came_back["size"][0] == 1
    assert [strengths(room, student)[key] for key in ("holds", "size")] == ["solid", "solid"]


def test_a_day_is_the_classs_own_and_not_24_hours(room, student, clock):
    clock.advance(hours=13)  # 23:00 in New York, and the next day in UTC.
    get_told(room, student, question="byte")
    assert not due(room, student)
    clock.advance(hours=2)
    assert due(room, student) == {"size"}


def test_the_schedule_follows_a_mark_and_its_undoing(reviewer, room, clock):
    dialogue = reviewer.student_says(WHOLE_ANSWER)
    clock.advance(days=1)
    assert not due(room, dialogue.user)
    reviewer.mark(dialogue, speed=0)
    assert due(room, dialogue.user) == {"speed"}
    reviewer.undo()
    assert not due(room, dialogue.user)


def test_a_retry_that_recalls_what_was_told_is_no_lapse(room, student, clock):
    get_told(room, student, question="byte")
    clock.advance(days=3)
    retry = room.answer(student, "It has 8 bits in it.", question="byte")
    assert (retry.done, retry.outcomes) == (True, {"size": "told"})
    clock.advance(days=1)
    assert not due(room, student)


def test_a_corrected_idea_or_a_removed_question_does_not_come_back(reviewer, room, clock):
    student = reviewer.student_says(WHOLE_ANSWER).user
    room.answer(student, BYTE, question="byte")
    reviewer.publish("RAM is faster than a disk.", "RAM is smaller than a disk.")
    room.remove_from_course("byte")
    clock.advance(days=5)
    assert due(room, student) == {"holds", "volatile"}
    refresher = room.refresh(student, f"{IDEAS['holds']} {IDEAS['volatile']}")
    assert refresher.done
    assert "smaller" not in refresher.turns[-1].reply["text"]


def test_a_backlog_comes_a_days_share_at_a_time(room, make_user, clock):
    room.assign(*(ids := repeat_question(room, 8)))
    finish_all(room, [student := room.enrol(make_user())], ids, clock.moment)
    clock.advance(days=30)
    assert (room.schedule(student).round.ideas, room.schedule(student).round.minutes) == (12, 9)
    for _ in range(4):
        room.refresh(student, WHOLE_ANSWER)
    assert (room.schedule(student).round.ideas, len(room.schedule(student).due)) == (0, 4)
    clock.advance(days=1)
    assert room.schedule(student).round.ideas == 12


def test_an_archived_class_stops_coming_back(room, student, clock, session):
    room.answer(student, WHOLE_ANSWER)
    clock.advance(days=5)
    room.school_class.archived = True
    session.commit()
    assert not due(room, student)


@pytest.mark.both_databases
def test_a_class_sees_the_sum_of_its_own_students(room, student, make_user, clock, session):
    other, spring = room.enrol(make_user()), room.next_term()
    spring.assign()
    room.roster("ID,Name\n1,Not Joined\n")
    room.answer(student, WHOLE_ANSWER), room.answer(other, WHOLE_ANSWER), room.answer(other, WHOLE_ANSWER)
    spring.answer(spring.enrol(make_user()), WHOLE_ANSWER)
    clock.advance(days=2)
    room.refresh(student, WHOLE_ANSWER)

    memory = class_memory(session, room.school_class)
    (tally,) = memory.topics[room.course].values()
    assert (memory.students, memory.recent_students) == (2, 1)
    assert tally == {"solid": 3, "fading": 3, "unmet": 2}
    assert [each.students for each in memory.fading] == [{"solid": 1, "fading": 1}] * 3
    clock.advance(days=8)
    assert class_memory(session, room.school_class).recent_students == 0


def test_pages_take_as_many_queries_for_150_students_as_for_one(
    room, client_for, query_counts, clock, session
):
    room.assign(*(ids := repeat_question(room, 36)))
    session.execute(insert(User), [{"role": "student"}] * 150)
    first, *others = session.scalars(select(User).filter_by(role="student")).all()

    def counts():
        own = query_counts(client_for(first), ["/", "/daily", "/attempts"])
        return own | query_counts(client_for(room.teacher), [f"{room.url}/memory"])

    finish_all(room, [room.enrol(first)], ids[:1], clock.moment)
    few = counts()
    finish_all(room, [first], ids[1:], clock.moment)
    finish_all(room, [room.enrol(each) for each in others], ids, clock.moment)
    assert counts() == few
