"""What a student meets besides the judge: generated help and daily review."""

from datetime import timedelta

from sqlalchemy import insert, update

from benchmarks.scale.bench import STUDIO, Site, expect
from benchmarks.scale.classes import GIVING_UP, converse, enrolled_class
from benchmarks.scale.inputs import bare_question, course_of, question_on
from tutor import Conversation
from tutor.storage.models.base import now
from tutor.storage.models.dialogues import Dialogue
from tutor.storage.models.refreshers import Refresher

REFRESHED_DAYS_AGO = 110, 100, 90, 80, 70


def generated_help(bench):
    """Generated help on 20 and 200 questions, and on model answers of 2 and 20 sentences"""
    sentence, count = bench.material.sentences().pop, 20 * bench.times
    questions = [
        bare_question(name, question_on(sentence()), " ".join(sentence() for _ in range(2 * bench.times)))
        for name in ("page", "json", "chat", "editor")
    ]
    script = course_of([*bench.material.script(count).questions, *questions])
    site, path = Site(script), bench.script_file(script)
    tutor = Conversation("q0", path).tutor
    with bench.timing("Python: a hint and a prompt on every question"):
        for number in range(count):
            chat = Conversation(f"q{number}", tutor)
            chat.say("hint")
            chat.say("hint")
    bench.command(
        "`tutor chat`: a hint on the long answer", "chat", path, "--question", "chat", stdin="hint\n"
    )
    client = site.browser(site.teacher)
    site.chat(client, "q0")("hint")
    for name, say in (("Page", site.chat(client, "page")), ("JSON", site.api_chat("json"))):
        with bench.timing(f"{name}: a hint on the long answer"):
            say("hint")
        with bench.timing(f"{name}: a wrong reply to it"):
            say(sentence())
    client.get(f"{STUDIO}/questions/q0")
    bench.request("Page: the long answer in the editor", client.get, f"{STUDIO}/questions/editor")


def daily(bench):
    """Daily review for a student who has finished 20 and 200 questions, and refreshed each five times"""
    count = 20 * bench.times
    site = Site(bench.material.script(count))
    filled = enrolled_class(site, 1, count)
    student, refreshers = filled.students[0], []
    for question in site.course.published.script.questions:
        dialogue = converse(site, student, question.id, [question.expectations[0].answers[0], *GIVING_UP])
        ideas = [each.id for each in question.expectations]
        shared = {"dialogue_id": dialogue.id, "version_id": dialogue.version_id, "state": dialogue.state}
        shared |= {"idea_ids": ideas, "done": True, "outcomes": dict.fromkeys(ideas, "told")}
        refreshers += [
            {**shared, "number": number, "updated_at": now() - timedelta(days)}
            for number, days in enumerate(REFRESHED_DAYS_AGO, 1)
        ]
    site.session.execute(update(Dialogue).values(updated_at=now() - timedelta(120)))
    site.session.execute(insert(Refresher), refreshers)
    site.session.commit()
    client = site.browser(student)
    pages = {"home": "/", "the assignment": f"/assignments/{filled.assignment.id}"}
    pages |= {"every attempt": "/attempts", "what is solid and what is fading": "/daily"}
    bench.pages(client, {f"Page: {name}": path for name, path in pages.items()})
    refresher = bench.request("Page: begin a refresher", client.post, "/daily").location
    expect(refresher != "/daily", "an idea is due")
    turn = {"number": 1, "text": "It is because of the gap."}
    bench.request("Page: a turn of it", client.post, refresher, data=turn)
    bench.request("Page: download one's own data", client.get, "/my-data/data.json")


PARTS = generated_help, daily
