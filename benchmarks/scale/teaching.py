"""Running a class."""

from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict

from benchmarks.scale.bench import Site, checked
from benchmarks.scale.inputs import SLUG, fill_class, mark_answers, write_csv

FORM_QUESTIONS = 10


def students(bench):
    """500 and 5,000 students, with two dialogues each"""
    site = Site(bench.material.script(36))
    school_class, assignment, student = fill_class(
        site.installation, site.session, site.teacher, site.course, bench.material, 500 * bench.times
    )
    room, work = f"/classes/{school_class.id}", f"/classes/assignments/{assignment.id}"
    pages = {"class": room, "students": f"{room}/students", "gradebook": f"{room}/gradebook"}
    pages |= {"gradebook as XLSX": f"{room}/gradebook.xlsx", "assignment": work, "ideas": f"{work}/ideas"}
    pages |= {"grades as CSV": f"{work}/grades.csv"}
    bench.pages(site.browser(site.teacher), {f"Page: {name}": path for name, path in pages.items()})
    bench.pages(site.browser(student), {"Page: a student's home": "/"})
    grades = f"/api/v1/assignments/{assignment.id}/grades"
    bench.pages(site.api, {"JSON: grades": grades, "JSON: 200 dialogues": "/api/v1/dialogues"})
    rows = [(number, f"student-{number}") for number in range(250 * bench.times, 750 * bench.times)]
    roster = {"file": write_csv(bench.folder / "roster.csv", ["Student ID", "Name"], rows).open("rb")}
    client = site.browser(site.teacher)
    bench.request("Page: import a class list, half of it new", client.post, f"{room}/students", data=roster)


def review(bench):
    """5,000 and 50,000 answers in dialogues, with 200 and 2,000 marks on a question"""
    site = Site(bench.material.script(36))
    school_class, _, student = fill_class(
        site.installation, site.session, site.teacher, site.course, bench.material, 1250 * bench.times
    )
    mark_answers(site.session, site.teacher, 200 * bench.times)
    client = site.browser(site.teacher)
    bench.pages(client, {"Page: your marks": "/review/marks"})
    _mark_a_group(bench, client, "")
    _regrade(bench, site, client)
    own = f"/classes/{school_class.id}/students/{student.id}"
    bench.request("Page: export a student's data", client.get, f"{own}/data.json")
    bench.request("Page: erase a student", client.post, f"{own}/erase")


def sheets(bench):
    """A form's export with 5,000 and 50,000 answers, half with a score, graded by `lsa`"""
    site = Site(bench.material.script(FORM_QUESTIONS, "lsa"))
    client, sheet = site.browser(site.teacher), "/review/sheets/1"
    form = {"file": _form_export(bench, site.course.published.script.questions).open("rb")}
    bench.request("Page: upload", client.post, "/review/sheets", data=form)
    with bench.timing("Pages: accept the columns and questions"):
        for step in (f"{sheet}/columns", f"{sheet}/questions"):
            fields = _as_offered(_parsed(client.get(step)).select_one("main form"))
            fields["scores_are_marks"] = "on"
            checked(client.post(step, data=fields))
    with bench.timing("Job: grade"):
        site.run_jobs()
    bench.pages(client, {"Page: the sheet": sheet, "Page: a question's answers": f"{sheet}/questions/1"})
    _mark_a_group(bench, client, "?sheet=1")
    for format in ("csv", "xlsx"):
        bench.request(f"Page: download as {format.upper()}", client.get, f"{sheet}/grades.{format}")
    bench.request("Page: undo the scores", client.post, "/review/marks/1/undo")


def _form_export(bench, questions):
    size = 500 * bench.times
    columns = {"Student ID": range(size)}
    for number, question in enumerate(questions):
        columns[question.text] = bench.material.answers(number, size)
        columns[f"{question.text} [Score]"] = [f"{row % 3 if row % 2 else '--'} / 2" for row in range(size)]
    return write_csv(bench.folder / "form.csv", columns, zip(*columns.values(), strict=True))


def _parsed(response):
    checked(response)
    return BeautifulSoup(response.text, "html.parser")


def _as_offered(form):
    chosen = form.select("input[type=hidden], input[checked], option[selected]")
    return MultiDict(((each.find_parent("select") or each)["name"], each["value"]) for each in chosen)


def _mark_a_group(bench, client, query):
    bench.pages(client, {"Page: review queue": f"/review/queue{query}"})
    card = _parsed(client.get(f"/review/queue{query}")).find(id="marking")
    bench.request("Page: mark a group", client.post, card["action"], data=_as_offered(card))


def _regrade(bench, site, client):
    page = client.post("/review/regrades", data={"course": SLUG}).location
    with bench.timing("Job: preview a regrade"):
        site.run_jobs()
    bench.pages(client, {"Page: the preview": page})
    client.post(page, data={"all": "yes"})
    bench.request("Page: apply the regrade", client.post, page)


PARTS = students, review, sheets
