"""Drafting with a language model in the editor, by an endpoint and by copy and paste."""

import html
import json
import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from werkzeug.datastructures import MultiDict

from tests.drafted_tides import CHAPTER, SPRING, reply, tides
from tests.stand_in_model import RUBBISH, completion, refusal
from tutor.authoring.drafts import draft_of
from tutor.errors import TutorError

COURSE = "/studio/courses/memory-basics"
TEXT = "\n\n".join(CHAPTER)
BOTH = [tides()["question"], SPRING["question"]]


@pytest.fixture
def client(client_for, author):
    return client_for(author)


def begin(client, action, text=TEXT):
    form = {"action": action, "count": 2, "file": (BytesIO(text.encode()), "the-tides.txt")}
    return client.post(f"{COURSE}/drafting", data=form).location


def ticked(page):
    """The form as it would be sent untouched."""
    boxes = re.findall(r'name="(ticked|term)" value="([^"]*)" checked', page.text)
    return {"action": "accept"} | {
        name: [html.unescape(v) for n, v in boxes if n == name] for name in ("ticked", "term")
    }


def drafted(session, course):
    session.rollback()
    return [
        each
        for topic in draft_of(session, course).topics
        if topic.title == "The tides"
        for each in topic.questions
    ]


@pytest.mark.both_databases
def test_an_endpoints_draft_is_accepted_part_by_part(client, llm, run_jobs, session, course):
    llm.will(reply(tides(summary="<b>Tides</b>\0"), SPRING))
    address = begin(client, "ask")
    run_jobs()
    page = client.get(address)
    assert "Model-written" in page.text and "&lt;b&gt;Tides" in page.text
    assert not drafted(session, course)

    form = ticked(page)
    hint = re.search(r'value="([^"]*)" checked> <span>\s*<strong>Hint', page.text)[1]
    form["ticked"] = [each for each in form["ticked"] if each != hint and not each.startswith("why-are")]
    assert client.post(address, data=form).location == COURSE
    [question] = drafted(session, course)
    assert question.expectations[0].prompts and not question.expectations[0].hints
    assert "spring tide" in draft_of(session, course).glossary
    assert "Model-written" in client.get(COURSE).text
    assert address in client.get(f"{COURSE}/questions/{question.id}").text

    client.post(address, data=ticked(page))
    assert drafted(session, course)[0] == question
    assert [each.text for each in drafted(session, course)] == BOTH


def test_a_reply_that_is_cut_short_is_followed_by_a_request_for_the_rest(client, llm, run_jobs):
    whole = reply(tides(), SPRING)
    llm.will(completion(whole[: whole.index("sometimes")], "length"), reply({"question": "Bad?"}, SPRING))
    address = begin(client, "ask")
    assert [job.status for job in run_jobs()] == ["done"]
    assert all(each in client.get(address).text for each in BOTH)
    second = llm.requests[1]["messages"][1]["content"]
    assert "Write 1 question " in second and BOTH[0] in second


@pytest.mark.parametrize(
    ("failure", "message"), [(refusal(), "refused the key"), (RUBBISH, "no usable reply")]
)
def test_a_failure_keeps_what_was_drafted_and_goes_on_from_there(client, llm, run_jobs, failure, message):
    llm.will(reply(tides()))
    llm.always(failure)
    address = begin(client, "ask", text="\n\n".join(CHAPTER * 150))
    run_jobs()
    page = client.get(address).text
    assert message in page and BOTH[0] in page and "Copy the request" in page
    llm.will(reply(SPRING))
    client.post(address, data={"action": "ask"})
    run_jobs()
    page = client.get(address).text
    assert all(each in page for each in BOTH) and "Copy the request" not in page


def test_a_model_that_repeats_itself_is_not_asked_for_ever(client, llm, run_jobs):
    llm.always(reply(tides()))
    begin(client, "ask")
    run_jobs()
    assert len(llm.requests) == 2


def test_a_pasted_reply_outlives_a_refusal_and_a_failed_check(client, run_jobs, monkeypatch):
    address = begin(client, "copy")
    refused = client.post(address, data={"action": "paste", "reply": "Sorry, <I> cannot."})
    assert refused.status_code == 422 and "Sorry, &lt;I&gt; cannot." in refused.text

    def fail(*_):
        raise TutorError("The judge's model cannot be downloaded.")

    client.post(address, data={"action": "paste", "reply": reply(tides(), SPRING)})
    with monkeypatch.context() as patch:
        patch.setattr("tutor.authoring.drafting.vetting.assess", fail)
        run_jobs()
    assert "has not been checked yet" in client.get(address).text
    client.post(address, data={"action": "check"})
    run_jobs()
    assert all(each in client.get(address).text for each in BOTH)


def test_draft_the_rest_sends_no_students_text_and_adds_to_the_question(
    client, llm, run_jobs, session, course, converse, make_user
):
    converse(make_user(), "My secret is that RAM is quick.")
    before = draft_of(session, course).question("why-ram")
    idea = {"passage": before.expectations[2].answers[0], "wordings": ["Disks are slower than memory."]}
    llm.always(reply({"question": before.text, "ideas": [idea]}))

    def draft_the_rest():
        page = client.get(f"{COURSE}/questions/why-ram").text
        inputs = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', page)
        areas = re.findall(r'<textarea[^>]* name="([^"]+)"[^>]*>\n?([^<]*)</textarea>', page)
        form = MultiDict(
            [(name, html.unescape(value)) for name, value in inputs + areas] + [("action", "leave draft")]
        )
        address = client.post(f"{COURSE}/questions/why-ram", data=form).location
        run_jobs()
        return address, ticked(client.get(address))

    first, second = draft_the_rest(), draft_the_rest()
    assert "secret" not in json.dumps(llm.requests)
    assert client.post(first[0], data=first[1]).location == f"{COURSE}/questions/why-ram"
    after = draft_of(session, course).question("why-ram")
    assert after.expectations[:2] == before.expectations[:2]
    assert after.expectations[2].answers == (*before.expectations[2].answers, "Disks are slower than memory.")
    assert "have changed since" in client.post(second[0], data=second[1]).text


def test_a_drafting_belongs_to_its_course(client, client_for, make_user):
    address = begin(client, "copy")
    other = client_for(make_user("instructor"))
    own = other.post("/studio", data={"title": "Mine", "action": "draft"}).location
    assert other.get(own).status_code == 200
    assert (
        other.get(address).status_code == other.get(f"{own}/{address.rpartition('/')[2]}").status_code == 404
    )
    client.post(address, data={"action": "discard"})
    assert client.get(address).status_code == 404


@pytest.mark.parametrize(
    ("form", "message"),
    [({}, "in one way"), ({"text": "Too short."}, "too few"), ({"text": TEXT, "count": 31}, "1 to 30")],
)
def test_a_chapter_that_will_not_do_is_refused_and_kept_in_the_form(client, form, message):
    page = client.post(f"{COURSE}/drafting", data={"action": "copy", "count": 2} | form)
    assert page.status_code == 422 and message in page.text and form.get("text", "") in page.text


def test_a_chapter_is_drafted_by_copy_and_paste_in_a_browser(open_page, check_page, author, run_jobs):
    page = open_page(author, permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{COURSE}/drafting")
    check_page(page, "drafting-new")
    page.get_by_label("Chapter", exact=True).set_input_files(
        {"name": "tides.txt", "mimeType": "text/plain", "buffer": TEXT.encode()}
    )
    page.get_by_role("button", name="Use my own chat assistant").click()
    page.get_by_role("button", name="Copy the request").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert TEXT in page.evaluate("navigator.clipboard.readText()")

    written = reply(tides({"hints": ["The Moon attracts the water."]}), SPRING)
    pasted = f"Here you are:\n```json\n{written}\n```"
    page.get_by_label("Paste the reply").fill(pasted)
    page.goto(page.url)
    expect(page.get_by_label("Paste the reply")).to_have_value(pasted)
    page.get_by_role("button", name="Check the reply").click()
    expect(page.get_by_text("Waiting to start")).to_be_visible()
    run_jobs()
    expect(page.get_by_label("It gives the idea away.")).not_to_be_checked()
    expect(page.get_by_label("Paste the reply")).to_have_value("")
    check_page(page, "drafting-review")
    page.get_by_role("button", name="Add what is ticked to the course").click()
    expect(page.get_by_text("2 questions are added")).to_be_visible()


def test_the_rest_of_a_question_is_drafted_in_a_browser(open_page, check_page, author, run_jobs, llm):
    page = open_page(author)
    page.goto(f"{COURSE}/new-question")
    page.get_by_label("Question", exact=True).fill("Why are there tides?")
    page.get_by_role("button", name="Draft the rest").click()
    expect(page.locator("#problem")).to_contain_text("an ideal answer first")
    page.get_by_label("Ideal answer").fill(tides()["ideas"][1]["passage"].partition(",")[0])
    written = tides()["ideas"][1] | {"passage": page.get_by_label("Ideal answer").input_value()}
    llm.will(reply(tides(ideas=[written | {"hints": ["What makes day and night?"]}])))
    page.get_by_role("button", name="Draft the rest").click()
    expect(page.get_by_text("Waiting to start")).to_be_visible()
    run_jobs()
    expect(page.get_by_label("What makes day and night?")).to_be_checked()
    check_page(page, "drafting-the-rest")
    page.get_by_role("button", name="Add what is ticked to the question").click()
    expect(page.get_by_label("Hint 1 of idea 1", exact=True)).to_have_value("What makes day and night?")
