"""The checks give advice on a question, and run its kept answers again."""

import pytest

from tutor.authoring.checking import due_checks, run_checks
from tutor.authoring.drafts import editing
from tutor.authoring.publishing import DraftStatus
from tutor.authoring.trying import keep_answer
from tutor.script.model import Cue, Expectation, Misconception, Settings

SPEED = Expectation(id="speed", answers=("RAM is faster than a disk.",))


def idea(wording, **fields):
    return Expectation(id="other", answers=(wording,), **fields)


@pytest.fixture
def check(installation, session, course):
    def run():
        status = DraftStatus.of(session, course)
        checks = run_checks(installation, session, course, status.draft, due_checks(session, course, status))
        return {each.question.id: each.result for each in checks}

    return run


@pytest.mark.parametrize(
    ("ideas", "wrong", "advice"),
    [
        ([SPEED], "", None),
        ([SPEED, idea("RAM loses its contents when the power is off.")], "", None),
        ([idea(SPEED.answers[0], hints=[Cue(text="Which would you wait longer for?")])], "", None),
        (
            [idea(SPEED.answers[0], hints=[Cue(text="Is RAM faster than a disk?")])],
            "",
            "gives the answer away",
        ),
        (
            [idea(SPEED.answers[0], prompts=[Cue(text="Faster. RAM is?", answer="faster")])],
            "",
            "its own answer",
        ),
        ([SPEED, idea("RAM is much faster than a disk.")], "", "cannot tell ideas 1 and 2 apart"),
        ([SPEED], "RAM is faster than a disk;", "Misconception 1 matches idea 1"),
        ([idea("RAM is fast, and a disk keeps files.")], "", "makes 2 claims"),
        ([idea("It forgets without power.")], "", "starts with “It”"),
    ],
)
def test_each_fault_of_wording_gets_its_advice_and_a_sound_question_none(reword, check, ideas, wrong, advice):
    misconceptions = (Misconception(id="wrong", answers=(wrong,)),) if wrong else ()
    reword("why-ram", expectations=tuple(ideas), misconceptions=misconceptions)
    given = check()["why-ram"].advice
    assert [advice in each for each in given] == ([True] if advice else []), given


@pytest.mark.both_databases
def test_only_edited_questions_wait_for_a_check_until_the_matcher_changes(session, course, reword, check):
    def waiting():
        checks = due_checks(session, course, DraftStatus.of(session, course))
        return [each.question.id for each in checks if each.result is None]

    reword("byte", text="How big is a byte?")
    assert waiting() == ["byte"]
    check()
    reword("why-ram", text="Why RAM?")
    assert waiting() == ["why-ram"]
    check()
    with editing(session, course) as edit:
        edit.change(settings=Settings(matcher="keyword", threshold=0.4))
    assert waiting() == ["why-ram", "byte"]


def test_a_kept_answer_fails_once_an_edit_breaks_it(session, course, reword, check):
    keep_answer(session, course, reword("why-ram", expectations=(SPEED,)), SPEED.answers[0], ["speed"])
    session.commit()
    assert [each.faults for each in check()["why-ram"].kept] == [[]]
    changed = SPEED.model_copy(update={"answers": ("Power cuts erase memory.",)})
    reword("why-ram", expectations=(changed, idea(SPEED.answers[0])))
    assert [each.faults for each in check()["why-ram"].kept] == [["It should match idea 1, but does not."]]


def test_kept_answers_run_again_without_the_advice(session, course, reword, check, monkeypatch):
    question = reword("why-ram", expectations=(idea("It is fast. It is small."),))
    advice = check()["why-ram"].advice
    monkeypatch.setattr("tutor.authoring.checking.advice_on", None)
    keep_answer(session, course, question, "No idea.", [])
    session.commit()
    result = check()["why-ram"]
    assert advice and result.advice == advice and len(result.kept) == 1
