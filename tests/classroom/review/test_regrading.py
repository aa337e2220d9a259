import pytest

from tests.fixtures.classes import IDEAS
from tutor.classroom.review.regrading import changes_page, tally

ODD = "Zippy chips leave platters in the dust."


@pytest.mark.both_databases
def test_grades_change_only_as_previewed_and_only_once_applied(reviewer, session):
    marked, rising, falling, marked_down, same = (
        reviewer.student_says(text) for text in [ODD, ODD, IDEAS["holds"], IDEAS["holds"], IDEAS["volatile"]]
    )
    reviewer.mark(marked, speed=1.0)
    reviewer.mark(marked_down, holds=0.0)
    regrade = reviewer.preview()

    shown = changes_page(session, reviewer.user, regrade, 0, 50)
    assert [(dialogue, name, change.after) for change, dialogue, name in shown] == [
        (falling, falling.user.name, 0),
        (rising, rising.user.name, pytest.approx(1 / 3)),
    ]
    assert (regrade.examined, rising.grade) == (5, 0)

    reviewer.undo()  # What the matcher knows now has no bearing on what was shown.
    assert reviewer.apply(regrade).applied == 2
    assert (rising.outcomes, falling.grade, same.overrides) == ({"speed": "unaided"}, 0, {})
    assert reviewer.apply(regrade).applied == 2


def test_work_that_moved_after_the_preview_is_left_alone(reviewer):
    marked, went_on, marked_since = (reviewer.student_says(ODD) for _ in range(3))
    reviewer.mark(marked, speed=1.0)
    regrade = reviewer.preview()
    reviewer.room.answer(went_on.user, IDEAS["holds"])
    reviewer.mark(marked_since, speed=0.0)

    result = reviewer.apply(regrade)
    assert (result.total, result.applied) == (2, 0)
    assert "speed" not in went_on.outcomes and marked_since.grade == 0


def test_undoing_a_mark_that_the_preview_rested_on_leaves_the_grade_alone(reviewer):
    marked, twice = reviewer.student_says(ODD), reviewer.student_says(ODD, "Chips are green.")
    reviewer.mark(marked, speed=1.0)
    reviewer.mark(twice, 2)
    regrade = reviewer.preview()
    reviewer.undo()

    result = reviewer.apply(regrade)
    assert (result.total, result.applied) == (1, 0)


def test_a_new_wording_counts_and_a_later_regrade_can_take_it_back(reviewer):
    dialogue = reviewer.student_says(ODD)
    reviewer.publish(f'"{IDEAS["speed"]}"', f'"{IDEAS["speed"]}","{ODD}"')
    reviewer.apply(reviewer.preview())
    assert dialogue.outcomes == {"speed": "unaided"}

    reviewer.publish(f',"{ODD}"', "")
    reviewer.apply(reviewer.preview())
    assert (dialogue.outcomes, dialogue.overrides) == ({}, {})


def test_students_are_not_regraded_against_an_idea_that_they_were_never_asked(reviewer, session):
    reviewer.student_says(IDEAS["speed"])
    reviewer.publish(IDEAS["speed"], "RAM is soldered to the board.")
    assert tally(session, reviewer.user, reviewer.preview()).total == 0


def test_with_nothing_new_a_regrade_changes_nothing(reviewer, session):
    first = reviewer.student_says("Tell me the answer.", "Give me a hint.", "running", "Skip this.")
    while not first.done:
        reviewer.room.answer(first.user, "Skip this.")
    reviewer.room.answer(first.user, first.question.summary)
    reviewer.student_says(
        "RAM loses its contents", "when the power is off", "RAM is slower than a disk.", IDEAS["speed"]
    )
    regrade = reviewer.preview()
    assert (regrade.examined, tally(session, reviewer.user, regrade).total) == (3, 0)


def test_the_same_words_are_judged_apart_after_different_turns(reviewer, session):
    of_disk, of_ram = (
        reviewer.student_says(f"{subject} is green.", "It loses its contents when the power is off.")
        for subject in ("The disk", "RAM")
    )
    assert (of_disk.outcomes, of_ram.outcomes) == ({}, {"volatile": "unaided"})
    assert tally(session, reviewer.user, reviewer.preview()).total == 0
