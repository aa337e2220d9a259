import pytest
from sqlalchemy import update

from tests.fixtures.classes import IDEAS
from tutor.grading.dialogues.answers import DialogueAnswers
from tutor.grading.review.marking import mark
from tutor.grading.review.queue import Queue
from tutor.storage.models.classes import ClassStaff
from tutor.storage.models.dialogues import Turn


def texts(group):
    return [[each.text for each in wording] for wording in group.wordings]


def set_confidence(reviewer, dialogue, confidence):
    reviewer.session.execute(
        update(Turn).filter_by(id=reviewer.turn(dialogue).id).values(confidence=confidence)
    )


@pytest.mark.both_databases
def test_each_answer_waits_in_one_lane_and_the_least_sure_comes_first(reviewer):
    said = ["Disks spin.", "Chips are small.", "Power costs money.", IDEAS["speed"], "Fans hum."]
    dialogues = [reviewer.student_says(text) for text in said]
    for dialogue, confidence in zip(dialogues, [0.1, 0.7, 0.55, 0.99, 1.0], strict=True):
        set_confidence(reviewer, dialogue, confidence)
    reviewer.dispute(dialogues[0])

    counts = reviewer.queue.counts()
    assert (counts["disputes"], counts["unsure"], sum(counts.values())) == (1, 2, 5)
    assert reviewer.queue.next_group("disputes").head.text == "Disks spin."
    assert reviewer.queue.next_group("unsure").head.text == "Power costs money."
    reviewer.mark(dialogues[2])
    assert reviewer.queue.next_group("unsure").head.text == "Chips are small."


def test_a_turn_that_claims_nothing_waits_only_if_it_is_disputed(reviewer):
    dialogue = reviewer.student_says("Give me a hint.", "I don't know.", "skip")
    assert sum(reviewer.queue.counts().values()) == 0
    reviewer.dispute(dialogue, 2)
    assert texts(reviewer.queue.next_group("disputes")) == [["I don't know."]]


def test_a_group_shows_each_wording_and_never_mixes_meanings(reviewer):
    alike = ["RAM is faster than a disk.", "ram is faster than a disk", "The RAM is faster than the disk"]
    unlike = ["RAM is not faster than a disk.", "RAM is slower than a disk.", "A disk is faster than RAM."]
    first, *_ = [
        reviewer.student_says(text) for text in [*alike, *unlike, "RAM is 2 times faster than a disk."]
    ]
    reviewer.student_says("Give me a hint.", alike[0])
    reviewer.dispute(first)
    assert texts(reviewer.queue.next_group("disputes")) == [alike[:2], alike[2:]]


def test_only_the_answers_that_were_shown_are_marked(reviewer):
    shown = [reviewer.student_says(IDEAS["speed"]) for _ in range(2)]
    reviewer.dispute(shown[0])
    group = reviewer.queue.next_group("disputes")
    later = reviewer.student_says(IDEAS["speed"])

    effect = mark(reviewer.source, [each.id for each in group.answers], dict.fromkeys(IDEAS, 0.0))
    assert (effect.answers, effect.grades_changed) == (2, 2)
    assert [each.grade for each in shown] == [0, 0] and later.grade > 0


@pytest.mark.both_databases
def test_an_answer_left_for_later_comes_back_on_request(reviewer):
    reviewer.dispute(reviewer.student_says("Disks spin."))
    queue = reviewer.queue
    queue.postpone([queue.next_group("disputes").head.id])
    assert (queue.next_group("disputes"), queue.postponed()) == (None, 1)
    queue.resume()
    assert (queue.counts()["disputes"], queue.postponed()) == (1, 0)


def test_a_teacher_of_one_class_sees_no_other_class_of_a_shared_course(reviewer, session, make_user):
    from tutor.classroom.classes.manage import create_class
    from tutor.storage.models.classes import Assignment, Enrolment

    colleague, room = make_user("instructor"), reviewer.room
    second = create_class(session, reviewer.user, "Section 2", "UTC")
    student = make_user()
    session.add(ClassStaff(class_id=second.id, user_id=colleague.id))
    session.add(Enrolment(class_id=second.id, user_id=student.id))
    session.add(Assignment(class_id=second.id, course_id=room.course.id, title="A", question_ids=["why-ram"]))
    session.commit()
    theirs, others = room.answer(student, IDEAS["speed"]), reviewer.student_says(IDEAS["speed"])
    reviewer.dispute(theirs)
    reviewer.dispute(others)

    source = DialogueAnswers(session, colleague)
    assert [each.place for each in Queue(source).next_group("disputes").answers] == [theirs.id]
    assert Queue(DialogueAnswers(session, reviewer.user, class_id=second.id)).counts()["disputes"] == 1
    mark(source, [reviewer.turn(each).id for each in (theirs, others)], dict.fromkeys(IDEAS, 0.0))
    assert theirs.grade == 0 < others.grade
