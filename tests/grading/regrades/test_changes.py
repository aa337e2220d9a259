import pytest

from tests.fixtures.classes import IDEAS
from tutor.grading.regrades.changes import apply_regrade, changes_page, count_changes, undo_regrade
from tutor.storage.models.sheets import SheetAnswer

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
    assert count_changes(session, reviewer.user, reviewer.preview()).total == 0


def test_judging_again_by_the_same_rules_changes_nothing(reviewer, session, new_release):
    first = reviewer.student_says("Tell me the answer.", "yes", "Give me a hint.", "running", "Skip this.")
    while not first.done:
        reviewer.room.answer(first.user, "Skip this.")
    reviewer.room.answer(first.user, first.question.summary)
    reviewer.student_says(
        "RAM loses its contents", "when the power is off", "RAM is slower than a disk.", IDEAS["speed"]
    )
    new_release()
    regrade = reviewer.preview()
    assert (regrade.examined, count_changes(session, reviewer.user, regrade).total) == (3, 0)


def test_the_same_words_are_judged_apart_after_different_turns(reviewer, session, new_release):
    of_disk, of_ram = (
        reviewer.student_says(f"{subject} is green.", "It loses its contents when the power is off.")
        for subject in ("The disk", "RAM")
    )
    assert (of_disk.outcomes, of_ram.outcomes) == ({}, {"volatile": "unaided"})
    new_release()
    assert count_changes(session, reviewer.user, reviewer.preview()).total == 0


BYTE = "A byte is made of 8 bits."
SYDNEY, CANBERRA = (f"The capital of Australia is {city}." for city in ("Sydney", "Canberra"))


@pytest.fixture
def wrong_key(reviewer):
    """Two dialogues under a key that was wrong: one that gave the right city, and one that gave the key's."""
    reviewer.publish(BYTE, SYDNEY)
    return [reviewer.student_says(text, question="byte") for text in (CANBERRA, SYDNEY)]


@pytest.mark.parametrize("new_id", ["size", "typed-anew"])
def test_a_corrected_key_is_offered_and_by_default_only_raises_grades(
    reviewer, wrong_key, client_for, session, new_id
):
    right, wrong = wrong_key
    reviewer.publish(f'"size","answers":["{SYDNEY}"', f'"{new_id}","answers":["{CANBERRA}"')
    client = client_for(reviewer.user)
    page = client.get(f"/review/regrades/{reviewer.preview().id}").text
    assert "Preview with the corrected key" in page and f"Now: {CANBERRA}" in page
    assert CANBERRA in client.get(f"/review/queue?answer={reviewer.turn(wrong).id}").text

    regrade = reviewer.preview(corrected_key=True)
    apply_regrade(session, reviewer.user, regrade)
    session.commit()
    assert (right.grade, wrong.grade, count_changes(session, reviewer.user, regrade).falling) == (1, 1, 1)
    assert count_changes(session, reviewer.user, reviewer.preview()).total == 0, (
        "the wrong key must not come back"
    )


def test_the_old_answer_to_a_prompt_earns_nothing_by_the_corrected_key(reviewer):
    dialogue = reviewer.student_says(
        IDEAS["speed"], IDEAS["volatile"], "Give me a hint.", "Give me a hint.", "running"
    )
    assert dialogue.outcomes["holds"] == "prompt"
    reviewer.publish(IDEAS["holds"], "RAM holds the programs that are not installed.")
    reviewer.publish('"answer":"running"', '"answer":"not installed"')
    reviewer.apply(reviewer.preview(corrected_key=True))
    assert dialogue.outcomes["holds"] == "told"


@pytest.mark.parametrize("edit", [{"weight": 4.0}, {"role": "optional"}], ids=["weight", "role"])
def test_a_corrected_key_leaves_an_idea_worth_what_it_was(reviewer, edit):
    dialogue = reviewer.student_says(ODD)
    script = reviewer.room.course.published.script
    idea = script.question("why-ram").expectation("speed")
    corrected = idea.model_copy(update={"answers": (ODD,), **edit})
    reviewer.publish(idea.model_dump_json(), corrected.model_dump_json())

    reviewer.apply(reviewer.preview(corrected_key=True))
    assert (dialogue.outcomes, dialogue.grade) == ({"speed": "unaided"}, pytest.approx(1 / 3))
    assert reviewer.mark(dialogue).grades_changed == 0


def test_ticks_are_kept_from_page_to_page(reviewer, wrong_key, client_for, session):
    reviewer.publish(SYDNEY, CANBERRA)
    regrade = reviewer.preview(corrected_key=True)
    falling, rising = (change.id for change, *_ in changes_page(session, reviewer.user, regrade, 0, 50))
    client, address = client_for(reviewer.user), f"/review/regrades/{regrade.id}"
    assert client.post(address, data={"shown": rising}).status_code == 422
    client.post(address, data={"shown": falling, "ticked": falling, "page": 2})
    client.post(address, data={"shown": rising})
    session.expire_all()
    assert [each.grade for each in wrong_key] == [0, 0]


@pytest.mark.both_databases
def test_undoing_a_regrade_keeps_the_turns_and_marks_that_came_after_it(reviewer, session):
    marked, idle, went_on, marked_since = (reviewer.student_says(ODD) for _ in range(4))
    reviewer.mark(marked, speed=1.0)
    regrade = reviewer.preview()
    assert reviewer.apply(regrade).applied == 3
    reviewer.room.answer(went_on.user, IDEAS["holds"])
    reviewer.mark(marked_since, speed=1.0)

    undo_regrade(session, reviewer.user, regrade)
    assert [each.outcomes for each in (idle, went_on, marked_since)] == [
        {},
        {"holds": "unaided"},
        {"speed": "unaided"},
    ]
    assert reviewer.apply(regrade).applied == 0


def test_a_sheet_is_regraded_by_a_corrected_key_and_the_regrade_undone(reviewer, session):
    reviewer.publish(BYTE, SYDNEY)
    reviewer.publish(
        "A byte can hold $2^8$ values. How large is a `byte`?", "What is the capital of Australia?"
    )
    sheet = reviewer.grade_sheet(f"Name,What is the capital of Australia?\nStudent A,{CANBERRA}\n")
    answer = session.query(SheetAnswer).one()
    before = answer.score, answer.verdict, answer.assessment
    reviewer.publish(SYDNEY, CANBERRA)

    reviewer.apply(regrade := reviewer.preview(sheet, corrected_key=True))
    assert (answer.verdict, before[1] != "correct") == ("correct", True)
    undo_regrade(session, reviewer.user, regrade)
    assert (answer.score, answer.verdict, answer.assessment) == before


def test_a_job_brings_the_stakes_of_regraded_turns_up_to_date(reviewer, session):
    marked, regraded = reviewer.student_says(ODD), reviewer.student_says(ODD)
    reviewer.mark(marked, speed=1.0)
    assert reviewer.turn(regraded).stakes["speed"]["status"] != "matched"
    before = regraded.grade, regraded.outcomes, regraded.overrides, reviewer.turn(regraded).stakes
    reviewer.apply(regrade := reviewer.preview())
    reviewer.finish_jobs()
    assert reviewer.turn(regraded).stakes["speed"]["status"] == "matched"
    undo_regrade(session, reviewer.user, regrade)
    reviewer.finish_jobs()
    assert (regraded.grade, regraded.outcomes, regraded.overrides, reviewer.turn(regraded).stakes) == before
