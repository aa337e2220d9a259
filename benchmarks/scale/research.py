"""The lab: comparisons, rating samples, dialogue data and the explorer."""

import io
import random
import re

from sqlalchemy import select

from benchmarks.scale.bench import Site, checked
from benchmarks.scale.classes import fill_class
from benchmarks.scale.inputs import SLUG, write_csv
from tests.fixtures.research import form_of, rater_link
from tutor.storage.models.classes import Enrolment
from tutor.storage.models.lab import LabSpace
from tutor.storage.models.research import Consent
from tutor.storage.models.users import User

ANSWERS_A_QUESTION = 139


def _researcher(site):
    site.session.add(user := User(role="researcher", name="Researcher A"))
    site.session.commit()
    return site.browser(user)


def _rated_tables(bench):
    """The ratings are random: agreement does not bear on the time."""
    questions, generator = 18 * bench.times, random.Random(0)
    rows = (
        (f"q{number}", text, generator.randint(0, 5), generator.randint(0, 5))
        for number in range(questions)
        for text in bench.material.answers(number, ANSWERS_A_QUESTION)
    )
    columns = "question_id", "answer", "rater_1", "rater_2"
    return bench.script_file(bench.material.script(questions)), write_csv(
        bench.folder / "answers.csv", columns, rows
    )


def _sent(path):
    return io.BytesIO(path.read_bytes()), path.name


def comparing(bench):
    """A comparison of 2,500 and 25,000 answers to 18 and 180 questions, with `lsa` and `keyword`"""
    questions, answers = _rated_tables(bench)
    site = Site(bench.material.script(1, "keyword"))
    client, files = _researcher(site), {"questions": _sent(questions), "answers": _sent(answers)}
    set_up = bench.request("Page: upload", client.post, "/lab", data=files).location
    with bench.timing("Page: set-up"):
        form = form_of(client.get(set_up))
    form.setlist("matchers", ["lsa", "keyword"])
    bench.request("Page: checking the settings", client.post, set_up, data=form)
    out = bench.folder / "report"
    bench.command("`tutor evaluate`", "evaluate", questions, answers, "--matcher=lsa,keyword", "--out", out)


def rating(bench):
    """A sample of 234 and 2,340 answers, drawn from 2,500 and 25,000"""
    questions, answers = _rated_tables(bench)
    site = Site(bench.material.script(1, "keyword"))
    client, files = _researcher(site), {"questions": _sent(questions), "answers": _sent(answers)}
    drawing = client.post("/lab/ratings", data=files).location
    form = form_of(client.get(drawing))
    form["per_question"] = "13"
    sample = bench.request("Page: drawing the sample", client.post, drawing, data=form).location
    link = rater_link(client.post(sample, data={"name": "Rater A"}, follow_redirects=True))
    page = client.get(link)
    with bench.timing("Page: 20 ratings, each with the next answer"):
        for _ in range(20):
            action = re.search(rf"{link}/\d+", page.text)[0]
            checked(page := client.post(action, data={"point": "3"}, follow_redirects=True))


def dialogue_data(bench):
    """The dialogues of 150 and 1,500 students who opted in, about eight turns each"""
    site = Site(bench.material.script(36))
    school_class = fill_class(site, bench.material, 150 * bench.times, questions=2).school_class
    school_class.research_allowed = True
    client, pages = _researcher(site), "/lab/dialogues"
    consents = [Consent(enrolment_id=each) for each in site.session.scalars(select(Enrolment.id))]
    site.session.add_all(consents[: len(consents) // 5])
    site.session.commit()
    result = client.post(pages, data={"course": SLUG, "matcher": "keyword"}).location
    bench.jobs("Job: re-scoring a fifth of them with `keyword`", site)
    bench.pages(client, {"Page: the re-scored turns": result})
    site.session.add_all(consents)
    site.session.commit()
    bench.request("Page: export as CSV", client.get, f"{pages}/export/{SLUG}/csv")
    bench.command("`tutor dialogues export`, DataShop", "dialogues", "export", SLUG, "--format=datashop")
    bench.request(
        "Page: drawing a sample", client.post, f"/lab/ratings/from-dialogues/{SLUG}", data={"title": "Scale"}
    )


def exploring(bench):
    """The explorer, on spaces of 0.46 and 4.6 million words"""
    site = Site(bench.material.script(1, "keyword"))
    client, books = _researcher(site), bench.material.textbooks
    texts = {each.name: each.read_text(encoding="utf-8") for each in books}
    parts = [
        (io.BytesIO(text[: len(text) * bench.times // 10].encode()), name) for name, text in texts.items()
    ]
    checked(client.post("/lab/spaces/own", data={"title": "General", "documents": parts}))
    bench.jobs("Job: building the space", site)
    asked = {"space": f"own:{site.session.scalar(select(LabSpace.id))}", "text": "cells divide by mitosis"}
    for name in ("Page: nearest terms and passages, at first", "Page: the same again"):
        bench.request(name, client.post, "/lab/spaces", data=asked)


PARTS = (comparing, rating, dialogue_data, exploring)
