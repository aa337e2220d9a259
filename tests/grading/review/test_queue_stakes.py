"""The queue asks only about what can change a grade."""

import pytest

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tutor.classroom.classes.assignments import Terms, change_assignment
from tutor.classroom.classes.given_grades import give_grade
from tutor.classroom.outcomes import judged_turns
from tutor.classroom.stakes import note_stakes
from tutor.grading.regrades.changes import tick


def make_unsure(reviewer, dialogue, idea, number=1):
    """Stores the turn as if the matcher had doubted this one idea."""
    turn = reviewer.turn(dialogue, number)
    assessment = turn.observation["assessment"]
    findings = [
        each | {"confidence": 0.6 if each["target"] == idea else 1} for each in assessment["expectations"]
    ]
    turn.observation = turn.observation | {"assessment": assessment | {"expectations": findings}}
    turn.confidence = 0.6
    reviewer.session.commit()


def asked(reviewer):
    return reviewer.queue.counts()["unsure"]


@pytest.mark.both_databases
def test_a_doubt_leaves_once_the_idea_is_earned_in_full_and_returns_if_that_is_marked_wrong(reviewer):
    dialogue = reviewer.student_says("Zippy chips.")
    make_unsure(reviewer, dialogue, "speed")
    reviewer.room.answer(dialogue.user, IDEAS["holds"])
    assert asked(reviewer) == 1

    reviewer.room.answer(dialogue.user, IDEAS["speed"])
    assert dialogue.outcomes["speed"] == "unaided"
    assert (asked(reviewer), sum(reviewer.queue.counts().values())) == (0, 3)
    reviewer.mark(dialogue, 3, speed=0.0)
    assert asked(reviewer) == 1


def test_a_doubt_returns_as_soon_as_a_regrade_takes_away_the_credit_that_settled_it(reviewer):
    dialogue = reviewer.student_says("Zippy chips.")
    make_unsure(reviewer, dialogue, "speed")
    reviewer.room.answer(dialogue.user, IDEAS["holds"], IDEAS["speed"])
    reviewer.mark(reviewer.student_says(IDEAS["speed"]), speed=0.0)
    assert (dialogue.outcomes["speed"], asked(reviewer)) == ("unaided", 0)

    regrade = reviewer.preview()
    tick(reviewer.session, regrade, None, ticked=True)
    assert reviewer.apply(regrade).applied == 1
    assert asked(reviewer) == 1


def test_a_doubt_stays_if_the_idea_was_earned_only_with_help(reviewer):
    dialogue = reviewer.student_says(f"{IDEAS['speed']} {IDEAS['volatile']}")
    make_unsure(reviewer, dialogue, "holds")
    reviewer.room.answer(dialogue.user, "Give me a hint.", IDEAS["holds"])
    assert (dialogue.outcomes["holds"], asked(reviewer)) == ("hint", 1)
    assert reviewer.mark(dialogue, holds=1.0).grades_changed == 1


def test_of_two_unsure_turns_the_one_that_earned_the_idea_is_asked_about(reviewer):
    dialogue = reviewer.student_says(IDEAS["speed"], "RAM is much faster than a disk.")
    for number in (1, 2):
        make_unsure(reviewer, dialogue, "speed", number)
    reviewer.room.answer(dialogue.user, IDEAS["holds"])
    assert (asked(reviewer), reviewer.queue.next_group("unsure").head.number) == (1, 1)


@pytest.mark.both_databases
def test_practice_and_work_under_a_given_grade_are_not_asked_about(reviewer, session):
    student = reviewer.student_says(WHOLE_ANSWER).user
    make_unsure(reviewer, reviewer.room.answer(student, "Zippy chips."), "speed")
    assert asked(reviewer) == 0
    change_assignment(session, reviewer.assignment, Terms("Week 1", ["why-ram"], retries="latest"))
    assert asked(reviewer) == 1
    give_grade(session, reviewer.assignment, student.id, "why-ram", "90", "")
    assert asked(reviewer) == 0


def test_the_stakes_that_turns_leave_are_those_of_the_whole_dialogue(reviewer):
    dialogue = reviewer.student_says()
    misses = "Zippy chips.", "RAM is slower than a disk.", "Chips are green."
    for text in (*misses[:2], "hint", IDEAS["holds"], misses[2], "tell me", "yes", IDEAS["volatile"]):
        if not dialogue.done:
            reviewer.room.answer(dialogue.user, text)
            turns = judged_turns(reviewer.session, [dialogue])[dialogue.id]
            left = [(each.turn.stakes, each.turn.moot) for each in turns]
            note_stakes(dialogue, turns)
            assert [(each.turn.stakes, each.turn.moot) for each in turns] == left
    assert dialogue.turn_count > len(misses)
