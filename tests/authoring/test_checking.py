"""Splitting an ideal answer, advice on a question, and kept answers."""

import pytest

from tutor.authoring.checking import due_checks, run_checks
from tutor.authoring.drafts import editing
from tutor.authoring.publishing import DraftStatus
from tutor.authoring.readiness import flaws_of
from tutor.authoring.splitting import claims_of, with_ideas_from
from tutor.authoring.trying import keep_answer
from tutor.script.model import Cue, Expectation, Misconception, Question, Settings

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
    ("ideal", "claims"),
    [
        ("Ice is light, but lead is heavy. Wood burns.", ["Ice is light.", "Lead is heavy.", "Wood burns."]),
        (
            "- pH measures acidity\n- mRNA carries the code",
            ["pH measures acidity.", "mRNA carries the code."],
        ),
        ("Yes. The moon reflects sunlight.", ["Yes. The moon reflects sunlight."]),
        ("programs and data", ["programs and data"]),
        ("42", ["42"]),
        (
            "Sunlight hits the ground, and the days lengthen.",
            ["Sunlight hits the ground.", "The days lengthen."],
        ),
        (
            "Bad harvests drove up prices, and Enlightenment ideas undermined the monarchy.",
            ["Bad harvests drove up prices.", "Enlightenment ideas undermined the monarchy."],
        ),
        (
            "Wax melts in the heat, and produces heated vapour.",
            ["Wax melts in the heat, and produces heated vapour."],
        ),
        (
            "His hope of winning her, and more broadly the dream.",
            ["His hope of winning her, and more broadly the dream."],
        ),
        ("A cell wall, a nucleus, and a large vacuole.", ["A cell wall, a nucleus, and a large vacuole."]),
    ],
)
def test_an_ideal_answer_is_split_into_claims(ideal, claims):
    assert claims_of(ideal) == claims


def test_a_split_question_is_ready_to_publish_and_splitting_again_adds_nothing():
    ideal = "Warm air rises. Cold air takes its place."
    question = with_ideas_from(Question(id="wind", text="Why is there wind?"), ideal)
    assert (flaws_of(question), question.summary) == ([], "")
    assert [each.prompts for each in question.expectations] == [(), ()]
    assert with_ideas_from(question, ideal) == question


def test_flaws_name_places_and_no_ids():
    broken = Expectation(id="secret-id", answers=("x" * 10_001,), prompts=(Cue(text="What?"),))
    assert [flaw.message for flaw in flaws_of(Question(id="q", text="", expectations=(broken,)))] == [
        "Write the question.",
        "Wording 1 of idea 1 has 10,001 characters. The limit is 10,000.",
        "Give the word that answers prompt 1 of idea 1.",
    ]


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
def test_advice(reword, check, ideas, wrong, advice):
    misconceptions = (Misconception(id="wrong", answers=(wrong,)),) if wrong else ()
    reword("why-ram", expectations=tuple(ideas), misconceptions=misconceptions)
    given = check()["why-ram"].advice
    assert [advice in each for each in given] == ([True] if advice else []), given


@pytest.mark.both_databases
def test_only_what_has_changed_is_checked_again(session, course, reword, check):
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
