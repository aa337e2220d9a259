"""Writing, importing and publishing a course, and uploading its reading."""

import random
import re
from io import BytesIO

from benchmarks.scale.bench import Site
from benchmarks.scale.inputs import SLUG
from tutor import Conversation
from tutor.authoring.drafts import draft_of
from tutor.authoring.identity import fingerprint
from tutor.authoring.publishing import DraftStatus
from tutor.script.model import Course, Cue, Expectation, Misconception, Question, Settings, Topic
from tutor.script.yaml_io import dump_script

STUDIO = f"/studio/courses/{SLUG}"


def textbooks(bench):
    return sorted((bench.material.data / "corpora" / "general").glob("*.txt"))


def full_script(bench):
    """Every part of every question is filled in, each with another sentence of a textbook."""
    text = " ".join(path.read_text(encoding="utf-8")[:500_000] for path in textbooks(bench))
    found = list(dict.fromkeys(re.findall(r"(?<=\. )[A-Z][a-z ,]{50,130}\.", text)))
    random.Random(0).shuffle(found)
    say = found.pop

    def ask():
        return f"Why is it that {say().lower()[:-1]}?"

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

    topics = [
        Topic(id=f"t{start}", questions=tuple(map(question, range(start, start + 12))))
        for start in range(0, 36 * bench.times, 12)
    ]
    return Course(course=SLUG, title="Scale", settings=Settings(matcher="lexical"), topics=tuple(topics))


def course(bench):
    """36 and 360 questions with hints, prompts and misconceptions"""
    script, path = full_script(bench), bench.folder / "course.yaml"
    path.write_text(dump_script(script), encoding="utf-8")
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
    with bench.timing("Background work after publishing"):
        site.run_jobs()
    site.session.expire_all()
    if not site.course.published.script.question("q0").text.endswith("Say why."):
        raise RuntimeError("The edit was not published.")


def export_and_import(bench, site, client):
    with bench.timing("Page: export a spreadsheet"):
        sheet = client.get(f"{STUDIO}/export?format=xlsx").data
    with bench.timing("Page: preview and import it as a new course"):
        preview = client.post("/studio/import", data={"file": (BytesIO(sheet), "course.xlsx")})
        made = client.post(re.search(r'action="(/studio/import/[^"]+)"', preview.text)[1]).location
    site.run_jobs()
    client.get(f"{made}/publish")
    with bench.timing("Background check of every question"):
        site.run_jobs()
    if "Publish unchecked" in client.get(f"{made}/publish").text:
        raise RuntimeError("The questions were not checked.")


def reading(bench):
    """Reading of 2 and 20 MB"""
    site = Site(bench.material.script(36))
    text = "\n\n".join(path.read_text(encoding="utf-8") for path in textbooks(bench))
    files = {"files": (BytesIO(text[: 2_000_000 * bench.times].encode()), "book.txt"), "visible": "on"}
    client, first_space = site.browser(site.teacher), site.course.space_id
    with bench.timing("Upload, read and rebuild the space"):
        client.post(f"{STUDIO}/reading", data=files)
        site.run_jobs()
        site.run_jobs()
    site.session.expire_all()
    if site.course.space_id == first_space:
        raise RuntimeError("The space was not rebuilt.")
    question = draft_of(site.session, site.course).question("q0")
    form = {"action": "try", "text": question.text, "answer": "It stores the data."}
    form |= {"expectations.0.id": "idea", "expectations.0.answers.0": question.expectations[0].answers[0]}
    for _ in range(2):
        bench.request("Page: try an answer", client.post, f"{STUDIO}/questions/q0", data=form)
    edit_and_publish(bench, site, client)


PARTS = (course, reading)
