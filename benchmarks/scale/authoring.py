"""Writing, importing and publishing a course, and uploading its reading."""

import re
from io import BytesIO

from benchmarks.scale.bench import STUDIO, Site, expect
from benchmarks.scale.inputs import course_of, question_on
from tutor import Conversation
from tutor.authoring.drafts import draft_of
from tutor.authoring.identity import fingerprint
from tutor.authoring.publishing import DraftStatus
from tutor.script.model import Cue, Expectation, Misconception, Question


def full_script(bench):
    """Every part of every question is filled in, each with another sentence of a textbook."""
    say = bench.material.sentences().pop

    def ask():
        return question_on(say())

    def idea(number):
        hints, prompt = (Cue(text=ask()), Cue(text=ask())), Cue(text=ask(), answer="word")
        return Expectation(
            id=f"e{number}", answers=(say(), say()), hints=hints, prompts=(prompt,), elaboration=say()
        )

    def question(number):
        wrong = Misconception(id="m", answers=(say(), say()), correction=say())
        ideas = tuple(map(idea, range(3)))
        return Question(
            id=f"q{number}", text=ask(), summary=say(), expectations=ideas, misconceptions=(wrong,)
        )

    return course_of([question(number) for number in range(24 * bench.times)])


def course(bench):
    """24 and 240 questions with hints, prompts and misconceptions"""
    path = bench.script_file(script := full_script(bench))
    bench.command("`tutor curriculum check`", "curriculum", "check", path)
    bench.command("`tutor curriculum load`", "curriculum", "load", path)
    site = Site(script)
    with bench.timing("Python: `Conversation`"):
        Conversation("q0", path)
    client = site.browser(site.teacher)
    bench.pages(site.api, {"JSON: courses": "/api/v1/courses"})
    bench.pages(client, {"Page: outline": STUDIO, "Page: edit a question": f"{STUDIO}/questions/q0"})
    edit_and_publish(bench, site, client)
    export_and_import(bench, site, client)


def edit_and_publish(bench, site, client):
    question = site.course.published.script.question("q0")
    form = {"action": "save", "text": f"{question.text} Say why.", "began_with": fingerprint(question)}
    form |= {"expectations.0.id": "idea", "expectations.0.answers.0": question.expectations[0].answers[0]}
    bench.request("Page: save and check one question", client.post, f"{STUDIO}/questions/q0", data=form)
    bench.pages(client, {"Page: look over the changes": f"{STUDIO}/publish"})
    site.session.expire_all()
    reviewed = {"reviewed": DraftStatus.of(site.session, site.course).fingerprint()}
    bench.request("Page: publish", client.post, f"{STUDIO}/publish", data=reviewed)
    bench.jobs("Job: the work after publishing", site)
    expect(site.course.published.script.question("q0").text.endswith("Say why."), "the edit is published")


def export_and_import(bench, site, client):
    with bench.timing("Page: export a spreadsheet"):
        sheet = client.get(f"{STUDIO}/export?format=xlsx").data
    with bench.timing("Page: preview and import it as a new course"):
        preview = client.post(
            "/studio/import", data={"file": (BytesIO(sheet), "course.xlsx")}, follow_redirects=True
        )
        made = client.post(re.search(r'action="(/studio/import/[^"]+)"', preview.text)[1]).location
    site.run_jobs()
    client.get(f"{made}/publish")
    bench.jobs("Job: check every question", site)
    expect("Publish unchecked" not in client.get(f"{made}/publish").text, "the questions are checked")


def reading(bench):
    """Reading of 1 and 10 MB"""
    site = Site(bench.material.script(36))
    book = bench.material.book(1_000_000 * bench.times)
    files = {"files": (BytesIO(book.encode()), "book.txt"), "visible": "on"}
    client, first_space = site.browser(site.teacher), site.course.space_id
    with bench.timing("Upload, read and rebuild the space"):
        client.post(f"{STUDIO}/reading", data=files)
        site.run_jobs()
        site.run_jobs()
    expect(site.course.space_id != first_space, "the space is rebuilt")
    ask_the_reading(bench, site, client)
    bench.request("Page: the definitions offered for the glossary", client.get, f"{STUDIO}/glossary/offers")
    question = draft_of(site.session, site.course).question("q0")
    form = {"action": "try", "text": question.text, "answer": "It stores the data."}
    form |= {"expectations.0.id": "idea", "expectations.0.answers.0": question.expectations[0].answers[0]}
    for _ in range(2):
        bench.request("Page: try an answer", client.post, f"{STUDIO}/questions/q0", data=form)
    edit_and_publish(bench, site, client)


def ask_the_reading(bench, site, client):
    say = site.chat(client, "q0")
    with bench.timing("Page: a student's question, the first of the course"):
        say("What is a filibuster?")
    with bench.timing("Page: the next question"):
        page = say("What is federalism?")
    expect(page.text.count("ederalism") > 1, "the reading answers the question")
    say = site.api_chat("q1")
    with bench.timing("JSON: a student's question"):
        say("Why do people join interest groups?")
    with bench.timing("JSON: “Can you explain first?”"):
        say("I missed class, can you explain first?")


PARTS = (course, reading)
