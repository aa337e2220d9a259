"""The checks before publishing put to the matcher only the questions that a change can affect."""

import re

import pytest
from sqlalchemy import delete

from tutor.authoring.drafts import draft_of, editing
from tutor.authoring.trying import keep_answer
from tutor.classroom.spaces import store_space
from tutor.matchers.registry import matcher_class
from tutor.storage.models.drafts import KeptAnswer

COURSE = "/studio/courses/memory-basics"
ADDED = {f"Question {number}?" for number in range(5)}


@pytest.fixture
def matcher_name():
    return "lexical"


@pytest.fixture
def client(client_for, author):
    return client_for(author)


@pytest.fixture
def judged(monkeypatch, matcher_name):
    """Collect the question of each answer that the matcher is given."""
    matcher, questions = matcher_class(matcher_name), []
    match = matcher.match

    def counting(self, cases):
        questions.extend(case.question for case in cases)
        return match(self, cases)

    monkeypatch.setattr(matcher, "match", counting)
    return questions


@pytest.fixture
def check(client, run_jobs, judged):
    """Open the page that publishes, wait for its checks, and return the questions that were judged."""

    def run(course_url=COURSE, publish=False):
        judged.clear()
        client.get(f"{course_url}/publish")
        run_jobs()
        page = client.get(f"{course_url}/publish").text
        assert "Publish unchecked" not in page
        if publish:
            reviewed = re.search(r'name="reviewed" value="(\w+)"', page)[1]
            assert client.post(f"{course_url}/publish", data={"reviewed": reviewed}).status_code == 303
            run_jobs()
        return set(judged)

    return run


@pytest.fixture(autouse=True)
def checked_draft(session, course, check, matcher_name):
    """The draft has five new questions, each with a kept answer, and all have been checked once."""
    with editing(session, course) as edit:
        model = edit.script.question("why-ram")
        model = model.model_copy(update={"expectations": model.expectations[2:], "misconceptions": ()})
        edit.change(topics=(), settings=edit.script.settings.model_copy(update={"matcher": matcher_name}))
        edit.put(model.model_copy(update={"id": f"q{n}", "text": f"Question {n}?"}) for n in range(5))
    for question in edit.script.questions:
        keep_answer(session, course, question, "A disk is slower than RAM.", ["speed"])
    session.commit()
    assert check() == ADDED


def change_settings(session, course, **values):
    with editing(session, course) as edit:
        edit.change(settings=edit.script.settings.model_copy(update=values))
    session.commit()


def test_an_edit_has_only_its_question_judged_again(check, reword):
    assert check() == set()
    reword("q1", text="Edited?")
    assert check(publish=True) == {"Edited?"}


def test_the_background_job_judges_only_the_edited_questions(check, reword, judged, client):
    edited = {reword(f"q{number}", text=f"Edited {number}?").text for number in range(4)}
    judged.clear()
    assert "Checking 4 questions" in client.get(f"{COURSE}/publish").text and not judged
    assert check() == edited


def test_a_question_that_was_checked_on_saving_is_not_judged_again_on_publishing(check, judged, client):
    began_with = re.search(r'name="began_with" value="(\w+)"', client.get(f"{COURSE}/questions/q1").text)[1]
    form = {"action": "save", "began_with": began_with, "text": "Edited?"}
    judged.clear()
    client.post(
        f"{COURSE}/questions/q1",
        data=form | {"expectations.0.id": "speed", "expectations.0.answers.0": "RAM is quick."},
    )
    assert set(judged) == {"Edited?"}
    assert check(publish=True) == set()


def test_only_settings_that_change_the_judging_have_every_question_judged_again(session, course, check):
    change_settings(session, course, tone="gentle")
    assert check() == set()
    change_settings(session, course, threshold=0.4)
    assert check() == ADDED
    change_settings(session, course, strictness="strict")
    assert check() == set(), "The threshold replaces the strictness."


def test_another_release_has_every_question_judged_again(check, monkeypatch):
    monkeypatch.setattr("tutor.authoring.checking.release_version", lambda: "99")
    assert check() == ADDED


@pytest.mark.parametrize(("matcher_name", "expected"), [("lexical", ADDED), ("semantic", set())])
def test_a_new_space_has_kept_answers_judged_again_only_if_the_matcher_uses_it(
    session, course, check, expected
):
    course.space_id = store_space(session, draft_of(session, course), ["RAM is fast.", "A disk is not fast."])
    session.commit()
    assert check() == expected


def test_a_new_space_has_the_advice_worked_out_again(session, course, check, client, monkeypatch):
    session.execute(delete(KeptAnswer).filter_by(question_id="q0"))
    session.commit()
    check()
    monkeypatch.setattr("tutor.authoring.checking.advice_on", lambda each, *_: [f"New advice on {each.id}."])
    course.space_id = store_space(session, draft_of(session, course), ["RAM is fast.", "A disk is not fast."])
    session.commit()
    check()
    page = client.get(f"{COURSE}/publish").text
    assert "New advice on q0." in page and "New advice on q1." in page


@pytest.mark.parametrize("change", [{"open": False}, {"glossary": {"platter": "A disk."}}])
def test_what_bears_on_reading_a_turn_has_kept_answers_judged_again(session, course, check, change):
    with editing(session, course) as edit:
        edit.change(**change)
    session.commit()
    assert check() == ADDED


@pytest.mark.both_databases
def test_a_copy_of_a_course_keeps_the_advice_on_its_questions(client, check, monkeypatch):
    monkeypatch.setattr("tutor.authoring.checking.advice_on", lambda *_: ["Worked out again."])
    copy = client.post(f"{COURSE}/copy").location
    check(copy)
    assert "The wording passes the checks" in client.get(f"{copy}/publish").text
