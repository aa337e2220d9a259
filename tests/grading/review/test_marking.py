import threading

import pytest
from sqlalchemy import delete, func, select

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tutor.classroom.classes.lateness import grades_at
from tutor.classroom.dialogues import take_turn
from tutor.errors import NotFound, TutorError
from tutor.grading.dialogues.answers import DialogueAnswers, dispute_outcome
from tutor.grading.review.history import keep_marks, lapsed_marks
from tutor.grading.review.marking import mark, undo
from tutor.script.model import Expectation, Question
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.marks import Marking, Review, StoredMark
from tutor.storage.models.users import User

ODD = "Zippy chips leave platters in the dust."
ALL_WRONG = dict.fromkeys(IDEAS, 0.0)


@pytest.mark.both_databases
def test_a_mark_overrides_the_grade_teaches_at_once_and_can_be_undone(reviewer):
    marked, earlier = reviewer.student_says(ODD), reviewer.student_says(ODD)
    last_turn_at = marked.updated_at

    assert reviewer.mark(marked, speed=1.0).grades_changed == 1
    assert marked.outcomes == {"speed": "unaided"}
    assert (marked.grade, marked.updated_at) == (pytest.approx(1 / 3), last_turn_at)
    assert earlier.grade == 0
    assert reviewer.student_says(ODD).outcomes == {"speed": "unaided"}

    reviewer.undo()
    assert (marked.grade, marked.overrides, reviewer.marks()) == (0, {}, ())
    assert reviewer.student_says(ODD).outcomes == {}


def test_undoing_a_second_mark_brings_back_the_first(reviewer):
    dialogue = reviewer.student_says(ODD)
    reviewer.mark(dialogue, speed=1.0)
    taught = reviewer.marks()
    reviewer.mark(dialogue, speed=0.0)
    assert dialogue.grade == 0 and len(reviewer.marks()) == 3

    reviewer.undo()
    assert dialogue.outcomes == {"speed": "unaided"} and reviewer.marks() == taught


def test_the_same_mark_sent_twice_is_stored_once(reviewer, session):
    dialogue = reviewer.student_says(ODD)
    reviewer.mark(dialogue, speed=1.0)
    reviewer.mark(dialogue, speed=1.0)
    assert session.scalar(select(func.count(Marking.id))) == 1


def test_agreeing_with_the_matcher_changes_no_grade(reviewer):
    texts = [
        IDEAS["holds"],
        "Give me a hint.",
        "Tell me the answer.",
        "yes",
        IDEAS["volatile"],
        IDEAS["speed"],
    ]
    dialogue = reviewer.student_says(*texts[:3])
    for text in texts[3:]:
        dialogue = dialogue if dialogue.done else reviewer.room.answer(dialogue.user, text)
    outcomes = dialogue.outcomes
    for number in range(1, dialogue.turn_count + 1):
        reviewer.mark(dialogue, number)
    assert (dialogue.outcomes, dialogue.overrides) == (outcomes, {})


def test_right_after_a_hint_earns_the_credit_of_a_hint_and_holds_only_there(reviewer):
    dialogue = reviewer.student_says("Give me a hint.", ODD)
    cued = reviewer.turn(dialogue, 1).state["pending"]["expectation"]
    reviewer.mark(dialogue, 2, **{cued: 1.0})
    assert dialogue.outcomes[cued] == "hint"
    assert {each.pending for each in reviewer.marks()} == {reviewer.turn(dialogue, 2).pending} != {""}


def test_a_mark_of_right_does_not_credit_the_tutors_own_words(reviewer, session):
    dialogue = reviewer.student_says("Give me a hint.")
    hint = dialogue.state["pending"]
    reviewer.room.answer(dialogue.user, hint["text"])
    reviewer.mark(dialogue, 2, **{hint["expectation"]: 1.0})
    assert dialogue.grade == 0
    assert session.scalars(select(StoredMark)).all() == []

    told = reviewer.student_says("Tell me the answer.", "yes")
    (idea,) = told.outcomes
    reviewer.room.answer(told.user, ODD)
    reviewer.mark(told, 3, **{idea: 1.0})
    assert told.outcomes[idea] == "told"


def test_right_by_turning_a_refused_answer_round_earns_no_more_than_a_prompt(reviewer):
    dialogue = reviewer.student_says("Zippy chips do not leave platters in the dust.", ODD)
    reviewer.mark(dialogue, 2, speed=1.0)
    assert dialogue.outcomes["speed"] == "prompt"


def test_a_mark_of_wrong_takes_the_credit_unless_another_turn_earned_it(reviewer):
    once = reviewer.student_says(IDEAS["speed"])
    repeated = reviewer.student_says(IDEAS["speed"], IDEAS["speed"])
    twice = reviewer.student_says(IDEAS["speed"], WHOLE_ANSWER)
    for dialogue in (once, repeated, twice):
        reviewer.mark(dialogue, 1, speed=0.0)
    assert (once.grade, repeated.grade, twice.grade) == (0, 0, 1)


def test_a_turn_after_a_mark_of_wrong_can_earn_the_idea_back(reviewer):
    dialogue = reviewer.student_says("RAM is quicker than a disk.")
    assert dialogue.outcomes == {"speed": "unaided"}
    reviewer.mark(dialogue, speed=0.0)
    assert reviewer.room.answer(dialogue.user, IDEAS["holds"]).outcomes == {"holds": "unaided"}
    assert reviewer.room.answer(dialogue.user, f"{IDEAS['speed']} {IDEAS['volatile']}").grade == 1


@pytest.mark.both_databases
def test_marks_and_turns_at_the_same_moment_both_count(reviewer, installation, session):
    dialogues = [reviewer.student_says(f"{ODD} Number {n}.") for n in range(4)]
    together = threading.Barrier(2 * len(dialogues))

    def answer(dialogue_id):
        with installation.database.writing() as own:
            dialogue = own.get(Dialogue, dialogue_id)
            together.wait()
            take_turn(installation, own, dialogue, 2, IDEAS["holds"])

    def give_mark(turn_id):
        with installation.database.writing() as own:
            together.wait()
            mark(DialogueAnswers(own, reviewer.user), [turn_id], {**ALL_WRONG, "speed": 1.0})

    threads = [threading.Thread(target=answer, args=[each.id]) for each in dialogues]
    threads += [threading.Thread(target=give_mark, args=[reviewer.turn(each).id]) for each in dialogues]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    session.expire_all()
    assert [set(each.outcomes) for each in dialogues] == [{"speed", "holds"}] * 4


def test_the_student_learns_how_a_dispute_ended(reviewer):
    dialogue = reviewer.student_says(ODD)
    reviewer.mark(dialogue)
    reviewer.dispute(dialogue)
    turn = reviewer.turn(dialogue)
    assert (dispute_outcome(turn), reviewer.queue.counts()["disputes"]) == ("", 1)

    reviewer.mark(dialogue)
    assert "no further credit" in dispute_outcome(turn)
    assert reviewer.queue.counts()["disputes"] == 0
    reviewer.mark(dialogue, speed=1.0)
    assert "agrees with you" in dispute_outcome(turn)


def test_a_mark_stands_when_the_space_is_rebuilt_and_the_work_regraded(reviewer, session):
    from tutor.storage.jobs import request_job

    dialogue = reviewer.student_says(IDEAS["speed"])
    reviewer.mark(dialogue, speed=0.0)
    space_id = reviewer.room.course.space_id
    reviewer.publish("It is the disk that keeps", "The disk, not memory, keeps")
    request_job(session, "rebuild_space", {"course_id": dialogue.course_id}, None)
    reviewer.apply(reviewer.preview())

    assert reviewer.room.course.space_id != space_id
    assert dialogue.grade == 0
    assert reviewer.turn(dialogue).reply["covered"] == ["speed"]


def test_marks_survive_a_rewording_but_not_a_new_meaning(reviewer, session):
    dialogue = reviewer.student_says(ODD)
    reviewer.mark(dialogue, speed=1.0)
    reviewer.publish("RAM is faster than a disk.", "RAM is quicker than the disk.")
    assert reviewer.student_says(ODD).outcomes == {"speed": "unaided"}
    assert lapsed_marks(session, reviewer.user) == []

    reviewer.publish("RAM is quicker than the disk.", "RAM costs more than the disk.")
    assert {each.expectation for each in reviewer.marks()} == {"holds", "volatile"}
    assert dialogue.outcomes == {"speed": "unaided"}

    (lapsed,) = lapsed_marks(session, reviewer.user)
    keep_marks(session, lapsed.course, "why-ram", lapsed.expectation_id, lapsed.version_ids)
    assert len(reviewer.marks()) == 3 and lapsed_marks(session, reviewer.user) == []


def test_a_mark_follows_its_hint_through_a_rewording(reviewer):
    reviewer.mark(dialogue := reviewer.student_says("Give me a hint.", ODD), 2)
    hint = reviewer.turn(dialogue, 2).pending
    reviewer.publish(hint, f"So, {hint[0].lower()}{hint[1:]}")
    assert {each.pending[:3] for each in reviewer.marks()} == {"So,"}


@pytest.mark.both_databases
def test_erasing_a_student_erases_what_marks_hold_of_them(reviewer, session):
    dialogue = reviewer.student_says(ODD)
    reviewer.mark(dialogue, speed=1.0)
    assert reviewer.marks() is reviewer.marks() != ()
    session.execute(delete(User).where(User.id == dialogue.user_id))
    assert reviewer.marks() == () and session.scalars(select(Review)).all() == []


def test_marks_that_do_not_fit_are_refused(reviewer, session, make_user):
    first, other = reviewer.student_says(ODD), reviewer.student_says("Eight bits.", question="byte")
    ids = [reviewer.turn(first).id, reviewer.turn(other).id]
    bad = [
        (ids, ALL_WRONG),
        (ids[:1], {"speed": 1.0}),
        (ids[:1], {**ALL_WRONG, "speed": float("nan")}),
        ([], {}),
    ]
    for chosen, given in bad:
        with pytest.raises(TutorError):
            mark(reviewer.source, chosen, given)
        session.rollback()

    stranger = make_user("instructor")
    with pytest.raises(NotFound):
        mark(DialogueAnswers(session, stranger), ids[:1], ALL_WRONG)
    reviewer.mark(first)
    with pytest.raises(NotFound):
        undo(session, stranger, session.scalar(select(Marking.id)))


def test_an_idea_that_was_told_by_mistake_can_be_earned_in_a_retry(reviewer):
    reviewer.assignment.retries = "latest"
    first = reviewer.student_says("It is the workbench on which open jobs lie.")
    while not reviewer.room.answer(first.user, "skip").done:
        pass
    reviewer.mark(first, holds=1)
    assert first.grade == pytest.approx(1 / 3)

    second = reviewer.room.answer(first.user, "RAM holds the programs that are running.")
    assert second.outcomes == {"holds": "unaided"}


@pytest.fixture
def colours(reviewer):
    """A student's dialogue on a question whose one idea is a list."""
    script = reviewer.room.course.published.script
    idea = Expectation(id="colours", answers=("red, green and blue",))
    listing = Question(id="why-ram", text="Name the primary colours of light.", expectations=(idea,))
    reviewer.publish(script.question("why-ram").model_dump_json(), listing.model_dump_json())
    return reviewer.student_says


def test_part_of_a_list_loses_its_share_while_it_is_marked_wrong(reviewer, colours):
    dialogue = colours("red", "green")
    assert reviewer.mark(dialogue, colours=0.0).grades_changed == 1
    assert dialogue.grade == pytest.approx(1 / 3)
    take_turn(reviewer.room.installation, reviewer.session, dialogue, 3, "red and green")
    assert dialogue.grade == pytest.approx(1 / 3)
    cutoffs = [(dialogue.id, reviewer.turn(dialogue, number).created_at) for number in (1, 2)]
    assert list(grades_at(reviewer.session, cutoffs).values()) == pytest.approx([0, 1 / 3])

    reviewer.undo()
    assert dialogue.grade == pytest.approx(2 / 3)


def test_agreeing_with_the_tutor_on_part_of_a_list_keeps_its_share(reviewer, colours):
    dialogue = colours("red, green and pink")
    earned = dialogue.grade
    reviewer.mark(dialogue)
    assert dialogue.grade == earned > 0
