import logging

import pytest
from click.testing import CliRunner

from tests.stand_in_model import KEY, StandInModel, grading, refusal, task_in
from tutor.accounts.api_tokens import issue_token
from tutor.classroom.language_model.budget import tokens_today
from tutor.classroom.language_model.connection import save_endpoint
from tutor.cli import main
from tutor.web.app import create_app

PAGE = "/admin/language-model"
QUICK = "RAM is quick to reach."


def capable(request):
    return grading("said" if "processor" in task_in(request)["student_answer"] else "contradicted")(request)


@pytest.fixture
def saved(llm, monkeypatch, session):
    """The endpoint is the admin's, and the environment names none."""
    monkeypatch.delenv("TUTOR_LLM_URL")
    save_endpoint(session, llm.url, "stand-in", KEY)
    session.commit()


def test_the_key_is_not_shown_logged_exported_or_sent_elsewhere(
    saved, llm, client_for, make_user, caplog, tmp_path
):
    caplog.set_level(logging.DEBUG)
    admin = make_user("admin")
    client, other = client_for(admin), StandInModel()

    def post(path, **form):
        return client.post(PAGE + path, data=form, follow_redirects=True).text

    llm.always(refusal(400, f"Bad header: Bearer {KEY}"))
    pages = [
        post("/test"),
        post("", url=f"{llm.url}?key={KEY}", model="m", key=KEY, at_once="4"),
        client.get(f"/admin/accounts/{admin.id}/data.json").text,
    ]
    assert "Bad header: Bearer [key]" in pages[0] and "no question mark" in pages[1]
    assert not [each for each in (*pages, caplog.text) if KEY in each]
    assert CliRunner().invoke(main, ["backup", str(tmp_path / "copy.db")]).exit_code == 0
    copy = (tmp_path / "copy.db").read_bytes()
    assert llm.url.encode() in copy and KEY.encode() not in copy

    assert "the key was removed" in post("", url=other.url, model="m", at_once="4")
    post("/test")
    other.stop()
    assert other.headers and not [each for each in other.headers if "Authorization" in each]
    assert "Connect one" in post("/remove")


def test_the_test_warns_of_a_model_that_cannot_grade(saved, llm, client_for, make_user):
    llm.always(grading("said"))
    page = client_for(make_user("admin")).post(f"{PAGE}/test", follow_redirects=True)
    assert "Do not grade with it" in page.text


@pytest.mark.parametrize("tokens", ["", "-1", "1e9", "9" * 5000], ids=range(4))
def test_a_budget_is_a_whole_number(client_for, make_user, tokens):
    assert client_for(make_user("admin")).post(f"{PAGE}/budget", data={"tokens": tokens}).status_code == 422


def test_the_api_uses_the_admins_model_within_its_budget(saved, llm, advised, client_for, make_user, session):
    client, token = client_for(), issue_token(session, make_user("researcher"), "tests")
    session.commit()

    def post(path, **body):
        return client.post(f"/api/v1/{path}", json=body, headers={"Authorization": f"Bearer {token}"})

    question = {"text": "Why have RAM?", "expectations": ["RAM is faster than a disk."], "matcher": "llm"}
    llm.will(grading("said"), refusal())
    assert post("assess", question=question, answer=QUICK).json["verdict"] == "correct"
    assert tokens_today(session) == 120
    failed = post("assess", question=question, answer="RAM is fast.")
    assert failed.status_code == 503 and "refused the key" in failed.json["error"]
    assert (
        post("dialogues", course=advised.slug, question="why-ram", learner="a").json["sent_to"] == "127.0.0.1"
    )


def test_from_connecting_a_model_to_its_advice_in_a_browser(
    llm, hesitant_judge, monkeypatch, room, make_user, open_page, check_page, run_jobs
):
    from playwright.sync_api import expect

    monkeypatch.delenv("TUTOR_LLM_URL")
    admin = open_page(make_user("admin"))
    admin.goto(PAGE)
    for label, value in (("Address", llm.url), ("Model", "stand-in"), ("Key", KEY)):
        admin.get_by_label(label, exact=True).fill(value)
    admin.get_by_role("button", name="Save", exact=True).click()
    llm.always(capable)
    admin.get_by_role("button", name="Test the connection").click()
    expect(admin.get_by_text("It works.")).to_be_visible()
    expect(admin.get_by_text("Today: 240 of 2,000,000 tokens.")).to_be_visible()
    check_page(admin, "language-model")

    admin.goto(f"/studio/courses/{room.course.slug}/settings")
    admin.get_by_role("button", name="Turn second opinions on").click()
    expect(admin.get_by_role("button", name="Turn second opinions off")).to_be_visible()
    check_page(admin, "second-opinions-setting")

    room.assign()
    dialogue = room.answer(room.enrol(make_user()))
    student = open_page(dialogue.user)
    student.goto(f"/dialogues/{dialogue.id}")
    expect(student.get_by_text("to a language model (stand-in, on this server)")).to_be_visible()
    llm.will(refusal(), grading("said", of="idea_3"))
    student.get_by_label("Your answer").fill(QUICK)
    student.get_by_role("button", name="Send").click()
    expect(student.get_by_label("Your answer")).to_have_value("")
    check_page(student, "second-opinions-chat")
    student.get_by_role("link", name="can read this dialogue").click()
    expect(student.get_by_text("without your name or any id")).to_be_visible()

    run_jobs()
    teacher = open_page(room.teacher)
    teacher.goto("/review")
    teacher.get_by_role("link", name="Review 1 answer").click()
    expect(teacher.get_by_text("Suggests giving credit.")).to_be_visible()
    check_page(teacher, "second-opinions-review")


def test_a_server_starts_though_the_models_name_is_missing(llm, installation, monkeypatch):
    monkeypatch.delenv("TUTOR_LLM_MODEL")
    assert create_app(installation).test_client().get("/").status_code == 200
