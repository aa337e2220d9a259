"""Reviewing and regrading the answers of dialogues and of spreadsheets."""

from benchmarks.scale.bench import Site, checked, expect, offered_form
from benchmarks.scale.classes import fill_class, mark_answers
from benchmarks.scale.inputs import SLUG, write_csv

FORM_QUESTIONS = 10


def review(bench):
    """The answers of 150 and 1,500 students to eight questions, with 20 and 200 marks on one"""
    site, marks = Site(bench.material.script(36)), 20 * bench.times
    filled, client = fill_class(site, bench.material, 150 * bench.times, 8), site.browser(site.teacher)
    mark_answers(site, marks)
    _review_by_question(bench, client, f"course={SLUG}", "q0")
    ideas = f"/classes/assignments/{filled.assignment.id}/ideas"
    bench.request("Page: what to go over, at first", client.get, ideas)
    bench.request("Page: the same again", client.get, ideas)
    bench.pages(client, {"Page: your marks": "/review/marks"})
    mark_answers(site, 1, "q1")
    preview_regrade(bench, site, "Job: preview the regrade of one question", course=SLUG, question="q1")
    page = preview_regrade(bench, site, "Job: the same preview again", course=SLUG, question="q1")
    bench.pages(client, {"Page: the preview": page})
    client.post(page, data={"all": "yes"})
    bench.request("Page: apply the regrade", client.post, page)
    bench.request("Page: undo the regrade", client.post, f"{page}/undo")


def sheets(bench):
    """A form's export with 3,000 and 30,000 answers, half with a score, graded by `lsa`"""
    site = Site(bench.material.script(FORM_QUESTIONS, "lsa"))
    client, sheet = site.browser(site.teacher), "/review/sheets/1"
    form = {"file": _form_export(bench, site.course.published.script.questions).open("rb")}
    bench.request("Page: upload", client.post, "/review/sheets", data=form)
    for step in ("columns", "questions"):
        page = bench.request(f"Page: the guessed {step}", client.get, f"{sheet}/{step}")
        address, fields = offered_form(page, "main form")
        fields["scores_are_marks"] = "on"
        bench.request(f"Page: accept the {step}", client.post, address, data=fields)
    bench.jobs("Job: grade", site)
    bench.pages(client, {"Page: the sheet": sheet, "Page: a question's answers": f"{sheet}/questions/1"})
    _review_by_question(bench, client, "sheet=1", "0")
    for format in ("csv", "xlsx"):
        bench.request(f"Page: download as {format.upper()}", client.get, f"{sheet}/grades.{format}")
    bench.request("Page: undo the scores", client.post, "/review/marks/1/undo")


def preview_regrade(bench, site, name, **subject):
    """Times the job, and returns the address of its page."""
    page = checked(site.browser(site.teacher).post("/review/regrades", data=subject)).location
    bench.jobs(name, site)
    return page


def _form_export(bench, questions):
    size = 300 * bench.times
    columns = {"Student ID": range(size)}
    for number, question in enumerate(questions):
        columns[question.text] = bench.material.answers(number, size)
        columns[f"{question.text} [Score]"] = [f"{row % 3 if row % 2 else '--'} / 2" for row in range(size)]
    return write_csv(bench.folder / "form.csv", columns, zip(*columns.values(), strict=True))


def _review_by_question(bench, client, source, question):
    """A first visit reads each answer's words, and the process remembers them, so both visits are timed."""
    bench.request("Page: review by question, at first", client.get, f"/review?{source}")
    bench.request("Page: review by question, again", client.get, f"/review?{source}")
    page = bench.request(
        "Page: a question's first group", client.get, f"/review/groups?{source}&question={question}&sure=1"
    )
    address, fields = offered_form(page, "#marking")
    fields["decide"] = "1"
    page = bench.request(
        "Page: mark it, and see the next", client.post, address, data=fields, follow_redirects=True
    )
    expect("Marked" in page.text, "the group is marked")
    bench.pages(client, {"Page: the queue of single answers": f"/review/queue?{source}"})


PARTS = review, sheets
