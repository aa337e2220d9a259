"""The editor's forms, without a browser."""

import re

import pytest

from tutor.authoring.drafts import draft_of, editing
from tutor.script.model import Question
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.system import Job

COURSE = "/studio/courses/memory-basics"
NEW = {"text": "Why is there wind?", "ideal": "Warm air rises. Cold air takes its place.", "ending": "0a"}
SETTINGS = {
    "title": "Memory", "matcher": "keyword", "strictness": "strict", "threshold": "0,3", "tone": "gentle",
    "unaided": "100", "hint": "80", "prompt": "40", "told": "10",
}  # fmt: skip


@pytest.fixture
def client(client_for, author):
    return client_for(author)


def hidden(page, name):
    return re.search(rf'name="{name}" value="([^"]*)"', page.text)[1]


def add_copies(session, course, count):
    with editing(session, course) as edit:
        model = edit.script.question("byte")
        edit.put(model.model_copy(update={"id": f"q{n}", "text": f"Question {n}?"}) for n in range(count))
    session.commit()


def test_another_instructor_finds_nothing_of_the_course(app, client_for, make_user, course):
    other = client_for(make_user("instructor"))
    values = {"slug": course.slug, "question_id": "byte"}
    routes = app.url_map.bind("localhost")
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/studio/courses/")]
    reached = [
        rule.endpoint
        for rule in rules
        for method in rule.methods & {"GET", "POST"}
        for path in [routes.build(rule.endpoint, {name: values.get(name, 1) for name in rule.arguments})]
        if other.open(path, method=method).status_code != 404
    ]
    assert reached == ["editor.copy"], "An open course may be copied."


def test_saving_twice_makes_one_question_and_starts_no_job(client, session, course):
    for _ in range(2):
        assert client.post(f"{COURSE}/new-question", data=NEW | {"action": "save"}).status_code == 200
    assert [len(each.expectations) for each in draft_of(session, course).questions] == [3, 1, 2]
    assert session.query(Job).count() == 0


@pytest.mark.parametrize(
    "form",
    [
        {"action": "save", "summary": "x" * 10_001},
        {"action": "remove expectations.7"},
        {"action": "add misconceptions.0.hints"},
        {"action": "try", "answer": "x" * 5_001},
        {"action": "keep"},
    ],
)
def test_a_refusal_keeps_the_text(client, form):
    page = client.post(f"{COURSE}/new-question", data=NEW | form)
    assert page.status_code == 422 and NEW["text"] in page.text and "Warm air rises." in page.text


def test_a_matcher_that_cannot_be_had_does_not_stop_a_save(client, session, course):
    with editing(session, course) as edit:
        edit.change(settings=edit.script.settings.model_copy(update={"matcher": "gone"}))
    session.commit()
    page = client.post(f"{COURSE}/new-question", data=NEW | {"action": "save"})
    assert "Saved in the draft" in page.text and "The checks could not run" in page.text
    assert "is not installed" in client.get(f"{COURSE}/publish").text


def test_playing_reaches_a_grade_and_stores_nothing(client, session, reword):
    reword("byte", summary="The draft's own summary.")
    address = f"{COURSE}/play/byte"
    sealed = hidden(client.get(address), "play")
    page = client.post(address, data={"play": sealed, "text": "A byte is made of 8 bits."})
    assert "own summary" in page.text and "100%" in page.text
    assert session.query(Dialogue).count() == 0
    reword("byte", text="Edited?")
    page = client.post(address, data={"play": sealed, "text": "Still typed"})
    assert "starts again" in page.text and "Still typed" in page.text


@pytest.mark.both_databases
def test_many_changes_are_checked_once_in_the_background(client, session, course, run_jobs):
    add_copies(session, course, 5)
    for _ in range(2):
        assert "Checking 5 questions" in client.get(f"{COURSE}/publish").text
    assert [job.status for job in run_jobs()] == ["done"]
    assert "The wording passes the checks" in client.get(f"{COURSE}/publish").text
    assert run_jobs() == []


def test_cancelled_checks_wait_to_be_asked_for(client, session, course, run_jobs):
    add_copies(session, course, 5)
    client.get(f"{COURSE}/publish")
    cancelled = client.post(f"/jobs/{session.query(Job).one().id}/cancel", follow_redirects=True)
    assert f'href="{COURSE}/publish"' in cancelled.text
    assert "Run the checks again" in client.get(f"{COURSE}/publish").text
    assert run_jobs() == []
    client.post(f"{COURSE}/check")
    assert [job.status for job in run_jobs()] == ["done"]


def test_a_large_course_pages_with_the_queries_of_a_small_one(client, query_counts, session, course):
    urls = [COURSE + page for page in ("", "/questions/byte", "/history")]
    add_copies(session, course, 1)
    few = query_counts(client, urls)
    add_copies(session, course, 360)
    assert query_counts(client, urls) == few
    assert "Page 1 of 8" in client.get(COURSE).text
    assert client.get(f"{COURSE}?search=question+359").text.count("/questions/") == 1
    assert "page=8" in client.post(COURSE, data={"action": "up question q359"}).location


def test_settings_reach_the_draft_and_a_second_editor_sees_the_difference(client, session, course):
    began_with = {"began_with": hidden(client.get(f"{COURSE}/settings"), "began_with")}
    assert client.post(f"{COURSE}/settings", data=SETTINGS | began_with).status_code == 303
    draft = draft_of(session, course)
    assert (draft.open, draft.settings.threshold, draft.settings.credit.hint) == (False, 0.3, 0.8)

    second = SETTINGS | {"title": "Mine"}
    page = client.post(f"{COURSE}/settings", data=second | began_with)
    assert page.status_code == 409 and 'value="Mine"' in page.text
    client.post(f"{COURSE}/settings", data=second | {"began_with": hidden(page, "began_with")})
    assert draft_of(session, course).title == "Mine"


@pytest.mark.parametrize(
    "fault", [{"told": "90"}, {"hint": "nan"}, {"matcher": "x"}, {"tone": "x"}, {"title": " "}]
)
def test_bad_settings_are_refused_with_the_form_kept(client, fault):
    page = client.post(f"{COURSE}/settings", data=SETTINGS | fault | {"description": "Kept"})
    assert page.status_code == 422 and "Kept" in page.text


def test_the_glossary_never_loses_a_meaning_unseen(client, session, course):
    address = f"{COURSE}/glossary?term=volatile"
    form = {"term": "volatile", "began_with": hidden(client.get(address), "began_with")}
    client.post(address, data=form | {"meaning": "Theirs."})
    page = client.post(address, data=form | {"meaning": "Mine."})
    assert "Theirs." in page.text and draft_of(session, course).glossary == {"volatile": "Theirs."}
    client.post(address, data=form | {"meaning": "Mine.", "began_with": hidden(page, "began_with")})
    assert (
        client.post(f"{COURSE}/glossary", data={"term": "Volatile", "meaning": "Again."}).status_code == 422
    )
    assert draft_of(session, course).glossary == {"volatile": "Mine."}
    client.post(f"{COURSE}/glossary/remove", data={"term": "volatile"})
    assert draft_of(session, course).glossary == {}


def test_a_co_teacher_can_edit_and_the_last_instructor_cannot_leave(
    client, client_for, session, author, make_user
):
    colleague = make_user("instructor")
    colleague.login = "instructor-b"
    session.commit()
    assert client.post(f"{COURSE}/instructors/{author.id}/remove").status_code == 422
    client.post(f"{COURSE}/instructors", data={"username": "Instructor-B"})
    client.post(f"{COURSE}/instructors/{author.id}/remove")
    assert [each.get(COURSE).status_code for each in (client_for(colleague), client)] == [200, 404]


def test_authored_text_stays_text(client, session, course):
    attack = "</textarea><script>alert(1)</script>"
    with editing(session, course) as edit:
        edit.put([Question(id="q", text=attack, summary=attack)])
        edit.change(title=attack, glossary={attack: attack})
    session.commit()
    for page in ("", "/questions/q", "/publish", "/glossary", "/settings", "/history/1?draft"):
        assert "<script>alert" not in client.get(COURSE + page).text


def test_an_idea_of_several_claims_is_split_in_its_place_and_keeps_its_help(client, session, course):
    form = {"text": NEW["text"], "ending": "0a", "expectations.0.id": "whole", "expectations.1.id": "sun"}
    form |= {
        "expectations.0.answers.0": NEW["ideal"],
        "expectations.0.hints.0.text": "What does warm air do?",
    }
    form |= {"expectations.1.answers.0": "The sun heats the ground."}
    page = client.post(f"{COURSE}/new-question", data=form | {"action": "check"})
    assert re.findall(r'value="split (\w+)"', page.text) == ["whole"]
    page = client.post(f"{COURSE}/new-question", data=form | {"action": "split whole"})
    boxes = dict(re.findall(r'name="expectations\.([\w.]+)"[^>]*>\n([^<]+)</textarea>', page.text))
    assert [boxes[f"{n}.answers.0"] for n in range(3)] == [
        "Warm air rises.",
        "Cold air takes its place.",
        "The sun heats the ground.",
    ]
    assert boxes["0.hints.0.text"] == "What does warm air do?"


def test_removing_a_topic_says_what_goes_with_it(client):
    buttons = re.findall(r'value="remove topic [^>]+>([^<]*)', client.get(COURSE).text)
    assert buttons == ["Remove with its 2 questions"]
