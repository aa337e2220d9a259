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
    _regrade(bench, site, client, {"course": SLUG})
    own = f"/classes/{school_class.id}/students/{student.id}"
    bench.request("Page: export a student's data", client.get, f"{own}/data.json")
    bench.request("Page: erase a student", client.post, f"{own}/erase")


def sheets(bench):
    """A form's export with 5,000 and 50,000 answers, graded by `lsa`"""
    site = Site(bench.material.script(FORM_QUESTIONS, "lsa"))
    client, size = site.browser(site.teacher), 500 * bench.times
    columns = ["Student ID", *(each.text for each in site.course.published.script.questions)]
    answers = [bench.material.answers(number, size) for number in range(FORM_QUESTIONS)]
    form = write_csv(bench.folder / "form.csv", columns, zip(range(size), *answers, strict=True))
    bench.request("Page: upload", client.post, "/review/sheets", data={"file": form.open("rb")})
    sheet = "/review/sheets/1"
    roles = {f"role-{at}": "answer" if at else "student" for at in range(len(columns))}
    against = {f"against-{at}": f"course:q{at}" for at in range(FORM_QUESTIONS)}
    against["key"] = [f"column {at + 1}" for at in range(FORM_QUESTIONS)]
    with bench.timing("Pages: choose the columns and questions"):
        for step, data in (("columns", {**roles, "course": SLUG}), ("questions", against)):
            checked(client.get(f"{sheet}/{step}"))
            checked(client.post(f"{sheet}/{step}", data=data))
    with bench.timing("Job: grade"):
        site.run_jobs()
    pages = {"the sheet": sheet, "a question's answers": f"{sheet}/questions/1"}
    bench.pages(client, {f"Page: {name}": path for name, path in pages.items()})
    _mark_a_group(bench, client, "?sheet=1")
    for format in ("csv", "xlsx"):
        bench.request(f"Page: download as {format.upper()}", client.get, f"{sheet}/grades.{format}")


def _mark_a_group(bench, client, query):
    bench.pages(client, {"Page: review queue": f"/review{query}"})
    card = BeautifulSoup(client.get(f"/review{query}").text, "html.parser").find(id="marking")
    fields = [(each["name"], each["value"]) for each in card.select("[type=hidden], [checked]")]
    bench.request("Page: mark a group", client.post, card["action"], data=MultiDict(fields))


def _regrade(bench, site, client, form):
    page = client.post("/review/regrades", data=form).location
    with bench.timing("Job: preview a regrade"):
        site.run_jobs()
    bench.pages(client, {"Page: the preview": page})
    bench.request("Page: apply the regrade", client.post, page)


PARTS = students, review, sheets
