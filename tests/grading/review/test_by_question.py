import pytest
from sqlalchemy import select, update

from tests.fixtures.classes import IDEAS, WHOLE_ANSWER
from tests.fixtures.review import ROUTER
from tutor.grading.answers import WHOLE
from tutor.grading.review.broken_questions import signs_of_fault
from tutor.grading.review.by_question import QuestionReview
from tutor.grading.review.marking import MarkingResult, mark_idea
from tutor.grading.sheets.answers import SheetAnswers
from tutor.storage.models.answers import StoredAnswer

ODD = "Zippy chips leave platters in the dust."


def review_of(source, key="why-ram"):
    return QuestionReview(source, next(each for each in source.questions() if each.key == key))


def groups(review, idea):
    found = review.groups(idea, sure_too=True)
    return sorted([each.head.text for each in group.wordings] for group in found)


def give(reviewer, idea, value, *dialogues):
    effect = mark_idea(reviewer.source, idea, {reviewer.turn(each).id: value for each in dialogues})
    reviewer.session.commit()
    return effect


@pytest.mark.both_databases
def test_each_idea_is_marked_and_undone_without_the_others(reviewer):
    dialogue = reviewer.student_says(f"{IDEAS['holds']} {ODD}")
    assert give(reviewer, "speed", 1.0, dialogue) == MarkingResult(1, 1)
    assert set(review_of(reviewer.source).waiting(sure_too=True)) == {"holds", "volatile"}
    give(reviewer, "holds", 0.0, dialogue)
    assert dialogue.outcomes == {"holds": "told", "speed": "unaided"}
    assert {(each.expectation, each.value) for each in reviewer.marks()} == {("speed", 1), ("holds", 0)}
    reviewer.undo()
    assert dialogue.outcomes == {"holds": "unaided", "speed": "unaided"}
    assert [each.expectation for each in reviewer.marks()] == ["speed"]


def test_a_regrade_still_judges_the_ideas_that_have_no_mark(reviewer):
    marked, other = reviewer.student_says(ODD), reviewer.student_says(ODD)
    give(reviewer, "holds", 0.0, other)
    give(reviewer, "speed", 1.0, marked)
    reviewer.apply(reviewer.preview())
    assert other.outcomes == {"speed": "unaided"}


def test_a_stale_group_neither_overwrites_a_mark_nor_answers_a_dispute(reviewer):
    marked, disputed, waiting = (reviewer.student_says(ODD) for _ in range(3))
    give(reviewer, "speed", 1.0, marked)
    reviewer.dispute(disputed)
    assert give(reviewer, "speed", 0.0, marked, disputed, waiting).answers == 1
    assert (marked.outcomes, reviewer.queue.disputes()) == ({"speed": "unaided"}, 1)


def test_an_idea_that_was_earned_in_full_a_turn_later_is_not_asked_about(reviewer):
    dialogue = reviewer.student_says(ODD)
    assert groups(review_of(reviewer.source), "speed") == [[ODD]]
    reviewer.room.answer(dialogue.user, IDEAS["speed"])
    assert groups(review_of(reviewer.source), "speed") == [[IDEAS["speed"]]]


def test_practice_is_not_asked_about(reviewer):
    reviewer.room.answer(reviewer.student_says(WHOLE_ANSWER).user, ODD)
    review = review_of(reviewer.source)
    assert (groups(review, "speed"), review.grades) == ([[WHOLE_ANSWER]], 1)


def test_what_is_left_to_gain_follows_the_marks(reviewer):
    first, *others = (reviewer.student_says(ODD) for _ in range(4))
    before = review_of(reviewer.source).may_be_wrong
    give(reviewer, "speed", 1.0, first)
    assert before < 3 <= review_of(reviewer.source).may_be_wrong
    give(reviewer, "speed", 1.0, *others)
    assert review_of(reviewer.source).may_be_wrong < before


@pytest.mark.parametrize(
    ("key", "said", "expected"),
    [
        ("3000 N", ["3 kN", "3000 N", "30 N", "3000 kg"], [["3 kN", "3000 N"], ["30 N"], ["3000 kg"]]),
        ("Bb", ["bb", "BB", "bb.", "Bb"], [["BB"], ["Bb"], ["bb"]]),
    ],
)
def test_closed_answers_are_grouped_by_what_they_come_to(reviewer, key, said, expected):
    reviewer.publish("A byte is made of 8 bits.", key)
    for text in said:
        reviewer.student_says(text, question="byte")
    assert groups(review_of(reviewer.source, "byte"), "size") == expected


def test_a_mark_against_one_genotype_takes_no_credit_from_another(reviewer):
    reviewer.publish("A byte is made of 8 bits.", "Bb")
    dialogue = reviewer.student_says("BB", "bb", question="byte")
    reviewer.mark(dialogue, 1, size=0.0)
    reviewer.publish('["Bb"]', '["Bb", "bb"]')
    assert reviewer.apply(reviewer.preview()).applied == 1 and dialogue.grade > 0


@pytest.mark.both_databases
def test_a_spreadsheet_is_reviewed_in_the_same_way(reviewer, session):
    said = ["It is the post office of the internet.", "it is a post office for the internet", ROUTER]
    sheet = reviewer.grade_sheet("\n".join(["Answer", *said]), course=False)
    source = SheetAnswers(session, reviewer.user, sheet.id)
    found = review_of(source, "0").groups(WHOLE, sure_too=True)
    alike = next(each.entries for each in found if len(each.wordings) == 2)
    assert mark_idea(source, WHOLE, {alike[0].id: 1.0, alike[1].id: 0.5}) == MarkingResult(2, 2)
    assert sorted(each.grade for each in source.load([each.id for each in alike])) == [0.5, 1]
    assert groups(review_of(source, "0"), WHOLE) == [[ROUTER]]
    assert signs_of_fault(source, source.questions()) == {}


@pytest.mark.both_databases
def test_answers_from_before_an_upgrade_are_prepared_by_a_job(reviewer, session):
    reviewer.student_says(ODD, "Give me a hint.", IDEAS["speed"])
    reviewer.grade_sheet()
    stored = select(StoredAnswer.stakes).order_by(StoredAnswer.id)
    stakes = session.scalars(stored).all()
    session.execute(update(StoredAnswer).values(stakes=None))
    assert review_of(reviewer.source).unread == 2
    reviewer.finish_jobs()
    assert session.scalars(stored).all() == stakes


def test_an_error_is_common_once_three_students_share_it_and_no_misconception_has_it(reviewer):
    said = ["Disks are kept inside the screen.", "the disks are kept inside of the screen"]
    for text in [*said, *["RAM stores files permanently."] * 3, *[IDEAS["speed"]] * 3]:
        reviewer.student_says(text)
    assert not review_of(reviewer.source).common_errors()
    third = reviewer.student_says(said[0])
    (error,) = review_of(reviewer.source).common_errors()
    assert (error.students, [each.head.text for each in error.group.wordings]) == (3, said)
    give(reviewer, "speed", 1.0, third)
    assert not review_of(reviewer.source).common_errors()


@pytest.mark.parametrize(("strong_know_it", "warned"), [(True, []), (False, ["byte"])])
def test_a_question_that_strong_students_fail_may_be_broken(reviewer, strong_know_it, warned):
    for is_strong in [True] * 4 + [False] * 8:
        skipping = ["skip this question", "yes"]
        student = reviewer.student_says(*([WHOLE_ANSWER] if is_strong else skipping)).user
        texts = ["A byte is made of 8 bits."] if is_strong and strong_know_it else skipping
        reviewer.room.answer(student, *texts, question="byte")
    assert [each.key for each in signs_of_fault(reviewer.source, reviewer.source.questions())] == warned


@pytest.mark.both_databases
def test_a_question_that_many_dispute_may_be_broken(reviewer):
    dialogues, signs = [reviewer.student_says(ODD) for _ in range(4)], []
    for each in dialogues[:3]:
        assert not signs
        reviewer.dispute(each)
        signs = list(signs_of_fault(reviewer.source, reviewer.source.questions()).values())
    assert signs == [["3 of 4 students disputed how an answer to it was judged."]]
